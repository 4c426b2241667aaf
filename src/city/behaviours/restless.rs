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

fn stir(restless: Res<Restless>, dice: Res<Dice>, mut residents: Query<(&Position, &mut Mood)>) {
    for (&home, mut mood) in &mut residents {
        if mood.is_happy() && dice.random_at(home).chance(restless.chance) {
            mood.set_moving(true);
        }
    }
}
