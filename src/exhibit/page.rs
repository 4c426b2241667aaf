//! What a scene shows and what a visitor can do to it, as plain data.

use bevy::prelude::*;

use super::{Line, Script};
use crate::{
    city::Tally,
    grid::{Colour, Position},
    picture::{BoardImage, Marking, Sign, art::Art},
};

/// A chapter or a challenge in progress.
pub(crate) trait Act: Send + Sync {
    fn page(&self) -> Page;

    /// Handles `input`, which is always something that the act's page offers.
    fn handle(&mut self, input: Input) -> Result;

    /// Called at each [`TICK`](super::TICK) while its page is running.
    fn tick(&mut self) -> Result {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    /// A button, by the name of its text.
    Press(&'static str),
    /// A dial, by the name of its text, and a percentage.
    Turn(&'static str, u32),
    Tap(Position),
    /// Where a tap would land, on a board that builds.
    Aim(Option<Position>),
    Carry {
        from: Position,
        to: Position,
    },
}

#[derive(Default)]
pub(crate) struct Page {
    pub(crate) line: Line,
    /// What to try next, after the line. It has the same figures.
    pub(crate) hint: Option<&'static str>,
    /// The boards, of which only the first takes input.
    pub(crate) boards: Vec<PageBoard>,
    pub(crate) touch: Touch,
    pub(crate) chart: Option<Chart>,
    pub(crate) meter: Option<Meter>,
    pub(crate) tray: Option<Tray>,
    pub(crate) scoreboard: Option<Scoreboard>,
    pub(crate) dials: Vec<(&'static str, u32)>,
    /// The buttons, by the names of their texts. The first is the main one.
    pub(crate) buttons: Vec<&'static str>,
    /// Those of them that are shown, but have nothing to do for now.
    pub(crate) idle_buttons: Vec<&'static str>,
    /// Whether none of them is the main one.
    pub(crate) has_equal_buttons: bool,
    pub(crate) is_running: bool,
    pub(crate) is_done: bool,
    /// Whether to leave out the celebration when the scene is done.
    pub(crate) is_sober: bool,
    pub(crate) score: Option<Score>,
    /// Whether a try has ended with no star.
    pub(crate) is_lost: bool,
    /// Whether the last tap could not be obeyed.
    pub(crate) is_refusing: bool,
    /// The seed that opens this very puzzle, if it is one of an endless series.
    pub(crate) own_seed: Option<u64>,
    /// Whether it is a fresh puzzle, whose score cannot be set beside others'.
    pub(crate) is_unranked: bool,
    /// What the ending is to say of this chapter.
    pub(crate) recap: Option<Line>,
    pub(crate) shows_recaps: bool,
    /// What goes into the visitor's result code.
    pub(crate) answer: Option<Answer>,
    /// The chapter that a touch opens, in the attract loop.
    pub(crate) leads_to: Option<&'static str>,
}

impl Page {
    /// The line, and the hint after it.
    pub(crate) fn words(&self, script: &Script) -> String {
        let hint = self.hint.map(|hint| format!(" {}", script.say(&self.line.as_key(hint))));
        script.say(&self.line) + &hint.unwrap_or_default()
    }

    /// The name of the text that hails a success.
    pub(crate) fn acclaim(&self) -> Option<&'static str> {
        let won = self
            .score
            .and_then(|score| ["won.one", "won.two", "won.three"].get(usize::from(score.stars) - 1));
        won.copied().or((self.is_done && !self.shows_recaps).then_some("finished"))
    }

    /// Whether the chapter is done, or the challenge has a score.
    pub(crate) fn is_over(&self) -> bool {
        self.is_done || self.score.is_some()
    }

    /// Whether whoever lives at `house` may be picked up.
    pub(crate) fn can_lift(&self, house: Position) -> bool {
        let resident = self.boards.first().and_then(|board| board.board_image.resident(house));
        resident.is_some_and(|(_, is_happy)| {
            matches!(self.touch, Touch::CarryAnyone | Touch::BuildsAndCarries)
                || self.touch == Touch::CarryUnhappy && !is_happy
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Touch {
    /// A tap only shows why a resident is happy or unhappy.
    #[default]
    Nothing,
    Taps,
    CarryUnhappy,
    CarryAnyone,
    /// A tap builds, or takes back what was built. A drag shows where it would land.
    Builds,
    BuildsAndCarries,
}

impl Touch {
    pub(crate) const fn builds(self) -> bool {
        matches!(self, Self::Builds | Self::BuildsAndCarries)
    }

    pub(crate) const fn takes_taps(self) -> bool {
        self.builds() || matches!(self, Self::Taps)
    }
}

/// The tools that a visitor can build with.
pub(crate) struct Tray {
    pub(crate) cards: Vec<ToolCard>,
    /// The name of one of them.
    pub(crate) chosen: &'static str,
    /// How many are left, and of how many.
    pub(crate) coins: Option<(u32, u32)>,
    /// The cells that have been built on.
    pub(crate) built: Vec<Position>,
}

pub(crate) struct ToolCard {
    /// The name of its text, and what to [press](Input::Press) to choose it.
    pub(crate) name: &'static str,
    pub(crate) sign: Sign,
    pub(crate) cost: Option<u32>,
    pub(crate) is_affordable: bool,
}

/// The hearts that earn each star, and those that the town has while it plays.
pub(crate) struct Scoreboard {
    pub(crate) goals: [u64; 3],
    pub(crate) score: Option<u64>,
    pub(crate) is_final: bool,
}

impl Scoreboard {
    pub(crate) fn line(&self) -> Line {
        Goals(self.goals).line("planner.goals", None)
    }
}

pub(crate) struct PageBoard {
    pub(crate) board_image: BoardImage,
    pub(crate) caption: Line,
    /// A cell to pick out.
    pub(crate) spotlight: Option<Position>,
    /// Where each of the last step's movers has arrived, and where from.
    pub(crate) journeys: Vec<(Position, Position)>,
    /// For each house in reading order, its resident's neighbours.
    pub(crate) tallies: Vec<Option<Tally>>,
    /// Each move, from a home to an empty house, that would leave the mover happy.
    pub(crate) happy_moves: Vec<[Position; 2]>,
    /// The houses of those who were made to move there.
    pub(crate) uprooted: Vec<Position>,
    /// The name of a text for each resident whose mood has another cause than their neighbours.
    pub(crate) remarks: Vec<(Position, &'static str)>,
    pub(crate) markings: Vec<Marking>,
}

impl PageBoard {
    pub(super) fn new(board_image: BoardImage, caption: Line) -> Self {
        Self {
            board_image,
            caption,
            spotlight: None,
            journeys: vec![],
            tallies: vec![],
            happy_moves: vec![],
            uprooted: vec![],
            remarks: vec![],
            markings: vec![],
        }
    }

    /// Who or what is at `cell`, for a visitor who cannot see it.
    pub(crate) fn occupant(&self, cell: Position) -> Line {
        let poses = self.board_image.poses(&cell.into(), default(), true);
        let resident = self.board_image.resident(cell);
        Line::new(
            match resident.map(|(colour, is_happy)| (colour, is_happy && !self.uprooted.contains(&cell))) {
                Some((Colour::Red, true)) => "board.happy-square",
                Some((Colour::Red, false)) => "board.unhappy-square",
                Some((_, true)) => "board.happy-circle",
                Some((_, false)) => "board.unhappy-circle",
                None if poses.iter().any(|(_, pose)| matches!(pose.art, Art::Cell(_))) => "board.alive",
                None => "board.empty",
            },
        )
    }

    /// Why the resident of `house` is happy or unhappy.
    pub(crate) fn why(&self, house: Position) -> Option<Line> {
        if self.uprooted.contains(&house) {
            return Some(Line::new("why.uprooted"));
        }
        if let Some(&(_, remark)) = self.remarks.iter().find(|(home, _)| *home == house) {
            return Some(Line::new(remark));
        }
        let (_, is_happy) = self.board_image.resident(house)?;
        let index = house.y as usize * self.board_image.bounds().width() as usize + house.x as usize;
        let tally = (*self.tallies.get(index)?)?;
        Some(
            Line::new(if is_happy { "why.happy" } else { "why.unhappy" })
                .with("alike", tally.alike)
                .with("neighbours", tally.occupied),
        )
    }
}

/// How alike neighbours are, beside other shares to compare that with.
pub(crate) struct Meter {
    pub(crate) alike: f64,
    pub(crate) marks: Vec<(&'static str, f64)>,
}

/// Shares, from 0 to 1.
pub(crate) enum Chart {
    Curve { across: &'static str, up: &'static str, line: Vec<[f64; 2]>, tries: Vec<[f64; 2]> },
    Bars { up: &'static str, bars: Vec<(&'static str, f64)> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Score {
    pub(crate) figure: u64,
    pub(crate) stars: u8,
}

/// Whole percentages, or the places of buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Answer {
    /// What the visitor guessed, or made.
    pub(crate) given: u8,
    /// What came of a guess, once that is known, or what there was before the making.
    pub(crate) truth: Option<u8>,
}

/// The figures that earn one, two and three stars. They are in descending order where less is better.
#[derive(Clone, Copy)]
pub(super) struct Goals(pub(super) [u64; 3]);

impl Goals {
    pub(super) fn score(self, figure: u64) -> Option<Score> {
        let is_met = |&goal: &u64| if self.0[0] > self.0[2] { figure <= goal } else { figure >= goal };
        Some(Score { figure, stars: self.0.into_iter().filter(is_met).count() as u8 })
            .filter(|score| score.stars > 0)
    }

    /// `text`, which says what three stars need, for a `score` that has fewer.
    pub(super) fn nudge(score: Option<Score>, text: &'static str) -> Option<&'static str> {
        score.filter(|score| score.stars < 3).map(|_| text)
    }

    pub(super) fn line(self, key: impl Into<String>, score: Option<Score>) -> Line {
        let [one, two, three] = self.0;
        Line::new(key)
            .with("one", one)
            .with("two", two)
            .with("three", three)
            .with("score", score.map_or(0, |score| score.figure))
    }
}
