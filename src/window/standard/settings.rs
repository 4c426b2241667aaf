//! The left panel: a control for each of a model's parameters.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::session::{ModelIntent, Record, is_shown};
use crate::{
    behaviour::SettingListing,
    grid::fresh_seed,
    language::tr,
    window::{
        kit::{
            UiSet,
            behaviours::parameter_ui,
            fields::{Commit, seed_ui},
            layout::{Regions, footer_ui, panel_ui},
            shortcuts::Action,
            widgets::{button_ui, heading_ui, muted},
        },
        session::{
            PerTab, Tab,
            keyboard::Pressed,
            tabs::{TabInfo, shown_driver},
        },
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        read_settings.pipe(settings_ui).in_set(UiSet::Settings).run_if(is_shown),
    );
}

fn read_settings(world: &World) -> Vec<SettingListing> {
    shown_driver(world).map_or(Vec::new(), |it| it.model().catalogue(world).settings.clone())
}

fn settings_ui(
    In(settings): In<Vec<SettingListing>>,
    mut regions: Regions,
    (tab, shown, records, pressed): (Res<Tab>, Res<TabInfo>, Res<PerTab<Record>>, Res<Pressed>),
    mut intents: MessageWriter<ModelIntent>,
) {
    let (ui, record) = (&mut regions.ui("model settings", |layout| layout.settings), &records[*tab]);
    footer_ui(ui, |ui| {
        let button = button_ui(ui, tr("New world"), ui.available_width(), false);
        if button.on_hover_text(Action::New.hint(tr("With a new seed"))).clicked() || pressed.has(Action::New)
        {
            intents.write(ModelIntent::New { seed: fresh_seed() });
        }
    });
    panel_ui(ui, |ui| {
        ui.label(muted(shown.about.1));
        for (heading, is_start_only) in [(tr("The rules"), false), (tr("The start"), true)] {
            let places = (0..settings.len()).filter(|&place| settings[place].is_start_only == is_start_only);
            let places: Vec<_> = places.collect();
            if is_start_only || !places.is_empty() {
                heading_ui(ui, heading);
            }
            for place in places {
                let (Some(parameter), Some(&(_, before))) =
                    (&settings[place].parameter, record.settings.get(place))
                else {
                    continue;
                };
                let mut value = before;
                ui.push_id((*tab, place), |ui| parameter_ui(ui, parameter, &mut value));
                intents.write_batch(value.filter(|_| value != before).map(|it| ModelIntent::Set(place, it)));
            }
        }
        let mut seed = record.seed;
        if seed_ui(ui, &mut seed, Commit::OnEnter) {
            intents.write(ModelIntent::New { seed });
        }
    });
}
