mod built_in;
pub mod examples;
mod mistakes;
mod planning;
mod registry;
mod searches;
mod state;
mod utility;

use neighbours::prelude::*;

fn choices(with: &str) -> Vec<Choice> {
    with.split_whitespace().map(|choice| choice.parse().unwrap()).collect()
}

/// The classic city, with the behaviours that `with` lists.
fn classic(seed: u64, threshold: u32, with: &str) -> CitySettings {
    let mut settings = CitySettings::classic(seed);
    (settings.rule.threshold, settings.behaviours) = (Share::percent(threshold), choices(with));
    settings
}

/// The board, and each resident's threshold in reading order.
fn state(city: &City) -> (CityMap, Vec<Share>) {
    let threshold =
        |(_, resident)| city.world().get::<Preference>(resident).unwrap().threshold(city.world().resource());
    (city.map(), city.houses().residents().map(threshold).collect())
}
