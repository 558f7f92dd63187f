//! Expands expressions: references, calls, and the simpler core forms.

use super::{Core, Expander, Fallible, OpenCoding};
use crate::environment::{Binding, Entry, Provenance, Scope};
use crate::hir::{Constant, Expr, ExprKind, Statement};
use crate::syntax::{Datum, Identifier, Syntax};

impl Expander<'_> {
    pub(super) fn expression(&mut self, form: &Syntax, scope: Scope) -> Expr {
        let expanded = self.nested(form, |this| match form.datum() {
            Datum::Identifier(identifier) => this.reference(form, identifier, scope),
            Datum::Pair(_) => this.combination(form, scope),
            Datum::Literal(_) | Datum::Vector(_) => Ok(this.quotation(form, form)),
            Datum::Null => {
                let error = this.error(form, "`()` is not an expression");
                Err(error.with_help("write '() for the empty list").into())
            }
            Datum::Cycle(_) => this.fail(form, "only a literal may be circular"),
        });
        expanded.unwrap_or_else(|| self.unspecified(form))
    }

    pub(super) fn expressions(&mut self, forms: &[Syntax], scope: Scope) -> Vec<Expr> {
        forms.iter().map(|form| self.expression(form, scope)).collect()
    }

    fn reference(&mut self, form: &Syntax, name: &Identifier, scope: Scope) -> Fallible<Expr> {
        match self.environment.resolve(name, scope) {
            Some(binding) => self.value_of(binding, form),
            None => {
                self.report_unbound(form, name, scope);
                Ok(self.unspecified(form))
            }
        }
    }

    /// The value of the identifier `form`, given its binding.
    pub(super) fn value_of(&mut self, binding: Binding, form: &Syntax) -> Fallible<Expr> {
        let origin = self.origin(form);
        let variable = match binding {
            Binding::Variable(variable) => variable,
            Binding::Primitive(operation) => self.wrapper(operation, form)?,
            Binding::RecordType(record) => {
                let name = self.tables.records[record].name.clone();
                return Ok(self.constant(Constant::Symbol(name), origin));
            }
            Binding::Faulty => return Ok(self.unspecified(form)),
            Binding::Class(_) => {
                return self.fail(form, format!("`{form}` is a class, not a value"));
            }
            Binding::Macro(_) => {
                return self.fail(form, format!("`{form}` is syntax, not a value"));
            }
            Binding::Core(core) => {
                let error = self.error(form, format!("`{form}` is syntax, not a value"));
                return Err(error.with_help(format!("write {}", core.usage())).into());
            }
        };
        self.demand(variable);
        Ok(Expr::variable(variable, origin))
    }

    fn combination(&mut self, form: &Syntax, scope: Scope) -> Fallible<Expr> {
        let head = self.environment.resolve_head(form, scope);
        self.note_call(form, head, scope);
        let expansion = match head {
            Some(Binding::Faulty) => return Ok(self.unspecified(form)),
            Some(Binding::Macro(id)) => Some(self.expand_macro(id, form, scope)?),
            Some(procedure) if self.is_notinline(procedure) => None,
            Some(Binding::Variable(variable)) => match self.open_codings.get(&variable) {
                Some(&OpenCoding::Rules(id)) => self.apply_rules(id, form, scope)?,
                _ => None,
            },
            _ => None,
        };
        if let Some(expansion) = expansion {
            return Ok(self.expression(&expansion, scope));
        }
        match (head, form.to_vec()) {
            (Some(Binding::Core(core)), Some(parts)) => self.core(core, form, &parts[1..], scope),
            (Some(Binding::Core(core)), None) => self.malformed(form, core),
            (_, Some(parts)) => self.call(form, head, &parts, scope),
            (_, None) => self.fail(form, "a call cannot have a dot among its operands"),
        }
    }

    fn call(
        &mut self,
        form: &Syntax,
        head: Option<Binding>,
        parts: &[Syntax],
        scope: Scope,
    ) -> Fallible<Expr> {
        let (operator, operands) = (&parts[0], &parts[1..]);
        if let Some(block) = self.direct_application(form, operator, operands, scope)? {
            return Ok(block);
        }
        let origin = self.origin(form);
        if let Some(procedure) = head {
            self.note_inlining(procedure, origin);
        }
        let open_coded = head.filter(|&procedure| !self.is_notinline(procedure));
        if let Some(Binding::Primitive(operation)) = open_coded
            && super::primitives::accepts(operation, operands.len())
        {
            let operands = self.expressions(operands, scope);
            return Ok(Expr::operation(operation, operands, origin));
        }
        if let Some(Binding::Variable(variable)) = open_coded
            && let Some(OpenCoding::Record(procedure)) = self.open_codings.get(&variable).cloned()
            && procedure.operand_count() == operands.len()
        {
            let operands = self.expressions(operands, scope);
            return Ok(self.record_operation(&procedure, operands, origin));
        }
        let operator = Box::new(self.expression(operator, scope));
        // An unbound operator may be a misspelt keyword, whose operands are not expressions.
        let is_unbound = head.is_none() && parts[0].identifier().is_some();
        let operands = if is_unbound { Vec::new() } else { self.expressions(operands, scope) };
        Ok(Expr::new(ExprKind::Call(operator, operands), origin))
    }

    fn core(
        &mut self,
        core: Core,
        form: &Syntax,
        operands: &[Syntax],
        scope: Scope,
    ) -> Fallible<Expr> {
        match (core, operands) {
            (Core::Quote, [datum]) => Ok(self.quotation(form, datum)),
            (Core::If, [_, _] | [_, _, _]) => Ok(self.conditional(form, operands, scope)),
            (Core::Set, [target, value]) => self.assignment(form, target, value, scope),
            (Core::Lambda, [formals, body @ ..]) => self.lambda(form, formals, body, scope),
            (Core::CaseLambda, _) => self.case_lambda(form, operands, scope),
            (Core::Letrec | Core::LetrecStar, _) => self.letrec(core, form, operands, scope),
            (Core::LetSyntax | Core::LetrecSyntax, _) => {
                self.let_syntax(core, form, operands, scope)
            }
            (Core::Begin, _) if self.is_in_dialect() => self.body(form, operands, scope),
            (Core::Begin | Core::Include | Core::IncludeCi | Core::CondExpand, _) => {
                let forms = self.spliced_forms(core, operands)?;
                let statements = self.expressions(&forms, scope).into_iter();
                Ok(self.block(form, statements.map(Statement::Evaluate).collect()))
            }
            (Core::The, _) => self.the(form, operands, scope),
            (Core::Declare | Core::Declaim, _) => self.misplaced_declaration(form, core),
            (Core::NextMethod, _) => self.next_method(form, operands, scope),
            (Core::SyntaxError, _) => self.syntax_error(form, operands),
            (Core::CCall, _) => self.c_call(form, operands, scope),
            (Core::Structure, _) => self.structure_procedure(form, operands),
            (Core::Foreign, _) => self.foreign(form, operands, scope),
            (Core::DescribeCTypes, _) => self.describe_c_types(form, operands, scope),
            (Core::Features, []) => Ok(self.feature_list(form)),
            (Core::Libraries, []) => self.reflect_libraries(form),
            (Core::LiteralCons, [car, cdr]) => Ok(self.literal_cons(form, car, cdr, scope)),
            (Core::LiteralVector, [converter, list]) => {
                Ok(self.literal_vector(form, converter, list, scope))
            }
            (
                Core::Define
                | Core::DefineSyntax
                | Core::DefineRecordType
                | Core::DefineOpenCoded
                | Core::DefineGeneric
                | Core::DefineMethod,
                _,
            ) => {
                let error = self.error(form, "a definition cannot stand where a value is needed");
                Err(error.with_help("definitions belong at top level or directly in a body").into())
            }
            _ => self.malformed(form, core),
        }
    }

    /// The forms that `begin`, `cond-expand` or an inclusion stands for.
    pub(super) fn spliced_forms(
        &mut self,
        core: Core,
        operands: &[Syntax],
    ) -> Fallible<Vec<Syntax>> {
        match core {
            Core::Include | Core::IncludeCi => self.include(operands, core == Core::IncludeCi),
            Core::CondExpand => self.cond_expand(operands),
            _ => Ok(operands.to_vec()),
        }
    }

    /// A block whose value is that of its last statement.
    pub(super) fn block(&mut self, form: &Syntax, mut statements: Vec<Statement>) -> Expr {
        let result = match statements.pop() {
            Some(Statement::Evaluate(last)) => last,
            definition => {
                statements.extend(definition);
                self.unspecified(form)
            }
        };
        if statements.is_empty() {
            return result;
        }
        Expr::new(ExprKind::Block(statements, Box::new(result)), self.origin(form))
    }

    fn conditional(&mut self, form: &Syntax, operands: &[Syntax], scope: Scope) -> Expr {
        let parts = [0, 1, 2].map(|index| match operands.get(index) {
            Some(operand) => self.expression(operand, scope),
            None => self.unspecified(form),
        });
        Expr::new(ExprKind::If(Box::new(parts)), self.origin(form))
    }

    fn assignment(
        &mut self,
        form: &Syntax,
        target: &Syntax,
        value: &Syntax,
        scope: Scope,
    ) -> Fallible<Expr> {
        let Some(identifier) = target.identifier() else { return self.malformed(form, Core::Set) };
        let value = self.expression(value, scope);
        let Some(Entry { binding, provenance }) = self.environment.entry(identifier, scope) else {
            self.report_unbound(target, identifier, scope);
            return Ok(value);
        };
        match (binding, provenance) {
            (Binding::Variable(variable), Provenance::Defined) => {
                self.demand(variable);
                self.note_assignment(variable);
                Ok(Expr::new(ExprKind::Assign(variable, Box::new(value)), self.origin(form)))
            }
            (Binding::Variable(_) | Binding::Primitive(_), Provenance::Implicit) => {
                self.note_assigned_import(target, binding);
                Ok(value)
            }
            (Binding::Variable(_) | Binding::Primitive(_), _) => {
                let error = self.error(target, format!("cannot assign the imported `{target}`"));
                Err(error.with_help("define a variable of your own with that name").into())
            }
            _ => self.fail(target, format!("cannot assign `{target}`, which is not a variable")),
        }
    }
}
