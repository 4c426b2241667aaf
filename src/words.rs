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
    fn nearly_all_is_not_rounded_up_to_all() {
        assert_eq!(
            [0.0, 0.001, 0.5, 0.9995, 1.0].map(|share| percent(share, 0)),
            ["0%", "1%", "50%", "99%", "100%"]
        );
    }
}
