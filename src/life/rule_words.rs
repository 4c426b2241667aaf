//! Parting a rule from any words that were typed after it.

use super::rule_names::rule_named;

/// The rule and its suffix, and then any words that follow them.
pub(super) fn split_words(text: &str) -> (&str, &str) {
    // Each blank costs a search of the rules' names, and no rule has this many.
    const MOST_BLANKS: usize = 100;
    let text = text.trim();
    let is_spelt = matches!(
        squeezed(text).as_bytes(),
        [b'b' | b's' | b'r', b'0'..=b'9' | b'/', ..]
            | [b'b', b's', ..]
            | [b's', b'b', ..]
            | [b'0'..=b'9' | b'/', ..]
    ) && rule_named(text.split(':').next().unwrap_or_default()).is_none();
    let parts = text.match_indices(char::is_whitespace).take(MOST_BLANKS).map(|(at, _)| text.split_at(at));
    let mut parts = parts.map(|(rule, words)| (rule.trim_end(), words.trim_start()));
    let cut = parts.find(|&(rule, words)| {
        if is_spelt || rule.contains(':') {
            return !carries_on(rule, words.split_whitespace().next().unwrap_or_default());
        }
        // A word after a name may make it the name of another rule.
        words.starts_with(['(', '[', '#']) && rule_named(rule).is_some()
    });
    let (rule, words) = cut.unwrap_or((text, ""));
    (rule.trim_end_matches([',', ';']), words)
}

pub(super) fn squeezed(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_whitespace()).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// Whether `word`, which comes after a blank, is more of the `rule` before it.
fn carries_on(rule: &str, word: &str) -> bool {
    let (rule, word) = (squeezed(rule), word.to_ascii_lowercase());
    let is_ranged = rule.starts_with('r') && !rule.contains(':');
    let letters = if is_ranged { "rcmsbn" } else { "bsvh" };
    match word.as_bytes() {
        _ if rule.ends_with(':') => true,
        [b'0'..=b'9', ..] => !rule.ends_with(|last: char| last.is_ascii_digit()),
        [b'/', b'/', ..] => false,
        [b'/' | b':' | b',', ..] => true,
        [b'n', _] | [b'n', _, b':' | b',', ..] => is_ranged,
        [letter] | [letter, b'0'..=b'9' | b'/' | b':' | b',', ..] => letters.contains(char::from(*letter)),
        _ => false,
    }
}
