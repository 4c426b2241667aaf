//! Text fields over values that can be parsed. A text is taken whole or not at all.

use std::{fmt::Display, str::FromStr};

use bevy_egui::egui::{self, Id, Key, RichText, TextEdit, Ui, vec2};

use super::{
    theme::{ACCENT, ALARM, ROUNDING, is_compact},
    widgets::{button_ui, row_ui, stops_ui, target_height},
};
use crate::{
    grid::Size,
    language::{tr, trf},
};

/// A longer text is refused, since it would be parsed in every frame.
const LONGEST_TEXT: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Commit {
    /// For a value that waits for a button. While the text is refused, it is what it was before the typing.
    AsTyped,
    /// For a value that acts at once, and so must not pass through half-typed ones.
    OnEnter,
}

/// A text that is being typed, or that was refused.
#[derive(Clone)]
struct Typing<T> {
    text: String,
    /// The value from before the typing began.
    before: T,
    /// The value as the field left it. If that differs, another control has set it.
    left: T,
    pass: u64,
}

/// Why a field on some layer refuses its text, and the pass in which it did.
#[derive(Clone)]
struct Refusal(String, u64);

fn refusal_id(ui: &Ui) -> Id {
    Id::new(("refusal", ui.layer_id()))
}

fn refusal(ui: &Ui) -> Option<String> {
    let Refusal(reason, pass) = ui.data(|data| data.get_temp(refusal_id(ui)))?;
    (pass + 1 >= ui.ctx().cumulative_pass_nr()).then_some(reason)
}

/// Whether a field of this panel or dialog holds a text that was refused.
pub(crate) fn has_refusal(ui: &Ui) -> bool {
    refusal(ui).is_some()
}

/// Says why a text was refused. It goes where no scrolling can hide it.
pub(crate) fn refusal_ui(ui: &mut Ui) {
    if let Some(reason) = refusal(ui) {
        ui.label(RichText::new(reason).color(ALARM).size(13.0));
    }
}

/// A button that acts on a panel's fields, and so is off while one is refused.
pub(crate) fn apply_button_ui(ui: &mut Ui, label: &str, width: f32, is_leading: bool) -> egui::Response {
    let is_on = !has_refusal(ui);
    ui.add_enabled_ui(is_on, |ui| button_ui(ui, label, width, is_leading && is_on)).inner
}

/// Says, above the button that would apply them, that some settings are not yet in force.
pub(crate) fn waiting_ui(ui: &mut Ui, is_waiting: bool, message: &str) {
    if is_waiting && !has_refusal(ui) {
        ui.label(RichText::new(message).color(ACCENT).size(13.0));
    }
}

/// A text field over `value`. A text that `read` refuses stays until it is mended or Esc gives it up,
/// and [`refusal_ui`] says why. Returns whether the value changed.
pub(crate) fn field_ui<T>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    commit: Commit,
    read: impl Fn(&str) -> Result<T, String>,
) -> bool
where
    T: Display + PartialEq + Clone + Send + Sync + 'static,
{
    let (id, pass) = (ui.id().with(label), ui.ctx().cumulative_pass_nr());
    let typing = ui.data(|data| data.get_temp::<Typing<T>>(id));
    let (mut text, before) = typing
        .filter(|typing| typing.pass + 1 >= pass && typing.left == *value)
        .map_or_else(|| (value.to_string(), value.clone()), |typing| (typing.text, typing.before));
    let response = row_ui(ui, label, target_height(ui, 29.0), |ui| {
        let width = ui.available_width().min(150.0);
        let margin = vec2(10.0, if is_compact(ui) { 10.0 } else { 6.0 });
        ui.add(TextEdit::singleline(&mut text).id(id).margin(margin).desired_width(width))
    });
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(label));
    let is_given_up = ui.input(|input| input.key_pressed(Key::Escape));
    let parsed = match text.len() {
        _ if is_given_up => Ok(before.clone()),
        _ if text == value.to_string() => Ok(value.clone()),
        ..=LONGEST_TEXT => read(&text),
        _ => Err(trf!("write at most {most} characters", most = LONGEST_TEXT.to_string())),
    };
    let is_due = commit == Commit::AsTyped || !response.has_focus();
    let wanted = parsed.as_ref().unwrap_or(&before);
    let is_changed = is_due && wanted != value;
    if is_changed {
        *value = wanted.clone();
    }
    if !is_given_up && (response.has_focus() || parsed.is_err()) {
        ui.data_mut(|data| data.insert_temp(id, Typing { text, before, left: value.clone(), pass }));
    } else {
        ui.data_mut(|data| data.remove::<Typing<T>>(id));
    }
    if let Err(reason) = parsed {
        let reason = reason.trim_end_matches('.');
        refuse(
            ui,
            &response,
            trf!("{label}: {reason}. Esc undoes the typing.", label = label, reason = reason),
        );
    }
    keep_in_view(ui, &response);
    is_changed
}

fn refuse(ui: &Ui, field: &egui::Response, reason: String) {
    ui.painter().rect_stroke(field.rect, ROUNDING, (1.5, ALARM), egui::StrokeKind::Inside);
    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        field.request_focus();
    }
    let (id, pass) = (refusal_id(ui), ui.ctx().cumulative_pass_nr());
    ui.data_mut(|data| data.insert_temp(id, Refusal(reason, pass)));
}

/// A panel's footer grows to hold a message, and may then cover the field that is being typed in.
fn keep_in_view(ui: &Ui, field: &egui::Response) {
    let (id, bottom) = (field.id.with("bottom"), ui.clip_rect().bottom());
    let was = ui.data(|data| data.get_temp::<f32>(id));
    ui.data_mut(|data| data.insert_temp(id, bottom));
    if field.has_focus() && was != Some(bottom) {
        ui.scroll_to_rect_animation(field.rect.expand(8.0), None, egui::style::ScrollAnimation::none());
    }
}

pub(crate) fn seed_ui(ui: &mut Ui, seed: &mut u64, commit: Commit) -> bool {
    field_ui(ui, tr("Seed"), seed, commit, |text| {
        u64::from_str(text.trim()).map_err(|_| {
            trf!("write a whole number from {least} to {most}", least = 0, most = u64::MAX.to_string())
        })
    })
}

/// A slider for squares and a field for any size. Returns whether the size changed.
pub(crate) fn size_ui(
    ui: &mut Ui,
    size: &mut Size,
    sides: &[u32],
    commit: Commit,
    check: impl Fn(Size) -> Result<(), String>,
) -> bool {
    let before = *size;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        field_ui(ui, tr("Size"), size, commit, |text| {
            let typed = Size::from_str(text).map_err(|error| error.to_string())?;
            check(typed).map(|()| typed)
        });
        if let Some(side) = stops_ui(ui, tr("Size"), size.width(), sides) {
            *size = Size::new(side, side).unwrap_or(before);
        }
    });
    *size != before
}

#[cfg(test)]
mod tests {
    use bevy::prelude::default;

    use super::*;

    /// A field for a number up to 5000, with the focus and its text selected.
    struct Form {
        context: egui::Context,
        commit: Commit,
        value: u32,
        /// Every value that it has taken.
        taken: Vec<u32>,
        refusal: Option<String>,
    }

    impl Form {
        fn new(commit: Commit) -> Self {
            let mut form = Self { context: default(), commit, value: 50, taken: Vec::new(), refusal: None };
            form.press(Key::Tab);
            (0..2).for_each(|_| form.press(Key::Backspace));
            form.taken.clear();
            form
        }

        fn send(&mut self, events: Vec<egui::Event>) {
            for events in [events, Vec::new(), Vec::new()] {
                let mut output = self.context.run_ui(egui::RawInput { events, ..default() }, |ui| {
                    self.refusal = refusal(ui);
                    let read =
                        |text: &str| text.parse().ok().filter(|&it| it <= 5000).ok_or("too big".into());
                    if field_ui(ui, "Size", &mut self.value, self.commit, read) {
                        self.taken.push(self.value);
                    }
                    let _ = ui.button("Next");
                });
                output.textures_delta.clear();
            }
        }

        fn press(&mut self, key: Key) {
            let event = |pressed| egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: default(),
            };
            self.send(vec![event(true), event(false)]);
        }

        fn write(&mut self, text: &str) {
            text.chars().for_each(|letter| self.send(vec![egui::Event::Text(letter.into())]));
        }
    }

    #[test]
    fn a_refused_text_leaves_the_old_value_and_its_reason_until_it_is_given_up() {
        for commit in [Commit::AsTyped, Commit::OnEnter] {
            let mut form = Form::new(commit);
            form.write("6000");
            for key in [Key::Enter, Key::Tab] {
                form.press(key);
                assert_eq!(
                    (form.value, form.refusal.as_deref()),
                    (50, Some("Size: too big. Esc undoes the typing."))
                );
            }
            form.press(Key::Escape);
            assert_eq!((form.value, form.refusal), (50, None));
        }
    }

    #[test]
    fn a_value_that_acts_at_once_takes_only_the_whole_text() {
        for key in [Key::Enter, Key::Tab] {
            let mut form = Form::new(Commit::OnEnter);
            form.write("123");
            form.press(key);
            assert_eq!(form.taken, [123]);
        }
    }

    #[test]
    fn a_long_text_is_not_cut_short() {
        let mut form = Form::new(Commit::AsTyped);
        form.send(vec![egui::Event::Text(format!("{}123", "0".repeat(79)))]);
        assert_eq!(form.taken, [123]);
    }

    #[test]
    fn another_control_replaces_a_refused_text() {
        let mut form = Form::new(Commit::AsTyped);
        form.write("6000");
        form.value = 70;
        form.send(Vec::new());
        assert_eq!((form.value, form.refusal), (70, None));
    }
}
