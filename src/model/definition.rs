//! The trait that every model implements.

use bevy::prelude::*;

use super::ModelId;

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

    /// Its settings, start, step, figures and look. Begin with [`ModelBuilder::new`](super::ModelBuilder::new).
    fn define(self) -> impl Into<Definition>;
}

/// What [`Model::define`] returns. Make one with [`ModelBuilder`](super::ModelBuilder).
pub struct Definition {
    pub(crate) engine: ModelId,
    pub(crate) install: Box<dyn FnOnce(&mut App)>,
}
