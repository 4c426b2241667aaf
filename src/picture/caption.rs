//! What is written under a picture.

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Caption {
    /// The rule, and whatever changes it.
    pub(crate) rule: Vec<String>,
    /// The step, and then the figures, the main one first.
    pub(crate) moment: Vec<String>,
}

impl Caption {
    /// The step and the main figure.
    pub(super) fn headline(&self) -> String {
        listed(&self.moment[..self.moment.len().min(2)])
    }
}

pub(super) fn listed(parts: &[String]) -> String {
    // A line does not break before a dot.
    parts.join("\u{a0}\u{a0}·  ")
}
