//! The city's errors, and the limits on its size.

use bevy::prelude::*;

use super::UpdateOrder;
use crate::{
    behaviour::BehaviourError,
    grid::{ExtraError, Neighbourhood, Position, Size},
    platform::IS_BROWSER,
    words::with_article,
};

/// A million houses take 200 MB, and a tab may be closed without a word for taking too much.
pub(super) const MOST_HOUSES: u64 = if IS_BROWSER { 4_000_000 } else { 25_000_000 };
pub(super) const LONGEST_SIDE: u32 = 100_000;

pub(super) fn check_size(size: Size) -> Result<(), CityError> {
    let fits = size.area() <= MOST_HOUSES && size.width().max(size.height()) <= LONGEST_SIDE;
    if fits { Ok(()) } else { Err(CityError::TooLarge(size)) }
}

/// Why a city could not be founded, or what went wrong in a step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CityError {
    /// The city is past [`MOST_HOUSES`](super::CitySettings::MOST_HOUSES) or
    /// [`LONGEST_SIDE`](super::CitySettings::LONGEST_SIDE).
    #[error(
        "{size} city is too large: the limit is {houses} houses ({square}x{square}), and {side} on a side",
 square = MOST_HOUSES.isqrt(),
        size = with_article(.0),
        houses = MOST_HOUSES,
        side = LONGEST_SIDE
    )]
    TooLarge(Size),

    /// A house would neighbour itself, or count another twice.
    #[error(
        "{size} torus is too narrow for the {1} neighbourhood, since a house would neighbour itself or \
         count twice: make each side at least {side}, or use walls",
        size = with_article(.0),
        side = 2 * .1.radius() + 1
    )]
    TorusTooNarrow(Size, Neighbourhood),

    /// A city has a fixed number of houses.
    #[error("a city cannot have open edges: use torus or walls")]
    OpenEdges,

    /// The rule asks for more alike neighbours than a house has.
    #[error("nobody can have {0} alike neighbours, since the {1} neighbourhood has {cells} houses", cells = .1.cell_count())]
    MinAlikeTooHigh(u8, Neighbourhood),

    /// A behaviour that moves everyone at once was put with an order that judges each resident at their turn.
    #[error("{0} moves everyone at once, so it cannot go with the order {1}: use reading or shuffled")]
    AllAtOnce(&'static str, UpdateOrder),

    /// A resident was put in an occupied house. They went back, or left if they had nowhere to go.
    #[error("two residents in one house at {0}: the newcomer was turned away")]
    HouseTaken(Position),

    /// A resident was put off the board, or on land that is not housing. They went back, or left if they had nowhere to go.
    #[error("there is no house at {0}: the resident sent there was turned away")]
    NoSuchHouse(Position),

    /// [`Moves`](super::Moves) was given an entity that has no house.
    #[error("entity {0} is not a resident of the city")]
    NotAResident(Entity),

    /// The systems of a schedule have no single order.
    #[error("the city's systems have no single order; use .before(), .after() or .chain(): {0}")]
    Unordered(String),

    /// The behaviours asked for were refused, or one of them failed.
    #[error(transparent)]
    Behaviour(#[from] BehaviourError),

    /// The snapshot holds state that this world has no place for.
    #[error(transparent)]
    Extra(#[from] ExtraError),
}
