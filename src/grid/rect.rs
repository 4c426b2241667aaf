//! Rectangles of cells.

use std::ops::Range;

use bevy::math::I64Vec2;

use super::{Position, Size};

/// A rectangle of cells. Its sides may be longer than a [`Position`] can count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellRect {
    /// From the left column to just past the right one.
    pub columns: Range<i64>,
    /// From the top row to just past the bottom one.
    pub rows: Range<i64>,
}

impl CellRect {
    /// Every cell of an open world.
    pub(crate) fn plane() -> Self {
        let farthest = I64Vec2::splat(Position::FARTHEST.into());
        Self::at(-farthest, 2 * farthest)
    }

    /// The number of columns.
    pub fn width(&self) -> u64 {
        (self.columns.end - self.columns.start).max(0) as u64
    }

    /// The number of rows.
    pub fn height(&self) -> u64 {
        (self.rows.end - self.rows.start).max(0) as u64
    }

    /// The number of cells.
    pub fn area(&self) -> u64 {
        self.width().saturating_mul(self.height())
    }

    /// Whether `cell` is inside.
    pub fn contains(&self, cell: Position) -> bool {
        self.columns.contains(&cell.x.into()) && self.rows.contains(&cell.y.into())
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Position> + use<> {
        let columns = self.columns.clone();
        self.rows.clone().flat_map(move |y| columns.clone().map(move |x| Position::new(x as i32, y as i32)))
    }

    pub(crate) fn top_left(&self) -> I64Vec2 {
        I64Vec2::new(self.columns.start, self.rows.start)
    }

    pub(crate) fn extent(&self) -> I64Vec2 {
        I64Vec2::new(self.width() as i64, self.height() as i64)
    }

    pub(crate) fn middle(&self) -> I64Vec2 {
        self.top_left() + self.extent() / 2
    }

    pub(crate) fn at(top_left: I64Vec2, extent: I64Vec2) -> Self {
        Self { columns: top_left.x..top_left.x + extent.x, rows: top_left.y..top_left.y + extent.y }
    }

    pub(crate) fn covers(&self, other: &Self) -> bool {
        other.area() == 0 || self.intersect(other) == *other
    }

    pub(crate) fn intersect(&self, other: &Self) -> Self {
        let overlap =
            |a: &Range<i64>, b: &Range<i64>| a.start.max(b.start)..a.end.min(b.end).max(a.start.max(b.start));
        Self { columns: overlap(&self.columns, &other.columns), rows: overlap(&self.rows, &other.rows) }
    }

    /// The smallest rectangle around the cells of both.
    pub(crate) fn union(&self, other: &Self) -> Self {
        let span = |a: &Range<i64>, b: &Range<i64>| a.start.min(b.start)..a.end.max(b.end);
        match (self.area(), other.area()) {
            (_, 0) => self.clone(),
            (0, _) => other.clone(),
            _ => Self { columns: span(&self.columns, &other.columns), rows: span(&self.rows, &other.rows) },
        }
    }

    /// This rectangle with `margin` more cells on every side.
    pub(crate) fn grown(&self, margin: i64) -> Self {
        Self::at(self.top_left() - margin, self.extent() + 2 * margin)
    }
}

impl From<Size> for CellRect {
    fn from(size: Size) -> Self {
        Self { columns: 0..size.width().into(), rows: 0..size.height().into() }
    }
}

impl From<Position> for CellRect {
    fn from(Position { x, y }: Position) -> Self {
        Self::at(I64Vec2::new(x.into(), y.into()), I64Vec2::ONE)
    }
}
