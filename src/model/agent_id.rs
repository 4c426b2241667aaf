//! A number for each agent, and random numbers that are its own.

use bevy::prelude::*;

use crate::{behaviour::Dice, grid::Random};

/// Tells an agent from every other of its run. Each is given the next as it is spawned, from 0.
///
/// Unlike an [`Entity`], it lasts through rewinding and saving. Sort by it where agents take turns.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
#[component(immutable)]
pub struct AgentId(u64);

impl AgentId {
    /// How many agents were spawned before this one.
    pub const fn number(self) -> u64 {
        self.0
    }
}

impl Dice {
    /// This step's stream for one agent. Agents that share a cell would share its [`random_at`](Self::random_at).
    pub fn random_for(&self, agent: AgentId) -> Random {
        self.random_for_number(agent.0)
    }
}

#[derive(Resource, Clone, Default, Reflect)]
pub(super) struct AgentsSpawned(u64);

/// A restore goes on to put back the saved numbers and the saved count.
pub(super) fn number_agent<Agent: Component>(
    added: On<Add, Agent>,
    unnumbered: Query<(), Without<AgentId>>,
    spawned: Option<ResMut<AgentsSpawned>>,
    mut commands: Commands,
) {
    if let Some(mut spawned) = spawned.filter(|_| unnumbered.contains(added.entity)) {
        commands.entity(added.entity).try_insert_if_new(AgentId(spawned.0));
        spawned.0 += 1;
    }
}
