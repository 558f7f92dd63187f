//! Numbers the tree, and states its constraints.

use super::Types;
use super::graph::{
    Arguments, ClauseFlow, Constraint, Field, Filter, Form, Graph, Region, RegionId, SiteId,
    SiteKind,
};
use super::transfer::is_singleton;
use crate::budget;
use crate::context::Context;
use crate::target::Target;
use crate::tree::fold::exact_kind;
use crate::tree::shake::{self, Census};
use cranelift_entity::SecondaryMap;
use num_traits::Signed;
use rustc_hash::{FxHashMap, FxHashSet};
use vivace_frontend::hir::{
    Constant, ConstantId, Expr, ExprKind, Hook, Kinds, Lambda, NodeId, Operation, Primitive,
    Program, RecordId, Statement, Tables, VariableId,
};
use vivace_frontend::source::{Origin, SourceMap};

pub fn run(program: &mut Program, census: &Census, cx: &Context) -> Types {
    let mut graph = Graph::new();
    let mut generator = Generator {
        tables: &program.tables,
        sources: cx.sources,
        target: cx.options.target,
        census,
        region: graph.root,
        shared: Shared::new(&mut graph),
        graph,
        variables: SecondaryMap::new(),
        narrowed: SecondaryMap::new(),
        definitions: SecondaryMap::new(),
        literals: FxHashMap::default(),
        records: FxHashMap::default(),
    };
    let main = generator.program(&mut program.statements);
    Types {
        graph: generator.graph,
        variables: generator.variables,
        records: generator.records,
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
    target: &'p Target,
    census: &'p Census,
    region: RegionId,
    variables: SecondaryMap<VariableId, NodeId>,
    /// The node that a variable has in the current branch, if a test has narrowed it.
    narrowed: SecondaryMap<VariableId, Option<NodeId>>,
    /// The initializer of a library's variable runs only if something that can run uses it.
    definitions: SecondaryMap<VariableId, Option<RegionId>>,
    literals: FxHashMap<ConstantId, NodeId>,
    /// The site of each record type, and the nodes of its fields.
    records: FxHashMap<RecordId, (SiteId, Vec<NodeId>)>,
}

/// What is known about variables once a test has had some outcome.
type Facts = Vec<(VariableId, Filter)>;

impl Generator<'_> {
    fn program(&mut self, statements: &mut [Statement]) -> NodeId {
        let root = self.region;
        let body = self.new_region();
        for statement in statements.iter() {
            if let Statement::Bind(variable, _) = statement
                && shake::is_builtin(*variable, self.tables, self.sources)
            {
                self.definitions[*variable] = Some(self.new_region());
            }
        }
        for statement in statements {
            self.region = match statement {
                Statement::Bind(variable, _) => self.definitions[*variable].unwrap_or(body),
                Statement::Procedures(_) => root,
                _ => body,
            };
            self.statement(statement);
        }

        self.region = root;
        let result = self.node_of_kinds(Kinds::UNSPECIFIED);
        let clause = ClauseFlow { required: vec![self.graph.node(None)], rest: None, result, body };
        let main = self.graph.node(None);
        let site = self.graph.site(SiteKind::Procedure { lambda: main, clauses: vec![clause] });
        self.require(Constraint::Site(main, site));
        self.call_hook(Hook::Start, vec![main]);
        self.call_hook(Hook::Restart, Vec::new());
        self.serve_failures();
        let capturing = self.region_when(self.shared.suspends, Filter::ALL);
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

    fn expr(&mut self, expr: &mut Expr) -> NodeId {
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
                let form = self.form(operands);
                let operands: Vec<_> = operands.iter_mut().map(|e| self.expr(e)).collect();
                self.operation(*operation, &operands, form, origin)
            }
            ExprKind::Block(statements, result) => {
                let mut outer = Vec::new();
                for statement in statements {
                    self.statement(statement);
                    if let Statement::Evaluate(Expr { kind: ExprKind::If(parts), .. }) = statement {
                        outer.extend(self.narrow_after(parts));
                    }
                }
                let result = self.expr(result);
                outer.into_iter().rev().for_each(|(variable, node)| self.narrowed[variable] = node);
                result
            }
            ExprKind::Label(label, body) => {
                self.flow_into(body, *label);
                self.variable(*label)
            }
            ExprKind::Exit(label, value) => {
                self.flow_into(value, *label);
                self.graph.node(None)
            }
        };
        expr.id
    }

    fn form(&self, operands: &[Expr]) -> Form {
        let [a, b] = operands else { return Form::Other };
        match (&a.kind, &b.kind) {
            (ExprKind::Variable(a), ExprKind::Variable(b)) if a == b => Form::SameVariable,
            (_, &ExprKind::Constant(id)) if self.tables.constants[id] == Constant::Flonum(0) => {
                Form::SecondIsZero
            }
            _ => Form::Other,
        }
    }

    fn conditional(&mut self, [test, consequent, alternative]: &mut [Expr; 3]) -> NodeId {
        let tested = self.expr(test);
        let result = self.graph.node(None);
        for (branch, outcome) in [(consequent, true), (alternative, false)] {
            let region = self.region_when(tested, truth(outcome));
            let mut facts = Facts::new();
            self.collect_facts(test, outcome, &mut facts);
            self.within(region, |generator| {
                let outer: Vec<_> = facts.iter().map(|&fact| generator.narrow(fact)).collect();
                let value = generator.expr(branch);
                generator.edge(value, result);
                for (&(variable, _), outer) in facts.iter().zip(outer).rev() {
                    generator.narrowed[variable] = outer;
                }
            });
        }
        result
    }

    /// After `(unless (string? x) (error …))`, `x` is a string: what goes on is what passed a branch
    /// that returns. Gives the entries of `narrowed` that it replaced.
    fn narrow_after(
        &mut self,
        [test, consequent, alternative]: &[Expr; 3],
    ) -> Vec<(VariableId, Option<NodeId>)> {
        let mut replaced = Vec::new();
        for (other, outcome) in [(alternative, true), (consequent, false)] {
            let mut facts = Facts::new();
            if ends_in_call(other) {
                self.collect_facts(test, outcome, &mut facts);
            }
            for (variable, filter) in facts {
                let (before, after) = (self.current_node(variable), self.graph.node(None));
                self.require(Constraint::Edge { from: before, to: after, filter });
                let other_returns = self.region_when(other.id, Filter::ALL);
                self.within(other_returns, |generator| generator.edge(before, after));
                replaced.push((variable, self.narrowed[variable].replace(after)));
            }
        }
        replaced
    }

    /// Returns what the variable's entry in `narrowed` was.
    fn narrow(&mut self, (variable, filter): (VariableId, Filter)) -> Option<NodeId> {
        let from = self.current_node(variable);
        let narrowed = self.filter(from, filter);
        self.narrowed[variable].replace(narrowed)
    }

    fn collect_facts(&mut self, test: &Expr, outcome: bool, facts: &mut Facts) {
        if facts.len() >= budget::FACTS_PER_TEST {
            return;
        }
        let (operand, filter) = match &test.kind {
            ExprKind::Variable(_) => (test, truth(true)),
            ExprKind::Block(_, result) => return self.collect_facts(result, outcome, facts),
            ExprKind::If(parts) => {
                // If one branch cannot have this outcome, the other one ran.
                for (taken, other, went) in [(1, 2, true), (2, 1, false)] {
                    if self.literal_truth(&parts[other]) == Some(!outcome) {
                        self.collect_facts(&parts[0], went, facts);
                        return self.collect_facts(&parts[taken], outcome, facts);
                    }
                }
                return;
            }
            ExprKind::Operation(operation, operands) => match (*operation, operands.as_slice()) {
                (Operation::Is(Kinds::FALSE), [negated]) => {
                    return self.collect_facts(negated, !outcome, facts);
                }
                (Operation::Is(kinds), [operand]) => (operand, Filter::Kinds(kinds)),
                (Operation::IsRecord(record), [operand]) => (operand, self.only_record(record)),
                (Operation::Primitive(Primitive::Eq | Primitive::Eqv), [operand, other]) => {
                    let ExprKind::Constant(id) = other.kind else { return };
                    let kind = exact_kind(&self.tables.constants[id], self.target);
                    if !outcome && !is_singleton(kind) {
                        return;
                    }
                    (operand, Filter::Kinds(kind))
                }
                _ => return,
            },
            _ => return,
        };
        if let ExprKind::Variable(variable) = operand.kind
            && !self.census.usage[variable].is_assigned
        {
            facts.push((variable, if outcome { filter } else { filter.negated() }));
        }
    }

    fn literal_truth(&self, expr: &Expr) -> Option<bool> {
        let ExprKind::Constant(id) = expr.kind else { return None };
        Some(self.tables.constants[id] != Constant::Boolean(false))
    }

    fn lambda(&mut self, lambda: &mut Lambda, origin: Origin) -> NodeId {
        let mut clauses = Vec::new();
        for clause in &mut lambda.clauses {
            let body = self.new_region();
            clauses.push(ClauseFlow {
                required: clause.required.iter().map(|&p| self.variable(p)).collect(),
                rest: clause.rest.map(|p| (self.variable(p), self.graph.container(Kinds::PAIR))),
                result: self.within(body, |generator| generator.expr(&mut clause.body)),
                body,
            });
        }
        let node = self.graph.node(Some(origin));
        let site = self.graph.site(SiteKind::Procedure { lambda: node, clauses });
        self.require(Constraint::Site(node, site));
        node
    }

    fn constant(&mut self, id: ConstantId, origin: Origin) -> NodeId {
        let node = self.graph.node(Some(origin));
        let kind = exact_kind(&self.tables.constants[id], self.target);
        if kind.intersects(Kinds::PAIR | Kinds::VECTOR) {
            let literal = self.literal(id, self.sources.written_span(origin).is_some());
            self.edge(literal, node);
        } else {
            let is_non_negative = match &self.tables.constants[id] {
                Constant::Integer(integer) => !integer.is_negative(),
                &Constant::Flonum(bits) => f64::from_bits(bits).is_sign_positive(),
                _ => false,
            };
            self.require(if is_non_negative {
                Constraint::NonNegative(node, kind)
            } else {
                Constraint::Kinds(node, kind)
            });
            self.expect_flonums_from_user(node, kind, origin);
        }
        node
    }

    /// All the pairs of a literal share one site, as do all its vectors. Literals that share
    /// structure get different sites, which is sound because changing a literal is an error.
    fn literal(&mut self, id: ConstantId, is_users: bool) -> NodeId {
        if let Some(&node) = self.literals.get(&id) {
            return node;
        }
        let node = self.graph.node(None);
        self.literals.insert(id, node);
        let [pairs, vectors] = [Kinds::PAIR, Kinds::VECTOR].map(|kind| self.graph.container(kind));
        let [car, cdr, element] =
            [(pairs, Field::CAR), (pairs, Field::CDR), (vectors, Field::ELEMENT)].map(
                |(site, field)| self.graph.field(site, field).expect("the site has the field"),
            );
        let mut visited = FxHashSet::default();
        let mut stated = FxHashSet::default();
        let mut pending = vec![(id, node)];
        while let Some((id, holder)) = pending.pop() {
            let constant = &self.tables.constants[id];
            let kind = exact_kind(constant, self.target);
            match constant {
                &Constant::Pair(a, d) if visited.insert(id) => pending.extend([(a, car), (d, cdr)]),
                Constant::Vector(items) if visited.insert(id) => {
                    pending.extend(items.iter().map(|&item| (item, element)));
                }
                _ => {}
            }
            if stated.insert((holder, kind)) {
                let constraints = &mut self.graph.regions[self.graph.root].constraints;
                constraints.push(match kind {
                    Kinds::PAIR => Constraint::Site(holder, pairs),
                    Kinds::VECTOR => Constraint::Site(holder, vectors),
                    _ => Constraint::Kinds(holder, kind),
                });
                if is_users && kind == Kinds::FLONUM {
                    constraints.push(Constraint::ExpectFlonums(holder));
                }
            }
        }
        node
    }

    fn variable(&mut self, variable: VariableId) -> NodeId {
        if self.variables[variable] == super::graph::NEVER {
            self.variables[variable] = self.graph.node(None);
        }
        self.variables[variable]
    }

    fn current_node(&mut self, variable: VariableId) -> NodeId {
        self.narrowed[variable].unwrap_or_else(|| self.variable(variable))
    }

    fn use_definition(&mut self, variable: VariableId) {
        if let Some(region) = self.definitions[variable] {
            self.require(Constraint::Enter(region));
        }
    }

    fn new_region(&mut self) -> RegionId {
        self.graph.regions.push(Region::default())
    }

    pub fn region_when(&mut self, node: NodeId, filter: Filter) -> RegionId {
        let region = self.new_region();
        self.require(Constraint::When { node, filter, region });
        region
    }

    pub fn within<T>(&mut self, region: RegionId, generate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.region, region);
        let result = generate(self);
        self.region = outer;
        result
    }

    pub fn require(&mut self, constraint: Constraint) {
        self.graph.regions[self.region].constraints.push(constraint);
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
        let site = self.graph.container(kind);
        self.require(Constraint::Site(result, site));
        site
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

    pub fn expect_flonums_from_user(&mut self, node: NodeId, kinds: Kinds, origin: Origin) {
        if kinds.contains(Kinds::FLONUM) && self.sources.written_span(origin).is_some() {
            self.require(Constraint::ExpectFlonums(node));
        }
    }
}

fn ends_in_call(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Block(_, result) => ends_in_call(result),
        kind => matches!(kind, ExprKind::Call(..)),
    }
}

fn truth(outcome: bool) -> Filter {
    if outcome { Filter::FALSE.negated() } else { Filter::FALSE }
}
