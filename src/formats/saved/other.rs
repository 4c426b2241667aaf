//! A model of the user's in a saved world.

use std::{collections::BTreeMap, io};

use serde::{Deserialize, Serialize};

use super::{checksum, spelt};
use crate::{
    grid::{Extras, Size, Written},
    model::ModelSnapshot,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    model: String,
    seed: u64,
    step: u64,
    settings: BTreeMap<String, String>,
    size: String,
    rested_since: Option<u64>,
    agents: u32,
    kept: Written,
}

impl Record {
    pub(super) fn of(snapshot: &ModelSnapshot) -> io::Result<Self> {
        let ModelSnapshot { seed, step, rested_since, agents, .. } = *snapshot;
        let (model, settings, size) =
            (snapshot.model.clone(), snapshot.settings.clone(), snapshot.size.to_string());
        let kept = snapshot.extras.to_json().map_err(io::Error::other)?;
        Ok(Self { model, seed, step, settings, size, rested_since, agents, kept })
    }
}

impl checksum::Record for Record {
    fn kept(&mut self) -> &mut Written {
        &mut self.kept
    }

    fn forget_verdicts(&mut self) {
        self.rested_since = None;
    }
}

pub(super) fn into_snapshot((record, extras): (Record, Extras)) -> Result<ModelSnapshot, String> {
    let Record { model, seed, step, settings, size, rested_since, agents, .. } = record;
    let size: Size = spelt("size", &size)?;
    if size.area().max(agents.into()) > ModelSnapshot::MOST.into() {
        return Err("it has too many cells or agents".into());
    }
    let rested_since = rested_since.filter(|&since| since <= step);
    Ok(ModelSnapshot { model, seed, step, settings, size, rested_since, agents, extras })
}
