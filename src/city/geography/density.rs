//! Measures how crowded each part of the map is, and so how much it should swell or shrink.

use super::outline::{Bounds, Outline, move_points};

/// The water on each side of the map, as a share of the grid.
const MARGIN: f32 = 0.12;

/// The most that the map may be longer than it is wide. A thinner one is stretched.
const MOST_OBLONG: f32 = 6.0;

/// The sea shrinks until land fills this share of the map's bounds. More would blunt the coast.
const FILL: f32 = 0.68;

/// The share of the way to an even density that one pass goes. More would fold the map.
const RATE: f32 = 0.3;

/// The land and the houses in each cell of a grid over the map.
pub(super) struct Density {
    pub width: usize,
    map: Bounds,
    land: Vec<f32>,
    houses: Vec<f32>,
}

impl Density {
    /// An empty grid of about so many cells. Scales the outlines to fit it, with a cell as their unit.
    pub fn around(outlines: &mut [Outline], cells: f32) -> Self {
        let old = Bounds::of(outlines.iter().flat_map(Outline::points));
        let longer = old.width().max(old.height()).max(1e-9);
        let shape = [old.width(), old.height()].map(|side| (side / longer).max(1.0 / MOST_OBLONG));
        let sides = shape.map(|side| side * (cells / (shape[0] * shape[1])).sqrt());
        let [width, height] = sides.map(|side| side as usize + 1);
        let map =
            Bounds { low: sides.map(|side| side * MARGIN), high: sides.map(|side| side * (1.0 - MARGIN)) };
        let scale = [map.width() / old.width().max(1e-9), map.height() / old.height().max(1e-9)];
        move_points(outlines, |point| {
            [0, 1].map(|axis| map.low[axis] + (point[axis] - old.low[axis]) * scale[axis])
        });
        Self { width, map, land: vec![0.0; width * height], houses: vec![0.0; width * height] }
    }

    /// Spreads a zone's houses over the cells that it covers.
    pub fn add(&mut self, outline: &Outline, houses: f32) {
        let bounds = Bounds::of(outline.points());
        let step = (bounds.height() / 6.0).clamp(1e-4, 0.5);
        let spans = outline.spans(bounds.low[1], step);
        let area = step * spans.iter().map(|span| span.right - span.left).sum::<f32>();
        if area < 1e-9 {
            let [x, y] = bounds.centre();
            self.houses[y as usize * self.width + x as usize] += houses;
            return;
        }
        for span in spans {
            for x in span.left as usize..=span.right as usize {
                let covered = step * (span.right.min(x as f32 + 1.0) - span.left.max(x as f32));
                let cell = span.y as usize * self.width + x;
                self.land[cell] += covered;
                self.houses[cell] += houses * covered / area;
            }
        }
    }

    /// The share by which each cell should grow in this pass.
    pub fn growth(&self) -> Vec<f32> {
        let land = self.land.iter().map(|land| land.min(1.0)).sum::<f32>().max(1.0);
        let mean_density = self.houses.iter().sum::<f32>() / land;
        let fill = land / (self.map.width() * self.map.height()).max(1.0);
        let sea = (1.0 - 8.0 * (FILL - fill)).clamp(0.1, 1.0);
        let inland = self.inland();

        let growth = |cell: usize| {
            let centre = [(cell % self.width) as f32 + 0.5, (cell / self.width) as f32 + 0.5];
            // Water counts as so crowded that lakes close, the sea shrinks, and the margin stays.
            let water = match inland[cell] {
                2 => 0.0,
                _ if self.map.distance_to(centre) == 0.0 => sea,
                _ => 1.0,
            };
            let density = self.houses[cell] / mean_density + water * (1.0 - self.land[cell]).max(0.0);
            RATE * libm::logf(density.max(1e-6)).clamp(-1.5, 3.0)
        };
        (0..self.land.len()).map(growth).collect()
    }

    /// For each cell, along how many of its row and its column it has land on both sides.
    fn inland(&self) -> Vec<u8> {
        let (width, cells) = (self.width, self.land.len());
        let rows = (0..cells).step_by(width).map(|start| (start..start + width).step_by(1));
        let columns = (0..width).map(|start| (start..cells).step_by(width));
        let mut inland = vec![0; cells];
        for line in rows.chain(columns) {
            let mut land = line.clone().filter(|&cell| self.houses[cell] > 0.0);
            if let (Some(first), Some(last)) = (land.next(), land.next_back()) {
                line.filter(|&cell| first < cell && cell < last).for_each(|cell| inland[cell] += 1);
            }
        }
        inland
    }
}
