//! The lines above the cells of an RLE file: the header, and remarks that give a name, rule or position.

use bevy::math::I64Vec2;

use super::{PatternFile, pattern_file::read_pair};
use crate::{life::rule_words::split_words, text::FormatError};

pub(crate) fn is_header(line: &str) -> bool {
    line.split_once('=')
        .is_some_and(|(key, _)| ["x", "rule"].iter().any(|name| key.trim().eq_ignore_ascii_case(name)))
}

/// What follows `tag`, unless the tag is only the start of a word in a comment.
pub(super) fn tagged<'a>(line: &'a str, tag: &str) -> Option<&'a str> {
    line.strip_prefix(tag).filter(|rest| !rest.starts_with(char::is_alphabetic)).map(str::trim)
}

pub(super) fn read_remark(
    number: usize,
    line: &str,
    origin: &mut I64Vec2,
    file: &mut PatternFile,
) -> Result<(), FormatError> {
    let mut position = None;
    if let Some(name) = tagged(line, "#N") {
        file.name = Some(name.into()).filter(|_| !name.is_empty());
    } else if let Some(rule) = tagged(line, "#r").or(tagged(line, "#R").filter(|rest| is_rule(rest))) {
        file.set_rule(number, rule);
    } else if let Some(rest) = tagged(line, "#P").or(tagged(line, "#R")) {
        if rest.contains(char::is_alphabetic) || rest.contains('/') {
            file.notes.push(format!("line {number} gives no position, so it was taken for a comment"));
        } else if !rest.is_empty() {
            position = Some(rest);
        }
    } else if let Some(items) = tagged(line, "#CXRLE") {
        let value = |key| items.split_whitespace().find_map(|item| item.strip_prefix(key));
        position = value("Pos=");
        value("Gen=").map_or(Ok(()), |digits| read_generation(number, digits, file))?;
    }
    if let Some(position) = position {
        (*origin, file.frame) = (read_pair(number, position)?, None);
    }
    Ok(())
}

/// Whether what follows `#R` is a rule, as in Life 1.05, rather than a position or words.
fn is_rule(text: &str) -> bool {
    let is_list = |list: &str| {
        let counts = list.trim().trim_start_matches(['B', 'b', 'S', 's']).trim_start();
        counts.is_empty() || counts.starts_with(|first: char| first.is_ascii_digit())
    };
    split_words(text).1.is_empty() && text.split_once('/').is_some_and(|(first, _)| is_list(first))
}

pub(super) fn read_generation(
    number: usize,
    digits: &str,
    file: &mut PatternFile,
) -> Result<(), FormatError> {
    let Some(last) = digits.bytes().last().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))
    else {
        return Err(FormatError::at(number, "write the generation as a whole number, such as Gen=120"));
    };
    file.generation = digits.parse().unwrap_or_else(|_| {
        // Under a B0 rule, the cells' meaning depends on whether the generation is odd.
        file.notes.push(format!(
            "line {number}: the generation is too large to keep, except for being odd or even"
        ));
        u64::from(last % 2)
    });
    Ok(())
}

/// Returns the columns and rows that it states.
pub(super) fn read_header(number: usize, line: &str, file: &mut PatternFile) -> Result<I64Vec2, FormatError> {
    let malformed = || FormatError::at(number, "write the header as x = 3, y = 3, rule = B3/S23");
    let is_gap = |letter: char| letter == ',' || letter == ';' || letter.is_whitespace();
    let (mut rest, mut stated) = (line, I64Vec2::ZERO);
    while !rest.is_empty() {
        let (key, after) =
            rest.split_at(rest.find(|letter: char| !letter.is_ascii_alphabetic()).ok_or_else(malformed)?);
        let after = after.trim_start();
        // The rule comes last, and may contain commas.
        if key.eq_ignore_ascii_case("rule") {
            let rule = after.strip_prefix('=').unwrap_or(after);
            let words = split_words(rule).1;
            if words.contains(['$', '!'])
                && words.chars().all(|letter| letter.is_ascii_digit() || "bo.A$! ".contains(letter))
            {
                return Err(FormatError::at(
                    number,
                    "the cells follow the rule: start them on a line of their own",
                ));
            }
            file.set_rule(number, rule);
            break;
        }
        let after = after.strip_prefix('=').ok_or_else(malformed)?.trim_start();
        let (value, after) = after.split_once(is_gap).unwrap_or((after, ""));
        let value = value.parse::<i128>().map_err(|_| malformed())?.clamp(0, u32::MAX.into()) as i64;
        match key {
            "x" | "X" => stated.x = value,
            "y" | "Y" => stated.y = value,
            _ => file.notes.push(format!("line {number}: the header's {key} was skipped")),
        }
        rest = after.trim_start_matches(is_gap);
    }
    file.frame = file.frame.map(|_| stated);
    Ok(stated)
}
