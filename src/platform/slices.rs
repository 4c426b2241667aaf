//! Long work is written as a future, so that a browser's one thread can do it in slices.
//!
//! It calls [`yield_if_due`](super::threads::yield_if_due) often, which on the desktop does nothing.

use std::{
    pin::pin,
    task::{Context, Poll, Waker},
};

/// Does `work` in one go. It must wait for nothing but its own yields.
pub(crate) fn without_yielding<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}
