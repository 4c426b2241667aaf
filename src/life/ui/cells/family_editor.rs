//! A rule of any family, explained in words and pictures, with the controls that its family has.

use bevy::math::IVec2;
use bevy_egui::egui::{Align2, Color32, Rect, Sense, Ui, Vec2, vec2};

use super::rule_editor::{count_toggles_ui, counts_ui, lists_in_words, named_rules_ui};
use crate::{
    language::{count, tr, trf},
    life::{
        CellRule, LifeRule, Space,
        engines::Engine,
        families::{Family, Outline, RangedRule, RuleTable, hensel::Arrangement},
    },
    picture::{Palette, art::Art},
    window::kit::prelude::*,
};

const STATES: &[u16] = &[2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 21, 24, 32, 64, 128, 256];
const RADII: &[u32] = &[3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 50];

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Counts,
    Shapes,
    Hexagons,
    Wide,
}

/// Returns the rule that was asked for in place of `before`. With no `space`, as in a census, it has two states and
/// the 8 cells around, unless it only counts.
pub(crate) fn cell_rule_ui(
    ui: &mut Ui,
    (before, space): (CellRule, Option<Space>),
    looks: &Looks,
    who_counts_ui: impl FnOnce(&mut Ui),
) -> Option<CellRule> {
    heading_ui(ui, tr("The rule"));
    // A rule that only counts can be edited as shapes too, until another is chosen elsewhere.
    let (id, table) = (ui.id().with("shapes"), before.table());
    let shown = match before.family() {
        Family::Counts(_) if table.is_some() && ui.data(|data| data.get_temp(id)) == Some(Some(before)) => {
            Page::Shapes
        }
        Family::Counts(_) => Page::Counts,
        Family::Table(table) if table.is_hexagonal => Page::Hexagons,
        Family::Table(_) => Page::Shapes,
        Family::Ranged(_) => Page::Wide,
    };
    let pages = [
        (Page::Counts, tr("Counts")),
        (Page::Shapes, tr("Shapes")),
        (Page::Hexagons, tr("Hexes")),
        (Page::Wide, tr("Wide")),
    ];
    let mut page = shown;
    segments_ui(ui, &mut page, &pages[..if space.is_some() { 4 } else { 2 }]);

    let edited = match (before.family(), table) {
        (_, Some(table)) if shown == Page::Shapes => Family::Table(shapes_ui(ui, table, looks)),
        (Family::Counts(rule), _) => Family::Counts(counts_ui(ui, rule, who_counts_ui)),
        (Family::Table(table), _) => Family::Table(hexagons_ui(ui, table, looks)),
        (Family::Ranged(rule), _) => Family::Ranged(wide_ui(ui, rule, looks)),
    };
    let first_of = |text: &str| text.parse::<CellRule>().unwrap_or_default().family();
    let family = match page {
        _ if page == shown => edited,
        Page::Counts | Page::Shapes if before.counts().is_some() && table.is_some() => edited,
        Page::Counts | Page::Shapes => Family::Counts(LifeRule::CONWAY),
        Page::Hexagons => first_of("Honeycomb"),
        Page::Wide => first_of("Bosco"),
    };
    let states = if space.is_some() { states_ui(ui, before.states()) } else { 2 };
    let mut rule = if (family, states) == (before.family(), before.states()) {
        before
    } else {
        CellRule::new(family, states)
    };
    ui.data_mut(|data| data.insert_temp(id, (page == Page::Shapes).then_some(rule)));
    field_ui(ui, tr("Written"), &mut rule, Commit::OnEnter, |text| {
        let typed = text.parse::<CellRule>().map_err(|error| error.to_string())?;
        match space {
            Some(space) => Engine::check(typed, space).map(|()| typed).map_err(|error| error.to_string()),
            None if typed.suits_a_census() => Ok(typed),
            None => Err(tr("a census takes counts or Hensel's letters, with two states").into()),
        }
    });
    rule = named_rules_ui(ui, rule).map_or(rule, CellRule::from);
    (rule != before).then_some(rule)
}

fn words_ui(ui: &mut Ui, words: &str) {
    ui.label(emphasised(words, 15.0));
}

/// The cell in the middle and those at `offsets`, each in a colour of its own.
pub(super) fn paint_neighbourhood(
    ui: &Ui,
    rect: Rect,
    (rule, looks): (CellRule, &Looks),
    paint: impl Fn(IVec2) -> Color32,
) {
    // A wide neighbourhood is sampled, so that it has no more cells than pixels.
    let radius = rule.radius() as i32;
    let gap = radius / 20 + 1;
    let pitch = rect.size().min_elem() / (2 * (radius / gap) + 1) as f32;
    let is_inside = |offset: IVec2| match rule.family() {
        Family::Ranged(rule) => offset.y.abs() <= rule.half_height(offset.x),
        _ => offset == IVec2::ZERO || rule.offsets().contains(&offset),
    };
    let span = || -(radius / gap)..=radius / gap;
    for offset in span().flat_map(|y| span().map(move |x| IVec2::new(x, y))).filter(|&it| is_inside(it * gap))
    {
        let (place, colour) = (vec2(offset.x as f32, offset.y as f32), paint(offset * gap));
        if rule.is_hexagonal() {
            let centre = rect.center() + pitch * vec2(place.x - place.y / 2.0, 0.87 * place.y);
            looks.paint(ui, Art::Hexagon, Rect::from_center_size(centre, pitch * vec2(1.0, 1.08)), colour);
        } else {
            let side = Vec2::splat(if pitch > 5.0 { 0.86 * pitch } else { pitch });
            ui.painter().rect_filled(
                Rect::from_center_size(rect.center() + pitch * place, side),
                pitch / 7.0,
                colour,
            );
        }
    }
}

fn neighbourhood_ui(ui: &mut Ui, family: Family, looks: &Looks) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 72.0));
    let paint = |offset| if offset == IVec2::ZERO { ACCENT } else { SKY };
    paint_neighbourhood(ui, rect, (CellRule::new(family, 2), looks), paint);
}

fn shapes_ui(ui: &mut Ui, mut table: RuleTable, looks: &Looks) -> RuleTable {
    if !table.is_isotropic() {
        if let Some(number) = table.wolframs_number() {
            return wolframs_ui(ui, number, looks);
        }
        words_ui(
            ui,
            tr(
                "This rule lists a verdict for *each of 512 ways* to fill a cell and its neighbours. Edit it as it is written.",
            ),
        );
        return table;
    }
    words_ui(
        ui,
        tr(
            "It matters *where* the neighbours are. Choose a number of them, then switch its shapes on or off.",
        ),
    );
    let id = ui.id().with("list");
    let (mut is_alive, mut neighbours) = ui.data(|data| data.get_temp(id)).unwrap_or((false, 2));
    segments_ui(ui, &mut is_alive, &[(false, tr("Born with")), (true, tr("Survives with"))]);
    let middle = if is_alive { RuleTable::MIDDLE } else { 0 };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 5.0);
        let size = vec2(share_of_row(ui, 9), target_height(ui, 30.0));
        ui.horizontal(|ui| {
            for number in 0..=8 {
                let (all, label) = (Arrangement::all(number), number.to_string());
                let response = text_choice_ui(ui, &label, &label, size, number == neighbours);
                neighbours = if response.clicked() { number } else { neighbours };
                // A bar under each number shows how many of its shapes are on.
                let share =
                    all.iter().filter(|it| table.lives(it.square | middle)).count() as f32 / all.len() as f32;
                let bar = response.rect.shrink(4.0).with_min_y(response.rect.bottom() - 7.0);
                ui.painter().rect_filled(bar.with_max_x(bar.left() + share * bar.width()), 1, MINT);
            }
        });
        let side = share_of_row(ui, 5) - 0.5;
        ui.horizontal_wrapped(|ui| {
            for arrangement in Arrangement::all(neighbours) {
                let square = arrangement.square | middle;
                if square_ui(ui, (square, &arrangement.to_string()), side, table.lives(square), looks) {
                    table = arrangement.toggled(&table, is_alive);
                }
            }
        });
    });
    ui.data_mut(|data| data.insert_temp(id, (is_alive, neighbours)));
    table
}

/// A toggle that shows one way to fill a square of 3×3 cells, over its name. Returns whether it was clicked.
fn square_ui(ui: &mut Ui, (square, name): (u16, &str), side: f32, is_on: bool, looks: &Looks) -> bool {
    let paint = |ui: &Ui, rect: Rect, ink| {
        let colour = |offset| match square & RuleTable::digit(offset) {
            0 => BACKDROP,
            _ if is_on => MINT,
            _ => MUTED,
        };
        let picture = rect.with_max_y(rect.top() + side).shrink(side / 8.0);
        paint_neighbourhood(ui, picture, (CellRule::default(), looks), colour);
        ui.painter().text(
            rect.center_bottom() - vec2(0.0, 3.0),
            Align2::CENTER_BOTTOM,
            name,
            bold(12.0),
            ink,
        );
    };
    choice_ui(ui, name, vec2(side, side + 14.0), is_on, paint).clicked()
}

/// A toggle for each way to fill the three cells above, but for all dead, which would fill the plane.
fn wolframs_ui(ui: &mut Ui, mut number: u8, looks: &Looks) -> RuleTable {
    words_ui(ui, tr("Nothing dies. A cell is born if the *three cells above* it are one of these."));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 5.0);
        let side = share_of_row(ui, 4) - 0.5;
        ui.horizontal_wrapped(|ui| {
            for above in (1..8).rev() {
                let is_on = number >> above & 1 == 1;
                number ^= u8::from(square_ui(ui, (above << 6, &format!("{above:03b}")), side, is_on, looks))
                    << above;
            }
        });
    });
    RuleTable::wolframs(number)
}

fn hexagons_ui(ui: &mut Ui, table: RuleTable, looks: &Looks) -> RuleTable {
    let counts = table.counts(RuleTable::HEXAGONAL);
    let lists = CellRule::new(Family::Table(table), 2).lists();
    words_ui(
        ui,
        &lists.map_or(tr("Each hexagon has *six* neighbours.").into(), |lists| lists_in_words(&lists)),
    );
    neighbourhood_ui(ui, Family::Table(table), looks);
    let Some(mut counts) = counts else { return table };
    for (label, counts) in [tr("Born with"), tr("Survives with")].into_iter().zip(&mut counts) {
        *counts ^=
            count_toggles_ui(ui, label, 6, |it| *counts >> it & 1 == 1).map_or(0, |toggled| 1 << toggled);
    }
    RuleTable::hexagonal(counts[0], counts[1])
}

fn wide_ui(ui: &mut Ui, before: RangedRule, looks: &Looks) -> RangedRule {
    let ([born_from, born_to], [lives_from, lives_to]) = (before.birth, before.survival);
    let words = trf!(
        "A cell counts the live among *{cells}*. It is born with *{a} to {b}*, and survives with *{c} to {d}*.",
        cells = before.area() - u32::from(!before.counts_itself),
        a = born_from,
        b = born_to,
        c = lives_from,
        d = lives_to,
    );
    words_ui(ui, &words);
    neighbourhood_ui(ui, Family::Ranged(before), looks);
    let mut rule = before;
    let outlines =
        [(Outline::Square, tr("Square")), (Outline::Diamond, tr("Diamond")), (Outline::Circle, tr("Circle"))];
    segments_ui(ui, &mut rule.outline, &outlines);
    rule.radius = labelled_stops_ui(ui, tr("Radius"), rule.radius, RADII);
    if rule.outline != Outline::Circle {
        rule.radius = rule.radius.max(3);
    }
    // The ranges keep their share of the neighbourhood, and with it much of the rule's character.
    let area = rule.area();
    let rescaled = |count: u32| (u64::from(count) * u64::from(area)).div_ceil(before.area().into()) as u32;
    (rule.birth, rule.survival) = (before.birth.map(rescaled), before.survival.map(rescaled));
    let labels =
        [[tr("Born with at least"), tr("and at most")], [tr("Survives with at least"), tr("and at most")]];
    for (index, ([least, most], labels)) in
        [&mut rule.birth, &mut rule.survival].into_iter().zip(labels).enumerate()
    {
        ui.push_id(index, |ui| {
            slider_ui(ui, labels[0], count(*least), least, 0..=area);
            *most = (*most).max(*least);
            slider_ui(ui, labels[1], count(*most), most, 0..=area);
            *least = (*least).min(*most);
        });
    }
    rule
}

/// A slider, over the colours that a cell goes through.
fn states_ui(ui: &mut Ui, states: u16) -> u16 {
    let stops: Vec<_> = STATES.iter().map(|states| states - 2).collect();
    let chosen = labelled_stops_ui(ui, tr("Steps to fade away"), states - 2, &stops) + 2;
    if states > 2 {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover());
        let width = rect.width() / f32::from(states - 1);
        for state in 1..states {
            let swatch =
                Rect::from_min_size(rect.min + vec2(width * f32::from(state - 1), 0.0), vec2(width, 12.0));
            let paint = colour32(Palette::paint_for_state(state as u8, states));
            ui.painter().rect_filled(swatch.shrink2(vec2((width / 10.0).min(2.0).floor(), 0.0)), 0, paint);
        }
        ui.label(muted(tr("A cell that is fading is nobody's neighbour, and cannot be born.")).size(12.5));
    }
    chosen
}
