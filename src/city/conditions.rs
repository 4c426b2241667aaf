//! Users' conditions on happiness: read-only systems that can be called from inside another system.

use std::{cell::RefCell, marker::PhantomData};

use bevy::{
    ecs::{
        change_detection::Tick,
        query::FilteredAccessSet,
        system::{
            ReadOnlySystemParam, SystemMeta, SystemParam, SystemParamFunction, SystemParamValidationError,
        },
        world::unsafe_world_cell::UnsafeWorldCell,
    },
    prelude::*,
};

use super::Tally;
use crate::grid::{Colour, Position};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ConditionRegistry>();
}

/// "Would this resident be happy in that house?", as put to an added condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// Who is asking.
    pub resident: Entity,
    /// Their colour.
    pub colour: Colour,
    /// The house in question: their own, or one that they might move to.
    pub house: Position,
    /// The neighbours that they would have there.
    pub tally: Tally,
}

type MakeCondition = Box<dyn Fn(&mut World) -> Box<dyn Condition> + Send + Sync>;

#[derive(Resource, Default)]
pub(super) struct ConditionRegistry {
    makers: Vec<(&'static str, MakeCondition)>,
    /// Systems take their copy of the conditions once, so a later one would be missed.
    is_sealed: bool,
}

impl ConditionRegistry {
    pub(super) fn add<F, Marker: 'static>(&mut self, complaint: &'static str, function: F)
    where
        F: SystemParamFunction<Marker, In = In<Question>, Out = bool, Param: ReadOnlySystemParam> + Clone,
    {
        assert!(!self.is_sealed, "add the condition \"{complaint}\" before the city is founded");
        let make = move |world: &mut World| -> Box<dyn Condition> {
            Box::new(SystemCondition {
                function: function.clone(),
                state: F::Param::init_state(world),
                marker: PhantomData,
            })
        };
        self.makers.push((complaint, Box::new(make)));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.makers.is_empty()
    }
}

/// A system parameter with the access of every registered condition, so that the system that uses
/// it may still write whatever they do not read.
pub struct Conditions<'w, 's> {
    conditions: RefCell<&'s mut [(&'static str, Box<dyn Condition>)]>,
    meta: &'s SystemMeta,
    world: UnsafeWorldCell<'w>,
    tick: Tick,
}

impl Conditions<'_, '_> {
    pub(super) fn is_empty(&self) -> bool {
        self.conditions.borrow().is_empty()
    }

    /// The complaint of the first condition that fails.
    #[expect(unsafe_code, reason = "the conditions' access is known only at run time")]
    pub(super) fn complaint(&self, question: Question) -> Option<&'static str> {
        self.conditions.borrow_mut().iter_mut().find_map(|(complaint, condition)| {
            // SAFETY: `init_access` registered this condition's access for the running system,
            // and `world` is the world that it was made from.
            let holds = unsafe { condition.holds(question, self.meta, self.world, self.tick) };
            (!holds).then_some(*complaint)
        })
    }
}

pub struct ConditionsState {
    conditions: Vec<(&'static str, Box<dyn Condition>)>,
    meta: Option<SystemMeta>,
}

#[expect(unsafe_code, reason = "Bevy has no safe way to build a parameter from a registry")]
// SAFETY: the only world access is the conditions' own, and `init_access` registers all of it.
unsafe impl SystemParam for Conditions<'_, '_> {
    type State = ConditionsState;
    type Item<'w, 's> = Conditions<'w, 's>;

    fn init_state(world: &mut World) -> Self::State {
        let conditions = world.resource_scope(|world, mut registry: Mut<ConditionRegistry>| {
            registry.is_sealed = true;
            registry.makers.iter().map(|(complaint, make)| (*complaint, make(world))).collect()
        });
        ConditionsState { conditions, meta: None }
    }

    fn init_access(
        state: &Self::State,
        meta: &mut SystemMeta,
        access: &mut FilteredAccessSet,
        world: &mut World,
    ) {
        for (_, condition) in &state.conditions {
            condition.init_access(meta, access, world);
        }
    }

    unsafe fn get_param<'w, 's>(
        state: &'s mut Self::State,
        meta: &SystemMeta,
        world: UnsafeWorldCell<'w>,
        tick: Tick,
    ) -> Result<Conditions<'w, 's>, SystemParamValidationError> {
        let meta = state.meta.insert(meta.clone());
        Ok(Conditions { conditions: RefCell::new(&mut state.conditions), meta, world, tick })
    }
}

#[expect(unsafe_code, reason = "as for `SystemParam`")]
// SAFETY: `ConditionRegistry::add` takes only read-only parameters.
unsafe impl ReadOnlySystemParam for Conditions<'_, '_> {}

#[expect(unsafe_code, reason = "mirrors `SystemParam`")]
trait Condition: Send + Sync {
    fn init_access(&self, meta: &mut SystemMeta, access: &mut FilteredAccessSet, world: &mut World);

    /// # Safety
    /// As for [`SystemParam::get_param`].
    unsafe fn holds(
        &mut self,
        question: Question,
        meta: &SystemMeta,
        world: UnsafeWorldCell,
        tick: Tick,
    ) -> bool;
}

struct SystemCondition<F: SystemParamFunction<Marker>, Marker> {
    function: F,
    state: <F::Param as SystemParam>::State,
    marker: PhantomData<fn() -> Marker>,
}

#[expect(unsafe_code, reason = "mirrors `SystemParam`")]
impl<F, Marker> Condition for SystemCondition<F, Marker>
where
    F: SystemParamFunction<Marker, In = In<Question>, Out = bool>,
{
    fn init_access(&self, meta: &mut SystemMeta, access: &mut FilteredAccessSet, world: &mut World) {
        F::Param::init_access(&self.state, meta, access, world);
    }

    unsafe fn holds(
        &mut self,
        question: Question,
        meta: &SystemMeta,
        world: UnsafeWorldCell,
        tick: Tick,
    ) -> bool {
        // SAFETY: the caller's promise is the one that `get_param` asks for.
        match unsafe { F::Param::get_param(&mut self.state, meta, world, tick) } {
            Ok(params) => self.function.run(question, params),
            // Bevy's own rules: a `Single` that matches nothing skips, a missing `Res` panics.
            Err(error) if error.skipped => true,
            Err(error) => panic!("the condition {} cannot run: {error}", std::any::type_name::<F>()),
        }
    }
}
