//! What has been registered, as plain data: enough to list it, and to check a choice without a world.

use super::{BehaviourError, Choice, MeasureListing, Parameter, Value};

/// One model's behaviours and measures, in the order of registration.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue {
    pub(crate) model: &'static str,
    pub(crate) behaviours: Vec<Listing>,
    /// How many of them come with the model.
    pub(crate) built_in: usize,
    pub(crate) measures: Vec<MeasureListing>,
}

#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub(crate) name: &'static str,
    pub(crate) title: String,
    pub(crate) description: &'static str,
    pub(crate) parameters: Vec<Parameter>,
    /// Matters that only one behaviour can settle.
    pub(crate) decides: Vec<&'static str>,
    pub(crate) excludes: Vec<&'static str>,
}

impl Listing {
    pub(crate) fn usual_values(&self) -> Vec<Option<Value>> {
        self.parameters.iter().map(|parameter| parameter.usual).collect()
    }

    pub(crate) fn parameter(&self, name: &str) -> Result<usize, BehaviourError> {
        let known = || self.parameters.iter().map(|parameter| parameter.name);
        known().position(|known| is_spelt(known, name)).ok_or_else(|| BehaviourError::UnknownParameter {
            behaviour: self.name,
            name: name.into(),
            known: known().collect(),
        })
    }

    /// Why this and `other` cannot be on together, if they cannot.
    pub(crate) fn conflict_with(&self, other: &Self) -> Option<BehaviourError> {
        let shared = self.decides.iter().find(|matter| other.decides.contains(matter));
        let reason = match shared {
            _ if self.name == other.name => return None,
            Some(matter) => format!("both decide {matter}"),
            None if self.excludes.contains(&other.name) => format!("{} rules it out", self.name),
            None if other.excludes.contains(&self.name) => format!("{} rules it out", other.name),
            None => return None,
        };
        Some(BehaviourError::Conflict(self.name, other.name, reason))
    }
}

/// For each behaviour of a catalogue that is on, the values of its parameters.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Selection(pub(crate) Vec<Option<Vec<Option<Value>>>>);

impl Selection {
    pub(crate) fn is_on(&self, behaviour: usize) -> bool {
        self.0.get(behaviour).is_some_and(Option::is_some)
    }

    pub(crate) fn on(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&behaviour| self.is_on(behaviour))
    }
}

/// Case does not matter, and nor does the choice between `-` and `_`.
pub(super) fn is_spelt(name: &str, typed: &str) -> bool {
    name.replace('_', "-").eq_ignore_ascii_case(&typed.replace('_', "-"))
}

impl Catalogue {
    pub(crate) fn behaviour(&self, name: &str) -> Result<usize, BehaviourError> {
        let known = || self.behaviours.iter().map(|listing| listing.name);
        known().position(|known| is_spelt(known, name)).ok_or_else(|| BehaviourError::Unknown {
            name: name.into(),
            model: self.model,
            known: known().collect(),
        })
    }

    pub(crate) fn measure(&self, name: &str) -> Result<usize, BehaviourError> {
        let known = || self.measures.iter().map(|listing| listing.name);
        known()
            .position(|known| is_spelt(known, name))
            .ok_or_else(|| BehaviourError::UnknownMeasure { name: name.into(), known: known().collect() })
    }

    /// Checks `choices`. Their order does not matter, and one behaviour may be named twice.
    pub(crate) fn select(&self, choices: &[Choice]) -> Result<Selection, BehaviourError> {
        let mut selection = Selection(vec![None; self.behaviours.len()]);
        let mut given = Vec::new();
        for choice in choices.iter().filter(|choice| !choice.is_none()) {
            let behaviour = self.behaviour(&choice.name)?;
            let listing = &self.behaviours[behaviour];
            let values = selection.0[behaviour].get_or_insert_with(|| listing.usual_values());
            for (name, text) in &choice.values {
                let index = listing.parameter(name)?;
                let parameter = &listing.parameters[index];
                let refuse = |reason| BehaviourError::BadValue(listing.name, parameter.name, reason);
                if given.contains(&(behaviour, index)) {
                    return Err(refuse("it is given twice".into()));
                }
                given.push((behaviour, index));
                values[index] = Some(parameter.read(text).map_err(refuse)?);
            }
        }
        let on = || selection.on().map(|behaviour| &self.behaviours[behaviour]);
        let conflict = on().find_map(|one| on().find_map(|other| one.conflict_with(other)));
        conflict.map_or(Ok(selection), Err)
    }

    /// The choices that give `selection`, with every value spelt out.
    pub(crate) fn choices(&self, selection: &Selection) -> Vec<Choice> {
        let choice = |(listing, values): (&Listing, &Option<Vec<Option<Value>>>)| {
            let values = listing.parameters.iter().zip(values.as_ref()?);
            let values =
                values.filter_map(|(parameter, &value)| Some((parameter.name.into(), value?.exact())));
            Some(Choice { name: listing.name.into(), values: values.collect() })
        };
        self.behaviours.iter().zip(&selection.0).filter_map(choice).collect()
    }

    /// The measures that are taken without being asked for, while `is_on` holds of those behaviours.
    pub(crate) fn usual_measures(&self, is_on: impl Fn(usize) -> bool) -> Vec<usize> {
        let is_usual = |listing: &MeasureListing| !listing.is_costly && listing.behaviour.is_none_or(&is_on);
        (0..self.measures.len()).filter(|&index| is_usual(&self.measures[index])).collect()
    }
}
