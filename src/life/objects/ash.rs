//! What a pattern ends as, when it is left alone on the open plane.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use super::{
    Object,
    pieces::{can_part, pieces},
};
use crate::{
    life::{CellRule, Pattern, Space, engines::Engine},
    words::{count, with_article},
};

/// The objects that are left for good.
#[derive(Clone, Debug)]
pub(crate) struct Ash {
    /// The step from which the population repeats.
    pub(crate) since: u64,
    /// One of each, and how many there are. The commonest come first.
    pub(crate) objects: Vec<(Object, u64)>,
    rule: CellRule,
}

/// The longest period of the population that is looked for.
const LONGEST_PERIOD: usize = 240;
/// A pattern that grows beyond this is given up.
const MOST_CELLS: u64 = 20_000;

impl Ash {
    pub(crate) const USUAL_STEPS: u64 = 30_000;
    /// A pattern whose steps take more tiles than this, on average, is given up.
    pub(super) const WORK_IN_A_STEP: u64 = 200;

    /// `None` if it has not settled in so many `steps`, or if the rule is one whose patterns cannot be parted.
    pub(crate) fn of(cells: &Pattern, rule: CellRule, steps: u64) -> Option<Self> {
        let mut engine = Engine::new(rule, Space::Open, cells).ok().filter(|_| can_part(rule))?;
        let (mut populations, mut next_look, mut work) = (vec![engine.population()], 16, 0);
        for step in 1..=steps {
            work += engine.workload() as u64;
            engine
                .step()
                .ok()
                .filter(|()| engine.population() <= MOST_CELLS && work < Self::WORK_IN_A_STEP * steps)?;
            populations.push(engine.population());
            if step < next_look && step < steps {
                continue;
            }
            next_look = step + step / 4 + 8;
            let repeats = |period: usize| {
                populations
                    .iter()
                    .rev()
                    .zip(populations.iter().rev().skip(period))
                    .take_while(|(a, b)| a == b)
                    .count()
            };
            let Some(period) = (1..=LONGEST_PERIOD).find(|&period| repeats(period) >= (3 * period).max(12))
            else {
                continue;
            };
            if let Some(objects) =
                lasting_objects(&engine.cell_set().into_pattern().ok()?, rule, period as u64)
            {
                let since = (populations.len() - repeats(period) - period) as u64;
                return Some(Self { since, objects: tallied(objects), rule });
            }
        }
        None
    }

    /// Each kind's name in the library's style, or else its apgcode, and how many there are.
    pub(crate) fn titles(&self) -> impl Iterator<Item = (&str, u64)> {
        self.objects
            .iter()
            .map(|(it, number)| (it.title(self.rule).or(it.apgcode.as_deref()).unwrap_or(it.kind()), *number))
    }
}

/// The objects that `cells` are, if each comes back to its shape and none will meet another.
fn lasting_objects(cells: &Pattern, rule: CellRule, period: u64) -> Option<Vec<Object>> {
    // An object that turns or flips has a longer period than its population.
    let (steps, mut objects) = (4 * period.max(2), Vec::new());
    for piece in pieces(cells, rule, steps) {
        match Object::of(&piece, rule, 2 * steps) {
            Some(object) => objects.push(object),
            // A spark, which an oscillator or a spaceship has thrown off.
            None if dies(&piece, rule, steps) => (),
            None => return None,
        }
    }
    let mut ships = objects.iter().filter(|object| object.shift != bevy::math::IVec2::ZERO);
    let is_safe =
        ships.all(|ship| objects.iter().all(|other| !may_meet(ship, other, 2 * i64::from(rule.radius()))));
    is_safe.then_some(objects)
}

fn dies(cells: &Pattern, rule: CellRule, steps: u64) -> bool {
    Engine::new(rule, Space::Open, cells)
        .is_ok_and(|mut it| (0..steps).any(|_| it.step().is_ok() && it.population() == 0))
}

/// Whether their envelopes will ever be within `margin` of each other, unless they keep their distance.
fn may_meet(ship: &Object, other: &Object, margin: i64) -> bool {
    let velocity = |it: &Object| it.shift.as_dvec2() / it.period as f64;
    let (closing, own, target) =
        (velocity(ship) - velocity(other), &ship.envelope, other.envelope.grown(margin));
    let nearest = (target.top_left() - own.top_left() - own.extent()).as_dvec2();
    let farthest = (target.top_left() + target.extent() - own.top_left()).as_dvec2();
    // On an axis along which they keep their distance, these are infinite.
    let (one, another) = (nearest / closing, farthest / closing);
    closing.length_squared() > 0.0 && one.min(another).max_element().max(0.0) < one.max(another).min_element()
}

fn tallied(objects: Vec<Object>) -> Vec<(Object, u64)> {
    let mut kinds = BTreeMap::new();
    for object in objects {
        kinds.entry((object.period, object.apgcode.clone())).or_insert((object, 0)).1 += 1;
    }
    let mut kinds: Vec<_> = kinds.into_values().collect();
    kinds.sort_by_key(|&(_, number)| Reverse(number));
    kinds
}

/// Such as "two blocks and a glider", or "nothing".
impl fmt::Display for Ash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NUMBERS: [&str; 9] = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
        let item = |(object, number): &(Object, u64)| {
            let (name, kind) = (object.name(self.rule), object.kind());
            let code = object
                .apgcode
                .as_ref()
                .filter(|_| name.is_none())
                .map_or(String::new(), |code| format!(" ({code})"));
            let one = name.unwrap_or(kind.into());
            let many = match &one[..] {
                "loaf" => "loaves".into(),
                "mango" => "mangoes".into(),
                "tub with tail" => "tubs with tails".into(),
                _ if one.ends_with("xy") || one.ends_with("ry") => format!("{}ies", &one[..one.len() - 1]),
                _ => format!("{one}s"),
            };
            match *number as usize {
                1 => format!("{}{code}", with_article(one)),
                several => format!(
                    "{} {many}{code}",
                    NUMBERS.get(several - 2).map_or(count(*number), |&word| word.into())
                ),
            }
        };
        let mut items: Vec<_> = self.objects.iter().map(item).collect();
        match items.pop() {
            None => f.write_str("nothing"),
            Some(only) if items.is_empty() => f.write_str(&only),
            Some(last) => write!(f, "{} and {last}", items.join(", ")),
        }
    }
}
