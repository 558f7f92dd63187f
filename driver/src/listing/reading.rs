//! The right-hand column of a listing: an instruction as an expression.
//!
//! An operation that is not known here reads as a call, so a new one needs no entry.

/// `operation` is as MIR spells it.
pub fn expression(operation: &str, operands: &[String]) -> String {
    let (opcode, detail) = operation.split_once(' ').unwrap_or((operation, ""));
    let arguments = operands.join(", ");
    match (opcode, operands) {
        (_, [a, b]) if let Some(sign) = infix(opcode) => format!("{a} {sign} {b}"),
        (_, [a, b]) if let Some(sign) = opcode.strip_suffix("-overflows?").and_then(infix) => {
            format!("{a} {sign} {b} overflows")
        }
        ("fx-index?", [index, limit]) => format!("0 <= {index} < {limit}"),
        ("is", [value]) => format!("{value} is {detail}"),
        ("vector-ref" | "string-ref" | "bytevector-u8-ref", [sequence, index]) => {
            format!("{sequence}[{index}]")
        }
        ("vector-set!" | "string-set!" | "bytevector-u8-set!", [sequence, index, value]) => {
            format!("{sequence}[{index}] = {value}")
        }
        ("load", [object]) => field(object, detail),
        ("store", [object, value]) => format!("{} = {value}", field(object, detail)),
        ("global", []) => detail.to_owned(),
        ("set-global", [value]) => format!("{detail} = {value}"),
        ("root", []) => format!("roots[{detail}]"),
        ("set-root", [value]) => format!("roots[{detail}] = {value}"),
        ("call" | "c-call", _) => format!("{detail}({arguments})"),
        ("tail-call", _) => format!("return {detail}({arguments})"),
        ("return", _) => format!("return {arguments}"),
        (_, []) => operation.to_owned(),
        _ => format!("{operation}({arguments})"),
    }
}

fn infix(opcode: &str) -> Option<&str> {
    match opcode.strip_prefix("fx").or(opcode.strip_prefix("fl"))? {
        sign @ ("+" | "-" | "*" | "/" | "<" | "<=") => Some(sign),
        "=" => Some("=="),
        "and" => Some("&"),
        "or" => Some("|"),
        "xor" => Some("^"),
        "shift-left" => Some("<<"),
        "shift-right" => Some(">>"),
        _ => None,
    }
}

fn field(object: &str, place: &str) -> String {
    match place {
        "pair[0]" => format!("car({object})"),
        "pair[1]" => format!("cdr({object})"),
        _ => format!("{object}.{}", place.trim_start_matches("record ")),
    }
}
