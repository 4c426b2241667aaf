//! The dialogs that give a link to the screen, and that take one to open.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, TextEdit, Ui},
};
use qrcode::QrCode;
use serde::{Deserialize, Serialize};

use super::{
    qr_code::{encode, qr_code_ui},
    save_world,
};
use crate::{
    language::{tr, trf},
    platform::{page_address, storage},
    text::Link,
    window::{
        kit::prelude::*,
        session::{
            clock::attempt,
            links::{follow, link_maker},
            tasks::spawn_task,
        },
        shell::preferences::{Kept, keep},
    },
};

pub(super) fn plugin(app: &mut App) {
    keep::<Site>(app.init_resource::<Site>(), storage::config_folder());
    app.init_resource::<LinkDialog>().add_systems(EguiPrimaryContextPass, dialog_ui.in_set(UiSet::Overlays));
}

/// Where the page is published, as the desktop program has been told.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Site {
    address: Option<String>,
}

impl Kept for Site {
    const FILE: &str = "site.json";

    fn fault(&self) -> Option<&'static str> {
        self.address.as_deref().filter(|address| !is_site(address)).map(|_| "its address is not a page's")
    }

    fn add_changes(&mut self, _: &Self, now: &Self) {
        self.clone_from(now);
    }
}

fn is_site(text: &str) -> bool {
    Link::is_address(text)
        && text.len() <= 500
        && !text.ends_with("//")
        && !text.contains(char::is_whitespace)
}

#[derive(Resource, Default)]
enum LinkDialog {
    #[default]
    Closed,
    /// The link waits for the address that is being typed.
    AskingForSite(Link, String),
    Showing {
        link: Link,
        address: String,
        code: Option<QrCode>,
        is_copied: bool,
    },
    /// With the reason.
    NoLink(String),
    Opening(String),
}

impl LinkDialog {
    fn showing(link: Link, site: &Site) -> Self {
        let Some(site) = page_address().or(site.address.clone()) else {
            return Self::AskingForSite(link, String::new());
        };
        let address = link.address(&site);
        Self::Showing { link, code: encode(&address), address, is_copied: false }
    }
}

pub(crate) fn share_link(world: &mut World) {
    attempt(world, |world| {
        let make = link_maker(world)?;
        let show = |world: &mut World, made: Result<Link, String>| {
            let dialog =
                made.map_or_else(LinkDialog::NoLink, |link| LinkDialog::showing(link, world.resource()));
            world.insert_resource(dialog);
        };
        spawn_task(world, async || make(), show);
        Ok(())
    });
}

pub(crate) fn ask_for_link(world: &mut World) {
    world.insert_resource(LinkDialog::Opening(String::new()));
}

pub(crate) fn open_link(world: &mut World, address: &str) {
    if let Err(cause) = Link::read(address).and_then(|link| follow(world, link)) {
        world.resource_mut::<Notice>().complain(Link::refusal(cause));
    }
}

fn dialog_ui(
    mut regions: Regions,
    mut dialog: ResMut<LinkDialog>,
    mut site: ResMut<Site>,
    mut commands: Commands,
) {
    if matches!(*dialog, LinkDialog::Closed) {
        return;
    }
    let modal = modal_ui(&regions.context(), "link", 420.0, |ui| match &mut *dialog {
        LinkDialog::Closed => None,
        LinkDialog::AskingForSite(link, typed) => {
            ui.heading(tr("Where is your page?"));
            ui.label(muted(tr("A link leads to a copy of Neighbours on the web. Type its address, which will be remembered.")));
            let is_entered = line_ui(ui, typed, "https://");
            let is_ready = is_site(typed.trim());
            if !is_ready && typed.len() > "https://".len() {
                ui.label(
                    RichText::new(tr("An address begins with https:// and has no blanks.")).color(ALARM),
                );
            }
            let (is_chosen, is_cancelled) = buttons_ui(ui, Some(tr("Make the link")), is_ready, tr("Cancel"));
            if is_ready && (is_chosen || is_entered) {
                site.address = Some(typed.trim().into());
                return Some(LinkDialog::showing(link.clone(), &site));
            }
            is_cancelled.then_some(LinkDialog::Closed)
        }
        LinkDialog::Showing { link, address, code, is_copied } => {
            if !std::mem::replace(is_copied, true) {
                ui.ctx().copy_text(address.clone());
            }
            above_buttons_ui(ui, |ui| {
                ui.heading(tr("The link is copied"));
                match code {
                    Some(code) => {
                        let side = ui.available_width().min(room_in_modal(ui.ctx()).y - 130.0).max(120.0);
                        ui.vertical_centered(|ui| qr_code_ui(ui, code, side));
                    }
                    None => {
                        _ = ui.label(muted(tr("It holds the whole board, which is too much for a QR code.")))
                    }
                }
                ui.add(
                    TextEdit::singleline(&mut &address[..])
                        .margin(egui::vec2(10.0, 8.0))
                        .desired_width(f32::INFINITY),
                );
            });
            match buttons_ui(ui, page_address().is_none().then_some(tr("Another page…")), true, tr("Close"))
            {
                (true, _) => {
                    Some(LinkDialog::AskingForSite(link.clone(), site.address.clone().unwrap_or_default()))
                }
                (_, is_closed) => is_closed.then_some(LinkDialog::Closed),
            }
        }
        LinkDialog::NoLink(reason) => {
            ui.heading(tr("There is no link to this"));
            ui.label(trf!("That is because {reason}. Save it, and send the file.", reason = &reason[..]));
            let (is_chosen, is_cancelled) = buttons_ui(ui, Some(tr("Save the world…")), true, tr("Cancel"));
            if is_chosen {
                commands.queue(save_world);
            }
            (is_chosen || is_cancelled).then_some(LinkDialog::Closed)
        }
        LinkDialog::Opening(typed) => {
            ui.heading(tr("Open a link"));
            let (is_entered, is_ready) = (line_ui(ui, typed, tr("Paste it here")), !typed.trim().is_empty());
            let (is_chosen, is_cancelled) = buttons_ui(ui, Some(tr("Open")), is_ready, tr("Cancel"));
            if is_ready && (is_chosen || is_entered) {
                let address = std::mem::take(typed);
                commands.queue(move |world: &mut World| open_link(world, &address));
                return Some(LinkDialog::Closed);
            }
            is_cancelled.then_some(LinkDialog::Closed)
        }
    });
    if let Some(next) = modal.should_close().then_some(LinkDialog::Closed).or(modal.inner) {
        *dialog = next;
    }
}

/// A field that takes the keyboard. Returns whether Enter was pressed in it.
fn line_ui(ui: &mut Ui, text: &mut String, hint: &str) -> bool {
    let editor = TextEdit::singleline(text).hint_text(hint).margin(egui::vec2(10.0, 9.0));
    let field = ui.add(editor.desired_width(f32::INFINITY));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    is_entered
}

/// Returns whether each of the two was clicked.
fn buttons_ui(ui: &mut Ui, action: Option<&str>, is_ready: bool, way_out: &str) -> (bool, bool) {
    let row = ui.horizontal(|ui| {
        let width = share_of_row(ui, 1 + usize::from(action.is_some()));
        let is_chosen = action.is_some_and(|label| button_if_ui(ui, is_ready, label, width).clicked());
        (is_chosen, button_ui(ui, way_out, width, false).clicked())
    });
    row.inner
}
