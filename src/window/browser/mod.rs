//! The window as a canvas in a page.

pub(crate) mod outline;
mod typing;

use std::sync::{Arc, Mutex};

use bevy::{
    app::PanicHandlerPlugin,
    prelude::*,
    render::error_handler::{RenderErrorHandler, RenderErrorPolicy},
    window::PrimaryWindow,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use self::outline::Outline;
use super::{
    install::{bevy_plugins, own_plugins},
    kit::{kiosk::Kiosk, notice::Notice, redraw::Redraw},
    session::{links, opening::open},
    shell::{autosave, files::PickedFile, preferences::UsesStorage},
};
use crate::{
    cli::Launch,
    platform::{
        events::{self, PageEvent},
        page,
    },
    text::Link,
};

/// A link that cannot be followed gives the usual opening, under its `refusal`.
pub(crate) fn run(
    Launch { opening, link, flags, kiosk, .. }: Launch,
    refusal: Option<String>,
    tabs: impl Plugin,
) {
    let window = Window {
        canvas: Some("#board".into()),
        fit_canvas_to_parent: true,
        // Taking the focus would scroll the page around it.
        focused: !page::is_embedded(),
        ..default()
    };
    let plugins = bevy_plugins(WindowPlugin { primary_window: Some(window), ..default() });
    let mut app = App::new();
    app.add_plugins(plugins.disable::<PanicHandlerPlugin>()).insert_resource(UsesStorage);
    app.insert_resource(RenderErrorHandler(|error, _, _| {
        page::fail(&format!("The graphics device refused to draw: {}", error.description));
        RenderErrorPolicy::StopRendering
    }));
    if let Some(language) = flags.language {
        app.insert_resource(language);
    }
    if let Some(patience) = kiosk {
        app.insert_resource(Kiosk { patience });
    }
    app.add_plugins((own_plugins, outline::plugin, typing::plugin, hear_the_page, tabs));

    let world = app.world_mut();
    let followed = link.filter(links::leads_somewhere).map(|link| links::follow(world, link));
    let is_linked = followed == Some(Ok(()));
    if !is_linked {
        open(world, opening);
    }
    if let Some(refusal) = followed.and_then(Result::err).map(Link::refusal).or(refusal) {
        world.resource_mut::<Notice>().complain(refusal);
    }
    if kiosk.is_none() {
        app.add_plugins(autosave::plugin);
    }
    if let Some(mut autosave) = app.world_mut().get_resource_mut::<autosave::Autosave>().filter(|_| is_linked)
    {
        // Whoever follows a link has come for that. The File menu still has the rest.
        autosave.withdraw_offer();
    }
    app.run();
}

fn hear_the_page(app: &mut App) {
    let (queue, event_loop) =
        (Arc::<Mutex<Vec<_>>>::default(), (**app.world().resource::<EventLoopProxyWrapper>()).clone());
    let heard = queue.clone();
    events::listen(move |event| {
        if let Ok(mut queue) = queue.lock() {
            queue.push(event);
        }
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    });
    app.add_systems(First, move |world: &mut World| {
        let events = heard.lock().map(|mut heard| std::mem::take(&mut *heard)).unwrap_or_default();
        events.into_iter().for_each(|event| obey(world, event));
    });
}

fn obey(world: &mut World, event: PageEvent) {
    world.resource_mut::<Redraw>().request();
    match event {
        PageEvent::Input => (),
        PageEvent::Control(name, value) => world.resource_mut::<Outline>().work(name, value),
        PageEvent::Typed(text) => _ = world.write_message(typing::Typed(text)),
        PageEvent::Complaint(reason) => world.resource_mut::<Notice>().complain(reason),
        PageEvent::Link(_) if world.contains_resource::<Kiosk>() => (),
        PageEvent::Link(address) => super::shell::share::link::open_link(world, &address),
        PageEvent::Picked(path) => _ = world.write_message(PickedFile(path)),
        PageEvent::Dropped(path_buf) => {
            let Ok(window) = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world) else {
                return;
            };
            world.write_message(FileDragAndDrop::DroppedFile { window, path_buf });
        }
    }
}
