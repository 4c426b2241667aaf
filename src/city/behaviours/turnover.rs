//! `turnover`: some residents leave the city at each step, and newcomers replace them.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city(
            "turnover",
            "Some residents leave at each step, and as many arrive in the starting mix",
        )
        .title("People come and go")
        .resource(Turnover { share: Share::percent(2) })
        .parameter("share", "Share who leave each step", Share::NONE..=Share::ALL, |own| &mut own.share)
        .systems(CitySet::React, come_and_go)
        .rests_when(|turnover: Res<Turnover>, houses: Res<Houses>| turnover.leavers(&houses) == 0),
    );
}

#[derive(Resource, Clone, Reflect)]
struct Turnover {
    share: Share,
}

impl Turnover {
    fn leavers(&self, houses: &Houses) -> usize {
        self.share.part_of(houses.population().into()) as usize
    }
}

/// Whether a share above 0 comes to less than half a resident.
pub(crate) fn rounds_to_nobody(world: &World) -> bool {
    let is_too_small = |it: &Turnover| it.share != Share::NONE && it.leavers(world.resource()) == 0;
    world.get_resource().is_some_and(is_too_small)
}

fn come_and_go(
    (turnover, houses, settings): (Res<Turnover>, Res<Houses>, Res<CitySettings>),
    dice: Res<Dice>,
    mut commands: Commands,
) {
    let (count, mut random) = (turnover.leavers(&houses), dice.random());
    let mut residents: Vec<_> = houses.residents().collect();
    let mut empty: Vec<_> = houses.vacant().collect();
    for _ in 0..count {
        let (home, leaver) = residents.swap_remove(random.below(residents.len() as u32) as usize);
        commands.entity(leaver).despawn();
        empty.push(home);
    }
    // A city that was founded empty has only its present mix to go by.
    let mix = Some(settings.first_populations()).filter(|mix| mix.iter().any(|&count| count > 0));
    let mix = mix.unwrap_or(Colour::ALL.map(|colour| houses.population_of(colour)));
    for _ in 0..count {
        let house = empty.swap_remove(random.below(empty.len() as u32) as usize);
        let ticket = random.below(mix.iter().sum());
        let holds_ticket = |colour: &Colour| mix[..=colour.index()].iter().sum::<u32>() > ticket;
        commands.spawn((Resident, house, Colour::ALL.into_iter().find(holds_ticket).unwrap_or_default()));
    }
}
