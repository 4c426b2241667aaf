//! Well-known patterns by name, from `assets/patterns.txt`.

use std::sync::LazyLock;

use super::{PatternFile, read_pattern, rle_header::tagged};

/// One pattern of the library.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LibraryEntry {
    /// What the command line calls it, such as `r-pentomino`.
    pub name: String,
    /// What people call it.
    pub title: &'static str,
    /// The kind of pattern that it is.
    pub shelf: &'static str,
    /// What it does.
    pub description: String,
    /// Who found it, and when.
    pub credit: &'static str,
    /// Its cells and rule.
    pub file: PatternFile,
}

/// Every pattern of the library, shelf by shelf.
pub fn library() -> &'static [LibraryEntry] {
    static LIBRARY: LazyLock<Vec<LibraryEntry>> = LazyLock::new(|| {
        let mut shelf = "";
        let entry = |block: &'static str| {
            let remarks = |tag| block.lines().filter_map(move |line| tagged(line, tag));
            shelf = remarks("##").next().unwrap_or(shelf);
            let title = remarks("#N").next()?;
            Some(LibraryEntry {
                name: title.to_lowercase().replace('\'', "").replace(' ', "-"),
                title,
                shelf,
                description: remarks("#C").collect::<Vec<_>>().join(" "),
                credit: remarks("#O").next()?,
                file: read_pattern(block).ok()?,
            })
        };
        include_str!("../../../assets/patterns.txt").split("\n\n").filter_map(entry).collect()
    });
    &LIBRARY
}

const OTHER_NAMES: &[(&str, &str)] = &[
    ("gosper", "gosper-glider-gun"),
    ("gosper-gun", "gosper-glider-gun"),
    ("gospers-gun", "gosper-glider-gun"),
    ("lwss", "lightweight-spaceship"),
    ("mwss", "middleweight-spaceship"),
    ("hwss", "heavyweight-spaceship"),
];

/// The library's pattern called `name`. Case, spaces and punctuation do not matter.
pub fn library_pattern(name: &str) -> Option<&'static PatternFile> {
    let letters = |name: &str| name.replace(['-', '_', ' ', '\''], "").to_lowercase();
    let name =
        OTHER_NAMES.iter().find(|(other, _)| letters(other) == letters(name)).map_or(name, |&(_, name)| name);
    library().iter().find(|entry| letters(&entry.name) == letters(name)).map(|entry| &entry.file)
}
