//! Larger than Life: birth and survival on a range of counts, in a neighbourhood of any radius.

use std::ops::RangeInclusive;

use bevy::math::IVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RangedRule {
    pub(crate) radius: u32,
    pub(crate) outline: Outline,
    /// Whether a live cell is in its own count.
    pub(crate) counts_itself: bool,
    /// The least count and the most.
    pub(crate) birth: [u32; 2],
    pub(crate) survival: [u32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Outline {
    Square,
    Diamond,
    Circle,
}

impl Outline {
    pub(crate) const ALL: [Self; 3] = [Self::Square, Self::Diamond, Self::Circle];

    /// What follows the `N` in a rule.
    pub(crate) const fn letter(self) -> char {
        ['M', 'N', 'C'][self as usize]
    }
}

impl RangedRule {
    pub(crate) const LARGEST_RADIUS: u32 = 500;

    /// How far the neighbourhood reaches up and down, so many columns to one side.
    pub(crate) fn half_height(&self, across: i32) -> i32 {
        let radius = self.radius as i32;
        match self.outline {
            Outline::Square => radius,
            Outline::Diamond => radius - across.abs(),
            // The circle's radius is half a cell more.
            Outline::Circle => (radius * radius + radius - across * across).isqrt(),
        }
    }

    pub(crate) fn across(&self) -> RangeInclusive<i32> {
        -(self.radius as i32)..=self.radius as i32
    }

    /// The cells of the neighbourhood, with its middle.
    pub(crate) fn area(&self) -> u32 {
        self.across().map(|across| 2 * self.half_height(across) as u32 + 1).sum()
    }

    pub(crate) fn offsets(self) -> impl Iterator<Item = IVec2> {
        let column = move |x| (-self.half_height(x)..=self.half_height(x)).map(move |y| IVec2::new(x, y));
        self.across().flat_map(column).filter(|&offset| offset != IVec2::ZERO)
    }

    pub(crate) fn lives(&self, is_alive: bool, neighbours: u32) -> bool {
        let [least, most] = if is_alive { self.survival } else { self.birth };
        (least..=most).contains(&(neighbours + u32::from(is_alive && self.counts_itself)))
    }
}
