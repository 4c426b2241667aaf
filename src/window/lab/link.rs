//! A sweep as a link.

use bevy::prelude::*;

use super::state::Lab;
use crate::{
    lab::{Axis, LabPlan},
    model::{Models, Opening},
    text::Link,
};

const MOST_RUNS: u32 = 1000;

pub(super) fn link(world: &World) -> Link {
    let Lab { plan, figure, .. } = world.resource();
    let varied = plan.varied.iter().map(|(setting, values)| format!("{}={values}", setting.name()));
    Link::default()
        .with("tab", LabPlan::TAB)
        .with_setup(plan.model, &plan.base)
        .with_each("vary", varied)
        .with("runs", plan.runs)
        .with("steps", plan.steps)
        .with_each("over-time", plan.is_over_time.then_some(true))
        .with("measure", figure)
}

pub(super) fn read_link(world: &World, link: &mut Link) -> Result<Opening, String> {
    let model = link.take_model(world.resource::<Models>())?.ok_or("it names no model")?;
    let catalogue = model.catalogue(world);
    let read_axis = |text: String| {
        let axis = Axis::read(&text, catalogue)?;
        if axis.names_a_file(catalogue) {
            return Err(format!("{} is a file, which a link cannot vary", axis.name));
        }
        Ok((axis.setting, axis.values))
    };
    let varied: Vec<_> = link.take_each("vary")?.into_iter().map(read_axis).collect::<Result<_, _>>()?;
    let usual = LabPlan::over(model, "", "", 0);
    let (runs, steps) =
        (link.take("runs")?.unwrap_or(usual.runs), link.take("steps")?.unwrap_or(usual.steps));
    if !(1..=2).contains(&varied.len()) || !(1..=MOST_RUNS).contains(&runs) {
        return Err(format!("the Lab varies one or two settings, with 1 to {MOST_RUNS} runs at each value"));
    }
    let mut figures =
        model.columns().0.iter().map(|it| it.name).chain(catalogue.measures.iter().map(|it| it.name));
    let find =
        |name: String| figures.find(|&known| known == name).ok_or(format!("there is no measure {name:?}"));
    let figure = link.take("measure")?.map(find).transpose()?.unwrap_or_default();
    let is_over_time = link.take("over-time")?.unwrap_or(false);
    Ok(LabPlan { model, base: link.take_setup(model, catalogue)?, varied, runs, steps, is_over_time, figure }
        .into())
}
