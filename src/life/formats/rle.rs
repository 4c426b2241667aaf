//! Run length encoding, the usual way to pass Life patterns around.

use std::io::{self, Write};

use bevy::math::I64Vec2;

use super::{
    LifeWorld, PatternFile,
    rle_header::{is_header, read_header, read_remark},
};
use crate::{
    life::{CellRule, LifeError, LifeRule, Pattern, RuleText},
    text::{FormatError, numbered_lines, read::quoted},
    words::capitalised,
};

const LONGEST_LINE: usize = 70;

pub(super) fn read(text: &str, file: &mut PatternFile) -> Result<(), FormatError> {
    let (mut body, mut stated) = (Body::default(), None);
    let (mut first_line, mut last_line) = (None, 0);
    for (number, whole_line) in numbered_lines(text) {
        let line = whole_line.trim();
        if line.starts_with('#') {
            if first_line.is_none() {
                read_remark(number, line, &mut body.origin, file)?;
            }
        } else if first_line.is_none() && is_header(line) {
            stated = Some(read_header(number, line, file)?);
        } else if !line.is_empty() {
            (first_line, last_line) = (first_line.or(Some(number)), number);
            body.read_line(number, whole_line.trim_end(), file)?;
            if body.has_ended {
                break;
            }
        }
    }
    body.put_down(file)?;
    if let Some(count) = body.count.filter(|_| !body.has_ended) {
        return Err(FormatError::at(last_line, format!("the count {count} has no b, o or $ after it")));
    }
    // A grid of letters, or a word, would otherwise be read as one long row.
    let is_surely_rle = stated.is_some() || body.has_ended || body.cursor.y > 0;
    if let Some(line) =
        first_line.filter(|&line| !is_surely_rle && (line < last_line || body.has_other_letters))
    {
        let cause = "this is not RLE, which has a header, $ or !, nor plaintext, which has only . and O or *";
        return Err(FormatError::at(line, cause));
    }
    if let Some(I64Vec2 { y, .. }) = stated.filter(|stated| !body.has_ended && body.extent.y < stated.y) {
        file.notes.push(format!(
            "it has no ! and only {} of its {y} rows, so it may have been cut short",
            body.extent.y
        ));
    }
    file.frame = file.frame.map(|stated| stated.max(body.extent));
    Ok(())
}

#[derive(Default)]
pub(super) struct Body {
    has_ended: bool,
    /// Whether a letter from `p` to `y` has stood for a live cell.
    has_other_letters: bool,
    origin: I64Vec2,
    /// Where the next cell goes, from the origin.
    cursor: I64Vec2,
    pub(super) extent: I64Vec2,
    count: Option<i64>,
    /// How many states the file's rule has, once a cell has needed to know.
    states: Option<u16>,
    held: Held,
}

/// A row of a tile that is still being read. Finding a tile takes longer than reading its row, so that is done once.
#[derive(Default)]
struct Held {
    start: I64Vec2,
    cells: u64,
    line: usize,
}

impl Body {
    pub(super) fn read_line(
        &mut self,
        number: usize,
        line: &str,
        file: &mut PatternFile,
    ) -> Result<(), FormatError> {
        const LONGEST_RUN: i64 = 2 * Pattern::FARTHEST as i64;
        let is_history = |file: &PatternFile| file.rule_text().is_some_and(RuleText::is_history);
        let mut is_after_blank = false;
        // Whatever has been accepted is ASCII, so bytes are columns.
        let mut column = 0;
        while let Some(letter) = line[column..].chars().next() {
            let (used, cells, width) =
                if self.count.is_none() { short_runs(&line.as_bytes()[column..]) } else { (0, 0, 0) };
            if used > 0 {
                self.hold(number, cells, file)?;
                self.pass(width.into());
                column += used;
                continue;
            }
            column += 1;
            let refuse = |cause: &str| {
                Err(FormatError::at(number, format!("{} in column {column} {cause}", quoted(letter))))
            };
            let follows_blank = std::mem::replace(&mut is_after_blank, letter == ' ' || letter == '\t');
            let state = match letter {
                ' ' | '\t' => continue,
                '0'..='9' if follows_blank && self.count.is_some() => {
                    return refuse("starts a second count in a row");
                }
                '0'..='9' => {
                    let count = self.count.unwrap_or(0) * 10 + i64::from(letter as u8 - b'0');
                    if count > LONGEST_RUN {
                        return Err(FormatError::at(number, LifeError::TooFar));
                    }
                    self.count = Some(count);
                    continue;
                }
                '!' => {
                    self.has_ended = true;
                    break;
                }
                _ if self.count == Some(0) => return refuse("has a count of 0"),
                '$' => {
                    self.cursor = I64Vec2::new(0, self.cursor.y + self.count.take().unwrap_or(1));
                    continue;
                }
                'b' | '.' => 0,
                'o' | 'A' => 1,
                'B' | 'D' if is_history(file) => 0,
                'C' | 'E' if is_history(file) => 1,
                'F' if is_history(file) => {
                    return refuse("is LifeHistory's state 6, which changes the rule and is not implemented");
                }
                // Before a capital, these letters begin a state above 24.
                'p'..='y' if !line[column..].starts_with(|next| ('A'..='X').contains(&next)) => {
                    if self.states(file) > 2 {
                        return refuse(
                            "begins a state above 24, and needs a letter from A to X straight after it",
                        );
                    }
                    self.has_other_letters = true;
                    1
                }
                'B'..='X' | 'p'..='y' => {
                    let state = match letter as u8 {
                        prefix @ b'p'.. => {
                            24 * u16::from(prefix - b'o') + u16::from(line.as_bytes()[column] - b'@')
                        }
                        capital => (capital - b'@').into(),
                    };
                    let states = self.states(file);
                    if state >= states {
                        return refuse(&format!(
                            "is a further state, {state}, but the file's rule has only 0 to {}",
                            states - 1
                        ));
                    }
                    column += usize::from(state > 24);
                    state as u8
                }
                _ => {
                    return refuse("is not RLE: use b for a dead cell, o for a live one, and $ to end a row");
                }
            };
            let length = self.count.take().unwrap_or(1);
            if state > 0 {
                let added = file.cells.add_run_in(state, self.origin + self.cursor, length);
                added.map_err(|error| FormatError::at(number, error))?;
            }
            self.pass(length);
        }
        Ok(())
    }

    fn states(&mut self, file: &PatternFile) -> u16 {
        *self.states.get_or_insert_with(|| file.rule_on(None).map_or(2, CellRule::states))
    }

    /// Takes up to 64 `cells` at the cursor.
    fn hold(&mut self, line: usize, cells: u64, file: &mut PatternFile) -> Result<(), FormatError> {
        let first = self.origin + self.cursor;
        let spread = u128::from(cells) << (first.x & 63);
        for (x, cells) in [(first.x & !63, spread as u64), ((first.x | 63) + 1, (spread >> 64) as u64)] {
            if cells != 0 && self.held.start != first.with_x(x) {
                self.put_down(file)?;
                self.held.start = first.with_x(x);
            }
            (self.held.cells, self.held.line) = (self.held.cells | cells, line);
        }
        Ok(())
    }

    /// Adds the cells that are held to the `file`. It must follow the last line.
    pub(super) fn put_down(&mut self, file: &mut PatternFile) -> Result<(), FormatError> {
        let Held { start, cells, line } = std::mem::take(&mut self.held);
        file.cells.add_bits(start, cells).map_err(|error| FormatError::at(line, error))
    }

    fn pass(&mut self, cells: i64) {
        self.cursor.x += cells;
        self.extent = self.extent.max(self.cursor + I64Vec2::Y);
    }
}

/// Reads the runs of under ten cells that `bytes` starts with, as far as they fit a word. A soup has little
/// else, in no order that a branch could predict. Returns the bytes used, the cells, and how many they are.
fn short_runs(bytes: &[u8]) -> (usize, u64, u32) {
    /// After each count, or 0 for none: a byte's live cells, how many cells it stands for, and the count that it is.
    /// A byte that may not come next stands for more cells than a word has.
    static RUNS: [[(u16, u8, u8); 256]; 10] = {
        let (mut runs, mut count) = ([[(0, u8::MAX, 0); 256]; 10], 0);
        while count < 10 {
            let length = if count == 0 { 1 } else { count as u8 };
            runs[count][b'b' as usize] = (0, length, 0);
            runs[count][b'o' as usize] = ((1 << length) - 1, length, 0);
            runs[0][(b'0' + length) as usize] = (0, 0, length);
            count += 1;
        }
        runs
    };
    let (mut used, mut cells, mut width, mut count) = (0, 0, 0, 0);
    for &byte in bytes {
        let (live, length, _) = RUNS[count][usize::from(byte)];
        if width + u32::from(length) > u64::BITS {
            break;
        }
        cells |= u64::from(live).wrapping_shl(width);
        (used, width, count) = (used + 1, width + u32::from(length), RUNS[0][usize::from(byte)].2.into());
    }
    (used - usize::from(count > 0), cells, width)
}

/// Writes the cells with their rule, their world, their place in it and their generation, as Golly does.
pub(crate) fn write_rle(out: &mut dyn Write, world: &LifeWorld) -> io::Result<()> {
    let cells = &world.as_drawn().map_err(io::Error::other)?;
    let corner = if cells.is_empty() { I64Vec2::ZERO } else { cells.bounds().top_left() - world.middle() };
    let generation = if world.generation > 0 { format!(" Gen={}", world.generation) } else { String::new() };
    writeln!(out, "#CXRLE Pos={},{}{generation}", corner.x, corner.y)?;
    world.rle_notes().try_for_each(|note| writeln!(out, "#C {}.", capitalised(note)))?;
    write_shape(out, cells, (world.rule, &world.spelling()))
}

/// A pattern as RLE with no position, as it is pasted.
///
/// ```
/// use neighbours::{formats::to_rle, prelude::*};
///
/// let blinker: Pattern = (0..3).map(|x| Position::new(x, 7)).collect();
/// assert_eq!(to_rle(&blinker, LifeRule::CONWAY), "x = 3, y = 1, rule = B3/S23\n3o!\n");
/// ```
pub fn to_rle(cells: &Pattern, rule: LifeRule) -> String {
    to_rle_under(cells, rule.into())
}

/// As [`to_rle`], for a rule of any family, and with the states of dying cells.
///
/// ```
/// use neighbours::{formats::to_rle_under, prelude::*};
///
/// let mut cells = Pattern::default();
/// cells.set_state(Position::new(0, 0), 2);
/// assert_eq!(to_rle_under(&cells, "/2/3".parse()?), "x = 1, y = 1, rule = /2/3\nB!\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn to_rle_under(cells: &Pattern, rule: CellRule) -> String {
    let mut text = Vec::new();
    // Writing to memory cannot fail.
    let _ = write_shape(&mut text, cells, (rule, &rule.to_string()));
    String::from_utf8_lossy(&text).into_owned()
}

fn write_shape(out: &mut dyn Write, cells: &Pattern, (rule, spelling): (CellRule, &str)) -> io::Result<()> {
    let bounds = cells.bounds();
    writeln!(out, "x = {}, y = {}, rule = {spelling}", bounds.width(), bounds.height())?;
    let mut lines = Lines { out, line: Vec::new() };
    if rule.states() > 2 {
        return write_states(lines, cells);
    }
    // The last run is held back, since the next word may carry it on.
    let (mut cursor, mut held) = (bounds.top_left(), 0);
    for (start, mut word) in cells.words() {
        while word != 0 {
            let (column, rest) =
                (word.trailing_zeros(), word & word.wrapping_add(word & word.wrapping_neg()));
            let first = I64Vec2::new(i64::from(start.x) + i64::from(column), start.y.into());
            if first != cursor {
                lines.write(std::mem::take(&mut held), b'o')?;
                lines.write(first.y - cursor.y, b'$')?;
                lines.write(
                    first.x - if first.y > cursor.y { bounds.columns.start } else { cursor.x },
                    b'b',
                )?;
            }
            let length = i64::from((word >> column).trailing_ones());
            (cursor, held, word) = (first + I64Vec2::new(length, 0), held + length, rest);
        }
    }
    lines.write(held, b'o')?;
    lines.write(1, b'!')?;
    lines.end_line()
}

fn write_states(mut lines: Lines, cells: &Pattern) -> io::Result<()> {
    let (corner, mut states) =
        (cells.bounds().top_left(), cells.cells().map(|it| (it, cells.state(it))).peekable());
    let mut cursor = corner;
    while let Some((first, state)) = states.next() {
        let mut length = 1;
        while states.next_if_eq(&(first.offset((length, 0).into()), state)).is_some() {
            length += 1;
        }
        let first = I64Vec2::new(first.x.into(), first.y.into());
        lines.write(first.y - cursor.y, b'$')?;
        lines.write(first.x - if first.y > cursor.y { corner.x } else { cursor.x }, b'.')?;
        // The letter for a state above 24 must stay on one line with its prefix.
        if lines.line.len() + 12 >= LONGEST_LINE {
            lines.end_line()?;
        }
        let (prefix, letter) = ((state - 1) / 24, b'A' + (state - 1) % 24);
        lines.write(length.into(), if prefix > 0 { b'o' + prefix } else { letter })?;
        lines.line.extend((prefix > 0).then_some(letter));
        cursor = first + I64Vec2::new(length.into(), 0);
    }
    lines.write(1, b'!')?;
    lines.end_line()
}

/// Gathers counts and their tags into lines.
struct Lines<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl Lines<'_> {
    #[inline(always)]
    fn write(&mut self, count: i64, tag: u8) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        // A soup's counts defeat branch prediction, so short counts are written without a branch.
        let digits = if count < 100 {
            usize::from(count > 1) + usize::from(count > 9)
        } else {
            count.ilog10() as usize + 1
        };
        if self.line.len() + digits >= LONGEST_LINE {
            self.end_line()?;
        }
        if count >= 100 {
            return write!(self.line, "{count}{}", char::from(tag));
        }
        let item = u32::from_le_bytes([b'0' + count as u8 / 10, b'0' + count as u8 % 10, tag, 0]);
        let end = self.line.len() + digits + 1;
        self.line.extend_from_slice(&(item >> (8 * (2 - digits))).to_le_bytes());
        self.line.truncate(end);
        Ok(())
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }
}
