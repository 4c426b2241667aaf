//! A result code, in Crockford's Base32. The format is in `docs/lessons.md`.

use std::fmt;

use crate::exhibit::page::Answer;

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// The first digit, R. A later version takes the next letter.
pub(super) const VERSION: u8 = 24;
/// How many values a mark of two digits has.
pub(super) const MARKS: u64 = 1024;
/// It is a prime, so the check finds any one wrong digit and any two neighbours that are swapped.
const MODULUS: u32 = 1021;
pub(super) const GROUP: usize = 4;
/// Stands for the result of a run that was left.
const UNKNOWN: u32 = 101;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Code {
    pub(super) lesson: u16,
    /// A hash of the seed.
    pub(super) towns: u16,
    pub(super) answers: Vec<Option<Answer>>,
}

/// What a character stands for, as it may be typed or misread.
pub(super) fn digit_of(character: char) -> Option<u8> {
    let letter = match character.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        letter => letter,
    };
    ALPHABET.iter().position(|&known| char::from(known) == letter).map(|digit| digit as u8)
}

pub(super) fn in_groups(digits: &[u8]) -> String {
    let group =
        |group: &[u8]| String::from_iter(group.iter().map(|&it| char::from(ALPHABET[usize::from(it)])));
    Vec::from_iter(digits.chunks(GROUP).map(group)).join("-")
}

fn remainder(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |rest, &digit| (rest * 32 + u32::from(digit)) % MODULUS)
}

pub(super) fn passes_check(digits: &[u8]) -> bool {
    remainder(digits) == 1
}

fn digits_of(number: u32, count: u32) -> impl Iterator<Item = u8> {
    (0..count).rev().map(move |place| ((number >> (5 * place)) & 31) as u8)
}

fn number_of(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |number, &digit| number * 32 + u32::from(digit))
}

impl Code {
    /// How many digits a code for so many `questions` has.
    pub(super) const fn length(questions: usize) -> usize {
        7 + 3 * questions
    }

    /// The digits that every code of a `lesson` begins with.
    pub(super) fn start(lesson: u16) -> Vec<u8> {
        [VERSION].into_iter().chain(digits_of(lesson.into(), 2)).collect()
    }

    pub(super) fn read(digits: &[u8]) -> Option<Self> {
        let [VERSION, a, b, c, d, answers @ .., _, _] = digits else { return None };
        let answer = |digits: &[u8]| {
            let Some(number) = number_of(digits).checked_sub(1) else { return Some(None) };
            let (given, truth) = (number / (UNKNOWN + 1), number % (UNKNOWN + 1));
            let truth = (truth != UNKNOWN).then_some(truth as u8);
            (given <= 100).then_some(Some(Answer { given: given as u8, truth }))
        };
        let answers =
            Some(answers).filter(|answers| answers.len().is_multiple_of(3) && passes_check(digits))?;
        Some(Self {
            lesson: number_of(&[*a, *b]) as u16,
            towns: number_of(&[*c, *d]) as u16,
            answers: answers.chunks(3).map(answer).collect::<Option<_>>()?,
        })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number =
            |it: Answer| 1 + u32::from(it.given) * (UNKNOWN + 1) + it.truth.map_or(UNKNOWN, u32::from);
        let mut digits = Self::start(self.lesson);
        digits.extend(digits_of(self.towns.into(), 2));
        digits.extend(self.answers.iter().flat_map(|answer| digits_of(answer.map_or(0, number), 3)));
        let check = (MODULUS + 1 - remainder(&digits) * 1024 % MODULUS) % MODULUS;
        digits.extend(digits_of(check, 2));
        f.write_str(&in_groups(&digits))
    }
}
