//! HashLife: the world as a tree of squares in which each different square is kept once, with its future.
//!
//! The method is Bill Gosper's. A [`Quadtree`] is one moment as plain data, which files, snapshots and pictures use.
//! A `Forest` holds every square that has been met, and is only a cache.

mod engine;
mod forest;
mod leaf;
mod leap;
mod quadtree;
mod table;

pub(crate) use engine::HashEngine;
pub(super) use forest::{Forest, Square};
pub(super) use leaf::Leaf;
pub(crate) use quadtree::Quadtree;
