//! A pattern that comes back to its own shape: its period, its speed and its apgcode.

use bevy::math::IVec2;

use crate::{
    grid::CellRect,
    language::tr_noop,
    life::{CellRule, Pattern, Space, engines::Engine, families::RuleTable, formats::wechsler},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Object {
    pub(crate) period: u64,
    /// How far it goes in a period.
    pub(crate) shift: IVec2,
    /// There is none under a rule of more than two states, or for an object that is very large.
    pub(crate) apgcode: Option<String>,
    /// All that it touches in its first period.
    pub(super) envelope: CellRect,
}

/// The search for a period ends after about this many steps of a tile.
const MOST_WORK: usize = 3_000_000;
/// An apgcode is worked out from no more cells than this, over all phases.
const MOST_CELLS_CODED: u64 = 1_000_000;

impl Object {
    /// Runs `cells` alone on the open plane for up to `steps`, to see whether they come back.
    pub(crate) fn of(cells: &Pattern, rule: CellRule, steps: u64) -> Option<Self> {
        let start = Engine::new(rule, Space::Open, cells).ok()?;
        let (mut engine, mut envelope, mut work) = (start.clone(), cells.bounds(), 0);
        let (population, bounds) = (cells.population(), cells.bounds());
        for period in 1..=steps {
            work += engine.workload() + 4;
            engine.step().ok().filter(|()| work < MOST_WORK && engine.population() > 0)?;
            let now = engine.bounds();
            envelope = envelope.union(&now);
            let shift = now.top_left() - bounds.top_left();
            let is_back = || cells.shifted(shift) == engine.cell_set().into_pattern();
            if (engine.population(), now.extent()) == (population, bounds.extent()) && is_back() {
                let object = Self { period, shift: shift.as_ivec2(), apgcode: None, envelope };
                return Some(Self { apgcode: object.apgcode_of(start), ..object });
            }
        }
        None
    }

    /// The shortest code, and then the first, of every phase and of every turn that leaves the rule as it is.
    fn apgcode_of(&self, mut engine: Engine) -> Option<String> {
        let (rule, population) = (engine.rule(), engine.population());
        if rule.states() > 2
            || self.period * population > MOST_CELLS_CODED
            || self.envelope.extent().max_element() > 10_000
        {
            return None;
        }
        let table = rule.table();
        let turns: Vec<_> =
            (0..8).filter(|&turn| table.is_none_or(|table| table.has_symmetry(turn))).collect();
        let mut best = None::<String>;
        for _ in 0..self.period {
            let mut cells = Vec::new();
            engine.for_each_cell(|cell, _| cells.push(IVec2::new(cell.x, cell.y)));
            let codes =
                turns.iter().map(|&turn| wechsler(cells.iter().map(|&it| RuleTable::turned(it, turn))));
            best = codes.chain(best).min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
            engine.step().ok()?;
        }
        Some(match (self.period, self.shift) {
            (1, IVec2::ZERO) => format!("xs{population}_{}", best?),
            (period, IVec2::ZERO) => format!("xp{period}_{}", best?),
            (period, _) => format!("xq{period}_{}", best?),
        })
    }

    pub(crate) fn kind(&self) -> &'static str {
        match (self.period, self.shift) {
            (1, IVec2::ZERO) => tr_noop("still life"),
            (_, IVec2::ZERO) => tr_noop("oscillator"),
            _ => tr_noop("spaceship"),
        }
    }

    /// Such as `c/4` or `(2,1)c/6`, where c is a cell a step, and its direction.
    pub(crate) fn speed(&self) -> Option<(String, &'static str)> {
        let (along, across) = (self.shift.abs().max_element() as u64, self.shift.abs().min_element() as u64);
        if across != 0 && across != along {
            return Some((format!("({along},{across})c/{}", self.period), tr_noop("oblique")));
        }
        let common = (1..=along).rfind(|&it| along.is_multiple_of(it) && self.period.is_multiple_of(it))?;
        let unless_one =
            |before: &str, number: u64| if number == 1 { String::new() } else { format!("{before}{number}") };
        let speed = format!("{}c{}", unless_one("", along / common), unless_one("/", self.period / common));
        Some((speed, if across == 0 { tr_noop("orthogonal") } else { tr_noop("diagonal") }))
    }
}
