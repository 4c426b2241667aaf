//! The story, the challenges and the kiosk's attract loop, with no window: input goes in, and pages come out.

mod attract;
mod challenges;
mod city_story;
mod ending;
mod law_story;
mod life_story;
mod mending_story;
mod page;
mod real_city;
mod script;
#[cfg(test)]
mod tests;
#[cfg(feature = "window")]
pub(crate) mod ui;
mod worlds;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use bevy::prelude::*;

use self::{
    challenges::*, city_story::*, ending::Ending, law_story::LeftOut, life_story::*, mending_story::*,
    page::Act,
};
pub(crate) use self::{
    ending::SANDBOX,
    page::{Chart, Input, Meter, Page, PageBoard, Score, Touch},
    script::{Line, Script, story_text},
};
use crate::{behaviour::message_of, grid::scramble, model::Opening};

/// A board that runs changes this often and no more, which keeps it under three flashes a second.
pub(crate) const TICK: Duration = Duration::from_millis(350);

/// How long before it starts over a kiosk asks whether anyone is there.
const WARNING: Duration = Duration::from_secs(10);

pub(crate) struct StoryScene {
    pub(crate) name: &'static str,
    /// Three rows of three: `R` and `G` smile, `r` and `g` frown, and `O` is a live cell.
    pub(crate) emblem: &'static str,
    begin: fn(u64) -> Result<Box<dyn Act>>,
}

macro_rules! scenes {
    ($($name:literal, $emblem:literal => |$seed:pat_param| $act:expr,)*) => {
        &[$(StoryScene { name: $name, emblem: $emblem, begin: |$seed| Ok(Box::new($act?)) }),*]
    };
}

/// The chapters, and then the challenges.
pub(crate) const SCENES: &[StoryScene] = scenes! {
    "story-meet", "GGG GrG RGG" => |_| Meet::new(),
    "story-town", "R.G gRG R.r" => |seed| SmallTown::new(seed),
    "story-guess", "RRG RGG RRG" => |seed| Guess::new(seed),
    "story-dial", "..R .RR RRR" => |seed| Dial::new(seed),
    "story-no-bias", "R.G R.G R.G" => |seed| NoBias::new(seed),
    "story-mix", "RGR GRG RGR" => |seed| WantMix::new(seed),
    "story-left-out", "rrr ... ggg" => |seed| LeftOut::new(seed),
    "story-survival", "OOO ..O O.O" => |seed| Maze::new(seed),
    "story-life", ".O. ..O OOO" => |_| Glider::new(),
    "story-census", ".O. O.O .O." => |_| Count::new(),
    "story-ending", "GRG RGR GRG" => |seed| Ending::new(seed),
    "challenge-few-moves", "r.G ... R.g" => |seed| ByHand::new(false, seed),
    "challenge-mixed", "RGG GRR RG." => |seed| ByHand::new(true, seed),
    "challenge-rule", "RRG RGR GGR" => |_| MendingRule::new(),
    "challenge-lasting", "O.. .O. ..." => |_| Contest::new(true),
    "challenge-largest", "... .O. OOO" => |_| Contest::new(false),
    "challenge-founders", "OOO O.O OOO" => |_| FiveFounders::new(),
};

impl StoryScene {
    /// Where the challenges are in [`SCENES`], or else the chapters.
    pub(crate) fn indices(are_challenges: bool) -> Vec<usize> {
        (0..SCENES.len()).filter(|&index| SCENES[index].is_challenge() == are_challenges).collect()
    }

    pub(crate) fn is_challenge(&self) -> bool {
        self.name.starts_with("challenge-")
    }

    pub(crate) fn is_better(&self, new: Score, old: Score) -> bool {
        if ["challenge-lasting", "challenge-largest"].contains(&self.name) {
            new.figure > old.figure
        } else {
            new.figure < old.figure
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Place {
    #[default]
    Contents,
    /// A scene, by its index in [`SCENES`].
    Scene(usize),
    Attract,
}

impl Place {
    pub(crate) fn opening(self, seed: u64) -> Opening {
        Opening::Own("story", Arc::new((self, seed)))
    }
}

#[derive(Resource, Default)]
pub(crate) struct Exhibit {
    pub(crate) script: Script,
    /// How long a kiosk waits for a visitor before it starts over.
    pub(crate) patience: Option<Duration>,
    pub(crate) place: Place,
    /// How many times the exhibit has gone to a [`Place`], the same one again included.
    pub(crate) visits: u64,
    pub(crate) page: Page,
    /// Which chapters this visitor has finished.
    pub(crate) finished: [bool; SCENES.len()],
    /// The best of each challenge, by its name.
    pub(crate) scores: BTreeMap<String, Score>,
    /// The stars that this visitor has won in each challenge. In a kiosk, the best scores are mostly others'.
    own_stars: [u8; SCENES.len()],
    /// What the ending says of each chapter that has been played.
    pub(crate) recaps: BTreeMap<usize, Line>,
    pub(crate) since_tick: Duration,
    /// For how long the page has shown a success.
    pub(crate) since_success: Option<Duration>,
    /// It decides every chapter's towns, by whatever route the chapter is reached.
    pub(crate) seed: u64,
    act: Option<Box<dyn Act>>,
    since_input: Duration,
}

impl Exhibit {
    pub(crate) fn new(script: Script, patience: Option<Duration>) -> Self {
        Self { script, patience, since_tick: TICK, ..default() }
    }

    pub(crate) fn go(&mut self, place: Place) {
        let seed = self.seed;
        (self.place, self.act, self.since_tick) = (place, None, TICK);
        (self.since_success, self.visits) = (None, self.visits + 1);
        let act = match place {
            Place::Contents => return self.page = default(),
            Place::Scene(index) => (SCENES[index].begin)(seed),
            Place::Attract => attract::Attract::new(seed).map(|act| Box::new(act) as _),
        };
        let outcome = act.map(|act| self.act = Some(act));
        self.refresh(outcome);
    }

    /// Where Next leads.
    pub(crate) fn next(&self) -> Place {
        let Place::Scene(index) = self.place else { return Place::Scene(0) };
        let kindred = StoryScene::indices(SCENES[index].is_challenge());
        if kindred.contains(&(index + 1)) { Place::Scene(index + 1) } else { Place::Contents }
    }

    /// How much longer a kiosk waits before it starts over.
    pub(crate) fn patience_left(&self) -> Option<Duration> {
        self.patience.map(|patience| patience.saturating_sub(self.since_input))
    }

    /// The seconds until a kiosk starts over, once it is time to ask whether anyone is there.
    pub(crate) fn countdown(&self) -> Option<u64> {
        let (patience, left) =
            self.patience.zip(self.patience_left()).filter(|_| self.place != Place::Attract)?;
        (left <= WARNING.min(patience / 3)).then(|| left.as_secs() + 1)
    }

    /// The stars to show on a challenge.
    pub(crate) fn stars(&self, index: usize) -> u8 {
        let best = self.scores.get(SCENES[index].name).filter(|_| self.patience.is_none());
        best.map_or(0, |best| best.stars).max(self.own_stars[index])
    }

    /// Forgets which chapters were played.
    pub(crate) fn forget_story(&mut self) {
        (self.finished, self.recaps) = default();
    }

    /// Notes that a visitor is there, which ends the attract loop.
    pub(crate) fn stir(&mut self) {
        self.since_input = Duration::ZERO;
        if self.place == Place::Attract {
            let shown = SCENES.iter().position(|scene| Some(scene.name) == self.page.leads_to);
            self.go(Place::Scene(shown.unwrap_or(0)));
        }
    }

    /// Input that the page does not offer, such as a second tap on a button that has just gone, does nothing.
    pub(crate) fn handle(&mut self, input: Input) {
        let (page, board) = (&self.page, self.page.boards.first());
        let is_on_board = |cell| board.is_some_and(|board| board.board_image.bounds().contains(cell));
        let is_offered = match input {
            Input::Press(button) => page.buttons.contains(&button) && page.idle_button != Some(button),
            Input::Turn(dial, value) => {
                value <= 100 && page.dials.iter().any(|&(name, now)| name == dial && now != value)
            }
            Input::Tap(cell) => page.touch == Touch::Taps && is_on_board(cell),
            Input::Carry { from, to } => page.can_lift(from) && is_on_board(to),
        };
        if let Some(act) = self.act.as_mut().filter(|_| is_offered) {
            let (was_running, outcome) = (page.is_running, act.handle(input));
            self.refresh(outcome);
            if self.page.is_running && !was_running {
                self.since_tick = Duration::ZERO;
            }
        }
    }

    pub(crate) fn pass_time(&mut self, time: Duration) {
        (self.since_tick, self.since_input) =
            (self.since_tick.saturating_add(time), self.since_input.saturating_add(time));
        self.since_success = self.since_success.map(|since| since.saturating_add(time));
        if self.place != Place::Attract && self.patience_left() == Some(Duration::ZERO) {
            self.forget_story();
            (self.own_stars, self.seed) = (default(), scramble(self.seed));
            self.go(Place::Attract);
        }
        if let Some(act) = self.act.as_mut().filter(|_| self.page.is_running && self.since_tick >= TICK) {
            let outcome = act.tick();
            self.since_tick = Duration::ZERO;
            self.refresh(outcome);
        }
    }

    fn refresh(&mut self, outcome: Result) {
        self.page = match (outcome, &self.act) {
            (Err(error), _) => {
                Page { line: Line::new("fault").with("cause", message_of(&error)), ..default() }
            }
            (Ok(()), act) => act.as_ref().map(|act| act.page()).unwrap_or_default(),
        };
        self.since_success = self.page.is_over().then(|| self.since_success.unwrap_or_default());
        let Place::Scene(index) = self.place else { return };
        self.finished[index] |= self.page.is_done;
        self.recaps.extend(self.page.recap.clone().map(|line| (index, line)));
        // A kiosk has no other tab to go to.
        self.page.buttons.retain(|&button| button != SANDBOX || self.patience.is_none());
        self.own_stars[index] = self.own_stars[index].max(self.page.score.map_or(0, |score| score.stars));
        if let Some(score) = self.page.score.filter(|_| !self.page.is_unranked) {
            let best = self.scores.entry(SCENES[index].name.into()).or_insert(score);
            if SCENES[index].is_better(score, *best) {
                *best = score;
            }
        }
    }
}
