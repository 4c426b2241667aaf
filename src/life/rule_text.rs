//! Rules as people and Golly spell them.

use std::str::FromStr;

use super::{
    CellRule, LifeError, LifeRule, Space,
    families::{Family, RuleTable, hensel, spelling},
    rule::counts_in,
    rule_names::{name_key, rule_named},
    rule_words::{split_words, squeezed},
    space_text::{read_space, write_space},
};
use crate::grid::{Neighbourhood, ParseError};

/// A rule as it was written, before any flag has changed its neighbourhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RuleText {
    birth: u32,
    survival: u32,
    neighbourhood: Neighbourhood,
    states: u16,
    /// It takes the place of all the above, for a rule that does not only count squares.
    other: Option<CellRule>,
    /// The world that a suffix such as `:T50,50` names.
    pub(crate) space: Option<Space>,
}

impl RuleText {
    fn of(rule: CellRule) -> Self {
        let LifeRule { birth, survival, neighbourhood } = rule.counts().unwrap_or_default();
        let other = rule.counts().is_none().then_some(rule);
        Self { birth, survival, neighbourhood, states: rule.states(), other, space: None }
    }

    /// The rule on `neighbourhood`, or on the one that was written.
    pub(crate) fn on(self, neighbourhood: Option<Neighbourhood>) -> Result<CellRule, LifeError> {
        if let Some(other) = self.other {
            return other.on(neighbourhood);
        }
        let neighbourhood = neighbourhood.unwrap_or(self.neighbourhood);
        let counts = LifeRule::new(counts_in(self.birth), counts_in(self.survival), neighbourhood)?;
        Ok(CellRule::new(Family::Counts(counts), self.states))
    }

    pub(crate) fn neighbourhood(self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The world that the suffix of `text` names, whatever the rule before it.
    pub(crate) fn space_in(text: &str) -> Result<Option<Space>, ParseError> {
        text.split_once(':').map(|(_, suffix)| read_space(&squeezed(suffix))).transpose()
    }

    /// Whether this is Conway's rule with further states that mark where cells have been.
    pub(crate) fn is_history(text: &str) -> bool {
        name_key(text.split(':').next().unwrap_or_default()) == "lifehistory"
    }

    /// The rule as an RLE header gives it.
    pub(crate) fn spell(rule: CellRule, space: Space) -> String {
        write_space(space).map_or(rule.to_string(), |suffix| format!("{rule}:{suffix}"))
    }

    /// Whether it is written as Larger than Life or HROT are, with a radius.
    pub(crate) fn is_ranged(text: &str) -> bool {
        text.split(':').next().is_some_and(|rule| rule.contains(','))
    }

    /// The rule alone, ignoring any suffix.
    pub(crate) fn without_space(text: &str) -> Result<Self, ParseError> {
        let text = text.split(':').next().unwrap_or_default().trim();
        let rule = squeezed(rule_named(text).unwrap_or(text));
        let has_words =
            split_words(text).1.contains(|letter: char| !letter.is_ascii_digit() && letter != ' ');
        let read = match rule.as_bytes() {
            _ if has_words => Err("there are words after it: leave them out".into()),
            [b'r', b'0'..=b'9', ..] if rule.contains(',') => read_ranged(&rule),
            [b'r', radius @ ..] if !radius.is_empty() && radius.iter().all(u8::is_ascii_digit) => {
                Err("it stops after its radius. In a list, a rule that has commas needs a ; after it".into())
            }
            [b'b' | b's', b'0'..=b'9' | b'/', ..] | [b'b', b's', ..] | [b's', b'b', ..] => read_lists(&rule),
            [b'0'..=b'9' | b'/', ..] if rule.contains('/') => read_lists(&rule),
            [b'0'..=b'9', ..] if rule.contains(',') => read_five(&rule),
            [b'm', b'a', b'p', ..] => spelling::read_map(text.get(3..).unwrap_or_default()).map(Self::of),
            [b'w', b'0'..=b'9', ..] => spelling::read_wolfram(&rule[1..]).map(Self::of),
            _ => Err("it is no rule known here, and rule tables are not implemented: write one as B3/S23, \
                      or name one such as HighLife"
                .into()),
        };
        let shown: String = text.chars().take(60).collect();
        read.map_err(|cause| ParseError(format!("the rule {shown:?}: {cause}")))
    }
}

impl FromStr for RuleText {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Self { space: Self::space_in(text)?, ..Self::without_space(text)? })
    }
}

impl FromStr for LifeRule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::try_from(text.parse::<CellRule>()?).map_err(|error| ParseError(error.to_string()))
    }
}

impl FromStr for CellRule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let written = RuleText::from_str(text)?;
        if written.space.is_some() {
            return Err(ParseError("the part after the colon is a world, not a rule: leave it out".into()));
        }
        written.on(None).map_err(|error| ParseError(error.to_string()))
    }
}

/// `b3/s23`, `b3s23`, `s23/b3`, `23/3`, `b3/23` or `b234`. A count may have Hensel's letters, a third part gives the
/// states, and a final `v` or `h` means von Neumann or hexagons.
fn read_lists(rule: &str) -> Result<RuleText, String> {
    if rule.ends_with("history") || rule.ends_with("super") {
        return Err(
            "rules with further states for marking cells are not implemented, except LifeHistory".into()
        );
    }
    let (rule, suffix) = rule.split_at(rule.strip_suffix(['v', 'h']).unwrap_or(rule).len());
    let rule = rule.replace('_', "/");
    let (lists, states) = match rule.match_indices('/').nth(1) {
        Some((at, _)) => (&rule[..at], spelling::read_states(&rule[at + 1..])?),
        None => (&rule[..], 2),
    };
    let malformed = || "write it as B3/S23, with the digits for birth and for survival".to_owned();
    let second_letter = || Some(lists.split_at(1 + lists.get(1..)?.find(['b', 's'])?));
    let only_list = || (lists.len() > 1).then_some((lists, ""));
    let (first, second) =
        lists.split_once('/').or_else(second_letter).or_else(only_list).ok_or_else(malformed)?;
    // One letter settles both lists. With none, survival comes first.
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    let (birth, survival) =
        (birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival));
    let is_hensel =
        birth.chars().chain(survival.chars()).all(|it| it.is_ascii_digit() || hensel::is_letter(it));
    let table = match (digits(birth).zip(digits(survival)), suffix) {
        (Some((birth, survival)), "h") if birth | survival < 1 << 7 => RuleTable::hexagonal(birth, survival),
        (Some(_), "h") => return Err("a hexagon has only 6 neighbours".into()),
        (Some((birth, survival)), _) => {
            let neighbourhood = if suffix == "v" { Neighbourhood::VonNeumann } else { Neighbourhood::Moore };
            return Ok(RuleText { birth, survival, neighbourhood, states, other: None, space: None });
        }
        (None, "") if is_hensel => hensel::read(birth, survival)?,
        (None, _) if is_hensel || suffix == "h" && lists.contains(['o', 'm', 'p']) => {
            return Err("Hensel's letters are implemented only for the 8 cells around: use MAP".into());
        }
        (None, _) => return Err(malformed()),
    };
    Ok(RuleText::of(CellRule::new(Family::Table(table), states)))
}

/// Kellie Evans's five numbers: the radius, and the ranges for birth and for survival.
fn read_five(rule: &str) -> Result<RuleText, String> {
    let [radius, b0, b1, s0, s1] = rule.split(',').collect::<Vec<_>>()[..] else {
        return Err("write it as 5,34,45,34,58: the radius, and the ranges for birth and for survival".into());
    };
    read_ranged(&format!("r{radius},m1,s{s0}..{s1},b{b0}..{b1}"))
}

fn digits(list: &str) -> Option<u32> {
    list.chars().try_fold(0, |counts, digit| Some(counts | 1 << digit.to_digit(10)?))
}

/// Larger than Life, `r2,c0,m0,s2..3,b3..3,nn`, or HROT, `r2,c2,s2-3,5,b3,n+`.
fn read_ranged(rule: &str) -> Result<RuleText, String> {
    let malformed = || "write it as R2,C2,S2-3,B3,N+ or as R2,C0,M0,S2..3,B3..3,NN".to_owned();
    let mut fields: Vec<(char, Vec<&str>)> = Vec::new();
    for item in rule.split(',').filter(|item| !item.is_empty()) {
        match item.chars().next().filter(char::is_ascii_alphabetic) {
            Some(letter) if "rcmsbn".contains(letter) && fields.iter().all(|field| field.0 != letter) => {
                fields.push((letter, vec![&item[1..]]));
            }
            None => {
                fields.last_mut().filter(|field| "sb".contains(field.0)).ok_or_else(malformed)?.1.push(item)
            }
            Some(_) => return Err(malformed()),
        }
    }
    let field = |letter| fields.iter().find(|field| field.0 == letter).map(|field| &field.1[..]);
    let number =
        |letter| field(letter).map_or(Ok(0), |items| items[0].parse::<u64>().map_err(|_| malformed()));

    let states = u16::try_from(number('c')?).ok().filter(|&states| states <= CellRule::MOST_STATES);
    let states = states.ok_or_else(|| format!("a rule has at most {} states", CellRule::MOST_STATES))?.max(2);
    let middle = u8::try_from(number('m')?).ok().filter(|&middle| middle <= 1).ok_or_else(malformed)?;
    let neighbourhood = match (number('r')?, field('n').map_or("m", |items| items[0])) {
        (1, "m") => Neighbourhood::Moore,
        (1, "n" | "+") => Neighbourhood::VonNeumann,
        (2, "m") => Neighbourhood::Square,
        (2, "n") => Neighbourhood::Diamond,
        (2, "+") => Neighbourhood::Cross,
        shape => {
            let lists = field('b').zip(field('s')).ok_or_else(malformed)?;
            let rule = spelling::read_ranged(shape, middle == 1, lists.into())?;
            return Ok(RuleText::of(CellRule::new(Family::Ranged(rule), states)));
        }
    };
    let counts = |letter| {
        let mut counts = 0u32;
        for item in field(letter).ok_or_else(malformed)?.iter().filter(|item| !item.is_empty()) {
            let (low, high) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
            let (low, high) = low.parse::<u8>().ok().zip(high.parse().ok()).ok_or_else(malformed)?;
            if high > neighbourhood.cells() + middle {
                return Err(LifeError::CountTooHigh(high, neighbourhood).to_string());
            }
            if low > high {
                return Err(format!("the range {item} runs backwards"));
            }
            counts = (low..=high).fold(counts, |counts, count| counts | 1 << count);
        }
        Ok(counts)
    };
    // Where the middle cell counts, a live cell has one neighbour more, and a dead one cannot have all.
    let possible = (2 << neighbourhood.cells()) - 1;
    let (birth, survival) = (counts('b')? & possible, counts('s')? >> middle);
    Ok(RuleText { birth, survival, neighbourhood, states, other: None, space: None })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::Neighbourhood::*;

    #[test]
    fn every_spelling_of_conways_rule_is_one_rule() {
        for text in [
            "B3/S23",
            "b3s23",
            "S23/B3",
            "s23b3",
            "23/3",
            "B3/23",
            "3/S23",
            "23/B3",
            "S23/3",
            "B3 S 2 3",
            "R1, C0, M0, S2..3, B3..3, NM",
            " B3 / S32 ",
            "Life",
            "conway's life",
            "LifeHistory",
            "R1,C0,M0,S2..3,B3..3,NM",
            "R1,C1,M1,S3..4,B3..3,NM",
            "R1,C2,S2-3,B3",
            "r1,c2,s2,3,b3,nm",
        ] {
            assert_eq!(text.parse(), Ok(LifeRule::CONWAY), "{text}");
        }
    }

    #[test]
    fn lists_may_be_empty_and_neighbourhoods_named() {
        for (text, birth, survival, neighbourhood) in [
            ("B2/S", &[2][..], &[][..], Moore),
            ("/2", &[2], &[], Moore),
            ("Seeds", &[2], &[], Moore),
            ("2/", &[], &[2], Moore),
            ("B234", &[2, 3, 4], &[], Moore),
            ("S23", &[], &[2, 3], Moore),
            ("B3V", &[3], &[], VonNeumann),
            ("dry life", &[3, 7], &[2, 3], Moore),
            ("34 Life", &[3, 4], &[3, 4], Moore),
            ("B3/S23V", &[3], &[2, 3], VonNeumann),
            ("R1,C0,S1,B1,N+", &[1], &[1], VonNeumann),
            ("R2,C2,S2-3,B3,N+", &[3], &[2, 3], Cross),
            ("R2,C0,M0,S2..3,B3..3,NN", &[3], &[2, 3], Diamond),
            ("R2,C2,S,B3,10-12,NM", &[3, 10, 11, 12], &[], Square),
            ("R2,C0,M1,S0..2,B24..25,NM", &[24], &[0, 1], Square),
        ] {
            let expected = LifeRule::new(birth.iter().copied(), survival.iter().copied(), neighbourhood);
            assert_eq!(text.parse(), Ok(expected.unwrap()), "{text}");
        }
    }

    #[test]
    fn what_is_not_implemented_is_refused_by_name() {
        for (text, cause) in [
            ("B2-a/S12", "for Life only"),
            ("345/2/4", "for Life only"),
            ("WireWorld", "rule tables"),
            ("BBM-Margolus", "rule tables"),
            ("B1a/S", "only ce"),
            ("B3/S8a", "no letter"),
            ("B2a/S34H", "use MAP"),
            ("B2o/S2m34H", "use MAP"),
            ("B7/SH", "6 neighbours"),
            ("345/2/257", "from 2 to 256"),
            ("R2,C257,M0,S2..3,B3..3,NN", "at most 256"),
            ("R501,C0,M1,S34..58,B34..45,NM", "from 1 to 500"),
            ("R5,C0,M1,S34..122,B34..45,NM", "has 121"),
            ("R3,C2,S2-3,5,B3,NM", "several ranges"),
            ("R3,C0,M0,S2..3,B3..3,NH", "NM, NN and NC"),
            ("MAPARYX", "86 letters"),
            ("W23", "even"),
            ("B3/S23:K10*,10*", "cross-surface"),
            ("B3/S23:K10*,10+1", "has the *"),
            ("B3/S23:C0,10", "no end"),
            ("B3/S23:S10,11", "equal"),
            ("B3/S23:T10+1,10+1", "not both"),
            ("B3/S23:T", ":T50,40"),
            ("B9/S", "has 8"),
            ("B5/SV", "has 4"),
            ("R2,C2,S13,B3,NN", "has 12"),
            ("R2,C2,S3-2,B3,NN", "backwards"),
            ("B", "B3/S23"),
            ("23", "B3/S23"),
            ("S3/S3", "B3/S23"),
            ("B3/S23 with a twist", "words after it"),
            ("B3/S23foo", "B3/S23"),
            ("B36/S23History", "except LifeHistory"),
            ("Mazectric with mice", "no rule known"),
            ("B3/B3", "B3/S23"),
            ("", "B3/S23"),
        ] {
            let message = text.parse::<LifeRule>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }

    #[test]
    fn each_family_is_written_as_golly_writes_it() {
        const CONWAY: &str =
            "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
        for (text, canonical) in [
            ("B2nic/S", "B2cin/S"),
            ("B2ceikn_S12", "B2-a/S12"),
            ("B4-qjrtwz/S", "B4aceikny/S"),
            ("B2-3/S", "B23/S"),
            ("B2-aceikn3/S", "B3/S"),
            ("B3 /S2-a", "B3/S2-a"),
            (CONWAY, "B3/S23"),
            (&format!("{CONWAY}==/4"), "23/3/4"),
            ("b245/s3h", "B245/S3H"),
            ("w30", "W30"),
            ("B2/S/C3", "/2/3"),
            ("Star Wars", "345/2/4"),
            ("2-a/2/4", "2-a/2/4"),
            ("12/2/7V", "12/2/7V"),
            ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
            ("r2,c5,m0,s2..3,b3..3,nn", "R2,C5,M0,S2..3,B3..3,NN"),
            ("R6,C3,M0,S1..1,B1..1,NC", "R6,C3,M0,S1..1,B1..1,NC"),
        ] {
            assert_eq!(text.parse::<CellRule>().unwrap().to_string(), canonical);
        }
        for world in ["T30+5,20", "T30,20-2", "K30*,20", "K30,20*+1", "C30,20", "S30", "T0,20", "P30,0"] {
            let space = RuleText::space_in(&format!("Life:{world}")).unwrap().unwrap();
            assert_eq!(RuleText::spell(CellRule::default(), space), format!("B3/S23:{world}"));
        }
    }

    #[test]
    fn a_suffix_names_a_world() {
        let size = |text: &str| text.parse().unwrap();
        assert_eq!(RuleText::space_in("Life:T8"), Ok(Some(Space::Torus(size("8")))));
        assert_eq!(RuleText::space_in("R2,C0,S1,B1,N+:p30,20"), Ok(Some(Space::Walls(size("30x20")))));
    }

    proptest! {
        #[test]
        fn every_rule_reads_back(birth: u32, survival: u32, mask: u32, shape in 0..5usize) {
            let neighbourhood = Neighbourhood::ALL[shape];
            let counts = |bits: u32| counts_in(bits & mask & mask >> 3).filter(|&count| count <= neighbourhood.cells());
            let rule = LifeRule::new(counts(birth), counts(survival), neighbourhood).unwrap();
            prop_assert_eq!(rule.to_string().parse(), Ok(rule));
        }
    }
}
