//! The types that a parameter may have, and reading and writing their values.

use std::fmt;

use super::{Places, TextFile, names::is_spelt, without_content};
use crate::{grid::Share, words::round_step};

/// What a parameter can be: a [`Share`], a `u32` or an `f64`, or an `Option` of one, which is
/// `None` until it is given.
pub trait ParameterType: sealed::Holds {
    /// The type of the ends of its range.
    type Bound: sealed::Holds;
}

mod sealed {
    pub trait Holds: Copy + Send + Sync + 'static {
        fn into_value(self) -> Option<super::Value>;
        fn from_value(value: Option<super::Value>) -> Option<Self>;
    }
}
pub(super) use sealed::Holds;

macro_rules! parameter_type {
    ($type:ty, $variant:ident) => {
        impl Holds for $type {
            fn into_value(self) -> Option<Value> {
                Some(Value::$variant(self))
            }

            fn from_value(value: Option<Value>) -> Option<Self> {
                if let Some(Value::$variant(held)) = value { Some(held) } else { None }
            }
        }

        impl Holds for Option<$type> {
            fn into_value(self) -> Option<Value> {
                self.map(Value::$variant)
            }

            fn from_value(value: Option<Value>) -> Option<Self> {
                Some(<$type>::from_value(value))
            }
        }

        impl ParameterType for $type {
            type Bound = $type;
        }

        impl ParameterType for Option<$type> {
            type Bound = $type;
        }
    };
}

parameter_type!(Share, Share);
parameter_type!(u32, Whole);
parameter_type!(f64, Number);

/// The value of a parameter. It is not exported.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Value {
    Share(Share),
    Whole(u32),
    Number(f64),
    /// The place of one of some options, and its name.
    Named(u32, &'static str),
    File(&'static TextFile),
    Places(Places),
}

impl Value {
    /// Text that reads back as exactly this value.
    pub(crate) fn exact(self) -> String {
        match self {
            Self::Share(share) => share.exact(),
            Self::File(file) => file.spelling(),
            _ => self.to_string(),
        }
    }

    /// A share counts in percent.
    pub(crate) fn number(self) -> f64 {
        match self {
            Self::Share(share) => f64::from(share.billionths()) / 1e7,
            Self::Whole(whole) | Self::Named(whole, _) => whole.into(),
            Self::Number(number) => number,
            Self::File(_) | Self::Places(_) => 0.0,
        }
    }

    /// The value of the same type whose [`number`](Self::number) is nearest to `number`.
    pub(crate) fn like(self, number: f64) -> Self {
        match self {
            Self::Share(_) => Self::Share(Share::from_billionths((number * 1e7).round() as u32)),
            Self::Whole(_) => Self::Whole(number.round() as u32),
            Self::Number(_) => Self::Number((number * 1e9).round() / 1e9),
            Self::Named(..) | Self::File(_) | Self::Places(_) => self,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Share(share) => share.fmt(f),
            Self::Whole(whole) => whole.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Named(_, name) => name.fmt(f),
            Self::File(file) => file.path.fmt(f),
            Self::Places(places) => places.fmt(f),
        }
    }
}

/// One value that a behaviour or a model can be given.
#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) least: Value,
    pub(crate) most: Value,
    /// `None` for one that is absent until it is given.
    pub(crate) usual: Option<Value>,
    /// Every value, if they have names.
    pub(crate) options: Vec<Value>,
}

pub(super) const SWITCH: [(&str, bool); 2] = [("off", false), ("on", true)];

impl Parameter {
    pub(crate) fn is_switch(&self) -> bool {
        self.options.iter().map(Value::to_string).eq(SWITCH.map(|(name, _)| name))
    }

    pub(crate) fn kind(&self) -> ValueKind {
        match self.least {
            Value::Share(_) => ValueKind::Share,
            Value::Whole(_) | Value::Number(_) => ValueKind::Number,
            Value::Named(..) | Value::File(_) | Value::Places(_) => ValueKind::Word,
        }
    }

    /// Values to sweep it over, as `--vary` takes them. There are none for a file or places.
    pub(crate) fn offered(&self) -> String {
        if self.kind() == ValueKind::Word {
            return self.options.iter().map(Value::to_string).collect::<Vec<_>>().join(",");
        }
        let step = round_step((self.most.number() - self.least.number()) / 10.0);
        let step = if let Value::Whole(_) = self.least { step.max(1.0) } else { step };
        if [self.least, self.most].iter().any(|end| end.like((end.number() / step).round() * step) != *end) {
            // A range would go up from its start in steps that are not round, and might miss its end.
            return self.stops(10).into_iter().map(Value::exact).collect::<Vec<_>>().join(",");
        }
        format!("{}..{}:{step}", self.least.exact(), self.most.exact())
    }

    pub(crate) fn read(&self, text: &str) -> Result<Value, String> {
        let value = match self.least {
            Value::Share(_) => Some(Value::Share(text.parse::<Share>().map_err(|error| error.to_string())?)),
            Value::Whole(_) => text.trim().parse().ok().map(Value::Whole),
            Value::Number(_) => text.trim().parse().ok().map(Value::Number),
            Value::Named(..) => {
                let name = match &text.trim().to_ascii_lowercase()[..] {
                    "true" | "yes" | "1" if self.is_switch() => "on".into(),
                    "false" | "no" | "0" if self.is_switch() => "off".into(),
                    name => name.to_owned(),
                };
                self.options.iter().copied().find(|option| is_spelt(&option.to_string(), &name))
            }
            Value::File(_) => return TextFile::read(text).map(Value::File),
            Value::Places(_) => return text.parse().map(Value::Places).map_err(|error| error.to_string()),
        };
        value.filter(|&value| self.allows(value)).ok_or_else(|| format!("{text:?} is not {}", self.range()))
    }

    /// As [`read`](Self::read), for a saved world or a link, in which a file must come with its content.
    pub(crate) fn read_stored(&self, text: &str) -> Result<Value, String> {
        if self.is_file() && without_content(text) == text {
            return Err(format!("it names the file {text:?}, but does not hold it"));
        }
        self.read(text)
    }

    pub(crate) const fn is_file(&self) -> bool {
        matches!(self.least, Value::File(_))
    }

    pub(crate) const fn is_places(&self) -> bool {
        matches!(self.least, Value::Places(_))
    }

    pub(super) fn allows(&self, value: Value) -> bool {
        (self.least..=self.most).contains(&value) && value.number().is_finite()
    }

    /// What it may be, such as "a share from 0% to 50%".
    pub(crate) fn range(&self) -> String {
        let kind = match self.least {
            Value::Share(_) => "a share",
            Value::Whole(_) => "a whole number",
            Value::Number(_) => "a number",
            Value::Named(..) => return format!("one of {}", self.offered().replace(',', ", ")),
            Value::File(_) => return "a text file".into(),
            Value::Places(_) => return "cells, as in 3x4_10x12".into(),
        };
        format!("{kind} from {} to {}", self.least, self.most)
    }

    /// At most about `most` round values across the range, with both its ends.
    pub(crate) fn stops(&self, most: u32) -> Vec<Value> {
        if self.kind() == ValueKind::Word {
            return self.options.clone();
        }
        let (from, to) = (self.least.number(), self.most.number());
        let step = round_step((to - from) / f64::from(most));
        let between =
            ((from / step).ceil() as i64..=(to / step).floor() as i64).map(|index| index as f64 * step);
        let between = between.take(most as usize + 1).map(|number| self.least.like(number));
        let mut stops: Vec<_> = [self.least]
            .into_iter()
            .chain(between.filter(|&stop| self.allows(stop)))
            .chain([self.most])
            .collect();
        stops.dedup();
        stops
    }
}

/// How the values of a setting are written in a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueKind {
    Share,
    Number,
    /// It has no ranges.
    Word,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_values_offered_to_a_sweep_are_round_and_have_both_ends() {
        let offered = |least, most| {
            Parameter { name: "", label: "", least, most, usual: None, options: Vec::new() }.offered()
        };
        assert_eq!(offered(Value::Whole(1), Value::Whole(10)), "1..10:1");
        assert_eq!(offered(Value::Number(0.0), Value::Number(1.0)), "0..1:0.1");
        assert_eq!(offered(Value::Whole(1), Value::Whole(100)), "1,10,20,30,40,50,60,70,80,90,100");
    }
}
