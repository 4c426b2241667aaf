//! `restless`: happy residents sometimes move too.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("restless", "Now and then a happy resident moves too")
            .title("Restless")
            .resource(Restless { chance: Share::percent(1) })
            .parameter("chance", "Chance at each turn", Share::NONE..=Share::ALL, |own| &mut own.chance)
            .moves_the_happy(|restless: Res<Restless>| restless.chance)
            .rests_when(|restless: Res<Restless>| restless.chance == Share::NONE),
    );
}

#[derive(Resource, Clone, Reflect)]
struct Restless {
    chance: Share,
}
