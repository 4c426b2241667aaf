//! Class results: a field for the pupils' codes, and a histogram for each question.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Event, Id, Key, RichText, TextEdit, Ui, vec2},
};

use super::{buttons::Request, histogram::histogram_ui};
use crate::{
    exhibit::{
        Exhibit, Place, Quiz, Results, Script,
        ui::controls::{STORY_TAB, big_button_ui, scales},
    },
    platform::OutputFile,
    window::{
        kit::{prelude::*, spoken::announce},
        shell::files::ask_to_save,
    },
};

pub(crate) fn plugin(app: &mut App) {
    let results_ui = results_ui.in_set(UiSet::Overlays).run_if(resource_equals(STORY_TAB));
    app.init_resource::<ClassView>().add_systems(EguiPrimaryContextPass, results_ui);
}

/// The codes outlast the dialog, but not the program.
#[derive(Resource, Default)]
struct ClassView {
    is_open: bool,
    codes: String,
    /// What was made of the codes, until they change.
    results: Option<Results>,
    question: usize,
}

fn results_ui(
    mut regions: Regions,
    looks: Res<Looks>,
    mut exhibit: ResMut<Exhibit>,
    mut view: ResMut<ClassView>,
    mut commands: Commands,
) {
    let (context, view) = (regions.context(), &mut *view);
    let request = Request::take(&context);
    match request {
        Some(Request::Results) => (view.is_open, view.question) = (true, 0),
        Some(Request::UsualStory) => exhibit.close_lesson(),
        None if !view.is_open => return,
        None => (),
    }
    // A lesson may be dropped on the open dialog.
    let (quiz, script) = (Quiz::of(exhibit.lesson()), &exhibit.script);
    view.is_open &= exhibit.place == Place::Contents && !quiz.questions.is_empty();
    if !view.is_open {
        return;
    }
    view.question = view.question.min(quiz.questions.len() - 1);
    let results = view.results.take().filter(|results| results.quiz == quiz);
    let results = results.unwrap_or_else(|| Results::read(quiz, &view.codes));

    let ((_, scale), room, before) =
        (scales(&mut regions, &looks), room_in_modal(&context), view.codes.clone());
    let is_upright = room.x < 1.2 * room.y;
    let modal = modal_ui(&context, "class results", room.x, |ui| {
        ui.spacing_mut().item_spacing = vec2(10.0, 10.0) * scale;
        let codes_ui = |ui: &mut Ui, view: &mut ClassView, commands: &mut Commands, height| {
            heading_ui(ui, &results, script, scale);
            field_ui(ui, &mut view.codes, &results, script, height, scale);
            if buttons_ui(ui, view, &results, script, scale) {
                let (results, script) = (results.clone(), script.clone());
                commands.queue(move |world: &mut World| save(world, results, script));
            }
            for complaint in results.complaints(script, 30) {
                announce(&ui.label(RichText::new(complaint).font(regular(15.0 * scale)).color(ALARM)));
            }
        };
        if is_upright {
            codes_ui(ui, view, &mut commands, 0.12 * room.y);
            let left = room.y - ui.min_rect().height() - 12.0 * scale;
            return question_ui(ui, &mut view.question, &results, script, left.max(0.6 * room.y), scale);
        }
        ui.horizontal_top(|ui| {
            let column = egui::Layout::top_down(egui::Align::Min);
            let width = (300.0 * scale).min(0.4 * room.x);
            ui.allocate_ui_with_layout(vec2(width, room.y), column, |ui| {
                let scroll = scroll_beyond(room.y).id_salt("codes").auto_shrink(false);
                scroll.show(ui, |ui| codes_ui(ui, view, &mut commands, 0.3 * room.y));
            });
            ui.add_space(10.0 * scale);
            ui.vertical(|ui| question_ui(ui, &mut view.question, &results, script, room.y, scale));
        });
    });
    view.is_open &= !modal.should_close();
    if view.codes == before {
        view.results = Some(results);
    } else {
        context.request_repaint();
    }
}

fn heading_ui(ui: &mut Ui, results: &Results, script: &Script, scale: f32) {
    ui.label(RichText::new(script.word("class")).font(bold(26.0 * scale)));
    announce(&ui.label(RichText::new(results.headline(script)).font(bold(17.0 * scale)).color(ACCENT)));
}

/// Whatever is pasted loses all but its codes before it reaches the field, so that no name is projected.
fn field_ui(ui: &mut Ui, codes: &mut String, results: &Results, script: &Script, height: f32, scale: f32) {
    let id = Id::new("result codes");
    let is_on_top = ui.memory(|memory| memory.top_modal_layer()) == Some(ui.layer_id());
    let (has_focus, mut pasted) = (ui.memory(|memory| memory.has_focus(id)), String::new());
    ui.input_mut(|input| {
        input.events.retain_mut(|event| match event {
            // On the desktop a paste arrives as one long piece of typing.
            Event::Paste(text) | Event::Text(text) if is_on_top && text.chars().count() > 4 => {
                *text = results.only_codes(text);
                pasted.push_str(if has_focus { "" } else { text });
                has_focus
            }
            _ => true,
        })
    });
    if !pasted.is_empty() {
        codes.extend((!codes.is_empty() && !codes.ends_with('\n')).then_some('\n'));
        codes.push_str(&pasted);
    }
    let label = ui.label(muted(script.word("class.codes")).font(regular(15.0 * scale)));
    scroll_beyond(height).id_salt("field").show(ui, |ui| {
        let editor = TextEdit::multiline(codes).id(id).font(regular(15.0 * scale));
        let editor = editor.hint_text(script.word("class.paste")).margin(vec2(10.0, 8.0));
        ui.add_sized(vec2(ui.available_width(), height), editor).labelled_by(label.id);
    });
}

/// Returns whether to save.
fn buttons_ui(ui: &mut Ui, view: &mut ClassView, results: &Results, script: &Script, scale: f32) -> bool {
    let row = ui.horizontal_wrapped(|ui| {
        let mut is_clicked = |text| big_button_ui(ui, script.word(text), 0.75 * scale, false).clicked();
        view.is_open &= !is_clicked("class.close");
        if !view.codes.is_empty() && is_clicked("class.clear") {
            view.codes.clear();
        }
        results.pupils() > 0 && is_clicked("class.save")
    });
    row.inner
}

fn question_ui(ui: &mut Ui, chosen: &mut usize, results: &Results, script: &Script, height: f32, scale: f32) {
    let (top, questions) = (ui.cursor().top(), results.quiz.questions.len());
    if results.pupils() == 0 {
        ui.add_space(0.3 * height);
        return ui
            .vertical_centered(|ui| {
                ui.set_max_width(ui.available_width().min(560.0 * scale));
                ui.label(emphasised(script.word("class.about"), 24.0 * scale));
            })
            .inner;
    }
    let is_free = ui.memory(|memory| memory.focused().is_none());
    let [back, on] =
        [Key::ArrowLeft, Key::ArrowRight].map(|key| is_free && ui.input(|it| it.key_pressed(key)));
    *chosen = (*chosen + usize::from(on)).saturating_sub(back.into()).min(questions - 1);
    ui.horizontal_wrapped(|ui| {
        for (index, (scene, _)) in results.quiz.questions.iter().enumerate() {
            // Many titles would leave no room for the chart.
            let label = if questions > 5 { (index + 1).to_string() } else { script.title(scene) };
            if big_button_ui(ui, &label, 0.75 * scale, index == *chosen).clicked() {
                *chosen = index;
            }
        }
    });
    let summary = results.summary(*chosen, script);
    if questions > 5 {
        ui.label(RichText::new(&summary.title).font(bold(24.0 * scale)));
    }
    announce(&ui.label(emphasised(&summary.words, 24.0 * scale)));
    let left = (height - (ui.cursor().top() - top)).max(240.0 * scale);
    let (_, card) = ui.allocate_space(vec2(ui.available_width(), left.floor()));
    histogram_ui(ui, card, &summary, script, scale);
}

fn save(world: &mut World, results: Results, script: Script) {
    ask_to_save(world, "class-results.csv".into(), &[], move |world, path| {
        let written = OutputFile::create(&path)
            .and_then(|mut file| results.write_csv(&script, &mut file).and_then(|()| file.finish()));
        world.resource_mut::<Notice>().tell_of_saving(&path.display().to_string(), written);
    });
}
