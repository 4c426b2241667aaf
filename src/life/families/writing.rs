//! How a rule of any family is written.

use std::{fmt, ops::RangeInclusive};

use super::{CellRule, Family, RangedRule, hensel, spelling::write_map};
use crate::{
    grid::Neighbourhood,
    life::{LifeRule, rule::counts_in},
};

/// The runs of consecutive numbers in `counts`.
fn ranges(counts: u32) -> Vec<RangeInclusive<u8>> {
    let counts: Vec<u8> = counts_in(counts).collect();
    counts.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]).collect()
}

/// The oldest spelling that can say it, since that is the one that most programs read.
impl fmt::Display for LifeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        CellRule::from(*self).fmt(f)
    }
}

/// As Larger than Life if each list is one range, and otherwise as HROT.
fn write_radius_two(f: &mut fmt::Formatter<'_>, rule: LifeRule, states: u16) -> fmt::Result {
    let shape = match rule.neighbourhood() {
        Neighbourhood::Cross => '+',
        Neighbourhood::Diamond => 'N',
        _ => 'M',
    };
    let (birth, survival) = (ranges(rule.birth), ranges(rule.survival));
    let span = |range: &RangeInclusive<u8>| format!("{}..{}", range.start(), range.end());
    let further = if states == 2 { 0 } else { states };
    match (&birth[..], &survival[..], shape) {
        ([birth], [survival], 'M' | 'N') => {
            write!(f, "R2,C{further},M0,S{},B{},N{shape}", span(survival), span(birth))
        }
        // With M1 a live cell counts itself, so `S0..0` means that none survives.
        ([birth], [], 'M' | 'N') => write!(f, "R2,C{further},M1,S0..0,B{},N{shape}", span(birth)),
        _ => {
            let list = |ranges: Vec<RangeInclusive<u8>>| {
                let item = |(low, high)| if low == high { format!("{low}") } else { format!("{low}-{high}") };
                ranges.into_iter().map(RangeInclusive::into_inner).map(item).collect::<Vec<_>>().join(",")
            };
            write!(f, "R2,C{states},S{},B{},N{shape}", list(survival), list(birth))
        }
    }
}

/// The oldest spelling that can say it, since that is the one that most programs read.
impl fmt::Display for CellRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = self.states();
        let digits =
            |lists: [Vec<u8>; 2]| lists.map(|list| list.iter().map(u8::to_string).collect::<String>());
        let ([birth, survival], suffix) = match (self.family(), self.lists()) {
            (Family::Counts(rule), _) if self.radius() > 1 => return write_radius_two(f, rule, states),
            (Family::Ranged(RangedRule { radius, outline, counts_itself, birth, survival }), _) => {
                let (states, middle) = (if states == 2 { 0 } else { states }, u8::from(counts_itself));
                let [birth, survival] = [birth, survival].map(|[least, most]| format!("{least}..{most}"));
                return write!(f, "R{radius},C{states},M{middle},S{survival},B{birth},N{}", outline.letter());
            }
            (Family::Counts(rule), lists) => {
                let suffix = if rule.neighbourhood() == Neighbourhood::Moore { "" } else { "V" };
                (digits(lists.unwrap_or_default()), suffix)
            }
            (Family::Table(_), Some(lists)) => (digits(lists), "H"),
            (Family::Table(table), None) if table.is_isotropic() => {
                ([false, true].map(|it| hensel::write(&table, it)), "")
            }
            (Family::Table(table), None) if let (Some(number), 2) = (table.wolframs_number(), states) => {
                return write!(f, "W{number}");
            }
            (Family::Table(table), None) if states == 2 => return f.write_str(&write_map(&table)),
            (Family::Table(table), None) => return write!(f, "{}/{states}", write_map(&table)),
        };
        match states {
            2 => write!(f, "B{birth}/S{survival}{suffix}"),
            _ => write!(f, "{survival}/{birth}/{states}{suffix}"),
        }
    }
}
