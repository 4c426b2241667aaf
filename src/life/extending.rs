//! What a plugin can add to Life and Survival.

use bevy::{ecs::system::ReadOnlySystem, prelude::*};

use super::{LifeBoard, LifeCell, LifeSet, LifeStep, SurvivalBoard, SurvivalCell, SurvivalStep};
use crate::{
    behaviour::{Behaviour, Measure, Measured, Model, sealed},
    grid::Clock,
};

macro_rules! model {
    ($name:ident, $title:literal, $step:ty, $board:ty, $cell:ty) => {
        impl Model for $step {
            type Set = LifeSet;
        }

        impl sealed::Model for $step {
            type Member = $cell;
            const NAME: &str = stringify!($name);

            fn clock(world: &World) -> Clock {
                *world.resource::<$board>().clock()
            }
        }

        impl Behaviour<$step> {
            #[doc = concat!("Begins a behaviour of ", $title, ".")]
            ///
            /// # Panics
            /// Unless `name` is a letter followed by lower-case letters, digits, `-` and `_`.
            #[track_caller]
            pub fn $name(name: &'static str, description: &'static str) -> Self {
                Self::new(name, description)
            }
        }

        impl Measure<$step> {
            #[doc = concat!("A measure of ", $title, ".")]
            ///
            /// # Panics
            /// Unless `name` is a letter followed by lower-case letters, digits, `-` and `_`.
            #[track_caller]
            pub fn $name<T: Measured, Marker>(
                name: &'static str,
                description: &'static str,
                system: impl IntoSystem<(), T, Marker, System: ReadOnlySystem>,
            ) -> Self {
                Self::new(name, description, system)
            }
        }
    };
}

model!(life, "Life", LifeStep, LifeBoard, LifeCell);
model!(survival, "Survival", SurvivalStep, SurvivalBoard, SurvivalCell);
