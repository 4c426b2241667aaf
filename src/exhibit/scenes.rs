//! The list of chapters, challenges and levels.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Act, Score,
    challenges::*,
    city_story::*,
    ending::Ending,
    law_story::LeftOut,
    life_story::*,
    mending_story::*,
    planner::{FreePlay, Play, level::Level, levels::LEVELS},
};

#[derive(Clone)]
pub(crate) struct StoryScene {
    pub(crate) name: String,
    pub(crate) kind: SceneKind,
    /// Rows of letters: `R` and `G` smile, `r` and `g` frown, and `O` is a live cell. A level has its whole map.
    pub(crate) emblem: &'static str,
    /// It is given the exhibit's seed.
    pub(super) begin: Arc<dyn Fn(u64) -> Result<Box<dyn Act>> + Send + Sync>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SceneKind {
    Chapter,
    Challenge,
    /// One of the Planner's.
    Level,
    FreePlay,
}

impl StoryScene {
    pub(super) fn new<A: Act + 'static>(
        kind: SceneKind,
        name: impl Into<String>,
        emblem: &'static str,
        begin: impl Fn(u64) -> Result<A> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), kind, emblem, begin: Arc::new(move |seed| Ok(Box::new(begin(seed)?))) }
    }

    pub(crate) fn is_better(&self, new: Score, old: Score) -> bool {
        if self.kind == SceneKind::Level
            || ["challenge-lasting", "challenge-largest"].contains(&&self.name[..])
        {
            new.figure > old.figure
        } else {
            new.figure < old.figure
        }
    }
}

pub(crate) fn built_in_scenes() -> Vec<StoryScene> {
    use SceneKind::{Challenge, Chapter};
    let mut scenes = vec![
        StoryScene::new(Chapter, "story-meet", "GGG GrG RGG", |_| Meet::new()),
        StoryScene::new(Chapter, "story-town", "R.G gRG R.r", SmallTown::new),
        StoryScene::new(Chapter, "story-guess", "RRG RGG RRG", Guess::new),
        StoryScene::new(Chapter, "story-dial", "..R .RR RRR", Dial::new),
        StoryScene::new(Chapter, "story-no-bias", "R.G R.G R.G", NoBias::new),
        StoryScene::new(Chapter, "story-mix", "RGR GRG RGR", WantMix::new),
        StoryScene::new(Chapter, "story-left-out", "rrr ... ggg", LeftOut::new),
        StoryScene::new(Chapter, "story-survival", "OOO ..O O.O", Maze::new),
        StoryScene::new(Chapter, "story-life", ".O. ..O OOO", |_| Glider::new()),
        StoryScene::new(Chapter, "story-census", ".O. O.O .O.", |_| Count::new()),
        StoryScene::new(Chapter, "story-ending", "GRG RGR GRG", Ending::new),
        StoryScene::new(Challenge, "challenge-few-moves", "r.G ... R.g", |seed| ByHand::new(false, seed)),
        StoryScene::new(Challenge, "challenge-mixed", "RGG GRR RG.", |seed| ByHand::new(true, seed)),
        StoryScene::new(Challenge, "challenge-rule", "RRG RGR GGR", MendingRule::new),
        StoryScene::new(Challenge, "challenge-lasting", "O.. .O. ...", |seed| Contest::new(true, seed)),
        StoryScene::new(Challenge, "challenge-largest", "... .O. OOO", |seed| Contest::new(false, seed)),
        StoryScene::new(Challenge, "challenge-founders", "OOO O.O OOO", FiveFounders::new),
    ];
    for (number, (tools, goals, map)) in (1..).zip(LEVELS) {
        let name = format!("planner-{number}");
        let begin = move |_| Play::new(format!("planner-{number}"), Level::new(map, tools, goals)?);
        scenes.push(StoryScene::new(SceneKind::Level, name, map, begin));
    }
    scenes.push(StoryScene::new(SceneKind::Level, "planner-endless", "RG~ G~R ~RG", Play::endless));
    scenes.push(StoryScene::new(SceneKind::FreePlay, "free-play", "RG. .rG GR.", FreePlay::new));
    scenes
}
