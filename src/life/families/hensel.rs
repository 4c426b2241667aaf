//! Alan Hensel's notation, in which a letter after a count says how those neighbours are arranged.

use std::{fmt, sync::LazyLock};

use super::RuleTable;

/// One way to arrange some live neighbours, with its turns and flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrangement {
    pub(crate) count: u32,
    /// None for 0 and 8 neighbours, which can lie in only one way.
    letter: Option<char>,
    /// One of its squares, as a [`RuleTable`] numbers them.
    pub(crate) square: u16,
}

/// For 1 to 4 neighbours. Those for 5 to 7 are the opposites of those for 3 to 1.
const LETTERS: [(&str, &[u16]); 4] = [
    ("ce", &[0o400, 0o200]),
    ("aceikn", &[0o600, 0o500, 0o240, 0o202, 0o410, 0o401]),
    ("aceijknqry", &[0o640, 0o504, 0o250, 0o700, 0o610, 0o412, 0o604, 0o601, 0o602, 0o502]),
    (
        "aceijknqrtwyz",
        &[0o740, 0o505, 0o252, 0o606, 0o612, 0o614, 0o704, 0o641, 0o650, 0o702, 0o611, 0o605, 0o603],
    ),
];

impl Arrangement {
    /// Those of `count` neighbours, in the order of the alphabet.
    pub(crate) fn all(count: u32) -> Vec<Self> {
        let opposite = if count > 4 { RuleTable::MOORE } else { 0 };
        let Some((letters, squares)) = count.min(8 - count).checked_sub(1).map(|row| LETTERS[row as usize])
        else {
            return vec![Self { count, letter: None, square: opposite }];
        };
        let arrangement = |(letter, square)| Self { count, letter: Some(letter), square: square ^ opposite };
        letters.chars().zip(squares).map(arrangement).collect()
    }

    /// That of the neighbours in `square`.
    pub(crate) fn of(square: u16) -> Self {
        static ALL: LazyLock<[Arrangement; 512]> = LazyLock::new(|| {
            let mut all = [Arrangement { count: 0, letter: None, square: 0 }; 512];
            for arrangement in (0..=8).flat_map(Arrangement::all) {
                (0..8).for_each(|turn| {
                    all[usize::from(RuleTable::image(arrangement.square, turn))] = arrangement
                });
            }
            all
        });
        ALL[usize::from(square & RuleTable::MOORE)]
    }

    /// `table` with the opposite verdict on a live or a dead cell that has these neighbours.
    pub(crate) fn toggled(self, table: &RuleTable, is_alive: bool) -> RuleTable {
        let is_meant = |square| Self::of(square) == self && (square & RuleTable::MIDDLE != 0) == is_alive;
        RuleTable::new(false, |square| table.lives(square) != is_meant(square))
    }
}

impl fmt::Display for Arrangement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.count, String::from_iter(self.letter))
    }
}

pub(in crate::life) fn is_letter(letter: char) -> bool {
    letter == '-' || LETTERS[3].0.contains(letter)
}

/// From two lists such as `2-a3` and `12ce`.
pub(in crate::life) fn read(birth: &str, survival: &str) -> Result<RuleTable, String> {
    let lists = [read_list(birth)?, read_list(survival)?];
    Ok(RuleTable::new(false, |it| {
        lists[usize::from(it & RuleTable::MIDDLE != 0)].contains(&Arrangement::of(it))
    }))
}

fn read_list(mut list: &str) -> Result<Vec<Arrangement>, String> {
    let mut chosen = Vec::new();
    while let Some(first) = list.chars().next() {
        let count =
            first.to_digit(9).ok_or_else(|| format!("{first:?} stands where a count from 0 to 8 belongs"))?;
        let end = list[1..].find(|next: char| next.is_ascii_digit()).map_or(list.len(), |end| end + 1);
        let (all, written) = (Arrangement::all(count), &list[1..end]);
        let (letters, are_left_out) =
            written.strip_prefix('-').map_or((written, written.is_empty()), |it| (it, true));
        if letters.contains('-') {
            return Err(format!(
                "{count}{written} both picks and leaves out: put - straight after the count, or not at all"
            ));
        }
        if let Some(stray) = letters.chars().find(|&letter| all.iter().all(|it| it.letter != Some(letter))) {
            let known = String::from_iter(all.iter().flat_map(|it| it.letter));
            let known = if known.is_empty() { "no letter".into() } else { format!("only {known}") };
            return Err(format!("{count}{stray} is no arrangement: after {count} comes {known}"));
        }
        // A minus sign with no letters leaves out nothing.
        chosen.extend(
            all.into_iter().filter(|it| it.letter.is_some_and(|it| letters.contains(it)) != are_left_out),
        );
        list = &list[end..];
    }
    Ok(chosen)
}

/// The shortest list for the dead cells or the live ones of an isotropic `table`.
pub(super) fn write(table: &RuleTable, is_alive: bool) -> String {
    let middle = if is_alive { RuleTable::MIDDLE } else { 0 };
    let item = |count| {
        let (on, off): (Vec<_>, Vec<_>) =
            Arrangement::all(count).into_iter().partition(|it| table.lives(it.square | middle));
        let letters = |list: &[Arrangement]| String::from_iter(list.iter().flat_map(|it| it.letter));
        match (on.len(), off.len()) {
            (0, _) => String::new(),
            (_, 0) => count.to_string(),
            (more, fewer) if more > fewer + 1 => format!("{count}-{}", letters(&off)),
            _ => format!("{count}{}", letters(&on)),
        }
    };
    (0..=8).map(item).collect()
}
