//! The names of behaviours, measures, parameters and models.

/// Names end up in flags, file names and the headings of tables, so they are kept plain.
#[track_caller]
pub(crate) fn check_name(name: &str) {
    let is_plain =
        |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "-_".contains(letter);
    assert!(
        name.starts_with(|letter: char| letter.is_ascii_lowercase()) && name.chars().all(is_plain),
        "{name:?} cannot be a name: start with a letter, and use only a to z, digits, - and _"
    );
}

/// Case does not matter, and nor does the choice between `-` and `_`.
pub(super) fn is_spelt(name: &str, typed: &str) -> bool {
    name.replace('_', "-").eq_ignore_ascii_case(&typed.replace('_', "-"))
}
