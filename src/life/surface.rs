//! Worlds whose edges are joined with a shift or a twist, or that have no end one way.

use bevy::math::IVec2;

use crate::{
    grid::{Edges, Position, Size},
    language::tr_noop,
};

/// An upright one has its twist on the left and right edges, or has no top and bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    /// A torus. Whatever crosses the bottom moves so far right, or whatever crosses the right so far down.
    Shifted(IVec2),
    Klein {
        is_upright: bool,
        is_shifted: bool,
    },
    Cross,
    /// The top is joined to the left, and the right to the bottom.
    Sphere,
    Tube {
        is_upright: bool,
    },
    Strip {
        is_upright: bool,
    },
}

impl Surface {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Shifted(_) => tr_noop("shifted torus"),
            Self::Klein { .. } => tr_noop("Klein bottle"),
            Self::Cross => tr_noop("cross-surface"),
            Self::Sphere => tr_noop("sphere"),
            Self::Tube { .. } => tr_noop("tube"),
            Self::Strip { .. } => tr_noop("strip"),
        }
    }

    pub(crate) const fn edges(self) -> Edges {
        if matches!(self, Self::Strip { .. }) { Edges::Walls } else { Edges::Torus }
    }

    /// The axis that has no end, if there is one: 0 is across, and 1 down.
    pub(crate) const fn endless_axis(self) -> Option<usize> {
        if let Self::Tube { is_upright } | Self::Strip { is_upright } = self {
            Some(is_upright as usize)
        } else {
            None
        }
    }

    /// The cell that one beyond the edge stands for. These are Golly's joins.
    pub(super) fn across_edge(self, size: Size, Position { x, y }: Position) -> Option<Position> {
        let (width, height, x, y) =
            (i64::from(size.width()), i64::from(size.height()), i64::from(x), i64::from(y));
        let (laps_across, laps_down) = (x.div_euclid(width), y.div_euclid(height));
        let twisted = |place: i64, laps: i64, shift: bool| {
            if laps % 2 == 0 { place } else { i64::from(shift) - 1 - place }
        };
        let (x, y) = match self {
            Self::Strip { .. } => return None,
            Self::Tube { is_upright: true } => {
                return Some(Position::new(x.rem_euclid(width) as i32, y as i32));
            }
            Self::Tube { is_upright: false } => {
                return Some(Position::new(x as i32, y.rem_euclid(height) as i32));
            }
            Self::Shifted(shift) => {
                (x + laps_down * i64::from(shift.x), y + laps_across * i64::from(shift.y))
            }
            Self::Klein { is_upright: true, is_shifted } => {
                (x, twisted(y, laps_across, is_shifted && height % 2 == 0))
            }
            Self::Klein { is_upright: false, is_shifted } => {
                (twisted(x, laps_down, is_shifted && width % 2 == 0), y)
            }
            Self::Cross => (twisted(x, laps_down, false), twisted(y, laps_across, false)),
            Self::Sphere => {
                let (near_x, near_y) = (x.clamp(0, width - 1), y.clamp(0, height - 1));
                if (x - near_x).abs().max((y - near_y).abs()) > 1 {
                    return None;
                }
                if x != near_x && y != near_y { (near_x, near_y) } else { (near_y, near_x) }
            }
        };
        Some(Position::new(x.rem_euclid(width) as i32, y.rem_euclid(height) as i32))
    }

    /// What follows the colon after a rule.
    pub(super) fn suffix(self, size: Size) -> String {
        let (width, height) = (size.width(), size.height());
        let shift = |by: i32| if by == 0 { String::new() } else { format!("{by:+}") };
        match self {
            Self::Shifted(by) => format!("T{width}{},{height}{}", shift(by.x), shift(by.y)),
            Self::Klein { is_upright: false, is_shifted } => {
                format!("K{width}*{},{height}", shift(is_shifted.into()))
            }
            Self::Klein { is_upright: true, is_shifted } => {
                format!("K{width},{height}*{}", shift(is_shifted.into()))
            }
            Self::Cross => format!("C{width},{height}"),
            Self::Sphere => format!("S{width}"),
            Self::Tube { is_upright } | Self::Strip { is_upright } => {
                let letter = if self.edges() == Edges::Torus { 'T' } else { 'P' };
                if is_upright { format!("{letter}{width},0") } else { format!("{letter}0,{height}") }
            }
        }
    }
}
