//! `varied`: each resident has a random threshold of their own.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let any = || Share::NONE..=Share::ALL;
    let mut varied =
        Behaviour::city("varied", "Each resident draws a threshold of their own, once, from a range")
            .title("Varied preferences")
            .resource(Varied { low: Share::percent(10), high: Share::percent(50), by_colour: default() })
            .parameter("low", "Lowest threshold", any(), |own| &mut own.low)
            .parameter("high", "Highest threshold", any(), |own| &mut own.high);
    for (colour, ends) in BY_COLOUR.into_iter().enumerate() {
        for (end, (name, label)) in ends.into_iter().enumerate() {
            varied = varied.parameter(name, label, any(), move |own| &mut own.by_colour[colour][end]);
        }
    }
    app.add_behaviour(
        varied
            .check(ranges_run_upwards)
            .overrides("threshold")
            .set_up(forget_own_preferences)
            .on_arrival(draw)
            .tear_down(forget_own_preferences),
    );
}

const BY_COLOUR: [[(&str, &str); 2]; Colour::ALL.len()] = [
    [("red-low", "Lowest for red"), ("red-high", "Highest for red")],
    [("green-low", "Lowest for green"), ("green-high", "Highest for green")],
    [("blue-low", "Lowest for blue"), ("blue-high", "Highest for blue")],
    [("yellow-low", "Lowest for yellow"), ("yellow-high", "Highest for yellow")],
    [("purple-low", "Lowest for purple"), ("purple-high", "Highest for purple")],
    [("orange-low", "Lowest for orange"), ("orange-high", "Highest for orange")],
];

#[derive(Resource, Clone, Reflect)]
struct Varied {
    low: Share,
    high: Share,
    /// Each colour's own `low` and `high`, where they are given.
    by_colour: [[Option<Share>; 2]; Colour::ALL.len()],
}

impl Varied {
    fn ends(&self, colour: Colour) -> (Share, Share) {
        let [low, high] = self.by_colour[colour.index()];
        (low.unwrap_or(self.low), high.unwrap_or(self.high))
    }
}

fn ranges_run_upwards(varied: &Varied) -> Result<(), String> {
    Colour::ALL.into_iter().try_for_each(|colour| {
        let (low, high) = varied.ends(colour);
        let whose =
            if (low, high) == (varied.low, varied.high) { "".into() } else { format!(" for {colour}") };
        if low > high { Err(format!("low{whose} is {low}, which is above high at {high}")) } else { Ok(()) }
    })
}

fn draw(varied: Res<Varied>, dice: Res<Dice>, mut residents: Query<(&Position, &Colour, &mut Preference)>) {
    for (&home, colour, mut preference) in &mut residents {
        if *preference == Preference::COMMON {
            let (low, high) = varied.ends(*colour);
            *preference = Preference::own(dice.random_at(home).share_between(low, high));
        }
    }
}

pub(super) fn forget_own_preferences(mut preferences: Query<&mut Preference>) {
    preferences.iter_mut().for_each(|mut preference| *preference = Preference::COMMON);
}
