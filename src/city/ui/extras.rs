//! What users have added to residents and houses, read without knowing its types.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{CITY_TAB, tools::ToolState};
use crate::{
    behaviour::{BehaviourRegistry, describe::in_words},
    city::{CityStep, HouseData, Houses},
    window::kit::UiSet,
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
}

fn read_extras(world: &World) -> Extras {
    let (houses, hand, data) =
        (world.resource::<Houses>(), world.resource::<ToolState>(), &world.resource::<HouseData>().0);
    let house = hand.inspected(houses);
    let resident = hand.carried.filter(|_| houses.is_vacant(house)).or(houses.resident_at(house));
    let registry = &world.resource::<BehaviourRegistry<CityStep>>().extras;
    let own = resident.into_iter().flat_map(|resident| registry.components_of(world, resident));
    let facts = own.chain(
        data.iter()
            .filter(|_| houses.is_house(house))
            .filter_map(|datum| Some((datum.name, (datum.at)(world, house)?))),
    );
    let facts =
        facts.map(|(name, value)| (name_as_title(name.rsplit('.').next().unwrap_or(name)), in_words(value)));
    Extras { facts: facts.collect() }
}
