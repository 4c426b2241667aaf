//! `--screenshot`: captures the first complete frame and exits.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
    mpsc::Sender,
};

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::PipelineCache,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    winit::WinitSettings,
};
use image::codecs::png::PngEncoder;

use crate::{
    platform::OutputFile,
    window::{kit::looks::Looks, session::tasks::BackgroundTasks},
};

/// Fonts, the interface's scale, the fit of the board and its art each follow the one before.
const FRAMES_TO_SETTLE: u32 = 6;

pub(crate) fn plugin(frames: Sender<Image>) -> impl Plugin {
    move |app: &mut App| {
        app.world_mut().resource_mut::<Looks>().has_sound = false;
        // Shaders load in the background, so only the renderer knows when it is drawing everything.
        let complete_frames = Arc::new(AtomicU32::new(0));
        let counter = complete_frames.clone();
        let count_frame = move |pipelines: Res<PipelineCache>| {
            let is_complete = pipelines.waiting_pipelines().next().is_none();
            counter
                .store(if is_complete { counter.load(Ordering::Relaxed) + 1 } else { 0 }, Ordering::Relaxed);
        };
        app.sub_app_mut(RenderApp).add_systems(Render, count_frame.in_set(RenderSystems::Cleanup));

        let mut frames = Some(frames.clone());
        let capture = move |tasks: Res<BackgroundTasks>, mut commands: Commands| {
            if tasks.under_way > 0 {
                complete_frames.store(0, Ordering::Relaxed);
            }
            let Some(frames) =
                frames.take_if(|_| complete_frames.load(Ordering::Relaxed) >= FRAMES_TO_SETTLE)
            else {
                return;
            };
            commands.spawn(Screenshot::primary_window()).observe(
                move |captured: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
                    let is_sent = frames.send(captured.image.clone()).is_ok();
                    exit.write(if is_sent { AppExit::Success } else { AppExit::error() });
                },
            );
        };
        app.insert_resource(WinitSettings::continuous()).add_systems(Update, capture);
    }
}

pub(crate) fn save(frame: Image, mut file: OutputFile) -> anyhow::Result<()> {
    frame.try_into_dynamic()?.to_rgb8().write_with_encoder(PngEncoder::new(&mut file))?;
    Ok(file.finish()?)
}
