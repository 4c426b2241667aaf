//! The shelves of well-known patterns, with a preview of each.

use bevy::{math::I64Vec2, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Rect, RichText, Ui, text::LayoutJob, vec2},
};

use super::{LIFE_TAB, SURVIVAL_TAB, ToolState, live_paint, selection::pick_up};
use crate::{
    grid::CellRect,
    language::{tr, tr_in},
    life::{
        Board, LifeBoard, Pattern, SurvivalBoard,
        formats::{LibraryEntry, library},
        schedule::Variant,
    },
    model::Opening,
    window::{
        kit::{prelude::*, redraw::Redraw},
        session::{PerTab, Tab, opening::open},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Library>().add_systems(EguiPrimaryContextPass, library_ui.in_set(UiSet::Overlays));
}

const PREVIEW_STEPS_A_SECOND: f64 = 8.0;
const PREVIEW_STEPS: u64 = 120;

#[derive(Resource, Default)]
pub(super) struct Library {
    pub(super) is_open: bool,
    /// The chosen pattern, the board that previews it, and when the preview began, in seconds.
    preview: Option<(&'static LibraryEntry, LifeBoard, f64)>,
}

impl Library {
    fn choose(&mut self, entry: &'static LibraryEntry, now: f64) {
        let board = entry.file.life_settings().ok().and_then(|settings| LifeBoard::new(&settings).ok());
        self.preview = Some((entry, board.unwrap_or_default(), now));
    }

    fn play_preview(&mut self, now: f64) {
        let Some((entry, board, began)) = &mut self.preview else { return };
        let (entry, due) = (*entry, ((now - *began) * PREVIEW_STEPS_A_SECOND) as u64);
        if due > PREVIEW_STEPS || board.advance(due.saturating_sub(board.steps_made())).is_err() {
            self.choose(entry, now);
        }
    }
}

fn library_ui(
    mut regions: Regions,
    (tab, looks, time): (Res<Tab>, Res<Looks>, Res<Time<Real>>),
    (life, survival): (Res<LifeBoard>, Res<SurvivalBoard>),
    (mut shelves, mut hands, mut notice): (ResMut<Library>, ResMut<PerTab<ToolState>>, ResMut<Notice>),
    mut redraw: ResMut<Redraw>,
    mut commands: Commands,
) {
    shelves.is_open &= [LIFE_TAB, SURVIVAL_TAB].contains(&tab);
    if !shelves.is_open {
        return;
    }
    let now = time.elapsed_secs_f64();
    if let (None, Some(glider)) = (&shelves.preview, library().iter().find(|entry| entry.name == "glider")) {
        shelves.choose(glider, now);
    }
    if looks.has_motion {
        shelves.play_preview(now);
        redraw.request();
    }
    let Some((entry, preview, _)) = &shelves.preview else { return };
    let (entry, preview, paint) = (*entry, preview.pattern(), live_paint(&looks));

    let context = regions.context();
    let room = room_in_modal(&context).min(vec2(1030.0, 700.0));
    let is_small = room.x < 520.0 || room.y < 500.0;
    let [stamp, alone] =
        if is_small { [tr_in("verb", "Stamp"), tr("Open")] } else { [tr("Stamp it"), tr("Open it alone")] };
    let buttons = [(stamp, true), (alone, false), (tr("Close"), false)];
    let modal = modal_ui(&context, "library", room.x, |ui| {
        let mut list_ui = |ui: &mut Ui, size| {
            ui.allocate_ui_with_layout(size, default(), |ui| {
                let scroll = egui::ScrollArea::vertical().auto_shrink(false);
                if let Some(clicked) = scroll.show(ui, |ui| shelves_ui(ui, entry, paint)).inner {
                    shelves.choose(clicked, now);
                }
            });
        };
        if is_small {
            list_ui(ui, room - vec2(0.0, 76.0));
            ui.label(RichText::new(tr(entry.title)).font(bold(16.0)));
            ui.spacing_mut().button_padding.x = 2.0;
            let width = share_of_row(ui, 3);

            let clicked =
                |ui: &mut Ui, (label, is_leading)| button_ui(ui, label, width, is_leading).clicked();
            return ui.horizontal(|ui| buttons.map(|button| clicked(ui, button))).inner;
        }
        ui.horizontal_top(|ui| {
            list_ui(ui, room - vec2(270.0, 0.0));
            ui.add_space(4.0);
            ui.vertical(|ui| {
                about_ui(ui, entry, &preview, paint);
                buttons.map(|(label, is_leading)| button_ui(ui, label, 250.0, is_leading).clicked())
            })
            .inner
        })
        .inner
    });

    let [stamps, opens, _] = modal.inner;
    shelves.is_open = !(modal.inner.contains(&true) || modal.should_close());
    let rule = if *tab == LIFE_TAB { life.cell_rule() } else { survival.rule().into() };
    if stamps && let Err(error) = pick_up(&entry.file, rule, &mut hands[*tab], &mut notice) {
        notice.complain(error);
    }
    if opens && let Ok(settings) = entry.file.life_settings() {
        commands.queue(|world: &mut World| open(world, Opening::from(settings)));
    }
}

/// Returns the pattern that was clicked.
fn shelves_ui(ui: &mut Ui, chosen: &LibraryEntry, paint: Color32) -> Option<&'static LibraryEntry> {
    let mut clicked = None;
    for shelf in library().chunk_by(|one, next| one.shelf == next.shelf) {
        heading_ui(ui, tr(shelf[0].shelf));
        ui.horizontal_wrapped(|ui| {
            for entry in shelf {
                let card = |ui: &Ui, rect: Rect, colour| {
                    let (picture, caption) = rect.shrink(6.0).split_top_bottom_at_y(rect.bottom() - 34.0);
                    paint_pattern(ui, &entry.file.cells, &entry.file.cells.bounds(), picture, paint);
                    let width = rect.width() - 4.0;
                    let mut title = LayoutJob::simple(tr(entry.title).into(), regular(12.0), colour, width);
                    title.halign = egui::Align::Center;
                    let title = ui.painter().layout_job(title);
                    let top =
                        Align2::CENTER_CENTER.align_size_within_rect(title.size(), caption).center_top();
                    ui.painter().galley(top, title, colour);
                };
                if choice_ui(ui, tr(entry.title), vec2(99.0, 96.0), entry.name == chosen.name, card).clicked()
                {
                    clicked = Some(entry);
                }
            }
        });
    }
    clicked
}

fn about_ui(ui: &mut Ui, entry: &LibraryEntry, preview: &Pattern, paint: Color32) {
    let (_, rect) = ui.allocate_space(vec2(250.0, 200.0));
    ui.painter().rect_filled(rect, 10, BACKDROP);
    let start = entry.file.cells.bounds();
    let extent = (start.extent() + 12).max(I64Vec2::new(30, 24));
    paint_pattern(ui, preview, &CellRect::at(start.middle() - extent / 2, extent), rect.shrink(5.0), paint);
    ui.label(RichText::new(tr(entry.title)).font(bold(18.0)));
    ui.scope(|ui| {
        ui.set_min_height(110.0);
        ui.label(RichText::new(tr(&entry.description)).line_height(Some(20.0)));
        ui.label(muted(tr(entry.credit)).size(13.0));
    });
}

/// Paints the part of `pattern` that lies in `area`, as large as suits `rect`.
pub(crate) fn paint_pattern(ui: &Ui, pattern: &Pattern, area: &CellRect, rect: Rect, paint: Color32) {
    let (extent, scale) = (vec2(area.width() as f32, area.height() as f32), ui.pixels_per_point());
    let pitch = ((rect.size() / extent).min_elem().min(12.0) * scale).floor().max(1.0) / scale;
    let corner = ((rect.center() - extent * pitch / 2.0) * scale).round() / scale;
    let side = egui::Vec2::splat(if pitch >= 4.0 { pitch - 1.0 / scale } else { pitch });
    ui.painter().extend(pattern.cells().filter(|&cell| area.contains(cell)).map(|cell| {
        let place = (I64Vec2::new(cell.x.into(), cell.y.into()) - area.top_left()).as_vec2();
        let square = Rect::from_min_size(corner + vec2(place.x, place.y) * pitch, side);
        egui::Shape::rect_filled(square, (pitch / 5.0).floor(), paint)
    }));
}
