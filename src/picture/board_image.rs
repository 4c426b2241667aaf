//! How a world looks at one moment, as plain data that outlives it.

use std::{ops::Deref, sync::Arc};

use bevy::prelude::*;

use super::{KeyEntry, Marking, Palette, Rgb, Texels, art::Art};
use crate::grid::{CellRect, Colour, Position};

/// The viewer's choices that bear on a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub(crate) palette: Palette,
    pub(crate) is_by_age: bool,
}

/// What the viewer wants shown on a board, in a model that has layers. Pictures of the same world follow it.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Overlays {
    pub(crate) layer: LayerChoice,
    pub(crate) hides_residents: bool,
    pub(crate) hides_marks: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum LayerChoice {
    /// The first data of the houses that is not the same everywhere, if they have any.
    #[default]
    Usual,
    None,
    Named(String),
}

/// What stands in one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Pose {
    pub(crate) art: Art,
    pub(crate) tint: Rgb,
    /// Its size, in percent of the cell.
    pub(crate) size: u8,
    pub(crate) is_crowned: bool,
    /// The colour that fills the cell behind it.
    pub(crate) ground: Option<Rgb>,
}

#[derive(Clone)]
pub(crate) struct BoardImage {
    /// The board, unless it is the whole plane.
    pub(crate) ground: Option<CellRect>,
    contents: Arc<dyn Contents>,
}

impl BoardImage {
    pub(crate) fn new(ground: Option<CellRect>, contents: impl Contents + 'static) -> Self {
        Self { ground, contents: Arc::new(contents) }
    }

    /// The smallest rectangle that shows it all.
    pub(crate) fn bounds(&self) -> CellRect {
        self.ground.clone().unwrap_or_else(|| self.contents.occupied())
    }
}

impl Deref for BoardImage {
    type Target = dyn Contents;

    fn deref(&self) -> &Self::Target {
        &*self.contents
    }
}

/// What is on a board, as each model draws it.
pub(crate) trait Contents: Send + Sync {
    /// Whatever stands among the cells `in_view`, which are on the ground. Cells have faces if `has_faces`.
    fn poses(&self, in_view: &CellRect, style: Style, has_faces: bool) -> Vec<(Position, Pose)>;
    /// The colour of each texel, in reading order, for a board that is zoomed out too far for sprites.
    fn seen_from_afar(&self, texels: &Texels, style: Style) -> Vec<Rgb>;

    /// The smallest rectangle around everything, for a board that is the whole plane.
    fn occupied(&self) -> CellRect {
        CellRect::default()
    }

    /// Whether each cell has a ground of its own colour.
    fn is_shaded(&self) -> bool {
        false
    }

    /// Whether the whole board is filled with the colour of an empty cell, rather than with the backdrop.
    fn has_floor(&self) -> bool {
        false
    }

    /// Whether the cells are hexagons, so that each row lies half a cell left of the one above.
    fn is_hexagonal(&self) -> bool {
        false
    }

    /// Whether there is [`scenery`](Self::scenery) behind the poses.
    fn has_scenery(&self) -> bool {
        false
    }

    /// The ground of `cells` as so many `pixels`, in reading order.
    fn scenery(&self, _cells: &CellRect, _pixels: UVec2) -> Vec<Rgb> {
        Vec::new()
    }

    /// What is drawn over the poses.
    fn markings(&self) -> &[Marking] {
        &[]
    }

    /// What a picture has under the board.
    fn key(&self) -> Vec<KeyEntry> {
        Vec::new()
    }

    /// The colour of whoever lives at `cell`, and whether they are happy.
    fn resident(&self, _cell: Position) -> Option<(Colour, bool)> {
        None
    }

    /// The place of the ground at `cell` in the colour ramp.
    fn shade(&self, _cell: Position) -> Option<u8> {
        None
    }
}

impl Pose {
    pub(crate) const fn new(art: Art, tint: Rgb, size: u8) -> Self {
        Self { art, tint, size, is_crowned: false, ground: None }
    }
}
