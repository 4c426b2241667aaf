//! The small pictures of buildings and badges, as shapes for `art.rs` to fill.

use super::Rgb;

/// A small picture that a behaviour can [mark](crate::city::Mark::sign) a cell with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sign {
    /// A schoolhouse.
    School,
    /// A tree and a bench.
    Park,
    /// A block of flats.
    Flats,
    /// Planks.
    Bridge,
    /// A key.
    Key,
    /// A coin, in the bottom left corner, clear of any face.
    Coin,
    /// A heart, in the top right corner.
    Heart,
}

/// Coordinates run from -1 to 1, with y down.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// Its corners, and how much of each side is given over to rounding them.
    Polygon(&'static [(f32, f32)], f32),
    /// Left, top, right and bottom.
    Box(f32, f32, f32, f32),
    /// Its middle and its radius.
    Disc(f32, f32, f32),
}

const INK: Rgb = [0x16, 0x14, 0x1c];
const CREAM: Rgb = [0xfb, 0xf3, 0xdf];
const BLUE: Rgb = [0x4f, 0x9d, 0xf0];
const VIOLET: Rgb = [0xb9, 0x8c, 0xf5];
const LEAF: Rgb = [0x3f, 0x9a, 0x45];
const WOOD: Rgb = [0xc9, 0x93, 0x55];
const BARK: Rgb = [0x7a, 0x52, 0x2e];
const GOLD: Rgb = [0xff, 0xd2, 0x4a];
const PINK: Rgb = [0xff, 0xc4, 0xe1];

const PLOT: Shape = Shape::Polygon(&[(-0.98, -0.98), (0.98, -0.98), (0.98, 0.98), (-0.98, 0.98)], 0.16);

impl Sign {
    /// The middle and the half width of the part of the cell that it takes.
    pub(crate) const fn extent(self) -> (f32, f32, f32) {
        match self {
            Self::Coin => (-0.66, 0.66, 0.34),
            Self::Heart => (0.52, -0.54, 0.48),
            _ => (0.0, 0.0, 1.0),
        }
    }

    /// From the back to the front, at full size.
    pub(super) const fn shapes(self) -> &'static [(Shape, Rgb)] {
        use Shape::*;
        match self {
            Self::School => &[
                (PLOT, CREAM),
                (Box(-0.56, -0.1, 0.56, 0.72), BLUE),
                (Polygon(&[(0.0, -0.84), (0.9, -0.04), (-0.9, -0.04)], 0.1), INK),
                (Disc(0.0, -0.32, 0.17), GOLD),
                (Box(-0.14, 0.24, 0.14, 0.72), INK),
                (Box(-0.44, 0.14, -0.24, 0.38), CREAM),
                (Box(0.24, 0.14, 0.44, 0.38), CREAM),
            ],
            Self::Park => &[
                (PLOT, CREAM),
                (Box(-0.36, 0.0, -0.16, 0.76), BARK),
                (Disc(-0.52, -0.1, 0.3), LEAF),
                (Disc(0.0, -0.1, 0.3), LEAF),
                (Disc(-0.26, -0.42, 0.38), LEAF),
                (Disc(0.56, -0.56, 0.2), GOLD),
                (Box(0.06, 0.3, 0.8, 0.41), BARK),
                (Box(0.06, 0.48, 0.8, 0.58), BARK),
                (Box(0.14, 0.3, 0.24, 0.76), BARK),
                (Box(0.62, 0.3, 0.72, 0.76), BARK),
            ],
            Self::Flats => &[
                (PLOT, CREAM),
                (Box(-0.56, -0.62, 0.56, 0.76), VIOLET),
                (Box(-0.66, -0.78, 0.66, -0.6), INK),
                (Box(-0.38, -0.44, -0.08, -0.16), INK),
                (Disc(0.23, -0.3, 0.16), INK),
                (Disc(-0.23, 0.12, 0.16), INK),
                (Box(0.08, -0.02, 0.38, 0.26), INK),
                (Box(-0.13, 0.42, 0.13, 0.76), CREAM),
            ],
            Self::Bridge => &[
                (PLOT, CREAM),
                (Box(-0.8, 0.3, 0.8, 0.76), BLUE),
                (Box(-0.8, -0.2, 0.8, 0.46), WOOD),
                (Disc(0.0, 0.4, 0.42), CREAM),
                (Box(-0.5, 0.46, 0.5, 0.76), BLUE),
                (Box(-0.5, 0.76, 0.5, 0.86), CREAM),
                (Box(-0.84, -0.56, 0.84, -0.44), BARK),
                (Box(-0.74, -0.56, -0.62, -0.2), BARK),
                (Box(-0.06, -0.56, 0.06, -0.2), BARK),
                (Box(0.62, -0.56, 0.74, -0.2), BARK),
            ],
            Self::Key => &[
                (PLOT, CREAM),
                (Disc(-0.4, 0.0, 0.42), INK),
                (Box(-0.1, -0.13, 0.82, 0.13), INK),
                (Box(0.3, 0.0, 0.48, 0.4), INK),
                (Box(0.62, 0.0, 0.82, 0.46), INK),
                (Disc(-0.42, 0.0, 0.2), GOLD),
            ],
            Self::Coin => &[
                (Disc(0.0, 0.0, 1.0), INK),
                (Disc(0.0, 0.0, 0.8), GOLD),
                (Box(-0.12, -0.42, 0.12, 0.42), BARK),
            ],
            Self::Heart => &[
                (Disc(-0.42, -0.32, 0.58), INK),
                (Disc(0.42, -0.32, 0.58), INK),
                (Polygon(&[(-0.95, 0.02), (0.0, -0.3), (0.95, 0.02), (0.0, 1.04)], 0.08), INK),
                (Disc(-0.39, -0.3, 0.43), PINK),
                (Disc(0.39, -0.3, 0.43), PINK),
                (Polygon(&[(-0.76, -0.04), (0.0, -0.3), (0.76, -0.04), (0.0, 0.78)], 0.06), PINK),
            ],
        }
    }
}
