//! Life and Survival, through the library.

mod entities;
pub mod families;
mod files;
mod golly;
pub mod hashlife;
mod library;
mod naive;
mod rules;
mod survival;

use neighbours::{formats::read_pattern, prelude::*};

pub fn settings(text: &str) -> LifeSettings {
    read_pattern(text).unwrap().life_settings().unwrap()
}

fn life(text: &str) -> Life {
    Life::set_up(&settings(text)).unwrap()
}

fn pattern(cells: &[(i32, i32)]) -> Pattern {
    cells.iter().map(|&(x, y)| Position::new(x, y)).collect()
}

fn population_at(life: &mut Life, step: u64) -> u64 {
    life.run(step - life.board().clock().step()).unwrap();
    life.board().population()
}
