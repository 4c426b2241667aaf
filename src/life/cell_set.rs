//! A board's cells at one moment, which may be far too many for a [`Pattern`].

use std::sync::Arc;

use super::{LifeError, Pattern, hash::Quadtree};
use crate::{grid::CellRect, picture::Texels};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CellSet {
    Tiles(Pattern),
    Tree(Arc<Quadtree>),
}

impl CellSet {
    pub(crate) fn bounds(&self) -> CellRect {
        match self {
            Self::Tiles(cells) => cells.bounds(),
            Self::Tree(tree) => tree.bounds(),
        }
    }

    pub(crate) fn within(&self, area: &CellRect) -> Result<Pattern, LifeError> {
        match self {
            Self::Tiles(cells) => Ok(cells.within(area)),
            Self::Tree(tree) => tree.within(area, Pattern::MOST_TILES),
        }
    }

    pub(crate) fn into_pattern(self) -> Result<Pattern, LifeError> {
        match self {
            Self::Tiles(cells) => Ok(cells),
            Self::Tree(tree) if CellRect::plane().covers(&tree.bounds()) => {
                tree.within(&tree.bounds(), Pattern::MOST_TILES)
            }
            Self::Tree(_) => Err(LifeError::Vast),
        }
    }

    /// As [`Quadtree::brought_home`].
    pub(crate) fn brought_home(&self) -> Option<Pattern> {
        if let Self::Tree(tree) = self { tree.brought_home() } else { None }
    }

    pub(crate) fn to_tree(&self) -> Result<Arc<Quadtree>, LifeError> {
        match self {
            Self::Tiles(cells) => Quadtree::of(cells).map(Arc::new),
            Self::Tree(tree) => Ok(tree.clone()),
        }
    }

    pub(crate) fn shade(&self, texels: &Texels) -> Vec<u8> {
        match self {
            Self::Tiles(cells) => texels.shade_tiles(cells.tiles()),
            Self::Tree(tree) => tree.shade(texels),
        }
    }
}
