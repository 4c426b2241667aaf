//! Sizes the regions of the window in each frame, and paints their backgrounds.

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{EguiContext, EguiPrimaryContextPass, PrimaryEguiContext};

use crate::{
    platform::has_coarse_pointer,
    window::{
        board::Backgrounds,
        kit::{
            kiosk::{Kiosk, is_kiosk},
            prelude::*,
        },
        session::tabs::{TabContent, TabInfo, has_clock},
    },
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
    .init_resource::<Sheet>()
    .add_systems(EguiPrimaryContextPass, lay_out.in_set(Prepare));
}

/// A window smaller than this has the compact layout.
const SMALLEST_WIDE: Vec2 = Vec2::new(1000.0, 600.0);

/// The wide layout shrinks to fit a window smaller than this, rather than crowd it.
const SNUG: Vec2 = Vec2::new(1024.0, 640.0);

/// A window larger than this enlarges the interface, rather than leave it lost in a corner.
const ROOMY: Vec2 = Vec2::new(1600.0, 1000.0);

/// It makes the smallest text 14 pixels, and a [`FINGER`] 45.
const COMPACT_ZOOM: f32 = 1.25;

/// Pixels to a point. `text` is the size of text that was asked for, where 1 is normal.
fn zoom(window: Vec2, is_compact: bool, text: f32) -> f32 {
    let (wanted, most) = if is_compact {
        (COMPACT_ZOOM * (window.min_element() / 720.0).max(1.0), window.min_element() / 264.0)
    } else {
        ((window / ROOMY).min_element().max(1.0), (window / SNUG).min_element() * text.max(1.0))
    };
    // In steps, since each new zoom draws every letter again.
    ((wanted * text).min(most).max(0.4) * 20.0 + 0.01).floor() / 20.0
}

fn lay_out(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    window: Single<&Window, With<PrimaryWindow>>,
    (looks, shown, kiosk): (Res<Looks>, Res<TabInfo>, Option<Res<Kiosk>>),
    (mut layout, sheet, mut backgrounds): (ResMut<Layout>, Res<Sheet>, ResMut<Backgrounds>),
) {
    let (context, size) = (context.get_mut(), window.size());
    let is_compact = size.cmplt(SMALLEST_WIDE).any() || size.y > size.x || has_coarse_pointer();
    context.set_zoom_factor(zoom(size, is_compact, looks.scale as f32 / 100.0));
    if is_compact != layout.is_compact {
        let height = if is_compact { FINGER } else { CONTROL_HEIGHT };
        context.all_styles_mut(|style| style.spacing.interact_size.y = height);
    }

    let (window, has_board) = (context.viewport_rect(), shown.driver().is_some());
    *layout = if is_compact { Layout::compact(window, *sheet, has_board) } else { Layout::wide(window) };
    let top_bar = layout.top_bar.with_max_y(layout.top_bar.bottom() - 1.0);
    let areas = if kiosk.is_some() {
        layout.page = layout.page.union(layout.top_bar);
        Vec::new()
    } else if let TabContent::Page { has_side_panels: false, .. } = shown.content {
        vec![(top_bar, PANEL)]
    } else {
        let panels = [top_bar, layout.settings, layout.readout].map(|area| (area, PANEL));
        // These hide the corners of tilted residents at the edge of the stage.
        let strips = [layout.toolbar, layout.caption, layout.transport].map(|area| (area, BACKDROP));
        [panels, strips].concat()
    };
    *backgrounds = Backgrounds { areas, pixels_per_point: context.pixels_per_point() };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn from_the_smallest_phone_up_text_is_14_pixels_and_targets_44() {
        for size in [(360.0, 640.0), (640.0, 360.0), (390.0, 844.0), (768.0, 1024.0), (1080.0, 1920.0)] {
            let zoom = zoom(size.into(), true, 1.0);
            assert!(regular(0.0).size * zoom >= 14.0 && FINGER * zoom >= 44.0, "{size:?}");
        }
    }
}
