//! Real places: reads a census map, and lays its zones out on a grid as a cartogram.
//!
//! [`MapFile`] gives the zones' outlines and counts, [`scaled_counts`] turns the counts into residents,
//! [`borders()`] finds which zones adjoin, and [`Cartogram`] gives each zone its cells.

mod anneal;
mod balance;
mod board;
mod borders;
mod cartogram;
mod columns;
mod density;
mod features;
mod flow;
#[cfg(test)]
mod layout_tests;
mod map_file;
mod outline;
mod patchwork;
mod projection;
#[cfg(test)]
mod reading_tests;
mod repair;
mod rounding;
mod sketch;
mod warp;

pub(crate) use self::{
    borders::borders,
    cartogram::Cartogram,
    features::looks_like_map,
    map_file::MapFile,
    outline::Outline,
    rounding::{scaled_counts, shares_of},
};
