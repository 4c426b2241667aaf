//! Typing by touch. An on-screen keyboard opens only for a real field, so the page lends one.
//!
//! bevy_egui's hidden field misses any tap that is quicker than a frame, and tablets that pass for desktops.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet, PrimaryEguiContext,
    egui::{Event, Key, Modifiers, WidgetType, output::OutputEvent},
};

use crate::platform::page;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Typed>()
        .add_systems(
            PreUpdate,
            type_in.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(PostUpdate, ask_on_tap.after(EguiPostUpdateSet::ProcessOutput));
}

/// The whole new text of the field that was tapped, or `None` to leave it.
#[derive(Message)]
pub(super) struct Typed(pub(super) Option<String>);

fn ask_on_tap(egui: Single<(&mut EguiContext, &EguiOutput), With<PrimaryEguiContext>>) {
    let (mut context, output) = egui.into_inner();
    if !context.get_mut().input(|input| input.events.iter().any(|event| matches!(event, Event::Touch { .. })))
    {
        return;
    }
    for event in &output.platform_output.events {
        if let OutputEvent::Clicked(widget) = event
            && widget.typ == WidgetType::TextEdit
        {
            page::ask_for_text(widget.current_text_value.as_deref().unwrap_or_default());
        }
    }
}

fn type_in(mut typed: MessageReader<Typed>, mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>) {
    let press = |key, modifiers| {
        [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
    };
    for Typed(text) in typed.read() {
        let Some(text) = text else {
            input.events.extend(press(Key::Escape, Modifiers::NONE));
            continue;
        };
        input.events.extend(press(Key::A, Modifiers::COMMAND));
        input.events.extend(press(Key::Backspace, Modifiers::NONE));
        input.events.push(Event::Text(text.clone()));
        input.events.extend(press(Key::Enter, Modifiers::NONE));
    }
}
