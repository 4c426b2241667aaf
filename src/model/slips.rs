//! Warns of slips in a user's model that would otherwise give wrong results without a word.

use std::any::TypeId;

use bevy::prelude::*;

use super::Model;
use crate::{
    grid::{Position, Size},
    platform::warn_once,
};

/// `kept` is the types of the components that snapshots hold.
pub(super) fn warn_of_slips<M: Model>(world: &World, size: Size, kept: &[TypeId]) {
    for slip in unkept_components::<M>(world, kept).into_iter().chain(stray_agent::<M>(world, size)) {
        warn_once(format!("in {}, {slip}", M::NAME));
    }
}

fn unkept_components<M: Model>(world: &World, kept: &[TypeId]) -> Vec<String> {
    let agent = world.component_id::<M::Agent>();
    let archetypes =
        world.archetypes().iter().filter(|it| !it.is_empty() && agent.is_some_and(|id| it.contains(id)));
    let components =
        archetypes.flat_map(|it| it.components()).filter_map(|&id| world.components().get_info(id));
    let unkept = components.filter(|info| !info.type_id().is_some_and(|id| kept.contains(&id)));
    let advice = |name: String| {
        format!(
            "agents have `{name}`, which rewinding and saving would lose: add `.keep_component::<{name}>(\"{}\")`",
            name.to_lowercase()
        )
    };
    unkept.map(|info| advice(info.name().shortname().to_string())).collect()
}

fn stray_agent<M: Model>(world: &World, size: Size) -> Option<String> {
    let mut agents = world.try_query_filtered::<Option<&Position>, With<M::Agent>>()?;
    let stray = agents.iter(world).find(|cell| cell.is_none_or(|&cell| !size.contains(cell)))?;
    Some(match stray {
        Some(_) => "an agent is off the board, and is not drawn: use `Size::wrap` or `Size::contains`".into(),
        None => "an agent has no `Position`, and is not drawn".into(),
    })
}
