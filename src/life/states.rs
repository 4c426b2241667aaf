//! The states of a [`Pattern`]'s cells, under a rule that has more than two.

use std::collections::BTreeSet;

use bevy::math::I64Vec2;

use super::{
    CellRule, LifeError, Pattern,
    tile::{SIDE, Tile, TileKey},
};
use crate::grid::Position;

impl Pattern {
    /// 0 for a dead cell, 1 for a live one, and more for one that is dying under a [`CellRule`].
    /// Unlike a board, a pattern takes any cell that is not in state 0 to be alive in its other methods.
    pub fn state(&self, cell: Position) -> u8 {
        let digits = self.fading.iter().rev().fold(0, |age, digit| age << 1 | u8::from(digit.contains(cell)));
        if self.contains(cell) { digits.saturating_add(1) } else { 0 }
    }

    /// Puts `cell` in a [`state`](Self::state).
    pub fn set_state(&mut self, cell: Position, state: u8) {
        self.set(cell, state > 0);
        self.digits_of(state).for_each(|digit| digit.set(cell, true));
    }

    /// The planes of `fading` that hold a cell in `state`. Any that are missing are made.
    fn digits_of(&mut self, state: u8) -> impl Iterator<Item = &mut Self> {
        let age = state.saturating_sub(1);
        self.fading.resize(self.fading.len().max((u8::BITS - age.leading_zeros()) as usize), Self::default());
        (0..).zip(&mut self.fading).filter(move |(place, _)| age >> place & 1 == 1).map(|(_, digit)| digit)
    }

    /// As [`add_run`](Self::add_run), in a `state`, on cells that are dead.
    pub(crate) fn add_run_in(&mut self, state: u8, start: I64Vec2, length: i64) -> Result<(), LifeError> {
        self.add_run(start, length)?;
        self.digits_of(state).try_for_each(|digit| digit.add_run(start, length))
    }

    pub(crate) fn has_dying_cells(&self) -> bool {
        !self.fading.is_empty()
    }

    pub(crate) fn in_state_one(&self) -> Self {
        Self::from_tiles(self.tiles().map(|(key, tile)| {
            let mut live = *tile;
            for digit in self.fading.iter().filter_map(|digit| digit.tile(key)) {
                live.0.iter_mut().zip(&digit.0).for_each(|(live, dying)| *live &= !dying);
            }
            (key, live)
        }))
    }

    /// Without the cells in any state that a rule of so many `states` lacks.
    pub(crate) fn limited_to(&self, states: u16) -> Self {
        let (first_lacked, places) = (usize::from(states - 1), self.fading.len());
        if first_lacked >> places > 0 {
            return self.clone();
        }
        let lacked = self.tiles().map(|(key, _)| {
            // Whether a cell's age is at least the first that is lacked, in the digits so far.
            let mut is_lacked = [u64::MAX; SIDE];
            for (place, digit) in self.fading.iter().enumerate() {
                for (is_lacked, digit) in is_lacked.iter_mut().zip(digit.tile(key).unwrap_or(&Tile::EMPTY).0)
                {
                    *is_lacked =
                        if first_lacked >> place & 1 == 1 { *is_lacked & digit } else { *is_lacked | digit };
                }
            }
            (key, Tile(is_lacked))
        });
        self.clone().without(&Self::from_tiles(lacked))
    }

    /// What to tell a user who puts it under `rule`, if that lacks some of its states.
    pub(crate) fn note_on_states_lost(&self, rule: CellRule) -> Option<String> {
        let states = rule.states();
        (self.has_dying_cells() && self.limited_to(states) != *self)
            .then(|| format!("{rule} has only {states} states, and cells in any other were left out"))
    }

    /// The next step, given the cells that a rule of two states would have `alive` after those in state 1.
    pub(super) fn faded(&self, alive: &Self, states: u16) -> Self {
        let keys: BTreeSet<TileKey> = self.tiles().chain(alive.tiles()).map(|(key, _)| key).collect();
        let (last, places) = (states - 1, (states - 1).ilog2() as usize + 1);
        let (mut filled, mut planes) = (Vec::new(), vec![Vec::new(); places]);
        for key in keys {
            let tile_of = |cells: Option<&Self>| cells.and_then(|it| it.tile(key)).unwrap_or(&Tile::EMPTY).0;
            let (before, alive) = (tile_of(Some(self)), tile_of(Some(alive)));
            let mut digits: Vec<_> = (0..places).map(|place| tile_of(self.fading.get(place))).collect();
            // One is added to the age of each cell that is dying or starts to. Those that reach the last are gone.
            let mut carry: [u64; SIDE] = std::array::from_fn(|row| before[row] & !alive[row]);
            digits.iter().for_each(|digit| (0..SIDE).for_each(|row| carry[row] |= digit[row]));
            let mut gone = carry;
            for (place, digit) in digits.iter_mut().enumerate() {
                let unless = u64::from(last >> place & 1).wrapping_sub(1);
                for row in 0..SIDE {
                    (digit[row], carry[row]) = (digit[row] ^ carry[row], digit[row] & carry[row]);
                    gone[row] &= digit[row] ^ unless;
                }
            }
            let kept = |cells: &dyn Fn(usize) -> u64| {
                (key, Tile(std::array::from_fn(|row| cells(row) & !gone[row])))
            };
            filled.push(kept(&|row| before[row] | alive[row]));
            planes.iter_mut().zip(&digits).for_each(|(plane, digit)| plane.push(kept(&|row| digit[row])));
        }
        let planes = planes.into_iter().map(|plane| Self::from_tiles(plane.into_iter()));
        Self::from_tiles(filled.into_iter()).with_fading(planes.collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_keeps_just_the_states_that_it_has() {
        let up_to = |states: u16| {
            let mut cells = Pattern::default();
            (1..states).for_each(|state| cells.set_state(Position::new(state.into(), 0), state as u8));
            cells
        };
        for (had, kept) in [3, 5, 40, 256].into_iter().flat_map(|had| (2..=256).map(move |kept| (had, kept)))
        {
            assert_eq!(up_to(had).limited_to(kept), up_to(had.min(kept)), "{had} to {kept}");
        }
    }
}
