//! The backgrounds of the panels, as sprites over the board's.
//!
//! With no graphics card, a frame takes about a sixth longer if egui fills them.

use bevy::{prelude::*, transform::TransformSystems, window::PrimaryWindow};
use bevy_egui::egui::{self, Color32};

use super::{DrawBoard, sprites::covering};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Backgrounds>()
        .add_systems(Startup, spawn_sprites)
        .add_systems(PostUpdate, show_backgrounds.after(DrawBoard).before(TransformSystems::Propagate));
}

const MOST: usize = 6;
const ABOVE_THE_BOARD: f32 = 10.0;

#[derive(Resource, Default)]
pub(crate) struct Backgrounds {
    /// Areas in egui's points, and their colours.
    pub(crate) areas: Vec<(egui::Rect, Color32)>,
    pub(crate) pixels_per_point: f32,
}

/// Shows the area with this index.
#[derive(Component)]
struct Background(usize);

fn spawn_sprites(mut commands: Commands) {
    commands.spawn_batch((0..MOST).map(|index| (Background(index), Sprite::sized(Vec2::ONE))));
}

fn show_backgrounds(
    backgrounds: Res<Backgrounds>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut sprites: Query<(&Background, &mut Sprite, &mut Transform)>,
) {
    for (&Background(index), mut sprite, mut transform) in &mut sprites {
        let (area, colour) =
            backgrounds.areas.get(index).copied().unwrap_or((egui::Rect::ZERO, Color32::BLACK));
        sprite.color = Color::srgb_u8(colour.r(), colour.g(), colour.b());
        *transform = covering(area, ABOVE_THE_BOARD, (backgrounds.pixels_per_point, *window));
    }
}
