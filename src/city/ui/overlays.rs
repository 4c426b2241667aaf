//! The menu of layers, the key under the board, and keeping the scenery on screen up to date.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui, UiBuilder, vec2},
};

use super::CITY_TAB;
use crate::{
    city::{
        CityMeasures,
        layers::layer_names,
        marks::{Marks, take_marks},
        scenery::Scenery,
    },
    language::{localised, tr, trf},
    picture::{KeyEntry, LayerChoice, Overlays},
    window::{
        board::{BoardPointer, View},
        kit::{
            UiSet,
            key::key_ui,
            layout::Regions,
            looks::Looks,
            modal::fit_width,
            widgets::{heading_ui, muted, toggle_ui},
        },
        session::{PerTab, clock::attempt},
    },
    words::name_as_title,
};

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<CityMeasures>.or_eager(resource_changed::<Overlays>);
    app.init_resource::<Overlays>()
        .init_resource::<ShownScenery>()
        .add_systems(Update, refresh.run_if(resource_equals(CITY_TAB).and_then(is_stale)))
        .add_systems(
            EguiPrimaryContextPass,
            key_strip_ui.in_set(UiSet::Readout).run_if(resource_equals(CITY_TAB)),
        );
}

#[derive(Resource, Default, Deref)]
pub(super) struct ShownScenery {
    #[deref]
    scenery: Scenery,
    /// It changes when the ground does.
    pub(super) revision: u64,
    layer_names: Vec<String>,
    has_marks: bool,
}

fn refresh(world: &mut World) {
    attempt(world, |world| Ok(take_marks(world)?));
    let (scenery, before) = (Scenery::of(world), world.resource::<ShownScenery>());
    world.insert_resource(ShownScenery {
        revision: before.revision + u64::from(!scenery.has_ground_of(before)),
        scenery,
        layer_names: layer_names(world),
        has_marks: world.get_resource::<Marks>().is_some_and(|marks| !marks.key.is_empty()),
    });
}

impl ShownScenery {
    /// The menu of layers. From `is_far` a resident covers their house, so choosing a layer hides them.
    pub(super) fn menu_ui(&self, ui: &mut Ui, mut overlays: Overlays, is_far: bool) -> Overlays {
        fit_width(ui, 230.0);
        heading_ui(ui, tr("Colour the ground by"));
        egui::ScrollArea::vertical().max_height(ui.ctx().viewport_rect().height() * 0.5).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                for name in [None].into_iter().chain(self.layer_names.iter().map(Some)) {
                    let is_shown = name == self.layer.as_ref().map(|layer| &layer.name);
                    if ui
                        .selectable_label(
                            is_shown,
                            name.map_or(tr("Nothing").into(), |it| layer_title(&name_as_title(it))),
                        )
                        .clicked()
                    {
                        overlays.layer = name.cloned().map_or(LayerChoice::None, LayerChoice::Named);
                        overlays.hides_residents = name.is_some() && (is_far || overlays.hides_residents);
                    }
                }
            });
        });
        toggle_ui(ui, tr("Hide the residents"), &mut overlays.hides_residents);
        if self.has_marks {
            toggle_ui(ui, tr("Hide marks and ties"), &mut overlays.hides_marks);
        }
        ui.label(muted(tr("Pictures and animations show the same.")).size(12.5));
        overlays
    }
}

fn layer_title(english: &str) -> String {
    match english {
        "Share alike" => tr("Share alike").into(),
        "Happy" => tr("Happy").into(),
        _ if let Some(group) = english.strip_prefix("Share ") => trf!("Share {group}", group = tr(group)),
        _ => tr(english).into(),
    }
}

/// The scenery's own key is in English, since pictures share it.
fn translated(entry: KeyEntry) -> KeyEntry {
    match entry {
        KeyEntry::Words(title) => KeyEntry::Words(layer_title(&title)),
        KeyEntry::Figure(art, name) => KeyEntry::Figure(art, tr(&name).into()),
        KeyEntry::Swatch(paint, name) => KeyEntry::Swatch(paint, localised(tr(&name))),
        KeyEntry::Ramp(low, high) => KeyEntry::Ramp(localised(low), localised(high)),
    }
}

fn key_strip_ui(
    mut regions: Regions,
    (scenery, stage, looks): (Res<ShownScenery>, Res<BoardPointer>, Res<Looks>),
    mut views: ResMut<PerTab<View>>,
    mut width: Local<f32>,
) {
    let mut key: Vec<_> = scenery.key().into_iter().map(translated).collect();
    key.extend(scenery.hides_residents.then(|| KeyEntry::Words(tr("(residents are hidden)").into())));
    let mut height = 0.0;
    if !key.is_empty() {
        // It is centred by the width that it had in the last pass.
        let margin =
            ((stage.footer.width() - *width) / 2.0 - 2.0).clamp(8.0, stage.footer.width().max(16.0) / 2.0);
        let room = stage.footer.with_min_x(stage.footer.left() + margin).translate(vec2(0.0, 2.0));
        let mut ui = regions.ui("key", |_| stage.footer);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(room));
        let size = key_ui(&mut ui, &key, &looks).rect.size();
        (*width, height) = (if size.y > 30.0 { f32::INFINITY } else { size.x }, (size.y + 6.0).min(90.0));
    }
    if std::mem::replace(&mut views[CITY_TAB].footer, height) != height {
        regions.context().request_repaint();
    }
}
