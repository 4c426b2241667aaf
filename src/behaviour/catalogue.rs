//! What has been registered, as plain data: enough to list it, and to check a choice without a world.

use std::{fmt, sync::Arc};

use super::{BehaviourError, Choice, MeasureListing, Parameter, SettingListing, Value, names::is_spelt};

/// One model's settings, behaviours and measures, in the order of registration.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue {
    pub(crate) model: &'static str,
    pub(crate) settings: Vec<SettingListing>,
    /// For a model of the user's, a catalogue whose one behaviour is its rules, with its settings as parameters.
    pub(crate) rules: Option<Box<Self>>,
    pub(crate) behaviours: Vec<Listing>,
    /// How many of them come with the model.
    pub(crate) built_in: usize,
    pub(crate) measures: Vec<MeasureListing>,
    pub(crate) built_in_measures: usize,
    /// Figures that `--measure` accepts although they are in every table anyway.
    pub(crate) always_reported: &'static [&'static str],
    /// Whether the model has no test of rest, so that reports should not speak of settling.
    pub(crate) never_settles: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    pub(crate) name: &'static str,
    /// Unlike its place in the catalogue, this stays the same when an earlier behaviour is replaced.
    pub(crate) serial: usize,
    pub(crate) title: String,
    pub(crate) description: &'static str,
    pub(crate) parameters: Vec<Parameter>,
    /// Matters that only one behaviour can settle.
    pub(crate) decides: Vec<&'static str>,
    /// Whether it says where movers go one at a time, and whether it does so by utility.
    pub(crate) has_destination: bool,
    pub(crate) is_chooser: bool,
    pub(crate) excludes: Vec<&'static str>,
    pub(crate) needs: Vec<&'static str>,
    /// The model's settings that have no effect while it is on.
    pub(crate) overrides: Vec<&'static str>,
    pub(super) checks: Vec<Check>,
    /// The types of the resources that exist while it is on.
    pub(super) resources: Vec<&'static str>,
    /// Why it can never be on, if that was found when it was registered.
    pub(crate) mistake: Option<String>,
}

/// Says why some values of a behaviour's parameters do not go together.
#[derive(Clone)]
pub(super) struct Check(pub(super) Arc<dyn Fn(&[Option<Value>]) -> Result<(), String> + Send + Sync>);

impl fmt::Debug for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Check")
    }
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

impl Catalogue {
    pub(crate) fn setting(&self, name: &str) -> Option<&SettingListing> {
        self.settings.iter().find(|listing| is_spelt(listing.name, name))
    }

    /// Whether two settings are ways to give one thing.
    pub(crate) fn are_one_setting(&self, one: &str, other: &str) -> bool {
        let root = |name| self.setting(name).and_then(|it| it.stands_for).unwrap_or(name);
        root(one) == root(other)
    }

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
        self.select_over(choices, &Selection::default())
    }

    /// As [`select`](Self::select), but a behaviour whose values are as in `present` skips its own checks.
    pub(crate) fn select_over(
        &self,
        choices: &[Choice],
        present: &Selection,
    ) -> Result<Selection, BehaviourError> {
        let selection = self.select_with(choices, Parameter::read)?;
        for (behaviour, (listing, values)) in self.behaviours.iter().zip(&selection.0).enumerate() {
            if let Some(values) = values.as_ref().filter(|_| present.0.get(behaviour) != Some(values)) {
                let checked = listing.checks.iter().try_for_each(|check| check.0(values));
                checked.map_err(|reason| BehaviourError::BadValues(listing.name, reason))?;
            }
        }
        Ok(selection)
    }

    /// The behaviours of a preset, as `flags` change them. One that cannot go with a flag's gives way.
    pub(crate) fn overridden(&self, preset: &[Choice], flags: &[Choice]) -> Vec<Choice> {
        let kept = preset.iter().filter(|own| !flags.iter().any(|flag| self.clash(own, flag)));
        Choice::amended(&kept.cloned().collect::<Vec<_>>(), flags)
    }

    /// Whether two behaviours cannot be on together.
    pub(crate) fn clash(&self, one: &Choice, other: &Choice) -> bool {
        let listing = |choice: &Choice| self.behaviour(&choice.name).ok().map(|it| &self.behaviours[it]);
        listing(one).zip(listing(other)).is_some_and(|(one, other)| one.conflict_with(other).is_some())
    }

    /// The behaviours of a saved world, as `flags` change them.
    pub(crate) fn select_amended(
        &self,
        saved: &[Choice],
        flags: &[Choice],
    ) -> Result<Selection, BehaviourError> {
        self.select_over(&Choice::amended(saved, flags), &self.select_saved(saved).unwrap_or_default())
    }

    /// As [`select`](Self::select), without the behaviours' own checks, which a saved world may predate.
    /// No file is opened, since the choices may be a stranger's.
    pub(crate) fn select_saved(&self, choices: &[Choice]) -> Result<Selection, BehaviourError> {
        self.select_with(choices, Parameter::read_stored)
    }

    fn select_with(
        &self,
        choices: &[Choice],
        read: fn(&Parameter, &str) -> Result<Value, String>,
    ) -> Result<Selection, BehaviourError> {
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
                values[index] = Some(read(parameter, text).map_err(refuse)?);
            }
        }
        let on = || selection.on().map(|behaviour| &self.behaviours[behaviour]);
        let conflict = on().find_map(|one| on().find_map(|other| one.conflict_with(other)));
        let mistake = || on().find_map(|it| Some(BehaviourError::Failed(it.name, it.mistake.clone()?)));
        if let Some(error) = conflict.or_else(mistake) {
            return Err(error);
        }
        for (listing, &need) in on().flat_map(|listing| listing.needs.iter().map(move |need| (listing, need)))
        {
            let unknown =
                |error| BehaviourError::Failed(listing.name, format!("it needs {need}, but {error}"));
            if !selection.is_on(self.behaviour(need).map_err(unknown)?) {
                return Err(BehaviourError::Needs(listing.name, need));
            }
        }
        Ok(selection)
    }

    /// Makes `wanted` meet every need after a change from `before`: a behaviour that has come on brings those
    /// that it needs, and one that has gone off takes with it those that need it.
    pub(crate) fn meet_needs(&self, wanted: &mut Selection, before: &Selection) {
        let pairs = self.behaviours.iter().enumerate().flat_map(|(behaviour, listing)| {
            listing.needs.iter().filter_map(move |need| Some((behaviour, self.behaviour(need).ok()?)))
        });
        for _ in &self.behaviours {
            for (behaviour, need) in pairs.clone() {
                match (wanted.is_on(behaviour), wanted.is_on(need), before.is_on(need)) {
                    (true, false, true) => wanted.0[behaviour] = None,
                    (true, false, false) => wanted.0[need] = Some(self.behaviours[need].usual_values()),
                    _ => (),
                }
            }
        }
    }

    /// The behaviour among those `on` under which the model's `setting` has no effect.
    pub(crate) fn overrider(&self, setting: &str, on: impl IntoIterator<Item = usize>) -> Option<&Listing> {
        on.into_iter().map(|behaviour| &self.behaviours[behaviour]).find(|it| it.overrides.contains(&setting))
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

    /// The measure that gives the level expected by chance for the built-in `measure`, if there is one.
    pub(crate) fn chance_level(&self, measure: usize) -> Option<usize> {
        let name = self.measures[..self.built_in_measures].get(measure)?.name;
        self.measures.iter().position(|listing| listing.chance_of == Some(name))
    }

    /// The measures that are taken without being asked for, while `is_on` holds of those behaviours.
    pub(crate) fn usual_measures(&self, is_on: impl Fn(usize) -> bool) -> Vec<usize> {
        let is_usual = |listing: &MeasureListing| !listing.is_costly && listing.behaviour.is_none_or(&is_on);
        (0..self.measures.len()).filter(|&index| is_usual(&self.measures[index])).collect()
    }
}
