//! Turns the [`Canvas`] into sprite entities, which are kept and reused from frame to frame.

use bevy::{
    asset::{AssetEventSystems, RenderAssetUsages},
    camera::visibility::VisibilitySystems,
    core_pipeline::tonemapping::Tonemapping,
    image::ImageSampler,
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    transform::TransformSystems,
    window::PrimaryWindow,
};
use bevy_egui::egui;
use image::{Rgba, RgbaImage, imageops};

use super::{Canvas, DrawBoard, canvas::Placed};
use crate::{
    picture::{Palette, art::Art},
    window::kit::looks::Looks,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Atlas>().add_systems(Startup, spawn_camera).add_systems(
        PostUpdate,
        (refresh_atlas, show_figures, show_mosaics)
            .chain()
            .after(DrawBoard)
            .before(TransformSystems::Propagate)
            .before(VisibilitySystems::VisibilityPropagate)
            .before(VisibilitySystems::CalculateBounds)
            .before(AssetEventSystems),
    );
}

fn spawn_camera(mut commands: Commands) {
    // The art has soft edges already, and multisampling doubles the cost of a frame with no GPU.
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
}

/// Every piece of [`Art`] that has been needed, in one texture, drawn at the size that cells have on screen.
#[derive(Resource, Default)]
struct Atlas {
    image: Handle<Image>,
    side: u32,
    palette: Palette,
    slots: HashMap<Art, u32>,
}

impl Atlas {
    const COLUMNS: u32 = 8;
    /// Keeps one picture from bleeding into the next.
    const GAP: u32 = 2;

    fn corner_of(&self, art: Art) -> UVec2 {
        let index = self.slots.get(&art).copied().unwrap_or(0);
        UVec2::new(index % Self::COLUMNS, index / Self::COLUMNS) * (self.side + Self::GAP) + Self::GAP
    }
}

fn refresh_atlas(
    canvas: Res<Canvas>,
    looks: Res<Looks>,
    mut atlas: ResMut<Atlas>,
    mut images: ResMut<Assets<Image>>,
) {
    // Large art scales down well, which saves drawing it again at every notch of the wheel.
    let side = if canvas.pixels_per_cell > 64 {
        canvas.pixels_per_cell.next_multiple_of(32).min(384)
    } else {
        canvas.pixels_per_cell
    };
    // Art that is no longer on show is not worth drawing at a new size.
    if side != 0 && side != atlas.side {
        atlas.slots.clear();
    }
    let known = atlas.slots.len();
    for Placed { figure, .. } in &canvas.figures {
        let next = atlas.slots.len() as u32;
        atlas.slots.entry(figure.art).or_insert(next);
    }
    if side == 0 || (atlas.side, atlas.palette, atlas.slots.len()) == (side, looks.palette, known) {
        return;
    }
    (atlas.side, atlas.palette) = (side, looks.palette);
    let slots = UVec2::new(Atlas::COLUMNS, (atlas.slots.len() as u32).div_ceil(Atlas::COLUMNS));
    let size = slots * (side + Atlas::GAP) + Atlas::GAP;
    let mut sheet = RgbaImage::new(size.x, size.y);
    for &art in atlas.slots.keys() {
        let corner = atlas.corner_of(art);
        let mut picture = art.draw(looks.palette, side);
        if is_part_of_face(art) {
            picture.pixels_mut().for_each(blend_as_if_in_srgb);
        }
        imageops::replace(&mut sheet, &picture, corner.x.into(), corner.y.into());
    }
    atlas.image = images.add(texture(size, sheet.into_raw(), ImageSampler::linear()));
}

fn is_part_of_face(art: Art) -> bool {
    matches!(art, Art::Eyes(_) | Art::Mouth(_))
}

/// Sprites are blended in linear light, which would make a face that is drawn apart paler than the art's own.
fn blend_as_if_in_srgb(pixel: &mut Rgba<u8>) {
    let (is_light, opacity) = (pixel[0] > 127, f32::from(pixel[3]) / 255.0);
    pixel[3] = (255.0 * if is_light { opacity * opacity.sqrt() } else { opacity * (2.0 - opacity) }) as u8;
}

fn texture(size: UVec2, bytes: Vec<u8>, sampler: ImageSampler) -> Image {
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    Image {
        sampler,
        ..Image::new(
            extent,
            TextureDimension::D2,
            bytes,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        )
    }
}

/// The transform that stretches a unit sprite over `rect`, which is in egui's points.
pub(super) fn covering(
    rect: egui::Rect,
    depth: f32,
    (pixels_per_point, window): (f32, &Window),
) -> Transform {
    let scale = pixels_per_point / window.scale_factor();
    let centre = Vec2::new(rect.center().x, rect.center().y) * scale - window.size() / 2.0;
    Transform::from_xyz(centre.x, -centre.y, depth).with_scale(Vec3::new(
        rect.width() * scale,
        rect.height() * scale,
        1.0,
    ))
}

#[derive(Component)]
struct PooledSprite;

fn show_figures(
    canvas: Res<Canvas>,
    atlas: Res<Atlas>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut sprites: Query<(Entity, &mut Sprite, &mut Transform), With<PooledSprite>>,
    mut commands: Commands,
) {
    let scale = (canvas.pixels_per_point, *window);
    let dress = |Placed { figure, frame }: &Placed| {
        let corner = atlas.corner_of(figure.art).as_vec2();
        let [red, green, blue, alpha] = figure.tint.to_srgba_unmultiplied();
        let depth = f32::from(figure.layer as u8) + if is_part_of_face(figure.art) { 0.5 } else { 0.0 };
        let transform = covering(frame.rect, depth, scale).with_rotation(Quat::from_rotation_z(figure.tilt));
        (
            Some(Rect {
                min: corner + frame.part.min * atlas.side as f32,
                max: corner + frame.part.max * atlas.side as f32,
            }),
            Color::srgba_u8(red, green, blue, alpha),
            transform,
        )
    };

    let mut figures = canvas.figures.iter().map(dress);
    for (entity, mut sprite, mut transform) in &mut sprites {
        let Some((rect, color, placed)) = figures.next() else {
            commands.entity(entity).despawn();
            continue;
        };
        if (sprite.rect, sprite.color, &sprite.image) != (rect, color, &atlas.image) {
            (sprite.rect, sprite.color, sprite.image) = (rect, color, atlas.image.clone());
        }
        transform.set_if_neq(placed);
    }
    let sprite = |rect, color| Sprite {
        image: atlas.image.clone(),
        rect,
        color,
        custom_size: Some(Vec2::ONE),
        ..default()
    };
    let newcomers: Vec<_> =
        figures.map(|(rect, color, transform)| (PooledSprite, sprite(rect, color), transform)).collect();
    if !newcomers.is_empty() {
        commands.spawn_batch(newcomers);
    }
}

/// Shows the canvas's mosaic with this index.
#[derive(Component)]
struct MosaicSprite(usize);

fn show_mosaics(
    mut canvas: ResMut<Canvas>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut images: ResMut<Assets<Image>>,
    mut sprites: Query<(&MosaicSprite, &mut Sprite, &mut Transform, &mut Visibility)>,
    mut commands: Commands,
) {
    let scale = (canvas.pixels_per_point, *window);
    for (index, mosaic) in canvas.mosaics.iter_mut().enumerate() {
        let image = mosaic.fresh.take().map(|texels| {
            images.add(texture(
                mosaic.size,
                texels.iter().flat_map(|texel| texel.to_srgba_unmultiplied()).collect(),
                ImageSampler::nearest(),
            ))
        });
        let placed = mosaic.frame.map(|frame| covering(frame.rect, index as f32 / 100.0, scale));
        let size = mosaic.size.as_vec2();
        let rect = mosaic.frame.map(|frame| Rect { min: frame.part.min * size, max: frame.part.max * size });

        if let Some((_, mut sprite, mut transform, mut visibility)) =
            sprites.iter_mut().find(|(shown, ..)| shown.0 == index)
        {
            visibility.set_if_neq(if placed.is_some() { Visibility::Inherited } else { Visibility::Hidden });
            transform.set_if_neq(placed.unwrap_or_default());
            sprite.rect = rect;
            if let Some(image) = image {
                sprite.image = image;
            }
        } else if let (Some(image), Some(placed)) = (image, placed) {
            commands.spawn((
                MosaicSprite(index),
                Sprite { image, rect, custom_size: Some(Vec2::ONE), ..default() },
                placed,
            ));
        }
    }
}
