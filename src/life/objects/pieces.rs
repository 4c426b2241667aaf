//! Parting a pattern into the smallest pieces that do not affect each other.

use std::collections::BTreeMap;

use bevy::math::IVec2;

use super::Object;
use crate::{
    grid::{CellRect, Position},
    life::{CellRule, Pattern},
};

/// Which first cells belong together.
struct Groups(Vec<usize>);

impl Groups {
    fn of(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.of(one), self.of(other));
        self.0[one] = other;
    }
}

/// Whether a rule's patterns can be parted here.
pub(super) fn can_part(rule: CellRule) -> bool {
    rule.states() == 2 && rule.radius() <= 2 && !rule.has_birth_from_nothing()
}

/// Cells that touch start as one piece. Pieces are joined wherever, in so many `steps`, a cell would not be what they
/// make of it one at a time.
pub(super) fn pieces(cells: &Pattern, rule: CellRule, steps: u64) -> Vec<Pattern> {
    let first: BTreeMap<Position, usize> = cells.cells().zip(0..).collect();
    let (mut groups, offsets) = (Groups((0..first.len()).collect()), rule.offsets());
    for (cell, &own) in &first {
        let touching = offsets
            .iter()
            .filter(|it| it.abs().max_element() == 1)
            .filter_map(|&it| first.get(&cell.offset(it)));
        touching.for_each(|&other| groups.join(own, other));
    }
    // A join may change what an earlier step's pieces do together, so it ends with a run that has none.
    while follow(&first, (rule, &offsets), steps, &mut groups) {}

    let mut pieces = BTreeMap::<usize, Pattern>::new();
    first.iter().for_each(|(&cell, &own)| pieces.entry(groups.of(own)).or_default().set(cell, true));
    pieces.into_values().collect()
}

/// Returns whether any groups were joined.
fn follow(
    first: &BTreeMap<Position, usize>,
    (rule, offsets): (CellRule, &[IVec2]),
    steps: u64,
    groups: &mut Groups,
) -> bool {
    let (mut cells, mut has_joined) = (Vec::from_iter(first.iter().map(|(&cell, &own)| (cell, own))), false);
    for _ in 0..steps {
        // Each live cell as each cell that it bears on sees it.
        let seen_as = |&(cell, own): &(Position, usize)| {
            offsets.iter().chain(&[IVec2::ZERO]).map(move |&offset| (cell.offset(-offset), offset, own))
        };
        let mut sightings: Vec<_> = cells.iter().flat_map(seen_as).collect();
        sightings.sort_unstable_by_key(|sighting| sighting.0);
        cells.clear();
        for around in sightings.chunk_by_mut(|one, next| one.0 == next.0) {
            around.iter_mut().for_each(|sighting| sighting.2 = groups.of(sighting.2));
            around.sort_unstable_by_key(|sighting| sighting.2);
            let lives = |seen: &[(Position, IVec2, usize)]| {
                let offsets = seen.iter().map(|sighting| sighting.1);
                rule.lives(
                    offsets.clone().any(|it| it == IVec2::ZERO),
                    offsets.filter(|&it| it != IVec2::ZERO),
                )
            };
            let parents: Vec<_> =
                around.chunk_by(|one, next| one.2 == next.2).filter(|own| lives(own)).collect();
            if parents.len() != usize::from(lives(around)) {
                around.iter().for_each(|sighting| groups.join(sighting.2, around[0].2));
                has_joined = true;
            }
            cells.extend(
                lives(around).then(|| (around[0].0, parents.first().map_or(around[0].2, |own| own[0].2))),
            );
        }
    }
    has_joined
}

/// How far around a cell [`object_at`] needs to see.
pub(crate) const REACH_OF_A_LOOK: i64 = 30;

/// The object that `cell` is part of or next to, among the cells `nearby`, and the object's own cells.
pub(crate) fn object_at(cell: Position, nearby: &Pattern, rule: CellRule) -> Option<(Object, Pattern)> {
    const MOST_CELLS: u64 = 600;
    const LONGEST_PERIOD: u64 = 200;
    let close = nearby.within(&CellRect::from(cell).grown(1));
    let aimed = close.cells().min_by_key(|it| it.x.abs_diff(cell.x) + it.y.abs_diff(cell.y))?;
    if nearby.population() > MOST_CELLS || i64::from(rule.radius()) > REACH_OF_A_LOOK / 3 {
        return None;
    }
    if !can_part(rule) {
        let piece = cluster(aimed, nearby, 2 * i64::from(rule.radius()));
        return Some((Object::of(&piece, rule, LONGEST_PERIOD)?, piece));
    }
    // A short look keeps a glider apart from what it will hit. A long one brings a shuttle's parts together.
    [4, 30].into_iter().find_map(|steps| {
        let piece = pieces(nearby, rule, steps).into_iter().find(|piece| piece.contains(aimed))?;
        Some((Object::of(&piece, rule, LONGEST_PERIOD)?, piece))
    })
}

/// The `cells` that can be reached from `first`, with their states, in hops of at most `gap`.
fn cluster(first: Position, cells: &Pattern, gap: i64) -> Pattern {
    let (mut cluster, mut waiting) = (Pattern::default(), vec![first]);
    while let Some(cell) = waiting.pop() {
        if !cluster.contains(cell) {
            cluster.set_state(cell, cells.state(cell));
            waiting.extend(cells.within(&CellRect::from(cell).grown(gap)).cells());
        }
    }
    cluster
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::formats::read_pattern;

    #[test]
    fn a_ship_of_brians_brain_is_told_from_a_spark_nearby() {
        let cells = read_pattern("x = 9, y = 2, rule = /2/3\n2A6.A$2B!").unwrap().cells;
        let (ship, own) = object_at(Position::new(0, 1), &cells, "/2/3".parse().unwrap()).unwrap();
        assert_eq!((ship.period, ship.shift, own.population()), (1, IVec2::NEG_Y, 4));
    }
}
