//! A snapshot of a model of the user's.

use std::collections::BTreeMap;

use crate::grid::{Extras, Size};

/// All that the future of a [`Model`](super::Model) of your own depends on.
#[derive(Clone)]
pub struct ModelSnapshot {
    pub(crate) model: String,
    pub(crate) seed: u64,
    pub(crate) step: u64,
    /// Each parameter, spelt as on the command line.
    pub(crate) settings: BTreeMap<String, String>,
    pub(crate) size: Size,
    pub(crate) rested_since: Option<u64>,
    pub(crate) agents: u32,
    /// The agents' components, in the order in which a query met them, and the resources.
    pub(crate) extras: Extras,
}

impl ModelSnapshot {
    /// The most agents, and the most cells, that a model may have.
    pub(crate) const MOST: u32 = 25_000_000;

    /// The [name](super::Model::NAME) of its model.
    pub fn model(&self) -> &str {
        &self.model
    }
}
