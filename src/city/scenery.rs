//! All of a city's look but its residents: land, zones, a layer and marks. The window and pictures share it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Houses, Land, Zone, layers::Layer, marks::Marks, terrain::Terrain};
use crate::{
    grid::{CellRect, Colour, Position, Size, scramble},
    picture::{
        BACKDROP, KeyEntry, LOT, Marking, Overlays, Palette, Pose, Rgb, Texels,
        art::{Art, Face},
        blend,
    },
    words::{count, name_as_title},
};

const WATER: Rgb = [0x1d, 0x4e, 0x82];
const SHALLOWS: Rgb = [0x4b, 0x93, 0xc9];
const GRASS: Rgb = [0x27, 0x55, 0x33];
const HEDGE: Rgb = [0x3f, 0x7a, 0x43];
/// The ground under houses, where there is other land to tell it from.
const STREETS: Rgb = [0x1e, 0x22, 0x2c];
const BORDER: Rgb = [0x8a, 0x93, 0xa8];

#[derive(Clone)]
pub(crate) struct Scenery {
    size: Size,
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) layer: Option<Layer>,
    pub(crate) marks: Marks,
    pub(crate) hides_residents: bool,
}

impl Default for Scenery {
    fn default() -> Self {
        Self {
            size: Size::CLASSIC,
            terrain: default(),
            layer: None,
            marks: default(),
            hides_residents: false,
        }
    }
}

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

impl Terrain {
    /// Real people are never drawn in colours that might be taken for their own, or for good and bad.
    pub(crate) fn palette(&self, chosen: Palette) -> Palette {
        if self.census.is_some() { Palette::Neutral } else { chosen }
    }

    /// What a viewer calls those of `colour`.
    pub(crate) fn name_of(&self, colour: Colour, palette: Palette) -> &str {
        self.group_name(colour).unwrap_or(self.palette(palette).name_of(colour))
    }
}

impl Scenery {
    pub(crate) fn of(world: &World) -> Self {
        let (houses, overlays) =
            (world.resource::<Houses>(), world.get_resource::<Overlays>().cloned().unwrap_or_default());
        Self {
            size: houses.size(),
            terrain: houses.terrain.clone(),
            layer: Layer::chosen(world, &overlays.layer),
            marks: world
                .get_resource::<Marks>()
                .filter(|_| !overlays.hides_marks)
                .cloned()
                .unwrap_or_default(),
            hides_residents: overlays.hides_residents,
        }
    }

    /// Whether there is more to the [`ground`](Self::ground) than the backdrop.
    pub(crate) fn has_ground(&self) -> bool {
        self.layer.is_some() || !self.terrain.is_plain()
    }

    /// Whether the two have the same [`ground`](Self::ground).
    pub(crate) fn has_ground_of(&self, other: &Self) -> bool {
        self.size == other.size && Arc::ptr_eq(&self.terrain, &other.terrain) && self.layer == other.layer
    }

    /// In percent of a cell. Residents shrink so that a layer shows around them.
    pub(crate) fn resident_size(&self) -> u8 {
        if self.layer.is_some() { 72 } else { 100 }
    }

    pub(crate) fn figure(&self, colour: Colour, face: Face) -> Art {
        match self.terrain.palette(default()).figure(colour, face) {
            Art::Resident(..) if self.layer.is_some() => Art::Rimmed(colour, face),
            figure => figure,
        }
    }

    pub(crate) fn markings(&self) -> &[Marking] {
        &self.marks.markings
    }

    /// What stands in `cell` when no resident is shown there.
    pub(crate) fn bare_pose(&self, cell: Position) -> Option<Pose> {
        let place = self.size.place_of(cell)?;
        let (land, variety) = (self.terrain.land(place), scramble(place as u64));
        let (tint, size) = match land {
            Land::Housing => (self.layer.is_none() && !self.hides_residents).then_some((LOT, 72))?,
            Land::Water => variety.is_multiple_of(4).then_some((SHALLOWS, 80))?,
            _ => (!variety.is_multiple_of(3)).then_some(([255; 3], 76 + 12 * (variety / 3 % 3) as u8))?,
        };
        let tint = if land == Land::Housing && self.has_ground() { blend(LOT, BORDER, 24) } else { tint };
        Some(Pose::new(land.art()?, tint, size))
    }

    /// A colour for each texel, where `colour_at` says who lives in a house.
    pub(crate) fn seen_from_afar(
        &self,
        texels: &Texels,
        palette: Palette,
        colour_at: impl Fn(Position) -> Option<Colour>,
    ) -> Vec<Rgb> {
        let paints = Colour::ALL.map(|colour| self.terrain.palette(palette).paint(colour));
        let paint = |cell| match colour_at(cell).filter(|_| !self.hides_residents) {
            Some(colour) => paints[colour.index()],
            None => self.layer_at(self.place(cell)).unwrap_or(self.terrain.land(self.place(cell)).paint()),
        };
        let mut painted: Vec<_> = texels.cells().map(paint).collect();
        if self.terrain.has_zones() {
            let zones: Vec<_> = texels.cells().map(|cell| self.terrain.zone(self.place(cell))).collect();
            let differs = |at: usize, back: usize| {
                at >= back && zones[at].is_some() && zones[at - back].is_some_and(|it| Some(it) != zones[at])
            };
            let borders: Vec<_> =
                (0..zones.len()).filter(|&at| differs(at, 1) || differs(at, texels.columns.len())).collect();
            // Where zones are only a few texels across, their borders would hide them.
            if 5 * borders.len() < zones.iter().flatten().count() {
                borders.into_iter().for_each(|at| painted[at] = blend(painted[at], BACKDROP, 190));
            }
        }
        painted
    }

    /// The ground of `cells` as so many `pixels`, in reading order: curved shores, the layer, and zones' borders.
    pub(crate) fn ground(&self, cells: &CellRect, pixels: UVec2) -> Vec<Rgb> {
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
            self.layer_at(house).or(self.terrain.zone(house).map(tinted)).unwrap_or(floor)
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

    /// The key to the layer and the marks.
    pub(crate) fn key(&self) -> Vec<KeyEntry> {
        let marks = self.marks.key.iter().map(|&(name, paint)| KeyEntry::Swatch(paint, name_as_title(name)));
        self.layer.iter().flat_map(|layer| layer.key.clone()).chain(marks).collect()
    }

    /// The key to a census's groups, and its credit.
    pub(crate) fn census_key(&self) -> Vec<KeyEntry> {
        let Some(census) = &self.terrain.census else { return Vec::new() };
        let figure = |(colour, name): (Colour, &String)| {
            KeyEntry::Figure(Art::Person(colour, Face::Smiling), name.clone())
        };
        let groups =
            Colour::ALL.into_iter().zip(&census.groups).map(figure).filter(|_| !self.hides_residents);
        let scale = (census.scale.get() > 1)
            .then(|| format!("One resident stands for {} people.", count(census.scale.get())));
        let words = scale.into_iter().chain([census.credit.clone()]).filter(|it| !it.is_empty());
        groups.chain(words.map(KeyEntry::Words)).collect()
    }

    fn place(&self, cell: Position) -> usize {
        self.size.place_of(cell).unwrap_or(0)
    }

    fn layer_at(&self, place: usize) -> Option<Rgb> {
        *self.layer.as_ref()?.paints.get(place)?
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
                pull: EaseFunction::SmoothStep.sample_clamped(lean.abs()),
                is_on_edge: (0.5 - lean.abs()) * pitch < reach,
                pitch,
            }
        };
        (0..pixels).map(sample).collect()
    }
}
