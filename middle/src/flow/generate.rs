//! Numbers the tree, and states its constraints.

use super::Types;
use super::graph::{
    Arguments, ClauseFlow, Constraint, Field, Filter, Form, Graph, Section, SectionId, SiteId,
    SiteKind,
};
use super::shapes::Lengths;
use crate::activity;
use num_traits::ToPrimitive;

use crate::checks::Checks;
use crate::context::Context;
use crate::strategy::Strategy;
use crate::target::Target;

use crate::tree::shake::{self, Census};
use cranelift_entity::SecondaryMap;

use rustc_hash::FxHashMap;
use vivace_frontend::hir::{
    Constant, ConstantId, Expr, ExprKind, Hook, Kinds, Lambda, NodeId, Operation, Primitive,
    Program, RecordId, Statement, Tables, VariableId,
};
use vivace_frontend::source::{Origin, SourceMap};

pub fn run(program: &mut Program, census: &Census, sited_literals: Kinds, cx: &Context) -> Types {
    let mut graph = Graph::new();
    let mut generator = Generator {
        tables: &program.tables,
        sources: cx.sources,
        target: cx.options.target,
        strategies: &cx.options.strategies,
        merged_sites: FxHashMap::default(),
        census,
        sited_literals,
        unchecked: cx.options.unchecked,
        section: graph.root,
        shared: Shared::new(&mut graph),
        graph,
        variables: SecondaryMap::new(),
        narrowed: SecondaryMap::new(),
        shadowed: Vec::new(),
        definitions: SecondaryMap::new(),
        literals: FxHashMap::default(),
        records: FxHashMap::default(),
    };
    let main = generator.program(&mut program.statements);
    Types {
        graph: generator.graph,
        variables: generator.variables,
        records: generator.records,
        predictions: SecondaryMap::new(),
        elements: SecondaryMap::new(),
        shapes: None,
        guessed_fields: FxHashMap::default(),
        has_double_slots: false,
        tests_for_leaves: false,
        main,
    }
}

/// Nodes that the whole program shares.
pub struct Shared {
    /// The operands of failed checks.
    pub irritants: NodeId,
    /// What a saved continuation can be given.
    pub resumed: NodeId,
    /// Each holds true once its primitive can run.
    pub suspends: NodeId,
    pub escapes: NodeId,
}

impl Shared {
    fn new(graph: &mut Graph) -> Self {
        let [irritants, resumed, suspends, escapes] = [(); 4].map(|()| graph.node(None));
        Self { irritants, resumed, suspends, escapes }
    }
}

pub struct Generator<'p> {
    pub tables: &'p Tables,
    pub sources: &'p SourceMap,
    pub graph: Graph,
    pub shared: Shared,
    pub target: &'p Target,
    pub strategies: &'p [Strategy],
    /// The one site of all the objects that a strategy merges.
    merged_sites: FxHashMap<Strategy, SiteId>,
    pub census: &'p Census,
    pub sited_literals: Kinds,
    pub unchecked: Checks,
    section: SectionId,
    variables: SecondaryMap<VariableId, NodeId>,
    /// The node that a variable has at this point if it has been narrowed, and the last filter.
    pub narrowed: SecondaryMap<VariableId, Option<(NodeId, Filter)>>,
    /// The entries of `narrowed` to put back at the ends of the open scopes.
    pub shadowed: Vec<(VariableId, Option<(NodeId, Filter)>)>,
    /// The initializer of a library's variable runs only if something that can run uses it.
    definitions: SecondaryMap<VariableId, Option<SectionId>>,
    pub literals: FxHashMap<ConstantId, NodeId>,
    /// The site of each record type, and the nodes of its fields.
    records: FxHashMap<RecordId, (SiteId, Vec<NodeId>)>,
}

impl Generator<'_> {
    fn program(&mut self, statements: &mut [Statement]) -> NodeId {
        let root = self.section;
        let body = self.new_section();
        for statement in statements.iter() {
            if let Statement::Bind(variable, _) = statement
                && shake::is_builtin(*variable, self.tables, self.sources)
            {
                self.definitions[*variable] = Some(self.new_section());
            }
        }
        for statement in statements {
            self.section = match statement {
                Statement::Bind(variable, _) => self.definitions[*variable].unwrap_or(body),
                Statement::Procedures(_) => root,
                _ => body,
            };
            if self.section == body {
                self.statement(statement);
            } else {
                self.scoped(|generator| generator.statement(statement));
            }
        }

        self.section = root;
        let result = self.node_of_kinds(Kinds::UNSPECIFIED);
        let clause = ClauseFlow { required: vec![self.graph.node(None)], rest: None, result, body };
        let main = self.graph.node(None);
        let site = self.graph.site(SiteKind::Procedure { lambda: main, clauses: vec![clause] });
        self.require(Constraint::Site(main, site));
        self.call_hook(Hook::Start, vec![main]);
        self.call_hook(Hook::Restart, Vec::new());
        self.call_hook(Hook::Callback, Vec::new());
        self.serve_failures();
        let capturing = self.section_when(self.shared.suspends, Filter::ALL);
        self.within(capturing, |generator| {
            let frame = generator.node_of_kinds(Kinds::OPAQUE);
            generator.call_hook(Hook::SaveFrame, vec![frame]);
        });
        main
    }

    fn serve_failures(&mut self) {
        let list = self.node_of_kinds(Kinds::NULL);
        let pairs = self.allocate(Kinds::PAIR, list);
        self.initialize(pairs, Field::CAR, self.shared.irritants);
        self.initialize(pairs, Field::CDR, list);
        // An index, a count of arguments and the name of a variable are irritants too.
        self.require(Constraint::Kinds(self.shared.irritants, Kinds::FIXNUM | Kinds::SYMBOL));
        let [site, message] = [Kinds::FIXNUM, Kinds::STRING].map(|kinds| self.node_of_kinds(kinds));
        self.call_hook(Hook::Fail, vec![site, message, list]);
    }

    fn statement(&mut self, statement: &mut Statement) {
        match statement {
            Statement::Evaluate(expr) => drop(self.expr(expr)),
            Statement::Bind(variable, init) => self.flow_into(init, *variable),
            Statement::Procedures(group) | Statement::Loops(group) => {
                group.iter_mut().for_each(|(variable, lambda)| self.flow_into(lambda, *variable));
            }
            Statement::Define(..) => unreachable!("`letrec` has removed every definition"),
        }
    }

    fn flow_into(&mut self, expr: &mut Expr, variable: VariableId) {
        let (from, to) = (self.expr(expr), self.variable(variable));
        self.edge(from, to);
    }

    pub fn expr(&mut self, expr: &mut Expr) -> NodeId {
        let origin = expr.origin;
        expr.id = match &mut expr.kind {
            ExprKind::Constant(id) => self.constant(*id, origin),
            ExprKind::Variable(variable) => {
                self.use_definition(*variable);
                self.current_node(*variable)
            }
            ExprKind::Assign(variable, value) => {
                self.use_definition(*variable);
                self.flow_into(value, *variable);
                let result = self.graph.node(Some(origin));
                self.require(Constraint::Kinds(result, Kinds::UNSPECIFIED));
                result
            }
            ExprKind::If(parts) => self.conditional(parts),
            ExprKind::Lambda(lambda) => self.lambda(lambda, origin),
            ExprKind::Call(operator, operands) => {
                let operator = self.expr(operator);
                let arguments =
                    Arguments::Each(operands.iter_mut().map(|e| self.expr(e)).collect());
                let result = self.graph.node(Some(origin));
                self.check(operator, Filter::Kinds(Kinds::PROCEDURE));
                self.require(Constraint::Call { operator, arguments, result });
                result
            }
            ExprKind::Operation(operation, operands) => {
                let form = self.form(*operation, operands);
                let nodes: Vec<_> = operands.iter_mut().map(|e| self.expr(e)).collect();
                self.narrow_operands(*operation, operands);
                self.operation(*operation, &nodes, form, origin)
            }
            ExprKind::Block(statements, result) => {
                for statement in statements {
                    self.statement(statement);
                    if let Statement::Evaluate(Expr { kind: ExprKind::If(parts), .. }) = statement {
                        self.narrow_after(parts);
                    }
                }
                self.expr(result)
            }
            ExprKind::Label(label, body) => {
                self.scoped(|generator| generator.flow_into(body, *label));
                self.variable(*label)
            }
            ExprKind::Exit(label, value) => {
                self.flow_into(value, *label);
                self.graph.node(None)
            }
        };
        expr.id
    }

    fn form(&self, operation: Operation, operands: &[Expr]) -> Form {
        if let Operation::Primitive(Primitive::MakeVector | Primitive::MakeBlankVector) = operation
            && let ExprKind::Constant(id) = operands[0].kind
            && let Constant::Integer(length) = &self.tables.constants[id]
        {
            return length.to_usize().map_or(Form::Other, Form::HasLength);
        }
        let [a, b] = operands else { return Form::Other };
        match (&a.kind, &b.kind) {
            (ExprKind::Variable(a), ExprKind::Variable(b)) if a == b => Form::SameVariable,
            (_, &ExprKind::Constant(id)) if self.tables.constants[id] == Constant::Flonum(0) => {
                Form::SecondIsZero
            }
            _ => Form::Other,
        }
    }

    fn lambda(&mut self, lambda: &mut Lambda, origin: Origin) -> NodeId {
        let _scope = lambda.name.as_deref().map(activity::in_procedure);
        let mut clauses = Vec::new();
        for clause in &mut lambda.clauses {
            let body = self.new_section();
            clauses.push(ClauseFlow {
                required: clause.required.iter().map(|&p| self.variable(p)).collect(),
                rest: clause.rest.map(|p| (self.variable(p), self.graph.container(Kinds::PAIR))),
                result: self.within(body, |generator| {
                    generator.scoped(|generator| generator.expr(&mut clause.body))
                }),
                body,
            });
        }
        let node = self.graph.node(Some(origin));
        let site = self.graph.site(SiteKind::Procedure { lambda: node, clauses });
        self.require(Constraint::Site(node, site));
        node
    }

    fn variable(&mut self, variable: VariableId) -> NodeId {
        if self.variables[variable] == super::graph::NEVER {
            self.variables[variable] = self.graph.node(None);
        }
        self.variables[variable]
    }

    pub fn current_node(&mut self, variable: VariableId) -> NodeId {
        self.narrowed[variable].map_or_else(|| self.variable(variable), |(node, _)| node)
    }

    fn use_definition(&mut self, variable: VariableId) {
        if let Some(section) = self.definitions[variable] {
            self.require(Constraint::Enter(section));
        }
    }

    fn new_section(&mut self) -> SectionId {
        self.graph.sections.push(Section::default())
    }

    pub fn section_when(&mut self, node: NodeId, filter: Filter) -> SectionId {
        let section = self.new_section();
        self.require(Constraint::When { node, filter, section });
        section
    }

    pub fn within<T>(&mut self, section: SectionId, generate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.section, section);
        let result = generate(self);
        self.section = outer;
        result
    }

    pub fn require(&mut self, constraint: Constraint) {
        self.graph.sections[self.section].constraints.push(constraint);
    }

    pub fn edge(&mut self, from: NodeId, to: NodeId) {
        self.require(Constraint::Edge { from, to, filter: Filter::ALL });
    }

    pub fn filter(&mut self, from: NodeId, filter: Filter) -> NodeId {
        let to = self.graph.node(None);
        self.require(Constraint::Edge { from, to, filter });
        to
    }

    /// Whatever does not pass the filter becomes an irritant.
    pub fn check(&mut self, operand: NodeId, filter: Filter) {
        let to = self.shared.irritants;
        self.require(Constraint::Edge { from: operand, to, filter: filter.negated() });
    }

    pub fn node_of_kinds(&mut self, kinds: Kinds) -> NodeId {
        let node = self.graph.node(None);
        self.require(Constraint::Kinds(node, kinds));
        node
    }

    pub fn allocate(&mut self, kind: Kinds, result: NodeId) -> SiteId {
        self.allocate_with(kind, Lengths::ANY, result)
    }

    pub fn allocate_with(&mut self, kind: Kinds, lengths: Lengths, result: NodeId) -> SiteId {
        let site = match kind {
            Kinds::PAIR => self.container(kind, Strategy::MergeAllocatedPairs),
            Kinds::VECTOR => self.container(kind, Strategy::MergeAllocatedVectors),
            _ => self.graph.container(kind),
        };
        self.graph.sites[site].add_lengths(lengths);
        self.require(Constraint::Site(result, site));
        site
    }

    pub fn container(&mut self, kind: Kinds, merging: Strategy) -> SiteId {
        if !self.strategies.contains(&merging) {
            return self.graph.container(kind);
        }
        *self.merged_sites.entry(merging).or_insert_with(|| self.graph.container(kind))
    }

    pub fn initialize(&mut self, site: SiteId, field: Field, value: NodeId) {
        let contents = self.graph.field(site, field).expect("the site has the field");
        self.edge(value, contents);
    }

    pub fn call_hook(&mut self, hook: Hook, arguments: Vec<NodeId>) -> NodeId {
        let operator = self.variable(self.tables.hooks[&hook]);
        let result = self.graph.node(None);
        self.require(Constraint::Call { operator, arguments: Arguments::Each(arguments), result });
        result
    }

    pub fn record(&mut self, record: RecordId) -> &(SiteId, Vec<NodeId>) {
        self.records.entry(record).or_insert_with(|| {
            let fields = self.tables.records[record].fields.iter();
            let fields = fields.map(|_| self.graph.node(None)).collect();
            (self.graph.site(SiteKind::Record(record)), fields)
        })
    }

    pub fn only_record(&mut self, record: RecordId) -> Filter {
        Filter::OnlyRecord(self.record(record).0)
    }

    /// Generates constraints that prediction leaves out.
    pub fn unlikely(&mut self, generate: impl FnOnce(&mut Self)) {
        let section = self.graph.sections.push(Section { is_unlikely: true, ..Section::default() });
        self.require(Constraint::Enter(section));
        self.within(section, generate);
    }
}
