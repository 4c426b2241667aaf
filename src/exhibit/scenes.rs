//! The list of chapters and challenges.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Act, Score, challenges::*, city_story::*, ending::Ending, law_story::LeftOut, life_story::*,
    mending_story::*,
};

#[derive(Clone)]
pub(crate) struct StoryScene {
    pub(crate) name: String,
    pub(crate) kind: SceneKind,
    /// Three rows of three: `R` and `G` smile, `r` and `g` frown, and `O` is a live cell.
    pub(crate) emblem: &'static str,
    /// It is given the exhibit's seed.
    pub(super) begin: Arc<dyn Fn(u64) -> Result<Box<dyn Act>> + Send + Sync>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SceneKind {
    Chapter,
    Challenge,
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
        if ["challenge-lasting", "challenge-largest"].contains(&&self.name[..]) {
            new.figure > old.figure
        } else {
            new.figure < old.figure
        }
    }
}

pub(crate) fn built_in_scenes() -> Vec<StoryScene> {
    use SceneKind::*;
    vec![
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
    ]
}
