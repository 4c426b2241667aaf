//! `--with`, `--measure` and `neighbours behaviours`.

use std::io::{self, Write};

use bevy::prelude::*;
use clap::Args;

use super::{Program, bad_usage};
use crate::{
    behaviour::{Catalogue, Choice, MeasureListing},
    model::{Figure, ModelId},
    words::with_article,
};

#[derive(Args, Default)]
#[command(next_help_heading = "Behaviours and measures")]
pub(crate) struct AdditionFlags {
    /// Switch a behaviour on; repeat it for more. `neighbours behaviours` lists them, and none drops a saved world's
    #[arg(long = "with", value_name = "NAME[:PARAM=VALUE,...]")]
    pub(crate) behaviours: Vec<Choice>,

    /// Take further measures, or all of them. `neighbours behaviours` lists them too
    #[arg(long = "measure", alias = "measures", value_name = "NAMES", value_delimiter = ',')]
    pub(crate) measures: Vec<String>,
}

impl AdditionFlags {
    /// Which of the catalogue's behaviours are on.
    pub(crate) fn check(&self, catalogue: &Catalogue, saved: &[Choice]) -> anyhow::Result<Vec<usize>> {
        let selection = catalogue.select_amended(saved, &self.behaviours);
        Ok(selection.map_err(|error| bad_usage(format!("--with: {error}")))?.on().collect())
    }

    /// The measures to take while the behaviours `on` are, where `all` leaves out those that `can_measure` denies.
    pub(crate) fn measures(
        &self,
        catalogue: &Catalogue,
        on: &[usize],
        can_measure: impl Fn(&str) -> bool,
    ) -> anyhow::Result<Vec<usize>> {
        let applies =
            |listing: &MeasureListing| listing.behaviour.is_none_or(|behaviour| on.contains(&behaviour));
        let mut wanted = catalogue.usual_measures(|behaviour| on.contains(&behaviour));
        for name in self.measures.iter().map(|name| name.trim()) {
            let asked = match catalogue.measure(name) {
                _ if catalogue.always_reported.contains(&name) => vec![],
                _ if name == "all" => (0..catalogue.measures.len())
                    .filter(|&index| {
                        applies(&catalogue.measures[index]) && catalogue.measures[index].is_in_all
                    })
                    .filter(|&index| can_measure(catalogue.measures[index].name))
                    .collect(),
                Ok(index) => {
                    match catalogue.measures[index].behaviour.filter(|behaviour| !on.contains(behaviour)) {
                        Some(off) => {
                            return Err(bad_usage(format!(
                                "--measure: {name} needs --with {}",
                                catalogue.behaviours[off].name
                            )));
                        }
                        None => vec![index],
                    }
                }
                Err(error) => return Err(bad_usage(format!("--measure: {error}"))),
            };
            let fresh: Vec<_> = asked.into_iter().filter(|index| !wanted.contains(index)).collect();
            wanted.extend(fresh);
        }
        Ok(wanted)
    }

    /// Checks the flags for one run, over the behaviours that a saved world has on.
    pub(crate) fn measured(
        &self,
        catalogue: &Catalogue,
        saved: &[Choice],
        can_measure: impl Fn(&str) -> bool,
    ) -> anyhow::Result<MeasureColumns> {
        let wanted = self.measures(catalogue, &self.check(catalogue, saved)?, can_measure)?;
        let column = |index: usize| (index, catalogue.measures[index].clone(), None);
        let chance_levels =
            wanted.iter().filter_map(|&it| catalogue.chance_level(it)).filter(|it| !wanted.contains(it));
        Ok(MeasureColumns {
            columns: wanted.iter().copied().map(column).collect(),
            chance_levels: chance_levels.map(column).collect(),
            were_asked_for: !self.measures.is_empty(),
        })
    }
}

/// A measure's place in the catalogue, and its figure when it was last taken.
type MeasureColumn = (usize, MeasureListing, Option<f64>);

/// The measures of a run.
#[derive(Clone, Default)]
pub(crate) struct MeasureColumns {
    columns: Vec<MeasureColumn>,
    /// Those that are only told, so that a column is not misread.
    chance_levels: Vec<MeasureColumn>,
    pub(crate) were_asked_for: bool,
}

impl MeasureColumns {
    pub(crate) fn take(&mut self, model: ModelId, world: &mut World) -> anyhow::Result<()> {
        self.columns.iter_mut().chain(&mut self.chance_levels).try_for_each(|(index, _, figure)| {
            *figure = model.measure(world, *index)?;
            Ok(())
        })
    }

    pub(crate) fn indices(&self) -> Vec<usize> {
        self.columns.iter().map(|&(index, ..)| index).collect()
    }

    pub(crate) fn figures(&self) -> impl Iterator<Item = (&'static str, Figure)> {
        self.columns
            .iter()
            .map(|(_, listing, figure)| (listing.name, Figure::Measured(listing.unit, *figure)))
    }

    /// A line for each.
    pub(crate) fn comment(&self) -> impl Iterator<Item = String> {
        let lines = self.columns.iter().map(|(_, listing, figure)| {
            format!(
                "{}: {}",
                listing.name,
                figure.map_or("blank".into(), |figure| listing.unit.in_words(figure))
            )
        });
        lines.chain(self.caveats())
    }

    /// What is to be said even when the output is a bare table.
    pub(crate) fn caveats(&self) -> impl Iterator<Item = String> {
        self.chance_levels.iter().filter_map(|(_, listing, figure)| {
            let (measure, level) = (listing.chance_of?, listing.unit.in_words((*figure)?));

            (level != listing.unit.in_words(0.0))
                .then(|| format!("Chance alone gives {} of {level}, not 0.", with_article(measure)))
        })
    }
}

pub(crate) fn list(program: &Program) -> anyhow::Result<()> {
    let out = &mut io::stdout().lock();
    for &model in program.models().0.iter().filter(|model| !model.is_standard()) {
        let catalogue = program.catalogue(model);
        write_behaviours(catalogue, out)?;
        write_measures(catalogue, out)?;
    }
    Ok(())
}

fn write_behaviours(Catalogue { model, behaviours, .. }: &Catalogue, out: &mut dyn Write) -> io::Result<()> {
    if behaviours.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        "Behaviours for `{model} --with NAME[:parameter=value,...]`, in the order that they act:\n"
    )?;
    for listing in behaviours {
        writeln!(out, "{:15} {}", listing.name, listing.description)?;
        for parameter in &listing.parameters {
            let usual = parameter.usual.map(|usual| format!("={usual}")).unwrap_or_default();
            writeln!(
                out,
                "    {:15} {}: {}",
                format!("{}{usual}", parameter.name),
                parameter.label,
                parameter.range()
            )?;
        }
        for (heading, names) in [("Needs", &listing.needs), ("Overrides", &listing.overrides)] {
            if !names.is_empty() {
                writeln!(out, "    {heading} {}", names.join(", "))?;
            }
        }
        listing.mistake.iter().try_for_each(|mistake| writeln!(out, "    Cannot run: {mistake}"))?;
        let rivals = behaviours.iter().filter(|other| listing.conflict_with(other).is_some());
        let rivals: Vec<_> = rivals.map(|other| other.name).collect();
        if !rivals.is_empty() {
            writeln!(out, "    Not with {}", rivals.join(", "))?;
        }
    }
    writeln!(out)
}

fn write_measures(catalogue: &Catalogue, out: &mut dyn Write) -> io::Result<()> {
    if catalogue.measures.is_empty() {
        return Ok(());
    }
    writeln!(out, "Measures for `{} --measure NAME,...`:\n", catalogue.model)?;
    for listing in &catalogue.measures {
        let when = match (
            listing.behaviour.map(|behaviour| catalogue.behaviours[behaviour].name),
            listing.is_costly,
        ) {
            (None, true) if listing.is_in_all => String::new(),
            (None, true) => " (not in all)".into(),
            (None, false) => " (always taken)".into(),
            (Some(behaviour), true) => format!(" (needs {behaviour})"),
            (Some(behaviour), false) => format!(" (taken with {behaviour})"),
        };
        writeln!(out, "{:19} {}{when}", listing.name, listing.description)?;
    }
    writeln!(out)
}
