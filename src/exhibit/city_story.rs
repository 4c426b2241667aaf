//! The chapters in which a city divides.

use bevy::{platform::time::Instant, prelude::*};

use super::{
    Act, Chart, Input, Line, Meter, Page, PageBoard, Touch,
    page::Answer,
    script::percent,
    worlds::{Town, city_settings},
};
use crate::{
    city::{CityRule, CitySettings, Preference, Tally, UpdateOrder, formats::read_city},
    grid::{Colour, Edges, Position, Share},
    picture::BoardImage,
};

const MIDDLE: Position = Position::new(1, 1);

/// What a lesson can change about a chapter's city.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct TownPlan {
    pub(super) settings: CitySettings,
    /// The steps of a run, or the most moves by hand.
    pub(super) steps: u64,
    /// Whether everyone asks for the threshold, which a behaviour may replace.
    pub(super) has_threshold: bool,
}

impl TownPlan {
    pub(super) fn new(settings: CitySettings, steps: u64) -> Self {
        Self { settings, steps, has_threshold: true }
    }

    pub(super) fn with_seed(&self, seed: u64) -> Self {
        Self { settings: CitySettings { seed, ..self.settings.clone() }, ..*self }
    }

    /// The `town`'s meter, with what everyone asks for and any `other` mark.
    fn meter(&self, town: &Town, other: (&'static str, f64)) -> Option<Meter> {
        let asked = ("meter.asked", self.settings.rule.threshold.fraction());
        town.meter(&[asked, other][usize::from(!self.has_threshold)..])
    }

    fn line(&self, key: &str, town: &Town) -> Line {
        Line::new(key)
            .with("threshold", self.settings.rule.threshold)
            .with("residents", town.measures().residents)
            .with("unhappy", town.measures().unhappy)
            .with("alike", town.alike())
    }
}

/// The percentage that is shown for a `fraction`.
fn shown_percent(fraction: f64) -> u8 {
    percent(fraction).value().unwrap_or(0.0) as u8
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
        let asked = ("meter.asked", CityRule::default().threshold.fraction());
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
            meter: Some(Meter { alike: f64::from(alike) / f64::from(neighbours), marks: vec![asked] }),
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
    plan: TownPlan,
    town: Town,
    before: (BoardImage, f64),
    moves: u64,
}

impl SmallTown {
    pub(super) fn new(seed: u64) -> Result<Self> {
        Ok(Self::on(Town::troubled_village(seed)?, TownPlan::new(CitySettings::classic(seed), u64::MAX)))
    }

    /// The first town from the plan's seed on in which someone is unhappy, if one is soon found.
    pub(super) fn planned(plan: TownPlan) -> Result<Self> {
        let mut town = Town::found(&plan.settings)?;
        for retry in 1..30 {
            if !town.measures().is_settled() {
                break;
            }
            town.reset(&plan.with_seed(plan.settings.seed.wrapping_add(retry << 32)).settings)?;
        }
        town.list_happy_moves().map(|()| Self::on(town, plan))
    }

    fn on(town: Town, plan: TownPlan) -> Self {
        Self { before: (town.page_board().board_image, town.similarity()), town, plan, moves: 0 }
    }
}

impl Act for SmallTown {
    fn page(&self) -> Page {
        let meter = self.plan.meter(&self.town, ("meter.before", self.before.1));
        let (before, after) = (percent(self.before.1), self.town.alike());
        let line = self.plan.line("story-town.begin", &self.town).with("moves", self.moves);
        let line = line.with("before", before.clone()).with("after", after.clone());
        if !self.town.measures().is_settled() && self.moves < self.plan.steps {
            let boards = vec![self.town.page_board()];
            return Page { line, boards, touch: Touch::CarryUnhappy, meter, ..default() };
        }
        let has_divided = self.town.similarity() >= self.before.1 + 0.01;
        let [given, truth] = [self.town.similarity(), self.before.1].map(shown_percent);
        Page {
            recap: Some(line.as_key("story-town.recap")),
            answer: Some(Answer { given, truth: Some(truth) }),
            line: line.as_key(if has_divided { "story-town.done" } else { "story-town.done-mixed" }),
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
            self.moves += u64::from(self.town.carry(from, to)?);
        }
        Ok(())
    }
}

/// A city that runs, and then shows a few of its moments side by side.
pub(super) struct Guess {
    plan: TownPlan,
    town: Town,
    before: f64,
    /// `None` if the city is only to be watched.
    guess: Option<u32>,
    /// The steps to show.
    shown: Vec<u64>,
    /// The board and its caption at each of those that the run has reached.
    moments: Vec<(BoardImage, Line)>,
}

impl Guess {
    /// Later steps go faster and faster.
    const SLOW_STEPS: u64 = 20;

    pub(super) fn new(seed: u64) -> Result<Self> {
        Self::planned(TownPlan::new(CitySettings::classic(seed), 10))
    }

    pub(super) fn planned(plan: TownPlan) -> Result<Self> {
        let (town, mut shown) = (Town::found(&plan.settings)?, vec![0, plan.steps / 5, plan.steps]);
        shown.dedup();
        Ok(Self { plan, before: town.similarity(), town, guess: Some(50), shown, moments: Vec::new() })
    }

    pub(super) fn only_watched(plan: TownPlan) -> Result<Self> {
        Ok(Self { guess: None, shown: vec![0, plan.steps], ..Self::planned(plan)? })
    }

    fn caption(&self) -> Line {
        Line::new("step-alike").with("step", self.town.steps_made()).with("alike", self.town.alike())
    }

    fn keep_moment(&mut self) {
        if self.shown.get(self.moments.len()) == Some(&self.town.steps_made()) {
            self.moments.push((self.town.page_board().board_image, self.caption()));
        }
    }
}

impl Act for Guess {
    fn page(&self) -> Page {
        let guess = self.guess.map(Share::percent);
        let line = |key| {
            let line = self.plan.line(key, &self.town).with("guess", guess.unwrap_or(Share::NONE));
            line.with("step", self.town.steps_made()).with("before", percent(self.before))
        };
        let boards = vec![self.town.captioned(self.caption())];
        let mark = guess.map_or(("meter.before", self.before), |guess| ("meter.guess", guess.fraction()));
        let meter = self.plan.meter(&self.town, mark);
        let page = |key, boards| Page { line: line(key), boards, meter, ..default() };
        let answer = |truth| self.guess.map(|guess| Answer { given: guess as u8, truth });
        if self.moments.is_empty() {
            let dials = self.guess.map(|guess| ("story-guess.dial", guess)).into_iter().collect();
            Page { dials, buttons: vec!["run"], ..page("story-guess.begin", boards) }
        } else if self.moments.len() < self.shown.len() {
            // The guess counts from now, so that starting again with a glimpse of the answer gains nothing.
            Page { is_running: true, answer: answer(None), ..page("story-guess.running", boards) }
        } else {
            let moments = self.moments.iter().cloned().map(|(image, caption)| PageBoard::new(image, caption));
            Page {
                is_done: true,
                recap: Some(line("story-guess.recap")),
                answer: answer(Some(shown_percent(self.town.similarity()))),
                ..page("story-guess.done", moments.collect())
            }
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        match input {
            Input::Turn(_, guess) => self.guess = Some(guess),
            _ => self.keep_moment(),
        }
        Ok(())
    }

    fn tick(&mut self) -> Result {
        let next = self.shown[self.moments.len()];
        if self.town.is_at_rest() {
            self.town.run_briefly(next, Instant::now())?;
        } else if self.town.steps_made() < Self::SLOW_STEPS {
            self.town.stroll()?;
        } else {
            self.town.hurry(next)?;
        }
        self.keep_moment();
        Ok(())
    }
}

pub(super) struct Dial {
    /// Its threshold is the dial's.
    plan: TownPlan,
    town: Town,
    is_running: bool,
    /// Each threshold that was tried and how alike it ended, the latest last.
    tries: Vec<(u32, f64)>,
    /// The result for every threshold, filled in once enough have been tried.
    curve: Vec<(u32, f64)>,
    /// The thresholds that the curve still lacks, in groups that give the same run, the highest first.
    stairs: Vec<Vec<u32>>,
    /// The run for the last of those.
    trial: Option<Town>,
}

impl Dial {
    pub(super) fn new(seed: u64) -> Result<Self> {
        Self::planned(Self::usual_plan(seed))
    }

    pub(super) fn usual_plan(seed: u64) -> TownPlan {
        // In reading order, a city that never settles would empty its bottom rows.
        TownPlan::new(CitySettings { order: UpdateOrder::Shuffled, ..city_settings(40, 30, seed) }, 200)
    }

    pub(super) fn planned(plan: TownPlan) -> Result<Self> {
        let (town, (tries, curve, stairs)) = (Town::found(&plan.settings)?, default());
        Ok(Self { plan, town, is_running: false, tries, curve, stairs, trial: None })
    }

    fn threshold(&self) -> u32 {
        self.plan.settings.rule.threshold.part_of(100) as u32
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

    fn all_stairs(&self) -> Vec<Vec<u32>> {
        if !self.plan.settings.behaviours.is_empty() {
            // A behaviour may make something of any difference, so each stop of the dial is run.
            return (0..=20).rev().map(|stop| vec![5 * stop]).collect();
        }
        // Two thresholds give the same run if they need as many alike for every number of neighbours.
        let most = u32::from(self.plan.settings.neighbourhood.cells());
        let needs = |threshold: u32| (1..=most).map(move |neighbours| (threshold * neighbours).div_ceil(100));
        let thresholds = Vec::from_iter(0..=100);
        thresholds.chunk_by(|&one, &next| needs(one).eq(needs(next))).rev().map(Vec::from).collect()
    }

    /// Adds to the curve for as long as a frame can wait.
    fn fill_curve(&mut self) -> Result {
        let began = Instant::now();
        while let Some(stair) = self.stairs.last() {
            let mut settings = self.plan.settings.clone();
            settings.rule.threshold = Share::percent(stair[0]);
            let mut town = self.trial.take().map_or_else(|| Town::found(&settings), Ok)?;
            if !town.run_briefly(self.plan.steps, began)? {
                self.trial = Some(town);
                break;
            }
            self.curve.extend(stair.iter().map(|&threshold| (threshold, town.similarity())));
            self.stairs.pop();
        }
        Ok(())
    }
}

impl Act for Dial {
    fn page(&self) -> Page {
        let beyond = |least: u32| self.curve.iter().filter(move |it| it.0 >= least).map(|&(_, alike)| alike);
        let highest = |least| percent(beyond(least).fold(0.0, f64::max));
        let is_filling = !self.stairs.is_empty();
        let line = match (self.tries.last(), self.hint()) {
            _ if self.is_running => self.plan.line("story-dial.running", &self.town),
            _ if is_filling => Line::new("story-dial.filling"),
            (None, _) => self.plan.line("story-dial.begin", &self.town),
            (Some(&(tried, alike)), Some(hint)) => {
                Line::new(hint).with("threshold", Share::percent(tried)).with("alike", percent(alike))
            }
            (_, None) => Line::new("story-dial.done")
                .with("peak", highest(0))
                .with("fallen", highest(76))
                .with("lowest", percent(beyond(0).fold(1.0, f64::min))),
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
            dials: vec![("story-dial.dial", self.threshold())],
            buttons: if self.is_running || is_filling { vec![] } else { vec!["run"] },
            is_running: self.is_running || is_filling,
            is_done: !self.curve.is_empty() && !is_filling,
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        if let Input::Turn(_, threshold) = input {
            self.plan.settings.rule.threshold = Share::percent(threshold);
        }
        (self.town, self.is_running) = (Town::found(&self.plan.settings)?, input == Input::Press("run"));
        Ok(())
    }

    fn tick(&mut self) -> Result {
        if !self.is_running {
            return self.fill_curve();
        }
        self.is_running = !self.town.hurry(self.plan.steps)?;
        if !self.is_running {
            let threshold = self.threshold();
            self.tries.retain(|&(tried, _)| tried != threshold);
            self.tries.push((threshold, self.town.similarity()));
            if self.hint().is_none() && self.curve.is_empty() && self.stairs.is_empty() {
                self.stairs = self.all_stairs();
            }
        }
        Ok(())
    }
}
