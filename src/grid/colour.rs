//! The groups that residents and cells belong to, and the letters that print them.

use std::fmt;

use bevy::prelude::*;

/// The group that a cell belongs to. A palette decides how each group is drawn.
///
/// The component is immutable so that no change goes unnoticed: insert a new one to recolour.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[component(immutable)]
pub enum Colour {
    /// Printed `R`.
    #[default]
    Red,
    /// Printed `G`.
    Green,
    /// Printed `B`.
    Blue,
    /// Printed `Y`.
    Yellow,
    /// Printed `P`.
    Purple,
    /// Printed `O`.
    Orange,
}

impl Colour {
    /// Every colour, in the order that a mix lists them.
    pub const ALL: [Self; 6] = [Self::Red, Self::Green, Self::Blue, Self::Yellow, Self::Purple, Self::Orange];

    /// The place of this colour in [`Colour::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The capital letter that stands for this colour on a printed board.
    pub const fn letter(self) -> char {
        b"RGBYPO"[self.index()] as char
    }

    /// The colour that a letter of either case stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|colour| colour.letter() == letter.to_ascii_uppercase())
    }

    /// The name, in lower case.
    pub const fn name(self) -> &'static str {
        ["red", "green", "blue", "yellow", "purple", "orange"][self.index()]
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
