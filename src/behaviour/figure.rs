//! The name and the unit of a measure, and how its figures are written.

use crate::words;

/// How a figure is written. It is not exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Share,
    Count,
    Number,
}

impl Unit {
    /// The figure as a cell of a table. `None` is blank.
    pub(crate) fn in_table(self, figure: Option<f64>) -> String {
        let decimals = if self == Self::Count { 0 } else { 6 };
        let text = figure.map(|figure| format!("{figure:.decimals$}")).unwrap_or_default();
        if text == "-0.000000" { text[1..].into() } else { text }
    }

    /// A round figure as the label of an axis.
    pub(crate) fn on_axis(self, figure: f64) -> String {
        if self == Self::Share {
            format!("{}%", words::number(figure * 100.0))
        } else {
            words::number(figure)
        }
    }

    /// As people read it.
    pub(crate) fn in_words(self, figure: f64) -> String {
        match self {
            Self::Share if (0.0..=1.0).contains(&figure) => words::percent(figure, 1),
            Self::Share => format!("{:.1}%", figure * 100.0),
            Self::Count | Self::Number => words::number(figure),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MeasureListing {
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    pub(crate) unit: Unit,
    pub(crate) is_costly: bool,
    /// Whether `--measure all` takes it.
    pub(crate) is_in_all: bool,
    /// The behaviour without which it is blank.
    pub(crate) behaviour: Option<usize>,
    /// The measure for which this one gives the level expected by chance.
    pub(crate) chance_of: Option<&'static str>,
}

impl MeasureListing {
    pub(crate) fn title(&self) -> String {
        words::name_as_title(self.name)
    }
}
