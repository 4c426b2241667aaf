//! The time of day, which the standard library cannot tell in a browser.

use std::time::{Duration, SystemTime};

pub(crate) fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(js_sys::Date::now() as u64)
}
