//! The labels of the city's schedules and system sets, and its clock.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use crate::grid::Clock;

/// One step of the city. Add systems to one of its [`CitySet`]s.
///
/// Two systems that share data must have an order, or the step returns [`CityError::Unordered`](super::CityError::Unordered).
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CityStep;

/// The stages of a [`CityStep`], in order. [`Houses`](super::Houses) is exact at the start of each.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CitySet {
    /// Empty, for users. The clock shows the new step; the board is as the last one left it.
    First,
    /// Judges everyone on the unchanged board. After it, every [`Mood`](super::Mood) is true.
    Judge,
    /// Empty, for users: change who is moving, or move them yourself with [`Moves`](super::Moves).
    ///
    /// Under an order that [judges at each turn](super::UpdateOrder::judges_at_turn), a mood that is written
    /// here is obeyed, and everyone else is judged again at their turn.
    Decide,
    /// Takes everyone who is still moving, in the [`UpdateOrder`](super::UpdateOrder), to a random empty house.
    Relocate,
    /// Empty, for users: act on the new board. Moods are still those from before the moves.
    React,
    /// Runs [`CitySurvey`]. After it, moods and measures describe the new board.
    Survey,
    /// Empty, for users: read the results.
    Last,
}

/// Brings moods and measures up to date. It runs at the end of each step and after each edit, so
/// its systems must not change the board.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CitySurvey;

/// The stages of a [`CitySurvey`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SurveySet {
    /// Sets every [`Mood`](super::Mood), and the [`CityMeasures`](super::CityMeasures).
    Judge,
    /// Empty, for users' own measures.
    Measure,
}

/// The city's step number and source of randomness.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Deref)]
pub struct CityClock(pub(super) Clock);
