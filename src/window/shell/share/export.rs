//! Writing pictures, animations and tables in the background.

use std::{
    io::Write,
    sync::{Arc, atomic::Ordering},
};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, vec2},
};

use crate::{
    behaviour::message_of,
    language::{tr, trf},
    model::{DataRows, DataTable, ModelId},
    picture::{Animation, BoardImage, Caption, Extras, Overlays, Poster, write_png},
    platform::OutputFile,
    text::Table,
    window::{
        kit::{
            UiSet,
            layout::Regions,
            looks::{CellLooks, Looks},
            modal::fit_width,
            notice::Notice,
            theme::ACCENT,
        },
        session::{
            PerTab,
            clock::attempt,
            history::{Audience, Progress, Replay, finish_seeking},
            tabs::shown_driver,
            tasks::spawn_task,
        },
        shell::files::ask_to_save,
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Exports>().add_systems(EguiPrimaryContextPass, progress_ui.in_set(UiSet::Overlays));
}

/// A longer run has a row for every so many steps, so that a spreadsheet can open it.
const MOST_ROWS: u64 = 1_000_000;

pub(crate) enum Export {
    Picture { pixels: u32, extras: Extras },
    Animation { pixels: u32, extras: Extras, most_frames: u32, frames_a_second: u32 },
    Table,
    Data(&'static DataTable),
}

/// Those that are under way: each one's file, its steps in all, and its progress.
#[derive(Resource, Default)]
struct Exports(Vec<(String, u64, Arc<Progress>)>);

/// A closing window does not wait for them.
impl Drop for Exports {
    fn drop(&mut self) {
        self.0.iter().for_each(|(.., progress)| progress.is_cancelled.store(true, Ordering::Relaxed));
    }
}

/// An export, with all that it needs of the run.
enum Job {
    Picture {
        poster: Poster,
        board: BoardImage,
        step: u64,
        caption: Result<Caption>,
    },
    Animation {
        replay: Replay,
        gap: u64,
        overlays: Overlays,
        poster: Poster,
        frames_a_second: u32,
    },
    /// With the measures, and the steps that the run makes at a time.
    Table(Replay, Vec<usize>, u64),
    Data(Replay, Box<dyn DataRows>),
}

impl Job {
    async fn write(self, out: &mut dyn Write, progress: &Progress) -> Result {
        match self {
            Self::Picture { mut poster, board, step, caption } => {
                Ok(write_png(&poster.paint(&board, step, &caption?), out)?)
            }
            Self::Animation { replay, gap, overlays, mut poster, frames_a_second } => {
                let (model, mut animation) = (replay.model, Animation::new(out, frames_a_second));
                let add = |world: &mut World| {
                    world.insert_resource(overlays.clone());
                    model.draw_marks(world)?;
                    let caption = caption_for(&poster, model, world)?;
                    Ok(animation.add(poster.paint(&model.board_image(world), model.step(world), &caption))?)
                };
                replay.play(gap, Audience::Pictures, progress, add).await?;
                Ok(animation.finish()?)
            }
            Self::Table(replay, measures, stride) => {
                write_table(replay, &measures, stride, out, progress).await
            }
            Self::Data(replay, rows) => {
                let mut table = Table::new(out);
                table.add_row(rows.header())?;
                replay
                    .play(1, Audience::Measures, progress, |world| Ok(rows.add_step(world, &mut table)?))
                    .await?;
                Ok(table.flush()?)
            }
        }
    }
}

fn caption_for(poster: &Poster, model: ModelId, world: &mut World) -> Result<Caption> {
    if poster.has_words() { model.take_caption(world) } else { Ok(default()) }
}

/// Asks where to write it. What is written is the run as it stands at this moment.
pub(crate) fn ask_for(world: &mut World, export: Export) {
    let Some(driver) = shown_driver(world) else { return };
    attempt(world, |world| finish_seeking(world, driver));
    let Some(replay) = Replay::of(world, driver) else { return };
    let (model, steps) =
        (driver.model(), if matches!(export, Export::Picture { .. }) { 0 } else { replay.steps() });
    let style = world.resource::<Looks>().style(&world.resource::<PerTab<CellLooks>>()[driver.tab()]);
    let (ending, job) = match export {
        Export::Picture { pixels, extras } => {
            let (poster, step) = (Poster::new(pixels, style, extras), model.step(world));
            let (board, caption) = (model.board_image(world), caption_for(&poster, model, world));
            (format!("step-{step}.png"), Job::Picture { poster, board, step, caption })
        }
        Export::Animation { pixels, extras, most_frames, frames_a_second } => {
            let (poster, gap) =
                (Poster::new(pixels, style, extras), Replay::gap_for(steps, most_frames.into()));
            let overlays = world.get_resource::<Overlays>().cloned().unwrap_or_default();
            ("run.gif".into(), Job::Animation { replay, gap, overlays, poster, frames_a_second })
        }
        Export::Table => {
            ("run.csv".into(), Job::Table(replay, driver.plotted(world), driver.stride(world).unwrap_or(1)))
        }
        Export::Data(table) => (format!("{}.csv", table.name), Job::Data(replay, (table.open)(world))),
    };
    ask_to_save(world, format!("{}-{ending}", model.name()), &[], move |world, path| {
        let (file, name, progress) =
            (OutputFile::create(&path), path.display().to_string(), Arc::<Progress>::default());
        world.resource_mut::<Exports>().0.push((name.clone(), steps, progress.clone()));
        let watched = progress.clone();
        let work = async move || -> Result {
            let mut file = file?;
            job.write(&mut file, &watched).await?;
            if watched.is_cancelled.load(Ordering::Relaxed) {
                Err("it was cancelled".into())
            } else {
                Ok(file.finish()?)
            }
        };
        spawn_task(world, work, move |world, written| {
            world.resource_mut::<Exports>().0.retain(|(.., other)| !Arc::ptr_eq(other, &progress));
            let mut notice = world.resource_mut::<Notice>();
            match written {
                Err(_) if progress.is_cancelled.load(Ordering::Relaxed) => {
                    notice.tell(trf!("nothing was saved to {name}", name = name))
                }
                written => notice.tell_of_saving(&name, written.map_err(|error| message_of(&error))),
            }
        });
    });
}

async fn write_table(
    replay: Replay,
    measures: &[usize],
    stride: u64,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result {
    let (model, gap, mut table, mut is_first) =
        (replay.model, Replay::gap_for(replay.steps(), MOST_ROWS).max(stride), Table::new(out), true);
    let audience = if measures.is_empty() { Audience::Figures } else { Audience::Measures };
    replay
        .play(gap, audience, progress, |world| {
            let mut row: Vec<_> =
                model.figures(world).into_iter().map(|(name, figure)| (name, figure.to_text())).collect();
            row.insert(0, ("step", model.step(world).to_string()));
            for &measure in measures {
                let (figure, listing) =
                    (model.measure(world, measure)?, &model.catalogue(world).measures[measure]);
                row.push((listing.name, listing.unit.in_table(figure)));
            }
            if std::mem::take(&mut is_first) {
                table.add_row(row.iter().map(|(name, _)| name))?;
            }
            Ok(table.add_row(row.iter().map(|(_, cell)| cell))?)
        })
        .await?;
    Ok(table.flush()?)
}

fn progress_ui(mut regions: Regions, exports: Res<Exports>) {
    if exports.0.is_empty() {
        return;
    }
    let (context, stage) = (regions.context(), regions.layout.stage);
    context.request_repaint_after_secs(0.1);
    let area = egui::Area::new("exports".into())
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(stage.center_bottom() - vec2(0.0, 12.0));
    area.show(&context, |ui| {
        egui::Frame::menu(ui.style()).show(ui, |ui| {
            fit_width(ui, 320.0);
            for (name, steps, progress) in &exports.0 {
                ui.add(egui::Label::new(trf!("Writing {name}", name = name.as_str())).truncate());
                let done = progress.steps.load(Ordering::Relaxed) as f32 / (*steps).max(1) as f32;
                ui.add(egui::ProgressBar::new(done).fill(ACCENT).desired_height(6.0));
                if ui.button(tr("Cancel")).clicked() {
                    progress.is_cancelled.store(true, Ordering::Relaxed);
                }
            }
        });
    });
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{
        city::{CityMeasures, CitySettings, ui::session::CityIntent},
        grid::{Colour, Position},
        model::Opening,
        platform::without_yielding,
        window::{
            session::{clock::PlaybackIntent, tabs::shown_driver},
            testing::{playing, send},
        },
    };

    #[test]
    fn the_table_has_the_figures_that_were_on_screen_edits_included_and_can_be_cancelled() {
        let mut app =
            playing(crate::city::ui::session_plugin, Opening::from(CitySettings::classic(3)), Duration::ZERO);
        let mut seen = vec!["similarity".to_owned()];
        for step in 0..6 {
            if step == 2 {
                let houses = (0..50).map(|x| Position::new(x, 9)).collect();
                send(&mut app, CityIntent::Paint { houses, colour: Some(Colour::Blue), begins_stroke: true });
            }
            seen.push(format!("{:.6}", app.world().resource::<CityMeasures>().similarity.unwrap()));
            send(&mut app, PlaybackIntent::Step);
        }
        let (replay, mut csv, progress) = (
            || Replay::of(app.world(), shown_driver(app.world()).unwrap()).unwrap(),
            Vec::new(),
            Progress::default(),
        );
        without_yielding(write_table(replay(), &[], 1, &mut csv, &progress)).unwrap();
        let csv = String::from_utf8(csv).unwrap();
        assert_eq!(csv.lines().take(7).map(|line| line.split(',').nth(2).unwrap()).collect::<Vec<_>>(), seen);

        progress.is_cancelled.store(true, Ordering::Relaxed);
        assert!(without_yielding(write_table(replay(), &[], 1, &mut Vec::new(), &progress)).is_err());
    }
}
