//! Users' read-only systems that answer a [`Question`], and can be called from inside another system.
//!
//! Conditions answer with a `bool`, and terms of utility with an `f64`.

use std::{
    any::TypeId,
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

use super::{Asker, CityClock, CityStep, Houses, Question, Tally};
use crate::{
    behaviour::{BehaviourRegistry, Initialize, Mistakes, NamedSystem},
    grid::{Colour, Position},
    platform::catch_panic,
};

/// What one kind of system answers.
pub trait Answer: Copy + PartialEq + Send + Sync + 'static {
    /// What such a system is called, such as "condition".
    const ROLE: &str;
    /// The parameter that asks them all.
    const ASKED_BY: &str;
    /// The answer for a resident who lacks the component that the system asks about.
    const NEUTRAL: Self;

    /// Why no such system may have this `access`.
    fn refusal(_access: &FilteredAccessSet, _: &mut World) -> Option<&'static str> {
        None
    }
}

/// A search tells apart at most this many values of a component.
const MOST_KINDS: usize = 1000;

/// Whether `kind_of` may add a new kind for a resident who matches no known one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NewKinds {
    Add,
    Refuse,
}

type MakeAnswerer<A> = Box<dyn Fn(&mut World) -> Box<dyn Answerer<A>> + Send + Sync>;

#[derive(Clone)]
pub(super) struct Info {
    pub(super) named: NamedSystem,
    access: FilteredAccessSet,
    /// A condition's complaint, or a term's name.
    pub(super) label: &'static str,
    /// The serial number of the behaviour that must be on for it to apply.
    behaviour: Option<usize>,
    /// Whether its answers depend on the resident's entity or on the board, and so cannot be reused.
    is_unshareable: bool,
    pub(super) reads_clock: bool,
}

impl Info {
    fn applies(&self, behaviours: &BehaviourRegistry<CityStep>) -> bool {
        self.behaviour.is_none_or(|serial| behaviours.is_serial_on(serial))
    }
}

#[derive(Resource)]
pub(super) struct QuestionRegistry<A: Answer> {
    makers: Vec<(Info, MakeAnswerer<A>)>,
    /// Set while a system that has failed is initialised without these, to see if they are the cause.
    is_left_out: bool,
}

impl<A: Answer> Default for QuestionRegistry<A> {
    fn default() -> Self {
        Self { makers: Vec::new(), is_left_out: false }
    }
}

/// The types of answer whose systems have been copied. Each parameter copies them once, and would miss a later one.
#[derive(Resource, Default)]
struct Sealed(Vec<TypeId>);

impl<A: Answer> QuestionRegistry<A> {
    /// The error says why the system could never work.
    pub(super) fn add<F, R, Marker: 'static, Kind: 'static>(
        world: &mut World,
        (label, behaviour, named): (&'static str, Option<usize>, NamedSystem),
        function: F,
    ) -> Result<(), String>
    where
        F: SystemParamFunction<Marker, In = In<Question<R>>, Out = A, Param: ReadOnlySystemParam> + Clone,
        R: Asker<Kind>,
    {
        let (mut meta, mut access) = (SystemState::<()>::new(world).meta().clone(), FilteredAccessSet::new());
        let refuse = |predicate: &str| Err(format!("{} {predicate}", named.what));
        world.init_resource::<Self>();
        let sealed = std::mem::take(&mut world.get_resource_or_init::<Sealed>().0);
        assert!(
            !sealed.contains(&TypeId::of::<A>()),
            "add the {} \"{label}\" before the city is founded",
            A::ROLE
        );
        let state = F::Param::init_state(world);
        // This state is thrown away, so it seals nothing. It shows what the system would ask in turn.
        if std::mem::replace(&mut world.resource_mut::<Sealed>().0, sealed).contains(&TypeId::of::<A>()) {
            return refuse(&format!(
                "takes `{}`, which would ask it in turn. Use the question's `tally`",
                A::ASKED_BY
            ));
        }
        F::Param::init_access(&state, &mut meta, &mut access, world);
        if meta.has_deferred() {
            return refuse(&format!(
                "takes `Commands` or `Moves`, which would never run, since a {} is only a question. Make changes in \
                 one of the behaviour's `systems`",
                A::ROLE
            ));
        }
        if let Some(predicate) = A::refusal(&access, world) {
            return refuse(predicate);
        }
        let reads = |id| access.combined_access().has_read(id);
        let board = [world.register_component::<Houses>(), world.register_component::<Position>()];
        let is_unshareable = R::IS_PERSONAL || board.into_iter().any(reads);
        let reads_clock = reads(world.register_component::<CityClock>());
        Query::<R::Data>::init_access(&Query::<R::Data>::init_state(world), &mut meta, &mut access, world);
        let behaviour = behaviour
            .map(|it| world.resource::<BehaviourRegistry<CityStep>>().catalogue.behaviours[it].serial);
        let info = Info { named, access, label, behaviour, is_unshareable, reads_clock };

        let make = move |world: &mut World| -> Box<dyn Answerer<A>> {
            Box::new(AnsweringSystem::<F, R, Marker, Kind> {
                function: function.clone(),
                state: <(F::Param, Query<R::Data>)>::init_state(world),
                kinds: (0, Vec::new()),
                marker: PhantomData,
            })
        };
        world.resource_mut::<Self>().makers.push((info, Box::new(make)));
        Ok(())
    }

    /// Those that belong to no behaviour, or to one that is on.
    pub(super) fn applying(&self, behaviours: &BehaviourRegistry<CityStep>) -> impl Iterator<Item = &Info> {
        self.makers.iter().map(|(info, _)| info).filter(|info| info.applies(behaviours))
    }

    /// Names the one that reads what a system writes, if that is all that is wrong with the system.
    /// `parameters` are those that bring its access along.
    pub(super) fn explain_conflict(
        world: &mut World,
        initialize: &mut Initialize,
        parameters: &str,
    ) -> Option<String> {
        world.resource_mut::<Self>().is_left_out = true;
        let own_access = catch_panic(|| initialize(world));
        world.resource_mut::<Self>().is_left_out = false;
        let own_access = own_access.ok()?;
        world.resource::<Self>().makers.iter().find_map(|(info, _)| {
            let AccessConflicts::Individual(shared) = own_access.get_conflicts(&info.access) else { return None };
            let written = world.components().get_name(shared.iter().next()?)?;
            let NamedSystem { owner, what } = &info.named;
            Some(format!(
                "writes `{}` while it has {parameters} that for {owner}, in {what}. Ask in one system and write in \
                 the next, or put both parameters in a `ParamSet`",
                written.shortname()
            ))
        })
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

/// A system parameter with the access of every registered system that answers an `A`, so that the system that
/// uses it may still write whatever they do not read.
pub struct Answers<'w, 's, A: Answer> {
    /// Those that apply.
    systems: RefCell<Vec<&'s mut (Info, Box<dyn Answerer<A>>)>>,
    context: Context<'w, 's>,
    pub(super) mistakes: &'w Mistakes,
    /// Set when one panics or returns an error. None is asked again, since the step has failed.
    has_failed: Cell<bool>,
}

#[derive(Clone, Copy)]
struct Context<'w, 's> {
    meta: &'s SystemMeta,
    world: UnsafeWorldCell<'w>,
    tick: Tick,
}

#[expect(unsafe_code, reason = "the systems' access is known only at run time")]
impl<A: Answer> Answers<'_, '_, A> {
    pub(super) fn len(&self) -> usize {
        self.systems.borrow().len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Asks each system in turn, until `take` makes something of an answer.
    #[inline]
    pub(super) fn find_map<T>(
        &self,
        question: Question<Entity>,
        mut take: impl FnMut(&Info, A) -> Option<T>,
    ) -> Option<T> {
        self.systems.borrow_mut().iter_mut().find_map(|(info, system)| {
            if self.has_failed.get() {
                return None;
            }
            // SAFETY: `init_access` registered this system's access for the running one, and the context's
            // world is the world that it was made from.
            let answer = info.named.attempt(self.mistakes, || unsafe { system.ask(question, self.context) });
            self.has_failed.set(answer.is_err());
            take(info, answer.ok()??)
        })
    }

    /// Asks each system about many residents, which spares most of the cost of each call. A resident is asked
    /// only while their answer is the neutral one.
    pub(super) fn ask_all(&self, questions: Questions, answers: &mut [A]) {
        for (info, system) in self.systems.borrow_mut().iter_mut() {
            // SAFETY: as in `find_map`.
            let ask = || unsafe { system.ask_all(questions, answers, self.context) };
            self.has_failed.set(self.has_failed.get() || info.named.attempt(self.mistakes, ask).is_err());
        }
    }

    /// A number for each system, equal for residents whom that system cannot tell apart. The numbers
    /// hold for one `pass` of moves. `None` if this resident's answers cannot be shared.
    pub(super) fn kind_of(&self, resident: Entity, pass: u64, new_kinds: NewKinds) -> Option<Vec<usize>> {
        let kind = |(info, system): &mut &mut (Info, Box<dyn Answerer<A>>)| {
            if info.is_unshareable {
                return None;
            }
            // SAFETY: as in `find_map`.
            unsafe { system.kind_of(resident, pass, new_kinds, self.context) }
        };
        self.systems.borrow_mut().iter_mut().map(kind).collect()
    }
}

type Switches<'w> = Res<'w, BehaviourRegistry<CityStep>>;

pub struct AnswersState<A: Answer> {
    systems: Vec<(Info, Box<dyn Answerer<A>>)>,
    switches: <Switches<'static> as SystemParam>::State,
    meta: Option<SystemMeta>,
}

#[expect(unsafe_code, reason = "Bevy has no safe way to build a parameter from a registry")]
// SAFETY: the only world access is to the registry and the systems' own, and `init_access`
// registers all of it. It leaves some out only for a system that has failed, which is never run.
unsafe impl<A: Answer> SystemParam for Answers<'_, '_, A> {
    type State = AnswersState<A>;
    type Item<'w, 's> = Answers<'w, 's, A>;

    fn init_state(world: &mut World) -> Self::State {
        let sealed = &mut world.get_resource_or_init::<Sealed>().0;
        if !sealed.contains(&TypeId::of::<A>()) {
            sealed.push(TypeId::of::<A>());
        }
        let systems = world.resource_scope(|world, registry: Mut<QuestionRegistry<A>>| {
            registry.makers.iter().map(|(info, make)| (info.clone(), make(world))).collect()
        });
        AnswersState { systems, switches: Switches::init_state(world), meta: None }
    }

    fn init_access(
        state: &Self::State,
        meta: &mut SystemMeta,
        access: &mut FilteredAccessSet,
        world: &mut World,
    ) {
        Switches::init_access(&state.switches, meta, access, world);
        if world.resource::<QuestionRegistry<A>>().is_left_out {
            return;
        }
        for (_, system) in &state.systems {
            system.init_access(meta, access, world);
        }
    }

    unsafe fn get_param<'w, 's>(
        state: &'s mut Self::State,
        meta: &SystemMeta,
        world: UnsafeWorldCell<'w>,
        tick: Tick,
    ) -> Result<Answers<'w, 's, A>, SystemParamValidationError> {
        // SAFETY: the caller's promise covers the registry, whose access was registered above.
        let registry = unsafe { Switches::get_param(&mut state.switches, meta, world, tick) }?.into_inner();
        let applying = state.systems.iter_mut().filter(|(info, _)| info.applies(registry));
        let context = Context { meta: state.meta.insert(meta.clone()), world, tick };
        let (systems, mistakes) = (RefCell::new(applying.collect()), &registry.mistakes);
        Ok(Answers { systems, context, mistakes, has_failed: Cell::new(false) })
    }
}

#[expect(unsafe_code, reason = "as for `SystemParam`")]
// SAFETY: `QuestionRegistry::add` takes only read-only parameters.
unsafe impl<A: Answer> ReadOnlySystemParam for Answers<'_, '_, A> {}

#[expect(unsafe_code, reason = "mirrors `SystemParam`")]
trait Answerer<A>: Send + Sync {
    fn init_access(&self, meta: &mut SystemMeta, access: &mut FilteredAccessSet, world: &mut World);

    /// # Safety
    /// As for [`SystemParam::get_param`].
    unsafe fn ask(&mut self, question: Question<Entity>, context: Context) -> Result<A, RunSystemError>;

    /// # Safety
    /// As for [`SystemParam::get_param`].
    unsafe fn ask_all(
        &mut self,
        questions: Questions,
        answers: &mut [A],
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

struct AnsweringSystem<F: SystemParamFunction<Marker>, R: Asker<Kind>, Marker, Kind> {
    function: F,
    state: <(F::Param, Query<'static, 'static, R::Data>) as SystemParam>::State,
    /// A pass of moves, and the different values of `R` seen during it.
    kinds: (u64, Vec<Option<R>>),
    marker: PhantomData<fn() -> (Marker, Kind)>,
}

#[expect(unsafe_code, reason = "mirrors `SystemParam`")]
impl<A: Answer, F, R, Marker, Kind> Answerer<A> for AnsweringSystem<F, R, Marker, Kind>
where
    F: SystemParamFunction<Marker, In = In<Question<R>>, Out = A>,
    R: Asker<Kind>,
{
    fn init_access(&self, meta: &mut SystemMeta, access: &mut FilteredAccessSet, world: &mut World) {
        <(F::Param, Query<R::Data>)>::init_access(&self.state, meta, access, world);
    }

    unsafe fn ask(
        &mut self,
        question: Question<Entity>,
        Context { meta, world, tick }: Context,
    ) -> Result<A, RunSystemError> {
        let Question { resident, colour, house, tally } = question;
        // SAFETY: the caller's promise is the one that `get_param` asks for.
        let (params, residents) =
            unsafe { <(F::Param, Query<R::Data>)>::get_param(&mut self.state, meta, world, tick) }?;
        let ask = |resident| self.function.run(Question { resident, colour, house, tally }, params);
        Ok(R::of(resident, &residents).map_or(A::NEUTRAL, ask))
    }

    unsafe fn ask_all(
        &mut self,
        questions: Questions,
        answers: &mut [A],
        context: Context,
    ) -> Result<(), RunSystemError> {
        let Questions { residents, colours, houses, tallies } = questions;
        let rows = residents
            .iter()
            .zip(colours)
            .zip(houses)
            .zip(tallies)
            .zip(answers)
            .filter(|(_, it)| **it == A::NEUTRAL);
        if std::mem::needs_drop::<SystemParamItem<F::Param>>() {
            for ((((&resident, &colour), &house), &tally), answer) in rows {
                // SAFETY: the caller's promise is the same.
                *answer = unsafe { self.ask(Question { resident, colour, house, tally }, context) }?;
            }
            return Ok(());
        }
        // Fetching a parameter costs more than most conditions do, so it is done once.
        let Context { meta, world, tick } = context;
        // SAFETY: as in `ask`.
        let (params, askers) =
            unsafe { <(F::Param, Query<R::Data>)>::get_param(&mut self.state, meta, world, tick) }?;
        for ((((&resident, &colour), &house), &tally), answer) in rows {
            let Some(resident) = R::of(resident, &askers) else { continue };
            // SAFETY: this is a reborrow, which `SystemParam` has no method for. The parameters have no
            // destructor, so they only borrow. The original is never used, and each copy ends with its call,
            // since the function accepts any lifetime and so cannot keep it.
            let params = unsafe { std::ptr::read(&params) };
            *answer = self.function.run(Question { resident, colour, house, tally }, params);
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
        // SAFETY: as in `ask`.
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
