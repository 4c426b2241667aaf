//! A page is not told that it is closing, only that it is being hidden. So its last work may be done many times.

use std::cell::RefCell;

thread_local! {
    static EXIT_WORK: RefCell<Vec<Box<dyn Fn()>>> = const { RefCell::new(Vec::new()) };
}

/// Has `work` done whenever the page is hidden, and when it fails.
pub(crate) fn on_exit(work: impl Fn() + 'static) {
    EXIT_WORK.with_borrow_mut(|all| all.push(Box::new(work)));
}

pub(super) fn run_exit_work() {
    EXIT_WORK.with_borrow(|all| all.iter().for_each(|work| work()));
}
