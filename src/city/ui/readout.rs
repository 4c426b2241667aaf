//! The right panel and the caption: how the city is doing.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};

use super::{
    CITY_TAB, drawing::ShownResidents, driver::Record, histogram_panel::Histogram, inspector::Inspector,
    true_map::TrueMap, zones::ZoneFigures,
};
use crate::{
    behaviour::BehaviourRegistry,
    city::{CityClock, CityMeasures, CitySettings, CityStep, Houses, RunTotals, Shuffle, colour_measured_by},
    language::{percent, tr, trf},
    window::{
        board::{BoardPointer, View},
        kit::{
            UiSet,
            layout::{Regions, panel_ui},
            looks::Looks,
            notice::caption_ui,
            plot::{Series, Unit, plot_ui},
            theme::{ACCENT, TEXT},
            widgets::figure_ui,
        },
        session::{PerTab, measures::MeasurePlots},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TrueMap>().add_systems(
        EguiPrimaryContextPass,
        (large_map_ui, readout_ui, story_ui).chain().in_set(UiSet::Readout).run_if(resource_equals(CITY_TAB)),
    );
}

/// The true map beside the board, unless it is in the panel.
fn large_map_ui(
    mut regions: Regions,
    (houses, stage, looks): (Res<Houses>, Res<BoardPointer>, Res<Looks>),
    (mut map, mut zones, mut views): (ResMut<TrueMap>, ResMut<ZoneFigures>, ResMut<PerTab<View>>),
) {
    /// Past this many cells, no face could be seen however much of the stage the board had.
    const VAST: u64 = 20_000;

    let census = houses.terrain.census.as_ref();
    census.inspect(|census| map.follow(census, houses.size().area() > VAST));
    map.is_large &= census.is_some() && !regions.layout.is_compact;
    zones.pointed_on_map.take_if(|_| census.is_none());
    let aside = if map.is_large { 0.42 } else { 0.0 };
    if std::mem::replace(&mut views[CITY_TAB].aside, aside) != aside {
        regions.context().request_repaint();
    } else if map.is_large {
        let room = stage.aside.shrink2(egui::vec2(10.0, 12.0));
        let height = (room.height() - 62.0).min(1.4 * room.width());
        let room = room.with_min_y(room.center().y - height / 2.0 - 31.0);
        map.ui(&mut regions.ui("true map", |_| room), height, &mut zones, &looks);
    }
}

fn readout_ui(
    mut regions: Regions,
    measures: Res<CityMeasures>,
    record: Res<Record>,
    (mut plots, registry, houses): (
        ResMut<MeasurePlots<CityStep>>,
        Res<BehaviourRegistry<CityStep>>,
        Res<Houses>,
    ),
    (inspector, mut histogram, looks): (Inspector, ResMut<Histogram>, Res<Looks>),
    (mut map, mut zones): (ResMut<TrueMap>, ResMut<ZoneFigures>),
) {
    let (has_zones, has_census) = (houses.terrain.has_zones(), houses.terrain.census.is_some());
    let map_height = (regions.layout.readout.height() - 450.0).clamp(170.0, 260.0);
    let is_crowded =
        has_zones || !plots.readings.is_empty() || histogram.chosen.is_some() || inspector.has_terms();
    let (is_short, is_compact) = (regions.layout.is_short() || is_crowded, regions.layout.is_compact);
    panel_ui(&mut regions.ui("city readout", |layout| layout.readout), |ui| {
        if has_census {
            // On a phone only the top of the panel shows, and that must answer a tap.
            if is_compact {
                ui.scope(|ui| zones.groups_ui(ui, &houses, &looks));
            }
            if !map.is_large {
                ui.scope(|ui| map.ui(ui, map_height, &mut zones, &looks));
            }
            if !is_compact {
                ui.scope(|ui| zones.groups_ui(ui, &houses, &looks));
            }
            ui.scope(|ui| zones.indices_ui(ui, &houses, &looks));
        }
        figures_ui(ui, &measures, is_short);
        ui.add_space(if is_short { 2.0 } else { 10.0 });
        let series = [
            Series { name: tr("happy"), colour: TEXT, trace: &record.happy },
            Series { name: tr("alike"), colour: ACCENT, trace: &record.alike },
        ];
        let chance = measures.chance_similarity.map(|chance| (tr("chance"), chance));
        plot_ui(ui, "city", if is_short { 100.0 } else { 170.0 }, Unit::Share, &series, chance);
        if has_zones && !has_census {
            ui.scope(|ui| zones.groups_ui(ui, &houses, &looks));
            ui.scope(|ui| zones.indices_ui(ui, &houses, &looks));
        }
        // A census's groups are not known by the names of colours.
        plots.ui(ui, &registry, 80.0, |name| {
            colour_measured_by(name).is_none_or(|it| !has_census && houses.population_of(it) > 0)
        });
        histogram.ui(ui, houses.terrain.palette(looks.palette));
        inspector.ui(ui, if is_short { 110.0 } else { 165.0 });
    });
}

fn figures_ui(ui: &mut Ui, measures: &CityMeasures, is_short: bool) {
    let shown = |share: Option<f64>| share.map_or("–".into(), |share| percent(share, 0));
    let (alike, happy, chance) =
        (shown(measures.similarity), shown(measures.happy_share()), shown(measures.chance_similarity));
    let unhappy = measures.unhappy;
    if is_short {
        ui.columns_const(|[left, right]| {
            figure_ui(left, &alike, ACCENT, 34.0, &trf!("alike\n{chance} by chance", chance = chance));
            figure_ui(right, &happy, TEXT, 34.0, &trf!("happy\n{unhappy} not", unhappy = unhappy));
        });
    } else {
        let meaning = trf!("of neighbours are alike\nChance alone gives {chance}", chance = chance);
        figure_ui(ui, &alike, ACCENT, 46.0, &meaning);
        let meaning = match unhappy {
            0 => tr("are happy; nobody wants to move").into(),
            _ => trf!("are happy; {n} {n|wants|want} to move", n = unhappy),
        };
        figure_ui(ui, &happy, TEXT, 46.0, &meaning);
    }
}

/// Says which pass of the step is on show, how the run has ended, or what a tapped resident thinks.
fn story_ui(
    mut regions: Regions,
    measures: Res<CityMeasures>,
    record: Res<Record>,
    totals: Res<RunTotals>,
    (shown, houses, settings, clock): (Res<ShownResidents>, Res<Houses>, Res<CitySettings>, Res<CityClock>),
    (registry, inspector): (Res<BehaviourRegistry<CityStep>>, Inspector),
) {
    let context = regions.context();
    // In a compact layout the inspector is out of sight.
    if let Some(answer) =
        inspector.fresh_answer(context.input(|input| input.time)).filter(|_| regions.layout.is_compact)
    {
        context.request_repaint_after_secs(1.0);
        return caption_ui(&mut regions, &answer, false);
    }
    let unhappy = trf!("*{n}* {n|is|are} unhappy", n = measures.unhappy);
    let (text, is_ending) = match record.settled_at {
        _ if measures.residents == 0 => {
            (tr("Nobody lives here. Pick a colour and paint someone in.").into(), false)
        }
        _ if clock.step() == 0
            && houses.terrain.census.is_some()
            && settings.shuffle == Shuffle::WithinZones =>
        {
            let advice = if regions.layout.is_compact {
                tr("Tap a zone. Settings has Shuffle.")
            } else {
                tr("Point at a zone, press Shuffle, or play the rule.")
            };
            (trf!("*As the census found them.* {advice}", advice = advice), false)
        }
        _ if clock.step() == 0
            && houses.terrain.census.is_some()
            && settings.shuffle == Shuffle::Everywhere =>
        {
            (tr("*Shuffled.* Press Play: how near does the rule come to the census?").into(), false)
        }
        _ if shown.is_on_the_move() && registry.any_is_on() => {
            (trf!("On the move: *{n}*", n = measures.moves), false)
        }
        _ if shown.is_on_the_move() => {
            (trf!("The unhappy move: *{n}* to a random empty house", n = measures.moves), false)
        }
        Some(0) => (tr("*Everyone is happy*, so nobody needs to move.").into(), true),
        Some(step) => (
            trf!(
                "*Settled* at step {step}, after {moves} {moves|move|moves}. Everyone is happy.",
                step = step,
                moves = totals.total_moves
            ),
            true,
        ),
        None if record.is_at_rest && measures.is_stuck() => {
            (trf!("{unhappy}, but nobody can move: *no house is empty*.", unhappy = unhappy), true)
        }
        None if record.is_at_rest => {
            (trf!("{unhappy}, but there is *nowhere better* to go.", unhappy = unhappy), true)
        }
        None => (trf!("Everyone looks at their neighbours: {unhappy}", unhappy = unhappy), false),
    };
    caption_ui(&mut regions, &text, is_ending);
}
