//! Some residents work in the city, and want to live near their work. Their journeys are drawn as ties.
//!
//!     cargo run --release --example commute -- city --with commute --size 30 --window
//!     cargo run --release --example commute -- city --with commute --size 30 --out commute.gif

use neighbours::prelude::*;

fn main() -> ExitCode {
    neighbours::run_with(plugin)
}

/// Registers the behaviour.
pub fn plugin(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("commute", "One resident in twenty wants to live near their work")
            .settings(Commute { longest: 8 })
            .parameter("longest", "Longest journey", 1..=50, |own| &mut own.longest)
            .component("work", find_work)
            .condition("my work is too far away", is_near_work)
            .marks("journeys", journeys),
    );
}

#[derive(Resource, Clone)]
struct Commute {
    longest: u32,
}

/// Where a resident works, if they do.
#[derive(Component, Clone, Copy, PartialEq, Reflect)]
struct Work(Option<Position>);

fn find_work(In(mut newcomer): In<Newcomer>, houses: Res<Houses>) -> Work {
    let (width, height) = (houses.size().width() as i32, houses.size().height() as i32);
    let offices = [Position::new(width / 4, height / 3), Position::new(3 * width / 4, 2 * height / 3)];
    Work(newcomer.random.pick(&offices).copied().filter(|_| newcomer.random.chance(Share::percent(5))))
}

fn is_near_work(In(question): In<Question<Work>>, commute: Res<Commute>, houses: Res<Houses>) -> bool {
    question.resident.0.is_none_or(|office| houses.distance(question.house, office) <= commute.longest)
}

fn journeys(residents: Query<(&Position, &Work)>) -> Vec<Mark> {
    let workers = residents.iter().filter_map(|(&home, work)| Some((home, work.0?)));
    let marks =
        workers.flat_map(|(home, office)| [Mark::tie(home, office), Mark::ring(home), Mark::dot(office)]);
    marks.map(|mark| mark.painted(255, 150, 220)).collect()
}
