//! One setting of a model, and the values that a sweep gives it.

use super::values::{Stop, read_values};
use crate::{
    behaviour::{Catalogue, Choice, ValueKind},
    model::Setup,
    picture::centred,
    words::round_marks,
};

/// Something that can be varied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    /// One of the model's own, by name.
    Own(&'static str),
    /// Which further behaviours are on.
    With,
    /// A behaviour's name, and its parameter's.
    Parameter(&'static str, &'static str),
}

impl Setting {
    fn named(name: &str, catalogue: &Catalogue) -> Result<(Self, ValueKind), String> {
        if name.eq_ignore_ascii_case("with") {
            return Ok((Self::With, ValueKind::Word));
        }
        let Some((behaviour, parameter)) = name.split_once('.') else {
            let own = catalogue
                .setting(name)
                .or(catalogue.setting(&name.to_ascii_lowercase().replace("neighbor", "neighbour")));
            return own.map(|own| (Self::Own(own.name), own.kind)).ok_or_else(|| {
                let names = catalogue.settings.iter().map(|it| it.name).collect::<Vec<_>>().join(", ");
                let more = if catalogue.behaviours.is_empty() {
                    ""
                } else {
                    ", with, or a behaviour's NAME.parameter"
                };
                format!("{name:?} cannot be varied; choose from {names}{more}")
            });
        };
        let listing =
            &catalogue.behaviours[catalogue.behaviour(behaviour).map_err(|error| error.to_string())?];
        let parameter =
            &listing.parameters[listing.parameter(parameter).map_err(|error| error.to_string())?];
        Ok((Self::Parameter(listing.name, parameter.name), parameter.kind()))
    }

    /// Its name on the command line.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Own(name) => name.into(),
            Self::With => "with".into(),
            Self::Parameter(behaviour, parameter) => format!("{behaviour}.{parameter}"),
        }
    }

    /// Removes this setting from `setup`, so that a sweep can vary it.
    pub(crate) fn release(self, setup: &mut Setup) {
        match self {
            Self::Own(name) => _ = setup.values.remove(name),
            Self::With => setup.behaviours.clear(),
            Self::Parameter(behaviour, parameter) => {
                let choices = setup.behaviours.iter_mut().filter(|choice| choice.name == behaviour);
                choices.for_each(|choice| choice.values.retain(|(name, _)| name != parameter));
            }
        }
    }

    pub(crate) fn apply(self, text: &str, setup: &mut Setup) -> Result<(), String> {
        match self {
            Self::Own(name) => _ = setup.values.insert(name, text.into()),
            Self::With => {
                let choices: Result<Vec<Choice>, _> = text.split('+').map(str::parse).collect();
                setup.behaviours.extend(choices.map_err(|error| error.to_string())?);
            }
            Self::Parameter(behaviour, parameter) => {
                setup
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
    pub(super) kind: ValueKind,
    pub(crate) values: String,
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
        Ok(Self { name: name.trim().into(), kind, setting, stops, values: values.trim().into() })
    }

    /// The behaviours that it switches on at one `stop`, by the names that were typed.
    pub(super) fn behaviours_at(&self, stop: usize) -> impl Iterator<Item = Choice> {
        let named = self.stops[stop].text.split('+').filter(|_| self.setting == Setting::With);
        named.filter_map(|choice| choice.parse().ok())
    }

    /// Takes out of a preset's behaviours whatever this axis sets or rules out.
    pub(crate) fn release_from_preset(&self, setup: &mut Setup, catalogue: &Catalogue) {
        let mut switched: Vec<_> = (0..self.stops.len()).flat_map(|stop| self.behaviours_at(stop)).collect();
        if let Setting::Parameter(behaviour, _) = self.setting {
            self.setting.release(setup);
            switched.push(Choice { name: behaviour.into(), values: Vec::new() });
        }
        setup.behaviours.retain(|own| !switched.iter().any(|other| catalogue.clash(own, other)));
    }

    /// Whether a sweep over it would open a file.
    pub(crate) fn names_a_file(&self, catalogue: &Catalogue) -> bool {
        let is_file = |behaviour: &str, name: &str| {
            let listing = catalogue.behaviour(behaviour).ok().map(|index| &catalogue.behaviours[index]);
            listing.is_some_and(|it| it.parameter(name).is_ok_and(|index| it.parameters[index].is_file()))
        };
        match self.setting {
            Setting::Own(name) => {
                catalogue.setting(name).and_then(|it| it.parameter.as_ref()).is_some_and(|it| it.is_file())
            }
            Setting::Parameter(behaviour, name) => is_file(behaviour, name),
            Setting::With => (0..self.stops.len())
                .flat_map(|stop| self.behaviours_at(stop))
                .any(|choice| choice.values.iter().any(|(name, _)| is_file(&choice.name, name))),
        }
    }

    /// The text that it was read from.
    pub(super) fn spelling(&self) -> String {
        format!("{}={}", self.name, self.values)
    }

    pub(crate) fn scale(&self) -> Scale {
        let numbers: Option<Vec<_>> = self.stops.iter().map(Stop::number).collect();
        let Some(numbers) = numbers.filter(|numbers| numbers.iter().any(|&other| other != numbers[0])) else {
            let marks = centred(self.stops.iter().map(Stop::in_words));
            let stops = marks.iter().map(|&(along, _)| along).zip(0..).collect();
            return Scale { stops, marks, is_continuous: false };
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
