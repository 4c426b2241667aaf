//! The flags with which a sweep's model is set up.

use clap::{ArgMatches, Command};

use crate::{
    cli::{Program, no_effect::warn_if_overridden, standard},
    lab::{Axis, Sweep},
    model::{ModelId, Setup},
};

pub(crate) trait ModelFlags {
    fn model(&self) -> ModelId;
    fn add_to(&self, command: Command, program: &Program) -> Command;
    /// What the flags say, and the names of the settings that they have given.
    fn read(
        &self,
        matches: &ArgMatches,
        seed: u64,
        axes: &[Axis],
        program: &Program,
    ) -> anyhow::Result<(Setup, Vec<&'static str>)>;
    /// Warns of any of `settings` that has no effect. Each comes with the flag that gave or varied it.
    fn warn(&self, sweep: &Sweep, settings: &[(String, String)]);
}

/// A flag for each setting in the model's catalogue.
impl ModelFlags for ModelId {
    fn model(&self) -> ModelId {
        *self
    }

    fn add_to(&self, command: Command, program: &Program) -> Command {
        standard::with_settings(command, *self, program.catalogue(*self))
    }

    fn read(
        &self,
        matches: &ArgMatches,
        seed: u64,
        _: &[Axis],
        program: &Program,
    ) -> anyhow::Result<(Setup, Vec<&'static str>)> {
        let setup = standard::read_setup(matches, *self, Some(seed), program)?;
        let given = setup.values.keys().copied().collect();
        Ok((setup, given))
    }

    fn warn(&self, sweep: &Sweep, settings: &[(String, String)]) {
        let on = sweep.behaviours_in_use();
        settings
            .iter()
            .for_each(|(setting, flag)| _ = warn_if_overridden(&sweep.catalogue, &on, setting, flag));
    }
}
