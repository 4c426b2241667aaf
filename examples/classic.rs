//! The classroom exercise: set up a city, print it at steps 0, 2 and 10, and comment.

use neighbours::prelude::*;

fn main() -> Result {
    let mut city = City::set_up(&CitySettings::classic(fresh_seed()))?;
    let mut commentary = Commentary::begin(&city);
    city.print()?;
    for step in 1..=10 {
        city.step()?;
        commentary.observe(&city);
        if step == 2 || step == 10 {
            city.print()?;
        }
    }
    println!("{commentary}");
    Ok(())
}
