//! Where someone can get to on foot: over houses and parks, and over water only by a bridge.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;

use super::sites::Bridges;
use crate::prelude::*;

/// The widest water that a bridge crosses.
const LONGEST_SPAN: i32 = 8;

#[derive(SystemParam)]
pub(super) struct Walks<'w> {
    houses: Res<'w, Houses>,
    bridges: Option<Res<'w, Bridges>>,
}

impl Walks<'_> {
    /// The cells within `farthest` steps of `start`, nearest first. A step goes to one of four sides.
    pub(super) fn from(&self, start: Position, farthest: u32) -> impl Iterator<Item = Position> {
        let sites = self.bridges.iter().flat_map(|bridges| bridges.at.iter());
        let bridged: Vec<_> = sites.flat_map(|&site| span(site, &self.houses)).collect();
        let is_passable = move |cell: &Position| {
            matches!(self.houses.land_at(*cell), Land::Housing | Land::Park) || bridged.contains(cell)
        };
        let (mut seen, mut queue) =
            (bevy::platform::collections::HashSet::from([start]), VecDeque::from([(start, 0)]));
        std::iter::from_fn(move || {
            let (cell, steps) = queue.pop_front()?;
            let ways =
                [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X].into_iter().filter(|_| steps < farthest);
            let next = ways.filter_map(|way| self.houses.beside(cell, way)).filter(&is_passable);
            queue.extend(next.filter(|&next| seen.insert(next)).map(|next| (next, steps + 1)));
            Some(cell)
        })
    }
}

/// The water that a bridge at `site` covers: the shorter straight way from bank to bank, if there is one.
pub(crate) fn span(site: Position, houses: &Houses) -> Vec<Position> {
    let land = |way: IVec2, steps: i32| houses.land_at(site.offset(way * steps));
    let bank = |way| {
        let steps = (0..=LONGEST_SPAN).find(|&steps| land(way, steps) != Land::Water)?;
        (steps > 0 && land(way, steps) != Land::Outside).then_some(steps)
    };
    let crossing =
        |way: IVec2| Some(Vec::from_iter((1 - bank(-way)?..bank(way)?).map(|it| site.offset(way * it))));
    let crossings = [IVec2::X, IVec2::Y].into_iter().filter_map(crossing);
    crossings.filter(|cells| cells.len() <= LONGEST_SPAN as usize).min_by_key(Vec::len).unwrap_or_default()
}
