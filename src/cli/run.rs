//! What the terminal needs from a model in order to print it, tabulate it or animate it.

use std::{
    io::{self, Write},
    ops::Range,
};

use bevy::ecs::world::World;
use crossterm::style::{Color, ResetColor, SetForegroundColor};
use serde_json::{Map, Value};

use super::{additions::MeasureColumns, plan::Format};
use crate::{
    behaviour::{BehaviourError, Unit},
    grid::{CellRect, Colour, Position},
    model::{Figure, ModelId},
    picture::{Palette, Rgb},
};

/// A run in progress.
pub(crate) trait Run {
    /// How many steps to make when `--steps` is absent.
    const DEFAULT_STEPS: u64;
    /// The steps that text shows besides the last, when `--print` is absent.
    const DEFAULT_PRINTS: &[u64];
    /// Steps a second at the start of `--watch`.
    const WATCH_SPEED: f64;
    /// Writes the world as `rle` or `cells`, for a model whose worlds are patterns.
    const WRITE_PATTERN: Option<fn(&Self, Format, &mut dyn Write) -> io::Result<()>> = None;

    /// Whether `error` is a mistake in a user's system, which leaves the world as no sound step would.
    fn is_mistake(error: &anyhow::Error) -> bool {
        error.is::<BehaviourError>()
    }

    /// Whether it is too large to be listed cell by cell.
    fn is_vast(&self) -> bool {
        false
    }

    fn model(&self) -> ModelId;

    fn world(&self) -> &World;

    /// The world and its measures, for whatever leaves its board as it is.
    fn parts(&mut self) -> (&mut World, &mut MeasureColumns);

    fn step(&self) -> u64 {
        self.model().step(self.world())
    }

    /// Makes at least one step and at most `most`, returning within moments if one step does.
    fn advance(&mut self, most: u64) -> anyhow::Result<()>;

    /// Works out whatever is to be said only of the last step.
    fn conclude(&mut self) -> anyhow::Result<()> {
        Ok(())
    }

    /// The cells that are printed.
    fn area(&self) -> CellRect;

    /// Whether the area is only where the cells happen to be, on a board that goes on.
    fn is_boundless(&self) -> bool {
        false
    }

    fn glyph(&self, cell: Position) -> Glyph;

    /// What is printed in some `columns` of `row`.
    fn glyphs(&self, row: i64, columns: Range<i64>) -> impl Iterator<Item = Glyph> {
        columns.map(move |column| self.glyph(Position::new(column as i32, row as i32)))
    }

    /// Whether the area is small enough to print.
    fn is_printable(&self) -> bool {
        self.area().area() <= if self.is_boundless() { 4_000_000 } else { 1 << 30 }
    }

    /// Brings the [`measured`](Self::measured) up to date. It may be slow, so it is done only to show them.
    fn take_measures(&mut self) -> anyhow::Result<()> {
        let (model, (world, measured)) = (self.model(), self.parts());
        measured.take(model, world)
    }

    fn measured(&self) -> &MeasureColumns;

    /// The model's own figures, and then the further measures.
    fn row(&self) -> impl Iterator<Item = (&'static str, Figure)> {
        self.model().figures(self.world()).into_iter().chain(self.measured().figures())
    }

    /// The comment, and then the further measures.
    fn closing_lines(&self) -> Vec<String> {
        self.comment().lines().map(String::from).chain(self.measured().comment()).collect()
    }

    /// One line for `--watch`.
    fn status(&self) -> String;

    /// Sentences about the run so far, one a line.
    fn comment(&self) -> String;

    /// Something to be said even when the output is a bare table.
    fn caveat(&self) -> Option<String>;

    /// What replays the run, for JSON.
    fn settings(&self) -> Value;

    /// What came of the run, for JSON.
    fn outcome(&self) -> Map<String, Value>;
}

/// One cell of a printed board.
#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub(crate) letter: char,
    /// `None` where nothing lives.
    pub(crate) paint: Option<Rgb>,
}

impl Glyph {
    pub(crate) fn of_cell(is_alive: bool) -> Self {
        Self {
            letter: if is_alive { 'O' } else { '.' },
            paint: is_alive.then(|| Palette::default().paint(Colour::Green)),
        }
    }
}

pub(crate) fn to_json(figure: Figure) -> Value {
    match figure {
        Figure::Count(count) => count.into(),
        Figure::Measured(Unit::Count, figure) => figure.map(|count| count as i64).into(),
        // Through the text, so that JSON and CSV round alike.
        Figure::Measured(..) => figure.to_text().parse::<f64>().ok().into(),
    }
}

/// Writes glyphs as letters, with no line end.
pub(crate) fn write_letters(
    out: &mut dyn Write,
    glyphs: impl Iterator<Item = Glyph>,
    in_colour: bool,
) -> io::Result<()> {
    if !in_colour {
        return out.write_all(glyphs.map(|glyph| glyph.letter).collect::<String>().as_bytes());
    }
    let mut current = None;
    for glyph in glyphs {
        if glyph.paint != current && glyph.letter != ' ' {
            current = glyph.paint;
            write!(out, "{}", SetForegroundColor(terminal_colour(current)))?;
        }
        write!(out, "{}", glyph.letter)?;
    }
    write!(out, "{ResetColor}")
}

/// The nearest of the 256 colours, which more terminals have than true colour.
pub(crate) fn terminal_colour(paint: Option<Rgb>) -> Color {
    let level = |channel: u8| channel.saturating_sub(35) / 40;
    paint.map_or(Color::Reset, |[red, green, blue]| {
        Color::AnsiValue(16 + 36 * level(red) + 6 * level(green) + level(blue))
    })
}

/// Whether standard output is a terminal whose user has not turned colour off.
pub(crate) fn wants_colour() -> bool {
    use io::IsTerminal;
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// One format of a report, written a step at a time.
pub(crate) trait Report<M> {
    fn add_step(&mut self, model: &M) -> io::Result<()>;
    fn finish(&mut self, model: &M) -> io::Result<()>;
    fn flush(&mut self) -> io::Result<()>;
}
