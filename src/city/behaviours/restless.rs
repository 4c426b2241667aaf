//! `restless`: happy residents sometimes move too.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("restless", "Now and then a happy resident moves too")
            .title("Restless")
            .resource(Restless { chance: Share::percent(1) })
            .parameter("chance", "Chance at each step", Share::NONE..=Share::ALL, |own| &mut own.chance)
            .systems(CitySet::Decide, stir)
            .rests_when(|restless: Res<Restless>| restless.chance == Share::NONE),
    );
}

#[derive(Resource, Clone, Reflect)]
struct Restless {
    chance: Share,
}

fn stir(
    restless: Res<Restless>,
    dice: Res<Dice>,
    houses: Res<Houses>,
    mut moods: Query<&mut Mood>,
) -> Result {
    let chosen = dice.cells_with_chance(houses.size(), restless.chance);
    for resident in chosen.into_iter().filter_map(|house| houses.resident_at(house)) {
        let mut mood = moods.get_mut(resident)?;
        if mood.is_happy() {
            mood.set_moving(true);
        }
    }
    Ok(())
}
