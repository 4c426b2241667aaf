//! [`CellRule`]: any rule that Life can run, of whichever family.

pub(crate) mod gallery;
pub(crate) mod hensel;
mod ranged;
mod rule;
pub(super) mod spelling;
mod table;
mod writing;

pub(crate) use ranged::{Outline, RangedRule};
pub use rule::CellRule;
pub(crate) use rule::Family;
pub(crate) use table::RuleTable;
