//! The tool that paints water, parks, outside and zones.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Ui};

use super::session::{CityIntent, Groundwork};
use crate::{
    city::{Houses, Land, Zone},
    grid::{CellRect, Position},
    language::tr,
    picture::art::Art,
    window::{
        board::{BoardPointer, toolbar::Icon},
        kit::{
            modal::fit_width,
            theme::SKY,
            widgets::{button_ui, heading_ui, muted, segments_ui},
        },
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Lay(Land),
    NewZone,
    ExtendZone,
    RemoveZone,
}

#[derive(Clone, Copy, PartialEq)]
enum Brush {
    /// It reaches this far each way.
    Round(i64),
    Fill,
}

pub(super) struct LandTool {
    job: Job,
    brush: Brush,
    /// The zone of the stroke that is being made.
    zone: Option<Zone>,
}

impl Default for LandTool {
    fn default() -> Self {
        Self { job: Job::Lay(Land::Water), brush: Brush::Round(1), zone: None }
    }
}

impl LandTool {
    pub(super) fn icon(&self) -> Icon {
        match self.job {
            Job::Lay(Land::Water) => Icon::Art(Art::Waves, SKY),
            Job::Lay(Land::Park) => Icon::Art(Art::Tree, Color32::WHITE),
            Job::Lay(Land::Housing) | Job::RemoveZone => Icon::ERASER,
            Job::Lay(_) | Job::NewZone | Job::ExtendZone => Icon::SELECTION,
        }
    }

    pub(super) fn menu_ui(&mut self, ui: &mut Ui, houses: &Houses) -> Option<CityIntent> {
        let is_census = houses.terrain.census.is_some();
        fit_width(ui, 250.0);
        heading_ui(ui, tr("Land"));
        segments_ui(
            ui,
            &mut self.job,
            &[(Job::Lay(Land::Water), tr("Water")), (Job::Lay(Land::Park), tr("Park"))],
        );
        segments_ui(
            ui,
            &mut self.job,
            &[(Job::Lay(Land::Outside), tr("Outside")), (Job::Lay(Land::Housing), tr("Houses"))],
        );
        if !is_census {
            heading_ui(ui, tr("Zones"));
            segments_ui(
                ui,
                &mut self.job,
                &[
                    (Job::NewZone, tr("New")),
                    (Job::ExtendZone, tr("Extend")),
                    (Job::RemoveZone, tr("Remove")),
                ],
            );
            ui.label(
                muted(tr("New makes a zone of each stroke. To extend one, begin inside it.")).size(12.5),
            );
        }
        heading_ui(ui, tr("Brush"));
        let brushes = [
            (Brush::Round(0), "1"),
            (Brush::Round(1), "3"),
            (Brush::Round(3), "7"),
            (Brush::Fill, tr("Fill")),
        ];
        segments_ui(ui, &mut self.brush, &brushes);
        let can_clear = !houses.terrain.is_plain() && !is_census;
        (can_clear && button_ui(ui, tr("Clear all land and zones"), ui.available_width(), false).clicked())
            .then(|| CityIntent::Landscape {
                cells: houses.size().positions().collect(),
                work: Groundwork::Clear,
                begins_stroke: true,
            })
    }

    /// What the pointer has just painted, while it is held.
    pub(super) fn stroke(&mut self, stage: &BoardPointer, houses: &Houses) -> CityIntent {
        // The zones of a census are its own.
        if houses.terrain.census.is_some() && !matches!(self.job, Job::Lay(_)) {
            self.job = Job::Lay(Land::Water);
        }
        if let Some(first) = stage.pressed {
            let highest = houses.terrain.zones().iter().max().copied().flatten();
            self.zone = houses
                .zone_at(first)
                .filter(|_| self.job == Job::ExtendZone)
                .or(Zone::new(highest.map_or(1, |it| it.number().saturating_add(1))));
        }
        let mut cells: Vec<_> = match self.brush {
            Brush::Fill => stage.pressed.map_or(Vec::new(), |first| flood(houses, first)),
            Brush::Round(reach) => {
                stage.brushed().into_iter().flat_map(|middle| disc(middle, reach)).collect()
            }
        };
        cells.sort_unstable();
        cells.dedup();
        let work = match self.job {
            Job::Lay(land) => Groundwork::Land(land),
            Job::NewZone | Job::ExtendZone => Groundwork::Zone(self.zone),
            Job::RemoveZone => Groundwork::Zone(None),
        };
        CityIntent::Landscape { cells, work, begins_stroke: stage.pressed.is_some() }
    }

    /// The cells that a press at `middle` would paint, as far as is worth showing.
    pub(super) fn reach(&self, middle: Position) -> Vec<Position> {
        disc(middle, if let Brush::Round(reach) = self.brush { reach } else { 0 }).collect()
    }
}

fn disc(middle: Position, reach: i64) -> impl Iterator<Item = Position> {
    let is_near = move |cell: &Position| {
        i64::from(ivec2(cell.x - middle.x, cell.y - middle.y).length_squared()) <= reach * (reach + 1)
    };
    CellRect::from(middle).grown(reach).cells().filter(is_near)
}

/// The cells that can be reached from `first` by their sides, with no change of land or zone.
fn flood(houses: &Houses, first: Position) -> Vec<Position> {
    let kind = |cell| (houses.land_at(cell), houses.zone_at(cell));
    let mut is_seen = vec![false; houses.size().area() as usize];
    let mut is_new = |&cell: &Position| {
        kind(cell) == kind(first)
            && houses.index(cell).is_some_and(|it| !std::mem::replace(&mut is_seen[it], true))
    };
    let (mut cells, mut next) = (Vec::from_iter(Some(first).filter(&mut is_new)), 0);
    while let Some(&cell) = cells.get(next) {
        cells.extend(
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                .map(|way| cell.offset(way))
                .into_iter()
                .filter(&mut is_new),
        );
        next += 1;
    }
    cells
}
