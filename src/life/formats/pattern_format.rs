//! Telling which format a Life pattern is in, and handing it to that format's reader.

use super::{PatternFile, apgcode, life_105, life_106, macrocell, mcell, plaintext, rle, rle_header};
use crate::text::{FormatError, numbered_lines};

/// Reads RLE, macrocell, MCell, plaintext, Life 1.05, Life 1.06 or an apgcode, telling them apart by their content.
///
/// A rule that is not implemented is refused only by [`PatternFile::life_settings`].
///
/// ```
/// let glider = neighbours::formats::read_pattern("bo$2bo$3o!")?;
/// assert_eq!(glider.cells.to_string(), ".O.\n..O\nOOO\n");
/// # Ok::<(), neighbours::formats::FormatError>(())
/// ```
pub fn read_pattern(text: &str) -> Result<PatternFile, FormatError> {
    let mut file = PatternFile::blank();
    match reader_for(text)?(text, &mut file) {
        Ok(()) => Ok(file),
        // If the file's rule is not implemented, that is the likelier cause, so report it instead.
        Err(error) => Err(file.rule_on(None).err().unwrap_or(error)),
    }
}

type Reader = fn(&str, &mut PatternFile) -> Result<(), FormatError>;

fn reader_for(text: &str) -> Result<Reader, FormatError> {
    let (mut has_blocks, mut has_rows) = (false, false);
    for (number, line) in numbered_lines(text).map(|(number, line)| (number, line.trim())) {
        let starts =
            |start: &str| line.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
        let is_life = |version| starts("#Life") && line["#Life".len()..].trim_start().starts_with(version);
        let refuse =
            |what: &str| Err(FormatError::at(number, format!("{what} are not implemented: save it as RLE")));
        match () {
            () if line.is_empty() => (),
            () if is_life("1.05") => return Ok(life_105::read),
            () if is_life("1.06") => return Ok(life_106::read),
            () if starts("#MCell") => return Ok(mcell::read),
            () if starts("[M") => return Ok(macrocell::read),
            () if apgcode::looks_like_apgcode(line) => return Ok(apgcode::read),
            () if starts("@RULE") => return refuse("rule tables"),
            () if line.starts_with("PK\u{3}\u{4}") => return refuse("zip archives"),
            () if starts("#") => has_blocks |= rle_header::tagged(line, "#P").is_some(),
            () if rle_header::is_header(line) => return Ok(rle::read),
            () if starts("!") || starts("Step ") => return Ok(plaintext::read),
            () => match line.chars().find(|letter| !".o".contains(*letter)) {
                Some('O' | '*') if has_blocks => return Ok(life_105::read),
                Some('O' | '*') => return Ok(plaintext::read),
                Some(_) => return Ok(rle::read),
                None => has_rows = true,
            },
        }
    }
    match (has_rows, has_blocks) {
        (true, true) => Ok(life_105::read),
        (true, false) => Ok(plaintext::read),
        (false, _) => Err(FormatError::whole(
            "there is no pattern in it: expected RLE, macrocell, MCell, plaintext, Life 1.05 or Life 1.06",
        )),
    }
}
