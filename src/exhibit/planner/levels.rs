//! The twelve levels.
use super::tool::Tool::{self, *};
pub(in crate::exhibit) const LEVELS: [(&[Tool], [u64; 3], &str); 1] = [(&[School], [1, 2, 3], "RS.G")];
