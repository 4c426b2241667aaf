//! The live histogram in the right panel, and the menu that chooses what it counts.

use bevy::{ecs::change_detection::Tick, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Popup, Rect, RichText, Sense, Ui, vec2},
};

use super::{
    CITY_TAB,
    histogram::{Bar, bars_of, subjects},
};
use crate::{
    city::CityMeasures,
    grid::Colour,
    language::{Language, number, tr, trf},
    picture::{Palette, centred, slot},
    window::kit::{
        UiSet,
        axes::Axes,
        modal::fit_width,
        theme::{BACKDROP, bold, colour32, regular},
        widgets::{menu_item_ui, muted},
    },
    words::round_marks,
};

pub(super) fn plugin(app: &mut App) {
    let keep = |In(fresh): In<Option<Histogram>>, mut kept: ResMut<Histogram>| {
        fresh.into_iter().for_each(|fresh| *kept = fresh);
    };
    app.init_resource::<Histogram>().add_systems(
        EguiPrimaryContextPass,
        recount.pipe(keep).after(UiSet::Tools).before(UiSet::Readout).run_if(resource_equals(CITY_TAB)),
    );
}

#[derive(Resource, Default)]
pub(super) struct Histogram {
    subjects: Vec<String>,
    pub(super) chosen: Option<String>,
    bars: Vec<Bar>,
    /// When the city was last judged, as of this count, and the language of the bars.
    counted_at: Option<(Tick, Language)>,
}

/// `None` if nothing has changed. A large city takes too long to count at every frame.
fn recount(world: &World) -> Option<Histogram> {
    let known = world.resource::<Histogram>();
    let now = (world.resource_ref::<CityMeasures>().last_changed(), Language::in_force());
    if known.counted_at == Some(now) {
        return None;
    }
    let subjects = subjects(world);
    let chosen = known.chosen.clone().filter(|chosen| subjects.contains(chosen));
    let bars = chosen.as_ref().map_or(Vec::new(), |subject| bars_of(world, subject));
    Some(Histogram { subjects, chosen, bars, counted_at: Some(now) })
}

impl Histogram {
    pub(super) fn ui(&mut self, ui: &mut Ui, palette: Palette) {
        if let Some(subject) = &self.chosen {
            egui::Frame::NONE.fill(BACKDROP).corner_radius(10).inner_margin(vec2(10.0, 8.0)).show(ui, |ui| {
                ui.label(RichText::new(tr(subject)).font(bold(12.0)));
                bars_ui(ui, &self.bars, palette);
            });
        }
        let button =
            ui.add(egui::Button::new(muted(tr("Histogram…")).font(regular(13.0))).frame_when_inactive(false));
        Popup::from_toggle_button_response(&button).show(|ui| {
            fit_width(ui, 230.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            for subject in self.subjects.iter().map(Some).chain(self.chosen.is_some().then_some(None)) {
                if menu_item_ui(ui, subject.map_or(tr("No histogram"), |it| tr(it)), "").clicked() {
                    (self.chosen, self.counted_at) = (subject.cloned(), None);
                    ui.ctx().request_repaint();
                }
            }
        });
    }
}

/// Each bar is stacked by colour.
fn bars_ui(ui: &mut Ui, bars: &[Bar], palette: Palette) {
    let total = |bar: &Bar| bar.counts.iter().sum::<u32>();
    let levels = round_marks(0.0, bars.iter().map(total).fold(3, u32::max).into(), 3);
    let highest = levels[levels.len() - 1];
    let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), 90.0), Sense::hover());
    let margin = 7.0 * number(highest).chars().count().max(3) as f32 + 8.0;
    let area = Rect::from_min_max(whole.min + vec2(margin, 6.0), whole.max - vec2(6.0, 17.0));
    let mut axes = Axes::new(ui.painter(), area, 11.5);
    axes.y_range = [0.0, highest];
    axes.levels(&levels, number);
    axes.marks_below(centred(bars.iter().map(|bar| bar.mark.clone())));
    for (index, bar) in bars.iter().enumerate() {
        let (across, mut below) = ([0.08, 0.92].map(slot(index, bars.len())), 0.0);
        for (colour, count) in Colour::ALL.into_iter().zip(bar.counts.map(f64::from)) {
            ui.painter().rect_filled(
                axes.block(across, [below, below + count]),
                0,
                colour32(palette.paint(colour)),
            );
            below += count;
        }
    }
    let pointed = response.hover_pos().map(|it| (it.x - area.left()) / area.width() * bars.len() as f32);
    if let Some(bar) = pointed.and_then(|index| bars.get(index as usize)) {
        response.on_hover_text_at_pointer(trf!(
            "{span}: {n} {n|resident|residents}",
            span = &bar.span[..],
            n = total(bar)
        ));
    }
}
