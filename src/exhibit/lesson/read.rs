//! Reads a lesson's file: `name = words` lines, in `[sections]`.

use super::{
    Kind, Lesson,
    settings::{Entry, own_chapter},
};
use crate::{
    exhibit::{
        built_in_scenes,
        script::{Wording, check_words, figures_of},
    },
    text::{FormatError, numbered_lines},
    words::count,
};

const VERSION: u64 = 1;
const MOST_CHAPTERS: usize = 20;
/// Comments aside. This much fits a link, however badly it compresses.
const MOST_BYTES: usize = 20_000;
/// In characters, as are the next two.
const LONGEST_TITLE: usize = 80;
const LONGEST_CHAPTER_TITLE: usize = 40;
const LONGEST_WORDS: usize = 500;
const ENDING: &str = "story-ending";
/// The texts of a teacher's own chapter.
const TEXTS: [&str; 4] = ["title", "before", "after", "recap"];

struct Section<'a> {
    line: usize,
    name: String,
    entries: Vec<Entry<'a>>,
}

fn meaningful_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = numbered_lines(text).map(|(number, line)| (number, line.trim()));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

fn name_of(text: &str) -> String {
    text.trim().to_lowercase().replace("neighborhood", "neighbourhood")
}

fn section_name(line: &str) -> Option<String> {
    let (name, rest) = line.strip_prefix('[')?.split_once(']')?;
    (rest.is_empty() || rest.trim_start().starts_with('#')).then(|| name_of(name))
}

/// Whether `text` is meant as a lesson, sound or not.
pub(crate) fn looks_like_lesson(text: &str) -> bool {
    meaningful_lines(text).take(5).any(|(_, line)| {
        line.split_once('=').is_some_and(|(name, _)| ["lesson", "title"].contains(&&name_of(name)[..]))
    })
}

/// The first section is the head of the file, and has no name.
fn sections(text: &str) -> Result<Vec<Section<'_>>, FormatError> {
    let (mut sections, mut bytes) = (Vec::new(), 0);
    let mut section = Section { line: 1, name: String::new(), entries: Vec::new() };
    for (line, content) in meaningful_lines(text) {
        let refuse = |cause: &str| Err(FormatError::at(line, cause));
        bytes += content.len() + 1;
        if bytes > MOST_BYTES {
            return refuse(&format!("a lesson may have {} bytes, comments aside", count(MOST_BYTES as u64)));
        }
        if let Some(name) = section_name(content) {
            sections.push(std::mem::replace(&mut section, Section { line, name, entries: Vec::new() }));
        } else if content.starts_with('[') {
            return refuse("write a chapter's name alone on its line, between brackets, as in [guess]");
        } else if let Some((name, value)) = content.split_once('=') {
            let name = name_of(name);
            if name != "with" && section.entries.iter().any(|entry| entry.name == name) {
                return refuse(&format!(
                    "{name} is given twice; a new chapter begins with a line such as [guess]"
                ));
            }
            section.entries.push(Entry { line, name, value: value.trim() });
        } else {
            return refuse("write each setting or text on one line, as name = words");
        }
    }
    sections.push(section);
    Ok(sections)
}

impl Lesson {
    pub(crate) fn read(text: &str) -> Result<Self, FormatError> {
        check_version(text)?;
        let sections = sections(text)?;
        let text = meaningful_lines(text).flat_map(|(_, line)| [line, "\n"]).collect();
        let mut lesson = Self { text, ..Self::default() };
        lesson.read_head(&sections[0])?;
        for section in &sections[1..] {
            if lesson.chapters.len() >= MOST_CHAPTERS && section.name != ENDING {
                let cause = format!("a lesson may have {MOST_CHAPTERS} chapters, and its ending");
                return Err(FormatError::at(section.line, cause));
            }
            match Kind::NAMED.into_iter().find(|kind| kind.name() == section.name) {
                Some(kind) => lesson.read_own_chapter(kind, section)?,
                None => lesson.read_built_in(section)?,
            }
        }
        if lesson.chapters.is_empty() {
            return Err(FormatError::whole("it has no chapter: add a line such as [story-guess]"));
        }
        if !lesson.has_scene(ENDING) {
            lesson.chapters.push((ENDING.into(), None));
        }
        Ok(lesson)
    }

    fn read_head(&mut self, head: &Section) -> Result<(), FormatError> {
        for entry in &head.entries {
            match &entry.name[..] {
                "lesson" => (),
                "seed" => self.seed = Some(entry.number(0..=u64::MAX)?),
                "title" => {
                    self.add_words("contents.heading".into(), entry, &[], LONGEST_TITLE)?;
                    self.title = entry.value.into();
                }
                _ => return Err(entry.refuse("before its first [chapter], a lesson has only title and seed")),
            }
        }
        if self.title.is_empty() {
            let line = head.entries.first().map_or(head.line, |entry| entry.line);
            return Err(FormatError::at(
                line,
                "the lesson has no title: add a line such as title = Our town",
            ));
        }
        self.words.insert("contents.story".into(), Wording::Like("lesson.chapters".into()));
        Ok(())
    }

    fn read_built_in(&mut self, Section { line, name, entries }: &Section) -> Result<(), FormatError> {
        if !built_in_scenes().iter().any(|scene| scene.name == *name) {
            let cause = format!(
                "there is no chapter [{name}]; write guess, dial, drag, watch, or a name from `neighbours scenes` \
                 that begins with story-, challenge- or planner-"
            );
            return Err(FormatError::at(*line, cause));
        }
        if self.has_scene(name) {
            return Err(FormatError::at(*line, format!("[{name}] is given twice")));
        }
        for entry in entries {
            let key = format!("{name}.{}", entry.name);
            let figures = figures_of(&key).ok_or_else(|| {
                entry.refuse(format!(
                    "a built-in chapter has no settings, and no text called {key}; `neighbours story-text` prints \
                     those that it has"
                ))
            })?;
            self.add_words(key, entry, &figures, longest(entry))?;
        }
        self.chapters.push((name.clone(), None));
        Ok(())
    }

    fn read_own_chapter(&mut self, kind: Kind, section: &Section) -> Result<(), FormatError> {
        let has_pattern = section.entries.iter().any(|entry| entry.name == "pattern");
        let kind = if kind == Kind::Watch && has_pattern { Kind::Life } else { kind };
        let (name, mut settings) = (format!("lesson-{}", self.chapters.len() + 1), Vec::new());
        for text in TEXTS {
            self.words
                .insert(format!("{name}.{text}"), Wording::Like(format!("lesson.{}.{text}", kind.name())));
        }
        for entry in &section.entries {
            if TEXTS.contains(&&entry.name[..]) {
                let figures =
                    if entry.name == "title" { vec![] } else { kind.figures(entry.name == "before") };
                self.add_words(format!("{name}.{}", entry.name), entry, &figures, longest(entry))?;
            } else if kind.settings().split(' ').any(|setting| setting == entry.name) {
                settings.push(entry.clone());
            } else {
                let known = Vec::from_iter(TEXTS.into_iter().chain(kind.settings().split(' '))).join(", ");
                return Err(
                    entry.refuse(format!("this [{}] has no such thing; it has {known}", section.name))
                );
            }
        }
        self.chapters.push((name, Some(own_chapter(kind, section.line, &settings)?)));
        Ok(())
    }

    fn add_words(
        &mut self,
        key: String,
        entry: &Entry,
        figures: &[&str],
        longest: usize,
    ) -> Result<(), FormatError> {
        check_words(&entry.name, entry.value, figures).map_err(|cause| FormatError::at(entry.line, cause))?;
        let length = entry.value.chars().count();
        if length > longest {
            return Err(entry.refuse(format!("it has {length} characters, and there is room for {longest}")));
        }
        self.words.insert(key, Wording::Own(entry.value.into()));
        Ok(())
    }
}

fn longest(entry: &Entry) -> usize {
    if entry.name == "title" { LONGEST_CHAPTER_TITLE } else { LONGEST_WORDS }
}

/// It comes first, since nothing else about a newer lesson can be judged.
fn check_version(text: &str) -> Result<(), FormatError> {
    let head = meaningful_lines(text).take_while(|(_, content)| !content.starts_with('['));
    let mut entries = head.filter_map(|(line, content)| {
        content.split_once('=').map(|(name, value)| Entry { line, name: name_of(name), value })
    });
    let Some(entry) = entries.find(|entry| entry.name == "lesson") else {
        let line = meaningful_lines(text).next().map_or(1, |(line, _)| line);
        let cause =
            format!("a lesson begins with the line lesson = {VERSION}; `neighbours lesson` prints one");
        return Err(FormatError::at(line, cause));
    };
    match entry.number(VERSION..=u64::MAX) {
        Ok(VERSION) => Ok(()),
        Ok(version) => Err(FormatError::at(
            entry.line,
            format!(
                "it is of version {version}, and this program reads only version {VERSION}. If the number is \
                 right, use a newer Neighbours"
            ),
        )),
        Err(_) => Err(entry.refuse(format!("write {VERSION}, which is the version of the format"))),
    }
}
