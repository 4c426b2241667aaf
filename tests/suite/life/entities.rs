//! Live cells as entities, and users' systems that act on them.

use std::collections::BTreeMap;

use neighbours::prelude::*;

use super::{pattern, settings};

fn ages<Marker: Component>(world: &World) -> BTreeMap<Position, u64> {
    let mut cells = world.try_query_filtered::<(&Position, &Age), (With<Marker>, With<Colour>)>();
    cells
        .iter_mut()
        .flat_map(|cells| cells.iter(world).collect::<Vec<_>>())
        .map(|(&cell, age)| (cell, age.0))
        .collect()
}

#[test]
fn entities_follow_the_board_and_age_with_it() {
    let mut life = Life::with_plugins((), &LifeSettings::classic(4)).unwrap();
    let mut expected: BTreeMap<_, _> = life.board().pattern().cells().map(|cell| (cell, 0)).collect();
    for _ in 0..30 {
        assert_eq!(ages::<LifeCell>(life.world()), expected);
        life.step().unwrap();
        expected = life
            .board()
            .pattern()
            .cells()
            .map(|cell| (cell, expected.get(&cell).map_or(0, |age| age + 1)))
            .collect();
    }
}

#[test]
fn past_the_limit_there_are_none_and_below_it_they_return() {
    let limited = |app: &mut App| app.world_mut().resource_mut::<CellEntities<LifeBoard>>().limit = 6;
    // A beacon has 8 cells and 6 by turns.
    let mut life = Life::with_plugins(limited, &settings("2o$2o$2b2o$2b2o!")).unwrap();
    for expected in [0, 6, 0, 6] {
        assert_eq!(ages::<LifeCell>(life.world()).len(), expected);
        life.step().unwrap();
    }
}

#[test]
fn a_system_sees_every_step_and_can_kill_the_old() {
    fn old_age(cells: Query<(&Position, &Age), With<LifeCell>>, mut board: ResMut<LifeBoard>) -> Result {
        cells.iter().filter(|(_, age)| age.0 >= 500).try_for_each(|(&cell, _)| board.set(cell, false))?;
        Ok(())
    }
    let plugin = |app: &mut App| _ = app.add_systems(LifeStep, old_age.in_set(LifeSet::React));
    let mut life = Life::with_plugins(plugin, &settings("2o$2o!")).unwrap();
    life.run(499).unwrap();
    assert_eq!(life.board().population(), 4);
    life.step().unwrap();
    assert_eq!((life.board().population(), ages::<LifeCell>(life.world()).len()), (0, 0));
}

#[test]
fn two_writers_with_no_order_are_an_error() {
    let plugin = |app: &mut App| {
        app.add_systems(
            LifeStep,
            (|_: ResMut<LifeBoard>| (), |_: ResMut<LifeBoard>| ()).in_set(LifeSet::First),
        );
    };
    let mut life = Life::with_plugins(plugin, &settings("3o!")).unwrap();
    assert!(matches!(life.step(), Err(LifeError::Unordered(_))));
}

#[test]
fn all_three_models_share_a_world_and_a_despawned_cell_comes_back() {
    let mut app = App::new();
    let world = app.add_plugins((CityPlugin, LifePlugin)).world_mut();
    found_city(world, &CitySettings::classic(1)).unwrap();
    start_board(world, LifeBoard::new(&settings("2o$2o!")).unwrap());
    start_board(world, SurvivalBoard::new(&SurvivalSettings::classic(1)).unwrap());
    world.despawn(world.resource::<CellEntities<LifeBoard>>().at(Position::new(1, 1)).unwrap());

    step_city(world).unwrap();
    step_board::<LifeBoard>(world, 3).unwrap();
    step_board::<SurvivalBoard>(world, 200).unwrap();
    assert_eq!(world.resource::<Houses>().population(), 2000);
    assert_eq!(
        ages::<LifeCell>(world).into_keys().collect::<Pattern>(),
        pattern(&[(0, 0), (1, 0), (0, 1), (1, 1)])
    );
    assert!(ages::<SurvivalCell>(world).into_keys().eq(world.resource::<SurvivalBoard>().pattern().cells()));
}

#[test]
fn a_clone_of_the_board_is_a_snapshot() {
    let mut life = Life::set_up(&LifeSettings::classic(2)).unwrap();
    life.run(20).unwrap();
    let snapshot = life.board().clone();
    life.run(30).unwrap();
    let later = life.board().pattern();
    life.edit(|board| *board = snapshot);
    life.run(30).unwrap();
    assert_eq!((life.board().clock().step(), life.board().pattern()), (50, later));
}
