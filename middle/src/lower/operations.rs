//! Lowers operations: their checks first, and then the bare instruction.

use super::body::{Body, Destination, Operand};
use super::calls::SiteNeeds;
use super::stubs::expected_message;
use crate::checks::Checks;
use crate::flow::transfer;
use crate::mir::print::operation_name;
use crate::mir::{BlockId, Builder, Callee, Check, Literal, Op, Shape, Terminator, Test, Value};
use vivace_frontend::hir::{Expr, Hook, Kinds, Operation, Primitive, RecordId};
use vivace_runtime::layout;

const NO_SITE: SiteNeeds = SiteNeeds { is_read: false, is_changed: false };

impl Body<'_, '_, '_> {
    pub fn operation(
        &mut self,
        expr: &Expr,
        operation: Operation,
        exprs: &[Expr],
        to: Destination,
    ) {
        if let (Operation::Is(Kinds::FALSE), Destination::Test { yes, no }) = (operation, to) {
            return self.lower(&exprs[0], Destination::Test { yes: no, no: yes });
        }
        self.modular_product(expr, operation, exprs, to);
        let operands = self.operands(exprs);
        let mut values: Vec<_> = operands.iter().map(|operand| operand.value).collect();
        self.builder.origin = expr.origin;
        if let Operation::Primitive(primitive) = operation
            && transfer::hook(primitive).is_some()
        {
            return self.generic(expr, primitive, &operands, to);
        }
        self.check_operands(operation, &operands);
        let op = match operation {
            Operation::Is(wanted) => {
                return self.deliver_kind_test(values[0], operands[0].kinds, wanted, to);
            }
            Operation::IsRecord(record) => {
                let only = self.unit.types.only_record(operands[0].node);
                let otherwise = branch_on_record(&mut self.builder, operands[0], only, record);
                self.deliver_boolean(true, to);
                self.builder.block = otherwise;
                return self.deliver_boolean(false, to);
            }
            Operation::Primitive(primitive) => {
                return self.primitive(expr, primitive, &operands, &values, to);
            }
            Operation::MakeRecord(record) => {
                values = self.record_contents(record, &operands);
                Op::Make(Shape::Record(record))
            }
            Operation::RecordRef(record, field) => {
                if let Some(number) = self.load_guessed_field(expr, record, field, values[0]) {
                    return self.deliver(number, self.unit.types.kinds(expr.id), to);
                }
                Op::Load(Shape::Record(record), field)
            }
            Operation::RecordSet(record, field) => {
                values[1] = self.field_contents(record, field, values[0], operands[1]);
                Op::Store(Shape::Record(record), field)
            }
            Operation::Foreign(function) if self.unit.tables.can_call_back(function) => {
                Op::CallOut(function)
            }
            Operation::Foreign(function) => Op::Foreign(function),
        };
        self.deliver_op(expr, op, &values, to);
    }

    fn deliver_op(&mut self, expr: &Expr, op: Op, operands: &[Value], to: Destination) {
        let kinds = self.unit.types.kinds(expr.id);
        let result = self.builder.emit(op, operands, kinds);
        self.deliver(result, kinds, to);
    }

    fn primitive(
        &mut self,
        expr: &Expr,
        primitive: Primitive,
        operands: &[Operand],
        values: &[Value],
        to: Destination,
    ) {
        use Primitive::*;
        self.check_ranges(primitive, operands, values);
        self.double_vector_case(expr, primitive, operands, to);
        let kinds = self.unit.types.kinds(expr.id);
        match primitive {
            _ if let Some(op) = object_op(primitive) => self.deliver_op(expr, op, values, to),
            Cold if kinds.is_empty() => self.builder.terminate(Terminator::Unreachable),
            Cold | NeverInline | RunsOnce | ChangesString | ReportsTypeError
            | ReportsRangeError | ReportsIoError | Selected => {
                self.deliver_literal(Literal::UNSPECIFIED, to)
            }
            SelectsInline => self.deliver_boolean(true, to),
            IntegerToWord => self.integer_to_word(operands[0], to),
            UnsignedWordToInteger | SignedWordToInteger => {
                self.word_to_integer(values[0], primitive == SignedWordToInteger, to);
            }
            MayBeCircular => {
                self.deliver_boolean(self.unit.types.may_be_circular(operands[0].node), to)
            }
            MayChangeStrings => self.deliver_boolean(self.unit.types.may_change_strings(), to),
            VectorLength => {
                let length = self.vector_length(operands[0]);
                self.deliver(length, kinds, to);
            }
            FreshDatum => self.deliver(values[0], kinds, to),
            EofObject => self.deliver_literal(Literal::Immediate(layout::EOF), to),
            FixnumBits => {
                let bits = self.unit.cx.options.target.fixnum_bits();
                self.deliver_literal(Literal::Fixnum(bits as i64), to);
            }
            Filler if kinds == Kinds::FLONUM => self.deliver_literal(Literal::Flonum(0), to),
            Filler => self.deliver_literal(Literal::Fixnum(0), to),
            MakeBlankVector => {
                let operands = [values[0], self.builder.fixnum(0)];
                self.deliver_op(expr, Op::Primitive(MakeVector), &operands, to);
            }
            CurrentSite => {
                let site = self.unit.site(&mut self.builder);
                self.deliver(site, kinds, to);
            }
            CheckDefined => {
                let undefined = self.builder.check_kinds(
                    Check::Defined,
                    values[0],
                    operands[0].kinds,
                    !Kinds::UNDEFINED,
                );
                self.fail_in(
                    undefined,
                    "variable used before its definition:".into(),
                    &values[1..],
                );
                self.deliver(values[0], kinds, to);
            }
            Apply => self.apply(expr, operands, to),
            CallCc => {
                let capture = Callee::Direct(self.unit.hook(Hook::Capture, 1));
                self.emit_call(expr, capture, values, NO_SITE, to);
            }
            CallDelimited | Resume => {
                if primitive == CallDelimited {
                    self.unit.call_entries(operands[0].node, Some(1));
                }
                let operands = self.unit.entry_operands(&mut self.builder, values[0], &values[1..]);
                self.emit_call(expr, Callee::Delimited, &operands, NO_SITE, to);
            }
            _ if primitive.signature().result != Kinds::BOOLEAN => {
                self.deliver_op(expr, Op::Primitive(primitive), values, to);
            }
            _ if kinds == Kinds::BOOLEAN => {
                self.deliver_test(Test::Primitive(primitive), values, to)
            }
            _ => self.deliver_boolean(kinds == Kinds::TRUE, to),
        }
    }

    fn check_operands(&mut self, operation: Operation, operands: &[Operand]) {
        for (index, &operand) in operands.iter().enumerate() {
            let tables = &self.unit.tables;
            let expected = operation.operand_kinds(index, tables);
            if let (Operation::RecordRef(record, _) | Operation::RecordSet(record, _), 0) =
                (operation, index)
            {
                let expected = format!("a record of type {}", tables.records[record].name);
                let message = expected_message(&operation_name(operation, tables), &expected);
                let only = self.unit.types.only_record(operand.node);
                let otherwise = (self.builder).checking(Check::Type, |builder| {
                    branch_on_record(builder, operand, only, record)
                });
                self.fail_check(Checks::TYPES, otherwise, message, operand.value);
            } else if !expected.contains(operand.kinds) {
                let message =
                    expected_message(&operation_name(operation, tables), &expected.describe());
                self.check_kinds(operand, expected, || message);
            }
        }
    }

    pub fn check_kinds(
        &mut self,
        operand: Operand,
        expected: Kinds,
        message: impl FnOnce() -> String,
    ) {
        if !expected.contains(operand.kinds) {
            let otherwise =
                self.builder.check_kinds(Check::Type, operand.value, operand.kinds, expected);
            self.fail_check(Checks::TYPES, otherwise, message(), operand.value);
        }
    }

    fn check_ranges(&mut self, primitive: Primitive, operands: &[Operand], values: &[Value]) {
        use Primitive::*;
        let length = match primitive {
            VectorRef | VectorSet => self.length_to_check(operands[0], values[1]),
            BytevectorRef | BytevectorSet => self.builder.primitive(BytevectorLength, &values[..1]),
            StringRef | StringSet => self.builder.primitive(StringLength, &values[..1]),
            MakeVector | MakeBlankVector | MakeBytevector | MakeString | MakeBignum => {
                let limit = self.builder.fixnum(self.unit.cx.options.target.max_length() + 1);
                return self.check_index(
                    Check::Range,
                    primitive,
                    values[0],
                    limit,
                    "impossible length:",
                );
            }
            _ => return,
        };

        self.check_index(Check::Bounds, primitive, values[1], length, "index out of range:");
        if primitive == BytevectorSet {
            let limit = self.builder.fixnum(256);
            self.check_index(Check::Range, primitive, values[2], limit, "expected a byte, got");
        }
    }

    fn check_index(
        &mut self,
        check: Check,
        primitive: Primitive,
        index: Value,
        limit: Value,
        complaint: &str,
    ) {
        let otherwise =
            self.builder.check(check, Test::Primitive(Primitive::FxIsIndex), &[index, limit]);
        let message = format!("{}: {complaint}", primitive.signature().shown_name());
        let kind = match (check, primitive) {
            (Check::Bounds, _) => Checks::BOUNDS,
            (_, Primitive::BytevectorSet) => Checks::TYPES,
            _ => Checks::MEMORY,
        };
        self.fail_check(kind, otherwise, message, index);
    }

    /// The test of a dropped check stays for now, since later passes learn from it.
    fn fail_check(&mut self, kind: Checks, block: BlockId, message: String, irritant: Value) {
        if self.unit.cx.drops(kind, self.builder.origin) {
            self.builder.in_block(block, |builder| builder.terminate(Terminator::Unreachable));
        } else {
            self.fail_in(block, message, &[irritant]);
        }
    }

    fn fail_in(&mut self, block: BlockId, message: String, irritants: &[Value]) {
        self.builder.in_block(block, |builder| self.unit.fail(builder, message, irritants));
    }
}

/// Goes on where the operand is such a record, and returns the block where it is not. `only` is the
/// one type of record that the operand can be, if there is one.
fn branch_on_record(
    builder: &mut Builder,
    operand: Operand,
    only: Option<RecordId>,
    record: RecordId,
) -> BlockId {
    let Operand { value, kinds, .. } = operand;
    match only {
        Some(only) if only == record => builder.branch_on_kinds(value, kinds, Kinds::RECORD),
        None if kinds.contains(Kinds::RECORD) => {
            builder.branch(Test::IsRecord { record, among: kinds }, &[value])
        }
        _ => builder.branch_on_kinds(value, kinds, Kinds::NONE),
    }
}

/// The primitives that make, read or write an object of fixed size.
fn object_op(primitive: Primitive) -> Option<Op> {
    use Primitive::*;
    Some(match primitive {
        Cons => Op::Make(Shape::Pair),
        Car => Op::Load(Shape::Pair, 0),
        Cdr => Op::Load(Shape::Pair, 1),
        SetCar => Op::Store(Shape::Pair, 0),
        SetCdr => Op::Store(Shape::Pair, 1),
        Vector => Op::Make(Shape::Vector),
        MakeSymbol => Op::Make(Shape::Symbol),
        SymbolName => Op::Load(Shape::Symbol, 0),
        MakeValues => Op::Make(Shape::Values),
        ValuesList => Op::Load(Shape::Values, 0),
        MakeRatnum => Op::Make(Shape::Ratnum),
        Numerator => Op::Load(Shape::Ratnum, 0),
        Denominator => Op::Load(Shape::Ratnum, 1),
        MakeCompnum => Op::Make(Shape::Compnum),
        RealPart => Op::Load(Shape::Compnum, 0),
        ImaginaryPart => Op::Load(Shape::Compnum, 1),
        FrameNext => Op::Load(Shape::Closure, Shape::FRAME_NEXT),
        SetFrameNext => Op::Store(Shape::Closure, Shape::FRAME_NEXT),
        _ => return None,
    })
}
