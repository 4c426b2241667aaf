//! The files of Mirek Wójtowicz's MCell, as far as Golly reads them.

use super::{PatternFile, rle::Body, rle_header::tagged};
use crate::text::{FormatError, numbered_lines};

pub(super) fn read(text: &str, file: &mut PatternFile) -> Result<(), FormatError> {
    let lines = || numbered_lines(text).map(|(number, line)| (number, line.trim()));
    let first = |tag| lines().find_map(|(number, line)| Some((number, tagged(line, tag)?)));
    let is_known = |game: &str| {
        ["Life", "Generations", "Larger than Life"].iter().any(|it| it.eq_ignore_ascii_case(game))
    };
    if let Some((number, game)) =
        first("#GAME").filter(|(_, game)| !is_known(game) && first("#GOLLY").is_none())
    {
        let cause =
            format!("the game {game:?} is not implemented, only Life, Generations and Larger than Life");
        return Err(FormatError::at(number, cause));
    }
    // `#GOLLY` names a rule where MCell's own is a table.
    let (number, rule) = first("#GOLLY").or(first("#RULE")).unwrap_or((1, "B3/S23"));
    let world = match (first("#BOARD"), first("#WRAP")) {
        (Some((number, board)), Some((_, wrap))) if !rule.contains(':') => {
            let sides = board
                .split_once(['x', 'X'])
                .ok_or(FormatError::at(number, "write the board as #BOARD 100x80"))?;
            format!(":{}{},{}", if wrap == "0" { 'P' } else { 'T' }, sides.0.trim(), sides.1.trim())
        }
        _ => String::new(),
    };
    file.set_rule(number, &format!("{rule}{world}"));

    let mut body = Body::default();
    for (number, line) in lines().filter(|(_, line)| !line.is_empty()) {
        match line.strip_prefix("#L").filter(|cells| cells.is_empty() || cells.starts_with([' ', '\t'])) {
            // MCell's letters for the states above 24 begin at a, where RLE's begin at p.
            Some(cells) => body.read_line(
                number,
                &format!("  {}", String::from_iter(cells.chars().map(as_in_rle))),
                file,
            )?,
            None if line.starts_with('#') => (),
            None => {
                return Err(FormatError::at(
                    number,
                    "each line of an MCell file begins with #, and its cells with #L",
                ));
            }
        }
    }
    body.put_down(file)?;
    file.frame = Some(body.extent);
    Ok(())
}

fn as_in_rle(letter: char) -> char {
    if ('a'..='j').contains(&letter) { char::from(letter as u8 - b'a' + b'p') } else { letter }
}
