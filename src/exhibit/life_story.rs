//! The chapters about Survival, Life and the census.

use bevy::prelude::*;

use super::{
    Act, Chart, Input, Line, Page, PageBoard, Touch,
    page::Answer,
    worlds::{life_board, life_on_torus, pad_board, square, survival_board, survival_on},
};
use crate::{
    census::{Census, CensusSettings},
    grid::{Edges, Neighbourhood, Position, Share},
    language::Figure,
    life::{
        Fate, Founders, Life, LifeRule, LifeSettings, Outcome, Pattern, Survival, formats::library_pattern,
    },
};

pub(super) struct Maze {
    survival: Survival,
    /// The cell that was last tested by hand, its neighbours, and what came of it.
    tested: Option<(Position, u8, Outcome)>,
    seen: Vec<Outcome>,
    /// The tests that the next tick makes, once it runs.
    pace: Option<u64>,
}

impl Maze {
    pub(super) fn new(seed: u64) -> Result<Self> {
        let mut survival = survival_on(18, Edges::Walls, Founders::Share(Share::percent(32)), seed)?;
        // Start after the founders' immunity has ended, so that the chapter need not explain it.
        while survival.board().founders_are_immune() && survival.board().frozen_since().is_none() {
            survival.step()?;
        }
        Ok(Self { survival, tested: None, seen: Vec::new(), pace: None })
    }

    /// An outcome that some cell would have if tested, and that the visitor has not yet seen.
    fn quarry(&self) -> Option<&'static str> {
        let board = self.survival.board();
        let is_on_board = |outcome| board.area().cells().any(|cell| board.outcome(cell) == outcome);
        [
            (Outcome::Lonely, "story-survival.find-lonely"),
            (Outcome::Crowded, "story-survival.find-crowded"),
            (Outcome::Born, "story-survival.find-birth"),
        ]
        .into_iter()
        .find_map(|(outcome, hint)| (!self.seen.contains(&outcome) && is_on_board(outcome)).then_some(hint))
    }

    fn page_by_hand(&self) -> Page {
        let key = match self.tested.map(|(.., outcome)| outcome) {
            None => "story-survival.begin",
            Some(Outcome::Born) => "story-survival.born",
            Some(Outcome::Lonely) => "story-survival.lonely",
            Some(Outcome::Crowded) => "story-survival.crowded",
            Some(Outcome::StaysEmpty) => "story-survival.empty",
            Some(Outcome::Lives) => "story-survival.lives",
        };
        let spotlight = self.tested.map(|(cell, ..)| cell);
        let caption = Line::new("story-survival.alive").with("alive", self.survival.board().population());
        Page {
            line: Line::new(key).with("neighbours", self.tested.map_or(0, |(_, neighbours, _)| neighbours)),
            hint: self.tested.map(|_| self.quarry().unwrap_or("story-survival.found-all")),
            boards: vec![PageBoard { spotlight, caption, ..survival_board(&self.survival) }],
            touch: Touch::Taps,
            buttons: if self.quarry().is_none() { vec!["story-survival.fast"] } else { vec![] },
            ..default()
        }
    }
}

impl Act for Maze {
    fn page(&self) -> Page {
        if self.pace.is_none() {
            return self.page_by_hand();
        }
        let (toll, frozen_since) = (self.survival.board().toll(), self.survival.board().frozen_since());
        let line = match frozen_since {
            Some(tests) => Line::new("story-survival.done").with("tests", tests),
            None => Line::new("story-survival.running")
                .with("births", toll.births)
                .with("lonely", toll.lonely)
                .with("crowded", toll.crowded),
        };
        Page {
            line,
            boards: vec![survival_board(&self.survival)],
            is_running: frozen_since.is_none(),
            is_done: frozen_since.is_some(),
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        let Input::Tap(cell) = input else {
            self.pace = Some(15);
            return Ok(());
        };
        let outcome = self.survival.board().outcome(cell);
        self.tested = Some((cell, self.survival.board().live_neighbours(cell), outcome));
        if !self.seen.contains(&outcome) {
            self.seen.push(outcome);
        }
        Ok(self.survival.edit(|board| board.set(cell, outcome.is_alive()))?)
    }

    fn tick(&mut self) -> Result {
        let pace = self.pace.unwrap_or(1);
        self.pace = Some(pace + pace / 4);
        Ok(self.survival.run(pace)?)
    }
}

pub(super) struct Glider {
    life: Life,
    is_playing: bool,
    steps_watched: u64,
    /// How a glider travels, found by running one, and the steps watched by then.
    met: Option<(Fate, u64)>,
}

impl Glider {
    const SIDE: u32 = 18;

    pub(super) fn new() -> Result<Self> {
        Ok(Self {
            life: life_on_torus(Self::SIDE, Pattern::default())?,
            is_playing: false,
            steps_watched: 0,
            met: None,
        })
    }
}

impl Act for Glider {
    fn page(&self) -> Page {
        let (has_cells, has_played) = (self.life.board().population() > 0, self.steps_watched > 0);
        let line = match self.met {
            Some((Fate::Travelling { period, shift, .. }, since))
                if self.steps_watched >= since + 3 * period =>
            {
                Line::new("story-life.done").with("cells", shift.abs().max_element()).with("period", period)
            }
            Some(_) => Line::new("story-life.gliding"),
            None => Line::new(if has_played { "story-life.played" } else { "story-life.begin" }),
        };
        let is_done = line.key == "story-life.done";
        // Play keeps the first place, so that a second press never lands on a button that wipes the drawing.
        let buttons = [
            (if self.is_playing { "story-life.pause" } else { "story-life.play" }, has_cells),
            ("story-life.glider", has_played && (self.met.is_none() || !has_cells)),
            ("story-life.clear", has_cells),
        ];
        Page {
            line,
            boards: vec![life_board(&self.life)],
            touch: if self.met.is_some() && !is_done { Touch::Nothing } else { Touch::Taps },
            buttons: buttons
                .into_iter()
                .filter_map(|(button, is_of_use)| is_of_use.then_some(button))
                .collect(),
            is_running: self.is_playing,
            is_done,
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        self.is_playing = matches!(input, Input::Press("story-life.play" | "story-life.glider"));
        match input {
            Input::Tap(cell) => self.life.edit(|board| board.set(cell, !board.is_alive(cell)))?,
            Input::Press("story-life.clear") => self.life = life_on_torus(Self::SIDE, Pattern::default())?,
            Input::Press("story-life.glider") => {
                let glider = library_pattern("glider")
                    .ok_or("the library has no glider")?
                    .cells
                    .centred_in(square(7))?;
                let mut alone = Life::set_up(&LifeSettings::open(glider.clone()))?;
                alone.run(10)?;
                self.met = self.met.or(alone.board().fate().map(|fate| (fate, self.steps_watched)));
                self.life = life_on_torus(Self::SIDE, glider)?;
            }
            _ => (),
        }
        Ok(())
    }

    fn tick(&mut self) -> Result {
        self.life.step()?;
        (self.steps_watched, self.is_playing) = (self.steps_watched + 1, self.life.board().population() > 0);
        Ok(())
    }
}

/// One question: with four neighbours in place of eight, and the same rule, do more patterns grow or fewer?
pub(super) struct Count {
    /// The name of the button that the visitor answered with.
    answer: Option<&'static str>,
    /// How many grew, under each of [`Self::TASKS`] so far.
    grew: Vec<u64>,
    /// The pattern that grew most in the first count, under each neighbourhood.
    largest: Vec<Life>,
}

impl Count {
    const TASKS: [(Neighbourhood, &str); 2] = [
        (Neighbourhood::Moore, "story-census.bar-around"),
        (Neighbourhood::VonNeumann, "story-census.bar-sides"),
    ];
    const ANSWERS: [&str; 2] = ["story-census.more", "story-census.fewer"];

    pub(super) fn new() -> Result<Self> {
        Ok(Self { answer: None, grew: Vec::new(), largest: Vec::new() })
    }

    fn shape(neighbourhood: Neighbourhood) -> PageBoard {
        let middle = Position::new(1, 1);
        let cells = neighbourhood.offsets().map(|offset| middle.offset(offset)).collect();
        let caption = Line::new("story-census.shape").with("neighbours", neighbourhood.cells());
        PageBoard { spotlight: Some(middle), ..pad_board(3, cells, caption) }
    }
}

impl Act for Count {
    fn page(&self) -> Page {
        let settings = CensusSettings::default();
        let share = |grew: u64| grew as f64 / f64::from(settings.patterns());
        let bars =
            Self::TASKS.iter().zip(&self.grew).map(|(&(_, name), &grew)| (name, share(grew))).collect();
        let grew = self.grew.last().copied().unwrap_or(0);
        let line = |key| {
            let line = Line::new(key).with("patterns", settings.patterns()).with("grew", grew);
            line.with("share", Figure::small_percent(share(grew)))
                .quoting("guess", self.answer.unwrap_or_default())
        };
        let chart = Some(Chart::Bars { up: "story-census.up", bars });
        let board = |(life, key): (&Life, &str)| {
            let (neighbours, alive) =
                (life.board().rule().neighbourhood().cells(), life.board().population());
            PageBoard {
                caption: Line::new(key).with("neighbours", neighbours).with("alive", alive),
                ..life_board(life)
            }
        };
        match &self.grew[..] {
            [eight, four] => Page {
                answer: Some(Answer {
                    given: (self.answer == Some(Self::ANSWERS[1])).into(),
                    truth: Some((four < eight).into()),
                }),
                line: line("story-census.done"),
                recap: Some(line("story-census.recap")),
                boards: self
                    .largest
                    .iter()
                    .zip(["story-census.one", "story-census.same"])
                    .map(board)
                    .collect(),
                is_running: self.largest.iter().any(|life| life.board().clock().step() < settings.steps),
                is_done: true,
                ..default()
            },
            [_] => Page {
                line: line("story-census.question"),
                boards: vec![Self::shape(Self::TASKS[1].0)],
                chart,
                buttons: Self::ANSWERS.into(),
                has_equal_buttons: true,
                ..default()
            },
            _ => Page {
                line: line("story-census.eight"),
                boards: vec![Self::shape(Self::TASKS[0].0)],
                buttons: vec!["story-census.count"],
                ..default()
            },
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        self.answer = Self::ANSWERS.into_iter().find(|&answer| input == Input::Press(answer));
        let rule = LifeRule::CONWAY.on(Self::TASKS[self.grew.len()].0)?;
        let census = Census::take(&CensusSettings { rules: vec![rule], ..default() })?;
        let summary = census.tasks()[0].summary();
        let pattern = summary.largest.map_or(0, |record| record.pattern);
        for (neighbourhood, _) in Self::TASKS.into_iter().filter(|_| self.grew.is_empty()) {
            let settings = census.settings().life_settings(LifeRule::CONWAY.on(neighbourhood)?, pattern)?;
            self.largest.push(Life::set_up(&settings)?);
        }
        self.grew.push(summary.grew);
        Ok(())
    }

    fn tick(&mut self) -> Result {
        Ok(self.largest.iter_mut().try_for_each(|life| life.run(2))?)
    }
}
