//! The residents and cells, drawn as vectors so that they are crisp at any size.

use std::f32::consts::TAU;

use image::RgbaImage;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Point, Stroke, Transform};

use super::{BACKDROP, Palette, Rgb, Sign, sign::Shape};
use crate::grid::Colour;

const INK: Rgb = [0x16, 0x14, 0x1c];
const WHITE: Rgb = [0xff; 3];
const TONGUE: Rgb = [0xff, 0x8f, 0x9c];
const GOLD: Rgb = [0xff, 0xd2, 0x4a];

/// The radius and the width of [`Art::Ring`], and the radius of [`Art::Dot`], where a cell's side is 2.
pub(super) const RING: (f32, f32) = (0.88, 0.22);
pub(super) const DOT: f32 = 0.42;

/// Below this many pixels a face is too small to read.
const SMALLEST_FACE: u32 = 8;
/// From this many pixels there is room for brows, cheeks and a glint in the eye.
const SMALLEST_DETAIL: u32 = 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Face {
    Smiling,
    Frowning,
    /// On the way to another house, or waiting to learn its fate.
    Wondering,
    Startled,
    Beaming,
    /// No features, since [`Art::Eyes`] and [`Art::Mouth`] are drawn over it.
    Blank {
        is_unhappy: bool,
    },
}

impl Face {
    pub(crate) const fn of(is_happy: bool) -> Self {
        if is_happy { Self::Smiling } else { Self::Frowning }
    }
}

/// One of the pictures that a board is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Art {
    /// Each colour has its own shape, so that none is told by hue alone.
    Resident(Colour, Face),
    /// The same with a dark rim, for coloured ground.
    Rimmed(Colour, Face),
    /// The same again, always in [`Palette::Neutral`].
    Person(Colour, Face),
    /// A live cell of Life or Survival: white, to be tinted.
    Cell(Face),
    /// The two parts of a face that looks to one side.
    Eyes(Face),
    Mouth(Face),
    /// A white tile, to be tinted.
    Tile,
    /// A white hexagon with a point at the top, to be tinted.
    Hexagon,
    /// The mark drawn over a founder in Survival.
    Crown,
    /// White, to be tinted, as are the next two.
    Waves,
    Ring,
    Dot,
    Tree,
    Sign(Sign),
    /// A white line along the side of the cell that lies this far across and down, to be tinted.
    Side(i8, i8),
}

impl Palette {
    /// A resident in this palette, whichever one the rest of the board is drawn in.
    pub(crate) const fn figure(self, colour: Colour, face: Face) -> Art {
        if matches!(self, Self::Neutral) { Art::Person(colour, face) } else { Art::Resident(colour, face) }
    }
}

impl Art {
    pub(crate) const fn face(self) -> Option<Face> {
        match self {
            Self::Resident(_, face) | Self::Rimmed(_, face) | Self::Person(_, face) | Self::Cell(face) => {
                Some(face)
            }
            _ => None,
        }
    }

    pub(crate) const fn with_face(mut self, new: Face) -> Self {
        if let Self::Resident(_, face) | Self::Rimmed(_, face) | Self::Person(_, face) | Self::Cell(face) =
            &mut self
        {
            *face = new;
        }
        self
    }

    pub(crate) const fn face_fit(self) -> FaceFit {
        match self {
            Self::Resident(colour, _) | Self::Rimmed(colour, _) | Self::Person(colour, _) => {
                FaceFit::of(colour)
            }
            _ => FaceFit::WHOLE,
        }
    }

    /// Draws it on a transparent square of `side` pixels.
    pub(crate) fn draw(self, palette: Palette, side: u32) -> RgbaImage {
        let Some(pixmap) = self.sketch(palette, side) else { return RgbaImage::default() };
        RgbaImage::from_fn(side, side, |x, y| {
            let pixel = pixmap.pixels()[(y * side + x) as usize].demultiply();
            [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()].into()
        })
    }

    pub(super) fn sketch(self, palette: Palette, side: u32) -> Option<Pixmap> {
        let mut sketch = Sketch { pixmap: Pixmap::new(side, side)?, side };
        match self {
            Self::Resident(colour, face) => sketch.resident(colour, palette.paint(colour), face, false),
            Self::Rimmed(colour, face) => sketch.resident(colour, palette.paint(colour), face, true),
            Self::Person(colour, face) => sketch.resident(colour, Palette::Neutral.paint(colour), face, true),
            Self::Cell(face) => sketch.cell(face),
            Self::Eyes(face) => sketch.eyes(face, FaceFit::WHOLE),
            Self::Mouth(face) => sketch.mouth(face, FaceFit::WHOLE),
            Self::Tile => sketch.fill(square(), WHITE, 1.0),
            Self::Crown => sketch.crown(),
            Self::Waves => sketch.waves(),
            Self::Ring => sketch.stroke(PathBuilder::from_circle(0.0, 0.0, RING.0), WHITE, RING.1),
            Self::Dot => sketch.fill(PathBuilder::from_circle(0.0, 0.0, DOT), WHITE, 1.0),
            Self::Hexagon => {
                let corners =
                    [(0.0, -1.0), (0.94, -0.5), (0.94, 0.5), (0.0, 1.0), (-0.94, 0.5), (-0.94, -0.5)];
                sketch.fill(rounded(&corners.map(Point::from), 0.1), WHITE, 1.0)
            }
            Self::Tree => sketch.tree(),
            Self::Sign(sign) => sketch.sign(sign),
            Self::Side(across, down) => sketch.fill(side_of_cell(across, down), WHITE, 1.0),
        }
        Some(sketch.pixmap)
    }
}

/// How far down a figure its face is, and how large, where the figure's side is 2.
#[derive(Clone, Copy)]
pub(crate) struct FaceFit {
    pub(crate) drop: f32,
    pub(crate) scale: f32,
}

impl FaceFit {
    const WHOLE: Self = Self { drop: 0.0, scale: 1.0 };

    const fn of(colour: Colour) -> Self {
        match colour {
            Colour::Red | Colour::Green => Self::WHOLE,
            Colour::Blue => Self { drop: 0.0, scale: 0.8 },
            Colour::Yellow => Self { drop: 0.24, scale: 0.74 },
            Colour::Purple => Self { drop: -0.04, scale: 0.84 },
            Colour::Orange => Self { drop: 0.0, scale: 0.84 },
        }
    }

    fn place(self, (x, y): (f32, f32)) -> (f32, f32) {
        (x * self.scale, y * self.scale + self.drop)
    }

    fn dot(self, x: f32, y: f32, radius: f32) -> Option<Path> {
        let (x, y) = self.place((x, y));
        PathBuilder::from_circle(x, y, radius)
    }

    fn curve(self, points: [(f32, f32); 3]) -> Option<Path> {
        let [from, via, to] = points.map(|point| self.place(point));
        let mut path = PathBuilder::new();
        path.move_to(from.0, from.1);
        path.quad_to(via.0, via.1, to.0, to.1);
        path.finish()
    }
}

/// A canvas whose coordinates run from -1 to 1, with y down.
struct Sketch {
    pixmap: Pixmap,
    side: u32,
}

impl Sketch {
    fn resident(&mut self, colour: Colour, paint: Rgb, face: Face, has_rim: bool) {
        let body = match colour {
            Colour::Red => square(),
            Colour::Green => PathBuilder::from_circle(0.0, 0.0, 0.9),
            Colour::Blue => rounded(&ring(4, |_| 1.1), 0.2),
            Colour::Yellow => rounded(&[(0.0, -1.1), (1.1, 0.84), (-1.1, 0.84)].map(Point::from), 0.17),
            Colour::Purple => heart(),
            Colour::Orange => rounded(&ring(16, |corner| if corner % 2 == 0 { 1.06 } else { 0.66 }), 0.3),
        };
        if has_rim {
            self.stroke(body.clone(), BACKDROP, 0.2);
        }
        self.fill(body.clone(), paint, 1.0);
        if matches!(face, Face::Frowning | Face::Blank { is_unhappy: true }) {
            self.stroke(body, WHITE, self.at_least_pixels(0.14, 1.3).min(0.22));
        }
        if self.side >= SMALLEST_FACE {
            self.eyes(face, FaceFit::of(colour));
            self.mouth(face, FaceFit::of(colour));
        }
    }

    fn cell(&mut self, face: Face) {
        self.fill(square(), WHITE, 1.0);
        if self.side >= SMALLEST_FACE {
            self.eyes(face, FaceFit::WHOLE);
            self.mouth(face, FaceFit::WHOLE);
        }
    }

    fn crown(&mut self) {
        let corners = [
            (-0.5, -0.4),
            (-0.62, -0.96),
            (-0.26, -0.7),
            (0.0, -1.0),
            (0.26, -0.7),
            (0.62, -0.96),
            (0.5, -0.4),
        ];
        let crown = rounded(&corners.map(Point::from), 0.05);
        self.stroke(crown.clone(), INK, 0.12);
        self.fill(crown, GOLD, 1.0);
    }

    fn sign(&mut self, sign: Sign) {
        let (x, y, size) = sign.extent();
        for &(shape, paint) in sign.shapes() {
            let path = match shape {
                Shape::Polygon(corners, rounding) => {
                    rounded(&Vec::from_iter(corners.iter().copied().map(Point::from)), rounding)
                }
                Shape::Box(left, top, right, bottom) => {
                    tiny_skia::Rect::from_ltrb(left, top, right, bottom).map(PathBuilder::from_rect)
                }
                Shape::Disc(x, y, radius) => PathBuilder::from_circle(x, y, radius),
            };
            let place = Transform::from_scale(size, size).post_translate(x, y);
            self.fill(path.and_then(|path| path.transform(place)), paint, 1.0);
        }
    }

    fn waves(&mut self) {
        let mut path = PathBuilder::new();
        path.move_to(-0.8, -0.15);
        path.quad_to(-0.4, 0.45, 0.0, -0.15);
        path.quad_to(0.4, 0.45, 0.8, -0.15);
        self.stroke(path.finish(), WHITE, self.at_least_pixels(0.16, 1.0));
    }

    fn tree(&mut self) {
        self.fill(
            tiny_skia::Rect::from_ltrb(-0.12, 0.2, 0.12, 0.92).map(PathBuilder::from_rect),
            [0x8a, 0x62, 0x3c],
            1.0,
        );
        for (x, y, radius) in [(-0.36, 0.04, 0.42), (0.36, 0.04, 0.42), (0.0, -0.38, 0.52)] {
            self.fill(PathBuilder::from_circle(x, y, radius), [0x58, 0xa8, 0x4e], 1.0);
        }
        self.fill(PathBuilder::from_circle(-0.14, -0.46, 0.24), [0x86, 0xc9, 0x6a], 1.0);
    }

    fn eyes(&mut self, face: Face, fit: FaceFit) {
        let (scale, has_detail) = (fit.scale, self.side >= SMALLEST_DETAIL);
        let (line, eye) =
            (self.at_least_pixels(0.115 * scale, 1.0), self.at_least_pixels(0.125 * scale, 0.95));
        for side in [-1.0, 1.0] {
            let curve = |points: [(f32, f32); 3]| fit.curve(points.map(|(x, y)| (x * side, y)));
            match face {
                Face::Blank { .. } => (),
                Face::Beaming => self.stroke(curve([(0.17, -0.17), (0.33, -0.46), (0.49, -0.17)]), INK, line),
                Face::Startled => {
                    self.fill(fit.dot(0.32 * side, -0.18, 1.9 * eye), WHITE, 1.0);
                    self.fill(fit.dot(0.31 * side, -0.18, 0.85 * eye), INK, 1.0);
                }
                _ => {
                    self.fill(fit.dot(0.32 * side, -0.18, eye), INK, 1.0);
                    if has_detail {
                        self.fill(fit.dot(0.32 * side + 0.04, -0.225, 0.038 * scale), WHITE, 0.9);
                    }
                }
            }
            match face {
                _ if !has_detail => (),
                Face::Smiling | Face::Beaming => {
                    self.fill(fit.dot(0.56 * side, 0.12, 0.125 * scale), WHITE, 0.22)
                }
                Face::Frowning => {
                    self.stroke(curve([(0.5, -0.37), (0.34, -0.4), (0.2, -0.51)]), INK, line * 0.7)
                }
                Face::Startled => {
                    self.stroke(curve([(0.46, -0.52), (0.34, -0.64), (0.2, -0.58)]), INK, line * 0.7)
                }
                Face::Wondering | Face::Blank { .. } => (),
            }
        }
    }

    fn mouth(&mut self, face: Face, fit: FaceFit) {
        let line = self.at_least_pixels(0.115 * fit.scale, 1.0);
        match face {
            Face::Smiling => self.stroke(fit.curve([(-0.34, 0.24), (0.0, 0.62), (0.34, 0.24)]), INK, line),
            Face::Frowning => self.stroke(fit.curve([(-0.32, 0.46), (0.0, 0.1), (0.32, 0.46)]), INK, line),
            Face::Wondering => self.fill(fit.dot(0.0, 0.35, 0.17 * fit.scale), INK, 1.0),
            Face::Startled => {
                self.stroke(fit.curve([(0.0, 0.36), (0.0, 0.4), (0.0, 0.46)]), INK, 0.26 * fit.scale)
            }
            Face::Beaming => {
                let outline = |corners: [(f32, f32); 4], rounding| {
                    rounded(&corners.map(|it| fit.place(it).into()), rounding)
                };
                self.fill(outline([(-0.44, 0.14), (0.44, 0.14), (0.26, 0.66), (-0.26, 0.66)], 0.4), INK, 1.0);
                self.fill(
                    outline([(-0.17, 0.42), (0.17, 0.42), (0.19, 0.61), (-0.19, 0.61)], 0.5),
                    TONGUE,
                    1.0,
                );
            }
            Face::Blank { .. } => (),
        }
    }

    fn at_least_pixels(&self, length: f32, pixels: f32) -> f32 {
        length.max(2.0 * pixels / self.side as f32)
    }

    fn transform(&self) -> Transform {
        let half = self.side as f32 / 2.0;
        Transform::from_scale(half, half).post_translate(half, half)
    }

    fn fill(&mut self, path: Option<Path>, colour: Rgb, opacity: f32) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &brush(colour, opacity), FillRule::Winding, self.transform(), None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, colour: Rgb, width: f32) {
        let stroke =
            Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        if let Some(path) = path {
            self.pixmap.stroke_path(&path, &brush(colour, 1.0), &stroke, self.transform(), None);
        }
    }
}

pub(super) fn brush([red, green, blue]: Rgb, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
    paint
}

fn square() -> Option<Path> {
    rounded(&[(-0.86, -0.86), (0.86, -0.86), (0.86, 0.86), (-0.86, 0.86)].map(Point::from), 0.25)
}

pub(super) fn side_of_cell(across: i8, down: i8) -> Option<Path> {
    let ends = |way: i8| [(-1.0, -0.84), (-1.0, 1.0), (0.84, 1.0)][(way.signum() + 1) as usize];
    let ((left, right), (top, bottom)) = (ends(across), ends(down));
    tiny_skia::Rect::from_ltrb(left, top, right, bottom).map(PathBuilder::from_rect)
}

fn heart() -> Option<Path> {
    let corners = [
        (0.0, -0.52),
        (0.42, -0.98),
        (1.04, -0.6),
        (0.9, 0.18),
        (0.0, 1.04),
        (-0.9, 0.18),
        (-1.04, -0.6),
        (-0.42, -0.98),
    ];
    rounded(&corners.map(Point::from), 0.36)
}

/// Corners spaced evenly around the centre, starting from the top.
fn ring(corners: u32, radius: impl Fn(u32) -> f32) -> Vec<Point> {
    let corner = |index| {
        let (sine, cosine) = (TAU * index as f32 / corners as f32).sin_cos();
        Point::from_xy(sine * radius(index), -cosine * radius(index))
    };
    (0..corners).map(corner).collect()
}

/// A polygon with `rounding` of each side's length given over to the curve at either end.
fn rounded(corners: &[Point], rounding: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (index, corner) in corners.iter().enumerate() {
        let towards = |other: usize| {
            let other = corners[other % corners.len()];
            (corner.x + (other.x - corner.x) * rounding, corner.y + (other.y - corner.y) * rounding)
        };
        let (enter, leave) = (towards(index + corners.len() - 1), towards(index + 1));
        if index == 0 {
            path.move_to(enter.0, enter.1);
        }
        path.line_to(enter.0, enter.1);
        path.quad_to(corner.x, corner.y, leave.0, leave.1);
    }
    path.close();
    path.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_colours_share_a_silhouette() {
        let silhouettes = Colour::ALL.map(|colour| {
            let image = Art::Resident(colour, Face::Smiling).draw(Palette::default(), 40);
            image.pixels().map(|pixel| pixel[3] > 127).collect::<Vec<_>>()
        });
        for (index, one) in silhouettes.iter().enumerate() {
            for other in &silhouettes[..index] {
                assert!(one.iter().zip(other).filter(|(a, b)| a != b).count() > 100);
            }
        }
    }
}
