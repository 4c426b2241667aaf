//! Finds the result codes in a column from a spreadsheet, a form or a chat. Nothing else in it is kept.

use std::collections::BTreeMap;

use super::{
    Quiz,
    code::{Code, GROUP, VERSION, digit_of, in_groups, passes_check},
};
use crate::text::numbered_lines;

pub(super) const MOST_LINES: usize = 10_000;
/// More than any lesson's code has.
const MOST_DIGITS: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fault {
    Mistyped,
    OtherLesson,
    Newer,
    NoCode,
    TooMany,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Results {
    pub(crate) quiz: Quiz,
    /// Each with its line.
    pub(super) codes: Vec<(usize, Code)>,
    /// The lines that have each fault.
    pub(super) faults: BTreeMap<Fault, Vec<usize>>,
}

/// A code or a fault, and a text that gives the same but holds nothing else of its line.
type Finding = (Result<Code, Fault>, String);

impl Results {
    pub(crate) fn read(quiz: Quiz, text: &str) -> Self {
        let (mut codes, mut faults) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (line, findings) in (1..).zip(findings(&quiz, text)) {
            for (found, _) in findings {
                match found {
                    Ok(code) => codes.push((line, code)),
                    Err(fault) => faults.entry(fault).or_default().push(line),
                }
            }
        }
        faults.values_mut().for_each(Vec::dedup);
        Self { quiz, codes, faults }
    }

    /// The same lines with the same results, but with no names or anything else.
    pub(crate) fn only_codes(&self, text: &str) -> String {
        let line =
            |findings: Vec<Finding>| Vec::from_iter(findings.into_iter().map(|it| it.1)).join(" ") + "\n";
        findings(&self.quiz, text).into_iter().map(line).collect()
    }

    pub(crate) fn pupils(&self) -> usize {
        self.codes.len()
    }
}

/// What each line holds.
fn findings(quiz: &Quiz, text: &str) -> Vec<Vec<Finding>> {
    let (mut lines, mut may_be_header) = (Vec::new(), true);
    for (number, line) in numbered_lines(text) {
        let is_blank = !line.contains(|it: char| it.is_alphanumeric() || it == '?');
        if number > MOST_LINES && !is_blank {
            lines.push(vec![(Err(Fault::TooMany), "?".into())]);
            break;
        }
        let mut found = findings_in(quiz, line);
        // A first line that may be a garbled code is not passed over.
        let is_header = may_be_header
            && line.contains(char::is_alphabetic)
            && !line.contains(char::is_numeric)
            && line.matches('-').count() < 2;
        if found.is_empty() && !is_blank && !is_header {
            found.push((Err(Fault::NoCode), "?".into()));
        }
        may_be_header &= is_blank;
        lines.extend((number <= MOST_LINES).then_some(found));
    }
    lines
}

/// A code begins where a word does, or another code ends. Whatever parts its digits does not matter.
fn findings_in(quiz: &Quiz, line: &str) -> Vec<Finding> {
    let words = line.split(|it: char| !it.is_alphanumeric());
    let letters = words.flat_map(|word| word.chars().enumerate().map(|(at, it)| (digit_of(it), at == 0)));
    let (digits, begins_word): (Vec<_>, Vec<_>) = letters.unzip();
    let is_break = |at: usize| begins_word.get(at).is_none_or(|&begins| begins);
    let (start, length) = (Code::start(quiz.mark), Code::length(quiz.questions.len()));

    let (mut found, mut end_of_last) = (Vec::new(), 0);
    for at in 0..digits.len() {
        if at < end_of_last || at > end_of_last && !is_break(at) {
            continue;
        }
        let run = Vec::from_iter(digits[at..].iter().take(MOST_DIGITS).map_while(|&digit| digit));
        let is_foreign = |&length: &usize| {
            let is_sound =
                Code::read(&run[..length]).is_some() || run[0] > VERSION && passes_check(&run[..length]);
            // The check alone would now and then pass a few words.
            is_sound && (1..=length).all(|it| is_break(at + it) == (it % GROUP == 0 || it == length))
        };
        if let Some(code) = run.get(..length).and_then(Code::read).filter(|code| quiz.accepts(code)) {
            found.push((Ok(code), in_groups(&run[..length])));
            end_of_last = at + length;
        } else if run.starts_with(&start) {
            found.push((Err(Fault::Mistyped), in_groups(&start) + "?"));
        } else if let Some(length) = (Code::length(1)..=run.len()).find(is_foreign) {
            let fault = if run[0] == VERSION { Fault::OtherLesson } else { Fault::Newer };
            found.push((Err(fault), in_groups(&run[..length])));
            end_of_last = at + length;
        }
    }
    found
}
