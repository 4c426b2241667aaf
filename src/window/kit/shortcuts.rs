//! Every keyboard shortcut, in one table that both the keys and Help read.

use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers};

use crate::language::{tr, tr_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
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
    Paint,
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
    /// The tab at this place in the top bar.
    Visit(usize),
    Palette,
    Motion,
    Sound,
    Fullscreen,
    Help,
}

pub(crate) struct Shortcut {
    pub(crate) action: Action,
    /// The first is the one that Help shows.
    pub(crate) keys: &'static [KeyboardShortcut],
    pub(crate) meaning: &'static str,
    pub(crate) scope: Scope,
}

#[derive(Clone, Copy)]
pub(crate) enum Scope {
    Everywhere,
    /// Every tab that has a board that steps.
    Boards,
    /// The tabs that list its action.
    Own,
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn everywhere(action: Action, keys: &'static [KeyboardShortcut], meaning: &'static str) -> Shortcut {
    Shortcut { action, keys, meaning, scope: Scope::Everywhere }
}

const fn on_boards(action: Action, keys: &'static [KeyboardShortcut], meaning: &'static str) -> Shortcut {
    Shortcut { action, keys, meaning, scope: Scope::Boards }
}

const fn own(action: Action, keys: &'static [KeyboardShortcut], meaning: &'static str) -> Shortcut {
    Shortcut { action, keys, meaning, scope: Scope::Own }
}

const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// A key with Shift comes before the same key without, which would match it too.
pub(crate) const SHORTCUTS: &[Shortcut] = &[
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
    own(Action::Hand, &[plain(Key::H)], "The hand"),
    own(Action::Paint, &[plain(Key::D)], "Paint; again for the next colour"),
    own(Action::Draw, &[plain(Key::D)], "Draw"),
    own(Action::Erase, &[plain(Key::E)], "Erase"),
    own(Action::Select, &[plain(Key::B)], "Select a box"),
    own(Action::Library, &[plain(Key::L)], "The library of patterns"),
    own(Action::SelectAll, &[command(Key::A)], "Select everything"),
    own(Action::Copy, &[command(Key::C)], "Copy"),
    own(Action::Cut, &[command(Key::X)], "Cut"),
    own(Action::Paste, &[command(Key::V)], "Paste"),
    own(Action::Delete, &[plain(Key::Delete), plain(Key::Backspace)], "Empty the selection"),
    own(Action::Turn, &[plain(Key::T)], "Turn the selection or stamp"),
    own(Action::Mirror, &[plain(Key::X)], "Flip it left to right"),
    own(Action::Flip, &[plain(Key::Y)], "Flip it top to bottom"),
    on_boards(
        Action::Redo,
        &[command(Key::Y), KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z)],
        "Redo",
    ),
    on_boards(Action::Undo, &[command(Key::Z)], "Undo"),
    own(Action::Ages, &[plain(Key::A)], "Colour by age"),
    everywhere(Action::Open, &[command(Key::O)], "Open a file"),
    on_boards(Action::Save, &[command(Key::S)], "Save the world"),
    everywhere(Action::Palette, &[plain(Key::P)], "The other palette"),
    everywhere(Action::Motion, &[plain(Key::M)], "Motion on or off"),
    everywhere(Action::Sound, &[plain(Key::U)], "Sound on or off"),
    everywhere(Action::Fullscreen, &[plain(Key::F11)], "Full screen"),
    everywhere(Action::Help, &[plain(Key::F1), plain(Key::Questionmark)], "This help"),
];

impl Shortcut {
    pub(crate) fn keys(&self) -> String {
        let KeyboardShortcut { modifiers, logical_key } = self.keys[0];
        let command = if cfg!(target_os = "macos") { "Cmd+" } else { tr("Ctrl+") };
        let held = [(modifiers.command, command), (modifiers.shift, tr("Shift+"))];
        let key = match logical_key {
            Key::Space => tr_in("key", "Space"),
            Key::Home => tr_in("key", "Home"),
            Key::End => tr_in("key", "End"),
            Key::Delete => tr_in("key", "Delete"),
            other => other.symbol_or_name(),
        };
        held.into_iter().filter_map(|(is_held, name)| is_held.then_some(name)).chain([key]).collect()
    }
}

impl Action {
    /// Whether holding its key does it again and again.
    pub(crate) const fn repeats(self) -> bool {
        use Action::*;
        matches!(self, Step | Back | Slower | Faster | ZoomIn | ZoomOut | Undo | Redo)
    }

    /// A tooltip that also teaches the key.
    pub(crate) fn hint(self, meaning: &str) -> String {
        format!("{meaning} ({})", self.keys())
    }

    pub(crate) fn keys(self) -> String {
        SHORTCUTS.iter().find(|shortcut| shortcut.action == self).map(Shortcut::keys).unwrap_or_default()
    }
}
