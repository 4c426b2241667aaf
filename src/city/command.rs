//! `neighbours city`.

use std::path::PathBuf;

use bevy::ecs::world::World;
use clap::Args;
use serde_json::{Map, Value, json};

use super::{
    CITY, City, CityError, CitySettings, CitySnapshot, CityStep, Commentary, Land, Shuffle, UpdateOrder,
    colour_measured_by,
    command_flags::{CityFlags, check_order_flag},
    comparison::{Compared, compare, comparison_lines},
    flags::CityFile,
    indices::Index,
    layers::{Layer, layer_names},
    no_effect::CityUse,
    tables::{HOUSES, RESIDENTS, ZONES},
};
use crate::{
    behaviour::{BehaviourError, BehaviourRegistry, Choice, Unit},
    cli::{
        Next, Program,
        additions::{AdditionFlags, MeasureColumns},
        bad_usage,
        no_effect::no_effect,
        run::{Glyph, Run, to_json},
        run_flags::RunFlags,
    },
    grid::{CellRect, Colour, Position},
    model::{Figure, ModelId, Opening, RunOptions, Saved},
    picture::{LayerChoice, Overlays, Palette, blend},
    words::{count, percent},
};

const EXAMPLES: &str = "\
A share is written 30, 30%, 0.3 or 1/3. The run makes 10 steps unless told otherwise, and as text
shows steps 0, 2, 10 and the last, then a comment.

Examples:
  neighbours city                                     the classroom exercise
  neighbours city --threshold 70 --watch              watch a choosier city sort itself
  neighbours city --mix 1:1:1 --size 80x30 --seed 7   three colours, the same every time
  neighbours city --steps 50 --out run.csv            a row of figures for every step
  neighbours city --with nearest --measure freeman    movers who look first, and a further measure
  neighbours city --like netlogo --residents who.csv  another program's model, and where everyone lives
  neighbours city --out run.gif --save town.neighbours  an animation, and the world to go on from
  neighbours city --from town.txt --window            a board of your own, in the window
  neighbours city --map sacramento --groups black,white --scale 500   a real city, from its census";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(crate) struct CityArguments {
    #[command(flatten)]
    city: CityFlags,
    #[command(flatten)]
    additions: AdditionFlags,
    #[command(flatten)]
    run: RunFlags,

    /// Write CSV with a row for each resident, at each step that is shown
    #[arg(long, value_name = "FILE", help_heading = "Data", conflicts_with_all = ["watch", "window"])]
    residents: Option<PathBuf>,

    /// Write CSV with a row for each house and its behaviours' data, at each step that is shown
    #[arg(long, value_name = "FILE", help_heading = "Data", conflicts_with_all = ["watch", "window"])]
    houses: Option<PathBuf>,

    /// Write CSV with a row for each zone, at each step that is shown
    #[arg(long, value_name = "FILE", help_heading = "Data", conflicts_with_all = ["watch", "window"])]
    zones: Option<PathBuf>,

    /// Colour the ground by a behaviour's data, or by share_alike, happy, zones or share_GROUP; or by none
    /// [default: the first house data]
    #[arg(long, value_name = "NAME", help_heading = "Pictures", conflicts_with_all = ["watch", "window"])]
    layer: Option<String>,

    /// Leave the residents out, so that the ground shows
    #[arg(long, help_heading = "Pictures", conflicts_with_all = ["watch", "window"])]
    hide_residents: bool,
}

pub(crate) fn run(arguments: CityArguments, program: &Program) -> anyhow::Result<Next> {
    let CityArguments {
        city: flags,
        mut additions,
        mut run,
        residents,
        houses,
        zones,
        layer,
        hide_residents,
    } = arguments;
    layer.iter().try_for_each(|_| run.check_makes_picture("--layer"))?;
    if hide_residents {
        run.check_makes_picture("--hide-residents")?;
    }
    let wants_zones = zones.is_some();
    run.tables = [(&RESIDENTS, residents), (&HOUSES, houses), (&ZONES, zones)]
        .into_iter()
        .filter_map(|(it, path)| Some((it, path?)))
        .collect();
    let wants_window = run.wants_window()?;
    let (mut settings, saved) = flags.read(run.seed, program)?;
    flags.check(&settings)?;
    run.check_source(flags.file().as_ref().map(|file| file.path.as_path()))?;
    let board = saved.as_ref().map(CitySnapshot::map).or(settings.start.as_ref());
    let has_zones = board.is_some_and(|board| board.terrain.has_zones());
    if wants_zones && !has_zones {
        no_effect("--zones", "this city has none, so the table has one row for all its houses").tell();
    }
    if run.has_palette() && board.is_some_and(|board| board.terrain.census.is_some()) {
        no_effect("--palette", "the people of a census keep neutral colours").tell();
    }
    let populations = settings.first_populations();
    let catalogue = program.catalogue(CITY);
    if flags.like.is_some() {
        additions.behaviours =
            catalogue.overridden(&std::mem::take(&mut settings.behaviours), &additions.behaviours);
    }
    let measured = additions.measured(catalogue, &settings.behaviours, |name| {
        colour_measured_by(name).is_none_or(|colour| populations[colour.index()] > 0)
    })?;
    let (on, measures) = (&additions.check(catalogue, &settings.behaviours)?, &measured.indices());
    let uses =
        CityUse { catalogue, on, measures, saved: saved.as_ref(), is_kept: run.keeps_world(), has_zones };
    flags.given().into_iter().for_each(|setting| uses.check(setting, format_args!("--{setting}")));
    uses.check_saved_thresholds([additions.behaviours.clone()]);
    settings.behaviours = Choice::amended(&settings.behaviours, &additions.behaviours);
    check_order_flag(settings.order, &settings.behaviours, catalogue)?;

    let start = || {
        let mut city = City::unfounded(program.extensions.clone());
        match &saved {
            Some(snapshot) => city.resume(snapshot, &settings)?,
            None => {
                run.report_seed(settings.seed);
                city.reset(&settings)?;
            }
        }
        let layer =
            layer.as_deref().map(|name| chosen_layer(name, city.world())).transpose()?.unwrap_or_default();
        city.world_to_read().insert_resource(Overlays {
            layer,
            hides_residents: hide_residents,
            hides_marks: false,
        });
        anyhow::Ok(city)
    };
    if wants_window {
        let source = flags.file().and_then(|file| file.command(&settings));
        let opening = if saved.is_some() {
            Opening::Saved(Saved::new(start()?.snapshot()))
        } else {
            run.report_seed(settings.seed);
            Opening::from(settings)
        };
        return Ok(run.open_window(
            opening,
            RunOptions { source, measures: measured.indices(), ..RunOptions::default() },
        ));
    }
    let first_step = saved.as_ref().map_or(0, CitySnapshot::step);
    run.run_in_terminal(first_step, || Ok(CityRun::new(start()?, measured, flags.file())))
}

fn chosen_layer(name: &str, world: &World) -> anyhow::Result<LayerChoice> {
    let choice = LayerChoice::Named(name.into());
    match Layer::chosen(world, &choice) {
        Some(_) => Ok(choice),
        None if name.eq_ignore_ascii_case("none") => Ok(LayerChoice::None),
        None => Err(bad_usage(format!(
            "--layer: this city has no {name:?}; it has {}",
            layer_names(world).join(", ")
        ))),
    }
}

/// What plain `neighbours` does when it cannot open a window.
pub(crate) fn print_classic(seed: u64, program: &Program) -> anyhow::Result<Next> {
    let measured = AdditionFlags::default().measured(program.catalogue(CITY), &[], |_| true)?;
    let city = City::with_plugins(program.extensions.clone(), &CitySettings::classic(seed))?;
    RunFlags::default().run_in_terminal(0, || Ok(CityRun::new(city, measured, None)))
}

struct CityRun {
    city: City,
    commentary: Commentary,
    measured: MeasureColumns,
    from: Option<CityFile>,
}

impl CityRun {
    fn new(city: City, measured: MeasureColumns, from: Option<CityFile>) -> Self {
        Self { commentary: Commentary::begin(&city), city, measured, from }
    }
}

impl Run for CityRun {
    const DEFAULT_STEPS: u64 = 10;
    const DEFAULT_PRINTS: &[u64] = &[0, 2, 10];
    const WATCH_SPEED: f64 = 4.0;

    fn is_mistake(error: &anyhow::Error) -> bool {
        error.is::<CityError>() || error.is::<BehaviourError>()
    }

    fn model(&self) -> ModelId {
        CITY
    }

    fn world(&self) -> &World {
        self.city.world()
    }

    fn parts(&mut self) -> (&mut World, &mut MeasureColumns) {
        (self.city.world_to_read(), &mut self.measured)
    }

    fn advance(&mut self, most: u64) -> anyhow::Result<()> {
        self.city.run(if self.city.is_at_rest() { most } else { 1 })?;
        self.commentary.observe(&self.city);
        Ok(())
    }

    fn conclude(&mut self) -> anyhow::Result<()> {
        self.city.look_ahead()?;
        self.commentary.observe(&self.city);
        Ok(())
    }

    fn area(&self) -> CellRect {
        self.city.houses().size().into()
    }

    fn glyph(&self, house: Position) -> Glyph {
        let houses = self.city.houses();
        let (colour, land) = (houses.colour_at(house), houses.land_at(house));
        let of_land = (land != Land::Housing).then(|| blend(land.paint(), [255; 3], 50));
        Glyph {
            letter: colour.map_or(land.letter(), Colour::letter),
            paint: colour.map(|colour| houses.terrain.palette(Palette::default()).paint(colour)).or(of_land),
        }
    }

    fn measured(&self) -> &MeasureColumns {
        &self.measured
    }

    fn status(&self) -> String {
        let measures = self.city.measures();
        let alike =
            measures.similarity.map(|share| format!("{} alike  ", percent(share, 0))).unwrap_or_default();
        match self.commentary.settled_at() {
            Some(step) => format!("{alike}settled at step {step}"),
            None if measures.is_stuck() && self.city.is_at_rest() => {
                format!("{alike}{} unhappy, but no empty house", count(measures.unhappy))
            }
            None => format!("{alike}{} unhappy", count(measures.unhappy)),
        }
    }

    fn comment(&self) -> String {
        let houses = self.city.houses();
        let over_zones = if houses.terrain.has_zones() { comparison_lines(houses) } else { Vec::new() };
        [vec![self.commentary.to_string()], over_zones].concat().join("\n")
    }

    fn caveat(&self) -> Option<String> {
        (self.city.measures().is_stuck() && self.city.is_at_rest())
            .then(|| "Nobody can move: there is no empty house.".into())
    }

    fn settings(&self) -> Value {
        let settings = self.city.world().resource::<CitySettings>();
        let shuffled = settings.start.is_none().then_some(settings);
        let registry = self.city.world().resource::<BehaviourRegistry<CityStep>>();
        let mut json = json!({
            "width": settings.board_size().width(),
            "height": settings.board_size().height(),
            "empty": shuffled.map(|settings| settings.empty.fraction()),
            "mix": shuffled.map(|settings| settings.mix.parts()),
            "from": self.from.as_ref().map(|file| file.path.to_string_lossy()),
            "threshold": (!registry.overrides("threshold")).then(|| settings.rule.threshold.fraction()),
            "min_alike": settings.rule.min_alike,
            "edges": settings.edges.name(),
            "neighbourhood": settings.neighbourhood.name(),
            "with": registry.spellings(),
            "block": settings.block,
            "seed": settings.seed,
        });
        if settings.order != UpdateOrder::Reading {
            json["order"] = settings.order.name().into();
        }
        if let Some(mark) = self.from.as_ref().and_then(|file| file.vacant.as_ref()) {
            json["vacant"] = mark.as_str().into();
        }
        if let Some(plan) = self.from.as_ref().and_then(|file| file.plan.as_ref()) {
            (json["map"], json["empty"]) = (json["from"].take(), plan.empty.fraction().into());
        }
        if let Some(census) = &self.city.houses().terrain.census {
            (json["groups"], json["scale"]) = (json!(census.groups), census.scale.get().into());
        }
        if settings.shuffle == Shuffle::Everywhere {
            json["shuffle"] = true.into();
        }
        json
    }

    fn outcome(&self) -> Map<String, Value> {
        let (measures, houses) = (self.city.measures(), self.city.houses());
        let mut outcome = Map::from_iter([
            ("residents".into(), measures.residents.into()),
            ("unhappy".into(), measures.unhappy.into()),
            ("chance_similarity".into(), to_json(Figure::Measured(Unit::Share, measures.chance_similarity))),
            ("total_moves".into(), self.commentary.total_moves().into()),
            ("settled_at".into(), self.commentary.settled_at().into()),
        ]);
        if houses.terrain.has_zones() {
            let rounded = |figure| to_json(Figure::Measured(Unit::Number, figure));
            let entry = |it: Compared| {
                (
                    it.index.name().into(),
                    json!({ "now": rounded(it.now), "census": rounded(it.census), "rounded": rounded(it.rounded), "chance": rounded(it.chance) }),
                )
            };
            outcome.insert(
                "over_zones".into(),
                Map::from_iter(compare(houses, Index::USUAL_PAIR).map(entry)).into(),
            );
        }
        if let Some([kept, all]) = houses.terrain.census.as_ref().map(|census| census.borders_kept) {
            outcome.insert("borders".into(), json!({ "in_map": all, "in_cartogram": kept }));
        }
        outcome
    }
}
