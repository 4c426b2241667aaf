//! The subcommand of a model that has none of its own making, and its flags for `sweep`.

use std::{path::PathBuf, sync::Arc};

use anyhow::anyhow;
use bevy::ecs::world::World;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use serde_json::{Map, Value, json};

use super::{
    Next, Program,
    additions::{AdditionFlags, MeasureColumns},
    bad_usage,
    no_effect::no_effect,
    run::{Glyph, Run},
    run_flags::RunFlags,
};
use crate::{
    behaviour::{Catalogue, SettingListing, ValueKind, message_of, without_content},
    grid::{CellRect, Position, Share, fresh_seed},
    model::{ModelId, Opening, RunOptions, Setup, Source},
    picture::{BoardImage, Palette, ground_paint},
    text::read_text,
    words::{capitalised, count, plural},
};

const HEADING: &str = "The model";

pub(crate) fn command(model: ModelId, catalogue: &Catalogue) -> Command {
    let command = with_settings(Command::new(model.name()), model, catalogue).allow_negative_numbers(true);
    RunFlags::augment_args(command).about(model.description())
}

/// Adds a flag for each of the model's settings.
pub(crate) fn with_settings(command: Command, model: ModelId, catalogue: &Catalogue) -> Command {
    let flag = |SettingListing { name, label, usual, parameter, .. }: &SettingListing| {
        let range = parameter.as_ref().map(|it| format!(": {}", it.range())).unwrap_or_default();
        let usual = if usual.is_empty() { String::new() } else { format!(" [default: {usual}]") };
        Arg::new(*name).long(*name).value_name("VALUE").help(format!("{label}{range}{usual}"))
    };
    let from = Arg::new("from").long("from").value_name("FILE").value_parser(value_parser!(PathBuf));
    let from = model.is_standard().then(|| from.help("Go on from a saved world; - is standard input"));
    command.args(catalogue.settings.iter().map(flag).chain(from).map(|flag| flag.help_heading(HEADING)))
}

pub(crate) fn source_path(matches: &ArgMatches) -> Option<&PathBuf> {
    matches.try_get_one("from").ok().flatten()
}

/// What the flags of [`with_settings`] say. The values are not checked together.
pub(crate) fn read_setup(
    matches: &ArgMatches,
    model: ModelId,
    seed: Option<u64>,
    program: &Program,
) -> anyhow::Result<Setup> {
    let (catalogue, mut setup) = (program.catalogue(model), Setup::usual(seed.unwrap_or_else(fresh_seed)));
    for SettingListing { name, parameter, .. } in &catalogue.settings {
        let Some(text) = matches.get_one::<String>(name) else { continue };
        let exact =
            parameter.as_ref().map_or(Ok(text.clone()), |it| it.read(text).map(|value| value.exact()));
        setup.values.insert(name, exact.map_err(|cause| bad_usage(format!("--{name}: {cause}")))?);
    }
    let Some(path) = source_path(matches) else { return Ok(setup) };
    let saved = program.read_world(path, &read_text(path)?)?;
    if saved.model_name() != model.name() {
        return Err(program.wrong_model(path, &saved));
    }
    let fixes: Vec<_> = catalogue.settings.iter().filter(|it| it.is_start_only).map(|it| it.name).collect();
    if let Some(name) = fixes.iter().find(|&name| setup.values.contains_key(name)) {
        return Err(no_effect(format!("--{name}"), "it is for a new world, and this one is saved").refuse());
    }
    setup.seed = seed.unwrap_or(saved.clock().seed());
    let (path, first_step) = (path.display().to_string(), saved.step());
    setup.source =
        Some(Arc::new(Source { path, first_step, saved_behaviours: None, fixes, content: Box::new(saved) }));
    Ok(setup)
}

pub(crate) fn run(model: ModelId, matches: &ArgMatches, program: &Program) -> anyhow::Result<Next> {
    let run = RunFlags::from_arg_matches(matches)?;
    let (wants_window, catalogue) = (run.wants_window()?, program.catalogue(model));
    let setup = read_setup(matches, model, run.seed, program)?;
    model.check(&setup, catalogue).map_err(bad_usage)?;
    run.check_source(source_path(matches).map(PathBuf::as_path))?;
    let report_seed = || setup.source.is_none().then(|| run.report_seed(setup.seed));
    if wants_window {
        report_seed();
        return Ok(run.open_window(Opening::Run(model, setup.clone()), RunOptions::default()));
    }
    let measured = AdditionFlags::default().measured(catalogue, &[], |_| true)?;
    run.run_in_terminal(setup.first_step(), || {
        report_seed();
        let mut world = model.new_world(&program.extensions);
        model.start(&mut world, &setup).map_err(|error| anyhow!(message_of(&error)))?;
        let (first_step, first_population) = (model.step(&world), model.population(&world));
        let from = setup.source.as_ref().map(|source| source.path.clone());
        Ok(StandardRun {
            model,
            world,
            measured,
            from,
            first_step,
            first_population,
            board_image: Default::default(),
        })
    })
}

struct StandardRun {
    model: ModelId,
    world: World,
    measured: MeasureColumns,
    from: Option<String>,
    first_step: u64,
    first_population: u64,
    /// Most steps are never printed.
    board_image: std::cell::OnceCell<BoardImage>,
}

impl StandardRun {
    fn board_image(&self) -> &BoardImage {
        self.board_image.get_or_init(|| self.model.board_image(&self.world))
    }
}

impl Run for StandardRun {
    const DEFAULT_STEPS: u64 = 100;
    const DEFAULT_PRINTS: &[u64] = &[0];
    const WATCH_SPEED: f64 = 8.0;

    fn model(&self) -> ModelId {
        self.model
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn parts(&mut self) -> (&mut World, &mut MeasureColumns) {
        (&mut self.world, &mut self.measured)
    }

    fn advance(&mut self, most: u64) -> anyhow::Result<()> {
        self.board_image.take();
        self.model.advance(&mut self.world, most).map_err(|error| {
            match error.downcast_ref::<crate::behaviour::BehaviourError>() {
                Some(mistake) => mistake.clone().into(),
                None => anyhow!(message_of(&error)),
            }
        })
    }

    fn area(&self) -> CellRect {
        self.board_image().bounds()
    }

    /// An agent is its colour's letter, and bare ground a mark that grows with its shade.
    fn glyph(&self, cell: Position) -> Glyph {
        match (self.board_image().resident(cell), self.board_image().shade(cell)) {
            (Some((colour, _)), _) => {
                Glyph { letter: colour.letter(), paint: Some(Palette::default().paint(colour)) }
            }
            (None, shade) => Glyph {
                letter: shade.map_or('.', |shade| b".:+*#"[(usize::from(shade) + 32) / 64].into()),
                paint: shade.map(ground_paint),
            },
        }
    }

    fn measured(&self) -> &MeasureColumns {
        &self.measured
    }

    fn status(&self) -> String {
        let rest = self.model.rested_since(&self.world).map(|step| format!("; at rest since step {step}"));
        format!("{}{}", plural(self.model.population(&self.world), "agent"), rest.unwrap_or_default())
    }

    fn comment(&self) -> String {
        let (steps, now) = (self.step() - self.first_step, self.model.population(&self.world));
        let summary = match steps {
            0 => format!("The population is {}.", count(now)),
            _ => format!(
                "In {} the population went from {} to {}.",
                plural(steps, "step"),
                count(self.first_population),
                count(now)
            ),
        };
        let legend = self.model.legend(&self.world);
        let letters =
            legend.colours.iter().map(|(colour, meaning)| format!("{} is {meaning}", colour.letter()));
        let marks =
            legend.ramp.map(|(name, _)| format!("the marks . : + * # go from the least {name} to the most"));
        let key = Some(letters.chain(marks).collect::<Vec<_>>().join("; ")).filter(|key| !key.is_empty());
        let lines = [key.map(|key| capitalised(&key) + "."), Some(summary), self.caveat()];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn caveat(&self) -> Option<String> {
        self.model
            .rested_since(&self.world)
            .map(|step| format!("It has been at rest since step {}.", count(step)))
    }

    fn settings(&self) -> Value {
        let setup = self.model.present_setup(&self.world);
        let value = |setting: &SettingListing| {
            let text = without_content(setup.values.get(setting.name).unwrap_or(&setting.usual));
            (setting.name.to_string(), as_json(setting, text))
        };
        let values = self.model.catalogue(&self.world).settings.iter().map(value);
        values.chain([("from".into(), json!(self.from)), ("seed".into(), setup.seed.into())]).collect()
    }

    fn outcome(&self) -> Map<String, Value> {
        Map::from_iter([
            ("population".into(), self.model.population(&self.world).into()),
            ("settled_at".into(), self.model.rested_since(&self.world).into()),
        ])
    }
}

/// A share is a fraction, a switch is true or false, and a setting that was not given is null.
fn as_json(setting: &SettingListing, text: &str) -> Value {
    match setting.kind {
        _ if text.is_empty() => Value::Null,
        ValueKind::Share => json!(text.parse().ok().map(Share::fraction)),
        ValueKind::Number => text.parse().map_or(Value::Null, Value::Number),
        ValueKind::Word if setting.parameter.as_ref().is_some_and(|it| it.is_switch()) => json!(text == "on"),
        ValueKind::Word => json!(text),
    }
}
