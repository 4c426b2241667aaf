//! A teacher's own chapter: one of the story's acts, with other settings and other words.

use bevy::prelude::*;

use super::{Kind, life_watch::LifeWatch};
use crate::{
    exhibit::{
        Act, Input, Page, SceneKind, StoryScene,
        city_story::{Dial, Guess, SmallTown, TownPlan},
    },
    life::LifeSettings,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Board {
    Town(TownPlan),
    /// With the steps to watch.
    Life(LifeSettings, u64),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OwnChapter {
    pub(crate) kind: Kind,
    pub(super) board: Board,
    /// The settings that were given, as `name = value` in one spelling and one order.
    pub(super) given: Vec<String>,
}

impl OwnChapter {
    pub(super) fn begin(&self, seed: u64) -> Result<Box<dyn Act>> {
        Ok(match (&self.board, self.kind) {
            (Board::Life(settings, steps), _) => Box::new(LifeWatch::new(settings, *steps)?),
            (Board::Town(plan), Kind::Guess) => Box::new(Guess::planned(plan.with_seed(seed))?),
            (Board::Town(plan), Kind::Dial) => Box::new(Dial::planned(plan.with_seed(seed))?),
            (Board::Town(plan), Kind::Drag) => Box::new(SmallTown::planned(plan.with_seed(seed))?),
            (Board::Town(plan), _) => Box::new(Guess::only_watched(plan.with_seed(seed))?),
        })
    }

    pub(super) fn scene(&self, name: &str) -> StoryScene {
        let (chapter, own_name) = (self.clone(), name.to_owned());
        StoryScene::new(SceneKind::Chapter, name, self.kind.emblem(), move |seed| {
            Ok(Reworded { act: chapter.begin(seed)?, name: own_name.clone() })
        })
    }
}

/// The story's words for an act say what its settings lead to, which may be false of a teacher's.
struct Reworded {
    act: Box<dyn Act>,
    /// That of the chapter's scene.
    name: String,
}

impl Act for Reworded {
    fn page(&self) -> Page {
        let page = self.act.page();
        let own = |text| page.line.as_key(&format!("{}.{text}", self.name));
        let line = match &page.line.key[..] {
            "story-dial.begin" => own("before"),
            "story-dial.done" => own("after"),
            // These only report a try, and suggest the next.
            key if key.starts_with("story-dial.") => page.line.clone(),
            _ if page.is_done => own("after"),
            _ if page.is_running => page.line.as_key("lesson.running"),
            _ => own("before"),
        };
        let recap = (page.is_done && !page.is_running).then(|| own("recap"));
        Page { line, recap, ..page }
    }

    fn handle(&mut self, input: Input) -> Result {
        self.act.handle(input)
    }

    fn tick(&mut self) -> Result {
        self.act.tick()
    }
}
