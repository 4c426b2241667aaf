//! Sugarscape, after Epstein and Axtell: foragers on two hills of sugar grow unequal in wealth.
//!
//!     cargo run --release --example sugarscape -- sugarscape --window
//!     cargo run --release --example sugarscape -- sweep --model sugarscape --vary vision=1..10

use std::{cmp::Reverse, collections::HashSet};

use neighbours::prelude::*;

fn main() -> ExitCode {
    neighbours::run_with(|app: &mut App| {
        app.add_model(USUAL);
    })
}

/// The settings that hold until a flag or a slider changes them.
pub const USUAL: Sugarscape = Sugarscape {
    founders: 400,
    vision: 6,
    metabolism: 4,
    growback: Growback::Gradual,
    replaces_the_dead: false,
    map: None,
};

const MOST_SUGAR: u32 = 4;
const WEALTH_AT_BIRTH: u32 = 5;

/// The model, which is its own settings.
#[derive(Resource, Clone, Reflect)]
pub struct Sugarscape {
    founders: u32,
    vision: u32,
    metabolism: u32,
    growback: Growback,
    replaces_the_dead: bool,
    map: Option<TextFile>,
}

#[derive(Clone, Copy, PartialEq, Reflect)]
enum Growback {
    Gradual,
    Instant,
}

/// Its agent.
#[derive(Component, Clone, Reflect)]
pub struct Forager {
    vision: u32,
    metabolism: u32,
    wealth: u32,
}

/// The most sugar that a cell can hold.
#[derive(Clone, Copy, Reflect)]
struct Capacity(u32);

#[derive(Clone, Copy, Reflect)]
struct Sugar(u32);

impl Model for Sugarscape {
    const NAME: &str = "sugarscape";
    const DESCRIPTION: &str = "Foragers gather sugar, and grow unequal";
    type Agent = Forager;

    fn define(self) -> impl Into<Definition> {
        let growbacks = [("gradual", Growback::Gradual), ("instant", Growback::Instant)];
        ModelBuilder::new(self)
            .parameter("founders", "Foragers at the start", 1..=2000, |own| &mut own.founders)
            .at_start()
            .parameter("vision", "Best vision at birth", 1..=10, |own| &mut own.vision)
            .parameter("metabolism", "Highest metabolism at birth", 1..=6, |own| &mut own.metabolism)
            .choice("growback", "How sugar grows back", growbacks, |own| &mut own.growback)
            .switch("replace", "Replace the dead", |own| &mut own.replaces_the_dead)
            .file("map", "Each cell's capacity, as rows of digits", |own| &mut own.map)
            .at_start()
            .check(|own| own.checked_size().map(drop))
            .size(Self::size)
            .ground("capacity", capacity)
            .ground("sugar", |In(site): In<Site>, land: Res<PerCell<Capacity>>| Sugar(land[site.cell].0))
            .shaded(0.0..=f64::from(MOST_SUGAR))
            .legend(Colour::Red, "a forager who sees up to 3 cells")
            .legend(Colour::Blue, "a forager who sees further")
            .start(populate)
            .step((grow_back, forage, digest))
            .step(populate.run_if(|model: Res<Self>| model.replaces_the_dead))
            .figure("gini", "Inequality of wealth, from 0 to 1", |all: Query<&Forager>| gini(wealths(all)))
            .figure("foragers", "How many are alive", |all: Query<&Forager>| all.count())
            .figure("wealth", "The sugar that they hold", |all: Query<&Forager>| {
                wealths(all).iter().sum::<u64>()
            })
    }
}

impl Sugarscape {
    fn size(&self) -> Size {
        self.checked_size().unwrap_or(Size::CLASSIC)
    }

    fn checked_size(&self) -> Result<Size, String> {
        let Some(map) = &self.map else { return Ok(Size::CLASSIC) };
        let width = map.text.lines().next().map_or(0, str::len);
        let is_capacity = |mark: char| mark.to_digit(10).is_some_and(|digit| digit <= MOST_SUGAR);
        Size::new(width as u32, map.text.lines().count() as u32)
            .filter(|_| map.text.lines().all(|row| row.len() == width && row.chars().all(is_capacity)))
            .ok_or_else(|| format!("{} must have equal rows of the digits 0 to {MOST_SUGAR}", map.path))
    }
}

/// What the map says, or without one, two round hills.
fn capacity(In(Site { cell, .. }): In<Site>, model: Res<Sugarscape>) -> Capacity {
    if let Some(map) = &model.map {
        let mark = map.text.lines().nth(cell.y as usize).and_then(|row| row.chars().nth(cell.x as usize));
        return Capacity(mark.and_then(|mark| mark.to_digit(10)).unwrap_or(0));
    }
    let [one, other] =
        [ivec2(35, 14), ivec2(14, 35)].map(|peak| peak.distance_squared(ivec2(cell.x, cell.y)));
    Capacity(MOST_SUGAR.saturating_sub(one.min(other).isqrt() as u32 / 6))
}

/// Puts newborns on empty cells, until there are as many foragers as there were founders.
fn populate(
    model: Res<Sugarscape>,
    dice: Res<Dice>,
    all: Query<&Position, With<Forager>>,
    mut commands: Commands,
) {
    let taken: HashSet<_> = all.iter().collect();
    let mut empty: Vec<_> = model.size().positions().filter(|cell| !taken.contains(cell)).collect();
    let mut random = dice.random();
    random.shuffle(&mut empty);
    for cell in empty.into_iter().take((model.founders as usize).saturating_sub(taken.len())) {
        let (vision, metabolism) = (1 + random.below(model.vision), 1 + random.below(model.metabolism));
        let colour = if vision <= 3 { Colour::Red } else { Colour::Blue };
        commands.spawn((Forager { vision, metabolism, wealth: WEALTH_AT_BIRTH }, cell, colour));
    }
}

fn grow_back(model: Res<Sugarscape>, land: Res<PerCell<Capacity>>, mut sugar: ResMut<PerCell<Sugar>>) {
    for (cell, Sugar(level)) in sugar.iter_mut() {
        *level = match model.growback {
            Growback::Gradual => land[cell].0.min(*level + 1),
            Growback::Instant => land[cell].0,
        };
    }
}

/// In a random order, each goes to the nearest of the richest free cells in sight, and harvests it.
fn forage(
    model: Res<Sugarscape>,
    dice: Res<Dice>,
    mut sugar: ResMut<PerCell<Sugar>>,
    mut foragers: Query<(&mut Position, &mut Forager)>,
) {
    let (size, mut random) = (model.size(), dice.random());
    let mut taken: HashSet<_> = foragers.iter().map(|(&cell, _)| cell).collect();
    // A query has no set order, so a shuffle is repeatable only after a sort.
    let mut turns: Vec<_> = foragers.iter_mut().sort::<&Position>().collect();
    random.shuffle(&mut turns);
    for (mut home, mut forager) in turns {
        taken.remove(&*home);
        let mut ways = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        random.shuffle(&mut ways);
        let sight = (0..=forager.vision as i32).flat_map(|distance| ways.map(|way| way * distance));
        let free = sight.map(|offset| size.wrap(home.offset(offset))).filter(|cell| !taken.contains(cell));
        // Of equals `min_by_key` takes the first, which is the nearest.
        *home = free.min_by_key(|&cell| Reverse(sugar[cell].0)).unwrap_or(*home);
        taken.insert(*home);
        forager.wealth += std::mem::take(&mut sugar[*home].0);
    }
}

fn digest(mut foragers: Query<(Entity, &mut Forager)>, mut commands: Commands) {
    for (entity, mut forager) in &mut foragers {
        forager.wealth = forager.wealth.saturating_sub(forager.metabolism);
        if forager.wealth == 0 {
            commands.entity(entity).despawn();
        }
    }
}

fn wealths(foragers: Query<&Forager>) -> Vec<u64> {
    foragers.iter().map(|forager| forager.wealth.into()).collect()
}

/// Half the mean gap between two people's wealth, over the mean wealth. Without any wealth there is none.
pub fn gini(mut wealths: Vec<u64>) -> Option<f64> {
    wealths.sort_unstable();
    let (people, total) = (wealths.len() as f64, wealths.iter().sum::<u64>() as f64);
    let gaps =
        (0..).zip(wealths).map(|(poorer, wealth)| (f64::from(2 * poorer + 1) - people) * wealth as f64);
    (total > 0.0).then(|| gaps.sum::<f64>() / (people * total))
}
