//! The true map of a census city, shaded by one group's share of each zone.

use std::sync::Arc;

use bevy::{math::Rect as MapRect, prelude::*};
use bevy_egui::egui::{self, Color32, ColorImage, Rect, Sense, TextureHandle, TextureOptions, Ui, pos2};

use super::zones::ZoneFigures;
use crate::{
    city::{
        Zone,
        census_map::CensusMap,
        map_raster::{bounds_of, point_of, rasterise, shade, whole_and_core},
        zone_counts::ZoneCount,
    },
    grid::Colour,
    language::{percent, tr},
    picture::{BACKDROP, KeyEntry, LOT, Rgb, heat},
    window::kit::{
        fitting::width_of,
        key::key_ui,
        looks::Looks,
        theme::{self, ACCENT, colour32, regular},
        widgets::{muted, segments_ui, target_height},
    },
};

#[derive(Resource, Default)]
pub(super) struct TrueMap {
    /// The census that the rest is about.
    census: Option<Arc<CensusMap>>,
    whole: MapRect,
    core: MapRect,
    /// What is to be in sight. More is, if the panel has another shape.
    subject: MapRect,
    shows_census: bool,
    /// Whether it is beside the board, and not in the panel.
    pub(super) is_large: bool,
    /// The view and the size that `zones` were found for.
    raster: (MapRect, UVec2),
    zones: Vec<Option<Zone>>,
    /// With the shade of each zone that it was painted in.
    texture: Option<(TextureHandle, Vec<Rgb>)>,
}

impl TrueMap {
    /// Starts afresh if the city has another census. A `board_is_vast` if its faces could not be seen anyway.
    pub(super) fn follow(&mut self, census: &Arc<CensusMap>, board_is_vast: bool) {
        if self.census.as_ref() != Some(census) {
            let [whole, core] = whole_and_core(&census.zones);
            *self = Self { whole, core, subject: core, is_large: board_is_vast, ..default() };
        }
        // An equal census from a snapshot takes its place, so that the next comparison is of pointers.
        self.census = Some(census.clone());
    }

    /// The map, in so much `height`, and its controls.
    pub(super) fn ui(&mut self, ui: &mut Ui, height: f32, figures: &mut ZoneFigures, looks: &Looks) {
        let Some(census) = self.census.clone() else { return };
        ui.spacing_mut().item_spacing.y = 4.0;
        let (shades, highest) = self.shades(&census, &figures.counts, figures.focus);
        let (rect, response) =
            ui.allocate_exact_size(egui::vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
        let response = response.on_hover_cursor(egui::CursorIcon::Crosshair);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, tr("The true map")));
        self.navigate(ui, &response);

        // A zone that is pointed at on the board is brought into sight.
        let lit = figures.pointed.and_then(|zone| census.zone(zone));
        let mut view = fitted(self.subject, rect);
        if let Some(far) = lit
            .map(bounds_of)
            .filter(|it| !it.is_empty() && !view.contains(it.center()) && !response.hovered())
        {
            view = fitted(self.subject.union(far), rect);
        }
        let pixels = (vec2(rect.width(), rect.height()) * ui.pixels_per_point().max(2.0))
            .min(Vec2::splat(2048.0))
            .max(Vec2::ONE)
            .as_uvec2();
        let texture = self.paint(ui, &census, (view, pixels), shades);
        let painter = ui.painter_at(rect);
        painter.add(
            egui::epaint::RectShape::filled(rect, 10, Color32::WHITE)
                .with_texture(texture, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0))),
        );

        let on_screen = |point: Vec2| rect.lerp_inside(<[f32; 2]>::from((point - view.min) / view.size()));
        if let Some(zone) = lit {
            for (width, ink) in [(4.0, theme::BACKDROP), (2.0, ACCENT)] {
                for ring in &zone.outline {
                    let points: Vec<_> =
                        ring.iter().chain(ring.first()).map(|corner| on_screen(point_of(corner))).collect();
                    points.array_windows().for_each(|&ends| _ = painter.line_segment(ends, (width, ink)));
                }
            }
            // A small zone would be lost in its own outline.
            let bounds = bounds_of(zone);
            if on_screen(bounds.min).distance(on_screen(bounds.max)) < 16.0 {
                painter.circle_stroke(on_screen(bounds.center()), 14.0, (1.5, ACCENT));
            }
        }
        let zone_at = |point: egui::Pos2| {
            let pixel = (Vec2::from(<[f32; 2]>::from((point - rect.min) / rect.size())) * pixels.as_vec2())
                .as_uvec2()
                .min(pixels - 1);
            self.zones.get((pixel.y * pixels.x + pixel.x) as usize).copied().flatten()
        };
        // A finger leaves no pointer behind, so its zone stays lit until the next touch.
        let is_kept = ui.input(|input| input.has_touch_screen() && !input.any_touches());
        let pointed = response
            .hover_pos()
            .or(response.interact_pointer_pos())
            .map_or(figures.pointed_on_map.filter(|_| is_kept), zone_at);
        if std::mem::replace(&mut figures.pointed_on_map, pointed) != pointed {
            ui.ctx().request_repaint();
        }

        let mut name = census.groups.get(figures.focus.index()).map_or(String::new(), |name| tr(name).into());
        // A long name would push the ramp onto another line.
        if let Some((end, _)) = name.char_indices().nth(9) {
            name.replace_range(end.., "…");
        }
        let top = percent(highest, 0) + if highest < 1.0 { "+" } else { "" };
        ui.scope(|ui| key_ui(ui, &[KeyEntry::Words(name), KeyEntry::Ramp(percent(0.0, 0), top)], looks));
        self.controls_ui(ui);
    }

    fn controls_ui(&mut self, ui: &mut Ui) {
        let is_compact = theme::is_compact(ui);
        let link_ui = |ui: &mut Ui, text| {
            ui.add(egui::Button::new(muted(text).font(regular(12.5))).frame_when_inactive(false)).clicked()
        };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            (ui.spacing_mut().button_padding.x, ui.spacing_mut().interact_size.y) =
                (4.0, target_height(ui, 30.0));
            let options = [(true, tr("Census")), (false, tr("Now"))];
            let widest =
                options.iter().map(|(_, title)| width_of(ui, title, &theme::bold(12.0))).fold(0.0, f32::max);
            let size = egui::vec2((2.0 * widest + 21.0).max(122.0), 30.0);
            ui.allocate_ui(size, |ui| segments_ui(ui, &mut self.shows_census, &options));
            let is_whole = self.subject == self.whole;
            if self.core != self.whole || !is_whole {
                let is_clicked = link_ui(ui, if is_whole { tr("Centre") } else { tr("All") });
                self.subject = if !is_clicked {
                    self.subject
                } else if is_whole {
                    self.core
                } else {
                    self.whole
                };
            }
            self.is_large ^=
                !is_compact && link_ui(ui, if self.is_large { tr("Smaller") } else { tr("Larger") });
        });
    }

    fn navigate(&mut self, ui: &Ui, response: &egui::Response) {
        let (view, rect) = (fitted(self.subject, response.rect), response.rect);
        let in_map = |by: egui::Vec2| vec2(by.x, by.y) * view.width() / rect.width();
        // The wheel zooms the map, and must not also scroll the panel that it is in.
        let wheel = |input: &mut egui::InputState| {
            input.zoom_delta() * (std::mem::take(&mut input.smooth_scroll_delta.y) / 220.0).exp()
        };
        let zoom =
            response.hover_pos().map(|pivot| (ui.input_mut(wheel), view.min + in_map(pivot - rect.min)));
        let (factor, pivot) = zoom.unwrap_or((1.0, view.center()));
        if factor != 1.0 || response.drag_delta() != egui::Vec2::ZERO {
            let factor = factor.min(view.width() / 100.0).max(view.width() / 200_000.0);
            let centre = pivot + (view.center() - pivot) / factor - in_map(response.drag_delta());
            self.subject =
                MapRect::from_center_size(centre.clamp(self.whole.min, self.whole.max), view.size() / factor);
        }
    }

    /// Each zone's colour, by [`Zone::index`], and the share at the top of the ramp. The ramp is the census's, so that it stays still.
    fn shades(&self, census: &CensusMap, now: &[ZoneCount], focus: Colour) -> (Vec<Rgb>, f64) {
        let then =
            census.zones.iter().map(|zone| ZoneCount { houses: 0, residents: zone.people }.share_of(focus));
        let now = now.iter().skip(1).map(|zone| zone.share_of(focus));
        let highest = (then.clone().flatten().fold(0.1, f64::max) * 10.0).ceil() / 10.0;
        let shares: Vec<_> = if self.shows_census { then.collect() } else { now.collect() };
        let shades = shares.into_iter().map(|share| share.map_or(LOT, |share| heat(share / highest)));
        ([BACKDROP].into_iter().chain(shades).collect(), highest)
    }

    fn paint(
        &mut self,
        ui: &Ui,
        census: &CensusMap,
        raster: (MapRect, UVec2),
        shades: Vec<Rgb>,
    ) -> egui::TextureId {
        if std::mem::replace(&mut self.raster, raster) != raster {
            (self.zones, self.texture) = (rasterise(&census.zones, raster.0, raster.1), None);
        }
        self.texture.take_if(|(_, painted)| *painted != shades);
        let (zones, width) = (&self.zones, raster.1.x as usize);
        let paint = || {
            let pixels = shade(zones, width, &shades).into_iter().map(colour32).collect();
            let image = ColorImage::new([width, zones.len() / width], pixels);
            (ui.ctx().load_texture("true map", image, TextureOptions::LINEAR), shades.clone())
        };
        self.texture.get_or_insert_with(paint).0.id()
    }
}

/// The least view that has the shape of `rect` and shows all of `subject`.
fn fitted(subject: MapRect, rect: Rect) -> MapRect {
    let shape = vec2(rect.width(), rect.height()).max(Vec2::ONE);
    MapRect::from_center_size(subject.center(), shape * (subject.size().max(Vec2::ONE) / shape).max_element())
}
