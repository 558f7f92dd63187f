//! The nodes, sites and constraints of the flow analysis.

use super::shapes::Lengths;
use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::hash::BuildHasher;
use vivace_frontend::hir::{Arity, Kinds, NodeId, Primitive, RecordId};
use vivace_frontend::source::Origin;

/// The node of an expression that cannot run. It stays empty.
pub const NEVER: NodeId = NodeId::at(0);
/// Lists every site that some node had no room for.
pub const POOL: NodeId = NodeId::at(1);

pub struct Graph {
    pub nodes: PrimaryMap<NodeId, Node>,
    pub sites: PrimaryMap<SiteId, Site>,
    pub sections: PrimaryMap<SectionId, Section>,
    /// The section that is live from the start.
    pub root: SectionId,
}

#[derive(Default)]
pub struct Node {
    pub value: AbstractValue,
    /// The expression that the node stands for, if any.
    pub origin: Option<Origin>,
    /// The node from which each kind first came. A kind that is not listed was made here.
    pub causes: SmallVec<[(Kinds, NodeId); 1]>,
}

#[derive(Clone, Default)]
pub struct AbstractValue {
    pub kinds: Kinds,
    /// In order of arrival.
    pub sites: SmallVec<[SiteId; 4]>,
    /// The kinds of which it also holds every site in the pool.
    pub pooled: Kinds,
    /// Whether a fixnum here comes from anything but input and the literal 0.
    pub is_firm: bool,
    /// Whether a number here can be below zero, be -0.0, or have such a part.
    pub may_be_negative: bool,
    pub symbols: SymbolSet,
}

/// Symbols, each as the bit that its name hashes to. Disjoint sets have no symbol in common.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SymbolSet(pub u64);

impl SymbolSet {
    pub const ALL: Self = Self(u64::MAX);

    pub fn of(name: &str) -> Self {
        Self(1 << (FxBuildHasher.hash_one(name) % u64::from(u64::BITS)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SiteId(u32);
entity_impl!(SiteId, "site");

#[derive(Clone)]
pub struct Site {
    pub kind: SiteKind,
    pub is_pooled: bool,
    pub lengths: Lengths,
    pub may_be_circular: bool,
}

#[derive(Clone)]
pub enum SiteKind {
    /// A pair has two fields. A vector has one for all its elements, and multiple values one for
    /// their list.
    Container {
        kind: Kinds,
        fields: SmallVec<[NodeId; 2]>,
    },
    Record(RecordId),
    Procedure {
        lambda: NodeId,
        clauses: Vec<ClauseFlow>,
    },
}

#[derive(Clone)]
pub struct ClauseFlow {
    pub required: Vec<NodeId>,
    /// The rest parameter, and the site of the pairs of its list.
    pub rest: Option<(NodeId, SiteId)>,
    pub result: NodeId,
    pub body: SectionId,
}

impl ClauseFlow {
    pub fn arity(&self) -> Arity {
        Arity { required: self.required.len(), has_rest: self.rest.is_some() }
    }
}

impl Site {
    pub fn add_lengths(&mut self, lengths: Lengths) {
        self.lengths = self.lengths.join(lengths);
    }

    pub fn kinds(&self) -> Kinds {
        match self.kind {
            SiteKind::Container { kind, .. } => kind,
            SiteKind::Record(_) => Kinds::RECORD,
            SiteKind::Procedure { .. } => Kinds::PROCEDURE,
        }
    }
}

/// Code that runs together: a branch, a clause, or a library's definition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SectionId(u32);
entity_impl!(SectionId, "section");

#[derive(Clone, Default)]
pub struct Section {
    pub constraints: Vec<Constraint>,
    pub is_live: bool,
    pub is_unlikely: bool,
}

/// The part of a value that passes along an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filter {
    Kinds(Kinds),

    OnlyRecord(SiteId),
    AllButRecord(SiteId),
}

impl Filter {
    pub const ALL: Self = Self::Kinds(Kinds::ANY);
    pub const FALSE: Self = Self::Kinds(Kinds::FALSE);

    pub fn negated(self) -> Self {
        match self {
            Self::Kinds(kinds) => Self::Kinds(!kinds),
            Self::OnlyRecord(site) => Self::AllButRecord(site),
            Self::AllButRecord(site) => Self::OnlyRecord(site),
        }
    }
}

/// One field of the containers of one kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Field(pub Kinds, pub usize);

impl Field {
    pub const CAR: Self = Self(Kinds::PAIR, 0);
    pub const CDR: Self = Self(Kinds::PAIR, 1);
    pub const ELEMENT: Self = Self(Kinds::VECTOR, 0);
    pub const VALUE_LIST: Self = Self(Kinds::VALUES, 0);
}

#[derive(Clone)]
pub enum Arguments {
    Each(Vec<NodeId>),
    /// Any number of arguments, each of which is in this node.
    Spread(NodeId),
}

/// What the operands of a primitive are as expressions, which their nodes cannot tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    SameVariable,
    SecondIsZero,
    HasLength(usize),
    Other,
}

#[derive(Clone)]
pub enum Constraint {
    Kinds(NodeId, Kinds),
    /// Like `Kinds`, for numbers that are not negative.
    NonNegative(NodeId, Kinds),
    /// A fixnum that is not firm.
    Tentative(NodeId),
    Symbols(NodeId, SymbolSet),
    /// The node is a fixnum or a flonum, whichever adds less to where it goes.
    Filler(NodeId),
    Site(NodeId, SiteId),
    Edge {
        from: NodeId,
        to: NodeId,
        filter: Filter,
    },
    Enter(SectionId),
    /// The section can run if anything passes the filter.
    When {
        node: NodeId,
        filter: Filter,
        section: SectionId,
    },
    Load {
        from: NodeId,
        field: Field,
        result: NodeId,
    },
    Store {
        into: NodeId,
        field: Field,
        value: NodeId,
    },
    Call {
        operator: NodeId,
        arguments: Arguments,
        result: NodeId,
    },
    /// The result is true if anything passes the filter, and false if anything does not.
    Test {
        operand: NodeId,
        filter: Filter,
        result: NodeId,
    },
    /// The result follows from the operands by [`super::transfer::result_kinds`].
    Transfer {
        primitive: Primitive,
        operands: [NodeId; 2],
        form: Form,
        /// Whether the result for fixnums is taken to be a fixnum.
        ignores_overflow: bool,
        result: NodeId,
    },
}

impl Graph {
    pub fn new() -> Self {
        let mut sections = PrimaryMap::new();
        let root = sections.push(Section::default());
        let nodes = [NEVER, POOL].iter().map(|_| Node::default()).collect();
        Self { nodes, sites: PrimaryMap::new(), sections, root }
    }

    /// The same constraints, with nothing derived from them.
    pub fn unsolved(&self) -> Self {
        let site = |site: &Site| Site { is_pooled: false, ..site.clone() };
        let section = |section: &Section| Section { is_live: false, ..section.clone() };
        Self {
            nodes: self.nodes.keys().map(|_| Node::default()).collect(),
            sites: self.sites.values().map(site).collect(),
            sections: self.sections.values().map(section).collect(),
            root: self.root,
        }
    }

    pub fn node(&mut self, origin: Option<Origin>) -> NodeId {
        self.nodes.push(Node { origin, ..Node::default() })
    }

    pub fn site(&mut self, kind: SiteKind) -> SiteId {
        self.sites.push(Site {
            kind,
            is_pooled: false,
            lengths: Lengths::NONE,
            may_be_circular: false,
        })
    }

    pub fn container(&mut self, kind: Kinds) -> SiteId {
        let count = if kind == Kinds::PAIR { 2 } else { 1 };
        let fields = (0..count).map(|_| self.node(None)).collect();
        self.site(SiteKind::Container { kind, fields })
    }

    /// The node of a field, if the site has that field.
    pub fn field(&self, site: SiteId, Field(wanted, index): Field) -> Option<NodeId> {
        match &self.sites[site].kind {
            SiteKind::Container { kind, fields } if *kind == wanted => Some(fields[index]),
            _ => None,
        }
    }

    pub fn only_record(&self, value: &AbstractValue) -> Option<RecordId> {
        let mut records = value.sites.iter().filter_map(|&site| match self.sites[site].kind {
            SiteKind::Record(record) => Some(record),
            _ => None,
        });
        let first = records.next()?;
        (records.next().is_none() && !value.pooled.contains(Kinds::RECORD)).then_some(first)
    }

    pub fn filtered(&self, node: NodeId, filter: Filter) -> AbstractValue {
        let mut value = self.nodes[node].value.clone();
        match filter {
            Filter::Kinds(Kinds::ANY) => return value,
            Filter::Kinds(kinds) => {
                value.kinds &= kinds;
                value.pooled &= kinds;
                value.sites.retain(|site| kinds.contains(self.sites[*site].kinds()));
            }
            Filter::OnlyRecord(site) => {
                let is_present =
                    value.sites.contains(&site) || value.pooled.contains(Kinds::RECORD);
                value = AbstractValue::default();
                if is_present {
                    value.kinds = Kinds::RECORD;
                    value.sites.push(site);
                }
            }
            Filter::AllButRecord(site) => {
                value.sites.retain(|other| *other != site);
                let is_record = |other: &SiteId| self.sites[*other].kinds() == Kinds::RECORD;
                if !value.pooled.contains(Kinds::RECORD) && !value.sites.iter().any(is_record) {
                    value.kinds -= Kinds::RECORD;
                }
            }
        }
        value.is_firm &= value.kinds.intersects(Kinds::RATIONAL);
        value.may_be_negative &= value.kinds.intersects(Kinds::NUMBER);
        if !value.kinds.contains(Kinds::SYMBOL) {
            value.symbols = SymbolSet::default();
        }
        value
    }
}
