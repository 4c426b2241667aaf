//! A lesson that has been read and found sound.

use std::{collections::HashMap, fmt, sync::Arc};

use super::chapter::OwnChapter;
use crate::{
    exhibit::{Script, StoryScene, script::Wording},
    grid::key_of,
    model::Opening,
};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Lesson {
    pub(super) title: String,
    pub(crate) seed: Option<u64>,
    /// The name of each chapter's scene, and the chapter itself if it is the teacher's own.
    pub(crate) chapters: Vec<(String, Option<OwnChapter>)>,
    pub(super) words: HashMap<String, Wording>,
    /// Its file without the comments, for a link.
    pub(crate) text: String,
}

#[derive(Clone)]
pub(crate) struct LessonOpening {
    pub(crate) lesson: Arc<Lesson>,
    pub(crate) seed: u64,
    /// The name of the scene to open on, if not on Contents.
    pub(crate) scene: Option<String>,
}

impl From<LessonOpening> for Opening {
    fn from(opening: LessonOpening) -> Self {
        Self::Own("story", Arc::new(opening))
    }
}

impl Lesson {
    pub(crate) fn opening(self, seed: u64, scene: Option<String>) -> Opening {
        LessonOpening { lesson: Arc::new(self), seed, scene }.into()
    }

    pub(crate) fn has_scene(&self, name: &str) -> bool {
        self.chapters.iter().any(|(known, _)| known == name)
    }

    pub(crate) fn own_scenes(&self) -> impl Iterator<Item = StoryScene> {
        self.chapters.iter().filter_map(|(name, own)| Some(own.as_ref()?.scene(name)))
    }

    /// Gives `script` this lesson's words.
    pub(crate) fn word(&self, script: &mut Script) {
        script.lesson.clone_from(&self.words);
    }

    /// A hash of the title, the chapters and their settings. Other words can be mended without changing it.
    /// Result codes and stored guesses hold it, so it must stay the same from release to release.
    pub(crate) fn key(&self) -> u64 {
        let key = |(name, own): &(String, Option<OwnChapter>)| {
            let settings = own.as_ref().map(|own| format!("{} {}", own.kind.name(), own.given.join(" ")));
            key_of(settings.as_ref().unwrap_or(name), &[])
        };
        key_of(&self.title, &Vec::from_iter(self.chapters.iter().map(key)))
    }
}

/// What was understood: the title, the seed, and each chapter with its settings and the teacher's words.
impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut script = Script::default();
        self.word(&mut script);
        writeln!(f, "{}", self.title)?;
        self.seed.into_iter().try_for_each(|seed| writeln!(f, "seed = {seed}"))?;
        for (number, (name, own)) in (1..).zip(&self.chapters) {
            let kind = own.as_ref().map_or(String::new(), |own| format!(", {}", own.kind.name()));
            writeln!(f, "\n{number}. {} ({name}{kind})", script.title(name))?;
            let words = self.words.iter().filter_map(|(key, wording)| {
                let text = key.strip_prefix(name)?.strip_prefix('.').filter(|&text| text != "title")?;
                if let Wording::Own(words) = wording { Some(format!("{text} = {words}")) } else { None }
            });
            let mut words = Vec::from_iter(words);
            words.sort();
            let settings = own.iter().flat_map(|own| &own.given);
            settings.chain(&words).try_for_each(|line| writeln!(f, "   {line}"))?;
        }
        Ok(())
    }
}
