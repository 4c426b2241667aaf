//! Text fields over values that can be parsed.

use std::{fmt::Display, str::FromStr};

use bevy_egui::egui::{self, RichText, TextEdit, Ui, vec2};

use super::{
    theme,
    widgets::{row_ui, stops_ui},
};
use crate::grid::Size;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Commit {
    AsTyped,
    /// For a value that acts at once, and so must not pass through half-typed ones.
    OnEnter,
}

/// A text field over a value that can be parsed. The value follows the text if the text
/// makes sense to `read`. Otherwise the reason is shown, and the value stays.
/// Returns whether the value changed.
pub(super) fn field_ui<T>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    commit: Commit,
    read: impl Fn(&str) -> Result<T, String>,
) -> bool
where
    T: Display + PartialEq,
{
    let id = ui.id().with(label);
    let is_editing = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
    let mut text = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|_| is_editing)
        .unwrap_or_else(|| value.to_string());
    let response = row_ui(ui, label, 29.0, |ui| {
        let width = ui.available_width().min(150.0);
        ui.add(
            TextEdit::singleline(&mut text)
                .id(id)
                .margin(vec2(10.0, 6.0))
                .char_limit(80)
                .desired_width(width),
        )
    });
    let parsed = read(&text);
    ui.data_mut(|data| data.insert_temp(id, text));
    let is_due = match commit {
        Commit::AsTyped => response.changed(),
        Commit::OnEnter => response.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape)),
    };
    if parsed.is_err() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
        // The reason stays in sight until the text is mended or given up.
        response.request_focus();
    }
    match parsed {
        Ok(typed) if is_due && typed != *value => {
            *value = typed;
            return true;
        }
        Ok(_) => (),
        Err(reason) => {
            _ = ui.label(RichText::new(super::notice::sentence(&reason)).color(theme::ALARM).size(13.0))
        }
    }
    false
}

pub(super) fn seed_ui(ui: &mut Ui, seed: &mut u64) -> bool {
    field_ui(ui, "Seed", seed, Commit::AsTyped, |text| {
        u64::from_str(text.trim()).map_err(|_| "a seed is a whole number".into())
    })
}

/// A slider for squares and a field for any size. Returns whether the size changed.
pub(super) fn size_ui(
    ui: &mut Ui,
    size: &mut Size,
    sides: &[u32],
    check: impl Fn(Size) -> Result<(), String>,
) -> bool {
    let before = *size;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        field_ui(ui, "Size", size, Commit::AsTyped, |text| {
            let typed = Size::from_str(text).map_err(|error| error.to_string())?;
            check(typed).map(|()| typed)
        });
        if let Some(side) = stops_ui(ui, "Size", size.width(), sides) {
            *size = Size::new(side, side).unwrap_or(before);
        }
    });
    *size != before
}
