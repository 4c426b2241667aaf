//! Choosing which rectangle of an open world to show.

use bevy::math::I64Vec2;

use crate::grid::CellRect;

/// The frame's least side, which leaves room to draw around a few cells.
const SMALLEST_VIEW: i64 = 28;

/// A rectangle with room around `live`. The `present` one is kept while it still fits well, so that the
/// view does not jump at every small change.
pub(crate) fn framing(live: &CellRect, present: &CellRect) -> CellRect {
    let extent = (live.extent() * 3 / 2 + 4).max(I64Vec2::splat(SMALLEST_VIEW));
    let is_snug =
        present.covers(&live.grown(1)) && present.extent().max_element() <= 2 * extent.max_element();
    if is_snug || live.area() == 0 && present.area() > 0 {
        return present.clone();
    }
    CellRect::at(live.middle() - extent / 2, extent)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_traveller_is_always_in_a_frame_that_seldom_moves() {
        let (mut frame, mut moves) = (CellRect::default(), 0);
        for along in 0..1000 {
            let glider = CellRect::at(I64Vec2::splat(along), I64Vec2::splat(3));
            let next = framing(&glider, &frame);
            moves += u32::from(next != frame);
            frame = next;
            assert!(frame.covers(&glider) && frame.width() < 50);
        }
        assert!(moves < 100, "{moves}");
    }
}
