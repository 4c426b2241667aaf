//! What the Lab tab holds: the plan in its panel, and the sweep that is running or done.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering},
};

use bevy::prelude::*;

use crate::{
    behaviour::Catalogue,
    lab::{LabPlan, Row, Summary, Sweep},
};

#[derive(Resource)]
pub(crate) struct Lab {
    /// The settings in the panel.
    pub(crate) plan: LabPlan,
    /// That of the plan's model.
    pub(crate) catalogue: Catalogue,
    /// The name of the column that is charted.
    pub(crate) figure: &'static str,
    pub(crate) experiment: Option<Experiment>,
    /// The point and run that were last under the pointer, or that the keys chose.
    pub(crate) pointed: Option<(usize, u32)>,
}

/// A sweep and the rows that it has so far. Dropping it stops it.
pub(crate) struct Experiment {
    pub(crate) sweep: Arc<Sweep>,
    pub(crate) summary: Summary,
    pub(crate) rows: Vec<Row>,
    pub(super) arrivals: Arc<Mutex<Vec<Row>>>,
    pub(super) is_stopped: Arc<AtomicBool>,
}

impl Experiment {
    pub(crate) fn is_finished(&self) -> bool {
        self.rows.len() as u64 == self.sweep.jobs()
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.is_finished() && !self.is_stopped.load(Ordering::Relaxed)
    }

    pub(crate) fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// The place of the column called `name`, or failing that of the one that matters most.
    pub(crate) fn column(&self, name: &str) -> usize {
        self.sweep.columns().iter().position(|column| column.name == name).unwrap_or(self.sweep.headline())
    }
}

impl Drop for Experiment {
    fn drop(&mut self) {
        self.stop();
    }
}
