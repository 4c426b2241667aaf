//! The input of a condition that a behaviour adds to the happiness rule.

use bevy::{ecs::query::ReadOnlyQueryData, prelude::*};

use super::Tally;
use crate::grid::{Colour, Position};

/// "Would this resident be happy in that house?", as put to an added condition.
///
/// `R` is what the condition needs to know of the resident besides their colour: nothing, one of
/// their components, or their [`Entity`]. Ask for no more than you need. Residents who look alike to
/// every condition share the work of a search, so that one that finds nothing is not made again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question<R = ()> {
    /// Who is asking. A resident who lacks the component is not asked, and does not mind.
    pub resident: R,
    /// Their colour.
    pub colour: Colour,
    /// The house in question: their own, or one that they might move to.
    pub house: Position,
    /// The neighbours that they would have there.
    pub tally: Tally,
}

/// What a [`Question`] can tell of a resident: `()`, an [`Entity`], or a component that is `Clone`
/// and `PartialEq`.
pub trait Asker<Marker>: sealed::Lookup<Marker> {}

impl<Marker, R: sealed::Lookup<Marker>> Asker<Marker> for R {}

pub(super) mod sealed {
    use super::*;

    pub trait Lookup<Marker>: Clone + PartialEq + Send + Sync + 'static {
        type Data: ReadOnlyQueryData + 'static;
        /// Whether no two residents look alike.
        const IS_PERSONAL: bool = false;

        fn of(resident: Entity, residents: &Query<Self::Data>) -> Option<Self>;
    }

    pub struct Nothing;
    pub struct Identity;
    pub struct OneComponent;
}

impl sealed::Lookup<sealed::Nothing> for () {
    type Data = ();

    fn of(_: Entity, _: &Query<()>) -> Option<()> {
        Some(())
    }
}

impl sealed::Lookup<sealed::Identity> for Entity {
    type Data = ();
    const IS_PERSONAL: bool = true;

    fn of(resident: Entity, _: &Query<()>) -> Option<Self> {
        Some(resident)
    }
}

impl<C: Component + Clone + PartialEq> sealed::Lookup<sealed::OneComponent> for C {
    type Data = &'static C;

    fn of(resident: Entity, residents: &Query<&'static C>) -> Option<Self> {
        residents.get(resident).ok().cloned()
    }
}
