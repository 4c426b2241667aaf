//! Joins egui to the desktop's screen reader, through AccessKit.
//!
//! bevy_egui's own "accesskit" feature describes every frame whether anyone listens or not, and passes no
//! request back, so a reader could not press a button.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bevy::{
    a11y::{AccessibilityRequested, AccessibilitySystems, ActionRequest, ManageAccessibilityUpdates},
    ecs::system::NonSendMarker,
    prelude::*,
    window::PrimaryWindow,
    winit::{
        EventLoopProxyWrapper, WinitUserEvent,
        accessibility::{ACCESS_KIT_ADAPTERS, WinitActionRequestHandlers},
    },
};
use bevy_egui::{
    EguiContext, EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet, PrimaryEguiContext, egui,
};

use crate::{platform::threads, window::kit::redraw::Redraw};

pub(crate) fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<ManageAccessibilityUpdates>().set(false);
    app.init_resource::<HasReader>()
        .add_systems(Startup, wake_for_reader)
        .add_systems(PreUpdate, pass_on_requests.in_set(EguiPreUpdateSet::ProcessInput))
        .add_systems(PostUpdate, publish_tree.after(EguiPostUpdateSet::ProcessOutput))
        .add_systems(PostUpdate, redraw_for_requests.after(AccessibilitySystems::Update));
}

/// Whether a screen reader has ever asked about the window.
#[derive(Resource, Default)]
struct HasReader(Arc<AtomicBool>);

/// Bevy queues what a reader asks for, but does not wake a window that is asleep.
fn wake_for_reader(
    (requested, handlers): (Res<AccessibilityRequested>, Res<WinitActionRequestHandlers>),
    event_loop: Res<EventLoopProxyWrapper>,
    has_reader: Res<HasReader>,
) -> Result {
    let (requested, event_loop, has_reader) = (requested.clone(), event_loop.clone(), has_reader.0.clone());
    let queues: Vec<_> = handlers.values().cloned().collect();
    Ok(threads::spawn(move || {
        loop {
            threads::sleep(Duration::from_millis(if has_reader.load(Ordering::Relaxed) { 30 } else { 300 }));
            // Each reader that connects gets an empty tree at first, so each needs a frame.
            let is_new = requested.get();
            if is_new {
                requested.set(false);
                has_reader.store(true, Ordering::Relaxed);
            }
            let is_asked = is_new || queues.iter().any(|queue| queue.lock().is_ok_and(|it| !it.is_empty()));
            if is_asked && event_loop.send_event(WinitUserEvent::WakeUp).is_err() {
                return;
            }
        }
    })?)
}

/// Requests arrive late in a frame, and are obeyed in the next.
fn redraw_for_requests(mut requests: MessageReader<ActionRequest>, mut redraw: ResMut<Redraw>) {
    if requests.read().count() > 0 {
        redraw.request();
    }
}

fn pass_on_requests(
    egui: Single<(&mut EguiContext, &mut EguiInput), With<PrimaryEguiContext>>,
    has_reader: Res<HasReader>,
    mut requests: MessageReader<ActionRequest>,
) {
    let (mut context, mut input) = egui.into_inner();
    if has_reader.0.load(Ordering::Relaxed) {
        context.get_mut().enable_accesskit();
    }
    input
        .events
        .extend(requests.read().map(|request| egui::Event::AccessKitActionRequest(request.0.clone())));
}

fn publish_tree(
    mut output: Single<&mut EguiOutput, With<PrimaryEguiContext>>,
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    _: NonSendMarker,
) {
    let (Some(mut tree), (entity, window)) = (output.platform_output.accesskit_update.take(), *window) else {
        return;
    };
    let root = egui::accesskit_root_id().accesskit_id();
    for (_, node) in tree.nodes.iter_mut().filter(|(id, _)| *id == root) {
        node.set_label(&window.title[..]);
    }
    ACCESS_KIT_ADAPTERS.with_borrow_mut(|adapters| {
        if let Some(adapter) = adapters.get_mut(&entity) {
            adapter.update_if_active(|| tree);
        }
    });
}
