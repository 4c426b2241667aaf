//! One moment of a world that may be far too large for tiles, and reading from it without expanding it.

use bevy::math::{DVec2, I64Vec2};

use super::Leaf;
use crate::{
    grid::{CellRect, Position},
    life::{LifeError, Pattern},
    picture::Texels,
};

/// Squares of one size are numbered together, and 0 is the empty one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Quadtree {
    pub(in crate::life) leaves: Vec<Leaf>,
    /// The quarters of each square in reading order, for sides of 32, 64 and so on. The last square is the whole.
    pub(in crate::life) levels: Vec<Vec<[u32; 4]>>,
    /// From 0 to 255 for each square of each level.
    densities: Vec<Vec<u8>>,
    population: u64,
    bounds: CellRect,
}

/// Where a square is, in a visit.
#[derive(Clone, Copy)]
struct Place {
    corner: I64Vec2,
    side: i64,
    id: usize,
}

impl Quadtree {
    /// The top left cell of the whole's last quarter, as in Golly's files.
    pub(in crate::life) const MIDDLE: I64Vec2 = I64Vec2::Y;
    /// With so many, the whole is 2⁶² cells across.
    pub(in crate::life) const MOST_LEVELS: usize = 58;

    pub(super) fn new(leaves: Vec<Leaf>, levels: Vec<Vec<[u32; 4]>>) -> Result<Self, LifeError> {
        let survey = |leaf: &Leaf| {
            let used = leaf.iter().fold(0, |used, row| used | row);
            let rows = leaf.iter().position(|&it| it != 0).zip(leaf.iter().rposition(|&it| it != 0));
            let bounds = rows.map(|(top, bottom)| CellRect {
                columns: used.trailing_zeros().into()..i64::from(used.ilog2()) + 1,
                rows: top as i64..bottom as i64 + 1,
            });
            (leaf.iter().map(|row| u64::from(row.count_ones())).sum::<u64>(), bounds.unwrap_or_default())
        };
        let (mut surveys, mut densities) = (Vec::from_iter(leaves.iter().map(survey)), Vec::new());
        for (level, half) in levels.iter().zip((4..).map(|power| 1i64 << power)) {
            let survey = |quarters: &[u32; 4]| {
                let mut filled = (0..).zip(quarters).filter(|&(_, &id)| id != 0);
                filled.try_fold((0u64, CellRect::default()), |(population, bounds), (quarter, &id)| {
                    let (own, within) = &surveys[id as usize];
                    let corner = within.top_left() + half * I64Vec2::new(quarter % 2, quarter / 2);
                    Some((
                        population.checked_add(*own)?,
                        bounds.union(&CellRect::at(corner, within.extent())),
                    ))
                })
            };
            surveys = level.iter().map(survey).collect::<Option<_>>().ok_or(LifeError::Uncountable)?;
            let per_cell = 255.0 / (2.0 * half as f32).powi(2);
            densities.push(surveys.iter().map(|survey| (survey.0 as f32 * per_cell) as u8).collect());
        }
        let (population, within) = surveys.pop().unwrap_or_default();
        let corner = within.top_left() + Self::MIDDLE - (8i64 << levels.len());
        let bounds = if population == 0 { within } else { CellRect::at(corner, within.extent()) };
        Ok(Self { leaves, levels, densities, population, bounds })
    }

    pub(crate) const fn population(&self) -> u64 {
        self.population
    }

    pub(crate) fn bounds(&self) -> CellRect {
        self.bounds.clone()
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(&self.leaves[..]) + self.levels.iter().map(|level| 17 * level.len()).sum::<usize>())
            as u64
    }

    /// Calls `enter` with each square that has a live cell and overlaps `area`, and goes into it if that returns true.
    fn visit(&self, area: &CellRect, mut enter: impl FnMut(Place) -> bool) {
        let (side, id) = (16i64 << self.levels.len(), self.levels.last().map_or(0, |level| level.len() - 1));
        let mut waiting = vec![Place { corner: Self::MIDDLE - side / 2, side, id }];
        while let Some(place @ Place { corner, side, id }) = waiting.pop() {
            let overlaps = corner.cmplt(area.top_left() + area.extent()).all()
                && (corner + side).cmpgt(area.top_left()).all();
            if id != 0 && overlaps && enter(place) && side > 16 {
                let (quarters, side) = (self.levels[side.ilog2() as usize - 5][id], side / 2);
                let corner_of = |quarter: i64| corner + side * I64Vec2::new(quarter % 2, quarter / 2);
                waiting.extend((0..).zip(quarters).map(|(at, id)| Place {
                    corner: corner_of(at),
                    side,
                    id: id as usize,
                }));
            }
        }
    }

    pub(crate) fn is_alive(&self, cell: Position) -> bool {
        let (area, mut is_alive) = (CellRect::from(cell), false);
        self.visit(&area, |Place { corner, side, id }| {
            let within = area.top_left() - corner;
            is_alive |= side == 16 && self.leaves[id][within.y as usize] >> within.x & 1 == 1;
            true
        });
        is_alive
    }

    /// About how many tiles the whole would take. It costs no more than the tree is large.
    pub(crate) fn tile_count(&self) -> u64 {
        let tiles = Vec::from_iter((0..self.levels[1].len()).map(|id| u64::from(id > 0)));
        let counts = self.levels[2..].iter().fold(tiles, |below, level| {
            level.iter().map(|quarters| quarters.iter().map(|&id| below[id as usize]).sum()).collect()
        });
        counts.last().copied().unwrap_or(0)
    }

    /// The cells in `area`, unless they would take more than `most` tiles, or lie beyond the plane.
    pub(crate) fn within(&self, area: &CellRect, most: usize) -> Result<Pattern, LifeError> {
        self.copied(area, most, I64Vec2::ZERO)
    }

    /// A small pattern that has left the plane, moved to the origin so that it can be drawn.
    pub(crate) fn brought_home(&self) -> Option<Pattern> {
        let has_left = !CellRect::plane().covers(&self.bounds);
        has_left.then(|| self.copied(&self.bounds, 2000, -self.bounds.top_left()).ok())?
    }

    fn copied(&self, area: &CellRect, most: usize, shift: I64Vec2) -> Result<Pattern, LifeError> {
        let mut tiles = 0;
        self.visit(area, |place| {
            tiles += usize::from(place.side == 64);
            place.side > 64 && tiles <= most
        });
        if tiles > most {
            return Err(LifeError::Vast);
        }
        let (mut cells, mut outcome) = (Pattern::default(), Ok(()));
        self.visit(area, |Place { corner, side, id }| {
            let rows = if side == 16 { &self.leaves[id][..] } else { &[] };
            let before = |column: i64| (1u64 << (column - corner.x).clamp(0, 16)) - 1;
            let columns = before(area.columns.end) & !before(area.columns.start);
            for (y, &row) in (corner.y..).zip(rows).filter(|(y, _)| area.rows.contains(y)) {
                outcome =
                    outcome.clone().and(cells.add_bits(corner.with_y(y) + shift, u64::from(row) & columns));
            }
            outcome.is_ok()
        });
        outcome.map(|()| cells)
    }

    /// As [`Texels::shade_tiles`]. A square that is no larger than a texel is not looked into.
    pub(crate) fn shade(&self, texels: &Texels) -> Vec<u8> {
        let (area, count) =
            (&texels.area, I64Vec2::new(texels.columns.len() as i64, texels.rows.len() as i64));
        let mut shades = vec![0u8; count.element_product() as usize];
        // A picture that is one texel high or wide may hold far fewer cells that way than the other.
        let is_thin = count.cmple(I64Vec2::ONE);
        let scale = DVec2::select(is_thin, DVec2::ZERO, count.as_dvec2() / area.extent().as_dvec2());
        let cells = area.extent() / count.max(I64Vec2::ONE);
        let grain =
            1i64 << (if is_thin.any() { cells.max_element() } else { cells.min_element() }).max(1).ilog2();
        let mut light = |corner: I64Vec2, density: u32| {
            let texel =
                (((corner - area.top_left()).as_dvec2() + grain as f64 / 2.0) * scale).floor().as_i64vec2();
            if texel.cmpge(I64Vec2::ZERO).all() && texel.cmplt(count).all() {
                let shade = &mut shades[(texel.y * count.x + texel.x) as usize];
                // Sparse machinery is told apart by the square root of its density.
                *shade = (*shade).max((Texels::FAINTEST + 14 * density.isqrt()).min(255) as u8);
            }
        };
        self.visit(area, |Place { corner, side, id }| {
            if side > 16 && side <= grain {
                light(corner, self.densities[side.ilog2() as usize - 5][id].into());
            } else if side == 16 {
                let grain = grain as usize;
                for (top, rows) in (0..).step_by(grain).zip(self.leaves[id].chunks(grain)) {
                    let mut used = u32::from(rows.iter().fold(0, |used, row| used | row));
                    while used != 0 {
                        let left = used.trailing_zeros() as usize / grain * grain;
                        let block = ((1u32 << grain) - 1) << left;
                        let alive: u32 = rows.iter().map(|&row| (u32::from(row) & block).count_ones()).sum();
                        light(corner + I64Vec2::new(left as i64, top), alive * 255 / (grain * grain) as u32);
                        used &= !block;
                    }
                }
            }
            side > grain
        });
        shades
    }
}
