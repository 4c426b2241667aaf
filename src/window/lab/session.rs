//! The sweep on screen: running it in the background, saving it, and watching one of its runs.

use std::{num::NonZeroU64, path::Path, sync::Arc};

use bevy::prelude::*;

use super::{
    link::{link, read_link},
    state::{Experiment, Lab},
};
use crate::{
    behaviour::{Catalogue, Extensions},
    grid::Size,
    lab::{
        Axis, LabPlan, Row, Shard, Summary, Sweep,
        report::{Format, Report},
        run_jobs,
    },
    language::trf,
    model::{ModelId, Models, Opening, Setup},
    platform::{OutputFile, threads::cores},
    text::ReportFormat,
    window::{
        kit::notice::Notice,
        session::{
            PerTab, Tab,
            clock::{ApplyIntents, Playback, add_intents},
            opening::try_to_open,
            tabs::{TabContent, TabInfo, add_tab},
            tasks::spawn_task,
        },
        shell::files::ask_to_save,
    },
};

pub(crate) const LAB_TAB: Tab = Tab(LabPlan::TAB);

pub(crate) fn plugin(app: &mut App) {
    let about = "One run is an anecdote. The lab runs a model *many times at each value* of a setting, every time from a \
                 new seed, and plots the mean. The band around it is the 95% confidence interval.\n\
                 A hollow point or a dotted square has runs that *had not settled* by the last step, so more steps \
                 might change it.";
    let content = TabContent::Page {
        open: |world, opening| open(world, opening.into_own()?),
        usual: |world, seed| {
            // A program that has a model of its own is run for that model's sake.
            let models = &world.resource::<Models>().0;
            let own = models
                .iter()
                .filter(|model| model.is_standard())
                .find_map(|&it| first_plan(world, it, seed).ok());
            Ok(own.map_or_else(|| first_plan(world, models[0], seed), Ok)?.into())
        },
        link,
        read_link,
        has_side_panels: true,
    };
    let gestures = &[("Point", "Read the figures"), ("Click or tap", "Watch that run")];
    add_tab(
        app,
        TabInfo { tab: LAB_TAB, title: "Lab", about: ("The lab", about), gestures, actions: &[], content },
    );
    add_intents(app, apply);
    app.add_systems(PreUpdate, gather_rows.after(ApplyIntents).run_if(resource_exists::<Lab>));
}

/// More would be finer than the chart can show.
pub(crate) const MOST_STOPS: usize = 101;

/// A chart over time has about this many steps, at most.
const STEPS_CHARTED: u64 = 100;

#[derive(Message, Clone, Debug)]
pub(crate) enum LabIntent {
    Run,
    /// Sweeps another model, over its first setting.
    Choose(ModelId),
    /// Makes the settings in the model's tab those that are not varied.
    AdoptTab,
    Export(Format),
    Watch {
        point: usize,
        run: u32,
    },
}

fn open(world: &mut World, plan: LabPlan) -> Result {
    let figure = plan.figure;
    world.insert_resource(Lab { figure, plan, catalogue: default(), experiment: None, pointed: None });
    run(world)
}

/// A sweep of `model` over its first setting.
fn first_plan(world: &World, model: ModelId, seed: u64) -> Result<LabPlan> {
    let mut settings = model.catalogue(world).settings.iter();
    let first = settings.find(|it| !it.offered.is_empty()).ok_or("this model has no setting to vary")?;
    Ok(LabPlan::over(model, first.name, &first.offered, seed))
}

/// The sweep that `plan` describes, with the measure called `figure` among its columns.
pub(crate) fn sweep_of(plan: &LabPlan, figure: &str, catalogue: &Catalogue) -> Result<Sweep, String> {
    let mut base = plan.base.clone();
    let mut axes = Vec::new();
    for (setting, values) in &plan.varied {
        let axis = Axis::read(&format!("{}={values}", setting.name()), catalogue)?;
        if axis.stops.len() > MOST_STOPS {
            return Err(format!("the chart has room for {MOST_STOPS} values; `neighbours sweep` takes more"));
        }
        setting.release(&mut base);
        base.values.retain(|name, _| !catalogue.are_one_setting(name, &setting.name()));
        axes.push(axis);
    }
    let (runs, steps, catalogue) = (plan.runs, plan.steps, catalogue.clone());
    let every =
        plan.is_over_time.then(|| NonZeroU64::new(steps.div_ceil(STEPS_CHARTED)).unwrap_or(NonZeroU64::MIN));
    let (model, measures) = (plan.model, Vec::new());
    let mut sweep =
        Sweep { model, base, axes, runs, steps, every, is_interleaved: false, measures, catalogue };
    sweep.check()?;
    let on = sweep.behaviours_named();
    sweep.measures = sweep.catalogue.usual_measures(|behaviour| on.contains(&behaviour));
    let charted = sweep.catalogue.measure(figure).ok().filter(|measure| !sweep.measures.contains(measure));
    sweep.measures.extend(charted);
    Ok(sweep)
}

/// The settings in the model's tab as a sweep would take them: started afresh, with the lab's own seed.
pub(crate) fn tab_as_base(world: &World) -> Setup {
    let LabPlan { model, base, .. } = &world.resource::<Lab>().plan;
    Setup { seed: base.seed, ..model.present_setup(world) }
}

fn run(world: &mut World) -> Result {
    world.resource_mut::<Lab>().experiment = None;
    world.resource_mut::<Lab>().catalogue = world.resource::<Lab>().plan.model.catalogue(world).clone();
    let lab = world.resource::<Lab>();
    let sweep = Arc::new(sweep_of(&lab.plan, lab.figure, &lab.catalogue)?);
    let experiment = Experiment {
        summary: Summary::new(&sweep),
        sweep: sweep.clone(),
        rows: Vec::new(),
        arrivals: default(),
        is_stopped: default(),
    };
    let (arrivals, is_stopped) = (experiment.arrivals.clone(), experiment.is_stopped.clone());
    let mut lab = world.resource_mut::<Lab>();
    lab.figure = sweep.columns()[experiment.column(lab.figure)].name;
    (lab.experiment, lab.pointed) = (Some(experiment), None);

    let extensions = world.resource::<Extensions>().clone();
    let work = async move || {
        // One run of every point comes first, so that the whole shape is seen early.
        let (points, runs) = (sweep.points() as u64, u64::from(sweep.runs));
        let jobs = (0..runs).flat_map(move |run| (0..points).map(move |point| point * runs + run));

        // Large boards take gigabytes each.
        let size = sweep.base.get("size").ok().flatten().unwrap_or(Size::CLASSIC);
        let threads = cores().saturating_sub(1).min((20_000_000 / size.area()) as usize).max(1);
        run_jobs((&sweep, &extensions), jobs, threads, &is_stopped, |row| {
            arrivals.lock().iter_mut().for_each(|arrivals| arrivals.push(row.clone()));
            Ok(())
        })
        .await
    };
    spawn_task(world, work, |world, outcome| {
        if let Err(error) = outcome {
            world.resource_mut::<Notice>().complain(format!("{error:#}"));
        }
    });
    Ok(())
}

fn gather_rows(mut lab: ResMut<Lab>) {
    let Some(experiment) = &mut lab.experiment else { return };
    let arrivals = experiment.arrivals.lock().map(|mut rows| std::mem::take(&mut *rows)).unwrap_or_default();
    arrivals.iter().for_each(|row| experiment.summary.add(row));
    experiment.rows.extend(arrivals);
}

fn apply(world: &mut World, intent: LabIntent) -> Result {
    match (intent, &world.resource::<Lab>().experiment) {
        (LabIntent::Run, _) => run(world),
        (LabIntent::Choose(model), _) => {
            open(world, first_plan(world, model, world.resource::<Lab>().plan.base.seed)?)
        }
        (LabIntent::AdoptTab, _) => {
            world.resource_mut::<Lab>().plan.base = tab_as_base(world);
            run(world)
        }
        (LabIntent::Export(format), Some(Experiment { sweep, rows, .. })) => {
            let (sweep, rows) = (sweep.clone(), rows.clone());
            ask_to_save(world, format!("sweep.{}", format.extension()), &[], move |world, path| {
                let name = path.display().to_string();
                let write = async move || save(&sweep, rows, Format::of_file(&path).unwrap_or(format), &path);
                spawn_task(world, write, move |world, saved| {
                    world.resource_mut::<Notice>().tell_of_saving(&name, saved)
                });
            });
            Ok(())
        }
        (LabIntent::Watch { point, run }, Some(Experiment { sweep, .. })) => {
            let (opening, steps) = (Opening::Run(sweep.model, sweep.settings_at(point, run)?), sweep.steps);
            let news = trf!("this is run {run} of {point}", run = run, point = sweep.point_in_words(point));
            world.resource_mut::<Notice>().tell(news);
            try_to_open(world, opening)?;
            let tab = *world.resource::<Tab>();
            world.resource_mut::<PerTab<Playback>>()[tab].last_step = Some(steps);
            Ok(())
        }
        (_, None) => Ok(()),
    }
}

fn save(sweep: &Sweep, mut rows: Vec<Row>, format: Format, path: &Path) -> std::io::Result<()> {
    rows.sort_by_key(|row| row.job(sweep));
    let mut report = Report::begin(format, sweep, Shard::WHOLE, OutputFile::create(path)?)?;
    rows.iter().try_for_each(|row| report.add(row))?;
    report.finish()?.finish()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{
        behaviour::{Behaviour, BehaviourApp},
        city::{CITY, CityMeasures, Mover},
        window::testing::{playing, run_until, send, update_until},
    };

    #[test]
    fn a_behaviour_that_fails_stops_the_sweep_and_says_why() {
        #[derive(Resource)]
        struct Needed;
        let extensions = Extensions::new(|app: &mut App| {
            app.add_behaviour(Behaviour::city("needy", "").destination(|_: In<Mover>, _: Res<Needed>| None));
        });
        let mut plan = LabPlan::over(CITY, "threshold", "0..100:5", 1);
        plan.base.behaviours = vec!["needy".parse().unwrap()];
        let plugins = (crate::city::ui::session_plugin, plugin, extensions);
        let mut app = playing(plugins, Opening::from(plan), Duration::ZERO);
        update_until(&mut app, |world| world.resource::<Notice>().complaint.is_some());
        assert!(app.world().resource::<Notice>().complaint.as_ref().unwrap().contains("Needed"));
        assert!(!app.world().resource::<Lab>().experiment.as_ref().unwrap().is_running());
    }

    #[test]
    fn the_curve_rises_to_seventy_and_collapses_and_a_click_replays_a_run() {
        let plan = LabPlan {
            varied: vec![(crate::lab::Setting::Own("threshold"), "30,70,80".into())],
            runs: 3,
            ..LabPlan::over(CITY, "threshold", "0..100:5", 1)
        };
        let mut app = playing(
            (crate::city::ui::session_plugin, plugin),
            Opening::from(plan),
            Duration::from_millis(50),
        );
        update_until(&mut app, |world| !world.resource::<Lab>().experiment.as_ref().unwrap().is_running());
        let experiment = app.world().resource::<Lab>().experiment.as_ref().unwrap();
        let column = experiment.column("similarity");
        for (point, reference) in experiment.summary.points.iter().zip([0.7419, 0.9955, 0.5194]) {
            assert!((point.figure(column).value().unwrap() - reference).abs() < 0.025);
        }

        let row = experiment.summary.points[2].samples[1].clone();
        send(&mut app, LabIntent::Watch { point: 2, run: 1 });
        run_until(&mut app, 200, 9);
        let watched = app.world().resource::<CityMeasures>().similarity.unwrap();
        assert!((watched - row.figures[column].unwrap()).abs() < 1e-6);
    }
}
