//! Golly's macrocell format: a tree of squares, in which each different one is written once.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    sync::Arc,
};

use bevy::{math::I64Vec2, platform::collections::HashMap};

use super::{
    LifeWorld, PatternFile,
    rle_header::{read_generation, tagged},
};
use crate::{
    grid::CellRect,
    life::{
        CellRule, CellSet, LifeError, Pattern,
        hash::{Forest, Leaf, Quadtree, Square},
    },
    text::{FormatError, numbered_lines},
};

/// A tree that would take more tiles than this is left as a tree.
const MOST_TILES_EXPANDED: u64 = 2048;

/// What one line stands for.
#[derive(Clone, Copy)]
enum Part {
    /// 8×8 cells, a byte for each row.
    Eight([u8; 8]),
    Sixteen(Leaf),
    Larger(Square),
}

impl Part {
    /// The power of 2 that its side is.
    const fn power(self) -> usize {
        match self {
            Self::Eight(_) => 3,
            Self::Sixteen(_) => 4,
            Self::Larger(square) => square.level + 5,
        }
    }
}

pub(super) fn read(text: &str, file: &mut PatternFile) -> Result<(), FormatError> {
    let (mut forest, mut parts, mut unused) = (Forest::new(), Vec::new(), BTreeSet::new());
    let lines = numbered_lines(text).map(|(number, line)| (number, line.trim()));
    for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with("[M")) {
        if let Some(rule) = tagged(line, "#R") {
            file.set_rule(number, rule);
        } else if let Some(generation) = tagged(line, "#G") {
            read_generation(number, generation, file)?;
        } else if let Some(name) = tagged(line, "#N").filter(|name| !name.is_empty()) {
            file.name = Some(name.into());
        } else if !line.starts_with('#') {
            let is_drawn = line.starts_with(['.', '*', '$']);
            let part = if is_drawn { read_eight(line) } else { read_square(line, &parts, &mut forest) };
            parts.push(part.map_err(|cause| FormatError::at(number, cause))?);
            line.split_whitespace()
                .skip(1)
                .flat_map(str::parse)
                .for_each(|quarter| _ = unused.remove(&quarter));
            unused.insert(parts.len());
        }
    }
    // A file of Golly's timeline has a whole for each frame.
    if unused.len() > 1 && !text.contains("#FRAME") {
        return Err(FormatError::whole(
            "its last square does not hold all the rest, so it seems to have been cut short",
        ));
    }
    let tree = match parts.pop().unwrap_or(Part::Eight([0; 8])) {
        Part::Eight(rows) => centred(&rows.map(u16::from)),
        Part::Sixteen(rows) => centred(&rows),
        Part::Larger(top) => forest.export(top),
    };
    let tree = Arc::new(tree.map_err(FormatError::whole)?);
    if tree.tile_count() <= MOST_TILES_EXPANDED && CellRect::plane().covers(&tree.bounds()) {
        file.cells = CellSet::Tree(tree.clone()).into_pattern().map_err(FormatError::whole)?;
    }
    (file.tree, file.frame) = (Some(tree), None);
    Ok(())
}

fn centred(rows: &[u16]) -> Result<Quadtree, LifeError> {
    let (corner, mut cells) = (Quadtree::MIDDLE - rows.len() as i64 / 2, Pattern::default());
    (0..).zip(rows).try_for_each(|(y, &row)| cells.add_bits(corner + I64Vec2::new(0, y), row.into()))?;
    Quadtree::of(&cells)
}

fn read_eight(line: &str) -> Result<Part, String> {
    let mut rows = [0; 8];
    for (y, row) in line.split('$').enumerate() {
        for (x, letter) in row.chars().enumerate() {
            match letter {
                '.' | '*' if x > 7 || y > 7 => {
                    return Err("a square that is drawn has only 8 rows of 8 cells".into());
                }
                '.' => (),
                '*' => rows[y] |= 1 << x,
                _ => {
                    return Err(format!(
                        "{letter:?} is not a cell: use . for a dead one, * for a live one, and $ to end a row"
                    ));
                }
            }
        }
    }
    Ok(Part::Eight(rows))
}

fn read_square(line: &str, parts: &[Part], forest: &mut Forest) -> Result<Part, String> {
    let numbers: Option<Vec<usize>> = line.split_whitespace().map(|word| word.parse().ok()).collect();
    let Some(&[power, nw, ne, sw, se]) = numbers.as_deref() else {
        return Err("expected five whole numbers: a square's size, and its quarters".into());
    };
    match power {
        1..=3 => {
            return Err("macrocell files of more than two states are not implemented: save it as RLE".into());
        }
        _ if power == 0 || power > Quadtree::MOST_LEVELS + 4 => {
            return Err(format!("no square can have a side of 2^{power} cells: the limit is 2^62"));
        }
        _ if forest.is_nearly_full() => return Err("it has too many squares".into()),
        _ => (),
    }
    let (mut leaf, mut ids) = ([0; 16], [0; 4]);
    for (place, number) in [nw, ne, sw, se].into_iter().enumerate().filter(|&(_, number)| number > 0) {
        match *parts.get(number - 1).ok_or_else(|| format!("square {number} has not been given yet"))? {
            part if part.power() + 1 != power => {
                return Err(format!("square {number} is not a quarter of this one's size"));
            }
            Part::Eight(rows) => {
                (0..8).for_each(|y| leaf[place / 2 * 8 + y] |= u16::from(rows[y]) << (place % 2 * 8))
            }
            Part::Sixteen(rows) => ids[place] = forest.leaf(rows),
            Part::Larger(square) => ids[place] = square.id,
        }
    }
    Ok(power
        .checked_sub(5)
        .map_or(Part::Sixteen(leaf), |level| Part::Larger(Square { level, id: forest.join(level, ids) })))
}

/// Golly reads such a file only with HashLife, which runs no wider rule.
pub(crate) fn check_fits_macrocell(rule: CellRule) -> Result<(), String> {
    let cause = || format!("macrocell holds only rules of two states and radius 1, and not {rule}: use RLE");
    if rule.has_small_table() { Ok(()) } else { Err(cause()) }
}

pub(crate) fn write_macrocell(out: &mut dyn Write, world: &LifeWorld) -> io::Result<()> {
    check_fits_macrocell(world.rule).map_err(io::Error::other)?;
    let tree = match world.cells {
        CellSet::Tree(_) => world.cells.to_tree(),
        CellSet::Tiles(_) => {
            world.as_drawn().and_then(|it| Quadtree::of(&it.shifted(-world.middle())?)).map(Arc::new)
        }
    };
    let tree = tree.map_err(io::Error::other)?;
    writeln!(out, "[M2] (neighbours {})\n#R {}", env!("CARGO_PKG_VERSION"), world.spelling())?;
    if world.generation > 0 {
        writeln!(out, "#G {}", world.generation)?;
    }

    // Each line has the next number, and an empty square has 0.
    let (mut written, mut eights) = (0, HashMap::from([([0; 8], 0)]));
    let mut write = |line: String| {
        written += 1;
        writeln!(out, "{line}").map(|()| written)
    };
    let mut numbers = vec![0];
    for leaf in &tree.leaves[1..] {
        let mut quarters = [0; 4];
        for (place, number) in quarters.iter_mut().enumerate() {
            let rows: [u8; 8] = std::array::from_fn(|y| (leaf[place / 2 * 8 + y] >> (place % 2 * 8)) as u8);
            *number = eights.get(&rows).map_or_else(|| write(drawn(rows)), |&known| Ok(known))?;
            eights.insert(rows, *number);
        }
        numbers.push(write(joined(4, quarters))?);
    }
    for (power, level) in (5..).zip(&tree.levels) {
        let lines =
            level[1..].iter().map(|quarters| write(joined(power, quarters.map(|id| numbers[id as usize]))));
        numbers = [Ok(0)].into_iter().chain(lines).collect::<io::Result<_>>()?;
    }
    Ok(())
}

fn drawn(rows: [u8; 8]) -> String {
    let row = |row: u8| {
        (0..8 - row.leading_zeros()).map(move |x| if row >> x & 1 == 1 { '*' } else { '.' }).chain(['$'])
    };
    rows.into_iter().flat_map(row).collect()
}

fn joined(power: u32, [nw, ne, sw, se]: [u64; 4]) -> String {
    format!("{power} {nw} {ne} {sw} {se}")
}
