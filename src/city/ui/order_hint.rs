//! Says why the bottom of the board is emptying, and offers to shuffle the order of turns.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, vec2},
};

use super::{CITY_TAB, session::CityIntent};
use crate::{
    city::{CityClock, CityMeasures, Houses, UpdateOrder, index::houses::EMPTY},
    language::{tr, tr_noop},
    window::kit::{
        UiSet,
        kiosk::is_kiosk,
        layout::Regions,
        modal::fit_width,
        widgets::{button_ui, emphasised, share_of_row},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        hint_ui.in_set(UiSet::Overlays).run_if(resource_equals(CITY_TAB).and_then(not(is_kiosk))),
    );
}

const WHY: &str = tr_noop(
    "*Why is the bottom emptying?* The unhappy move from the top row down. A house that is left early is \
                   soon taken again, but one that is left last stays empty.",
);

#[derive(Default)]
struct Hint {
    is_shown: bool,
    is_declined: bool,
}

/// Whether the bottom fifth has so many `times` the empty houses of the top fifth, and more than chance would give.
fn is_bottom_emptier(houses: &Houses, times: f64) -> bool {
    let fifth = (houses.size().height() / 5 * houses.size().width()) as usize;
    let empty = |codes: &[u8]| codes.iter().filter(|&&code| code == EMPTY).count() as f64;
    let (top, bottom) = (empty(&houses.codes[..fifth]), empty(&houses.codes[houses.codes.len() - fifth..]));
    bottom > times * top && bottom - top > 2.0 * times * (bottom + top).sqrt()
}

fn hint_ui(
    mut regions: Regions,
    (houses, order, measures, clock): (Res<Houses>, Res<UpdateOrder>, Res<CityMeasures>, Res<CityClock>),
    mut hint: Local<Hint>,
    mut intents: MessageWriter<CityIntent>,
) {
    if measures.is_changed() {
        // Once it is shown it takes less to keep it, so that it does not flicker.
        let (times, least_moves) =
            if hint.is_shown { (1.5, 0) } else { (3.0, u64::from(measures.residents / 3)) };
        // With water or parks, the top and the bottom have different numbers of houses.
        let is_even = houses.terrain.unbuilt_count() == 0;
        let could_be_why =
            is_even && *order == UpdateOrder::Reading && clock.step() > 0 && measures.moves > least_moves;
        hint.is_shown = could_be_why && !hint.is_declined && is_bottom_emptier(&houses, times);
    }
    if !hint.is_shown {
        return;
    }
    let (context, stage) = (regions.context(), regions.layout.stage);
    // At the top, so that what it speaks of stays in sight.
    let area = egui::Area::new("order hint".into()).pivot(Align2::CENTER_TOP);
    area.fixed_pos(stage.center_top() + vec2(0.0, 12.0)).show(&context, |ui| {
        egui::Frame::menu(ui.style()).show(ui, |ui| {
            fit_width(ui, f32::min(400.0, stage.width() - 48.0));
            ui.label(emphasised(tr(WHY), 14.0));
            ui.horizontal(|ui| {
                let width = share_of_row(ui, 2);
                if button_ui(ui, tr("Shuffle the order"), width, true).clicked() {
                    intents.write(CityIntent::SetOrder(UpdateOrder::Shuffled));
                }
                if button_ui(ui, tr("Leave it"), width, false).clicked() {
                    *hint = Hint { is_shown: false, is_declined: true };
                }
            });
        });
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::{City, CitySettings, Share};

    #[test]
    fn only_reading_order_among_many_movers_empties_the_bottom() {
        for seed in 0..20 {
            let cases = [
                (91, UpdateOrder::Reading, true),
                (91, UpdateOrder::Shuffled, false),
                (30, UpdateOrder::Reading, false),
            ];
            for (percent, order, expected) in cases {
                let mut settings = CitySettings { order, ..CitySettings::classic(seed) };
                settings.rule.threshold = Share::percent(percent);
                let mut city = City::set_up(&settings).unwrap();
                city.run(5).unwrap();
                assert_eq!(is_bottom_emptier(city.houses(), 3.0), expected, "{percent} {order} {seed}");
            }
        }
    }
}
