//! What each thread is working on, so that an internal error can say where it struck.
//!
//! This is the only global state in the compiler. A panic hook can be handed nothing else.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

#[derive(Clone, Default)]
pub struct Activity {
    pub pass: Option<&'static str>,
    pub procedure: Option<Arc<str>>,
}

thread_local! {
    static CURRENT: RefCell<Activity> = RefCell::default();
}

/// A pass and a procedure, as `PASS:PROCEDURE`, at which to panic. It tests the report.
pub static PLANTED_FAULT: OnceLock<String> = OnceLock::new();

/// Restores the earlier activity when it is dropped.
#[must_use]
pub struct Scope(Activity);

pub fn current() -> Activity {
    CURRENT.with_borrow(Activity::clone)
}

pub fn in_pass(pass: &'static str) -> Scope {
    Scope(CURRENT.replace(Activity { pass: Some(pass), procedure: None }))
}

pub fn in_procedure(name: impl Into<Arc<str>>) -> Scope {
    let (pass, name) = (current().pass, name.into());
    let scope = Scope(CURRENT.replace(Activity { pass, procedure: Some(name.clone()) }));
    let fault = PLANTED_FAULT.get().and_then(|fault| fault.split_once(':'));
    assert!(fault.is_none() || fault != pass.zip(Some(&*name)), "a planted fault");
    scope
}

impl Drop for Scope {
    fn drop(&mut self) {
        CURRENT.set(std::mem::take(&mut self.0));
    }
}
