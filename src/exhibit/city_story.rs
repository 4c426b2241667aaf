//! The chapters in which a city divides.

use bevy::prelude::*;

use super::{
    Act, Chart, Input, Line, Meter, Page, PageBoard, Touch,
    script::percent,
    worlds::{Town, city_settings},
};
use crate::{
    city::{CityRule, CitySettings, Preference, Tally, UpdateOrder, formats::read_city},
    grid::{Colour, Edges, Position, Share},
    picture::BoardImage,
};

const MIDDLE: Position = Position::new(1, 1);

fn asked() -> (&'static str, f64) {
    ("meter.asked", CityRule::default().threshold.fraction())
}

pub(super) struct Meet {
    town: Town,
    has_frowned: bool,
}

impl Meet {
    pub(super) fn new() -> Result<Self> {
        let start = Some(read_city("RGR\nGRR\nRGG", None)?.map);
        let mut settings = CitySettings { start, edges: Edges::Walls, ..CitySettings::classic(0) };
        // The neighbours are only scenery, so they are always shown as happy.
        settings.rule.min_alike = 0;
        let mut town = Town::found(&settings)?;
        town.edit(|world| {
            let mut residents = world.query::<(&Position, &mut Preference)>();
            residents
                .iter_mut(world)
                .filter(|(home, _)| **home != MIDDLE)
                .for_each(|(_, mut it)| *it = Preference::own(Share::NONE));
        })?;
        Ok(Self { town, has_frowned: false })
    }
}

impl Act for Meet {
    fn page(&self) -> Page {
        let Tally { alike, occupied: neighbours, .. } = self.town.houses().tally(MIDDLE, Colour::Red);
        let is_happy = self.town.is_happy(MIDDLE);
        let key = if !is_happy {
            "story-meet.frowning"
        } else if self.has_frowned {
            "story-meet.done"
        } else {
            "story-meet.begin"
        };
        let page_board = self.town.page_board();
        Page {
            line: Line::new(key)
                .with("threshold", CityRule::default().threshold)
                .with("alike", alike)
                .with("neighbours", neighbours),
            boards: vec![PageBoard {
                caption: page_board.why(MIDDLE).unwrap_or_default(),
                spotlight: Some(MIDDLE),
                ..page_board
            }],
            meter: Some(Meter { alike: f64::from(alike) / f64::from(neighbours), marks: vec![asked()] }),
            touch: if self.has_frowned && is_happy { Touch::Nothing } else { Touch::Taps },
            is_done: self.has_frowned && is_happy,
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        let Input::Tap(house) = input else { return Ok(()) };
        if let Some(resident) = self.town.houses().resident_at(house).filter(|_| house != MIDDLE) {
            let is_red = self.town.houses().colour_at(house) == Some(Colour::Red);
            let other = if is_red { Colour::Green } else { Colour::Red };
            self.town.edit(|world| _ = world.entity_mut(resident).insert(other))?;
            self.has_frowned |= !self.town.is_happy(MIDDLE);
        }
        Ok(())
    }
}

pub(super) struct SmallTown {
    town: Town,
    before: (BoardImage, f64),
}

impl SmallTown {
    pub(super) fn new(seed: u64) -> Result<Self> {
        let town = Town::troubled_village(seed)?;
        Ok(Self { before: (town.page_board().board_image, town.similarity()), town })
    }
}

impl Act for SmallTown {
    fn page(&self) -> Page {
        let meter = self.town.meter(&[asked(), ("meter.before", self.before.1)]);
        if !self.town.measures().is_settled() {
            return Page {
                line: Line::new("story-town.begin"),
                boards: vec![self.town.page_board()],
                touch: Touch::CarryUnhappy,
                meter,
                ..default()
            };
        }
        let (before, after) = (percent(self.before.1), self.town.alike());
        let has_divided = self.town.similarity() >= self.before.1 + 0.01;
        let line = Line::new(if has_divided { "story-town.done" } else { "story-town.done-mixed" });
        let line = line.with("before", before.clone()).with("after", after.clone());
        Page {
            recap: Some(line.as_key("story-town.recap")),
            line,
            boards: vec![
                PageBoard::new(self.before.0.clone(), Line::new("story-town.before").with("alike", before)),
                self.town.captioned(Line::new("story-town.after").with("alike", after)),
            ],
            meter,
            is_done: true,
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        if let Input::Carry { from, to } = input {
            self.town.carry(from, to)?;
        }
        Ok(())
    }
}

pub(super) struct Guess {
    town: Town,
    guess: u32,
    /// The board and its caption at each step of [`Self::SHOWN`] that the run has reached.
    moments: Vec<(BoardImage, Line)>,
}

impl Guess {
    const SHOWN: [u64; 3] = [0, 2, 10];

    pub(super) fn new(seed: u64) -> Result<Self> {
        Ok(Self { town: Town::found(&CitySettings::classic(seed))?, guess: 50, moments: Vec::new() })
    }

    fn caption(&self) -> Line {
        Line::new("step-alike").with("step", self.town.steps_made()).with("alike", self.town.alike())
    }

    fn keep_moment(&mut self) {
        if Self::SHOWN.contains(&self.town.steps_made()) {
            self.moments.push((self.town.page_board().board_image, self.caption()));
        }
    }
}

impl Act for Guess {
    fn page(&self) -> Page {
        let line = |key| {
            let line = Line::new(key)
                .with("threshold", CityRule::default().threshold)
                .with("guess", Share::percent(self.guess));
            line.with("residents", self.town.measures().residents)
                .with("step", self.town.steps_made())
                .with("alike", self.town.alike())
        };
        let boards = vec![self.town.captioned(self.caption())];
        let meter = self.town.meter(&[asked(), ("meter.guess", Share::percent(self.guess).fraction())]);
        let page = |key, boards| Page { line: line(key), boards, meter, ..default() };
        match self.moments.len() {
            0 => Page {
                dials: vec![("story-guess.dial", self.guess)],
                buttons: vec!["run"],
                ..page("story-guess.begin", boards)
            },
            1 | 2 => Page { is_running: true, ..page("story-guess.running", boards) },
            _ => {
                let moments =
                    self.moments.iter().cloned().map(|(image, caption)| PageBoard::new(image, caption));
                Page {
                    is_done: true,
                    recap: Some(line("story-guess.recap")),
                    ..page("story-guess.done", moments.collect())
                }
            }
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        match input {
            Input::Turn(_, guess) => self.guess = guess,
            _ => self.keep_moment(),
        }
        Ok(())
    }

    fn tick(&mut self) -> Result {
        self.town.stroll()?;
        self.keep_moment();
        Ok(())
    }
}

pub(super) struct Dial {
    town: Town,
    seed: u64,
    threshold: u32,
    is_running: bool,
    /// Each threshold that was tried and how alike it ended, the latest last.
    tries: Vec<(u32, f64)>,
    /// The result for every whole percentage, filled in once enough have been tried.
    curve: Vec<(u32, f64)>,
}

impl Dial {
    const STEPS: u64 = 200;

    pub(super) fn new(seed: u64) -> Result<Self> {
        Ok(Self {
            town: Self::town(30, seed)?,
            seed,
            threshold: 30,
            is_running: false,
            tries: Vec::new(),
            curve: Vec::new(),
        })
    }

    fn town(threshold: u32, seed: u64) -> Result<Town> {
        // In reading order, a city that never settles would empty its bottom rows.
        Town::found(&CitySettings { order: UpdateOrder::Shuffled, ..city_settings(40, threshold, seed) })
    }

    /// What to suggest, while part of the curve is untried.
    fn hint(&self) -> Option<&'static str> {
        let parts = [
            (0..=40, "story-dial.try-low"),
            (60..=75, "story-dial.try-high"),
            (76..=100, "story-dial.try-higher"),
        ];
        parts
            .into_iter()
            .find(|(part, _)| !self.tries.iter().any(|(tried, _)| part.contains(tried)))
            .map(|(_, hint)| hint)
    }
}

impl Act for Dial {
    fn page(&self) -> Page {
        let highest = |above: u32| {
            let beyond = self.curve.iter().filter(|&&(threshold, _)| threshold >= above);
            percent(beyond.map(|&(_, alike)| alike).fold(0.0, f64::max))
        };
        let line = match (self.tries.last(), self.hint()) {
            _ if self.is_running => {
                Line::new("story-dial.running").with("threshold", Share::percent(self.threshold))
            }
            (None, _) => Line::new("story-dial.begin"),
            (Some(&(tried, alike)), Some(hint)) => {
                Line::new(hint).with("threshold", Share::percent(tried)).with("alike", percent(alike))
            }
            (_, None) => Line::new("story-dial.done").with("peak", highest(0)).with("fallen", highest(76)),
        };
        let points = |points: &[(u32, f64)]| {
            points.iter().map(|&(threshold, alike)| [f64::from(threshold) / 100.0, alike]).collect()
        };
        Page {
            line,
            boards: vec![self.town.page_board()],
            chart: Some(Chart::Curve {
                across: "story-dial.across",
                up: "story-dial.up",
                line: points(&self.curve),
                tries: points(&self.tries),
            }),
            dials: vec![("story-dial.dial", self.threshold)],
            buttons: if self.is_running { vec![] } else { vec!["run"] },
            is_running: self.is_running,
            is_done: !self.curve.is_empty(),
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        (self.threshold, self.is_running) =
            if let Input::Turn(_, threshold) = input { (threshold, false) } else { (self.threshold, true) };
        self.town = Self::town(self.threshold, self.seed)?;
        Ok(())
    }

    fn tick(&mut self) -> Result {
        self.is_running = !self.town.hurry(Self::STEPS)?;
        if self.is_running {
            return Ok(());
        }
        self.tries.retain(|&(tried, _)| tried != self.threshold);
        self.tries.push((self.threshold, self.town.similarity()));
        if self.hint().is_none() && self.curve.is_empty() {
            // Two thresholds give the same run if they need as many alike for every number of neighbours.
            let needs = |threshold: u32| {
                [1, 2, 3, 4, 5, 6, 7, 8].map(|neighbours| (threshold * neighbours).div_ceil(100))
            };
            for stair in Vec::from_iter(0..=100).chunk_by(|&one, &next| needs(one) == needs(next)) {
                let mut town = Self::town(stair[0], self.seed)?;
                town.run(Self::STEPS)?;
                self.curve.extend(stair.iter().map(|&threshold| (threshold, town.similarity())));
            }
        }
        Ok(())
    }
}
