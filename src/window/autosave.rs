//! Worlds that are saved without being asked, and offered at the next start.
//!
//! Each model's last world that was edited by hand has a file of its own, so that a visit which only
//! watches replaces no drawing. One more file holds whatever else was on screen at the close.

use std::{
    fs, io,
    path::PathBuf,
    time::{Duration, SystemTime},
};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Ui, vec2},
};

use super::{
    PerTab, Tab, UiSet,
    board::Stage,
    errands::run_errand,
    files::{WindUp, open_file, wait_for_writes},
    history::{History, finish_seeking},
    layout::Regions,
    notice::Notice,
    playback::{Driver, driver},
    widgets::{heading_ui, menu_item_ui},
};
use crate::{formats::SavedWorld, kinds::Kind};

pub(super) fn plugin(app: &mut App) {
    let Some(folder) = dirs::data_local_dir().map(|folder| folder.join("neighbours")) else { return };
    let mut autosave =
        Autosave { folder, offered: Vec::new(), kept_edits: default(), is_writing: false, has_failed: false };
    autosave.offered = autosave.of_the_last_visit();
    app.insert_resource(autosave)
        .add_systems(EguiPrimaryContextPass, offer_ui.in_set(UiSet::Overlays))
        .add_systems(Last, (keep_drawing, keep_all.after(WindUp).run_if(on_message::<AppExit>)).chain());
}

/// A world whose snapshot takes longer than this is kept only at the close, and not after each stroke.
const LONGEST_HITCH: Duration = Duration::from_millis(50);
/// Files that are this close in age were written at the same close.
const SAME_VISIT: Duration = Duration::from_secs(20);

/// A drawing of some model, or with none the last world.
type Slot = Option<Kind>;

#[derive(Resource)]
pub(super) struct Autosave {
    folder: PathBuf,
    offered: Vec<Slot>,
    /// How many edits each tab had had when it was last kept.
    kept_edits: PerTab<u64>,
    is_writing: bool,
    has_failed: bool,
}

const fn title(slot: Slot) -> &'static str {
    match slot {
        None => "The last world on screen",
        Some(Kind::City) => "The city that you edited",
        Some(Kind::Life) => "Your drawing in Life",
        Some(Kind::Survival) => "Your drawing in Survival",
    }
}

impl Autosave {
    fn path(&self, slot: Slot) -> PathBuf {
        let name = slot.map_or("last".into(), |kind| format!("edited-{}", kind.name()));
        self.folder.join(name).with_extension(SavedWorld::EXTENSION)
    }

    fn present(&self) -> impl Iterator<Item = (Slot, SystemTime)> {
        let slots = Kind::ALL.into_iter().map(Some).chain([None]);
        slots.filter_map(|slot| Some((slot, fs::metadata(self.path(slot)).ok()?.modified().ok()?)))
    }

    fn of_the_last_visit(&self) -> Vec<Slot> {
        let latest = self.present().map(|(_, written)| written).max();
        self.present()
            .filter(|&(_, written)| Some(written + SAME_VISIT) >= latest)
            .map(|(slot, _)| slot)
            .collect()
    }

    /// The part of the File menu that lists them all.
    pub(super) fn menu_ui(&self, ui: &mut Ui, commands: &mut Commands) {
        for (index, (slot, _)) in self.present().enumerate() {
            if index == 0 {
                heading_ui(ui, "Kept for you");
            }
            if menu_item_ui(ui, title(slot), "").clicked() {
                let path = self.path(slot);
                commands.queue(|world: &mut World| open_file(world, path));
            }
        }
    }
}

fn write(saved: &SavedWorld, path: PathBuf) -> io::Result<()> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| saved.save(&path));
    written.map_err(|error| {
        io::Error::other(format!("the world cannot be kept for next time in {}: {error}", path.display()))
    })
}

/// Keeps a drawing after each stroke, so that even a crash loses none.
fn keep_drawing(world: &mut World) {
    let Some(driver) = driver(*world.resource::<Tab>()) else { return };
    let (history, autosave) =
        (&world.resource::<PerTab<History>>()[driver.tab], world.resource::<Autosave>());
    let is_busy = autosave.is_writing
        || autosave.has_failed
        || world.resource::<Stage>().is_held
        || history.target.is_some();
    if is_busy
        || history.edits == autosave.kept_edits[driver.tab]
        || history.keyframe_cost > LONGEST_HITCH
        || !history.timeline.was_edited()
    {
        return;
    }
    let (edits, path, saved) = (history.edits, autosave.path(Some(driver.kind)), driver.kind.snapshot(world));
    let mut autosave = world.resource_mut::<Autosave>();
    (autosave.kept_edits[driver.tab], autosave.is_writing) = (edits, true);
    autosave.offered.retain(|&slot| slot != Some(driver.kind));
    run_errand(
        world,
        move || write(&saved, path),
        |world, written| {
            let mut autosave = world.resource_mut::<Autosave>();
            (autosave.is_writing, autosave.has_failed) = (false, written.is_err());
            written.unwrap_or_else(|error| world.resource_mut::<Notice>().complain(error));
        },
    );
}

fn keep_all(world: &mut World) {
    // An older drawing that is still being written must not land on top of a newer.
    wait_for_writes();
    let on_screen = *world.resource::<Tab>();
    let slot_of =
        |world: &World, driver: &Driver| match &world.resource::<PerTab<History>>()[driver.tab].timeline {
            timeline if timeline.was_edited() => Some(Some(driver.kind)),
            _ => (driver.tab == on_screen).then_some(None),
        };
    for driver in Tab::ALL.into_iter().filter_map(driver) {
        let Some(slot) = slot_of(world, driver) else { continue };
        let path = world.resource::<Autosave>().path(slot);
        let kept = finish_seeking(world, driver).map_err(|error| io::Error::other(error.to_string()));
        if let Err(error) = kept.and_then(|()| write(&driver.kind.snapshot(world), path)) {
            error!("{error}");
        }
    }
}

fn offer_ui(mut regions: Regions, mut autosave: ResMut<Autosave>, stage: Res<Stage>, mut commands: Commands) {
    let context = regions.context();
    // Whoever has set to work has answered.
    if stage.is_held || context.input(|input| input.key_pressed(egui::Key::Escape)) {
        autosave.offered.clear();
    }
    if autosave.offered.is_empty() {
        return;
    }
    let corner = regions.layout.stage.right_bottom() - vec2(12.0, 8.0);
    egui::Area::new("autosave".into()).pivot(Align2::RIGHT_BOTTOM).fixed_pos(corner).show(&context, |ui| {
        egui::Frame::menu(ui.style()).show(ui, |ui| {
            ui.set_width(236.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            heading_ui(ui, "Go on from last time?");
            let chosen = autosave
                .offered
                .iter()
                .filter(|&&slot| menu_item_ui(ui, title(slot), "Open").clicked())
                .last();
            let path = chosen.map(|&slot| autosave.path(slot));
            if menu_item_ui(ui, "Not now", "Esc").clicked() || path.is_some() {
                autosave.offered.clear();
            }
            path.into_iter().for_each(|path| commands.queue(|world: &mut World| open_file(world, path)));
        });
    });
}
