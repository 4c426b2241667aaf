//! Sizes the regions of the window in each frame, and paints their backgrounds.

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{EguiContext, EguiPrimaryContextPass, PrimaryEguiContext, egui::LayerId};

use crate::window::{
    kit::{
        UiSet,
        kiosk::{Kiosk, is_kiosk},
        layout::Layout,
        looks::Looks,
        theme,
    },
    session::tabs::{TabContent, TabInfo, has_clock},
};

pub(crate) fn plugin(app: &mut App) {
    use UiSet::*;
    app.configure_sets(
        EguiPrimaryContextPass,
        (Prepare, TopBar, Settings, Stage, Tools, Transport, Readout, Overlays).chain(),
    )
    .configure_sets(EguiPrimaryContextPass, (Stage, Transport).run_if(has_clock))
    .configure_sets(EguiPrimaryContextPass, TopBar.run_if(not(is_kiosk)))
    .init_resource::<Layout>()
    .add_systems(EguiPrimaryContextPass, lay_out.in_set(Prepare));
}

/// A window smaller than this shrinks the interface, rather than crowd it.
const SMALLEST: Vec2 = Vec2::new(1024.0, 640.0);

/// A window larger than this enlarges the interface, rather than leave it lost in a corner.
const ROOMY: Vec2 = Vec2::new(1600.0, 1000.0);

fn lay_out(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    window: Single<&Window, With<PrimaryWindow>>,
    (looks, shown, kiosk): (Res<Looks>, Res<TabInfo>, Option<Res<Kiosk>>),
    mut layout: ResMut<Layout>,
) {
    let context = context.get_mut();
    let size = window.size();
    let wanted = (size / ROOMY).min_element().max(1.0) * looks.scale as f32 / 100.0;
    let zoom = wanted.min((size / SMALLEST).min_element() * (looks.scale as f32 / 100.0).max(1.0)).max(0.4);
    // In steps, since each new zoom draws every letter again.
    context.set_zoom_factor((zoom * 20.0 + 0.01).floor() / 20.0);

    *layout = Layout::within(context.viewport_rect());
    let painter = context.layer_painter(LayerId::background());
    if kiosk.is_some() {
        layout.page = layout.page.union(layout.top_bar);
        return;
    }
    if let TabContent::Page { has_side_panels: false, .. } = shown.content {
        painter.rect_filled(layout.top_bar.with_max_y(layout.top_bar.bottom() - 1.0), 0.0, theme::PANEL);
        return;
    }
    for region in [layout.toolbar, layout.caption, layout.transport] {
        painter.rect_filled(region, 0.0, theme::BACKDROP);
    }
    for region in [layout.top_bar, layout.settings, layout.readout] {
        painter.rect_filled(region, 0.0, theme::PANEL);
    }
    painter.hline(layout.top_bar.x_range(), layout.top_bar.bottom(), (1.0, theme::BACKDROP));
}
