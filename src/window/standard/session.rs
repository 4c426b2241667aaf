//! Any model on screen: what the controls ask of it, and the record of its run.

use bevy::prelude::*;

use crate::{
    behaviour::Value,
    formats::SavedWorld,
    model::{ModelId, Models, Setup},
    picture::Portrait,
    window::{
        PerTab, Tab,
        board::View,
        history::{self, Change, Deed, Origin, Panels},
        playback::{ApplyIntents, Driver, Tools, USUAL_FRAME_BUDGET, attempt, driver},
        plot::Trace,
        tabs::{Drivers, add_tab},
    },
    words::name_as_title,
};

pub(crate) fn plugin(app: &mut App) {
    let models = app.world_mut().get_resource_or_init::<Models>().clone();
    for model in models.0.into_iter().filter(|model| model.is_standard()) {
        add_tab(app, driver_of(model));
    }
    app.add_message::<ModelIntent>()
        .init_resource::<PerTab<Record>>()
        .add_systems(PreUpdate, apply_intents.in_set(ApplyIntents))
        .add_systems(Update, refresh_record.run_if(super::is_shown));
}

/// A driver lasts as long as the program, and there is one for each model.
fn forever<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn driver_of(model: ModelId) -> &'static Driver {
    let title = forever(name_as_title(model.name()));
    forever(Driver {
        kind: model,
        title,
        about: (title, model.description()),
        gestures: &[("Point or tap", "See who and what is there"), ("Drag", "Pan")],
        tools: Tools::None,
        speeds: &[0.5, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 120.0, f64::INFINITY],
        first_speed: 4,
        frame_budget: USUAL_FRAME_BUDGET,
        open: forever(|world: &mut World, setup: &Setup| open(world, setup)),
        resume: forever(move |world: &mut World, saved: &SavedWorld| {
            let origin = Origin { is_saved: true, ..default() };
            start(world, model, origin, |world| model.restore(world, saved))
        }),
        set_behaviours: None,
        plot: |_, _| (),
        plotted: forever(move |world: &World| (0..model.catalogue(world).measures.len()).collect()),
        step_noun: |_| "step",
        headline: forever(move |world: &World| headline(world, model)),
        is_at_rest: forever(move |world: &World| model.rested_since(world).is_some()),
        advance: forever(move |world: &mut World, most| model.advance(world, most)),
        replay: forever(move |world: &mut World| open(world, &model.present_setup(world))),
        in_each_world: |world, work| work(world),
        snapshot: forever(move |world: &mut World| vec![model.snapshot(world)]),
        restore: |world, saved| saved.iter().try_for_each(|saved| saved.restore(world)),
        record: forever(move |world: &mut World, is_past| record(world, model, is_past)),
        panels: forever(move |world: &World| panels(world, model)),
        command: forever(move |world: &World, origin: &Origin| {
            let setup = model.present_setup(world);
            if origin.is_saved {
                origin.source.clone()
            } else {
                Some(setup.command().flag("seed", setup.seed))
            }
        }),
    })
}

fn tab_of(world: &World, model: ModelId) -> Tab {
    world.resource::<Drivers>().named(model.name()).map_or(*world.resource(), Driver::tab)
}

#[derive(Message, Clone, Debug)]
pub(crate) enum ModelIntent {
    New {
        seed: u64,
    },
    /// Changes the setting at this place in the catalogue.
    Set(usize, Value),
}

#[derive(Clone, Default)]
pub(super) struct Record {
    /// Each figure as it stands, and its past.
    pub(super) figures: Vec<(Option<f64>, Trace)>,
    /// Taken once a frame at most, and `None` until then.
    pub(super) portrait: Option<Portrait>,
    /// Tells one portrait from the last.
    pub(super) portraits_taken: u64,
    /// The text of each setting, and its value.
    pub(super) settings: Vec<(String, Option<Value>)>,
    pub(super) seed: u64,
}

fn open(world: &mut World, setup: &Setup) -> Result {
    setup.model.check(setup, setup.model.catalogue(world))?;
    start(world, setup.model, Origin::default(), |world| setup.model.start(world, setup))
}

fn start(
    world: &mut World,
    model: ModelId,
    origin: Origin,
    found: impl FnOnce(&mut World) -> Result,
) -> Result {
    let driver = world.resource::<Drivers>().named(model.name())?;
    history::begin(world, driver, origin, |world| {
        found(world)?;
        world.resource_mut::<PerTab<Record>>()[driver.tab()].figures.clear();
        Ok(())
    })
}

fn apply_intents(world: &mut World) {
    let intents: Vec<_> = world.resource_mut::<Messages<ModelIntent>>().drain().collect();
    let Some(driver) = driver(*world.resource::<Tab>()).filter(|driver| driver.kind.is_standard()) else {
        return;
    };
    for intent in intents {
        attempt(world, |world| apply(world, driver, intent));
    }
}

fn apply(world: &mut World, driver: &'static Driver, intent: ModelIntent) -> Result {
    let (model, mut setup) = (driver.kind, driver.kind.present_setup(world));
    match intent {
        ModelIntent::New { seed } => open(world, &Setup { seed, ..setup }),
        ModelIntent::Set(place, value) => {
            let setting = &model.catalogue(world).settings[place];
            setup.values.insert(setting.name, value.exact());
            if setting.is_start_only {
                return open(world, &setup);
            }
            model.check(&setup, model.catalogue(world))?;
            history::act(world, driver, Change::new(Deed::Rule, move |world| model.adjust(world, &setup)))
        }
    }
}

fn headline(world: &World, model: ModelId) -> String {
    let record = &world.resource::<PerTab<Record>>()[tab_of(world, model)];
    match model.catalogue(world).measures.first().zip(record.figures.first()) {
        Some((listing, &(Some(figure), _))) => format!("{} {}", listing.name, listing.unit.in_words(figure)),
        _ => crate::words::plural(model.population(world), "agent"),
    }
}

fn record(world: &mut World, model: ModelId, is_past: bool) {
    let (tab, step) = (tab_of(world, model), model.step(world));
    for index in 0..model.catalogue(world).measures.len() {
        let figure = model.measure(world, index).unwrap_or_else(|error| {
            attempt(world, |_| Err(error.into()));
            None
        });
        let figures = &mut world.resource_mut::<PerTab<Record>>().into_inner()[tab].figures;
        figures.resize(figures.len().max(index + 1), (None, Trace::LINEAR));
        figures[index].0 = figure;
        figures[index].1.note(step, figure, is_past);
    }
    world.resource_mut::<PerTab<Record>>()[tab].portrait = None;
}

fn refresh_record(world: &mut World) {
    let tab = *world.resource::<Tab>();
    let (Some(driver), record) = (driver(tab), &world.resource::<PerTab<Record>>()[tab]) else { return };
    if record.portrait.is_some() {
        return;
    }
    let (portrait, setup) = (driver.kind.portrait(world), driver.kind.present_setup(world));
    let settings = driver.kind.catalogue(world).settings.iter().enumerate().map(|(place, setting)| {
        let text = setup.values.get(setting.name).unwrap_or(&setting.usual);
        // A file's text is long to read again.
        let known = record.settings.get(place).filter(|(known, _)| known == text).cloned();
        known.unwrap_or_else(|| (text.clone(), setting.parameter.as_ref().and_then(|it| it.read(text).ok())))
    });
    let settings = settings.collect();

    let view = &mut world.resource_mut::<PerTab<View>>()[tab];
    view.is_fitted |= view.subject != portrait.bounds();
    view.subject = portrait.bounds();
    let record = &mut world.resource_mut::<PerTab<Record>>()[tab];
    (record.portrait, record.settings, record.seed) = (Some(portrait), settings, setup.seed);
    record.portraits_taken += 1;
}

fn panels(world: &World, model: ModelId) -> Panels {
    let tab = tab_of(world, model);
    let figures = world.resource::<PerTab<Record>>()[tab].figures.clone();
    Box::new(move |world| world.resource_mut::<PerTab<Record>>()[tab].figures = figures)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{
        behaviour::Extensions,
        grid::{Colour, Position},
        model::{Definition, Model, ModelApp, ModelBuilder},
        scenes::Opening,
        window::{
            history::History,
            playback::{Playback, PlaybackIntent},
            testing::{playing, run_until, send, update_until},
        },
    };

    #[derive(Resource, Clone, Reflect)]
    struct March {
        pace: u32,
    }

    #[derive(Component, Clone, Reflect)]
    struct Marcher;

    impl Model for March {
        const NAME: &str = "march";
        const DESCRIPTION: &str = "One agent walks east";
        type Agent = Marcher;

        fn define(self) -> impl Into<Definition> {
            ModelBuilder::new(self)
                .parameter("pace", "Cells a step", 0..=5, |own| &mut own.pace)
                .start(|mut commands: Commands| {
                    _ = commands.spawn((Marcher, Position::new(0, 0), Colour::Red))
                })
                .step(|march: Res<Self>, mut at: Single<&mut Position, With<Marcher>>| {
                    at.x += march.pace as i32
                })
                .figure("x", "How far it has come", |at: Query<&Position, With<Marcher>>| {
                    at.iter().map(|at| f64::from(at.x)).sum::<f64>()
                })
        }
    }

    #[test]
    fn a_slider_takes_effect_from_its_step_and_rewinding_keeps_that() {
        let extensions = Extensions::new(|app: &mut App| _ = app.add_model(March { pace: 1 }));
        let model = crate::models::empty_world(&extensions).resource::<Models>().named("march").unwrap();
        let opening = Opening::Run(Setup::usual(model, 1));
        let mut app = playing((extensions, plugin), opening, Duration::from_millis(50));
        let tab = *app.world().resource::<Tab>();
        let x = |app: &App| app.world().resource::<PerTab<Record>>()[tab].figures[0].0;
        run_until(&mut app, 4, 9);
        send(&mut app, ModelIntent::Set(0, Value::Whole(3)));
        app.world_mut().resource_mut::<PerTab<Playback>>()[tab].is_playing = true;
        run_until(&mut app, 10, 9);
        assert_eq!(x(&app), Some(4.0 + 6.0 * 3.0));
        for (step, expected) in [(2, 2.0), (6, 4.0 + 2.0 * 3.0)] {
            send(&mut app, PlaybackIntent::GoTo(step));
            update_until(&mut app, |world| world.resource::<PerTab<History>>()[tab].target.is_none());
            assert_eq!(x(&app), Some(expected));
        }
    }
}
