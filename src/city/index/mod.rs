//! The index of who lives where, and the code that keeps it equal to the residents' components.

pub(super) mod houses;
pub(super) mod occupants;
pub(super) mod stencil;
pub(super) mod sync;
