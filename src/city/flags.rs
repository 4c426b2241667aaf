//! Writes the flags that describe a city, for a command that replays it.

use std::path::PathBuf;

use super::{
    CitySettings, Shuffle,
    map_city::{MapPlan, SACRAMENTO},
};
use crate::{platform::files::lasting_path, text::CommandLine};

/// The file that a city starts from, and how it is read.
#[derive(Clone)]
pub(crate) struct CityFile {
    pub(crate) path: PathBuf,
    /// The mark of an empty house.
    pub(crate) vacant: Option<String>,
    /// `None` unless it is a map.
    pub(crate) plan: Option<MapPlan>,
}

impl CityFile {
    pub(crate) fn is_sacramento(&self) -> bool {
        self.plan.is_some() && self.path.as_os_str().eq_ignore_ascii_case(SACRAMENTO)
    }

    /// The beginning of a command that reads it again from any folder, if one can.
    pub(crate) fn command(self, settings: &CitySettings) -> Option<CommandLine> {
        let path = if self.is_sacramento() { self.path } else { lasting_path(&self.path)? };
        Some(CommandLine::new("city").city_board(settings, Some(&Self { path, ..self })))
    }
}

impl CommandLine {
    /// Adds the flags that shuffle a city, or that read it from the file `from`.
    pub(crate) fn city_board(self, settings: &CitySettings, from: Option<&CityFile>) -> Self {
        let usual = CitySettings::classic(0);
        match from {
            Some(CityFile { path, plan: Some(plan), .. }) => self
                .flag("map", path.display())
                .flag("groups", plan.groups.join(","))
                .flag_unless("scale", plan.scale.get(), 1)
                .flag_unless("empty", plan.empty.exact(), usual.empty.exact()),
            Some(CityFile { path, vacant, .. }) => {
                // A sweep's seeds depend on `--size`, so it is left out if it cannot have been given.
                let (line, size) = (self.flag("from", path.display()), settings.board_size());
                let line = if size == settings.size { line.flag("size", size) } else { line };
                // With =, a mark such as -- is not taken for a flag.
                vacant.iter().fold(line, |line, mark| line.word(format!("--vacant={mark}")))
            }
            None => self
                .flag_unless("size", settings.size, usual.size)
                .flag_unless("empty", settings.empty.exact(), usual.empty.exact())
                .flag_unless("mix", &settings.mix, &usual.mix),
        }
    }

    pub(crate) fn city_shuffle(self, settings: &CitySettings) -> Self {
        if settings.shuffle == Shuffle::Everywhere { self.word("--shuffle") } else { self }
    }

    /// Adds the flags for what can change in a running city. Those that are as in `usual` are left out.
    pub(crate) fn city_rule(self, settings: &CitySettings, usual: Option<&CitySettings>) -> Self {
        let flags = |it: &CitySettings| {
            [
                ("threshold", it.rule.threshold.exact()),
                ("min-alike", it.rule.min_alike.to_string()),
                ("edges", it.edges.to_string()),
                match it.neighbourhood {
                    wide if wide.is_wide() => ("radius", wide.radius().to_string()),
                    named => ("neighbourhood", named.to_string()),
                },
                ("block", it.block.to_string()),
                ("order", it.order.to_string()),
            ]
        };
        let usual = usual.map(flags);
        let differing = flags(settings)
            .into_iter()
            .filter(|flag| usual.as_ref().is_none_or(|usual| !usual.contains(flag)));
        differing.fold(self, |line, (name, value)| line.flag(name, value))
    }
}
