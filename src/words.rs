//! Numbers and words as they are written in sentences.

/// A whole number with commas between the thousands.
pub(crate) fn count(number: impl Into<u64>) -> String {
    let mut text = number.into().to_string();
    for place in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

/// A number and its noun, such as "1 move" or "2,000 moves".
pub(crate) fn plural(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// "a 50x50", "an 8x8" or "an isolation".
pub(crate) fn with_article(thing: impl ToString) -> String {
    let text = thing.to_string();
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let is_eleven_or_eighteen = digits % 3 == 2 && (text.starts_with("11") || text.starts_with("18"));
    format!(
        "{} {text}",
        if text.starts_with(['8', 'a', 'e', 'i', 'o']) || is_eleven_or_eighteen { "an" } else { "a" }
    )
}

/// A fraction as a percentage. Only all of something is 100%, and only none of it 0%.
pub(crate) fn percent(fraction: f64, decimals: usize) -> String {
    let least = 0.1f64.powi(decimals as i32);
    let percent = match fraction {
        ..=0.0 => 0.0,
        1.0.. => 100.0,
        _ => (fraction * 100.0).clamp(least, 100.0 - least),
    };
    format!("{percent:.decimals$}%")
}

/// As [`percent`], with one decimal, or two for a share that one would round up to 0.1%.
pub(crate) fn small_percent(fraction: f64) -> String {
    percent(fraction, if fraction < 0.001 { 2 } else { 1 })
}

/// The least of …0.5, 1, 2, 5, 10… that is not below `rough`.
pub(crate) fn round_step(rough: f64) -> f64 {
    let power = 10f64.powi(rough.max(1e-9).log10().floor() as i32);
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&step| step >= rough * 0.999_999)
        .unwrap_or(10.0 * power)
}

/// About `most` round numbers, evenly spaced, from `low` or below to `high` or above.
pub(crate) fn round_marks(low: f64, high: f64, most: u32) -> Vec<f64> {
    let step = round_step((high - low) / f64::from(most));
    let first = (low / step + 1e-9).floor();
    let steps = ((high / step - 1e-9).ceil() - first).clamp(1.0, f64::from(most) + 2.0) as u32;
    (0..=steps).map(|index| ((first + f64::from(index)) * step * 1e9).round() / 1e9).collect()
}

/// Any number, with about as many decimals as are worth reading.
pub(crate) fn number(value: f64) -> String {
    match value.abs() {
        size @ 1000.0.. => format!("{}{}", if value < 0.0 { "-" } else { "" }, count(size.round() as u64)),
        10.0.. => ((value * 10.0).round() / 10.0).to_string(),
        // Adding 0 turns -0 into 0.
        _ => ((value * 1000.0).round() / 1000.0 + 0.0).to_string(),
    }
}

/// "Cluster size" for `cluster_size`.
pub(crate) fn name_as_title(name: &str) -> String {
    capitalised(&name.replace(['-', '_'], " "))
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_thousands() {
        assert_eq!(
            [0u64, 999, 1000, 123_456, 1_234_567].map(count),
            ["0", "999", "1,000", "123,456", "1,234,567"]
        );
    }

    #[test]
    fn the_article_suits_the_number_as_it_is_spoken() {
        assert_eq!(
            ["5x8", "8x8", "80x9", "11x11", "110x5", "18000x2"].map(with_article),
            ["a 5x8", "an 8x8", "an 80x9", "an 11x11", "a 110x5", "an 18000x2"]
        );
    }

    #[test]
    fn nearly_all_is_not_rounded_up_to_all() {
        assert_eq!(
            [0.0, 0.001, 0.5, 0.9995, 1.0].map(|share| percent(share, 0)),
            ["0%", "1%", "50%", "99%", "100%"]
        );
    }
}
