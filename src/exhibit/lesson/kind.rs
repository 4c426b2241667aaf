//! The kinds of chapter that a teacher can make, and the settings and figures of each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Guess,
    Dial,
    Drag,
    Watch,
    /// A `watch` that has a `pattern`.
    Life,
}

impl Kind {
    /// Those that a section can name.
    pub(super) const NAMED: [Self; 4] = [Self::Guess, Self::Dial, Self::Drag, Self::Watch];

    pub(super) const fn name(self) -> &'static str {
        ["guess", "dial", "drag", "watch", "life"][self as usize]
    }

    pub(super) const fn emblem(self) -> &'static str {
        ["RGR RRG GGG", "..G .GG GGG", "G.r RGG g.R", "RR. R.G .GG", "OO. .OO .O."][self as usize]
    }

    /// The names of its settings, with blanks between them.
    pub(super) const fn settings(self) -> &'static str {
        match self {
            Self::Drag => "size threshold empty mix edges neighbourhood with moves",
            Self::Life => "pattern size edges steps",
            _ => "size threshold empty mix edges neighbourhood with order steps",
        }
    }

    /// The figures that its words may use, before it is played or else after.
    pub(super) fn figures(self, is_before: bool) -> Vec<&'static str> {
        let figures = match self {
            Self::Life if is_before => "title alive",
            Self::Life => "title alive before step",
            _ if is_before => "title threshold residents unhappy alike",
            Self::Guess => "title threshold residents unhappy alike before step guess",
            Self::Watch => "title threshold residents unhappy alike before step",
            Self::Drag => "title threshold residents unhappy alike before moves",
            Self::Dial => "title lowest peak",
        };
        figures.split(' ').collect()
    }
}
