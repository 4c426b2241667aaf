//! The name, the tabs and the buttons of the menus.

use bevy::{
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowMode},
};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Button, Color32, Popup, PopupCloseBehavior, Rect, Response, RichText, Ui, vec2},
};

use super::{
    files::ask_to_open,
    help::Help,
    menus::{Menu, Menus},
    share,
};
use crate::{
    grid::Colour,
    language::tr,
    picture::art::{Art, Face},
    window::{
        kit::prelude::*,
        session::{
            keyboard::Pressed,
            opening::visit,
            tabs::{TabContent, TabInfo, Tabs},
        },
    },
};

pub(crate) fn plugin(app: &mut App) {
    let is_compact = |layout: Res<Layout>| layout.is_compact;
    let bars = (wide_bar_ui.run_if(not(is_compact)), compact_bar_ui.run_if(is_compact));
    app.add_systems(EguiPrimaryContextPass, (bars, obey_keys).chain().in_set(UiSet::TopBar));
}

/// How closely the tabs and the menus are set.
struct Spacing {
    least_tab: f32,
    padding: f32,
    gap: f32,
}

/// The first that fits is used.
const SPACINGS: [Spacing; 4] = [
    Spacing { least_tab: 84.0, padding: 12.0, gap: 6.0 },
    Spacing { least_tab: 60.0, padding: 7.0, gap: 6.0 },
    Spacing { least_tab: 0.0, padding: 7.0, gap: 3.0 },
    Spacing { least_tab: 0.0, padding: 4.0, gap: 2.0 },
];

impl Spacing {
    fn tab_width(&self, ui: &Ui, tab: &TabInfo) -> f32 {
        (width_of(ui, tr(tab.title), &bold(15.0)) + 2.0 * self.padding).max(self.least_tab)
    }

    /// Of all the tabs and the menus.
    fn width(&self, ui: &Ui, tabs: &Tabs) -> f32 {
        let menus = Menu::ALL.into_iter().map(|(_, title)| tr(title)).chain([tr("Help")]);
        let menus = menus.map(|title| width_of(ui, title, &regular(14.0)) + 2.0 * self.padding);
        tabs.iter().map(|tab| self.tab_width(ui, tab)).chain(menus).map(|width| width + self.gap).sum()
    }
}

fn wide_bar_ui(
    mut regions: Regions,
    (shown, tabs): (Res<TabInfo>, Res<Tabs>),
    (mut menus, mut help): (Menus, ResMut<Help>),
    mut commands: Commands,
) {
    let mut bar = regions.ui("top bar", |layout| layout.top_bar);
    let row = bar.max_rect().shrink2(vec2(20.0, 10.0));
    let ui = &mut row_in(&mut bar, row, egui::Layout::left_to_right);

    ui.spacing_mut().item_spacing.x = 2.0;
    for colour in [Colour::Red, Colour::Green] {
        let (_, rect) = ui.allocate_space(vec2(26.0, 26.0));
        menus.looks.paint(ui, Art::Resident(colour, Face::Smiling), rect, Color32::WHITE);
    }
    let (name, indent) = (RichText::new("Neighbours").font(bold(19.0)), regions.layout.toolbar.left() + 12.0);

    let after_name = ui.cursor().left() + 20.0 + width_of(ui, "Neighbours", &bold(19.0));
    let is_narrow = row.width() < 610.0 + 90.0 * tabs.len() as f32;
    let fits = |spacing: &&Spacing| after_name + spacing.width(ui, &tabs) <= row.right();
    let spacing = SPACINGS[usize::from(is_narrow)..].iter().find(fits);
    // The name is the last thing to give way.
    if spacing.is_some() {
        ui.add_space(8.0);
        ui.label(name);
    }
    let spacing = spacing.unwrap_or(&SPACINGS[SPACINGS.len() - 1]);
    ui.add_space((indent.min(row.right() - spacing.width(ui, &tabs)) - ui.cursor().left()).max(0.0));
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (spacing.gap, spacing.padding);
    for &other in tabs.iter() {
        let is_shown = other.tab == shown.tab;
        let label =
            RichText::new(tr(other.title)).font(bold(15.0)).color(if is_shown { ACCENT } else { MUTED });
        let size = [spacing.tab_width(ui, &other), row.height()];
        if ui.add_sized(size, Button::new(label).frame_when_inactive(is_shown)).clicked() {
            commands.queue(move |world: &mut World| visit(world, other));
        }
    }

    ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
        if menu_button_ui(ui, tr("Help"))
            .on_hover_text(Action::Help.hint(tr("How it works, and the keys")))
            .clicked()
        {
            help.is_open = true;
        }
        for (menu, title) in Menu::ALL.into_iter().rev() {
            let closing = match menu {
                Menu::View => PopupCloseBehavior::CloseOnClickOutside,
                _ => PopupCloseBehavior::CloseOnClick,
            };
            let popup = Popup::from_toggle_button_response(&menu_button_ui(ui, tr(title)));
            popup.close_behavior(closing).gap(6.0).show(|ui| menus.ui(ui, menu));
        }
    });
}

fn menu_button_ui(ui: &mut Ui, label: &str) -> Response {
    ui.add(Button::new(RichText::new(label).font(regular(14.0)).color(MUTED)).frame_when_inactive(false))
}

/// The tabs are one menu and the menus another, with the buttons of the side panels between them.
fn compact_bar_ui(
    mut regions: Regions,
    (shown, tabs, mut sheet): (Res<TabInfo>, Res<Tabs>, ResMut<Sheet>),
    (mut menus, mut help): (Menus, ResMut<Help>),
    mut open_menu: Local<Option<Menu>>,
    mut commands: Commands,
) {
    let mut bar = regions.ui("top bar", |layout| layout.top_bar);
    let row = bar.max_rect().shrink2(vec2(4.0, 2.0));
    let ui = &mut row_in(&mut bar, row, egui::Layout::right_to_left);
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 7.0);

    let three_lines = |ui: &Ui, rect: Rect, colour| {
        for drop in [-5.0, 0.0, 5.0] {
            ui.painter().hline(rect.x_range().shrink(10.0), rect.center().y + drop, (1.8, colour));
        }
    };
    let button = choice_ui(ui, tr("Menu"), egui::Vec2::splat(FINGER), false, three_lines);
    let popup =
        Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let contents = popup.gap(6.0).show(|ui| {
        if let Some(menu) = *open_menu {
            menus.ui(ui, menu);
            if menu != Menu::View && ui.input(|input| input.pointer.any_click()) {
                ui.close();
            }
            return;
        }
        fit_menu(ui, 290.0);
        let clicked = Menu::ALL.into_iter().filter(|(_, title)| menu_item_ui(ui, tr(title), "›").clicked());
        *open_menu = clicked.last().map(|(menu, _)| menu);
        if menu_item_ui(ui, tr("Help"), "").clicked() {
            help.is_open = true;
            ui.close();
        }
    });
    open_menu.take_if(|_| contents.is_none());

    if !matches!(shown.content, TabContent::Page { has_side_panels: false, .. }) {
        for (wanted, title) in [(Sheet::Figures, tr("Figures")), (Sheet::Settings, tr("Settings"))] {
            let label =
                RichText::new(title).font(bold(13.0)).color(if *sheet == wanted { ACCENT } else { MUTED });
            if ui.add(Button::new(label).frame_when_inactive(*sheet == wanted)).clicked() {
                *sheet = if *sheet == wanted { Sheet::Closed } else { wanted };
            }
        }
    }

    ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
        let title = fitted(ui, tr(shown.title), bold(15.0), ACCENT, ui.available_width() - 34.0, 1);
        let button = ui.add(Button::new(title).right_text("    ").truncate());
        let tip = button.rect.right_center() - vec2(14.0, -3.0);
        ui.painter().line(vec![tip + vec2(-5.0, -5.0), tip, tip + vec2(5.0, -5.0)], (1.8, ACCENT));
        Popup::from_toggle_button_response(&button).gap(6.0).show(|ui| {
            fit_menu(ui, 200.0);
            let height = ui.ctx().viewport_rect().height() - 90.0;
            scroll_beyond(height).show(ui, |ui| {
                for &other in tabs.iter().filter(|other| menu_item_ui(ui, tr(other.title), "").clicked()) {
                    *sheet = Sheet::Closed;
                    commands.queue(move |world: &mut World| visit(world, other));
                }
            });
        });
    });
}

fn obey_keys(
    (pressed, tabs): (Res<Pressed>, Res<Tabs>),
    mut looks: ResMut<Looks>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut commands: Commands,
) {
    for &action in pressed.iter() {
        match action {
            Action::Visit(place) if let Some(&tab) = tabs.get(place) => {
                commands.queue(move |world: &mut World| visit(world, tab))
            }
            Action::Open => commands.queue(ask_to_open),
            Action::Save => commands.queue(share::save_world),
            Action::Palette => looks.next_palette(),
            Action::Motion => looks.has_motion = !looks.has_motion,
            Action::Sound => looks.has_sound = !looks.has_sound,
            Action::Fullscreen if window.mode == WindowMode::Windowed => {
                window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
            }
            Action::Fullscreen => window.mode = WindowMode::Windowed,
            _ => (),
        }
    }
}
