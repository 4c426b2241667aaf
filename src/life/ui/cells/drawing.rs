//! Live cells as sprites whose faces tell their fate, or from afar as a mosaic.

use std::hash::Hash;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32},
};

use super::{CellModel, Run, ToolState};
use crate::{
    grid::{CellRect, Colour, Position},
    life::{
        Age, Automaton, CellEntities, Pattern,
        picture::{has_telling_faces, plain_art},
    },
    picture::{
        Palette, Texels,
        art::{Art, Face},
    },
    window::{
        board::{
            BoardPointer,
            canvas::{BoardSprite, Canvas, DrawBoard, Layer},
            view::{Projection, place_of},
        },
        kit::{
            UiSet,
            layout::Regions,
            looks::{CellLooks, Looks},
            theme::{ACCENT, BACKDROP, LOT, colour32},
        },
        session::{PerTab, clock::Pace},
    },
};

pub(super) fn plugin<B: CellModel>(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (draw_boards::<B>, draw_stamp::<B>).chain().in_set(DrawBoard).run_if(resource_equals(B::TAB)),
    )
    .add_systems(
        EguiPrimaryContextPass,
        grid_lines_ui::<B>.after(UiSet::Stage).before(UiSet::Tools).run_if(resource_equals(B::TAB)),
    );
}

/// It shows between empty hexagons, in place of grid lines.
const HEXAGONS_GAP: Color32 = Color32::from_rgb(0x1a, 0x1d, 0x25);
const SMALLEST_FACE_IN_POINTS: f32 = 10.0;
/// Above this many steps a second, faces would only flicker.
const FASTEST_WITH_FACES: f64 = 8.0;

/// The paint of a live cell that has no entity to say otherwise.
pub(crate) fn live_paint(looks: &Looks) -> Color32 {
    colour32(looks.palette.paint(Colour::Green))
}

fn draw_boards<B: CellModel>(
    (board, run): (Res<B>, Res<Run<B>>),
    (entities, cells): (Res<CellEntities<B>>, Query<(&Colour, &Age), With<B::Cell>>),
    (stage, looks, cell_looks, pace): (Res<BoardPointer>, Res<Looks>, Res<PerTab<CellLooks>>, Res<Pace>),
    mut canvas: ResMut<Canvas>,
) {
    let CellLooks { is_by_age, left_out } = cell_looks[B::TAB];
    let is_slow = !B::IS_SYNCHRONOUS || pace.wanted.is_none_or(|speed| speed <= FASTEST_WITH_FACES);
    for (index, (shown, projection)) in run.boards(&board).zip(&stage.panes).enumerate() {
        let rival = index.checked_sub(1).map(|rival| &run.rivals[rival]);
        let rule = shown.cell_rule();
        let paint = |cell| {
            if rule.states() > 2 {
                return colour32(Palette::paint_for_state(shown.state(cell), rule.states()));
            }
            let entity = match rival {
                Some(rival) => colour_and_age(rival, cell),
                None => entities.at(cell).and_then(|entity| cells.get(entity).ok()),
            };
            match entity {
                Some((_, age)) if is_by_age => colour32(Palette::paint_for_age(age.0)),
                Some((&colour, _)) => colour32(looks.palette.paint(colour)),
                None => live_paint(&looks),
            }
        };
        let in_view = cells_in_view(shown, projection);
        let Some(live) = sprites_for(|| shown.within(&in_view).unwrap_or_default(), projection) else {
            let state = (B::TAB, board.last_changed().get(), entities.limit, is_by_age, looks.palette);
            let plain = (rule.states() == 2).then(|| live_paint(&looks));
            draw_from_afar(
                &mut canvas,
                (projection, &in_view),
                state,
                |it| shown.shade(it),
                (LOT, plain),
                paint,
            );
            continue;
        };

        canvas.draw_ground(projection, &in_view, if rule.is_hexagonal() { HEXAGONS_GAP } else { LOT });
        if rule.is_hexagonal() && projection.suits_sprites(in_view.area() + live.len() as u64) {
            for cell in in_view.cells() {
                let figure = BoardSprite::new(Art::Hexagon, place_of(cell));
                canvas.draw(projection, BoardSprite { tint: LOT, layer: Layer::Ground, ..figure });
            }
        }
        let has_faces =
            is_slow && has_telling_faces(rule) && projection.points_per_cell() >= SMALLEST_FACE_IN_POINTS;
        for cell in live.into_iter().filter(|&cell| Some(cell) != left_out) {
            let art = if has_faces && shown.state(cell) == 1 {
                Art::Cell(Face::of(shown.is_immune() || shown.next_state(cell) == 1))
            } else {
                plain_art(rule)
            };
            canvas
                .draw(projection, BoardSprite { tint: paint(cell), ..BoardSprite::new(art, place_of(cell)) });
            if shown.is_immune() {
                canvas.draw(
                    projection,
                    BoardSprite { layer: Layer::Worn, ..BoardSprite::new(Art::Crown, place_of(cell)) },
                );
            }
        }
        if has_faces && B::IS_SYNCHRONOUS {
            let tint = if is_by_age { colour32(Palette::paint_for_age(0)) } else { live_paint(&looks) }
                .gamma_multiply(0.4);
            for cell in in_view.cells().filter(|&cell| shown.state(cell) == 0 && shown.next_state(cell) == 1)
            {
                canvas.draw(
                    projection,
                    BoardSprite { tint, scale: 0.3, ..BoardSprite::new(Art::Tile, place_of(cell)) },
                );
            }
        }
    }
}

fn cells_in_view(board: &impl CellModel, projection: &Projection) -> CellRect {
    projection.visible().intersect(&board.ground().unwrap_or_else(|| board.space().extent()))
}

fn colour_and_age<B: CellModel>(rival: &Automaton<B>, cell: Position) -> Option<(&Colour, &Age)> {
    let entity = rival.world().get_entity(rival.world().resource::<CellEntities<B>>().at(cell)?).ok()?;
    entity.get().zip(entity.get())
}

/// The live cells `in_view`, unless they are too many or too small to be a sprite each.
fn sprites_for(in_view: impl FnOnce() -> Pattern, projection: &Projection) -> Option<Vec<Position>> {
    let cells = projection.suits_sprites(0).then(in_view)?;
    projection.suits_sprites(cells.population()).then(|| cells.cells().collect())
}

/// A texel of many cells is blended from `ground` to `plain`. With no `plain`, or of one cell, it has its first's `paint`.
fn draw_from_afar(
    canvas: &mut Canvas,
    (projection, in_view): (&Projection, &CellRect),
    state: impl Hash,
    shade: impl FnOnce(&Texels) -> Vec<u8>,
    (ground, plain): (Color32, Option<Color32>),
    paint: impl Fn(Position) -> Color32,
) {
    canvas.draw_mosaic(projection, in_view, state, |texels| {
        let shades = shade(texels).into_iter();
        let Some(plain) = plain.filter(|_| !texels.are_single_cells()) else {
            return shades
                .zip(texels.cells())
                .map(|(shade, cell)| if shade > 0 { paint(cell) } else { ground })
                .collect();
        };
        let ramp: [_; 256] = std::array::from_fn(|shade| ground.lerp_to_gamma(plain, shade as f32 / 255.0));
        shades.map(|shade| ramp[usize::from(shade)]).collect()
    });
}

/// Draws the pattern that is about to be stamped, at the pointer.
fn draw_stamp<B: CellModel>(
    hands: Res<PerTab<ToolState>>,
    stage: Res<BoardPointer>,
    mut canvas: ResMut<Canvas>,
) {
    let Some((clip, area, changes)) = hands[B::TAB].stamp(&stage) else { return };
    let projection = stage.projection.counting_from(area.top_left());
    let in_view = projection.visible().intersect(&CellRect::at(default(), area.extent()));
    let tint = ACCENT.gamma_multiply(0.8);
    match sprites_for(|| clip.cells.within(&in_view), &projection) {
        Some(cells) => cells.into_iter().for_each(|cell| {
            let figure = BoardSprite::new(Art::Cell(Face::Wondering), place_of(cell));
            canvas.draw(&projection, BoardSprite { tint, layer: Layer::Airborne, ..figure });
        }),
        None => {
            let (state, shade) =
                (("stamp", B::TAB, changes), |it: &Texels| it.shade_tiles(clip.cells.tiles()));
            draw_from_afar(
                &mut canvas,
                (&projection, &in_view),
                state,
                shade,
                (Color32::TRANSPARENT, Some(tint)),
                |_| tint,
            );
        }
    }
}

fn grid_lines_ui<B: CellModel>(mut regions: Regions, board: Res<B>, stage: Res<BoardPointer>) {
    let ui = regions.ui("grid lines", |layout| layout.stage);
    for projection in
        stage.panes.iter().filter(|projection| projection.points_per_cell() >= 8.0 && projection.lean == 0.0)
    {
        let cells = cells_in_view(&*board, projection);
        let (rect, pitch) = (projection.rect_of(&cells), projection.points_per_cell());
        let painter = ui.painter().with_clip_rect(projection.pane);
        let line = egui::Stroke::new(1.0 / projection.pixels_per_point, BACKDROP.gamma_multiply(0.55));
        for column in 1..cells.width() {
            painter.vline(rect.left() + pitch * column as f32, rect.y_range(), line);
        }
        for row in 1..cells.height() {
            painter.hline(rect.x_range(), rect.top() + pitch * row as f32, line);
        }
    }
}
