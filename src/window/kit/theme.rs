//! The interface's colours, fonts and spacing.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiPreUpdateSet,
    egui::{self, Color32, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, vec2},
};

use crate::{
    grid::Neighbourhood,
    picture::{self, Rgb, fonts},
};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb_u8(BACKDROP.r(), BACKDROP.g(), BACKDROP.b()))).add_systems(
        PreUpdate,
        dress.before(EguiPreUpdateSet::BeginPass).after(EguiPreUpdateSet::InitContexts),
    );
}

pub(crate) const BACKDROP: Color32 = colour32(picture::BACKDROP);
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x1c, 0x20, 0x29);
/// An empty house, or a dead cell.
pub(crate) const LOT: Color32 = colour32(picture::LOT);
pub(crate) const CONTROL: Color32 = Color32::from_rgb(0x30, 0x36, 0x46);
pub(crate) const HOVERED: Color32 = Color32::from_rgb(0x3e, 0x46, 0x5a);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xee, 0xf0, 0xf4);
pub(crate) const MUTED: Color32 = Color32::from_rgb(0x9d, 0xa5, 0xb5);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0xf4, 0xc4, 0x4e);
pub(crate) const ALARM: Color32 = Color32::from_rgb(0xff, 0x8f, 0x7a);
pub(crate) const MINT: Color32 = Color32::from_rgb(0x45, 0xd9, 0xa6);
pub(crate) const SKY: Color32 = Color32::from_rgb(0x6c, 0xb4, 0xff);

/// The colour of a neighbourhood wherever several are compared.
pub(crate) const fn neighbourhood_colour(neighbourhood: Neighbourhood) -> Color32 {
    match neighbourhood {
        Neighbourhood::Moore => ACCENT,
        Neighbourhood::VonNeumann => SKY,
        Neighbourhood::Cross => ALARM,
        Neighbourhood::Diamond => MINT,
        _ => TEXT,
    }
}

pub(crate) const ROUNDING: u8 = 8;
/// The least height of a control, with a mouse.
pub(crate) const CONTROL_HEIGHT: f32 = 20.0;
/// The same for a finger. A compact layout's zoom makes it 45 pixels.
pub(crate) const FINGER: f32 = 36.0;
pub(super) const SMALLEST_TEXT: f32 = 11.25;

/// Whether `ui` is part of a compact layout.
pub(crate) fn is_compact(ui: &egui::Ui) -> bool {
    ui.ctx().global_style().spacing.interact_size.y >= FINGER
}

pub(crate) const fn colour32([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn regular(size: f32) -> FontId {
    FontId::proportional(size.max(SMALLEST_TEXT))
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size.max(SMALLEST_TEXT), FontFamily::Name("bold".into()))
}

fn dress(mut contexts: Query<&mut EguiContext, Added<EguiContext>>) {
    for mut context in &mut contexts {
        let context = context.get_mut();
        context.set_fonts(fonts());
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(restyle);
        context.options_mut(|options| {
            // The layout sets the zoom, from the size of the window.
            options.zoom_with_keyboard = false;
            // Otherwise egui takes a finger that rests for a right click, and drops the drag that follows.
            options.input_options.max_click_duration = f64::INFINITY;
        });
    }
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    let faces: [(_, _, &[u8]); 2] = [
        ("Inter", FontFamily::Proportional, fonts::REGULAR),
        ("Inter SemiBold", bold(0.0).family, fonts::BOLD),
    ];
    for (name, family, bytes) in faces {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    // A page has none of egui's own fonts.
    fonts.families.entry(FontFamily::Monospace).or_default().push("Inter".into());
    fonts
}

fn restyle(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Body, regular(14.0)),
        (TextStyle::Button, bold(14.0)),
        (TextStyle::Small, regular(11.5)),
        (TextStyle::Heading, bold(20.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(12.0, 6.0);
    spacing.interact_size = vec2(36.0, CONTROL_HEIGHT);
    spacing.slider_rail_height = 5.0;
    spacing.menu_margin = egui::Margin::same(12);
    spacing.scroll =
        egui::style::ScrollStyle { dormant_handle_opacity: 0.5, ..egui::style::ScrollStyle::floating() };

    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.menu_corner_radius = 12.into();
    visuals.extreme_bg_color = BACKDROP;
    visuals.selection.bg_fill = ACCENT.gamma_multiply(0.35);
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);

    let widgets = &mut visuals.widgets;
    for (state, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, CONTROL),
        (&mut widgets.hovered, HOVERED),
        (&mut widgets.active, HOVERED),
        (&mut widgets.open, HOVERED),
    ] {
        (state.bg_fill, state.weak_bg_fill) = (fill, fill);
        state.bg_stroke = Stroke::NONE;
        state.fg_stroke = Stroke::new(1.5, TEXT);
        state.corner_radius = ROUNDING.into();
        state.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, CONTROL);
    // Also how the control with the keyboard's focus is shown.
    widgets.active.bg_stroke = Stroke::new(1.5, TEXT);
}
