//! Every keyboard shortcut, in one table that both the keys and Help read.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput, EguiPreUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, Key, KeyboardShortcut, Modifiers},
};

use super::{
    Tab, UiSet,
    playback::{Tools, driver},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pressed>()
        .configure_sets(
            PreUpdate,
            ReadKeys.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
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
pub(super) struct ReadKeys;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    PlayOrPause,
    Step,
    Back,
    ToStart,
    ToEnd,
    Pin,
    Replay,
    New,
    Slower,
    Faster,
    ZoomIn,
    ZoomOut,
    Fit,
    Hand,
    Draw,
    Erase,
    Select,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Delete,
    Turn,
    Mirror,
    Flip,
    Undo,
    Redo,
    Library,
    Ages,
    Open,
    Save,
    Visit(Tab),
    Palette,
    Motion,
    Fullscreen,
    Help,
}

pub(super) struct Shortcut {
    action: Action,
    /// The first is the one that Help shows.
    keys: &'static [KeyboardShortcut],
    pub(super) meaning: &'static str,
    applies: fn(Tab) -> bool,
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn everywhere(action: Action, keys: &'static [KeyboardShortcut], meaning: &'static str) -> Shortcut {
    Shortcut { action, keys, meaning, applies: |_| true }
}

const fn on_boards(action: Action, keys: &'static [KeyboardShortcut], meaning: &'static str) -> Shortcut {
    Shortcut { action, keys, meaning, applies: |tab| driver(tab).is_some() }
}

const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn on_cells(action: Action, keys: &'static [KeyboardShortcut], meaning: &'static str) -> Shortcut {
    Shortcut { action, keys, meaning, applies: |tab| tools(tab) == Tools::Cells }
}

const fn with_tools(action: Action, keys: &'static [KeyboardShortcut], meaning: &'static str) -> Shortcut {
    Shortcut { action, keys, meaning, applies: |tab| tools(tab) != Tools::None }
}

fn tools(tab: Tab) -> Tools {
    driver(tab).map_or(Tools::None, |driver| driver.tools)
}

/// A key with Shift comes before the same key without, which would match it too.
const SHORTCUTS: &[Shortcut] = &[
    on_boards(Action::PlayOrPause, &[plain(Key::Space)], "Play or pause"),
    on_boards(Action::Step, &[plain(Key::S), plain(Key::Period)], "One step"),
    on_boards(Action::Back, &[plain(Key::Comma)], "One step back"),
    on_boards(Action::ToStart, &[plain(Key::Home)], "Rewind to the start"),
    on_boards(Action::ToEnd, &[plain(Key::End)], "The latest step"),
    on_boards(Action::Pin, &[plain(Key::K)], "Pin this moment, or unpin"),
    on_boards(Action::Replay, &[plain(Key::R)], "Replay from the start"),
    on_boards(Action::New, &[plain(Key::N)], "Start a new one"),
    on_boards(Action::Slower, &[plain(Key::OpenBracket)], "Slower"),
    on_boards(Action::Faster, &[plain(Key::CloseBracket)], "Faster"),
    on_boards(Action::ZoomIn, &[plain(Key::Plus), plain(Key::Equals)], "Zoom in"),
    on_boards(Action::ZoomOut, &[plain(Key::Minus)], "Zoom out"),
    on_boards(Action::Fit, &[plain(Key::F)], "Fit the board"),
    with_tools(Action::Hand, &[plain(Key::H)], "The hand"),
    Shortcut {
        action: Action::Draw,
        keys: &[plain(Key::D)],
        meaning: "Paint; again for the next colour",
        applies: |tab| tools(tab) == Tools::Residents,
    },
    on_cells(Action::Draw, &[plain(Key::D)], "Draw"),
    with_tools(Action::Erase, &[plain(Key::E)], "Erase"),
    on_cells(Action::Select, &[plain(Key::B)], "Select a box"),
    on_cells(Action::Library, &[plain(Key::L)], "The library of patterns"),
    on_cells(Action::SelectAll, &[command(Key::A)], "Select everything"),
    on_cells(Action::Copy, &[command(Key::C)], "Copy"),
    on_cells(Action::Cut, &[command(Key::X)], "Cut"),
    on_cells(Action::Paste, &[command(Key::V)], "Paste"),
    on_cells(Action::Delete, &[plain(Key::Delete), plain(Key::Backspace)], "Empty the selection"),
    on_cells(Action::Turn, &[plain(Key::T)], "Turn the selection or stamp"),
    on_cells(Action::Mirror, &[plain(Key::X)], "Flip it left to right"),
    on_cells(Action::Flip, &[plain(Key::Y)], "Flip it top to bottom"),
    on_boards(
        Action::Redo,
        &[command(Key::Y), KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z)],
        "Redo",
    ),
    on_boards(Action::Undo, &[command(Key::Z)], "Undo"),
    Shortcut {
        action: Action::Ages,
        keys: &[plain(Key::A)],
        meaning: "Colour by age",
        applies: |tab| tab == Tab::LIFE,
    },
    everywhere(Action::Open, &[command(Key::O)], "Open a file"),
    on_boards(Action::Save, &[command(Key::S)], "Save the world"),
    everywhere(Action::Visit(Tab::Story), &[plain(Key::Num0)], "The story"),
    everywhere(Action::Visit(Tab::CITY), &[plain(Key::Num1)], "The city"),
    everywhere(Action::Visit(Tab::LIFE), &[plain(Key::Num2)], "Life"),
    everywhere(Action::Visit(Tab::SURVIVAL), &[plain(Key::Num3)], "Survival"),
    everywhere(Action::Visit(Tab::Census), &[plain(Key::Num4)], "The census"),
    everywhere(Action::Visit(Tab::Lab), &[plain(Key::Num5)], "The lab"),
    everywhere(Action::Palette, &[plain(Key::P)], "The other palette"),
    everywhere(Action::Motion, &[plain(Key::M)], "Motion on or off"),
    everywhere(Action::Fullscreen, &[plain(Key::F11)], "Full screen"),
    everywhere(Action::Help, &[plain(Key::F1), plain(Key::Questionmark)], "This help"),
];

impl Shortcut {
    pub(super) fn in_tab(tab: Tab) -> impl Iterator<Item = &'static Self> {
        SHORTCUTS.iter().filter(move |shortcut| (shortcut.applies)(tab))
    }

    pub(super) fn keys(&self) -> String {
        let KeyboardShortcut { modifiers, logical_key } = self.keys[0];
        let command = if cfg!(target_os = "macos") { "Cmd+" } else { "Ctrl+" };
        let held = [(modifiers.command, command), (modifiers.shift, "Shift+")];
        held.into_iter()
            .filter_map(|(is_held, name)| is_held.then_some(name))
            .chain([logical_key.symbol_or_name()])
            .collect()
    }
}

impl Action {
    /// Whether holding its key does it again and again.
    const fn repeats(self) -> bool {
        use Action::*;
        matches!(self, Step | Back | Slower | Faster | ZoomIn | ZoomOut | Undo | Redo)
    }

    /// A tooltip that also teaches the key.
    pub(super) fn hint(self, meaning: &str) -> String {
        format!("{meaning} ({})", self.keys())
    }

    pub(super) fn keys(self) -> String {
        SHORTCUTS.iter().find(|shortcut| shortcut.action == self).map(Shortcut::keys).unwrap_or_default()
    }
}

/// The actions whose keys went down in this frame, in order.
#[derive(Resource, Default, Deref)]
pub(super) struct Pressed(Vec<Action>);

impl Pressed {
    pub(super) fn has(&self, action: Action) -> bool {
        self.0.contains(&action)
    }
}

fn read_keys(
    egui: Single<(&mut EguiContext, &EguiInput), With<PrimaryEguiContext>>,
    tab: Res<Tab>,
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
            pressed.0.extend(
                Shortcut::in_tab(*tab)
                    .find(|shortcut| shortcut.keys.iter().any(matches))
                    .map(|shortcut| shortcut.action)
                    .filter(|action| !repeat || action.repeats()),
            );
        }
    }
}
