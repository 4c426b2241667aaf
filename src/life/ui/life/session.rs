//! The world of Life on screen, and what its panel asks of it.

use std::{marker::PhantomData, time::Duration};

use bevy::prelude::*;

use crate::{
    grid::{Edges, Neighbourhood, Size, fresh_seed},
    life::{
        Board, EngineChoice, Fate, LifeBoard, LifeError, LifeModel, LifeSettings, Pattern, Surface,
        editing::Cells,
        families::gallery::GALLERY,
        formats::{LibraryEntry, library},
        model::{CellKind, Comparison},
        ui::cells::{self, CellDriver, CellModel, LIFE_TAB, Run, begin},
    },
    model::{ModelApp, Opening},
    text::CommandLine,
    window::{
        kit::{looks::CellLooks, plot::Trace},
        session::{
            PerTab,
            clock::{Playback, add_intents},
            driver::USUAL_FRAME_BUDGET,
            history::{History, Origin},
            tabs::{TabContent, TabInfo, add_tab},
        },
    },
};

pub(crate) fn plugin(app: &mut App) {
    add_tab(app.add_model(LifeModel), TAB);
    add_intents(app, apply);
    app.add_plugins(cells::session_plugin::<LifeBoard>).insert_resource(Draft(LifeSettings::classic(0)));
    app.world_mut().resource_mut::<PerTab<CellLooks>>()[LIFE_TAB].is_by_age = true;
}

const TAB: TabInfo = TabInfo {
    tab: LIFE_TAB,
    title: "Life",
    about: (
        "Conway's Life",
        "At each step every cell counts its live neighbours, and *all change at once*. A cell that smiles will \
         live, one that frowns will die, and a dot marks a birth to come.\n\
         John Conway chose the numbers so that nobody could tell what a pattern will do, short of running it. \
         Change them, or who counts as a neighbour, and see how few choices are as lively.",
    ),
    gestures: cells::GESTURES,
    actions: cells::ACTIONS,
    content: TabContent::Model(&CellDriver::<LifeBoard>(PhantomData)),
};

impl CellModel for LifeBoard {
    const SPEEDS: &[f64] =
        &[0.5, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 120.0, 240.0, 960.0, 4800.0, f64::INFINITY];
    const FIRST_SPEED: usize = 4;
    const FRAME_BUDGET: Duration = USUAL_FRAME_BUDGET;
    // Capped, since a periodic world skips cycles and could make any number of steps at once.
    const MOST_STEPS_AT_ONCE: u64 = 1000;
    const IS_SYNCHRONOUS: bool = true;
    const TRACE: Trace = Trace::LINEAR;

    fn open(world: &mut World, opening: Opening) -> Result {
        let Comparison(settings, rivals) =
            opening.into_settings(|it| Ok(Comparison(Self::settings(it)?, Vec::new())))?;
        open(world, settings, &rivals)
    }

    fn plotted(&self) -> Vec<f64> {
        vec![self.population() as f64]
    }

    fn is_at_rest(&self) -> bool {
        self.fate().and_then(Fate::period) == Some(1)
            || self.population() == 0 && !self.cell_rule().has_birth_from_nothing()
    }

    fn prepare(&mut self, steps: u64, wants_leaps: bool) -> Result<bool> {
        Ok(self.prepare(steps, wants_leaps)?)
    }

    fn is_leaping(&self) -> bool {
        self.is_hashed()
    }

    fn adopt(&mut self) -> Result {
        let (choice, megabytes) = self.engine_choice();
        Ok(self.choose_engine(
            if choice == EngineChoice::Tiles { EngineChoice::Auto } else { choice },
            megabytes,
        )?)
    }
}

#[derive(Message, Clone, Debug)]
pub(super) enum LifeIntent {
    /// A soup from the panel's settings, under the present rule and edges.
    NewSoup { seed: u64 },
    /// An empty board of the panel's size.
    Clear,
    /// The present cells, as the start of a world with these edges.
    SetEdges(Edges, Option<Surface>),
    /// A soup under the rule at this place in the gallery.
    Show(usize),
    /// So many steps in place of each.
    SetStride(u64),
    /// The start again under each of these neighbourhoods.
    Compare(Vec<Neighbourhood>),
}

/// The size, fill and seed in the panel, which the next soup will have.
#[derive(Resource, Deref, DerefMut)]
pub(super) struct Draft(LifeSettings);

/// Starts a world beside the same one under each of `rivals`, and shows its settings.
fn open(world: &mut World, settings: LifeSettings, rivals: &[Neighbourhood]) -> Result {
    let board = LifeBoard::new(&settings)?;
    begin(world, board, rivals, Origin { source: source_of(&settings), ..default() })?;
    world.resource_mut::<Run<LifeBoard>>().stride = 1;
    world.insert_resource(Draft(LifeSettings {
        size: settings.size,
        fill: settings.fill,
        ..LifeSettings::classic(settings.seed)
    }));
    Ok(())
}

/// Only HashLife can make the long ones.
pub(super) fn longest_stride(board: &LifeBoard) -> u64 {
    1 << if board.can_hash() { 40 } else { 10 }
}

/// The beginning of a command that makes this start, if it is a soup or a pattern of the library.
fn source_of(settings: &LifeSettings) -> Option<CommandLine> {
    let line = CommandLine::new("life");
    let Some(start) = &settings.start else {
        let LifeSettings { size, edges, fill, .. } = settings;
        return Some(line.flag("size", size).flag("edges", edges).flag("fill", fill.exact()));
    };
    let is_it = |entry: &&LibraryEntry| {
        let its = entry.file.life_settings();
        its.is_ok_and(|its| its.start.as_ref() == Some(start) && its.space() == settings.space())
    };
    Some(line.word(&library().iter().find(is_it)?.name))
}

fn apply(world: &mut World, intent: LifeIntent) -> Result {
    let (board, run) = (world.resource::<LifeBoard>(), world.resource::<Run<LifeBoard>>());
    let rivals = run.rival_neighbourhoods();
    let (edges, surface) = (board.edges(), board.space().surface());
    let draft =
        LifeSettings { edges, surface, ..world.resource::<Draft>().0.clone() }.under(board.cell_rule());
    match intent {
        LifeIntent::NewSoup { seed } => open(world, LifeSettings { seed, ..draft }, &rivals),
        LifeIntent::Clear => {
            world.resource_mut::<PerTab<Playback>>()[LIFE_TAB].is_playing = false;
            open(world, LifeSettings { start: Some(Pattern::default()), ..draft }, &rivals)
        }
        LifeIntent::Show(index) => {
            world.resource_mut::<PerTab<Playback>>()[LIFE_TAB].is_playing = true;
            open(world, GALLERY[index].settings(fresh_seed())?, &[])
        }
        LifeIntent::SetStride(stride) => {
            world.resource_mut::<Run<LifeBoard>>().stride = stride;
            Ok(())
        }
        LifeIntent::SetEdges(edges, surface) => {
            if board.is_vast() {
                return Err(LifeError::Vast.into());
            }
            let (mut cells, mut size) = (board.pattern(), board.size().unwrap_or(draft.size));
            if board.size().is_none() {
                let side = |wanted: u32, needed: u64| wanted.max(needed.try_into().unwrap_or(u32::MAX));
                let bounds = cells.bounds();
                size = Size::new(side(size.width(), bounds.width()), side(size.height(), bounds.height()))
                    .unwrap_or(size);
                cells = cells.centred_in(size)?;
            }
            if surface == Some(Surface::Sphere) {
                let side = size.width().max(size.height());
                size = Size::new(side, side).unwrap_or(size);
            }
            let stride = run.stride;
            let is_by_hand = History::of(world, LIFE_TAB).timeline.was_edited();
            open(world, LifeSettings { edges, surface, size, start: Some(cells), ..draft }, &rivals)?;
            world.resource_mut::<PerTab<History>>()[LIFE_TAB].timeline.origin.is_by_hand = is_by_hand;
            let most = longest_stride(world.resource());
            world.resource_mut::<Run<LifeBoard>>().stride = stride.min(most);
            Ok(())
        }
        LifeIntent::Compare(neighbourhoods) => {
            let Some((&first, rivals)) = neighbourhoods.split_first() else { return Ok(()) };
            let mut start = cells::first_board::<LifeBoard>(world)?;
            start.set_cell_rule(board.cell_rule().cut_to(first))?;
            begin(world, start, rivals, History::of(world, LIFE_TAB).timeline.origin_again())
        }
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::{
        grid::Position,
        life::{Life, LifeRule, model::Comparison, ui::cells::Edit},
        model::Opening,
        window::{
            session::clock::PlaybackIntent,
            testing::{playing, run_until, send},
        },
    };

    fn soup(frame_millis: u64, rivals: &[Neighbourhood]) -> App {
        let opening = Opening::from(Comparison(LifeSettings::classic(3), rivals.to_vec()));
        playing((cells::plugin_without_window, plugin), opening, Duration::from_millis(frame_millis))
    }

    fn worlds(app: &App) -> Vec<(u64, Pattern)> {
        let boards = app.world().resource::<Run<LifeBoard>>().boards(app.world().resource());
        boards.map(|board| (board.clock().step(), board.pattern())).collect()
    }

    fn paint(app: &mut App, y: i32, begins_stroke: bool) {
        send(
            app,
            Edit::Paint {
                cells: (0..50).map(|x| Position::new(x, y)).collect(),
                is_alive: true,
                begins_stroke,
            },
        );
    }

    #[test]
    fn compared_worlds_keep_in_step_with_plain_loops_at_any_speed() {
        let plain =
            [Neighbourhood::Moore, Neighbourhood::Cross, Neighbourhood::Diamond].map(|neighbourhood| {
                let rule = LifeRule::CONWAY.on(neighbourhood).unwrap();
                let mut life = Life::set_up(&LifeSettings { rule, ..LifeSettings::classic(3) }).unwrap();
                life.run(90).unwrap();
                (90, life.board().pattern())
            });
        for (speed, frame_millis) in [(4, 250), (9, 7), (10, 33), (12, 16)] {
            let mut app = soup(frame_millis, &[Neighbourhood::Cross, Neighbourhood::Diamond]);
            run_until(&mut app, 90, speed);
            assert_eq!(worlds(&app), plain, "speed {speed}");
        }
    }

    #[test]
    fn undo_takes_back_a_whole_stroke_a_clear_and_a_rule_and_redo_repeats_them() {
        let mut app = soup(0, &[Neighbourhood::Cross]);
        let mut seen = vec![worlds(&app)];
        paint(&mut app, 4, true);
        paint(&mut app, 5, false);
        send(&mut app, PlaybackIntent::Step);
        seen.push(worlds(&app));
        send(&mut app, Edit::SetRule("B2/S".parse().unwrap()));
        send(&mut app, PlaybackIntent::Step);
        seen.push(worlds(&app));
        send(&mut app, LifeIntent::Clear);
        assert!(worlds(&app).iter().all(|(_, cells)| cells.is_empty()));

        for earlier in seen.iter().rev() {
            send(&mut app, PlaybackIntent::Undo);
            assert_eq!(&worlds(&app), earlier);
        }
        assert_eq!(app.world().resource::<LifeBoard>().rule(), LifeRule::CONWAY);
        for later in &seen[1..] {
            send(&mut app, PlaybackIntent::Redo);
            assert_eq!(&worlds(&app), later);
        }
    }

    #[test]
    fn replay_goes_back_to_a_start_that_was_drawn_by_hand() {
        let mut app = soup(0, &[]);
        paint(&mut app, 4, true);
        let drawn = worlds(&app);
        send(&mut app, PlaybackIntent::Step);
        paint(&mut app, 9, true);
        send(&mut app, PlaybackIntent::Replay);
        assert_eq!(worlds(&app), drawn);
    }

    #[test]
    fn closing_the_edges_makes_room_for_a_pattern_that_has_spread() {
        let mut app = soup(0, &[]);
        send(&mut app, LifeIntent::SetEdges(Edges::Open, None));
        send(
            &mut app,
            Edit::Paint { cells: vec![Position::new(-100, 7)], is_alive: true, begins_stroke: true },
        );
        let shape = worlds(&app)[0].1.to_string();
        send(&mut app, LifeIntent::SetEdges(Edges::Walls, None));
        assert_eq!(app.world().resource::<LifeBoard>().size(), Size::new(150, 50));
        assert_eq!(worlds(&app)[0].1.to_string(), shape);
    }

    #[test]
    fn each_rule_of_the_gallery_is_lively_and_rewinds_to_what_a_plain_loop_makes() {
        for (index, piece) in GALLERY.iter().enumerate() {
            let mut app = soup(0, &[]);
            send(&mut app, LifeIntent::Show(index));
            let seed = app.world().resource::<LifeBoard>().clock().seed();
            let mut plain = Life::set_up(&piece.settings(seed).unwrap()).unwrap();
            plain.run(5).unwrap();
            (0..8).for_each(|_| send(&mut app, PlaybackIntent::Step));
            assert!(worlds(&app)[0].1 != plain.board().pattern(), "{}", piece.name);
            send(&mut app, PlaybackIntent::GoTo(5));
            while History::of(app.world(), LIFE_TAB).target.is_some() {
                app.update();
            }
            assert!(worlds(&app) == [(5, plain.board().pattern())], "{}", piece.name);
            assert_eq!(piece.name.parse(), Ok(plain.board().cell_rule()));

            let mut pictured = Life::set_up(&piece.settings(1).unwrap()).unwrap();
            pictured.run(60).unwrap();
            assert!(pictured.board().population() > 50, "{}", piece.name);
        }
    }

    #[test]
    fn a_step_is_a_whole_stride_and_any_step_within_it_can_be_gone_back_to() {
        let gun = crate::life::formats::library_pattern("gosper-gun").unwrap().life_settings().unwrap();
        let mut app = playing((cells::plugin_without_window, plugin), gun.into(), Duration::from_millis(16));
        let reach = |app: &mut App, step: u64| {
            let board = |app: &App| app.world().resource::<LifeBoard>().clone();
            assert!((0..10_000).any(|_| {
                app.update();
                board(app).clock().step() == step
            }));
            board(app).population()
        };
        send(&mut app, PlaybackIntent::GoTo(0));
        send(&mut app, LifeIntent::SetStride(1 << 30));
        send(&mut app, PlaybackIntent::Step);
        assert!(reach(&mut app, 1 << 30) > 1 << 27);
        // Golly counts 536 cells at step 3,000, and each 30 steps add a glider of five.
        send(&mut app, PlaybackIntent::GoTo(600_003_000));
        assert_eq!(reach(&mut app, 600_003_000), 100_000_536);
    }
}
