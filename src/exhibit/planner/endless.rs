//! A town from a seed: a few districts with rivers between some of them, and goals that a search has met.

use bevy::prelude::*;

use super::{
    level::Level,
    tool::{Building, Tool, cost_of},
};
use crate::{
    city::City,
    exhibit::page::Goals,
    grid::{Position, Random, Share, Size},
};

const SIZE: Size = Size::new(18, 15).unwrap();
const MIDDLES: [(i32, i32); 6] = [(3, 3), (9, 3), (14, 3), (3, 11), (8, 11), (14, 11)];
const BUDGET: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
enum District {
    /// Of one colour, by its letter.
    Uniform(char),
    Mixed,
    /// Mixed, where rents are high.
    Dear,
    /// Nearly empty.
    Field,
}

/// The first town of this seed's in which a good plan does far better than luck.
pub(in crate::exhibit) fn endless_town(seed: u64) -> Result<Level> {
    let mut random = Random::keyed("endless town", &[seed]);
    let mut city = City::unfounded(());
    for _ in 0..50 {
        let mut shift = || random.below(3) as i32 - 1;
        let middles = MIDDLES.map(|(x, y)| Position::new(x + shift(), y + shift()));
        let mut level = Level::new(&draw_map(middles, &mut random), &Tool::ALL, [0; 3])?;
        let (best, solution) = search(&level, middles, &mut random, &mut city)?;
        level.solution = solution;

        let mut lucky = level.outcome(&[], &mut city)?.score();
        for _ in 0..20 {
            let plan = level.random_plan(&mut random, &mut city)?;
            lucky = lucky.max(level.outcome(&plan, &mut city)?.score());
        }
        let one = (lucky + 3).max(best * 2 / 3);
        if best >= one + 8 {
            level.goals = Goals([one, (one + best) / 2 - 1, best - 2]);
            return Ok(level);
        }
    }
    Err(format!("no town of seed {seed} is worth playing").into())
}

/// A map as [`Level::new`] reads it. Each cell belongs to the closest of the `middles`.
fn draw_map(middles: [Position; 6], random: &mut Random) -> String {
    use District::*;
    let extra = [Mixed, Dear, Field][random.below(3) as usize];
    let mut districts =
        [Uniform('R'), Uniform('G'), Uniform(['R', 'G'][random.below(2) as usize]), Field, Mixed, extra];
    random.shuffle(&mut districts);
    let banks = middles.map(|_| random.below(3));
    let coast = middles.map(|_| 13 + random.below(8) as i32);

    let distance =
        |cell: Position, to: usize| ivec2(cell.x - middles[to].x, cell.y - middles[to].y).length_squared();
    let owner = |cell: Position| (0..middles.len()).min_by_key(|&it| distance(cell, it)).unwrap_or(0);
    let mut letter = |cell: Position| {
        let own = owner(cell);
        let is_across = |way| banks[owner(cell.offset(way))] != banks[own];
        let (empty, colour) = match districts[own] {
            _ if [IVec2::X, IVec2::Y, IVec2::ONE].into_iter().any(is_across) => return '~',
            _ if distance(cell, own) > coast[own] => return '_',
            Dear if cell == middles[own].offset(IVec2::X) => return '$',
            _ if cell == middles[own] => return '.',
            Uniform(colour) => (14, colour),
            district => (if district == Field { 88 } else { 14 }, ['R', 'G'][random.below(2) as usize]),
        };
        if random.chance(Share::percent(empty)) { '.' } else { colour }
    };
    let row =
        |y| (0..SIZE.width() as i32).map(|x| letter(Position::new(x, y))).chain(['\n']).collect::<String>();
    (0..SIZE.height() as i32).map(row).collect()
}

/// Adds whatever gains most for its cost, while there are coins. Bridges and help with rent do nothing alone, so
/// they are also tried together with each building.
fn search(
    level: &Level,
    middles: [Position; 6],
    random: &mut Random,
    city: &mut City,
) -> Result<(u64, Vec<Building>)> {
    city.reset(&level.settings(&[])?)?;
    let closest = |tool: Tool, middle: Position, skip| {
        let mut sites: Vec<_> = SIZE.positions().filter(|&site| tool.fits(site, city.houses())).collect();
        sites.sort_by_key(|site| ivec2(site.x - middle.x, site.y - middle.y).length_squared());
        sites.get(skip).map(|&site| Building { tool, site })
    };
    let mut options = Vec::new();
    for middle in middles {
        let [bridge, help] =
            [closest(Tool::Bridge, middle, random.below(8) as usize), closest(Tool::RentHelp, middle, 1)];
        let [school, park, block] =
            [Tool::School, Tool::Park, Tool::Block].map(|tool| closest(tool, middle, 0));
        let bundles: [&[_]; 7] = [
            &[school],
            &[school, help],
            &[park, help],
            &[park, help, bridge],
            &[block],
            &[block, bridge],
            &[bridge],
        ];
        options.extend(bundles.map(|bundle| Vec::from_iter(bundle.iter().flatten().copied())));
    }

    let (mut score, mut plan) = (level.outcome(&[], city)?.score(), Vec::<Building>::new());
    loop {
        let mut best = None;
        for option in &options {
            let tried = [&plan[..], option].concat();
            let is_free = option.iter().all(|new| plan.iter().all(|old| old.site != new.site));
            if is_free && cost_of(&tried) <= BUDGET {
                let reached = level.outcome(&tried, city)?.score();
                let worth = 12 * reached.saturating_sub(score + 2) / u64::from(cost_of(option).max(1));
                best = best.max((worth > 0).then_some((worth, reached, tried)));
            }
        }
        let Some((_, reached, tried)) = best else { return Ok((score, plan)) };
        (score, plan) = (reached, tried);
    }
}
