//! An index beside Survival's bit tiles, with each cell's neighbours already counted.
//!
//! Most tests change nothing, and with this each costs one byte read. It also knows how many cells
//! a test would change, and so when the world has frozen.

use crate::{
    grid::{CellRect, Position},
    life::{LifeRule, Outcome, Pattern, Space, engine::kernel::REACH},
};

/// A cell's count of live neighbours, with [`ALIVE`] and [`PICKABLE`].
pub(super) type Code = u8;

const NEIGHBOURS: Code = 0x1f;
const ALIVE: Code = 0x20;
const PICKABLE: Code = 0x40;

pub(super) const fn is_alive(code: Code) -> bool {
    code & ALIVE != 0
}

pub(super) const fn neighbours(code: Code) -> u8 {
    code & NEIGHBOURS
}

#[derive(Clone)]
pub(super) struct Field {
    space: Space,
    rule: LifeRule,
    /// The rectangle that cells are picked from.
    area: CellRect,
    /// What `codes` covers: the area, its neighbours, and in an open world some room to grow.
    stored: CellRect,
    codes: Vec<Code>,
    /// From a cell's place in `codes` to those of its neighbours.
    strides: Vec<isize>,
    /// For each code, whether a test would change the cell.
    is_restless: [bool; 256],
    restless: u64,
}

impl Field {
    pub(super) fn new(space: Space, rule: LifeRule, area: CellRect, live: &Pattern, can_die: bool) -> Self {
        let room = if space == Space::Open { 8 + area.extent().min_element() / 16 } else { 0 };
        let stored = area.grown(REACH as i64 + room);
        let stride =
            |offset: bevy::math::IVec2| offset.y as isize * stored.width() as isize + offset.x as isize;
        let mut field = Self {
            space,
            rule,
            area: CellRect::default(),
            codes: vec![0; stored.area() as usize],
            strides: rule.neighbourhood().offsets().map(stride).collect(),
            stored,
            is_restless: [false; 256],
            restless: 0,
        };
        live.cells().for_each(|cell| field.flip(cell));
        field.widen(area);
        field.judge(can_die);
        field
    }

    pub(super) fn area(&self) -> &CellRect {
        &self.area
    }

    /// Whether no test can change anything.
    pub(super) fn is_frozen(&self) -> bool {
        self.restless == 0
    }

    /// The code of a cell that is in the area or next to it.
    #[inline]
    pub(super) fn code(&self, cell: Position) -> Code {
        self.codes[self.index(cell)]
    }

    #[inline]
    pub(super) fn is_restless(&self, code: Code) -> bool {
        self.is_restless[usize::from(code)]
    }

    /// Works out afresh which cells a test would change.
    pub(super) fn judge(&mut self, can_die: bool) {
        self.is_restless = std::array::from_fn(|code| {
            let code = code as Code;
            let outcome = self.rule.outcome(is_alive(code), neighbours(code));
            code & PICKABLE != 0 && (outcome == Outcome::Born || can_die && outcome.is_change())
        });
        self.restless = self.codes.iter().filter(|&&code| self.is_restless(code)).count() as u64;
    }

    /// Whether there is room to widen the area to `area`.
    pub(super) fn has_room_for(&self, area: &CellRect) -> bool {
        self.stored.covers(&area.grown(REACH as i64))
    }

    /// Makes `area`, which covers the present one, the rectangle that cells are picked from.
    pub(super) fn widen(&mut self, area: CellRect) {
        let old = std::mem::replace(&mut self.area, area.clone());
        for y in area.rows {
            let (start, end) = (area.columns.start, area.columns.end);
            let known = if old.rows.contains(&y) { old.columns.clone() } else { end..end };
            for x in (start..known.start).chain(known.end..end) {
                self.update(self.index(Position::new(x as i32, y as i32)), |code| code | PICKABLE);
            }
        }
    }

    /// Brings a dead cell of the area to life, or kills a live one.
    pub(super) fn flip(&mut self, cell: Position) {
        let index = self.index(cell);
        self.update(index, |code| code ^ ALIVE);
        let change = if is_alive(self.codes[index]) { 1 } else { Code::MAX };
        let count = |code: Code| code.wrapping_add(change);
        match self.space {
            Space::Torus(size) if !CellRect::from(size).covers(&CellRect::from(cell).grown(REACH as i64)) => {
                for offset in self.rule.neighbourhood().offsets() {
                    self.update(self.index(size.wrap(cell.offset(offset))), count);
                }
            }
            _ => {
                for neighbour in 0..self.strides.len() {
                    self.update(index.wrapping_add_signed(self.strides[neighbour]), count);
                }
            }
        }
    }

    #[inline]
    fn update(&mut self, index: usize, change: impl Fn(Code) -> Code) {
        let (old, new) = (self.codes[index], change(self.codes[index]));
        self.codes[index] = new;
        self.restless = self.restless + u64::from(self.is_restless(new)) - u64::from(self.is_restless(old));
    }

    #[inline]
    fn index(&self, cell: Position) -> usize {
        let CellRect { columns, rows } = &self.stored;
        ((i64::from(cell.y) - rows.start) * (columns.end - columns.start) + i64::from(cell.x) - columns.start)
            as usize
    }
}
