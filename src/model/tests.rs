//! Agents' numbers, and the slips that a model is warned of.

use crate::{platform::warnings_after, prelude::*};

#[derive(Resource, Clone, Reflect)]
struct Crowd {
    wraps: bool,
}

#[derive(Component, Clone, Reflect)]
struct Walker;

#[derive(Component)]
struct Blister;

impl Model for Crowd {
    const NAME: &str = "crowd";
    const DESCRIPTION: &str = "One more walker sets out from the corner at each step";
    type Agent = Walker;

    fn define(self) -> impl Into<Definition> {
        let set_out = |mut commands: Commands| _ = commands.spawn((Walker, Position::new(0, 0)));
        ModelBuilder::new(self).start((set_out, set_out)).step((set_out, walk))
    }
}

fn walk(crowd: Res<Crowd>, dice: Res<Dice>, mut walkers: Query<(&AgentId, &mut Position)>) {
    for (&id, mut cell) in &mut walkers {
        let next = cell.offset(IVec2::X * dice.random_for(id).below(50) as i32);
        *cell = if crowd.wraps { Size::CLASSIC.wrap(next) } else { next };
    }
}

fn walkers(world: &mut World) -> Vec<(u64, i32)> {
    let mut all: Vec<_> =
        world.query::<(&AgentId, &Position)>().iter(world).map(|(id, at)| (id.number(), at.x)).collect();
    all.sort_unstable();
    all
}

#[test]
fn agents_that_share_a_cell_part_and_keep_their_numbers_through_a_restore() {
    let mut run = Simulation::start(Crowd { wraps: true }, 1).unwrap();
    let model = run.world_mut().resource::<super::Models>().0[0];
    run.run(2).unwrap();
    let saved = model.snapshot(run.world_mut());
    run.run(3).unwrap();
    let straight = walkers(run.world_mut());
    assert_eq!(straight.iter().map(|walker| walker.0).collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5, 6]);
    assert_ne!(straight[0].1, straight[1].1);

    model.restore(run.world_mut(), &saved).unwrap();
    run.run(3).unwrap();
    assert_eq!(walkers(run.world_mut()), straight);
}

#[test]
fn an_agent_off_the_board_and_a_component_that_is_not_kept_are_warned_of() {
    let mut run = Simulation::start(Crowd { wraps: false }, 1).unwrap();
    run.world_mut().spawn((Walker, Blister, Position::new(0, 0)));
    run.run(20).unwrap();
    let warnings: Vec<_> = warnings_after(0).into_iter().filter(|it| it.starts_with("in crowd")).collect();
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[0].contains(".keep_component::<Blister>") && warnings[1].contains("off the board"));
}
