//! The city's own flags, for `neighbours sweep`.

use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::{
    command_flags::CityFlags,
    model::{CITY, city_setup, saved_city, terrain_of},
    no_effect::CityUse,
};
use crate::{
    cli::{Program, sweep::ModelFlags},
    lab::{Axis, Setting, Sweep},
    model::{ModelId, Setup},
};

pub(crate) struct CitySweepFlags;

impl ModelFlags for CitySweepFlags {
    fn model(&self) -> ModelId {
        CITY
    }

    fn add_to(&self, command: Command, _: &Program) -> Command {
        // The flags' own description would take the place of the command's.
        let about = command.get_about().cloned().unwrap_or_default();
        CityFlags::augment_args(command).about(about)
    }

    fn read(
        &self,
        matches: &ArgMatches,
        seed: u64,
        axes: &[Axis],
        program: &Program,
    ) -> anyhow::Result<(Setup, Vec<&'static str>)> {
        let flags = CityFlags::from_arg_matches(matches)?;
        let (settings, saved) = flags.read(Some(seed), program)?;
        let is_of_shape = |axis: &Axis| {
            matches!(axis.setting, Setting::Own("size" | "edges" | "neighbourhood" | "radius" | "min-alike"))
        };
        if !axes.iter().any(is_of_shape) {
            flags.check(&settings)?;
        }
        Ok((city_setup(settings, flags.file(), saved), flags.given()))
    }

    fn warn(&self, sweep: &Sweep, settings: &[(String, String)]) {
        let (catalogue, on, measures) = (&sweep.catalogue, &sweep.behaviours_in_use(), &sweep.measures);
        let uses = CityUse {
            catalogue,
            on,
            measures,
            saved: saved_city(&sweep.base),
            is_kept: false,
            has_zones: terrain_of(&sweep.base).is_some_and(|it| it.has_zones()),
        };
        settings.iter().for_each(|(setting, flag)| uses.check(setting, flag));

        let axes =
            sweep.axes.iter().filter(|axis| matches!(axis.setting, Setting::With | Setting::Parameter(..)));
        let stops = axes.flat_map(|axis| axis.stops.iter().map(|stop| (axis.setting, stop)));
        let lists = stops.filter_map(|(setting, stop)| {
            let mut settings = sweep.base.clone();
            setting.apply(&stop.text, &mut settings).ok().map(|_| settings.behaviours)
        });
        uses.check_saved_thresholds(lists.chain([sweep.base.behaviours.clone()]));
    }
}
