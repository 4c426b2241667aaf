//! `Moves`: how a user's system moves, swaps or recolours particular residents.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{CityError, Houses, Mood, index::sync, measures::MoveCount};
use crate::grid::{Colour, Position};

/// Asks for residents to be moved, swapped or recoloured.
///
/// Requests are carried out in the order made, along with [`Commands`]. One that cannot be changes
/// nothing, and is the error that the step returns. Whoever is moved has had their move for the
/// step, and is left out of [`CitySet::Relocate`](super::CitySet::Relocate).
#[derive(SystemParam)]
pub struct Moves<'w, 's> {
    commands: Commands<'w, 's>,
}

impl Moves<'_, '_> {
    /// Moves `resident` to `house`, which must be empty by then.
    pub fn move_to(&mut self, resident: Entity, house: Position) {
        self.request(move |world| {
            let home = home_of(world, resident)?;
            let houses = world.resource::<Houses>();
            if house != home {
                if !houses.is_vacant(house) {
                    return Err(sync::refusal(houses, house));
                }
                rehouse(world, &[(resident, home, house)]);
            }
            Ok(())
        });
    }

    /// Has two residents trade houses.
    pub fn swap(&mut self, one: Entity, other: Entity) {
        self.request(move |world| {
            let (one_home, other_home) = (home_of(world, one)?, home_of(world, other)?);
            if one != other {
                rehouse(world, &[(one, one_home, other_home), (other, other_home, one_home)]);
            }
            Ok(())
        });
    }

    /// Gives `resident` another colour.
    pub fn recolour(&mut self, resident: Entity, colour: Colour) {
        self.request(move |world| {
            home_of(world, resident)?;
            world.entity_mut(resident).insert(colour);
            Ok(())
        });
    }

    fn request(&mut self, carry_out: impl FnOnce(&mut World) -> Result<(), CityError> + Send + 'static) {
        self.commands.queue(|world: &mut World| {
            if let Err(error) = carry_out(world) {
                sync::report(world, error);
            }
        });
    }
}

fn home_of(world: &mut World, resident: Entity) -> Result<Position, CityError> {
    let indexed = |world: &World| {
        let &home = world.get::<Position>(resident)?;
        (world.resource::<Houses>().resident_at(home) == Some(resident)).then_some(home)
    };
    if indexed(world).is_none() {
        sync::reconcile(world);
    }
    indexed(world).ok_or(CityError::NotAResident(resident))
}

/// Takes each resident from one house to another. Everyone leaves before anyone arrives.
pub(super) fn rehouse(world: &mut World, journeys: &[(Entity, Position, Position)]) {
    for &(_, home, _) in journeys {
        world.resource_mut::<Houses>().vacate(home);
    }
    for &(resident, _, house) in journeys {
        sync::settle(world, resident, house);
        if let Some(mut mood) = world.get_mut::<Mood>(resident) {
            mood.set_moving(false);
        }
    }
    world.resource_mut::<MoveCount>().0 += journeys.len() as u64;
}
