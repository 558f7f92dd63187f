//! The constraints of constants.

use super::generate::Generator;
use super::graph::{Constraint, Field, SymbolSet};
use super::shapes::Lengths;
use crate::budget;
use crate::strategy::Strategy;
use crate::tree::fold::exact_kind;
use num_traits::{Signed, Zero};
use rustc_hash::FxHashSet;
use vivace_frontend::hir::{Constant, ConstantId, Kinds, NodeId};
use vivace_frontend::source::Origin;

impl Generator<'_> {
    pub fn constant(&mut self, id: ConstantId, origin: Origin) -> NodeId {
        let node = self.graph.node(Some(origin));
        let kind = exact_kind(&self.tables.constants[id], self.target);
        if kind.intersects(self.sited_literals) {
            let literal = self.literal(id);
            self.edge(literal, node);
        } else if let Constant::Symbol(name) = &self.tables.constants[id] {
            self.require(Constraint::Symbols(node, self.symbol_set(name)));
        } else {
            let is_non_negative = match &self.tables.constants[id] {
                Constant::Integer(integer) => !integer.is_negative(),
                &Constant::Flonum(bits) => f64::from_bits(bits).is_sign_positive(),
                _ => false,
            };
            let is_zero = matches!(&self.tables.constants[id], Constant::Integer(integer) if integer.is_zero());
            self.require(if is_zero {
                Constraint::Tentative(node)
            } else if is_non_negative {
                Constraint::NonNegative(node, kind)
            } else {
                Constraint::Kinds(node, kind)
            });
        }
        node
    }

    fn symbol_set(&self, name: &str) -> SymbolSet {
        if self.strategies.contains(&Strategy::MergeSymbols) {
            SymbolSet::ALL
        } else {
            SymbolSet::of(name)
        }
    }

    /// All the pairs of a literal share one site, as do its vectors at each level of nesting.
    /// Literals that share structure get different sites, which is sound because changing a literal
    /// is an error.
    fn literal(&mut self, id: ConstantId) -> NodeId {
        if let Some(&node) = self.literals.get(&id) {
            return node;
        }
        let node = self.graph.node(None);
        self.literals.insert(id, node);
        let pairs = self.container(Kinds::PAIR, Strategy::MergeLiteralPairs);
        let vectors = [(); budget::LITERAL_LEVELS]
            .map(|()| self.container(Kinds::VECTOR, Strategy::MergeLiteralVectors));
        let field = |site, field| self.graph.field(site, field).expect("the site has the field");
        let [car, cdr] = [Field::CAR, Field::CDR].map(|it| field(pairs, it));
        let elements = vectors.map(|site| field(site, Field::ELEMENT));
        let strings = self
            .sited_literals
            .contains(Kinds::STRING)
            .then(|| self.graph.container(Kinds::STRING));
        let mut visited = FxHashSet::default();
        let mut stated = FxHashSet::default();
        let mut pending = vec![(id, node)];
        while let Some((id, holder)) = pending.pop() {
            let constant = &self.tables.constants[id];
            let outer = elements.iter().position(|&element| element == holder);
            let level = outer.map_or(0, |outer| (outer + 1).min(budget::LITERAL_LEVELS - 1));
            let kind = exact_kind(constant, self.target);
            match constant {
                &Constant::Pair(a, d) if visited.insert((id, 0)) => {
                    pending.extend([(a, car), (d, cdr)])
                }
                Constant::Vector(items) if visited.insert((id, level)) => {
                    self.graph.sites[vectors[level]].add_lengths(Lengths::exactly(items.len()));
                    pending.extend(items.iter().map(|&item| (item, elements[level])));
                }
                Constant::Pair(..) => self.graph.sites[pairs].may_be_circular = true,
                _ => {}
            }
            let symbols = match constant {
                Constant::Symbol(name) => self.symbol_set(name),
                _ => SymbolSet::default(),
            };
            if stated.insert((holder, kind, symbols.0)) {
                let constraints = &mut self.graph.sections[self.graph.root].constraints;
                constraints.push(match kind {
                    Kinds::PAIR => Constraint::Site(holder, pairs),
                    Kinds::VECTOR => Constraint::Site(holder, vectors[level]),
                    Kinds::STRING if let Some(strings) = strings => {
                        Constraint::Site(holder, strings)
                    }
                    Kinds::SYMBOL => Constraint::Symbols(holder, symbols),
                    _ => Constraint::Kinds(holder, kind),
                });
            }
        }
        node
    }
}
