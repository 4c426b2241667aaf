//! The figures of a city's zones in the right panel, and lighting the zone that is pointed at.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2},
};

use super::{CITY_TAB, tools::ToolState};
use crate::{
    city::{
        Houses, Zone,
        comparison::{Compared, compare, explanation},
        indices::Pair,
        zone_counts::{ByColour, ZoneCount, count_zones},
    },
    grid::{Colour, Position},
    language::{count, localised, percent, tr, trf},
    picture::art::Face,
    window::{
        board::{BoardPointer, Side, outer_sides},
        kit::{
            UiSet,
            layout::Regions,
            looks::Looks,
            theme::{ACCENT, CONTROL, LOT, MUTED, TEXT, bold, regular},
            widgets::muted,
        },
    },
    words::capitalised,
};

pub(super) fn plugin(app: &mut App) {
    let has_zones = |houses: Res<Houses>| houses.terrain.has_zones();
    app.init_resource::<ZoneFigures>().add_systems(
        EguiPrimaryContextPass,
        (recount, light_ui)
            .chain()
            .after(UiSet::Tools)
            .before(UiSet::Readout)
            .run_if(resource_equals(CITY_TAB).and_then(has_zones)),
    );
}

#[derive(Resource, Default)]
pub(super) struct ZoneFigures {
    /// The group that shades the map, and that the indices are about.
    pub(super) focus: Colour,
    pub(super) counts: Vec<ZoneCount>,
    pair: Pair,
    compared: Vec<Compared>,
    /// The revision of the houses that was counted, and the focus then.
    pub(super) counted: Option<(u64, Colour)>,
    pub(super) pointed: Option<Zone>,
    pub(super) pointed_on_map: Option<Zone>,
}

fn recount(houses: Res<Houses>, mut figures: ResMut<ZoneFigures>) {
    if !colours_of(&houses).any(|colour| colour == figures.focus) {
        figures.focus = Colour::Red;
    }
    let focus = figures.focus;
    if figures.counted.replace((houses.revision(), focus)) != Some((houses.revision(), focus)) {
        let others = Colour::ALL.into_iter().rev().filter(|&other| other != focus);
        figures.pair = [focus, others.max_by_key(|&other| houses.population_of(other)).unwrap_or(focus)];
        (figures.counts, figures.compared) = (count_zones(&houses), compare(&houses, figures.pair).into());
    }
}

fn colours_of(houses: &Houses) -> impl Iterator<Item = Colour> {
    let least = houses.terrain.census.as_ref().map_or(2, |census| census.groups.len());
    Colour::ALL.into_iter().filter(move |&colour| colour.index() < least || houses.population_of(colour) > 0)
}

/// The zone that is lit, the ground that it was found on, and its outline.
type Lit = (Option<Zone>, u64, Vec<Side>);

fn light_ui(
    mut regions: Regions,
    (stage, houses, hand): (Res<BoardPointer>, Res<Houses>, Res<ToolState>),
    scenery: Res<super::overlays::ShownScenery>,
    mut figures: ResMut<ZoneFigures>,
    mut lit: Local<Lit>,
) {
    let zone = figures.pointed_on_map.or(hand.pointed(&houses).and_then(|house| houses.zone_at(house)));
    figures.pointed = zone;
    if (lit.0, lit.1) != (zone, scenery.revision) {
        let cells = houses.size().positions().filter(|&house| houses.zone_at(house) == zone);
        let cells: Vec<Position> = zone.map_or(Vec::new(), |_| cells.collect());
        *lit = (zone, scenery.revision, outer_sides(&cells));
    }
    stage.draw_sides(&regions.ui("zone", |layout| layout.stage), &lit.2, 1.5);
}

impl ZoneFigures {
    /// Who lives in the zone that is pointed at, or else in the whole city. A click on a group makes it the focus.
    pub(super) fn groups_ui(&mut self, ui: &mut Ui, houses: &Houses, looks: &Looks) {
        let (terrain, census) = (&houses.terrain, houses.terrain.census.as_deref());
        let sum = |zones: &mut dyn Iterator<Item = ByColour>| {
            zones.fold(ByColour::default(), |sum, zone| {
                std::array::from_fn(|colour| sum[colour] + zone[colour])
            })
        };
        let is_wanted = |index: usize| self.pointed.is_none_or(|zone| usize::from(zone.number()) == index);
        let now = sum(&mut (0..).zip(&self.counts).filter(|it| is_wanted(it.0)).map(|it| it.1.residents));
        let then = census.map(|census| {
            sum(&mut (1..).zip(&census.zones).filter(|it| is_wanted(it.0)).map(|it| it.1.people))
        });

        ui.spacing_mut().item_spacing.y = 0.0;
        // A census's own name is long, and says what it is.
        let name = match self.pointed.map(|zone| terrain.zone_name(zone).to_string()) {
            Some(name) if census.is_some() => name,
            Some(name) => trf!("Zone {name}", name = name),
            None => tr("The whole city").into(),
        };
        let headings = [then.map(|_| tr("census").into()), Some(tr("now").into())];
        row_ui(ui, (&name, TEXT), &headings, MUTED, Sense::hover());
        let people =
            |residents: ByColour, scale| count(residents.iter().copied().map(u64::from).sum::<u64>() * scale);
        let scale = census.map_or(1, |census| census.scale.get().into());
        let title = if census.is_some() { tr("People") } else { tr("Residents") };
        row_ui(
            ui,
            (title, MUTED),
            &[then.map(|it| people(it, 1)), Some(people(now, scale))],
            TEXT,
            Sense::hover(),
        );
        for colour in colours_of(houses) {
            let share = |residents| {
                ZoneCount { houses: 0, residents }.share_of(colour).map_or("–".into(), |it| percent(it, 0))
            };
            let (name, is_focus) =
                (format!("      {}", tr(terrain.name_of(colour, looks.palette))), colour == self.focus);
            let backing = ui.painter().add(egui::Shape::Noop);
            let row = row_ui(
                ui,
                (&name, if is_focus { ACCENT } else { MUTED }),
                &[then.map(share), Some(share(now))],
                TEXT,
                Sense::click(),
            );
            if is_focus || row.hovered() {
                let fill = if row.hovered() { CONTROL } else { LOT };
                ui.painter()
                    .set(backing, egui::Shape::rect_filled(row.rect.expand2(vec2(5.0, 0.0)), 5, fill));
            }
            let face = Rect::from_center_size(row.rect.left_center() + vec2(8.0, 0.0), vec2(16.0, 16.0));
            looks.paint(
                ui,
                terrain.palette(looks.palette).figure(colour, Face::Smiling),
                face,
                Color32::WHITE,
            );
            if row.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                self.focus = colour;
                ui.ctx().request_repaint();
            }
        }
    }

    pub(super) fn indices_ui(&self, ui: &mut Ui, houses: &Houses, looks: &Looks) {
        let [first, second] = self.pair.map(|colour| tr(houses.terrain.name_of(colour, looks.palette)));
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let meanings = trf!(
            "Dissimilarity: the share of {first} who would have to change zone to be spread as {second} are.\n\
             Isolation: how much of the average {first} resident's zone is {first}.\n\
             Theil's H: 0 when each zone has the city's mix, and 1 when none is mixed.\n\
             Gini: 0 when {first} and {second} are spread alike, and 1 when they share no zone.",
            first = first,
            second = second
        );
        let headings = [tr("dissim."), tr("isol."), "Theil", "Gini"].map(|heading| Some(heading.into()));
        row_ui(ui, (tr("By zone"), TEXT), &headings, MUTED, Sense::hover()).on_hover_text(&meanings);
        for (name, figure) in Compared::columns(houses) {
            let shown = |it| {
                Some(figure(it).map_or("–".into(), |figure| localised(format!("{:.2}", figure.max(0.0)))))
            };
            let (figures, ink) =
                (Vec::from_iter(self.compared.iter().map(shown)), if name == "now" { ACCENT } else { MUTED });
            row_ui(ui, (&capitalised(tr(name)), ink), &figures, TEXT, Sense::hover())
                .on_hover_text(&meanings);
        }
        ui.add_space(4.0);
        ui.label(muted(explanation(houses, self.pair, looks.palette).join(" ")).size(12.0));
    }
}

/// A row of a table: a name, and any figures in columns at the right.
fn row_ui(
    ui: &mut Ui,
    (name, ink): (&str, Color32),
    figures: &[Option<String>],
    figures_ink: Color32,
    sense: Sense,
) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 19.0), sense);
    let figures: Vec<_> = figures.iter().flatten().map(String::as_str).collect();
    let kind = if sense.senses_click() { WidgetType::Button } else { WidgetType::Label };
    response
        .widget_info(|| WidgetInfo::labeled(kind, true, format!("{} {}", name.trim(), figures.join(", "))));

    let (mut right, pitch) =
        (rect.right(), if figures.len() > 2 { (rect.width() / 5.6).min(52.0) } else { 70.0 });
    let mut taken = right;
    for figure in figures.into_iter().rev() {
        let font = if figures_ink == TEXT { bold(12.5) } else { regular(11.5) };
        taken = ui
            .painter()
            .text(pos2(right, rect.center().y), Align2::RIGHT_CENTER, figure, font, figures_ink)
            .left();
        right -= pitch;
    }
    let mut job = egui::text::LayoutJob::simple_singleline(name.into(), regular(13.0), ink);
    job.wrap = egui::text::TextWrapping::truncate_at_width(taken - rect.left() - 6.0);
    let name = ui.painter().layout_job(job);
    ui.painter().galley(Align2::LEFT_CENTER.align_size_within_rect(name.size(), rect).min, name, ink);
    response
}
