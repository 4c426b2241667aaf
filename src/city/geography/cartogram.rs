//! Lays the zones out on a grid, with a cell for each house.
//!
//! 1. `warp` stretches the map until area follows houses.
//! 2. `sketch` draws it on a board with a few dozen cells for each zone.
//! 3. `anneal` rounds the zones off and restores the borders that they lost.
//! 4. The board is enlarged and annealed again, until it has its full size.
//! 5. `balance` makes the areas exact.

use std::collections::BTreeSet;

use super::{
    anneal::{FINE, ROUGH, anneal},
    balance::balance,
    board::{Board, OUTSIDE},
    outline::Outline,
    patchwork::Patchwork,
    sketch::sketch,
    warp::warp,
};
use crate::grid::Size;

/// The mean area of a zone on the first board.
const CELLS_PER_ZONE: f64 = 30.0;

/// A city on a grid, in which each zone has as many cells as houses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cartogram {
    pub size: Size,
    /// The zone of each cell in reading order, numbered from 1. 0 is outside the city.
    pub zones: Vec<u16>,
}

impl Cartogram {
    /// There must be a number of `houses` for each outline. Memory follows their total, so limit that first.
    /// With no houses at all, the board is one cell that is outside the city.
    pub(crate) fn new(outlines: &[Outline], borders: &[(u32, u32)], houses: &[u32]) -> Self {
        let total: f64 = houses.iter().copied().map(f64::from).sum();
        if total == 0.0 {
            return Self::of(Board { width: 1, zones: vec![OUTSIDE] });
        }
        let zones = houses.iter().filter(|&&houses| houses > 0).count() as f64;
        let mut cells = (CELLS_PER_ZONE * zones).clamp(4_000.0, 300_000.0);
        // A small step up in size would take time and add nothing.
        if total < 1.5 * cells {
            cells = total;
        }
        let targets = |cells: f64| -> Vec<f32> {
            // A small zone is given a few cells early, to hold its place.
            let area = |houses: u32| (f64::from(houses) * cells / total).max(houses.min(3).into()) as f32;
            [0.0].into_iter().chain(houses.iter().copied().map(area)).collect()
        };
        let board = sketch(&warp(outlines, houses), &targets(cells));
        let mut patchwork = Patchwork::new(board, houses.len(), borders);
        anneal(&mut patchwork, &targets(cells), ROUGH);
        while cells < total {
            cells = if total < 6.0 * cells { total } else { 4.0 * cells };
            let drawn = f64::from(patchwork.areas[1..].iter().sum::<u32>());
            let wanted: f64 = targets(cells).into_iter().map(f64::from).sum();
            let board = patchwork.board.enlarged((wanted / drawn).sqrt().max(1.0));
            patchwork = Patchwork::new(board, houses.len(), borders);
            anneal(&mut patchwork, &targets(cells), FINE);
        }
        let outside = (patchwork.board.zones.len() as f64 - total) as u32;
        balance(&mut patchwork, &[&[outside], houses].concat());
        Self::of(patchwork.board.cropped())
    }

    fn of(board: Board) -> Self {
        // No side of a board is 0, so the fallback is never used.
        let size = Size::new(board.width as u32, board.height() as u32).unwrap_or(Size::CLASSIC);
        Self { size, zones: board.zones }
    }

    /// Of the `borders` between zones that both have houses: how many still touch side to side,
    /// and how many there are.
    pub(crate) fn borders_kept(&self, borders: &[(u32, u32)]) -> (usize, usize) {
        let width = self.size.width() as usize;
        let across = self.zones.chunks(width).flat_map(|row| row.iter().zip(&row[1..]));
        let down = self.zones.iter().zip(&self.zones[width..]);
        let mut touching = BTreeSet::new();
        for (&a, &b) in across.chain(down).filter(|(a, b)| a != b && **a != OUTSIDE && **b != OUTSIDE) {
            touching.insert((u32::from(a.min(b)) - 1, u32::from(a.max(b)) - 1));
        }
        let mut has_houses = vec![false; 1 << u16::BITS];
        self.zones.iter().for_each(|&zone| has_houses[usize::from(zone)] = true);
        let possible =
            borders.iter().filter(|&&(a, b)| has_houses[a as usize + 1] && has_houses[b as usize + 1]);
        (borders.iter().filter(|pair| touching.contains(pair)).count(), possible.count())
    }
}
