//! What the window has to tell the viewer: a caption under the board, and passing messages.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Color32, RichText, vec2},
};

use super::{
    UiSet,
    kiosk::is_kiosk,
    layout::Regions,
    modal::scroll_beyond,
    spoken::{announce, painted_text_ui},
    theme,
    widgets::emphasised,
};
use crate::{
    language::{tr, trf},
    platform::warnings_after,
    words::capitalised,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Notice>()
        .add_systems(EguiPrimaryContextPass, notice_ui.in_set(UiSet::Overlays).run_if(not(is_kiosk)))
        .add_systems(Update, show_warnings.run_if(not(is_kiosk)))
        .add_systems(Last, tell_operator.run_if(is_kiosk));
}

const SECONDS_TO_READ: f32 = 4.0;

/// The messages over the board.
#[derive(Resource, Default)]
pub(crate) struct Notice {
    /// It has no time limit, and news does not replace it.
    pub(crate) complaint: Option<String>,
    /// With the seconds that it has left.
    news: Option<(String, f32)>,
}

impl Notice {
    /// Shows what went wrong, until it is dismissed.
    pub(crate) fn complain(&mut self, message: impl ToString) {
        *self = Self { complaint: Some(sentence(&message.to_string())), news: None };
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn shown(&self) -> impl Iterator<Item = &str> {
        self.complaint.iter().chain(self.news.iter().map(|(news, _)| news)).map(String::as_str)
    }

    pub(crate) fn tell_of_saving(&mut self, name: &str, outcome: Result<(), impl std::fmt::Display>) {
        match outcome {
            Ok(()) => self.tell(trf!("saved {name}", name = name)),
            Err(error) => {
                self.complain(trf!("cannot write {name}: {error}", name = name, error = error.to_string()))
            }
        }
    }

    /// Shows a message for as long as it takes to read.
    pub(crate) fn tell(&mut self, message: impl ToString) {
        let message = sentence(&message.to_string());
        let seconds = SECONDS_TO_READ.max(message.len() as f32 / 15.0);
        self.news = Some((message, seconds));
    }
}

fn show_warnings(mut seen: Local<usize>, mut notice: ResMut<Notice>) {
    let fresh = warnings_after(*seen);
    if !fresh.is_empty() {
        *seen += fresh.len();
        notice.tell(fresh.join(". "));
    }
}

/// A kiosk's visitors can do nothing about it.
fn tell_operator(mut notice: ResMut<Notice>) {
    for message in notice.complaint.take().into_iter().chain(notice.news.take().map(|(news, _)| news)) {
        error!("{message}");
    }
}

fn notice_ui(mut regions: Regions, mut notice: ResMut<Notice>) {
    let (context, layout) = (regions.context(), &regions.layout);
    let mut room = if layout.is_compact { layout.page } else { layout.stage }.shrink2(vec2(0.0, 16.0));
    if context.input(|input| input.key_pressed(egui::Key::Escape)) {
        *notice = default();
    }
    notice.complaint.take_if(|complaint| message_ui(&context, &mut room, complaint, true));
    notice.news.take_if(|(news, seconds_left)| {
        message_ui(&context, &mut room, news, false);
        context.request_repaint();
        *seconds_left -= context.input(|input| input.stable_dt.min(0.25));
        *seconds_left < 0.0
    });
}

/// Shows it at the top of `room`, which is left as what lies below. Returns whether it was dismissed.
fn message_ui(context: &egui::Context, room: &mut egui::Rect, message: &str, is_complaint: bool) -> bool {
    let area = egui::Area::new(egui::Id::new(("notice", message)))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(room.center_top())
        .interactable(is_complaint);
    let shown = area.show(context, |ui| {
        let stroke = (1.5, if is_complaint { theme::ALARM } else { theme::HOVERED });
        let frame = egui::Frame::menu(ui.style()).stroke(stroke).show(ui, |ui| {
            ui.set_max_width((room.width() - 44.0).clamp(100.0, 460.0));
            let height = (room.height() - 70.0).max(60.0);
            scroll_beyond(height)
                .show(ui, |ui| announce(&ui.label(RichText::new(message).line_height(Some(20.0)))));
            is_complaint && ui.button(tr("OK")).clicked()
        });
        frame.inner
    });
    room.set_top(shown.response.rect.bottom() + 8.0);
    shown.inner
}

/// Writes the line under the board. One that marks an ending stands out.
pub(crate) fn caption_ui(regions: &mut Regions, text: &str, is_ending: bool) {
    let ui = regions.ui("caption", |layout| layout.caption);
    let room = ui.max_rect().shrink2(vec2(if regions.layout.is_compact { 8.0 } else { 24.0 }, 0.0));
    let lay_out = |size| ui.painter().layout_job(emphasised(text, size));
    let in_two_lines = || {
        let mut job = emphasised(text, 11.5);
        (job.wrap.max_width, job.wrap.max_rows) = (room.width(), 2);
        job.sections.iter_mut().for_each(|section| section.format.line_height = Some(13.5));
        ui.painter().layout_job(job)
    };
    let galley = [15.0, 14.0, 13.0, 12.0]
        .into_iter()
        .map(lay_out)
        .find(|galley| galley.size().x <= room.width())
        .unwrap_or_else(in_two_lines);
    let rect = Align2::CENTER_CENTER.align_size_within_rect(galley.size(), room).translate(vec2(0.0, -2.0));
    let spoken = painted_text_ui(&ui, is_ending, rect, galley.text());
    if is_ending {
        // Other captions change at every step, and could not be listened to.
        announce(&spoken);
        let pill = rect.expand2(vec2(14.0, 3.0)).intersect(ui.max_rect().shrink(1.0));
        let (fill, outline) = (theme::ACCENT.gamma_multiply(0.12), (1.0, theme::ACCENT));
        ui.painter().rect(pill, 14, fill, outline, egui::StrokeKind::Inside);
    }
    ui.painter().galley(rect.min, galley, Color32::PLACEHOLDER);
}

/// An error's message as a sentence. A file name at its start keeps its case.
fn sentence(message: &str) -> String {
    let starts_with_word =
        message.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
    let message = if starts_with_word { capitalised(message) } else { message.into() };
    format!("{}.", message.trim_end_matches('.'))
}
