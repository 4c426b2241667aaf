//! Following a link, and making one to what is on screen.

use bevy::prelude::*;

use super::{
    PerTab, Tab,
    clock::Playback,
    driver::Driver,
    history::{History, Replay, finish_seeking},
    opening::try_to_open,
    tabs::{TabContent, TabInfo, Tabs},
};
use crate::{
    behaviour::{Extensions, message_of},
    language::{Language, tr, trf},
    model::{Models, Opening, Saved, Setup},
    text::Link,
    window::kit::notice::Notice,
};

/// Opens the scene that has a name, with a seed.
#[derive(Resource, Clone, Copy)]
pub(crate) struct NamedScenes(pub(crate) fn(&str, u64) -> Option<Opening>);

/// Whether `link` names anything to open. One to the bare page does not.
pub(crate) fn leads_somewhere(link: &Link) -> bool {
    ["scene", "tab", "model", "world"].into_iter().any(|name| link.has(name))
}

/// If it fails, nothing changes.
pub(crate) fn follow(world: &mut World, mut link: Link) -> Result<(), String> {
    let (step, language) = (link.take::<u64>("step")?, link.take::<Language>("language")?);
    if language.is_none() || leads_somewhere(&link) {
        let opening = read_opening(world, &mut link)?;
        try_to_open(world, opening).map_err(|error| message_of(&error))?;
    }
    if let Some(language) = language {
        world.insert_resource(language);
    }
    let tab = *world.resource::<Tab>();
    if let Some(step) = step {
        let playback = &mut world.resource_mut::<PerTab<Playback>>()[tab];
        (playback.is_playing, playback.is_hurrying, playback.last_step) = (true, true, Some(step));
    }
    let strays: Vec<_> = link.names().map(|name| format!("{name:?}")).collect();
    if !strays.is_empty() {
        let news = trf!("the link also has {names}, which this program left out", names = strays.join(", "));
        world.resource_mut::<Notice>().tell(news);
    }
    Ok(())
}

fn read_opening(world: &World, link: &mut Link) -> Result<Opening, String> {
    let models = world.resource::<Models>();
    if let Some(text) = link.take_world()? {
        return models.read_world(&text).map(Opening::Saved).map_err(|error| error.to_string());
    }
    if let Some(name) = link.take::<String>("scene")? {
        let scene = world.resource::<NamedScenes>().0(&name, link.take_seed()?);
        return scene.ok_or_else(|| format!("there is no scene {name:?}"));
    }
    if let Some(name) = link.take::<String>("tab")? {
        return match world.resource::<Tabs>().named(&name).map(|info| info.content) {
            Ok(TabContent::Page { read_link, .. }) => read_link(world, link),
            _ => Err(format!("there is no page {name:?}")),
        };
    }
    let model = link.take_model(models)?.ok_or("it names no scene, model or world")?;
    Ok(Opening::Run(model, link.take_setup(model, model.catalogue(world))?))
}

/// Makes a link, or says why there is none. It may be slow.
pub(crate) type LinkMaker = Box<dyn FnOnce() -> Result<Link, String> + Send>;

/// Takes all that a link to the screen needs.
pub(crate) fn link_maker(world: &mut World) -> Result<LinkMaker> {
    match world.resource::<TabInfo>().content {
        TabContent::Page { link, .. } => {
            let link = link(world);
            Ok(Box::new(|| Ok(link)))
        }
        TabContent::Model(driver) => link_to_run(world, driver),
    }
}

/// Settings and a step make a short link. If they would not give this very world, the link holds the world.
fn link_to_run(world: &mut World, driver: &dyn Driver) -> Result<LinkMaker> {
    finish_seeking(world, driver)?;
    let (model, shown) = (driver.model(), driver.model().snapshot(world));
    let timeline = &History::of(world, driver.tab()).timeline;
    let is_unchanged = timeline.changes_by(shown.step()) == timeline.changes_by(0) && timeline.first() == 0;
    let start = Replay::of_start(world, driver).filter(|_| is_unchanged);
    // The window adds to a snapshot of Life what only it needs. If nobody has touched a start, its board tells all.
    let is_untouched =
        timeline.changes_by(0) == 0 && !timeline.origin.is_saved && !timeline.origin.is_by_hand;
    let format = shown.board_formats().first().copied().filter(|_| is_untouched);
    let (setup, extensions) = (likely_setup(world, driver), world.resource::<Extensions>().clone());
    Ok(Box::new(move || {
        let is_start_of_setup = |start: Replay| -> Result<bool> {
            let mut afresh = model.new_world(&extensions);
            model.start(&mut afresh, &setup)?;
            let (afresh, start) = (model.snapshot(&mut afresh), start.last_world()?);
            Ok(file_of(&afresh, format)? == file_of(&start, format)?)
        };
        let short = Link::default().with_setup(model, &setup).with("step", shown.step());
        if short.is_short() && start.is_some_and(|start| is_start_of_setup(start).unwrap_or(false)) {
            return Ok(short);
        }
        let whole = Link::of_world(|out| shown.write(out));
        whole
            .or_else(|| shown.for_link().and_then(|less| Link::of_world(|out| less.write(out))))
            .ok_or_else(|| tr("this world is too large for a link").into())
    }))
}

/// The present settings, and those of the start that only the run's command still knows.
fn likely_setup(world: &World, driver: &dyn Driver) -> Setup {
    let origin = &History::of(world, driver.tab()).timeline.origin;
    let (mut setup, catalogue) = (driver.model().present_setup(world), driver.model().catalogue(world));
    let Some(command) = driver.command(world, origin) else { return setup };
    let settings = catalogue.settings.iter().map(|setting| (setting.name, &setting.usual[..]));
    for (name, usual) in settings.chain(driver.model().link_settings().iter().map(|&name| (name, ""))) {
        if let Some(value) = command.value_of(name).filter(|&value| value != usual) {
            setup.values.entry(name).or_insert(value.into());
        }
    }
    setup
}

/// The board alone in `format`, or with none the whole saved world.
fn file_of(saved: &Saved, format: Option<&str>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match format {
        Some(format) => saved.write_board(format, &mut bytes),
        None => saved.write(&mut bytes),
    }?;
    Ok(bytes)
}
