//! Users' conditions on happiness: read-only systems that can be called from inside another system.

use std::{
    cell::{Cell, RefCell},
    marker::PhantomData,
};

use bevy::{
    ecs::{
        change_detection::Tick,
        query::{AccessConflicts, FilteredAccessSet},
        system::{
            ReadOnlySystemParam, RunSystemError, SystemMeta, SystemParam, SystemParamFunction,
            SystemParamItem, SystemParamValidationError, SystemState,
        },
        world::unsafe_world_cell::UnsafeWorldCell,
    },
    prelude::*,
};

use super::{Asker, CityClock, CityMeasures, CityStep, Houses, Mood, Question, Reason, Tally};
use crate::{
    behaviour::{BehaviourRegistry, ExplainConflict, Initialize, Mistakes, NamedSystem, Selection},
    grid::{Colour, Position},
    platform::catch_panic,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ConditionRegistry>().insert_resource(ExplainConflict(explain_conflict));
}

/// A search tells apart at most this many values of a component.
const MOST_KINDS: usize = 1000;

/// Whether `kind_of` may add a new kind for a resident who matches no known one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NewKinds {
    Add,
    Refuse,
}

type MakeCondition = Box<dyn Fn(&mut World) -> Box<dyn Condition> + Send + Sync>;

#[derive(Clone)]
struct ConditionInfo {
    named: NamedSystem,
    access: FilteredAccessSet,
    complaint: &'static str,
    /// The behaviour that must be on for it to apply.
    behaviour: Option<usize>,
    /// Whether its answers depend on the resident's entity or on the board, and so cannot be reused.
    is_unshareable: bool,
    reads_clock: bool,
}

impl ConditionInfo {
    fn applies(&self, selection: &Selection) -> bool {
        self.behaviour.is_none_or(|behaviour| selection.is_on(behaviour))
    }
}

#[derive(Resource, Default)]
pub(super) struct ConditionRegistry {
    makers: Vec<(ConditionInfo, MakeCondition)>,
    /// Systems take their copy of the conditions once, so a later one would be missed.
    is_sealed: bool,
    /// Set while a system that has failed is initialised without the conditions, to see if they are the cause.
    is_left_out: bool,
}

/// Names the condition that reads what a system writes, if that is all that is wrong with the system.
fn explain_conflict(world: &mut World, initialize: &mut Initialize) -> Option<String> {
    world.resource_mut::<ConditionRegistry>().is_left_out = true;
    let own_access = catch_panic(|| initialize(world));
    world.resource_mut::<ConditionRegistry>().is_left_out = false;
    let own_access = own_access.ok()?;
    world.resource::<ConditionRegistry>().makers.iter().find_map(|(info, _)| {
        let AccessConflicts::Individual(shared) = own_access.get_conflicts(&info.access) else { return None };
        let written = world.components().get_name(shared.iter().next()?)?;
        let NamedSystem { owner, what } = &info.named;
        Some(format!(
            "writes `{}` while it has `Happiness` or `Search`, which read that for {owner}, in {what}. Ask in one \
             system and write in the next, or put both parameters in a `ParamSet`",
            written.shortname()
        ))
    })
}

impl ConditionRegistry {
    /// The error says why the condition could never work.
    pub(super) fn add<F, R, Marker: 'static, Kind: 'static>(
        world: &mut World,
        (complaint, behaviour, named): (&'static str, Option<usize>, NamedSystem),
        function: F,
    ) -> Result<(), String>
    where
        F: SystemParamFunction<Marker, In = In<Question<R>>, Out = bool, Param: ReadOnlySystemParam> + Clone,
        R: Asker<Kind>,
    {
        let (mut meta, mut access) = (SystemState::<()>::new(world).meta().clone(), FilteredAccessSet::new());
        let refuse = |predicate: &str| Err(format!("{} {predicate}", named.what));
        let was_sealed = std::mem::take(&mut world.get_resource_or_init::<Self>().is_sealed);
        assert!(!was_sealed, "add the condition \"{complaint}\" before the city is founded");
        let state = F::Param::init_state(world);
        // Only `Conditions` seals the registry.
        if std::mem::take(&mut world.resource_mut::<Self>().is_sealed) {
            return refuse("takes `Happiness`, which would ask it in turn. Use the question's `tally`");
        }
        F::Param::init_access(&state, &mut meta, &mut access, world);
        let reads = |id| access.combined_access().has_read(id);
        if meta.has_deferred() {
            return refuse(
                "takes `Commands` or `Moves`, which would never run, since a condition is only a question. Make \
                 changes in one of the behaviour's `systems`",
            );
        }
        if reads(world.register_component::<Mood>()) || reads(world.register_component::<CityMeasures>()) {
            return refuse(
                "reads `Mood` or `CityMeasures`, which are being worked out from its answer. Copy what it needs to \
                 a component or resource of your own, in `CitySet::First`",
            );
        }
        let board = [world.register_component::<Houses>(), world.register_component::<Position>()];
        let is_unshareable = R::IS_PERSONAL || board.into_iter().any(reads);
        let reads_clock = reads(world.register_component::<CityClock>());
        Query::<R::Data>::init_access(&Query::<R::Data>::init_state(world), &mut meta, &mut access, world);
        let info = ConditionInfo { named, access, complaint, behaviour, is_unshareable, reads_clock };

        let make = move |world: &mut World| -> Box<dyn Condition> {
            Box::new(SystemCondition::<F, R, Marker, Kind> {
                function: function.clone(),
                state: <(F::Param, Query<R::Data>)>::init_state(world),
                kinds: (0, Vec::new()),
                marker: PhantomData,
            })
        };
        world.resource_mut::<Self>().makers.push((info, Box::new(make)));
        Ok(())
    }

    pub(super) fn any_applies(&self, selection: &Selection) -> bool {
        self.makers.iter().any(|(info, _)| info.applies(selection))
    }

    /// Whether a house may stop or start being good enough merely because time passes.
    pub(super) fn any_reads_clock(&self, selection: &Selection) -> bool {
        self.makers.iter().any(|(info, _)| info.reads_clock && info.applies(selection))
    }
}

/// A [`Question`] for each of some residents, in columns.
#[derive(Clone, Copy)]
pub(super) struct Questions<'a> {
    pub(super) residents: &'a [Entity],
    pub(super) colours: &'a [Colour],
    pub(super) houses: &'a [Position],
    pub(super) tallies: &'a [Tally],
}

/// A system parameter with the access of every registered condition, so that the system that uses
/// it may still write whatever they do not read.
pub struct Conditions<'w, 's> {
    /// Those that apply.
    conditions: RefCell<Vec<&'s mut (ConditionInfo, Box<dyn Condition>)>>,
    context: Context<'w, 's>,
    mistakes: &'w Mistakes,
    /// Set when a condition panics or returns an error. None is asked again, since the step has failed.
    has_failed: Cell<bool>,
}

#[derive(Clone, Copy)]
struct Context<'w, 's> {
    meta: &'s SystemMeta,
    world: UnsafeWorldCell<'w>,
    tick: Tick,
}

#[expect(unsafe_code, reason = "the conditions' access is known only at run time")]
impl Conditions<'_, '_> {
    pub(super) fn is_empty(&self) -> bool {
        self.conditions.borrow().is_empty()
    }

    /// Asks each condition in turn, and gives the complaint of the first that fails.
    pub(super) fn check(&self, question: Question<Entity>) -> Result<(), Reason> {
        let complaint = self.conditions.borrow_mut().iter_mut().find_map(|(info, condition)| {
            if self.has_failed.get() {
                return None;
            }
            // SAFETY: `init_access` registered this condition's access for the running system,
            // and the context's world is the world that it was made from.
            let holds =
                info.named.attempt(self.mistakes, || unsafe { condition.holds(question, self.context) });
            self.has_failed.set(holds.is_err());
            matches!(holds, Ok(Some(false))).then_some(info.complaint)
        });
        complaint.map_or(Ok(()), |complaint| Err(Reason::Condition(complaint)))
    }

    /// As [`check`](Self::check) for many residents, which spares most of the cost of each call. Those
    /// whom a condition fails are no longer `happy`.
    pub(super) fn check_all(&self, questions: Questions, happy: &mut [bool]) {
        for (info, condition) in self.conditions.borrow_mut().iter_mut() {
            // SAFETY: as in `check`.
            let ask = || unsafe { condition.ask_all(questions, happy, self.context) };
            self.has_failed.set(self.has_failed.get() || info.named.attempt(self.mistakes, ask).is_err());
        }
    }

    /// A number for each condition, equal for residents whom that condition cannot tell apart. The numbers
    /// hold for one `pass` of moves. `None` if this resident's answers cannot be shared.
    pub(super) fn kind_of(&self, resident: Entity, pass: u64, new_kinds: NewKinds) -> Option<Vec<usize>> {
        let kind = |(info, condition): &mut &mut (ConditionInfo, Box<dyn Condition>)| {
            if info.is_unshareable {
                return None;
            }
            // SAFETY: as in `check`.
            unsafe { condition.kind_of(resident, pass, new_kinds, self.context) }
        };
        self.conditions.borrow_mut().iter_mut().map(kind).collect()
    }
}

type Switches<'w> = Res<'w, BehaviourRegistry<CityStep>>;

pub struct ConditionsState {
    conditions: Vec<(ConditionInfo, Box<dyn Condition>)>,
    switches: <Switches<'static> as SystemParam>::State,
    meta: Option<SystemMeta>,
}

#[expect(unsafe_code, reason = "Bevy has no safe way to build a parameter from a registry")]
// SAFETY: the only world access is to the registry and the conditions' own, and `init_access`
// registers all of it. It leaves some out only for a system that has failed, which is never run.
unsafe impl SystemParam for Conditions<'_, '_> {
    type State = ConditionsState;
    type Item<'w, 's> = Conditions<'w, 's>;

    fn init_state(world: &mut World) -> Self::State {
        let conditions = world.resource_scope(|world, mut registry: Mut<ConditionRegistry>| {
            registry.is_sealed = true;
            registry.makers.iter().map(|(info, make)| (info.clone(), make(world))).collect()
        });
        ConditionsState { conditions, switches: Switches::init_state(world), meta: None }
    }

    fn init_access(
        state: &Self::State,
        meta: &mut SystemMeta,
        access: &mut FilteredAccessSet,
        world: &mut World,
    ) {
        Switches::init_access(&state.switches, meta, access, world);
        if world.resource::<ConditionRegistry>().is_left_out {
            return;
        }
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
        // SAFETY: the caller's promise covers the registry, whose access was registered above.
        let registry = unsafe { Switches::get_param(&mut state.switches, meta, world, tick) }?.into_inner();
        let applying = state.conditions.iter_mut().filter(|(info, _)| info.applies(registry.selection()));
        let context = Context { meta: state.meta.insert(meta.clone()), world, tick };
        let (conditions, mistakes) = (RefCell::new(applying.collect()), &registry.mistakes);
        Ok(Conditions { conditions, context, mistakes, has_failed: Cell::new(false) })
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
    unsafe fn holds(&mut self, question: Question<Entity>, context: Context) -> Result<bool, RunSystemError>;

    /// # Safety
    /// As for [`SystemParam::get_param`].
    unsafe fn ask_all(
        &mut self,
        questions: Questions,
        happy: &mut [bool],
        context: Context,
    ) -> Result<(), RunSystemError>;

    /// # Safety
    /// As for [`SystemParam::get_param`].
    unsafe fn kind_of(
        &mut self,
        resident: Entity,
        pass: u64,
        new_kinds: NewKinds,
        context: Context,
    ) -> Option<usize>;
}

struct SystemCondition<F: SystemParamFunction<Marker>, R: Asker<Kind>, Marker, Kind> {
    function: F,
    state: <(F::Param, Query<'static, 'static, R::Data>) as SystemParam>::State,
    /// A pass of moves, and the different values of `R` seen during it.
    kinds: (u64, Vec<Option<R>>),
    marker: PhantomData<fn() -> (Marker, Kind)>,
}

#[expect(unsafe_code, reason = "mirrors `SystemParam`")]
impl<F, R, Marker, Kind> Condition for SystemCondition<F, R, Marker, Kind>
where
    F: SystemParamFunction<Marker, In = In<Question<R>>, Out = bool>,
    R: Asker<Kind>,
{
    fn init_access(&self, meta: &mut SystemMeta, access: &mut FilteredAccessSet, world: &mut World) {
        <(F::Param, Query<R::Data>)>::init_access(&self.state, meta, access, world);
    }

    unsafe fn holds(
        &mut self,
        question: Question<Entity>,
        Context { meta, world, tick }: Context,
    ) -> Result<bool, RunSystemError> {
        let Question { resident, colour, house, tally } = question;
        // SAFETY: the caller's promise is the one that `get_param` asks for.
        let (params, residents) =
            unsafe { <(F::Param, Query<R::Data>)>::get_param(&mut self.state, meta, world, tick) }?;
        let ask = |resident| self.function.run(Question { resident, colour, house, tally }, params);
        Ok(R::of(resident, &residents).is_none_or(ask))
    }

    unsafe fn ask_all(
        &mut self,
        questions: Questions,
        happy: &mut [bool],
        context: Context,
    ) -> Result<(), RunSystemError> {
        let Questions { residents, colours, houses, tallies } = questions;
        let rows =
            residents.iter().zip(colours).zip(houses).zip(tallies).zip(happy).filter(|(_, happy)| **happy);
        if std::mem::needs_drop::<SystemParamItem<F::Param>>() {
            for ((((&resident, &colour), &house), &tally), is_happy) in rows {
                // SAFETY: the caller's promise is the same.
                *is_happy = unsafe { self.holds(Question { resident, colour, house, tally }, context) }?;
            }
            return Ok(());
        }
        // Fetching a parameter costs more than most conditions do, so it is done once.
        let Context { meta, world, tick } = context;
        // SAFETY: as in `holds`.
        let (params, askers) =
            unsafe { <(F::Param, Query<R::Data>)>::get_param(&mut self.state, meta, world, tick) }?;
        for ((((&resident, &colour), &house), &tally), is_happy) in rows {
            let Some(resident) = R::of(resident, &askers) else { continue };
            // SAFETY: this is a reborrow, which `SystemParam` has no method for. The parameters have no
            // destructor, so they only borrow. The original is never used, and each copy ends with its call,
            // since the function accepts any lifetime and so cannot keep it.
            let params = unsafe { std::ptr::read(&params) };
            *is_happy = self.function.run(Question { resident, colour, house, tally }, params);
        }
        Ok(())
    }

    unsafe fn kind_of(
        &mut self,
        resident: Entity,
        pass: u64,
        new_kinds: NewKinds,
        context: Context,
    ) -> Option<usize> {
        let Context { meta, world, tick } = context;
        // SAFETY: as in `holds`.
        let residents = unsafe { Query::<R::Data>::get_param(&mut self.state.1, meta, world, tick) }.ok()?;
        let (asker, (last_pass, kinds)) = (R::of(resident, &residents), &mut self.kinds);
        if std::mem::replace(last_pass, pass) != pass {
            kinds.clear();
        }
        kinds.iter().position(|known| *known == asker).or_else(|| {
            (new_kinds == NewKinds::Add && kinds.len() < MOST_KINDS).then(|| {
                kinds.push(asker);
                kinds.len() - 1
            })
        })
    }
}
