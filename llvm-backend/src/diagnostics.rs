//! Collects what LLVM has to say, which it would otherwise print.

use inkwell::context::Context;
use inkwell::llvm_sys::LLVMDiagnosticSeverity;
use inkwell::llvm_sys::core::{
    LLVMContextSetDiagnosticHandler, LLVMDisposeMessage, LLVMGetDiagInfoDescription,
    LLVMGetDiagInfoSeverity,
};
use inkwell::llvm_sys::prelude::LLVMDiagnosticInfoRef;
use std::cell::RefCell;
use std::ffi::{CStr, c_void};

thread_local! {
    /// A context stays on one thread. An error is an `Err`.
    static MESSAGES: RefCell<Vec<Result<String, String>>> = const { RefCell::new(Vec::new()) };
}

pub fn collect_from(context: &Context) {
    // SAFETY: the context is live, and the handler needs no data.
    unsafe { LLVMContextSetDiagnosticHandler(context.raw(), Some(receive), std::ptr::null_mut()) };
}

/// The remarks and warnings on this thread since the last call, or the first error.
pub fn take() -> Result<Vec<String>, String> {
    MESSAGES.take().into_iter().collect()
}

extern "C" fn receive(diagnostic: LLVMDiagnosticInfoRef, _: *mut c_void) {
    // SAFETY: LLVM passes a live diagnostic, and its description is ours to free.
    let (text, severity) = unsafe {
        let description = LLVMGetDiagInfoDescription(diagnostic);
        let text = CStr::from_ptr(description).to_string_lossy().into_owned();
        LLVMDisposeMessage(description);
        (text, LLVMGetDiagInfoSeverity(diagnostic))
    };
    let is_error = severity == LLVMDiagnosticSeverity::LLVMDSError;
    MESSAGES.with_borrow_mut(|messages| messages.push(if is_error { Err(text) } else { Ok(text) }));
}
