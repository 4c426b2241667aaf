//! The census on screen: taking it and saving it in the background, and playing its patterns.

use std::{path::PathBuf, sync::Arc, time::Duration};

use bevy::{platform::time::Instant, prelude::*};

use super::link::{link, read_link};
use crate::{
    census::{Census, CensusError, CensusSettings, Ending, Progress, Trial, report::Format},
    language::trf,
    life::{LifeRule, ui::cells::LIFE_TAB},
    model::Opening,
    text::ReportFormat,
    window::{
        kit::notice::Notice,
        session::{
            PerTab, Tab,
            clock::{Playback, add_intents},
            opening::open,
            tabs::{TabContent, TabInfo, add_tab},
            tasks::spawn_task,
        },
        shell::files::ask_to_save,
    },
};

pub(super) const CENSUS_TAB: Tab = Tab("census");

pub(crate) fn plugin(app: &mut App) {
    let about = "Life is run from *every pattern that fits a small box*, each alone on a torus, and judged at the last \
                 step. Each neighbourhood has two histograms: how many cells were left, and how long those that died \
                 took to do it.\n\
                 Nothing is looked up. Change a setting, and all of them are run again.";
    let content = TabContent::Page {
        open: |world, opening| show(world, opening.into_own()?),
        usual: |_, _| Ok(CensusSettings::default().into()),
        link: |world| link(&world.resource::<CensusSession>().draft),
        read_link: |_, link| read_link(link).map(Into::into),
        has_side_panels: true,
    };
    let gestures = &[("Pick a bar", "See its patterns"), ("Pick a pattern", "Watch it in the Life tab")];
    add_tab(
        app,
        TabInfo {
            tab: CENSUS_TAB,
            title: "Census",
            about: ("The census", about),
            gestures,
            actions: &[],
            content,
        },
    );
    add_intents(app.init_resource::<CensusSession>(), apply);
}

#[derive(Resource, Default)]
pub(super) struct CensusSession {
    /// The settings in the panel.
    pub(super) draft: CensusSettings,
    /// The draft's rule in full, with any counts that the chosen neighbourhoods are too small for.
    pub(super) rule: LifeRule,
    /// The last census to be finished.
    pub(super) census: Option<Arc<Census>>,
    pub(super) taking: Option<Job>,
    pub(super) saving: Option<Job>,
}

/// Work that is under way. Dropping it cancels it.
pub(super) struct Job {
    progress: Arc<Progress>,
    patterns: u64,
    began: Instant,
}

impl Job {
    fn over(settings: &CensusSettings) -> (Self, Arc<Progress>) {
        let (progress, patterns) =
            (Arc::<Progress>::default(), u64::from(settings.patterns()) * settings.rules.len() as u64);
        (Self { progress: progress.clone(), patterns, began: Instant::now() }, progress)
    }

    pub(super) fn is_slow(&self) -> bool {
        self.began.elapsed() > Duration::from_millis(400)
    }

    /// The share that is done, and the seconds left once there is enough to estimate from.
    pub(super) fn outlook(&self) -> (f32, Option<f32>) {
        let done = self.progress.patterns() as f32 / self.patterns as f32;
        (done, (done > 0.01).then(|| self.began.elapsed().as_secs_f32() * (1.0 - done) / done))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[derive(Message, Clone, Debug)]
pub(super) enum CensusIntent {
    Take,
    Export(Format),
    /// Plays a pattern in the Life tab, as the census on screen ran it.
    Watch {
        task: usize,
        pattern: u32,
    },
}

fn show(world: &mut World, settings: CensusSettings) -> Result {
    settings.check()?;
    let mut session = world.resource_mut::<CensusSession>();
    session.rule = settings.widest_rule();
    session.draft = settings;
    take(world)
}

fn apply(world: &mut World, intent: CensusIntent) -> Result {
    match (intent, world.resource::<CensusSession>().census.clone()) {
        (CensusIntent::Take, _) => take(world),
        (CensusIntent::Export(format), Some(census)) => {
            ask_to_save(world, format!("census.{}", format.extension()), &[], move |world, path| {
                export(world, census, format, path)
            });
            Ok(())
        }
        (CensusIntent::Watch { task, pattern }, Some(census)) => watch(world, &census, task, pattern),
        (_, None) => Ok(()),
    }
}

fn take(world: &mut World) -> Result {
    let settings = world.resource::<CensusSession>().draft.clone();
    settings.check()?;
    let (job, progress) = Job::over(&settings);
    world.resource_mut::<CensusSession>().taking = Some(job);
    let watched = progress.clone();
    spawn_task(
        world,
        async move || Census::take_watched(&settings, &watched).await,
        move |world, taken| {
            if progress.is_cancelled() {
                return;
            }
            let mut session = world.resource_mut::<CensusSession>();
            session.taking = None;
            match taken {
                Ok(census) => session.census = Some(Arc::new(census)),
                Err(error) => world.resource_mut::<Notice>().complain(error),
            }
        },
    );
    Ok(())
}

fn export(world: &mut World, census: Arc<Census>, format: Format, path: PathBuf) {
    let (job, progress) = Job::over(census.settings());
    world.resource_mut::<CensusSession>().saving = Some(job);
    let (name, watched) = (path.display().to_string(), progress.clone());
    let write = async move || Format::of_file(&path).unwrap_or(format).save(&census, &path, &watched).await;
    spawn_task(world, write, move |world, written| {
        let is_cancelled = progress.is_cancelled();
        world.resource_mut::<CensusSession>().saving.take_if(|_| !is_cancelled);
        let mut notice = world.resource_mut::<Notice>();
        match written {
            Err(_) if is_cancelled => notice.tell(trf!("nothing was saved to {name}", name = name)),
            written => notice.tell_of_saving(&name, written),
        }
    });
}

fn watch(world: &mut World, census: &Census, task: usize, pattern: u32) -> Result {
    let (settings, Some(task)) = (census.settings(), census.tasks().get(task)) else { return Ok(()) };
    let trial = task.trial(pattern).ok_or(CensusError::NoSuchPattern(pattern, settings.box_side))?;
    let news = trf!(
        "by step {step}, the census says, pattern {id} {fate}",
        step = settings.steps,
        id = pattern.to_string(),
        fate = trial_in_words(trial)
    );
    world.resource_mut::<Notice>().tell(news);
    open(world, Opening::from(settings.life_settings(task.rule(), pattern)?));
    world.resource_mut::<PerTab<Playback>>()[LIFE_TAB].last_step = Some(settings.steps);
    Ok(())
}

/// Reports display a trial in English. This is the same in the window's language.
pub(super) fn trial_in_words(trial: Trial) -> String {
    let last = trial.last;
    match trial.ending {
        Ending::Died => trf!("dies at step {step}", step = trial.died_at.unwrap_or_default()),
        Ending::Still => trf!("ends with {n}, at rest", n = last),
        Ending::Changing => trf!("ends with {n}, still changing", n = last),
        Ending::Oscillating { period } => {
            trf!("ends with {n}, oscillating with period {period}", n = last, period = period)
        }
        Ending::Travelling { period } => {
            trf!("ends with {n}, travelling with period {period}", n = last, period = period)
        }
    }
}
