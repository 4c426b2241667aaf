//! What users have added to residents and houses, read without knowing its types.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Color32};

use super::{CITY_TAB, tools::ToolState};
use crate::{
    behaviour::{
        BehaviourRegistry,
        describe::{as_number, in_words},
    },
    city::{CityStep, HouseData, Houses},
    grid::Position,
    window::{
        board::BoardPointer,
        kit::{
            UiSet,
            theme::{BACKDROP, MUTED},
        },
    },
    words::name_as_title,
};

pub(super) fn plugin(app: &mut App) {
    let keep = |In(extras), mut kept: ResMut<Extras>| *kept = extras;
    app.init_resource::<Extras>().init_resource::<HouseData>().add_systems(
        EguiPrimaryContextPass,
        read_extras.pipe(keep).after(UiSet::Tools).before(UiSet::Readout).run_if(resource_equals(CITY_TAB)),
    );
}

#[derive(Resource, Default)]
pub(super) struct Extras {
    /// The names and values of what the inspected house and its resident have.
    pub(super) facts: Vec<(String, String)>,
    /// The house data that colours the ground.
    pub(super) shaded_by: Option<&'static str>,
    pub(super) shades: Vec<(Position, Color32)>,
}

fn read_extras(world: &World) -> Extras {
    let (houses, hand, data) =
        (world.resource::<Houses>(), world.resource::<ToolState>(), &world.resource::<HouseData>().0);
    let house = hand.inspected(houses);
    let resident = hand.carried.filter(|_| houses.is_vacant(house)).or(houses.resident_at(house));
    let registry = &world.resource::<BehaviourRegistry<CityStep>>().extras;
    let own = resident.into_iter().flat_map(|resident| registry.components_of(world, resident));
    let facts = own.chain(data.iter().filter_map(|datum| Some((datum.name, (datum.at)(world, house)?))));
    let facts =
        facts.map(|(name, value)| (name_as_title(name.rsplit('.').next().unwrap_or(name)), in_words(value)));
    let mut extras = Extras { facts: facts.collect(), ..default() };

    let projection = &world.resource::<BoardPointer>().projection;
    let in_view = projection.visible().intersect(&houses.size().into());
    for datum in data.iter().filter(|_| projection.suits_sprites(in_view.area())) {
        let levels = in_view.cells().map_while(|house| Some((house, as_number((datum.at)(world, house)?)?)));
        let levels: Vec<_> = levels.collect();
        let (low, high) =
            levels.iter().fold((f64::MAX, f64::MIN), |(low, high), &(_, it)| (low.min(it), high.max(it)));
        if high > low {
            let shade = |level: f64| BACKDROP.lerp_to_gamma(MUTED, ((level - low) / (high - low)) as f32);
            extras.shades = levels.into_iter().map(|(house, level)| (house, shade(level))).collect();
            extras.shaded_by = Some(datum.name);
            break;
        }
    }
    extras
}
