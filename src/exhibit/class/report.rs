//! A class's results as histograms, words and CSV.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use super::{
    Results,
    quiz::Question,
    results::{Fault, MOST_LINES},
};
use crate::{
    exhibit::{Line, Script, page::Answer},
    grid::Share,
    language::Figure,
    text::{Table, as_text},
};

/// A bar is as wide as a step of the dial.
const BAR_WIDTH: u8 = 5;
/// The names of the answers' texts, and their names in CSV.
const CHOICES: [(&str, &str); 2] = [("story-census.more", "more"), ("story-census.fewer", "fewer")];

/// What the class made of one question.
pub(crate) struct Summary {
    pub(crate) title: String,
    pub(crate) question: Question,
    /// The label of each bar, and how many pupils it holds.
    pub(crate) bars: Vec<(String, usize)>,
    pub(crate) truth: Option<Truth>,
    pub(crate) words: String,
}

/// What the answers are set beside. Places are counted in bars, from the middle of the first.
pub(crate) struct Truth {
    pub(crate) place: f64,
    /// The lowest and the highest, which differ if the pupils had different towns.
    pub(crate) range: [f64; 2],
    pub(crate) label: String,
}

fn median(sorted: &[u8]) -> Option<f64> {
    let (low, high) = (sorted.get(sorted.len().checked_sub(1)? / 2)?, sorted.get(sorted.len() / 2)?);
    Some((f64::from(*low) + f64::from(*high)) / 2.0)
}

fn as_percent(percent: f64) -> Figure {
    Share::of((2.0 * percent) as u64, 200).into()
}

impl Results {
    pub(crate) fn summary(&self, index: usize, script: &Script) -> Summary {
        let (scene, question) = (&self.quiz.questions[index].0, self.quiz.questions[index].1);
        let answers = Vec::from_iter(self.codes.iter().filter_map(|(_, code)| code.answers[index]));
        let sorted = |part: fn(&Answer) -> Option<u8>| {
            let mut values = Vec::from_iter(answers.iter().filter_map(part));
            values.sort_unstable();
            values
        };
        let (given, truths) = (sorted(|it| Some(it.given)), sorted(|it| it.truth));
        let how_many = |is_so: fn(u8, u8) -> bool| {
            answers.iter().filter(|it| it.truth.is_some_and(|truth| is_so(it.given, truth))).count()
        };
        let (labels, width): (Vec<String>, _) = match question {
            Question::Choice => (CHOICES.map(|(text, _)| script.word(text).into()).into(), 1),
            _ => ((0..=20).map(|bar| script.percent(f64::from(bar) / 20.0)).collect(), BAR_WIDTH),
        };
        let in_bar = |bar: u8| given.iter().filter(|&&value| (value + width / 2) / width == bar).count();

        let truth = median(&truths);
        let (key, label) = match question {
            _ if answers.is_empty() => ("class.unanswered", ""),
            _ if truth.is_none() => ("class.unfinished", ""),
            Question::Guess => ("class.guess", "class.guess.truth"),
            Question::Drag => ("class.drag", "meter.before"),
            Question::Choice => ("class.choice", "class.choice.truth"),
        };
        let line = Line::new(key)
            .with("pupils", answers.len())
            .with("middle", as_percent(median(&given).unwrap_or(0.0)))
            .with("share", as_percent(truth.unwrap_or(0.0)))
            .with("below", how_many(|given, truth| given < truth))
            .with("above", how_many(|given, truth| given > truth))
            .with("right", how_many(|given, truth| given == truth));
        let place = |value: f64| value / f64::from(width);
        Summary {
            title: script.title(scene),
            question,
            bars: (0..).zip(labels).map(|(bar, label)| (label, in_bar(bar))).collect(),
            truth: truth.map(|truth| Truth {
                place: place(truth),
                range: [0, truths.len() - 1].map(|end| place(truths[end].into())),
                label: script.say(&line.as_key(label)),
            }),
            words: script.say(&line),
        }
    }

    /// How many codes there are, and whether they are all of the same towns.
    pub(crate) fn headline(&self, script: &Script) -> String {
        let towns = BTreeSet::from_iter(self.codes.iter().map(|(_, code)| code.towns)).len();
        let line = Line::new(if towns > 1 { "class.count-mixed" } else { "class.count" });
        script.say(&line.with("pupils", self.pupils()))
    }

    /// A sentence for each kind of fault, which lists at most `most` of its lines.
    pub(crate) fn complaints(&self, script: &Script, most: usize) -> Vec<String> {
        let complaint = |(fault, lines): (&Fault, &Vec<usize>)| {
            let key = match fault {
                Fault::Mistyped => "class.mistyped",
                Fault::OtherLesson => "class.other-lesson",
                Fault::Newer => "class.newer",
                Fault::NoCode => "class.no-code",
                Fault::TooMany => "class.too-many",
            };
            let listed = lines.iter().take(most).map(usize::to_string);
            let list = Vec::from_iter(listed.chain((lines.len() > most).then(|| "…".into()))).join(", ");
            script.say(&Line::new(key).with("n", lines.len()).with("lines", list).with("most", MOST_LINES))
        };
        self.faults.iter().map(complaint).collect()
    }

    pub(crate) fn write_text(&self, script: &Script, out: &mut dyn Write) -> io::Result<()> {
        const LONGEST_BAR: usize = 40;
        writeln!(out, "{}", self.headline(script))?;
        for index in 0..self.quiz.questions.len() {
            let Summary { title, bars, truth, words, .. } = self.summary(index, script);
            writeln!(out, "\n{}. {title}\n{}", index + 1, words.replace('*', ""))?;
            let marked = truth.as_ref().map(|truth| truth.place.round() as usize);
            let used = (0..bars.len()).filter(|&bar| bars[bar].1 > 0 || marked == Some(bar));
            let Some((first, last)) = used.clone().min().zip(used.max()) else { continue };
            let most = bars.iter().map(|bar| bar.1).fold(LONGEST_BAR, usize::max);
            for (bar, (label, pupils)) in bars.iter().enumerate().take(last + 1).skip(first) {
                let mark =
                    truth.as_ref().filter(|_| marked == Some(bar)).map(|it| format!("<- {}", it.label));
                let blocks = "#".repeat((pupils * LONGEST_BAR).div_ceil(most));
                let row = format!("{label:>8} {pupils:>4} {blocks} {}", mark.unwrap_or_default());
                writeln!(out, "{}", row.trim_end())?;
            }
        }
        Ok(())
    }

    pub(crate) fn write_csv(&self, script: &Script, out: &mut dyn Write) -> io::Result<()> {
        let mut table = Table::new(out);
        table.add_row("pupil line towns question scene title kind guess start result".split(' '))?;
        for (pupil, (line, code)) in self.codes.iter().enumerate() {
            for (index, ((scene, question), answer)) in
                self.quiz.questions.iter().zip(&code.answers).enumerate()
            {
                let spelt = |value: u8| match question {
                    Question::Choice => CHOICES[usize::from(value)].1.into(),
                    _ => value.to_string(),
                };
                let [given, truth] = [answer.map(|it| it.given), answer.and_then(|it| it.truth)]
                    .map(|value| value.map(spelt).unwrap_or_default());
                let rest = match question {
                    Question::Guess => ["guess".into(), given, String::new(), truth],
                    Question::Drag => ["drag".into(), String::new(), truth, given],
                    Question::Choice => ["choice".into(), given, String::new(), truth],
                };
                let numbers = [pupil + 1, *line, code.towns.into(), index + 1].map(|it| it.to_string());
                table.add_row(
                    [&numbers[..], &[scene.clone(), as_text(script.title(scene))], &rest].concat(),
                )?;
            }
        }
        table.flush()
    }
}
