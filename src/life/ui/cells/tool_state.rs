//! The tool in use on a board of cells, and what it holds.

use bevy::math::I64Vec2;

use crate::{
    grid::{CellRect, Position},
    life::editing::Clip,
    window::board::BoardPointer,
};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Tool {
    Move,
    #[default]
    Draw,
    Erase,
    Select,
}

#[derive(Default)]
pub(crate) struct ToolState {
    pub(super) tool: Tool,
    pub(super) selection: Option<CellRect>,
    /// While there is one, a click stamps it, whatever the tool.
    pub(super) clip: Option<Clip>,
    clips_held: u64,
    /// Where the present drag began.
    pub(super) anchor: Option<Position>,
    /// Whether the present stroke brings to life or kills, once it has touched the board.
    pub(super) stroke: Option<bool>,
    pub(super) hovered: Option<Position>,
    pub(super) tapped: Option<Position>,
}

impl ToolState {
    /// The cell that is being asked about.
    pub(crate) fn inspected(&self) -> Option<Position> {
        self.hovered.or(self.tapped)
    }

    /// The same, unless the pointer is busy with something else.
    pub(crate) fn asked_about(&self) -> Option<Position> {
        self.inspected().filter(|_| self.clip.is_none() && self.tool != Tool::Select && self.stroke.is_none())
    }

    pub(super) fn take_up(&mut self, tool: Tool) {
        (self.tool, self.clip, self.tapped) = (tool, None, None);
        self.selection.take_if(|_| tool != Tool::Select);
    }

    pub(super) fn hold(&mut self, clip: Clip) {
        (self.clip, self.selection, self.tapped) = (Some(clip), None, None);
        self.clips_held += 1;
    }

    pub(super) fn let_go(&mut self) {
        (self.clip, self.selection, self.tapped) = (None, None, None);
    }

    /// What a click would stamp, where, and a number that tells it from earlier ones.
    pub(super) fn stamp(&self, stage: &BoardPointer) -> Option<(&Clip, CellRect, u64)> {
        let clip = self.clip.as_ref()?;
        let middle = stage.cell().unwrap_or_else(|| stage.projection.cell_at(stage.projection.pane.center()));
        Some((clip, clip.area_around(I64Vec2::new(middle.x.into(), middle.y.into())), self.clips_held))
    }
}
