//! Turns keys into actions, by the shortcuts of the tab on screen.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput, EguiPreUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, Key, KeyboardShortcut, Modifiers},
};

use crate::window::{
    kit::{
        UiSet,
        kiosk::is_kiosk,
        shortcuts::{Action, SHORTCUTS, Scope, Shortcut},
    },
    session::tabs::TabInfo,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Pressed>()
        .configure_sets(
            PreUpdate,
            ReadKeys
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass)
                .run_if(not(is_kiosk)),
        )
        .add_systems(PreUpdate, read_keys.in_set(ReadKeys))
        // egui may lay out a frame twice, and a key must act once.
        .add_systems(
            EguiPrimaryContextPass,
            (|mut pressed: ResMut<Pressed>| pressed.0.clear()).after(UiSet::Overlays),
        );
}

/// Fills [`Pressed`], early enough in the frame that Space can stop that frame's steps.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ReadKeys;

/// The actions whose keys went down in this frame, in order.
#[derive(Resource, Default, Deref)]
pub(crate) struct Pressed(Vec<Action>);

impl Pressed {
    pub(crate) fn has(&self, action: Action) -> bool {
        self.0.contains(&action)
    }
}

fn read_keys(
    egui: Single<(&mut EguiContext, &EguiInput), With<PrimaryEguiContext>>,
    shown: Res<TabInfo>,
    mut pressed: ResMut<Pressed>,
) {
    pressed.0.clear();
    let (mut context, input) = egui.into_inner();
    let context = context.get_mut();
    if context.text_edit_focused() {
        return;
    }
    // Space belongs to whichever control has the keyboard's focus.
    let is_taken = |key| key == Key::Space && context.memory(|memory| memory.focused().is_some());
    for event in &input.events {
        if let &egui::Event::Key { key, modifiers, pressed: true, repeat, .. } = event
            && !is_taken(key)
        {
            let matches = |keys: &KeyboardShortcut| {
                keys.logical_key == key && modifiers.matches_logically(keys.modifiers)
            };
            let action = shortcuts_in(&shown).find(|it| it.keys.iter().any(matches)).map(|it| it.action);
            let digit = key.name().parse().ok().filter(|_| modifiers.matches_logically(Modifiers::NONE));
            pressed
                .0
                .extend(action.or(digit.map(Action::Visit)).filter(|action| !repeat || action.repeats()));
        }
    }
}

pub(crate) fn shortcuts_in(info: &TabInfo) -> impl Iterator<Item = &'static Shortcut> {
    SHORTCUTS.iter().filter(|shortcut| match shortcut.scope {
        Scope::Everywhere => true,
        Scope::Boards => info.driver().is_some(),
        Scope::Own => info.actions.contains(&shortcut.action),
    })
}
