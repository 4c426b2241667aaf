//! All of a city's look but its residents: land, zones, a layer and marks. The window and pictures share it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Houses, Land,
    ground::{BORDER, Ground, SHALLOWS},
    layers::Layer,
    marks::Marks,
    terrain::Terrain,
};
use crate::{
    grid::{CellRect, Colour, Position, Size, scramble},
    picture::{
        BACKDROP, KeyEntry, LOT, Marking, Overlays, Palette, Pose, Rgb, Texels,
        art::{Art, Face},
        blend,
    },
    words::{count, name_as_title},
};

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

    /// The ground of `cells` as so many `pixels`, in reading order.
    pub(crate) fn ground(&self, cells: &CellRect, pixels: UVec2) -> Vec<Rgb> {
        Ground { size: self.size, terrain: &self.terrain, layer: self.layer.as_ref() }.paint(cells, pixels)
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
