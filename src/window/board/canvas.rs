//! What the model on screen wants drawn in this frame. Filling it in only reads the simulation.

use std::hash::{BuildHasher, Hash};

use bevy::{
    math::{DVec2, I64Vec2},
    platform::hash::FixedHasher,
    prelude::*,
};
use bevy_egui::{
    EguiPostUpdateSet,
    egui::{self, Color32, Rect},
};

use super::{Projection, leaning::Leaning, place_of};
use crate::{
    grid::{CellRect, Position},
    picture::{
        BoardImage, Marking, Pose, Rgb, Style,
        art::{Art, Face, FaceFit},
        texels::Texels,
    },
    window::kit::theme::{LOT, colour32},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Canvas>()
        // After the interface, so that sprites and what egui paints over them move as one.
        .configure_sets(PostUpdate, DrawBoard.after(EguiPostUpdateSet::EndPass))
        .add_systems(PostUpdate, (|mut canvas: ResMut<Canvas>| canvas.begin()).before(DrawBoard));
}

/// Where models fill in the [`Canvas`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DrawBoard;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layer {
    Ground = 1,
    Standing,
    Worn,
    Airborne,
    Marks,
    Carried,
}

/// One sprite.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BoardSprite {
    pub(crate) art: Art,
    pub(crate) tint: Color32,
    /// The top left of the cell that it stands in, which is between cells while it travels.
    pub(crate) place: DVec2,
    /// 1 fills a cell.
    pub(crate) scale: f32,
    /// Above 1 it is that much taller and thinner.
    pub(crate) stretch: f32,
    pub(crate) tilt: f32,
    pub(crate) layer: Layer,
}

impl BoardSprite {
    /// This figure tilted, as unhappy residents are. Given a `time`, it rocks to and fro. It shrinks, so that its
    /// corners stay in its cell, where nothing hides them.
    pub(crate) fn fretting(self, time: Option<f64>) -> Self {
        let own_phase = self.place.dot(DVec2::new(2.4, 4.1));
        let tilt = time.map_or(0.2, |time| 0.26 * (time * 7.0 + own_phase).sin() as f32);
        Self { tilt, scale: 0.9 * self.scale, ..self }
    }

    /// This figure stretched or squashed, with its feet where they were.
    pub(super) fn stretched(self, stretch: f32) -> Self {
        Self {
            stretch,
            place: self.place + DVec2::Y * f64::from(0.43 * self.scale * (1.0 - stretch)),
            ..self
        }
    }

    pub(crate) fn new(art: Art, place: DVec2) -> Self {
        Self { art, tint: Color32::WHITE, place, scale: 1.0, stretch: 1.0, tilt: 0.0, layer: Layer::Standing }
    }
}

/// A figure and the part of the window that it covers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Placed {
    pub(crate) figure: BoardSprite,
    pub(crate) frame: Frame,
}

/// Where a picture goes in the window, and which part of it is left there, from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Frame {
    pub(crate) rect: Rect,
    pub(crate) part: bevy::math::Rect,
}

impl Frame {
    fn cropped(whole: Rect, pane: Rect) -> Self {
        let rect = whole.intersect(pane);
        let along = |point: egui::Pos2| Vec2::from(<[f32; 2]>::from((point - whole.min) / whole.size()));
        Self { rect, part: bevy::math::Rect { min: along(rect.min), max: along(rect.max) } }
    }
}

/// Many cells as one texture.
#[derive(Default)]
pub(crate) struct Mosaic {
    pub(crate) frame: Option<Frame>,
    pub(crate) size: UVec2,
    /// New texels, until the sprite layer takes them.
    pub(crate) fresh: Option<Vec<Color32>>,
    key: Option<u64>,
}

#[derive(Resource, Default)]
pub(crate) struct Canvas {
    pub(crate) figures: Vec<Placed>,
    pub(crate) mosaics: Vec<Mosaic>,
    mosaics_used: usize,
    pub(crate) pixels_per_point: f32,
    /// The size on screen of the largest figures.
    pub(crate) pixels_per_cell: u32,
}

impl Canvas {
    fn begin(&mut self) {
        self.figures.clear();
        self.mosaics.iter_mut().for_each(|mosaic| mosaic.frame = None);
        (self.mosaics_used, self.pixels_per_cell) = (0, 0);
    }

    pub(crate) fn draw_pose(&mut self, projection: &Projection, cell: Position, pose: Pose) {
        let (tint, scale) = (colour32(pose.tint), f32::from(pose.size) / 100.0);
        self.draw(projection, BoardSprite { tint, scale, ..BoardSprite::new(pose.art, place_of(cell)) });
        if pose.is_crowned {
            self.draw(
                projection,
                BoardSprite { layer: Layer::Worn, ..BoardSprite::new(Art::Crown, place_of(cell)) },
            );
        }
    }

    /// Draws a whole board. `state` must change whenever the image does.
    pub(crate) fn draw_image(
        &mut self,
        projection: &Projection,
        board_image: &BoardImage,
        style: Style,
        state: impl Hash,
    ) {
        let in_view = board_image
            .ground
            .as_ref()
            .map_or(projection.visible(), |ground| projection.visible().intersect(ground));
        self.draw_markings(projection, &in_view, board_image.markings());
        let has_faces = projection.points_per_cell() >= 10.0;
        let most = if board_image.has_floor() { 0 } else { in_view.area() };
        let poses = projection.suits_sprites(most).then(|| board_image.poses(&in_view, style, has_faces));
        let Some(poses) = poses.filter(|poses| projection.suits_sprites(poses.len() as u64)) else {
            return self.draw_mosaic(projection, &in_view, (state, style), |texels| {
                board_image.seen_from_afar(texels, style).into_iter().map(colour32).collect()
            });
        };
        if board_image.has_floor() {
            self.draw_ground(projection, &in_view, LOT);
        } else if board_image.has_scenery() {
            self.draw_scenery(projection, &in_view, state, |pixels| board_image.scenery(&in_view, pixels));
        } else if board_image.is_shaded() {
            let grounds = || poses.iter().filter_map(|(_, pose)| pose.ground).map(colour32).collect();
            self.lay(projection, &in_view, in_view.extent().as_uvec2(), (state, &in_view), grounds);
        }
        for (cell, pose) in poses.into_iter().filter(|(_, pose)| pose.size > 0) {
            self.draw_pose(projection, cell, pose);
        }
    }

    pub(crate) fn draw(&mut self, projection: &Projection, figure: BoardSprite) {
        // A hexagon's points reach into the rows above and below.
        let height = if figure.art == Art::Hexagon { 1.25 } else { 1.0 };
        let size = projection.points_per_cell()
            * figure.scale
            * egui::vec2(figure.stretch.recip(), height * figure.stretch);
        let rect = Rect::from_center_size(projection.point_of(figure.place + 0.5), size);
        if rect.intersects(projection.pane) {
            self.pixels_per_cell = self.pixels_per_cell.max(projection.pixels_per_cell as u32);
            self.pixels_per_point = projection.pixels_per_point;
            // A tilted figure's crop would tilt with it.
            let pane = if figure.tilt == 0.0 { projection.pane } else { rect };
            self.figures.push(Placed { figure, frame: Frame::cropped(rect, pane) });
        }
    }

    /// Draws a figure with its face turned towards `gaze`, which is at most 1 long. The eyes go further than the mouth.
    pub(super) fn draw_looking(&mut self, projection: &Projection, figure: BoardSprite, gaze: Vec2) {
        let FaceFit { drop, scale } = figure.art.face_fit();
        let (scale, pixels) = (scale * figure.scale, projection.pixels_per_cell);
        // By whole pixels, so that small faces stay sharp.
        let [eyes, mouth] =
            [0.095, 0.055].map(|most| ((gaze * most * scale).as_dvec2() * pixels).round() / pixels);
        let Some(face) = figure.art.face().filter(|_| eyes != DVec2::ZERO) else {
            return self.draw(projection, figure);
        };
        let blank = Face::Blank { is_unhappy: face == Face::Frowning };
        self.draw(projection, BoardSprite { art: figure.art.with_face(blank), ..figure });
        let middle = figure.place
            + Vec2::from_angle(-figure.tilt).perp().as_dvec2() * f64::from(drop * figure.scale / 2.0);
        for (art, shift) in [(Art::Eyes(face), eyes), (Art::Mouth(face), mouth)] {
            self.draw(projection, BoardSprite { art, place: middle + shift, scale, ..figure });
        }
    }

    /// Draws `cells` as one texture, with no more texels than the pixels that it covers.
    /// `paint` gives them in reading order, and is called only when `state` or the view has changed.
    pub(crate) fn draw_mosaic(
        &mut self,
        projection: &Projection,
        cells: &CellRect,
        state: impl Hash,
        paint: impl FnOnce(&Texels) -> Vec<Color32>,
    ) {
        let size = (cells.extent().as_dvec2() * projection.pixels_per_cell.min(1.0)).round();
        let size = size.clamp(DVec2::ONE, DVec2::splat(4096.0)).as_uvec2();
        self.lay(projection, cells, size, (state, cells), || paint(&Texels::new(cells, size)));
    }

    /// Draws the ground of `cells` pixel for pixel. `paint` is called only when `state` or the view has changed.
    pub(crate) fn draw_scenery(
        &mut self,
        projection: &Projection,
        cells: &CellRect,
        state: impl Hash,
        paint: impl FnOnce(UVec2) -> Vec<Rgb>,
    ) {
        let size =
            (cells.extent().as_dvec2() * projection.pixels_per_cell).min(DVec2::splat(4096.0)).as_uvec2();
        self.lay(projection, cells, size, (state, cells, "scenery"), || {
            paint(size).into_iter().map(colour32).collect()
        });
    }

    /// Draws those that lie among `cells`, over all else.
    pub(crate) fn draw_markings(&mut self, projection: &Projection, cells: &CellRect, markings: &[Marking]) {
        /// More than this would cost more than the rest of the frame, and could not be told apart.
        const MOST: usize = 30_000;

        let (pitch, clip) =
            (projection.pixels_per_cell as f32, projection.rect_of(cells).intersect(projection.pane));
        let middle = |cell| projection.point_of(place_of(cell) + 0.5);
        let sprite = |art, paint| BoardSprite {
            tint: colour32(paint),
            layer: Layer::Marks,
            ..BoardSprite::new(art, DVec2::ZERO)
        };
        let placed = markings.iter().filter_map(|&marking| match marking {
            Marking::Sign(art, cell, paint) => {
                let side = pitch.max(Marking::SMALLEST_SIGN) / projection.pixels_per_point;
                let rect = Rect::from_center_size(middle(cell), egui::Vec2::splat(side));
                rect.intersects(clip)
                    .then(|| Placed { figure: sprite(art, paint), frame: Frame::cropped(rect, clip) })
            }
            Marking::Line(ends, paint) => {
                // A line is the solid middle of a tile, stretched.
                let [from, to] = clipped(ends.map(middle), clip)?;
                let size =
                    egui::vec2(from.distance(to), Marking::line_width(pitch) / projection.pixels_per_point);
                let frame = Frame {
                    rect: Rect::from_center_size(from.lerp(to, 0.5), size),
                    part: bevy::math::Rect::new(0.4, 0.4, 0.6, 0.6),
                };
                Some(Placed {
                    figure: BoardSprite { tilt: -(to - from).angle(), ..sprite(Art::Tile, paint) },
                    frame,
                })
            }
        });
        self.figures.extend(placed.take(MOST));
        if !markings.is_empty() {
            self.pixels_per_cell = self.pixels_per_cell.max(pitch.max(Marking::SMALLEST_SIGN - 1.0) as u32);
        }
    }

    /// Fills `cells` with one colour, beneath all figures.
    pub(crate) fn draw_ground(&mut self, projection: &Projection, cells: &CellRect, colour: Color32) {
        let rows = if projection.lean > 0.0 {
            cells.extent().min(I64Vec2::splat(1000)).as_uvec2()
        } else {
            UVec2::ONE
        };
        self.lay(projection, cells, rows, colour, || vec![colour; rows.element_product() as usize]);
    }

    fn lay(
        &mut self,
        projection: &Projection,
        cells: &CellRect,
        size: UVec2,
        state: impl Hash,
        paint: impl FnOnce() -> Vec<Color32>,
    ) {
        if cells.area() == 0 {
            return;
        }
        if self.mosaics.len() == self.mosaics_used {
            self.mosaics.push(Mosaic::default());
        }
        let mosaic = &mut self.mosaics[self.mosaics_used];
        self.mosaics_used += 1;
        self.pixels_per_point = projection.pixels_per_point;

        let leaning = (projection.lean > 0.0).then(|| Leaning::new(size, cells));
        mosaic.size = leaning.map_or(size, |leaning| size.with_x(leaning.width()));
        mosaic.frame = Some(Frame::cropped(projection.rect_of(cells), projection.pane));
        let key = Some(FixedHasher.hash_one((state, mosaic.size)));
        if std::mem::replace(&mut mosaic.key, key) != key {
            mosaic.fresh = Some(if let Some(leaning) = leaning { leaning.apply(&paint()) } else { paint() });
        }
    }
}

/// The part of a line that lies in `clip`.
fn clipped([from, to]: [egui::Pos2; 2], clip: Rect) -> Option<[egui::Pos2; 2]> {
    let (mut enters, mut leaves) = (0f32, 1f32);
    for axis in 0..2 {
        let [one, other] =
            [clip.min, clip.max].map(|side| (side[axis] - from[axis]) / (to[axis] - from[axis]));
        (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
    }
    (enters < leaves && enters.is_finite() && from != to)
        .then(|| [from.lerp(to, enters), from.lerp(to, leaves)])
}
