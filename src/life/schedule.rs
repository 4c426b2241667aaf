//! The schedules of Life and Survival, their sets, and what they need of a board.

use std::borrow::Cow;

use bevy::{
    ecs::{component::Mutable, schedule::ScheduleLabel},
    prelude::*,
};

use super::{LifeError, Pattern};
use crate::behaviour::Model;

/// One step of Life. Add systems to one of its [`LifeSet`]s.
///
/// Two systems that share data must have an order, or the step returns [`LifeError::Unordered`].
#[derive(ScheduleLabel, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LifeStep;

/// One step of Survival. It has the same [`LifeSet`]s as [`LifeStep`].
#[derive(ScheduleLabel, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SurvivalStep;

/// The stages of a [`LifeStep`] or a [`SurvivalStep`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LifeSet {
    /// Empty, for users. The board and its clock are as the last step left them.
    First,
    /// Applies the rule, and moves the clock on.
    Advance,
    /// Spawns, ages and despawns cell entities. After it, they match the board.
    Mirror,
    /// Empty, for users: act on the new board. The entities catch up before the next set.
    React,
    /// Empty, for users: read the results.
    Last,
}

/// A [`LifeBoard`](super::LifeBoard) or a [`SurvivalBoard`](super::SurvivalBoard).
pub trait Board: Variant {
    /// The settings that a board starts from.
    type Settings;

    /// A board at step 0.
    fn new(settings: &Self::Settings) -> Result<Self, LifeError>;
}

/// What the schedule needs of a board. It is not exported, which seals [`Board`].
pub trait Variant: Resource<Mutability = Mutable> + Clone + Default {
    /// Marks this board's cell entities.
    type Cell: Component + Default;
    type Step: ScheduleLabel + Default + Model<Set = LifeSet>;

    fn steps_made(&self) -> u64;
    fn live_count(&self) -> u64;
    /// Roughly the memory that a clone takes.
    fn bytes(&self) -> u64;
    fn reseed(&mut self, seed: u64);
    fn live_cells(&self) -> Cow<'_, Pattern>;
    fn advance(&mut self, steps: u64) -> Result<(), LifeError>;
}
