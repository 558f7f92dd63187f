//! Turns LLVM's optimization remarks into ours.
//!
//! Its C interface gives a remark only as text, `FILE:LINE:COLUMN: MESSAGE`, so the pass is known
//! by its words.

use crate::emit::trace;
use inkwell::llvm_sys::support::LLVMParseCommandLineOptions;
use std::sync::Once;
use vivace_middle::remark::{Label, Note, Outcome, Remark};

const VECTORIZER: &str = "llvm.loop-vectorize";

/// LLVM has no other switch than these, which hold for the whole process.
pub fn enable() {
    static ENABLE: Once = Once::new();
    ENABLE.call_once(|| {
        let arguments = [
            c"vivace",
            c"-pass-remarks=loop-vectorize",
            c"-pass-remarks-missed=loop-vectorize|regalloc",
            c"-pass-remarks-analysis=loop-vectorize|prologepilog",
        ]
        .map(|argument| argument.as_ptr());
        // SAFETY: the strings are static and end with NUL, and no other thread is inside LLVM.
        unsafe {
            LLVMParseCommandLineOptions(arguments.len() as i32, arguments.as_ptr(), c"".as_ptr())
        };
    });
}

pub fn remark(message: &str) -> Option<Remark> {
    let (place, text) = message.trim_end().split_once(": ")?;
    let (origin, is_in_counted_loop) = trace::read_place(place)?;
    let (pass, label, outcome, words) = if text.starts_with("vectorized loop") {
        (VECTORIZER, Label::Igen4, Outcome::Done, format!("LLVM: {text}"))
    } else if let Some(reason) = refusal(text).filter(|_| is_in_counted_loop) {
        (VECTORIZER, Label::Igen4, Outcome::Info, format!("LLVM: loop not vectorized: {reason}"))
    } else if let Some((_, scope)) = text.split_once("generated in ") {
        ("llvm.regalloc", Label::Vmem1, Outcome::Info, spills(text, scope)?)
    } else if let Some((bytes, _)) = text.split_once(" stack bytes in function") {
        ("llvm.prologepilog", Label::Vmem1, Outcome::Info, frame(bytes)?)
    } else {
        return None;
    };
    Some(Remark { label, outcome, origin, pass: pass.into(), note: Note::new(words) })
}

/// Leaves out the advice that follows a reason, which is about C.
fn refusal(text: &str) -> Option<&str> {
    let is_unprofitable = text == "the cost-model indicates that vectorization is not beneficial";
    let reason = text.strip_prefix("loop not vectorized: ").or(is_unprofitable.then_some(text))?;
    reason.split(['.', ';', '\n']).next()
}

/// Reads `2 spills 1.5e+00 total spills cost 3 reloads 1 folded reloads …`, where any part may lack.
fn spills(text: &str, scope: &str) -> Option<String> {
    let words: Vec<_> = text.split(' ').filter(|&word| word != "folded").collect();
    let count = |noun| -> u32 {
        let counts = words.windows(2).filter(|pair| pair[1] == noun);
        counts.filter_map(|pair| pair[0].parse::<u32>().ok()).sum()
    };
    let (spills, reloads) = (count("spills"), count("reloads"));
    (spills + reloads > 0).then(|| {
        format!("LLVM: registers are spilled to the stack in this {scope} (stores: {spills}, reloads: {reloads})")
    })
}

/// Up to 16 bytes may only keep the stack aligned.
fn frame(bytes: &str) -> Option<String> {
    (bytes.parse::<u64>().ok()? > 16).then(|| format!("LLVM: the native frame takes {bytes} bytes"))
}
