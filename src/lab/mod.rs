//! Sweeps: many seeded runs of a model over a grid of settings, and what they add up to.

mod axis;
mod plan;
pub(crate) mod report;
mod row;
mod row_reader;
mod runner;
mod summary;
mod sweep;
pub(crate) mod time_series;
mod values;

pub(crate) use axis::{Axis, Scale, Setting};
pub(crate) use plan::LabPlan;
pub(crate) use row::Row;
pub(crate) use row_reader::RowReader;
pub(crate) use runner::run_jobs;
pub(crate) use summary::{Mean, PointSummary, Summary};
pub(crate) use sweep::{Shard, Sweep};

pub(crate) use crate::model::{Column, Ending};
