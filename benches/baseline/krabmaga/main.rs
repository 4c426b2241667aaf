//! The model of `in_turn.c` in krABMaga, with the same arguments and output.
//!
//! It takes the quickest of the grids, and does without its second buffer, since turns see earlier moves.

use std::{any::Any, error::Error, time::Instant};

use krabmaga::{
    engine::{
        agent::Agent, fields::dense_number_grid_2d::DenseNumberGrid2D, location::Int2D, schedule::Schedule,
        state::State,
    },
    rand::{Rng, SeedableRng, seq::SliceRandom},
    rand_pcg::Pcg64Mcg,
};

struct City {
    grid: DenseNumberGrid2D<bool>,
    homes: Vec<Int2D>,
    random: Pcg64Mcg,
    residents: i32,
    min_alike: i32,
    radius: i32,
    has_moved: bool,
}

impl City {
    fn any_empty(&mut self) -> Int2D {
        loop {
            let [x, y] = [self.grid.width, self.grid.height].map(|side| self.random.random_range(0..side));
            if self.grid.get_value_unbuffered(&Int2D { x, y }).is_none() {
                return Int2D { x, y };
            }
        }
    }

    /// The neighbours who are alike, and all of them.
    fn tally(&self, home: Int2D) -> (i32, i32) {
        let (mine, mut alike, mut occupied) = (self.grid.get_value_unbuffered(&home), -1, -1);
        let around =
            |middle: i32| (middle - self.radius).max(0)..(middle + self.radius + 1).min(self.grid.width);
        for x in around(home.x) {
            for y in around(home.y) {
                let other = self.grid.get_value_unbuffered(&Int2D { x, y });
                alike += i32::from(other == mine);
                occupied += i32::from(other.is_some());
            }
        }
        (alike, occupied)
    }

    fn similarity(&self) -> f64 {
        let tallies = self.homes.iter().map(|&home| self.tally(home)).filter(|tally| tally.1 > 0);
        let shares: Vec<_> =
            tallies.map(|(alike, occupied)| f64::from(alike) / f64::from(occupied)).collect();
        shares.iter().sum::<f64>() / shares.len() as f64
    }
}

/// The schedule cannot shuffle, so an agent is a place in the city's queue, which is shuffled for it.
#[derive(Clone)]
struct Turn(usize);

impl Agent for Turn {
    fn step(&mut self, state: &mut dyn State) {
        let Some(city) = state.as_any_mut().downcast_mut::<City>() else { return };
        let home = city.homes[self.0];
        if city.tally(home).0 < city.min_alike
            && let Some(colour) = city.grid.get_value_unbuffered(&home)
        {
            city.homes[self.0] = city.any_empty();
            city.grid.set_value_location(colour, &city.homes[self.0]);
            city.grid.remove_value_location(&home);
            city.has_moved = true;
        }
    }
}

impl State for City {
    fn init(&mut self, schedule: &mut Schedule) {
        for index in 0..self.residents as usize {
            let home = self.any_empty();
            self.grid.set_value_location(index % 2 == 0, &home);
            self.homes.push(home);
            schedule.schedule_repeating(Box::new(Turn(index)), 0.0, 0);
        }
    }

    fn before_step(&mut self, _: &mut Schedule) {
        self.homes.shuffle(&mut self.random);
        self.has_moved = false;
    }

    fn update(&mut self, _: u64) {}

    fn reset(&mut self) {}

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn as_state(&self) -> &dyn State {
        self
    }

    fn as_state_mut(&mut self) -> &mut dyn State {
        self
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers = std::env::args().skip(1).map(|it| it.parse()).collect::<Result<Vec<i32>, _>>()?;
    let [side, residents, min_alike, radius, steps, runs] = numbers[..] else {
        return Err("usage: in-turn SIDE RESIDENTS MIN_ALIKE RADIUS STEPS RUNS".into());
    };
    let (began, mut similarity) = (Instant::now(), 0.0);
    for run in 0..runs {
        let (grid, random) = (DenseNumberGrid2D::new(side, side), Pcg64Mcg::seed_from_u64(run as u64));
        let mut city =
            City { grid, homes: Vec::new(), random, residents, min_alike, radius, has_moved: true };
        let mut schedule = Schedule::new();
        city.init(&mut schedule);
        while city.has_moved && schedule.step < steps as u64 {
            schedule.step(&mut city);
        }
        similarity += city.similarity();
    }
    println!("{},{}", began.elapsed().as_secs_f64() / f64::from(runs), similarity / f64::from(runs));
    Ok(())
}
