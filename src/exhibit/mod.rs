//! The story, the challenges, the Planner and the kiosk's attract loop, with no window: input goes in, and pages come out.

mod attract;
mod challenges;
mod city_story;
mod class;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod command;
mod ending;
mod law_story;
mod lesson;
mod life_story;
mod mending_story;
mod page;
mod planner;
mod real_city;
mod scenes;
mod script;
#[cfg(test)]
mod tests;
#[cfg(feature = "window")]
pub(crate) mod ui;
mod worlds;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use bevy::prelude::*;

use self::page::Act;
pub(crate) use self::{
    class::{Quiz, Results},
    ending::SANDBOX,
    lesson::{Lesson, LessonOpening, SAMPLE_LESSON, looks_like_lesson},
    page::{Chart, Input, Meter, Page, PageBoard, Score, Touch},
    scenes::{SceneKind, StoryScene, built_in_scenes},
    script::{Line, Script, story_text},
};
use crate::{behaviour::message_of, grid::scramble, model::Opening};

/// A board that runs changes this often and no more, which keeps it under three flashes a second.
pub(crate) const TICK: Duration = Duration::from_millis(350);

/// How long before it starts over a kiosk asks whether anyone is there.
const WARNING: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Place {
    #[default]
    Contents,
    /// The Planner's contents.
    Levels,
    /// A scene, by its index in [`Exhibit::scenes`].
    Scene(usize),
    Attract,
}

impl Place {
    pub(crate) fn opening(self, seed: u64) -> Opening {
        Opening::Own("story", Arc::new((self, seed)))
    }
}

/// A way out of a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Next,
    Again,
    To(Place),
}

#[derive(Resource, Default)]
pub(crate) struct Exhibit {
    pub(crate) script: Script,
    /// Every scene. The built-in ones come first, always in the same places.
    pub(crate) scenes: Vec<StoryScene>,
    /// The scenes that make the story, in order.
    pub(crate) chapters: Vec<usize>,
    /// How long a kiosk waits for a visitor before it starts over.
    pub(crate) patience: Option<Duration>,
    pub(crate) place: Place,
    /// How many times the exhibit has gone to a [`Place`], the same one again included.
    pub(crate) visits: u64,
    pub(crate) page: Page,
    /// The names of the chapters that this visitor has finished.
    pub(crate) finished: BTreeSet<String>,
    /// The best of each challenge, by its name.
    pub(crate) scores: BTreeMap<String, Score>,
    /// The stars that this visitor has won in each challenge. In a kiosk, the best scores are mostly others'.
    own_stars: BTreeMap<usize, u8>,
    /// What the ending says of each chapter that has been played.
    pub(crate) recaps: BTreeMap<usize, Line>,
    course: class::Course,
    pub(crate) since_tick: Duration,
    /// For how long the page has shown a success.
    pub(crate) since_success: Option<Duration>,
    /// It decides every chapter's towns, by whatever route the chapter is reached.
    pub(crate) seed: u64,
    act: Option<Box<dyn Act>>,
    since_input: Duration,
    /// The width of the screen over its height, which the attract loop fills.
    aspect: f32,
}

impl Exhibit {
    pub(crate) fn new(script: Script, patience: Option<Duration>) -> Self {
        let scenes = built_in_scenes();
        let chapters = (0..scenes.len()).filter(|&index| scenes[index].kind == SceneKind::Chapter).collect();
        Self { script, scenes, chapters, patience, since_tick: TICK, aspect: 1.0, ..default() }
    }

    pub(crate) fn scene(&self) -> Option<&StoryScene> {
        if let Place::Scene(index) = self.place { Some(&self.scenes[index]) } else { None }
    }

    pub(crate) fn scene_named(&self, name: &str) -> Option<usize> {
        self.scenes.iter().position(|scene| scene.name == name)
    }

    pub(crate) fn scenes_of(&self, kind: SceneKind) -> Vec<usize> {
        (0..self.scenes.len()).filter(|&index| self.scenes[index].kind == kind).collect()
    }

    /// The scenes that Next goes through, of which the one at `index` is one.
    pub(crate) fn series_of(&self, index: usize) -> Vec<usize> {
        if self.chapters.contains(&index) {
            self.chapters.clone()
        } else {
            self.scenes_of(self.scenes[index].kind)
        }
    }

    pub(crate) fn has_finished(&self, index: usize) -> bool {
        self.finished.contains(&self.scenes[index].name) || self.stars(index) > 0
    }

    pub(crate) fn title_of(&self, place: Place) -> String {
        match place {
            Place::Scene(index) => self.script.title(&self.scenes[index].name),
            Place::Levels => self.script.word("planner.title").into(),
            Place::Contents | Place::Attract => self.script.word("contents").into(),
        }
    }

    /// Whether it shows the Planner's levels, or one of them that is no part of a lesson.
    pub(crate) fn is_in_planner(&self) -> bool {
        let Place::Scene(index) = self.place else { return self.place == Place::Levels };
        self.scenes[index].kind == SceneKind::Level && !self.chapters.contains(&index)
    }

    fn contents(&self) -> Place {
        if self.is_in_planner() { Place::Levels } else { Place::Contents }
    }

    /// The buttons that leave a scene, by the names of their texts.
    pub(crate) fn ways(&self) -> Vec<(&'static str, Way)> {
        let onward = if self.page.own_seed.is_some() { "planner.another" } else { "skip" };
        let back = if self.is_in_planner() { "planner.levels" } else { "contents" };
        let has_more = self.page.own_seed.is_some() || self.next() != self.contents();
        let ways = [(onward, Way::Next), ("again", Way::Again), (back, Way::To(self.contents()))];
        ways[usize::from(!has_more)..].into()
    }

    /// In an endless series, the next puzzle has the next seed.
    pub(crate) fn follow(&mut self, way: Way) {
        match (way, self.page.own_seed) {
            (Way::Next, Some(seed)) => self.begin(self.place, seed.wrapping_add(1)),
            (Way::Next, None) => self.go(self.next()),
            (Way::Again, seed) => self.begin(self.place, seed.unwrap_or(self.seed)),
            (Way::To(place), _) => self.go(place),
        }
    }

    pub(crate) fn reshape(&mut self, aspect: f32) {
        let before = std::mem::replace(&mut self.aspect, aspect.clamp(0.25, 4.0));
        if self.place == Place::Attract && before != self.aspect {
            self.go(Place::Attract);
        }
    }

    pub(crate) fn go(&mut self, place: Place) {
        self.begin(place, self.seed);
    }

    fn begin(&mut self, place: Place, seed: u64) {
        (self.place, self.act, self.since_tick) = (place, None, TICK);
        (self.since_success, self.visits) = (None, self.visits + 1);
        let act = match place {
            Place::Contents | Place::Levels => return self.page = default(),
            Place::Scene(index) => (self.scenes[index].begin)(seed),
            Place::Attract => attract::Attract::new(seed, self.aspect).map(|act| Box::new(act) as _),
        };
        let outcome = act.map(|act| self.act = Some(act));
        self.refresh(outcome);
    }

    /// Where Next leads.
    fn next(&self) -> Place {
        let Place::Scene(index) = self.place else { return Place::Scene(self.chapters[0]) };
        let next = self.series_of(index).into_iter().skip_while(|&other| other != index).nth(1);
        next.map_or(self.contents(), Place::Scene)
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
        let best = self.scores.get(&self.scenes[index].name).filter(|_| self.patience.is_none());
        best.map_or(0, |best| best.stars).max(self.own_stars.get(&index).copied().unwrap_or(0))
    }

    /// Forgets which chapters were played.
    pub(crate) fn forget_story(&mut self) {
        (self.finished, self.recaps) = default();
        self.course.forget();
    }

    /// Notes that a visitor is there, which ends the attract loop.
    pub(crate) fn stir(&mut self) {
        self.since_input = Duration::ZERO;
        if self.place == Place::Attract {
            let shown = self.page.leads_to.and_then(|name| self.scene_named(name));
            let shown = shown.filter(|index| self.lesson().is_none() || self.chapters.contains(index));
            self.go(shown.map_or(self.next(), Place::Scene));
        }
    }

    /// Input that the page does not offer, such as a second tap on a button that has just gone, does nothing.
    pub(crate) fn handle(&mut self, input: Input) {
        let (page, board) = (&self.page, self.page.boards.first());
        let is_on_board = |cell| board.is_some_and(|board| board.board_image.bounds().contains(cell));
        let is_offered = match input {
            Input::Press(button) => {
                page.buttons.contains(&button) && !page.idle_buttons.contains(&button)
                    || page.tray.iter().flat_map(|tray| &tray.cards).any(|card| card.name == button)
            }
            Input::Aim(cell) => page.touch == Touch::Builds && cell.is_none_or(is_on_board),
            Input::Turn(dial, value) => {
                value <= 100 && page.dials.iter().any(|&(name, now)| name == dial && now != value)
            }
            Input::Tap(cell) => page.touch.takes_taps() && is_on_board(cell),
            Input::Carry { from, to } => page.can_lift(from) && is_on_board(to),
        };
        if is_offered && input == Input::Press(ending::PLANNER) {
            self.go(Place::Levels);
        } else if is_offered && input == Input::Press(SANDBOX) && self.patience.is_some() {
            self.go(self.scene_named("free-play").map_or(Place::Contents, Place::Scene));
        } else if let Some(act) = self.act.as_mut().filter(|_| is_offered) {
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
            let seed = if self.course.has_seed() { self.seed } else { scramble(self.seed) };
            (self.own_stars, self.seed) = (default(), seed);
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
        self.note_page(index);
        let scene = &self.scenes[index];
        self.finished.extend(self.page.is_done.then(|| scene.name.clone()));
        let stars = self.own_stars.entry(index).or_default();
        *stars = self.page.score.map_or(0, |score| score.stars).max(*stars);
        if let Some(score) = self.page.score.filter(|_| !self.page.is_unranked) {
            let best = self.scores.entry(scene.name.clone()).or_insert(score);
            if scene.is_better(score, *best) {
                *best = score;
            }
        }
    }
}
