//! The ground under a city, pixel by pixel: curved shores, a layer's colours, and the borders of zones.

use bevy::prelude::*;

use super::{Land, Zone, layers::Layer, terrain::Terrain};
use crate::{
    grid::{CellRect, Size},
    picture::{BACKDROP, LOT, Rgb, art::Art, blend},
};

const WATER: Rgb = [0x1d, 0x4e, 0x82];
pub(super) const SHALLOWS: Rgb = [0x4b, 0x93, 0xc9];
const GRASS: Rgb = [0x27, 0x55, 0x33];
const HEDGE: Rgb = [0x3f, 0x7a, 0x43];
/// The ground under houses, where there is other land to tell it from.
const STREETS: Rgb = [0x1e, 0x22, 0x2c];
pub(super) const BORDER: Rgb = [0x8a, 0x93, 0xa8];

impl Land {
    /// Its colour from afar.
    pub(crate) const fn paint(self) -> Rgb {
        [LOT, WATER, GRASS, BACKDROP][self as usize]
    }

    /// What stands on it where nobody lives.
    pub(crate) const fn art(self) -> Option<Art> {
        [Some(Art::Tile), Some(Art::Waves), Some(Art::Tree), None][self as usize]
    }
}

pub(super) struct Ground<'a> {
    pub(super) size: Size,
    pub(super) terrain: &'a Terrain,
    pub(super) layer: Option<&'a Layer>,
}

impl Ground<'_> {
    /// The ground of `cells` as so many `pixels`, in reading order.
    pub(crate) fn paint(&self, cells: &CellRect, pixels: UVec2) -> Vec<Rgb> {
        let columns = Sample::along(&cells.columns, pixels.x, self.size.width());
        let mut painted = Vec::with_capacity(pixels.element_product() as usize);
        for row in Sample::along(&cells.rows, pixels.y, self.size.height()) {
            painted.extend(columns.iter().map(|&column| self.ground_at(column, row)));
        }
        painted
    }

    fn ground_at(&self, column: Sample, row: Sample) -> Rgb {
        let place = |x: u32, y: u32| y as usize * self.size.width() as usize + x as usize;
        let places =
            [(column.own, row.own), (column.next, row.own), (column.own, row.next), (column.next, row.next)]
                .map(|(x, y)| place(x, y));
        let lands = places.map(|place| self.terrain.land(place));
        let floor =
            if self.terrain.unbuilt_count() > 0 || self.terrain.has_zones() { STREETS } else { BACKDROP };
        let zone =
            |which: usize| Some(self.terrain.zone(places[which])).filter(|_| lands[which] == Land::Housing);
        let is_border = |which| zone(0).zip(zone(which)).is_some_and(|(own, other)| own != other);
        if column.is_on_edge && is_border(1) || row.is_on_edge && is_border(2) {
            // Among small figures a bright line would be all that shows.
            return if self.layer.is_some() {
                BACKDROP
            } else {
                blend(STREETS, BORDER, (column.pitch * 16.0) as u8)
            };
        }
        let housing = || {
            let house = places[lands.iter().position(|&land| land == Land::Housing).unwrap_or(0)];
            let tinted = |zone: Zone| blend(floor, BORDER, 10 + 9 * (zone.number() % 4) as u8);
            self.layer
                .and_then(|layer| layer.paints[house])
                .or(self.terrain.zone(house).map(tinted))
                .unwrap_or(floor)
        };
        if lands == [lands[0]; 4] {
            return if lands[0] == Land::Housing { housing() } else { lands[0].paint() };
        }

        // Each of the four nearest cells pulls for its own land, and the shore is where two pulls are equal.
        let (x, y) = (column.pull, row.pull);
        let pulls = [(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y];
        // Water pulls a little harder, so that a diagonal stream is unbroken.
        let pull_of = |land| {
            (0..4).filter(|&it| lands[it] == land).map(|it| pulls[it]).sum::<f32>()
                * if land == Land::Water { 1.25 } else { 1.0 }
        };
        let mut ranked =
            [Land::Housing, Land::Water, Land::Park, Land::Outside].map(|land| (pull_of(land), land));
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let inland = ranked[0].0 - ranked[1].0;
        let [first, second] = [ranked[0].1, ranked[1].1].map(|land| match land {
            Land::Housing => housing(),
            Land::Water => blend(SHALLOWS, WATER, (inland * 300.0) as u8),
            Land::Park => blend(HEDGE, GRASS, (inland * 400.0) as u8),
            Land::Outside => BACKDROP,
        });
        blend(second, first, (255.0 * (0.5 + inland * column.pitch / 3.0)) as u8)
    }
}

/// Where one column or row of pixels lies among the cells.
#[derive(Clone, Copy)]
struct Sample {
    own: u32,
    /// The nearer of the cells on either side.
    next: u32,
    /// How far it leans to `next`: from 0 in the middle of its cell to a half at the edge.
    pull: f32,
    /// Whether a border with `next` would pass through it.
    is_on_edge: bool,
    /// Pixels to a cell.
    pitch: f32,
}

impl Sample {
    /// For `cells` of a side that is `length` cells long.
    fn along(cells: &std::ops::Range<i64>, pixels: u32, length: u32) -> Vec<Self> {
        let pitch = pixels as f32 / (cells.end - cells.start) as f32;
        let sample = |pixel: u32| {
            let along = (pixel as f32 + 0.5) / pitch;
            let (own, lean) = ((cells.start as u32 + along as u32).min(length - 1), along.fract() - 0.5);
            // A thin border is one pixel, which must be on one side of the edge.
            let reach = if pitch < 16.0 { f32::from(lean < 0.0) } else { pitch / 16.0 };
            Self {
                own,
                next: own.saturating_add_signed(lean.signum() as i32).min(length - 1),
                pull: lean * lean * (3.0 - 2.0 * lean.abs()),
                is_on_edge: (0.5 - lean.abs()) * pitch < reach,
                pitch,
            }
        };
        (0..pixels).map(sample).collect()
    }
}
