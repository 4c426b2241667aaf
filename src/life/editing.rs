//! Changing many cells at once by hand, in the same way on either kind of board.

use bevy::math::{I64Vec2, IVec2};

use super::{
    Board, CellRule, CellSet, LifeError, Pattern, RuleText, Space,
    tile::{Tile, TileKey},
};
use crate::{
    grid::{CellRect, Clock, Position},
    picture::Texels,
};

/// What Life's board and Survival's have in common.
pub(crate) trait Cells: Board {
    fn clock(&self) -> &Clock;
    fn cell_rule(&self) -> CellRule;
    fn set_cell_rule(&mut self, rule: CellRule) -> Result<(), LifeError>;
    fn space(&self) -> Space;
    /// 0 if `cell` is dead, 1 if it is alive, and more if it is dying.
    fn state(&self, cell: Position) -> u8;
    fn set(&mut self, cell: Position, is_alive: bool) -> Result<(), LifeError>;
    fn cell_set(&self) -> CellSet;
    /// These three are as a [`CellSet`]'s, and copy no more than they must.
    fn within(&self, area: &CellRect) -> Result<Pattern, LifeError>;
    fn live_bounds(&self) -> CellRect;
    fn shade(&self, texels: &Texels) -> Vec<u8>;
    /// Kills whatever is in `cleared`, then adds `added`, which a torus wraps and a wall refuses.
    fn overlay(&mut self, cleared: &CellRect, added: &Pattern) -> Result<(), LifeError>;
    /// How many of `steps` steps can be made without a noticeable pause. It is at least one.
    fn quick_steps(&self, steps: u64) -> u64;
    /// The rectangle that is drawn as the ground, unless that is the whole plane.
    fn ground(&self) -> Option<CellRect>;
    /// The generation that a pattern file gives it.
    fn generation(&self) -> u128;

    /// The rule as `--rule` takes it, with the world after it if no other flag can say that.
    fn spelling(&self) -> String {
        RuleText::spell(self.cell_rule(), self.space().surface().map_or(Space::Open, |_| self.space()))
    }

    /// Whether its cells are better kept as a tree than as tiles.
    fn is_vast(&self) -> bool {
        false
    }

    /// Whether the live cells are founders that cannot die.
    fn is_immune(&self) -> bool {
        false
    }

    /// Where the live neighbours of `cell` are, from it.
    fn live_offsets(&self, cell: Position) -> Vec<IVec2> {
        let mut offsets = self.cell_rule().offsets();
        offsets.retain(|&offset| self.state(cell.offset(offset)) == 1);
        offsets
    }

    /// The state that the rule would give `cell`.
    fn next_state(&self, cell: Position) -> u8 {
        self.cell_rule().next_state(self.state(cell), self.live_offsets(cell).into_iter())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise,
    LeftToRight,
    TopToBottom,
}

impl Turn {
    fn of(self, cells: &Pattern) -> Pattern {
        let tiles = cells.tiles().map(|(key, tile)| {
            let mut turned = Tile::EMPTY;
            for (_, row, bit) in tile.cells(key).map(|cell| TileKey::locate(self.apply(cell))) {
                turned.0[row] |= bit;
            }
            (TileKey::locate(self.apply(key.cell(0, 0))).0, turned)
        });
        Pattern::from_tiles(tiles).with_fading(cells.fading.iter().map(|digit| self.of(digit)).collect())
    }

    /// Turns or flips about the corner between the cells -1 and 0, so that whole tiles go to whole tiles.
    const fn apply(self, Position { x, y }: Position) -> Position {
        match self {
            Self::Clockwise => Position::new(!y, x),
            Self::LeftToRight => Position::new(!x, y),
            Self::TopToBottom => Position::new(x, !y),
        }
    }
}

/// A rectangle of cells that has been lifted off a board. Its top left corner is (0, 0).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clip {
    pub(crate) cells: Pattern,
    extent: I64Vec2,
}

impl Clip {
    pub(crate) fn of(pattern: &Pattern, area: &CellRect) -> Result<Self, LifeError> {
        Ok(Self { cells: pattern.within(area).shifted(-area.top_left())?, extent: area.extent() })
    }

    /// Where it lies when its middle is on `middle`.
    pub(crate) fn area_around(&self, middle: I64Vec2) -> CellRect {
        CellRect::at(middle - self.extent / 2, self.extent)
    }

    pub(crate) fn turned(&self, turn: Turn) -> Result<Self, LifeError> {
        let cells = turn.of(&self.cells);
        let I64Vec2 { x: width, y: height } = self.extent;
        let (back, extent) = match turn {
            Turn::Clockwise => ((height, 0), (height, width)),
            Turn::LeftToRight => ((width, 0), (width, height)),
            Turn::TopToBottom => ((0, height), (width, height)),
        };
        Ok(Self { cells: cells.shifted(back.into())?, extent: extent.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        grid::Edges,
        life::{LifeBoard, LifeSettings, formats::read_pattern, schedule::Variant},
    };

    fn pattern(text: &str) -> Pattern {
        read_pattern(text).unwrap().cells
    }

    #[test]
    fn a_clip_turns_and_flips_with_its_empty_margin() {
        let area = CellRect { columns: 62..66, rows: -1..1 };
        let clip = Clip::of(&pattern("OOO.\nO...").shifted(area.top_left()).unwrap(), &area).unwrap();
        for (turn, rows) in [
            (Turn::Clockwise, "OO\n.O\n.O\n.."),
            (Turn::LeftToRight, ".OOO\n...O"),
            (Turn::TopToBottom, "O...\nOOO."),
        ] {
            assert_eq!(clip.turned(turn).unwrap().cells, pattern(rows), "{turn:?}");
        }
    }

    #[test]
    fn four_turns_in_place_bring_back_a_clip_that_spans_tiles() {
        let first = CellRect { columns: -3..148, rows: 10..80 };
        let cells = first.cells().filter(|cell| (cell.x * 7 + cell.y * cell.y) % 5 == 0).collect();
        let original = Clip::of(&cells, &first).unwrap();
        let (clip, area) = (0..4).fold((original.clone(), first.clone()), |(clip, area), _| {
            let turned = clip.turned(Turn::Clockwise).unwrap();
            let area = turned.area_around(area.middle());
            (turned, area)
        });
        assert_eq!((clip, area), (original, first));
    }

    #[test]
    fn an_overlay_wraps_on_a_torus_and_is_refused_whole_at_a_wall() {
        let corner = pattern("OO\nOO").shifted((3, -1).into()).unwrap();
        let board = |edges| {
            let start = pattern("....\nOOO.");
            LifeBoard::new(&LifeSettings { edges, size: "4".parse().unwrap(), ..LifeSettings::open(start) })
                .unwrap()
        };
        let (mut torus, mut walled) = (board(Edges::Torus), board(Edges::Walls));
        let cleared = CellRect::from(Position::new(1, 1));
        torus.overlay(&cleared, &corner).unwrap();
        assert_eq!(torus.pattern().to_string(), "O..O\nO.O.\n....\nO..O\n");
        assert!(walled.overlay(&cleared, &corner).is_err());
        assert_eq!(walled.live_count(), 3);
    }
}
