//! At low speed each test is played as a scene: the pick, the count, and the verdict.
//!
//! The board has made the test already, so the picked cell is drawn here as it was before.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Rect, StrokeKind, Ui};

use crate::{
    grid::{CellRect, Position},
    language::{tr, trf},
    life::{
        Outcome, SurvivalBoard, Test,
        editing::Cells,
        ui::cells::{CellModel, SURVIVAL_TAB, close_up_of_ui, live_neighbours_in_words, live_paint},
    },
    picture::art::{Art, Face},
    window::{
        board::{
            BoardPointer, Canvas,
            canvas::{BoardSprite, Layer},
            place_of,
        },
        kit::{looks::CellLooks, prelude::*, redraw::Redraw},
        session::{PerTab, clock::Playback},
    },
};

/// Above this many tests a second there is no time for a scene.
const FASTEST_WITH_SCENES: f64 = 2.0;
/// Above this many tests a second there is no time to show which cell was picked.
const FASTEST_WITH_SPOTLIGHT: f64 = 30.0;
/// The points of a scene at which the count begins and ends. The verdict has the rest.
const COUNT: (f32, f32) = (0.18, 0.5);

#[derive(Resource, Default)]
pub(super) struct TestAnimation {
    /// The test on show.
    pub(super) test: Option<Test>,
    number: u64,
    /// When it began and how long it takes, in seconds.
    timing: (f64, f64),
    /// From 0 at the pick to 1 at the end.
    progress: f32,
}

impl TestAnimation {
    /// How many of the live neighbours have been counted.
    fn counted(&self, test: Test) -> u8 {
        let along = ((self.progress - COUNT.0) / (COUNT.1 - COUNT.0)).clamp(0.0, 1.0);
        (along * f32::from(test.neighbours)).ceil() as u8
    }

    pub(super) fn is_played(&self) -> bool {
        self.timing.1 > 0.0
    }

    fn has_verdict(&self) -> bool {
        self.progress >= COUNT.1
    }

    /// The number that the live neighbour at `offset` has been given in the count.
    fn number_of(&self, board: &SurvivalBoard, test: Test, offset: IVec2) -> Option<usize> {
        let live =
            board.rule().neighbourhood().offsets().filter(|&way| board.is_alive(test.cell.offset(way)));
        live.take(self.counted(test).into()).position(|way| way == offset).map(|index| index + 1)
    }

    /// The picked cell's face, size and opacity, unless it is not to be seen.
    fn actor(&self, test: Test) -> Option<(Face, f32, f32)> {
        let since_verdict = ((self.progress - COUNT.1) / (1.0 - COUNT.1)).clamp(0.0, 1.0);
        let was_alive = !matches!(test.outcome, Outcome::Born | Outcome::StaysEmpty);
        let (size, opacity) = if was_alive { (1.0, 1.0) } else { (0.75, 0.45) };
        match (self.has_verdict(), test.outcome.is_alive() || test.is_spared) {
            (false, _) => Some((Face::Wondering, size, opacity)),
            (true, true) => Some((Face::Smiling, 1.0 + 0.25 * (since_verdict * PI).sin(), 1.0)),
            (true, false) => (since_verdict < 1.0).then_some((
                Face::Frowning,
                (1.0 - since_verdict * since_verdict) * size,
                opacity,
            )),
        }
    }

    /// What is happening, in two short sentences.
    pub(super) fn words(&self, test: Test) -> [String; 2] {
        let cell = if matches!(test.outcome, Outcome::Born | Outcome::StaysEmpty) {
            tr("An empty cell")
        } else {
            tr("A live cell")
        };
        if !self.has_verdict() {
            return [
                trf!("{cell} is picked.", cell = cell),
                trf!("Its live neighbours: *{n}*", n = self.counted(test)),
            ];
        }
        [
            trf!(
                "{cell} has {neighbours}.",
                cell = cell,
                neighbours = live_neighbours_in_words(test.neighbours)
            ),
            trf!("It *{fate}*.", fate = tr(test.verdict())),
        ]
    }

    pub(super) fn close_up_ui(
        &self,
        ui: &mut Ui,
        side: f32,
        board: &SurvivalBoard,
        test: Test,
        looks: &Looks,
    ) {
        close_up_of_ui(ui, side, (board, test.cell), looks, |ui, offset, rect| {
            if let Some(number) = self.number_of(board, test, offset) {
                paint_number(ui, rect, number);
            }
            if let Some((face, scale, opacity)) = self.actor(test).filter(|_| offset == IVec2::ZERO) {
                // The size is rounded to a multiple of 4, since the art is redrawn for each size.
                let rect = Rect::from_center_size(rect.center(), (rect.size() * scale / 4.0).round() * 4.0);
                looks.paint(ui, Art::Cell(face), rect, live_paint(looks).gamma_multiply(opacity));
                if board.founders_are_immune() && board.is_alive(test.cell) {
                    looks.paint(ui, Art::Crown, rect, Color32::WHITE);
                }
            }
        });
    }
}

fn paint_number(ui: &Ui, cell: Rect, number: usize) {
    ui.painter().rect_filled(cell.shrink(cell.width() * 0.07), cell.width() / 5.0, TEXT);
    let font = bold((cell.width() * 0.3).round() * 2.0);
    ui.painter().text(cell.center(), Align2::CENTER_CENTER, number, font, BACKDROP);
}

pub(super) fn direct(
    board: Res<SurvivalBoard>,
    (looks, playbacks, time): (Res<Looks>, Res<PerTab<Playback>>, Res<Time<Real>>),
    mut scene: ResMut<TestAnimation>,
    mut cell_looks: ResMut<PerTab<CellLooks>>,
    mut redraw: ResMut<Redraw>,
) {
    let (playback, now) = (&playbacks[SURVIVAL_TAB], time.elapsed_secs_f64());
    let speed = SurvivalBoard::SPEEDS[if playback.is_playing { playback.speed } else { 0 }];
    if scene.number != board.tests() {
        let is_played = board.tests() == scene.number + 1 && speed <= FASTEST_WITH_SCENES && looks.has_motion;
        (scene.number, scene.timing) = (board.tests(), (now, if is_played { 0.85 / speed } else { 0.0 }));
    }
    let (began, duration) = scene.timing;
    scene.progress = if now < began + duration { ((now - began) / duration) as f32 } else { 1.0 };
    scene.test = board.last_test().filter(|_| speed <= FASTEST_WITH_SPOTLIGHT);
    let is_playing = scene.progress < 1.0;
    cell_looks[SURVIVAL_TAB].left_out = scene.test.filter(|_| is_playing).map(|test| test.cell);
    if is_playing {
        redraw.request();
    }
}

/// Dims all but the picked cell's neighbourhood, and numbers its live neighbours.
pub(super) fn spotlight_ui(
    mut regions: Regions,
    board: Res<SurvivalBoard>,
    scene: Res<TestAnimation>,
    stage: Res<BoardPointer>,
) {
    let Some(test) = scene.test else { return };
    let (ui, projection) = (regions.ui("spotlight", |layout| layout.stage), &stage.projection);
    let neighbourhood = board.rule().neighbourhood();
    let around = || {
        neighbourhood.offsets().filter_map(|offset| Some((offset, board.space().beside(test.cell, offset)?)))
    };

    let lit = projection.rect_of(&CellRect::from(test.cell).grown(neighbourhood.radius().into()));
    if scene.progress < 1.0 {
        let dimness = 0.45 * (8.0 * scene.progress.min(1.0 - scene.progress)).min(1.0);
        let veil = (projection.pane.size().max_elem(), BACKDROP.gamma_multiply(dimness));
        ui.painter().rect_stroke(lit, 0, veil, StrokeKind::Outside);
    }
    if scene.progress < COUNT.0 * 2.0 {
        // A ring closes in, to lead the eye to wherever the pick fell.
        let left = 1.0 - scene.progress / (COUNT.0 * 2.0);
        let radius = lit.width() * 0.6 + 160.0 * left.powi(3);
        ui.painter().circle_stroke(lit.center(), radius, (3.0, ACCENT.gamma_multiply(left.sqrt())));
    }
    for (offset, cell) in around().filter(|_| projection.points_per_cell() >= 10.0) {
        if let Some(number) = scene.number_of(&board, test, offset) {
            paint_number(&ui, projection.rect_of(&cell.into()), number);
        }
    }
    stage.outline(&ui, &around().map(|(_, cell)| cell).collect::<Vec<Position>>());
}

pub(super) fn draw_picked(
    scene: Res<TestAnimation>,
    stage: Res<BoardPointer>,
    looks: Res<Looks>,
    mut canvas: ResMut<Canvas>,
) {
    let Some(test) = scene.test.filter(|_| scene.progress < 1.0 && stage.projection.suits_sprites(0)) else {
        return;
    };
    if let Some((face, scale, opacity)) = scene.actor(test) {
        let tint = live_paint(&looks).gamma_multiply(opacity);
        let figure = BoardSprite::new(Art::Cell(face), place_of(test.cell));
        canvas.draw(&stage.projection, BoardSprite { tint, scale, layer: Layer::Airborne, ..figure });
    }
}
