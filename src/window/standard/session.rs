//! Any model on screen: what the controls ask of it, and the record of its run.

use bevy::prelude::*;

use crate::{
    behaviour::{Unit, Value},
    language::{localised, tr_noop, trf},
    model::{ModelId, Models, Opening, Saved, Setup},
    picture::{BoardImage, Plot},
    text::CommandLine,
    window::{
        board::View,
        kit::{plot::Trace, theme::ACCENT},
        session::{
            PerTab, Tab,
            clock::{add_intents, attempt},
            driver::{Driver, Panels},
            history::{self, Change, ChangeKind, Origin},
            tabs::{TabContent, TabInfo, add_tab, shown_driver},
        },
    },
    words::name_as_title,
};

pub(crate) fn plugin(app: &mut App) {
    let models = app.world_mut().get_resource_or_init::<Models>().clone();
    for model in models.0.into_iter().filter(|model| model.is_standard()) {
        // A tab lasts as long as the program.
        let (title, driver) =
            (&*name_as_title(model.name()).leak(), Box::leak(Box::new(StandardDriver(model))));
        let gestures = GESTURES;
        let (tab, about, content) = (driver.tab(), (title, model.description()), TabContent::Model(driver));
        add_tab(app, TabInfo { tab, title, about, gestures, actions: &[], content });
    }
    add_intents(app, apply);
    app.init_resource::<PerTab<Record>>().add_systems(Update, refresh_record.run_if(is_shown));
}

const GESTURES: &[(&str, &str)] =
    &[(tr_noop("Point or tap"), tr_noop("See who and what is there")), (tr_noop("Drag"), tr_noop("Pan"))];

pub(crate) fn is_shown(shown: Res<TabInfo>) -> bool {
    shown.driver().is_some_and(|driver| driver.model().is_standard())
}

struct StandardDriver(ModelId);

impl StandardDriver {
    fn start(&self, world: &mut World, setup: &Setup) -> Result {
        self.0.check(setup, self.0.catalogue(world))?;
        self.begin(world, Origin::default(), |world| self.0.start(world, setup))
    }

    fn begin(&self, world: &mut World, origin: Origin, found: impl FnOnce(&mut World) -> Result) -> Result {
        history::begin(world, self, origin, |world| {
            found(world)?;
            world.resource_mut::<PerTab<Record>>()[self.tab()].figures.clear();
            Ok(())
        })
    }
}

impl Driver for StandardDriver {
    fn model(&self) -> ModelId {
        self.0
    }

    fn open(&self, world: &mut World, opening: Opening) -> Result {
        self.start(world, &opening.into_settings(|setup| Ok(setup.clone()))?)
    }

    fn resume(&self, world: &mut World, saved: &Saved) -> Result {
        self.begin(world, Origin { is_saved: true, ..default() }, |world| self.0.restore(world, saved))
    }

    fn replay(&self, world: &mut World) -> Result {
        self.start(world, &self.0.present_setup(world))
    }

    fn first_speed(&self) -> usize {
        4
    }

    fn is_at_rest(&self, world: &World) -> bool {
        self.0.rested_since(world).is_some()
    }

    fn record(&self, world: &mut World, is_past: bool) {
        let (model, tab, step) = (self.0, self.tab(), self.0.step(world));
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
        world.resource_mut::<PerTab<Record>>()[tab].board_image = None;
    }

    fn panels(&self, world: &World) -> Panels {
        let tab = self.tab();
        let figures = world.resource::<PerTab<Record>>()[tab].figures.clone();
        Box::new(move |world| world.resource_mut::<PerTab<Record>>()[tab].figures = figures)
    }

    fn plotted(&self, world: &World) -> Vec<usize> {
        (0..self.0.catalogue(world).measures.len()).collect()
    }

    fn main_plot(&self, world: &World) -> Plot {
        let record = &world.resource::<PerTab<Record>>()[self.tab()];
        let first = self.0.catalogue(world).measures.first().zip(record.figures.first());
        first.map_or_else(default, |(listing, (_, trace))| Plot {
            lines: vec![trace.as_line(&listing.title(), ACCENT)],
            is_of_shares: listing.unit == Unit::Share,
            ..default()
        })
    }

    fn headline(&self, world: &World) -> String {
        let record = &world.resource::<PerTab<Record>>()[self.tab()];
        match self.0.catalogue(world).measures.first().zip(record.figures.first()) {
            Some((listing, &(Some(figure), _))) => {
                format!("{} {}", listing.name, localised(listing.unit.in_words(figure)))
            }
            _ => trf!("{n} {n|agent|agents}", n = self.0.population(world)),
        }
    }

    fn command(&self, world: &World, origin: &Origin) -> Option<CommandLine> {
        let setup = self.0.present_setup(world);
        if origin.is_saved {
            origin.source.clone()
        } else {
            Some(self.0.command(&setup).flag("seed", setup.seed))
        }
    }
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
pub(crate) struct Record {
    /// Each figure as it stands, and its past.
    pub(crate) figures: Vec<(Option<f64>, Trace)>,
    /// Taken once a frame at most, and `None` until then.
    pub(crate) board_image: Option<BoardImage>,
    /// Tells one image from the last.
    pub(crate) images_taken: u64,
    /// The text of each setting, and its value.
    pub(crate) settings: Vec<(String, Option<Value>)>,
    pub(crate) seed: u64,
}

fn apply(world: &mut World, intent: ModelIntent) -> Result {
    let Some(model) = shown_driver(world).map(Driver::model).filter(|model| model.is_standard()) else {
        return Ok(());
    };
    let (driver, mut setup) = (&StandardDriver(model), model.present_setup(world));
    match intent {
        ModelIntent::New { seed } => driver.start(world, &Setup { seed, ..setup }),
        ModelIntent::Set(place, value) => {
            let setting = &model.catalogue(world).settings[place];
            setup.values.insert(setting.name, value.exact());
            if setting.is_start_only {
                return driver.start(world, &setup);
            }
            model.check(&setup, model.catalogue(world))?;
            history::act(
                world,
                driver,
                Change::new(ChangeKind::Rule, move |world| model.adjust(world, &setup)),
            )
        }
    }
}

fn refresh_record(world: &mut World) {
    let tab = *world.resource::<Tab>();
    let (Some(driver), record) = (shown_driver(world), &world.resource::<PerTab<Record>>()[tab]) else {
        return;
    };
    if record.board_image.is_some() {
        return;
    }
    let (board_image, setup) = (driver.model().board_image(world), driver.model().present_setup(world));
    let settings = driver.model().catalogue(world).settings.iter().enumerate().map(|(place, setting)| {
        let text = setup.values.get(setting.name).unwrap_or(&setting.usual);
        // A file's text is long to read again.
        let known = record.settings.get(place).filter(|(known, _)| known == text).cloned();
        known.unwrap_or_else(|| (text.clone(), setting.parameter.as_ref().and_then(|it| it.read(text).ok())))
    });
    let settings = settings.collect();

    let view = &mut world.resource_mut::<PerTab<View>>()[tab];
    view.is_fitted |= view.subject != board_image.bounds();
    view.subject = board_image.bounds();
    let record = &mut world.resource_mut::<PerTab<Record>>()[tab];
    (record.board_image, record.settings, record.seed) = (Some(board_image), settings, setup.seed);
    record.images_taken += 1;
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{
        behaviour::Extensions,
        grid::{Colour, Position, Size},
        model::{Definition, Model, ModelApp, ModelBuilder, Opening},
        window::{
            kit::notice::Notice,
            session::{
                clock::{Playback, PlaybackIntent},
                history::History,
            },
            testing::{playing, run_until, send, update_until},
        },
    };

    #[derive(Resource, Clone, Reflect)]
    struct March {
        pace: u32,
        width: u32,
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
                .parameter("width", "Cells across", 1..=99, |own| &mut own.width)
                .size(|own| Size::new(own.width, 1).unwrap())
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

    fn marching() -> App {
        let extensions = Extensions::new(|app: &mut App| _ = app.add_model(March { pace: 1, width: 50 }));
        let model = crate::program::with_every_model(extensions.clone()).models().named("march").unwrap();
        playing((extensions, plugin), Opening::Run(model, Setup::usual(1)), Duration::from_millis(50))
    }

    #[test]
    fn a_slider_that_would_resize_a_running_board_is_refused_with_the_way_out() {
        let mut app = marching();
        run_until(&mut app, 2, 9);
        send(&mut app, ModelIntent::Set(1, Value::Whole(7)));
        update_until(&mut app, |world| world.resource::<Notice>().complaint.is_some());
        assert!(app.world().resource::<Notice>().complaint.as_ref().unwrap().contains("at_start"));
        assert_eq!(app.world().resource::<March>().width, 50);
    }

    #[test]
    fn a_slider_takes_effect_from_its_step_and_rewinding_keeps_that() {
        let mut app = marching();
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
