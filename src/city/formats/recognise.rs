//! Telling a city from a Life pattern, where no command says which a file is.

use super::{
    board::{Title, is_comment},
    brackets,
};
use crate::text::numbered_lines;

/// Whether `text` is meant as a city. Dots and one kind of mark, with no separators, are Life.
pub(crate) fn looks_like_city(text: &str) -> bool {
    let starts = |line: &str, start: &str| {
        line.trim_start().get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
    };
    let is_row = |&(number, line): &(usize, &str)| {
        !line.trim().is_empty()
            && !is_comment(line)
            && Title::read(number, line).is_ok_and(|title| title.is_none())
    };
    let rows = || numbered_lines(text).filter(is_row).map(|(_, line)| line.trim());
    let letters = || rows().flat_map(str::chars);
    let has_any = |of: &str| letters().any(|letter| of.contains(letter));
    let has_two_kinds = || {
        let mut kinds =
            letters().filter(|&it| it.is_ascii_alphanumeric() && it != '0').map(|it| it.to_ascii_uppercase());
        kinds.next().is_some_and(|first| kinds.any(|kind| kind != first))
    };
    match rows().next() {
        None => false,
        Some(first) if brackets::opens(first) => !starts(first, "[M"),
        Some(_) if has_any("$!=*[@\u{3}") => false,
        Some(_) if has_any("RGBYPrgyp~^_") => true,
        // Life 1.06 is rows of numbers, and one row of RLE needs no `$`.
        Some(_) if numbered_lines(text).any(|(_, line)| starts(line, "#Life") && line.contains("1.0")) => {
            false
        }
        Some(_) if rows().nth(1).is_none() => false,
        Some(_) => has_any(",;\t") || has_any(" ") && has_any("0123456789") || has_two_kinds(),
    }
}
