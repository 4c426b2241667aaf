mod naive;
mod reference;

use neighbours::prelude::*;

fn settings(rule: &str, size: &str, steps: u64, box_side: u32) -> CensusSettings {
    let mut settings = CensusSettings::default();
    (settings.rules, settings.size) = (vec![rule.parse().unwrap()], size.parse().unwrap());
    (settings.steps, settings.box_side) = (steps, box_side);
    settings
}
