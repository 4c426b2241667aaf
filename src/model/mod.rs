//! Models of your own. Describe one with [`Model`], and register it with [`ModelApp::add_model`].
//!
//! It then has a subcommand, a tab, rewinding, saving, pictures and sweeps. The guide is `docs/models.md`.

mod builder;
mod declared;
mod engine;
mod setup;
mod snapshot;

use bevy::prelude::*;

pub use builder::{Definition, ModelBuilder, PerCell, Site};
pub(crate) use engine::{Engine, Figure, Legend, ModelId, Models};
pub(crate) use setup::{Column, Ending, Runner, Setup, Source};
pub use snapshot::ModelSnapshot;

/// A simulation on a grid. The type itself holds its settings, and is a resource while it runs.
///
/// ```
/// use neighbours::prelude::*;
///
/// #[derive(Resource, Clone, Reflect)]
/// struct Drift {
///     wind: u32,
/// }
///
/// #[derive(Component, Clone, Reflect)]
/// struct Seed;
///
/// impl Model for Drift {
///     const NAME: &str = "drift";
///     const DESCRIPTION: &str = "Seeds blow across a field";
///     type Agent = Seed;
///
///     fn define(self) -> impl Into<Definition> {
///         ModelBuilder::new(self)
///             .parameter("wind", "Cells a step", 0..=5, |own| &mut own.wind)
///             .start(|mut commands: Commands| _ = commands.spawn((Seed, Position::new(0, 9), Colour::Yellow)))
///             .step(blow)
///             .figure("seeds", "How many there are", |seeds: Query<&Seed>| seeds.count())
///     }
/// }
///
/// fn blow(drift: Res<Drift>, mut seeds: Query<&mut Position, With<Seed>>) {
///     for mut position in &mut seeds {
///         *position = Size::CLASSIC.wrap(position.offset(IVec2::X * drift.wind as i32));
///     }
/// }
///
/// fn plugin(app: &mut App) {
///     app.add_model(Drift { wind: 1 });
/// }
/// # plugin(&mut App::new());
/// ```
pub trait Model: Send + Sync + Sized + 'static {
    /// Its subcommand, and its name in saved worlds: a letter, then lower-case letters, digits, `-` and `_`.
    const NAME: &str;
    /// One line about it, for `--help` and the window.
    const DESCRIPTION: &str;
    /// The component that makes an entity one of its agents. Agents are drawn by their
    /// [`Position`](crate::grid::Position) and [`Colour`](crate::grid::Colour), and are rewound and saved.
    type Agent: Component;

    /// Its settings, start, step, figures and look. Begin with [`ModelBuilder::new`].
    fn define(self) -> impl Into<Definition>;
}

/// Registers models. Do so while the app is being built.
pub trait ModelApp {
    /// Registers a model, with `model` as its usual settings.
    ///
    /// # Panics
    /// If its name is malformed, or is that of another model or command.
    fn add_model<M: Model>(&mut self, model: M) -> &mut Self;
}

/// The subcommands that are no model's.
const COMMANDS: &[&str] = &[
    "behaviours",
    "behaviors",
    "census",
    "completions",
    "help",
    "lab",
    "patterns",
    "scenes",
    "story",
    "story-text",
    "sweep",
];

impl ModelApp for App {
    #[track_caller]
    fn add_model<M: Model>(&mut self, model: M) -> &mut Self {
        crate::behaviour::check_name(M::NAME);
        let Definition { engine, install } = model.define().into();
        let mut models = self.world_mut().get_resource_or_init::<Models>();
        let is_free = !COMMANDS.contains(&M::NAME) && models.named(M::NAME).is_err();
        assert!(is_free, "the name \"{}\" is taken: give the model another", M::NAME);
        models.0.push(engine);
        install(self);
        self
    }
}
