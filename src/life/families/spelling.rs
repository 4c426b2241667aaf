//! The spellings of `MAP`, Wolfram's and Larger than Life rules.

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};

use super::{CellRule, Family, Outline, RangedRule, RuleTable};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(in crate::life) fn read_states(text: &str) -> Result<u16, String> {
    let states = text.trim_start_matches(['c', 'g', 'C', 'G']).parse().ok();
    let refusal =
        || format!("after a second / comes the number of states, from 2 to {}", CellRule::MOST_STATES);
    states.filter(|states| (2..=CellRule::MOST_STATES).contains(states)).ok_or_else(refusal)
}

/// The digits of `square` that are `seen`, side by side.
fn packed(square: u16, seen: u16) -> usize {
    let digits = (0..9).rev().filter(|digit| (seen | RuleTable::MIDDLE) >> digit & 1 == 1);
    digits.fold(0, |packed, digit| packed << 1 | usize::from(square >> digit & 1))
}

/// What follows `MAP`: a verdict for each way to fill the neighbourhood, and then any number of states.
pub(in crate::life) fn read_map(text: &str) -> Result<CellRule, String> {
    let malformed =
        || "after MAP come 86 letters of Base64, or 22 for hexagons, or 6 for von Neumann".to_owned();
    let shapes = [(86, RuleTable::MOORE), (22, RuleTable::HEXAGONAL), (6, RuleTable::VON_NEUMANN)];
    let (length, seen) =
        shapes.into_iter().find(|&(length, _)| text.len() >= length).ok_or_else(malformed)?;
    let (letters, rest) = text.split_at_checked(length).ok_or_else(malformed)?;
    let bytes = BASE64.decode(letters).map_err(|_| malformed())?;
    let states = match rest.trim_start_matches('=') {
        "" => 2,
        rest => read_states(rest.strip_prefix('/').ok_or_else(malformed)?)?,
    };
    let verdict = |place: usize| bytes.get(place / 8).is_some_and(|byte| byte << (place % 8) >= 0x80);
    let table = RuleTable::new(seen == RuleTable::HEXAGONAL, |square| verdict(packed(square, seen)));
    Ok(CellRule::new(Family::Table(table), states))
}

pub(super) fn write_map(table: &RuleTable) -> String {
    let mut bytes = vec![0; if table.is_hexagonal { 16 } else { 64 }];
    for place in (0..512).filter(|&square| table.lives(square)).map(|it| packed(it, table.neighbours())) {
        bytes[place / 8] |= 0x80 >> (place % 8);
    }
    format!("MAP{}", BASE64.encode(bytes))
}

/// One of Wolfram's rules for a row of cells. Each row is born from the one above, and nothing dies.
pub(in crate::life) fn read_wolfram(number: &str) -> Result<CellRule, String> {
    let number = number.parse::<u8>().ok().filter(|number| number % 2 == 0);
    let number = number.ok_or("after W comes an even number up to 254")?;
    Ok(CellRule::new(Family::Table(RuleTable::wolframs(number)), 2))
}

/// `birth` and `survival` are as written, such as `34..45`.
pub(in crate::life) fn read_ranged(
    (radius, outline): (u64, &str),
    counts_itself: bool,
    [birth, survival]: [&[&str]; 2],
) -> Result<RangedRule, String> {
    if !(1..=RangedRule::LARGEST_RADIUS.into()).contains(&radius) {
        return Err(format!("the radius is from 1 to {}, not {radius}", RangedRule::LARGEST_RADIUS));
    }
    let is_meant = |it: &Outline| outline.eq_ignore_ascii_case(&it.letter().to_string());
    let outline = Outline::ALL.into_iter().find(is_meant);
    let outline =
        outline.ok_or("of the neighbourhoods, only NM, NN and NC are implemented, and N+ up to radius 2")?;
    let rule = RangedRule { radius: radius as u32, outline, counts_itself, birth: [0; 2], survival: [0; 2] };
    let range = |items: &[&str]| {
        let &[item] = items else {
            return Err("several ranges are not implemented above radius 2, or on a circle".to_owned());
        };
        let (low, high) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        match (low.parse::<u32>(), high.parse::<u32>()) {
            (Ok(low), Ok(high)) if low > high => Err(format!("the range {item} runs backwards")),
            (Ok(_), Ok(high)) if high > rule.area() => {
                Err(format!("no count can be {high}, since the neighbourhood has {} cells", rule.area()))
            }
            (Ok(low), Ok(high)) => Ok([low, high]),
            _ => Err("write it as R5,C0,M1,S34..58,B34..45,NM".into()),
        }
    };
    Ok(RangedRule { birth: range(birth)?, survival: range(survival)?, ..rule })
}
