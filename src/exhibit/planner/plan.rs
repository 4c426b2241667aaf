//! What has been built so far, and what a tap on the board does to it.

use bevy::prelude::*;

use super::tool::{Building, Tool, cost_of};
use crate::{
    behaviour::Places,
    city::{Houses, span},
    exhibit::page::{ToolCard, Tray},
    grid::{CellRect, Position},
};

pub(super) struct Plan {
    pub(super) buildings: Vec<Building>,
    /// The buildings before each change.
    earlier: Vec<Vec<Building>>,
    tools: Vec<Tool>,
    pub(super) tool: Tool,
    /// Whether `tool` has been chosen since the last tap.
    is_chosen: bool,
    /// In coins, if they are limited.
    budget: Option<u32>,
    /// What a tap would build where the pointer is.
    pub(super) preview: Option<Building>,
}

/// Why a tap has built nothing, by the name of its text.
pub(super) type Refusal = &'static str;

impl Plan {
    pub(super) fn new(tools: &[Tool], budget: Option<u32>) -> Self {
        let tool = tools.first().copied().unwrap_or(Tool::School);
        Self {
            buildings: Vec::new(),
            earlier: Vec::new(),
            tools: tools.into(),
            tool,
            is_chosen: false,
            budget,
            preview: None,
        }
    }

    pub(super) fn coins_left(&self) -> Option<u32> {
        self.budget.map(|budget| budget - cost_of(&self.buildings))
    }

    pub(super) fn can_afford(&self, tool: Tool) -> bool {
        let has_room = self.buildings.iter().filter(|it| it.tool == tool).count() < Places::MOST;
        has_room && self.coins_left().is_none_or(|left| tool.cost() <= left)
    }

    pub(super) fn is_spent(&self) -> bool {
        !self.tools.iter().any(|&tool| self.can_afford(tool))
    }

    pub(super) fn choose(&mut self, name: &str) {
        self.tool = self.tools.iter().copied().find(|tool| tool.name() == name).unwrap_or(self.tool);
        self.is_chosen = true;
    }

    /// The buildings and the preview.
    pub(super) fn shown(&self) -> Vec<Building> {
        self.buildings.iter().copied().chain(self.preview).collect()
    }

    fn standing_on(&self, cell: Position, houses: &Houses) -> Option<usize> {
        self.buildings.iter().position(|building| cells_of(building, houses).contains(&cell))
    }

    /// The chosen tool on the site that is closest to `cell`, since a finger is wider than a house.
    fn building_near(&self, cell: Position, houses: &Houses) -> Result<Building, Refusal> {
        if !self.can_afford(self.tool) {
            return Err(if self.budget.is_some() { "planner.no-coins" } else { "planner.too-many" });
        }
        let is_free =
            |&site: &Position| self.tool.fits(site, houses) && self.standing_on(site, houses).is_none();
        let sites = CellRect::from(cell).grown(2).cells().filter(is_free);
        let site = sites.min_by_key(|site| ivec2(site.x - cell.x, site.y - cell.y).length_squared());
        let refusal = if self.tool == Tool::Bridge { "planner.no-water" } else { "planner.no-room" };
        Ok(Building { tool: self.tool, site: site.ok_or(refusal)? })
    }

    pub(super) fn aim(&mut self, cell: Option<Position>, houses: &Houses) {
        let cell = cell.filter(|&cell| self.standing_on(cell, houses).is_none());
        self.preview = cell.and_then(|cell| self.building_near(cell, houses).ok());
    }

    /// Takes back what stands on `cell`, and holds its tool unless another has just been chosen. Or else builds.
    pub(super) fn tap(&mut self, cell: Position, houses: &Houses) -> Result<(), Refusal> {
        let before = self.buildings.clone();
        match self.standing_on(cell, houses) {
            Some(index) if self.is_chosen => _ = self.buildings.remove(index),
            Some(index) => self.tool = self.buildings.remove(index).tool,
            None => self.buildings.push(self.building_near(cell, houses)?),
        }
        self.earlier.push(before);
        // Whoever can afford only another tool would have to choose it next.
        let affordable =
            [self.tool].into_iter().chain(self.tools.clone()).find(|&tool| self.can_afford(tool));
        (self.tool, self.preview, self.is_chosen) = (affordable.unwrap_or(self.tool), None, false);
        Ok(())
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub(super) fn undo(&mut self) {
        self.buildings = self.earlier.pop().unwrap_or_default();
    }

    pub(super) fn tray(&self, houses: &Houses) -> Tray {
        let card = |&tool: &Tool| ToolCard {
            name: tool.name(),
            sign: tool.sign(),
            cost: self.budget.map(|_| tool.cost()),
            is_affordable: self.can_afford(tool),
        };
        Tray {
            cards: self.tools.iter().map(card).collect(),
            chosen: self.tool.name(),
            coins: self.coins_left().zip(self.budget),
            built: self.buildings.iter().flat_map(|building| cells_of(building, houses)).collect(),
        }
    }
}

pub(super) fn cells_of(building: &Building, houses: &Houses) -> Vec<Position> {
    if building.tool == Tool::Bridge { span(building.site, houses) } else { vec![building.site] }
}
