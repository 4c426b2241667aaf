//! `logit`: everyone weighs home and a few empty houses, and is likelier to take a better one.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let shapes = [("step", Shape::Step), ("linear", Shape::Linear), ("peaked", Shape::Peaked)];
    app.add_behaviour(
        Behaviour::city(
            "logit",
            "Everyone weighs home and a few empty houses, and is likelier to take a better one",
        )
        .title("Weigh it up (logit)")
        .settings(Logit { beta: 5.0, utility: Shape::Linear, choices: 10 })
        .parameter("beta", "How much better counts (beta)", 0.0..=100.0, |own| &mut own.beta)
        .choice("utility", "Utility of the share alike", shapes, |own| &mut own.utility)
        .parameter("choices", "Empty houses weighed", 1..=1000, |own| &mut own.choices)
        .term("alikeness", alikeness)
        .moves_the_happy(|| Share::ALL)
        .chooser(choose),
    );
}

#[derive(Resource, Clone)]
struct Logit {
    beta: f64,
    utility: Shape,
    choices: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Step,
    Linear,
    Peaked,
}

fn alikeness(In(question): In<Question<Entity>>, logit: Res<Logit>, happiness: Happiness) -> f64 {
    let share = question.tally.share_alike().map_or(0.0, Share::fraction);
    match logit.utility {
        Shape::Step => happiness.at(question.resident, question.house).is_some_and(|it| it.is_happy()).into(),
        Shape::Linear => share,
        Shape::Peaked => 1.0 - (2.0 * share - 1.0).abs(),
    }
}

/// Takes each house with a probability in proportion to exp(beta × utility).
fn choose(
    In(mut mover): In<Mover>,
    logit: Res<Logit>,
    utility: Utility,
    mut search: Search,
) -> Option<Position> {
    let (resident, home) = (mover.resident, mover.home);
    let houses = (0..logit.choices).map_while(|_| search.at_random(&mut mover)).chain([home]);
    let mut options: Vec<_> = houses.map(|house| (house, utility.at(resident, house))).collect();
    // Weights are taken against the best, so that none overflows.
    let best = options.iter().map(|&(_, utility)| utility).fold(f64::MIN, f64::max);
    let mut total = 0.0;
    for (_, value) in &mut options {
        total += libm::exp(logit.beta * (*value - best));
        *value = total;
    }
    let ticket = mover.random.fraction() * total;
    options.into_iter().find(|&(_, up_to)| ticket < up_to).map(|(house, _)| house)
}
