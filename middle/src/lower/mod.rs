//! From typed HIR to MIR.
//!
//! Each clause of a lambda becomes a function, and each lambda that unknown code can call also gets
//! an entry. A call that can reach only one lambda is direct. An assigned local variable lives in a
//! cell. A check is emitted only where the operand's type allows it to fail. Linear in the program.

mod arithmetic;
mod body;
mod calls;
pub mod closures;
mod complex;
pub mod entries;
mod holes;
mod integers;
mod leaves;
mod modular;
mod operations;
mod prediction;
mod stubs;
mod vectors;
mod words;

use crate::budget;
use crate::checks::Checks;
use crate::context::Context;
use crate::flow::{Callees, Types};
use crate::mir::{
    self, Builder, Callee, CalleeSetId, Function, FunctionId, Global, GlobalId, Literal, Role,
    Value,
};
use crate::tree::{NEVER_INLINE, RUNS_ONCE, as_lambda, fold, is_marked, shake};
use body::Body;
use closures::{Closures, Environment, LambdaUse};
use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{
    self, Arity, Constant, ConstantId, ExprKind, Hook, Kinds, NodeId, Statement, VariableId,
};
use vivace_frontend::source::Origin;

pub fn run(mut program: hir::Program, types: &Types, cx: &mut Context) -> mir::Program {
    cx.remark_on_declarations();
    let census = shake::run(&mut program, cx.sources);
    let hir::Program { statements, tables } = program;
    let mut unit = Unit {
        cx,
        types,
        census,
        tables,
        functions: PrimaryMap::new(),
        globals: PrimaryMap::new(),
        global_ids: SecondaryMap::new(),
        procedures: IndexMap::new(),
        bound_lambdas: SecondaryMap::new(),
        callee_sets: PrimaryMap::new(),
        call_targets: IndexMap::new(),
        sites: IndexSet::new(),
        stubs: FxHashMap::default(),
    };
    let Closures { lambdas, shared } = closures::analyze(&statements, &unit.census, types, unit.cx);
    unit.declare_globals(&statements, &shared);
    lambdas.values().for_each(|lambda| unit.declare_procedure(lambda));
    let main = unit.declare_main();

    Body::lower_top_level(&mut unit, main, &statements);
    lambdas.values().for_each(|lambda| Body::lower_lambda(&mut unit, lambda));
    entries::define_all(&mut unit);
    unit.finish()
}

/// The state that all functions share.
struct Unit<'a, 'cx> {
    cx: &'a mut Context<'cx>,
    types: &'a Types,
    census: shake::Census,
    tables: hir::Tables,
    functions: PrimaryMap<FunctionId, Function>,
    globals: PrimaryMap<GlobalId, Global>,
    global_ids: SecondaryMap<VariableId, Option<GlobalId>>,
    procedures: IndexMap<NodeId, Procedure>,
    bound_lambdas: SecondaryMap<VariableId, Option<NodeId>>,
    callee_sets: PrimaryMap<CalleeSetId, Vec<FunctionId>>,
    call_targets: IndexMap<Callees, calls::Targets>,
    sites: IndexSet<vivace_frontend::source::Span>,
    stubs: FxHashMap<stubs::Stub, FunctionId>,
}

/// What the callers of a lambda need to know.
#[derive(Clone)]
struct Procedure {
    environment: Environment,
    clauses: Vec<ClauseCode>,
    entry: FunctionId,
    /// Library code learns its caller's place from `%current-site`.
    is_library: bool,
}

#[derive(Clone, Copy)]
struct ClauseCode {
    function: FunctionId,
    arity: Arity,
    /// The checks whose failure it exists to report.
    reports: Checks,
    is_leaf: bool,
}

impl Procedure {
    fn clause_for(&self, count: usize) -> Option<ClauseCode> {
        self.clauses.iter().find(|clause| clause.arity.accepts(count)).copied()
    }
}

impl Unit<'_, '_> {
    /// A variable that only the top level uses is local to it, so that its data can die with it.
    fn declare_globals(&mut self, statements: &[Statement], shared: &EntitySet<VariableId>) {
        let mut locals = 0;
        for statement in statements {
            let Statement::Bind(variable, init) = statement else { continue };
            if !shared.contains(*variable) && locals < budget::TOP_LEVEL_LOCALS {
                locals += 1;
                continue;
            }
            let initial = match init.kind {
                ExprKind::Constant(id) => self.literal(id),
                _ => Literal::FALSE,
            };
            let name = (*self.tables.variables[*variable].name).into();
            self.global_ids[*variable] = Some(self.globals.push(Global { name, initial }));
        }
    }

    fn declare_procedure(&mut self, usage: &LambdaUse) {
        let (lambda, origin) = (as_lambda(usage.expr), usage.expr.origin);
        let name = lambda.name.as_deref().unwrap_or("lambda");
        let is_final = usage.variable == Some(self.tables.hooks[&Hook::ReportUncaught]);
        let mut clauses = Vec::new();
        for clause in &lambda.clauses {
            let role = match is_marked(&clause.body, NEVER_INLINE) {
                _ if is_final => Role::Final,
                _ if is_marked(&clause.body, RUNS_ONCE) => Role::TopLevel,
                true => Role::NeverInline,
                false => Role::Ordinary,
            };
            let result = self.types.kinds(clause.body.id);
            let function = self.functions.push(Function::new(name, origin, role, result));
            let (arity, reports) = (clause.arity(), Checks::reported_by(&clause.body));
            let is_leaf = leaves::is_leaf(&clause.body, self.types);
            clauses.push(ClauseCode { function, arity, reports, is_leaf });
        }
        if let Some(variable) = usage.variable {
            self.bound_lambdas[variable] = Some(usage.expr.id);
        }
        self.add_procedure(usage.expr.id, name, origin, usage.environment.clone(), clauses);
    }

    fn declare_main(&mut self) -> FunctionId {
        let (name, origin) = ("top-level", self.builtin_origin());
        let function = Function::new(name, origin, Role::TopLevel, Kinds::UNSPECIFIED);
        let function = self.functions.push(function);
        let arity = Arity { required: 1, has_rest: false };
        let clauses =
            vec![ClauseCode { function, arity, reports: Checks::empty(), is_leaf: false }];
        self.add_procedure(self.types.main, name, origin, Environment::Static, clauses);
        function
    }

    fn add_procedure(
        &mut self,
        lambda: NodeId,
        name: &str,
        origin: Origin,
        environment: Environment,
        clauses: Vec<ClauseCode>,
    ) {
        let entry = self.functions.push(Function::new(name, origin, Role::Entry, Kinds::ANY));
        let is_library = self.cx.sources.user_span(origin).is_none();
        self.procedures.insert(lambda, Procedure { environment, clauses, entry, is_library });
    }

    fn finish(mut self) -> mir::Program {
        let mut start = self.new_stub("start", Kinds::NONE);
        let main = start.literal(Literal::Closure(self.procedures[&self.types.main].entry));
        start.tail_call(Callee::Direct(self.hook(Hook::Start, 1)), &[main]);
        let target = self.cx.options.target;
        let layout = |record| {
            let fields = 0..self.tables.records[record].fields.len() as u32;
            let is_double: Vec<_> =
                fields.map(|field| self.types.is_double_field(record, field)).collect();
            mir::RecordLayout::new(&is_double, target)
        };
        mir::Program {
            target,
            records: self.tables.records.keys().map(layout).collect(),
            start: self.functions.push(start.function),
            restart: self.hook(Hook::Restart, 0),
            callback: self.hook(Hook::Callback, 0),
            save_frame: Some(self.hook(Hook::SaveFrame, 1)),
            capture: self.hook(Hook::Capture, 1),
            continuation_to: self.hook(Hook::ContinuationTo, 1),
            functions: self.functions,
            globals: self.globals,
            callee_sets: self.callee_sets,
            sites: self.sites,
            ordered_symbols: IndexSet::new(),
            tables: self.tables,
        }
    }

    /// The function of a hook that is called with `count` arguments.
    fn hook(&self, hook: Hook, count: usize) -> FunctionId {
        let lambda = self.bound_lambdas[self.tables.hooks[&hook]];
        let clause = lambda.and_then(|lambda| self.procedures[&lambda].clause_for(count));
        clause.unwrap_or_else(|| panic!("the hook {hook:?} is no fitting procedure")).function
    }

    /// The origin of code that has no source.
    fn builtin_origin(&self) -> Origin {
        self.tables.variables[self.tables.hooks[&Hook::Start]].origin
    }

    fn literal(&self, id: ConstantId) -> Literal {
        mir::Literal::of_constant(id, &self.tables.constants, self.cx.options.target)
    }

    fn constant(&self, builder: &mut Builder, id: ConstantId) -> Value {
        let value = builder.literal(self.literal(id));
        let kind = fold::exact_kind(&self.tables.constants[id], self.cx.options.target);
        builder.function.values[value].kinds = kind;
        value
    }

    fn string(&mut self, builder: &mut Builder, text: &str) -> Value {
        let id = self.tables.constants.add(Constant::String(text.into()));
        self.constant(builder, id)
    }

    /// The site of the current instruction, if it is in the user's code.
    fn user_site(&mut self, builder: &mut Builder) -> Option<Value> {
        let span = self.cx.sources.user_span(builder.origin)?;
        Some(builder.literal(Literal::Site(self.sites.insert_full(span).0 as u32 + 1)))
    }

    fn site(&mut self, builder: &mut Builder) -> Value {
        let site = self.user_site(builder);
        site.unwrap_or_else(|| builder.primitive(hir::Primitive::CurrentSite, &[]))
    }
}
