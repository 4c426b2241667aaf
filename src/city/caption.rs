//! The words under a picture of a city.

use bevy::prelude::*;

use super::{CityClock, CityMeasures, CityRule, CityStep, Houses};
use crate::{
    behaviour::BehaviourRegistry,
    grid::Neighbourhood,
    language::{Figure, tr, trf},
    picture::Caption,
};

pub(super) fn caption(world: &World) -> Caption {
    let (rule, measures) = (world.resource::<CityRule>(), world.resource::<CityMeasures>());
    let wish = match world.resource::<BehaviourRegistry<CityStep>>().overrides("threshold") {
        true => tr("Each resident has a threshold of their own").into(),
        false => trf!("Happy when at least {share} of neighbours are alike", share = rule.threshold),
    };
    let least = (rule.min_alike != CityRule::default().min_alike)
        .then(|| trf!("at least {number} alike", number = rule.min_alike));
    let neighbourhood =
        Some(world.resource::<Houses>().neighbourhood()).filter(|&it| it != Neighbourhood::Moore);
    let neighbourhood =
        neighbourhood.map(|it| trf!("{number} houses are neighbours", number = it.cell_count()));

    let percent = |share: Option<f64>| share.map(|share| Figure::percent(share, 0));
    let moment = [
        Some(trf!("Step {step}", step = world.resource::<CityClock>().step())),
        percent(measures.similarity).map(|share| trf!("{share} alike", share = share)),
        percent(measures.chance_similarity).map(|share| trf!("{share} by chance", share = share)),
        percent(measures.happy_share()).map(|share| trf!("{share} happy", share = share)),
    ];
    Caption {
        rule: [Some(wish), least, neighbourhood].into_iter().flatten().collect(),
        moment: moment.into_iter().flatten().collect(),
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        city::{CITY, City, CitySettings, formats::read_city},
        grid::{Edges, Share},
    };

    #[test]
    fn it_gives_the_rule_its_behaviours_and_the_figures() {
        // The reds have 2 of 3 alike, and the green has none: 50% on average.
        let start = Some(read_city("RR\nRG", None).unwrap().map);
        let behaviours = vec!["nearest".parse().unwrap()];
        let mut settings =
            CitySettings { start, edges: Edges::Walls, behaviours, ..CitySettings::classic(0) };
        (settings.rule.threshold, settings.rule.min_alike) = (Share::percent(40), 2);
        let caption = CITY.caption(City::set_up(&settings).unwrap().world(), []);
        assert_eq!(
            caption.rule,
            ["Happy when at least 40% of neighbours are alike", "at least 2 alike", "with nearest"]
        );
        assert_eq!(caption.moment, ["Step 0", "50% alike", "50% by chance", "75% happy"]);
    }
}
