//! Fixing `letrec*`: replaces every `Define` with `Bind` or `Procedures`.
//!
//! A lambda that is never assigned has no effect and cannot be seen uninitialized, so it moves to
//! just before the first statement that can reach it, in a group with those that it is mutually
//! recursive with. Any other variable that a statement can reach before its definition has run
//! starts out undefined, is assigned where it was defined, and is checked wherever it is read.
//! The cost is linear in the program.

use super::{assigned_variables, for_each_child_mut, for_each_in_statement_mut, take, walk};
use crate::context::Context;
use cranelift_entity::{EntitySet, SecondaryMap};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{
    Constant, Expr, ExprKind, Operation, Primitive, Program, Statement, Tables, VariableId,
};

pub fn run(program: &mut Program, _: &mut Context) {
    let mut fixer = Fixer {
        assigned: assigned_variables(&program.statements),
        tables: &mut program.tables,
        homes: SecondaryMap::new(),
        open_blocks: Vec::new(),
        read_early: EntitySet::new(),
    };
    fixer.fix_block(&mut program.statements, None);
    for statement in &mut program.statements {
        for_each_in_statement_mut(statement, &mut |expr| fixer.check_early_reads(expr));
    }
}

struct Fixer<'t> {
    tables: &'t mut Tables,
    assigned: EntitySet<VariableId>,
    /// For a defined variable: its block's place in `open_blocks`, and its statement there.
    homes: SecondaryMap<VariableId, Option<(usize, usize)>>,
    /// For each statement visited so far, the statements of its block that it refers to.
    open_blocks: Vec<Vec<Vec<usize>>>,
    read_early: EntitySet<VariableId>,
}

impl Fixer<'_> {
    fn fix(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Block(statements, result) => return self.fix_block(statements, Some(result)),
            ExprKind::Variable(variable) | ExprKind::Assign(variable, _) => {
                if let Some((depth, statement)) = self.homes[*variable]
                    && let Some(references) = self.open_blocks[depth].last_mut()
                {
                    references.push(statement);
                }
            }
            _ => {}
        }
        for_each_child_mut(expr, &mut |child| self.fix(child));
    }

    fn fix_block(&mut self, statements: &mut Vec<Statement>, result: Option<&mut Expr>) {
        let depth = self.open_blocks.len();
        for (index, statement) in statements.iter().enumerate() {
            if let Statement::Define(variable, _) = statement {
                self.homes[*variable] = Some((depth, index));
            }
        }
        self.open_blocks.push(Vec::new());
        for statement in statements.iter_mut() {
            self.open_blocks[depth].push(Vec::new());
            for_each_in_statement_mut(statement, &mut |expr| self.fix(expr));
        }
        // What the result refers to does not matter: it runs after every statement.
        let references = std::mem::take(&mut self.open_blocks[depth]);
        if let Some(result) = result {
            self.fix(result);
        }
        self.open_blocks.pop();
        if statements.iter().any(|statement| matches!(statement, Statement::Define(..))) {
            *statements = self.reorder(std::mem::take(statements), &references);
        }
    }

    fn reorder(&mut self, statements: Vec<Statement>, references: &[Vec<usize>]) -> Vec<Statement> {
        let is_procedure: Vec<bool> = statements.iter().map(|s| self.is_procedure(s)).collect();
        let (order, is_early) = schedule(references, &is_procedure);
        let mut statements: Vec<_> = statements.into_iter().map(Some).collect();
        let mut undefined = Vec::new();
        let mut ordered = Vec::new();
        for step in order {
            let mut group = Vec::new();
            for index in step {
                match statements[index].take().expect("each statement is scheduled once") {
                    Statement::Define(variable, lambda) if is_procedure[index] => {
                        group.push((variable, lambda));
                    }
                    Statement::Define(variable, init) if is_early[index] => {
                        let origin = init.origin;
                        let marker = self.tables.constants.add(Constant::Undefined);
                        let marker = Expr::new(ExprKind::Constant(marker), origin);
                        undefined.push(Statement::Bind(variable, marker));
                        let assign = ExprKind::Assign(variable, Box::new(init));
                        ordered.push(Statement::Evaluate(Expr::new(assign, origin)));
                        self.read_early.insert(variable);
                    }
                    Statement::Define(variable, init) => {
                        ordered.push(Statement::Bind(variable, init));
                    }
                    other => ordered.push(other),
                }
            }
            if !group.is_empty() {
                ordered.push(Statement::Procedures(group));
            }
        }
        undefined.extend(ordered);
        undefined
    }

    fn is_procedure(&self, statement: &Statement) -> bool {
        matches!(statement, Statement::Define(variable, Expr { kind: ExprKind::Lambda(_), .. })
            if !self.assigned.contains(*variable))
    }

    fn check_early_reads(&mut self, expr: &mut Expr) {
        match expr.kind {
            ExprKind::Variable(variable) if self.read_early.contains(variable) => {
                let name = Constant::Symbol(self.tables.variables[variable].name.clone());
                let name = ExprKind::Constant(self.tables.constants.add(name));
                let operands = vec![take(expr), Expr::new(name, expr.origin)];
                let check = Operation::Primitive(Primitive::CheckDefined);
                expr.kind = ExprKind::Operation(check, operands);
            }
            _ => for_each_child_mut(expr, &mut |child| self.check_early_reads(child)),
        }
    }
}

/// Sorts procedures that may refer to one another into `Procedures`, each after those that it needs.
pub fn group_procedures(procedures: Vec<(VariableId, Expr)>) -> Vec<Statement> {
    let indices: FxHashMap<_, _> =
        procedures.iter().map(|&(variable, _)| variable).zip(0..).collect();
    let references_of = |(_, lambda): &(VariableId, Expr)| {
        let mut references = Vec::new();
        walk(lambda, &mut |expr| {
            if let ExprKind::Variable(variable) = expr.kind {
                references.extend(indices.get(&variable));
            }
        });
        references
    };
    let references: Vec<_> = procedures.iter().map(references_of).collect();
    let groups = recursive_groups(&references, &vec![true; procedures.len()]);
    let mut procedures: Vec<_> = procedures.into_iter().map(Some).collect();
    let mut statement = |group: Vec<usize>| {
        Statement::Procedures(
            group.into_iter().filter_map(|index| procedures[index].take()).collect(),
        )
    };
    groups.into_iter().map(&mut statement).collect()
}

/// Gives the steps in their new order, each a group of procedures or one other statement, and for
/// each statement whether something can reach it before it has run.
fn schedule(references: &[Vec<usize>], is_procedure: &[bool]) -> (Vec<Vec<usize>>, Vec<bool>) {
    let count = references.len();
    let mut groups = recursive_groups(references, is_procedure);
    let mut group_of = vec![0; count];
    for (group, members) in groups.iter().enumerate() {
        members.iter().for_each(|&member| group_of[member] = group);
    }
    let mut order = Vec::new();
    let mut is_early = vec![false; count];
    let mut is_reached = vec![false; count];
    for current in (0..count).filter(|&index| !is_procedure[index]) {
        let mut needed = Vec::new();
        let mut pending = references[current].clone();
        while let Some(target) = pending.pop() {
            if !is_procedure[target] {
                is_early[target] |= target >= current;
            } else if !std::mem::replace(&mut is_reached[target], true) {
                needed.push(group_of[target]);
                pending.extend(&references[target]);
            }
        }
        needed.sort_unstable();
        needed.dedup();
        order.extend(needed.into_iter().map(|group| std::mem::take(&mut groups[group])));
        order.push(vec![current]);
    }
    order.extend(groups);
    (order, is_early)
}

/// The procedures in mutually recursive groups, each after those that it refers to.
fn recursive_groups(references: &[Vec<usize>], is_procedure: &[bool]) -> Vec<Vec<usize>> {
    let mut graph = DiGraph::<(), ()>::new();
    let nodes: Vec<NodeIndex> = references.iter().map(|_| graph.add_node(())).collect();
    for (from, targets) in references.iter().enumerate().filter(|&(from, _)| is_procedure[from]) {
        for &to in targets.iter().filter(|&&to| is_procedure[to]) {
            graph.add_edge(nodes[from], nodes[to], ());
        }
    }
    let in_source_order = |component: Vec<NodeIndex>| {
        let mut members: Vec<usize> = component.into_iter().map(NodeIndex::index).collect();
        members.sort_unstable();
        members
    };
    let components = petgraph::algo::kosaraju_scc(&graph).into_iter();
    components.map(in_source_order).filter(|members| is_procedure[members[0]]).collect()
}
