//! Reading `0..100:5` and `a,b,c`.

use crate::{
    behaviour::ValueKind,
    grid::{Share, billionths_in, decimal},
};

/// The most values that one setting may take.
const MOST_VALUES: i128 = 100_000;
const ONE: i128 = Share::BILLION as i128;

/// One value of a varied setting.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stop {
    /// As it was typed, or in the style of the range that it came from.
    pub(crate) label: String,
    /// As its own flag would take it.
    pub(crate) text: String,
}

impl Stop {
    /// Its place on an axis, where a share counts in percent.
    pub(crate) fn number(&self) -> Option<f64> {
        let share = self.text.contains(['%', '/']).then(|| self.text.parse::<Share>().ok()).flatten();
        share.map(|share| f64::from(share.billionths()) / 1e7).or_else(|| self.text.parse().ok())
    }

    /// As people read it.
    pub(crate) fn in_words(&self) -> String {
        let share = self.text.contains('%').then(|| self.text.parse::<Share>().ok()).flatten();
        share.map_or_else(|| self.text.clone(), |share| share.to_string())
    }
}

pub(super) fn read_values(text: &str, kind: ValueKind) -> Result<Vec<Stop>, String> {
    // A rule of Life may have commas of its own.
    let separator = if kind == ValueKind::Word && text.contains(';') { ';' } else { ',' };
    let list = text.strip_suffix(';').filter(|_| separator == ';').unwrap_or(text);
    let items: Vec<_> = list.split(separator).map(str::trim).collect();
    if items.contains(&"") {
        return Err("a value is missing: write a range as 0..100:5, or a list as 30,50,70".into());
    }
    if kind == ValueKind::Word {
        return Ok(items.into_iter().map(|word| Stop { label: word.into(), text: word.into() }).collect());
    }
    let mut labels = Vec::new();
    for item in items {
        match item.split_once("..") {
            Some((from, rest)) => labels.extend(range(from, rest)?),
            None => labels.push(item.to_owned()),
        }
        if labels.len() as i128 > MOST_VALUES {
            return Err(too_many());
        }
    }
    if kind == ValueKind::Number {
        return Ok(labels.into_iter().map(|label| Stop { text: label.clone(), label }).collect());
    }

    // One unit for them all, so that the 1 in 0..100:1 is 1%.
    let bare: Vec<_> = labels.iter().filter_map(|label| billionths_in(label).ok()).map(i128::from).collect();
    let is_percent = text.contains('%') || bare.iter().any(|&number| number > ONE);
    if !is_percent && bare.contains(&ONE) && !text.replace("..", "").contains(['.', '/']) {
        return Err("a bare 1 is ambiguous: write 1% or 100%".into());
    }
    let stop = |label: String| {
        let text = match billionths_in(&label) {
            Ok(number) => format!("{}%", decimal(i128::from(number) * if is_percent { 1 } else { 100 })),
            Err(_) => label.clone(),
        };
        Stop { label, text }
    };
    Ok(labels.into_iter().map(stop).collect())
}

fn too_many() -> String {
    format!("a setting may take at most {} values", crate::words::count(MOST_VALUES as u64))
}

/// Both ends, and every step from the first between them. It is counted in decimal, so no end is missed.
fn range(from: &str, rest: &str) -> Result<Vec<String>, String> {
    let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
    let number = |text: &str| {
        let digits = text.trim().trim_end_matches('%');
        let (sign, digits) = digits.strip_prefix('-').map_or((1, digits), |digits| (-1, digits));
        let size = billionths_in(digits)
            .map_err(|_| format!("{text:?} is not a plain number; write a range as 0..100:5"));
        size.map(|size| sign * i128::from(size))
    };
    let (first, last) = (number(from)?, number(to)?);
    let step = match step {
        Some(step) => number(step)?.abs(),
        None if first % ONE == 0 && last % ONE == 0 => ONE,
        None => return Err("give the range a step, as in 0.1..0.9:0.1".into()),
    };
    if step == 0 {
        return Err("the step of a range cannot be 0".into());
    }
    let steps = ((last - first).abs() + step - 1) / step;
    if steps >= MOST_VALUES {
        return Err(too_many());
    }
    let unit = if from.contains('%') || to.contains('%') { "%" } else { "" };
    let values = (0..steps).map(|index| first + index * step * (last - first).signum()).chain([last]);
    Ok(values.map(|value| format!("{}{unit}", decimal(value))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, kind: ValueKind) -> [String; 2] {
        let stops = read_values(text, kind).unwrap();
        let joined = |part: fn(&Stop) -> &str| stops.iter().map(part).collect::<Vec<_>>().join(" ");
        [joined(|stop| &stop.label), joined(|stop| &stop.text)]
    }

    #[test]
    fn shares_have_one_unit_which_the_largest_sets() {
        assert_eq!(read("0..3:1", ValueKind::Share), ["0 1 2 3", "0% 1% 2% 3%"]);
        assert_eq!(read("0.5,1,2", ValueKind::Share), ["0.5 1 2", "0.5% 1% 2%"]);
        assert_eq!(read("0.1..0.3:0.1", ValueKind::Share), ["0.1 0.2 0.3", "10% 20% 30%"]);
        assert_eq!(read("0..1:0.5", ValueKind::Share), ["0 0.5 1", "0% 50% 100%"]);
        assert_eq!(read("0%..1%:0.5", ValueKind::Share), ["0% 0.5% 1%", "0% 0.5% 1%"]);
        assert_eq!(read("1/3, 0.50", ValueKind::Share), ["1/3 0.50", "1/3 50%"]);
    }

    #[test]
    fn a_range_has_both_its_ends_and_may_run_down() {
        assert_eq!(read("0..10:4", ValueKind::Number)[0], "0 4 8 10");
        assert_eq!(read("1..-1", ValueKind::Number)[0], "1 0 -1");
        assert_eq!(read("5..5:2,9", ValueKind::Number)[0], "5 9");
    }

    #[test]
    fn refuses_what_is_ambiguous_endless_or_malformed() {
        for text in
            ["1", "0..1", "0,1", "0..9:0", "0..100:0.0001", "", "3,", "..5", "a..b", "0.1..0.5", "0..5:"]
        {
            assert!(read_values(text, ValueKind::Share).is_err(), "{text}");
        }
    }
}
