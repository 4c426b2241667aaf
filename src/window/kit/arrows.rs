//! The arrow keys, for a control that has the keyboard's focus.

use bevy::math::IVec2;
use bevy_egui::egui::{EventFilter, Key, Response, Ui};

/// Keeps the arrows from moving the focus on, and returns how far they went, right and down.
pub(crate) fn take_arrows(ui: &Ui, control: &Response, vertical_arrows: bool) -> IVec2 {
    let filter = EventFilter { horizontal_arrows: true, vertical_arrows, ..EventFilter::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(control.id, filter));
    let way = |back, on| ui.input(|input| input.num_presses(on) as i32 - input.num_presses(back) as i32);
    IVec2::new(way(Key::ArrowLeft, Key::ArrowRight), way(Key::ArrowUp, Key::ArrowDown))
}
