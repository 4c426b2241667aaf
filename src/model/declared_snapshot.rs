//! A snapshot of a model of the user's, and its part of a saved world.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use serde::{Deserialize, Serialize};

use super::{
    Saved, Snapshot,
    saved::{self, Unread, spelt},
};
use crate::{
    grid::{Clock, Extras, Size, Written},
    platform::IS_BROWSER,
};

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
    pub(crate) const MOST: u32 = if IS_BROWSER { 4_000_000 } else { 25_000_000 };

    /// The [name](super::Model::NAME) of its model.
    pub fn model(&self) -> &str {
        &self.model
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    model: String,
    seed: u64,
    step: u64,
    settings: BTreeMap<String, String>,
    size: String,
    rested_since: Option<u64>,
    agents: u32,
    kept: Written,
}

impl Snapshot for ModelSnapshot {
    fn model_name(&self) -> &str {
        &self.model
    }

    fn clock(&self) -> Clock {
        Clock::new(self.seed, self.step)
    }

    fn bytes(&self) -> u64 {
        self.extras.bytes()
    }

    fn write_record(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { seed, step, rested_since, agents, .. } = *self;
        let (model, settings, size) = (self.model.clone(), self.settings.clone(), self.size.to_string());
        let kept = self.extras.to_json().map_err(io::Error::other)?;
        Ok(serde_json::to_writer_pretty(
            out,
            &Record { model, seed, step, settings, size, rested_since, agents, kept },
        )?)
    }
}

impl saved::Record for Record {
    fn kept(&mut self) -> &mut Written {
        &mut self.kept
    }

    fn forget_settling(&mut self) {
        self.rested_since = None;
    }
}

pub(super) fn read(unread: Unread) -> Result<Saved, String> {
    let (record, extras) = unread.checked()?;
    let Record { model, seed, step, settings, size, rested_since, agents, .. } = record;
    let size: Size = spelt("size", &size)?;
    if size.area().max(agents.into()) > ModelSnapshot::MOST.into() {
        return Err("it has too many cells or agents".into());
    }
    let rested_since = rested_since.filter(|&since| since <= step);
    Ok(Saved::new(ModelSnapshot { model, seed, step, settings, size, rested_since, agents, extras }))
}
