//! The settings of a census as a link.

use crate::{census::CensusSettings, grid::Neighbourhood, life::CellRule, text::Link};

pub(super) fn link(settings: &CensusSettings) -> Link {
    Link::default()
        .with("tab", "census")
        .with_each("rule", settings.rules.iter().map(|&rule| settings.in_force(rule)))
        .with("size", settings.size)
        .with("steps", settings.steps)
        .with("box", settings.box_side)
}

pub(super) fn read_link(link: &mut Link) -> Result<CensusSettings, String> {
    let (usual, rules) = (CensusSettings::default(), link.take_each::<CellRule>("rule")?);
    if rules.len() > Neighbourhood::ALL.len() {
        return Err(format!("the Census tab has room for {} rules", Neighbourhood::ALL.len()));
    }
    Ok(CensusSettings {
        cell_rule: rules.iter().copied().find(|rule| rule.as_life_rule().is_none()),
        rules: if rules.is_empty() {
            usual.rules
        } else {
            rules.iter().map(|it| it.counts().unwrap_or_default()).collect()
        },
        size: link.take("size")?.unwrap_or(usual.size),
        steps: link.take("steps")?.unwrap_or(usual.steps),
        box_side: link.take("box")?.unwrap_or(usual.box_side),
        names_objects: false,
    })
}
