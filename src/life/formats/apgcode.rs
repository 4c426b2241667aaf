//! Apgcodes, such as `xq4_153`: a kind, a period or a population, and the cells in extended Wechsler format.
//!
//! The cells are cut into strips five high. Each column of a strip is a digit in base 32 with its top cell lowest.
//! `w`, `x` and `y` stand for runs of empty columns, and `z` ends a strip.

use std::collections::BTreeMap;

use bevy::math::{I64Vec2, IVec2};

use super::PatternFile;
use crate::text::{FormatError, numbered_lines};

/// The cells of `word`, if it begins as an apgcode does.
fn cells_in(word: &str) -> Option<&str> {
    let (head, cells) = word.split_once('_')?;
    let number = ["xs", "xp", "xq"].into_iter().find_map(|kind| head.strip_prefix(kind))?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())).then_some(cells)
}

pub(crate) fn looks_like_apgcode(word: &str) -> bool {
    cells_in(word).is_some_and(|cells| !cells.contains(['.', '/', '\\']))
}

pub(super) fn read(text: &str, file: &mut PatternFile) -> Result<(), FormatError> {
    let lines = numbered_lines(text).map(|(number, line)| (number, line.trim()));
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let (number, code) = lines.next().unwrap_or_default();
    if let Some((number, _)) = lines.next() {
        return Err(FormatError::at(number, "there is more after the apgcode, and only one is read"));
    }
    let (mut letters, mut cursor) = (cells_in(code).unwrap_or_default().chars(), I64Vec2::ZERO);
    let refuse = |cause: &str| FormatError::at(number, format!("{cause}, so it is no apgcode of two states"));
    while let Some(letter) = letters.next() {
        match letter.to_digit(36).ok_or_else(|| refuse(&format!("it has {letter:?}")))? {
            32 => cursor.x += 2,
            33 => cursor.x += 3,
            34 => {
                cursor.x += 4 + i64::from(
                    letters
                        .next()
                        .and_then(|it| it.to_digit(36))
                        .ok_or_else(|| refuse("its y has no count"))?,
                )
            }
            35 => cursor = I64Vec2::new(0, cursor.y + 5),
            column => {
                for row in (0..5).filter(|row| column >> row & 1 == 1) {
                    file.add_run(number, cursor + I64Vec2::new(0, row), 1)?;
                }
                cursor.x += 1;
            }
        }
    }
    // A still life's number is its population, which catches most slips of the finger.
    let (stated, population) =
        (code.strip_prefix("xs").and_then(|it| it.split('_').next()), file.cells.population());
    if let Some(stated) = stated.filter(|stated| stated.parse() != Ok(population)) {
        return Err(FormatError::at(
            number,
            format!("xs{stated} is a still life of {stated} cells, but the code has {population}"),
        ));
    }
    if stated.is_none() && population == 0 {
        return Err(FormatError::at(number, "the apgcode has no cells after its _"));
    }
    file.frame = Some(file.cells.bounds().top_left() + file.cells.bounds().extent());
    Ok(())
}

/// What follows the `_`, for `cells` as they are turned.
pub(crate) fn wechsler(cells: impl Iterator<Item = IVec2> + Clone) -> String {
    let (corner, mut columns) = (cells.clone().reduce(IVec2::min).unwrap_or_default(), BTreeMap::new());
    for IVec2 { x, y } in cells.map(|cell| cell - corner) {
        *columns.entry((y / 5, x)).or_insert(0) |= 1 << (y % 5);
    }
    let (mut code, mut at) = (String::new(), (0, 0));
    for ((strip, x), column) in columns {
        code.extend((at.0..strip).map(|_| 'z'));
        let mut gap = if strip > at.0 { x } else { x - at.1 } as u32;
        while gap > 3 {
            code.extend(['y'].into_iter().chain(char::from_digit(gap.min(39) - 4, 36)));
            gap -= gap.min(39);
        }
        code += ["", "0", "w", "x"][gap as usize];
        code.extend(char::from_digit(column, 32));
        at = (strip, x + 1);
    }
    code
}
