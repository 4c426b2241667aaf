//! One setting of the city, and the values that a sweep gives it.

use std::str::FromStr;

use super::values::{Kind, Stop, read_values};
use crate::{
    behaviour::{Catalogue, Choice, Value},
    city::CitySettings,
    words::round_marks,
};

/// Something that can be varied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Threshold,
    MinAlike,
    Empty,
    Size,
    Mix,
    Edges,
    Neighbourhood,
    Block,
    /// Which further behaviours are on.
    With,
    /// A behaviour's name, and its parameter's.
    Parameter(&'static str, &'static str),
}

impl Setting {
    const FLAGS: [(Self, &str, Kind); 9] = [
        (Self::Threshold, "threshold", Kind::Share),
        (Self::MinAlike, "min-alike", Kind::Number),
        (Self::Empty, "empty", Kind::Share),
        (Self::Size, "size", Kind::Number),
        (Self::Mix, "mix", Kind::Word),
        (Self::Edges, "edges", Kind::Word),
        (Self::Neighbourhood, "neighbourhood", Kind::Word),
        (Self::Block, "block", Kind::Number),
        (Self::With, "with", Kind::Word),
    ];

    /// Those that have a flag of their own.
    pub(crate) fn flags() -> impl Iterator<Item = Self> {
        Self::FLAGS.into_iter().map(|(setting, ..)| setting)
    }

    fn named(name: &str, catalogue: &Catalogue) -> Result<(Self, Kind), String> {
        let Some((behaviour, parameter)) = name.split_once('.') else {
            let spelt = name.to_ascii_lowercase().replace('_', "-").replace("neighbor", "neighbour");
            let flag = Self::FLAGS.into_iter().find(|&(_, flag, _)| flag == spelt);
            return flag.map(|(setting, _, kind)| (setting, kind)).ok_or_else(|| {
                let flags = Self::FLAGS.map(|(_, flag, _)| flag).join(", ");
                format!("{name:?} cannot be varied; choose from {flags}, or a behaviour's NAME.parameter")
            });
        };
        let listing =
            &catalogue.behaviours[catalogue.behaviour(behaviour).map_err(|error| error.to_string())?];
        let parameter =
            &listing.parameters[listing.parameter(parameter).map_err(|error| error.to_string())?];
        let kind = if matches!(parameter.least, Value::Share(_)) { Kind::Share } else { Kind::Number };
        Ok((Self::Parameter(listing.name, parameter.name), kind))
    }

    /// Its name on the command line.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Parameter(behaviour, parameter) => format!("{behaviour}.{parameter}"),
            _ => Self::FLAGS
                .iter()
                .filter(|(setting, ..)| *setting == self)
                .map(|&(_, flag, _)| flag)
                .collect(),
        }
    }

    /// Takes back whatever `settings` say of this, so that a sweep can vary it.
    pub(crate) fn release(self, settings: &mut CitySettings) {
        let usual = CitySettings::classic(0);
        match self {
            Self::Threshold => settings.rule.threshold = usual.rule.threshold,
            Self::MinAlike => settings.rule.min_alike = usual.rule.min_alike,
            Self::Empty => settings.empty = usual.empty,
            Self::Size => settings.size = usual.size,
            Self::Mix => settings.mix = usual.mix,
            Self::Edges => settings.edges = usual.edges,
            Self::Neighbourhood => settings.neighbourhood = usual.neighbourhood,
            Self::Block => settings.block = usual.block,
            Self::With => settings.behaviours.clear(),
            Self::Parameter(behaviour, parameter) => {
                let choices = settings.behaviours.iter_mut().filter(|choice| choice.name == behaviour);
                choices.for_each(|choice| choice.values.retain(|(name, _)| name != parameter));
            }
        }
    }

    pub(crate) fn apply(self, text: &str, settings: &mut CitySettings) -> Result<(), String> {
        fn parsed<T: FromStr<Err: ToString>>(text: &str) -> Result<T, String> {
            text.parse().map_err(|error: T::Err| error.to_string())
        }
        match self {
            Self::Threshold => settings.rule.threshold = parsed(text)?,
            Self::MinAlike => {
                settings.rule.min_alike = parsed(text).map_err(|_| "it must be a small whole number")?
            }
            Self::Empty => settings.empty = parsed(text)?,
            Self::Size => settings.size = parsed(text)?,
            Self::Mix => settings.mix = parsed(text)?,
            Self::Edges => settings.edges = parsed(text)?,
            Self::Neighbourhood => settings.neighbourhood = parsed(text)?,
            Self::Block => settings.block = parsed(text).map_err(|_| "it must be a whole number above 0")?,
            Self::With => {
                let choices: Result<Vec<Choice>, _> = text.split('+').map(parsed).collect();
                settings.behaviours.extend(choices?);
            }
            Self::Parameter(behaviour, parameter) => {
                settings
                    .behaviours
                    .push(Choice { name: behaviour.into(), values: vec![(parameter.into(), text.into())] });
            }
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Axis {
    /// As it was typed.
    pub(crate) name: String,
    pub(crate) setting: Setting,
    pub(crate) stops: Vec<Stop>,
    values: String,
}

impl Axis {
    /// Reads `NAME=VALUES`, as given to `--vary`.
    pub(crate) fn read(text: &str, catalogue: &Catalogue) -> Result<Self, String> {
        let (name, values) =
            text.split_once('=').ok_or("write it as threshold=0..100:5, or threshold=30,50,70")?;
        let (setting, kind) = Setting::named(name.trim(), catalogue)?;
        let stops = read_values(values, kind)?;
        let mut labels: Vec<_> = stops.iter().map(|stop| &stop.text).collect();
        labels.sort_unstable();
        if let Some([twice, _]) = labels.array_windows().find(|[one, other]| one == other) {
            return Err(format!("{twice} is listed twice"));
        }
        Ok(Self { name: name.trim().into(), setting, stops, values: values.trim().into() })
    }

    /// The behaviours that it switches on at one `stop`, by the names that were typed.
    pub(super) fn behaviours_at(&self, stop: usize) -> impl Iterator<Item = Choice> {
        let named = self.stops[stop].text.split('+').filter(|_| self.setting == Setting::With);
        named.filter_map(|choice| choice.parse().ok())
    }

    /// The text that it was read from.
    pub(super) fn spelling(&self) -> String {
        format!("{}={}", self.name, self.values)
    }

    pub(crate) fn scale(&self) -> Scale {
        let numbers: Option<Vec<_>> = self.stops.iter().map(Stop::number).collect();
        let Some(numbers) = numbers.filter(|numbers| numbers.iter().any(|&other| other != numbers[0])) else {
            let along = |index| (index as f64 + 0.5) / self.stops.len() as f64;
            return Scale {
                stops: (0..self.stops.len()).map(|index| (along(index), index)).collect(),
                marks: self
                    .stops
                    .iter()
                    .enumerate()
                    .map(|(index, stop)| (along(index), stop.in_words()))
                    .collect(),
                is_continuous: false,
            };
        };
        let mut stops: Vec<_> = numbers.into_iter().zip(0..).collect();
        stops.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (least, most) = (stops[0].0, stops[stops.len() - 1].0);
        let along = |number: f64| 0.03 + 0.94 * (number - least) / (most - least);
        let unit = if self.stops.iter().any(|stop| stop.text.contains(['%', '/'])) { "%" } else { "" };
        let is_whole = stops.iter().all(|(number, _)| number.fract() == 0.0);
        let marks = round_marks(least, most, 10).into_iter();
        let marks = marks.filter(|mark| (least..=most).contains(mark) && (!is_whole || mark.fract() == 0.0));
        Scale {
            marks: marks.map(|mark| (along(mark), format!("{mark}{unit}"))).collect(),
            stops: stops.into_iter().map(|(number, index)| (along(number), index)).collect(),
            is_continuous: true,
        }
    }
}

/// An axis laid along a chart, from 0 to 1.
pub(crate) struct Scale {
    /// Where each stop lies, and its index, from left to right.
    pub(crate) stops: Vec<(f64, usize)>,
    pub(crate) marks: Vec<(f64, String)>,
    /// Whether the stops are numbers, so that a line may join them.
    pub(crate) is_continuous: bool,
}
