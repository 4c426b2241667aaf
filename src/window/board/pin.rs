//! A moment that is kept on show beside the present.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{BoardPointer, Canvas, DrawBoard, Projection, View, pane_title_ui};
use crate::{
    language::{count, tr},
    picture::{BoardImage, Caption},
    window::{
        kit::{
            UiSet,
            layout::Regions,
            looks::{CellLooks, Looks},
            theme::ACCENT,
        },
        session::{PerTab, Tab, driver::Driver, tabs::shown_driver},
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Pins>()
        .add_systems(EguiPrimaryContextPass, read_title.pipe(titles_ui).in_set(UiSet::Readout))
        .add_systems(PostUpdate, draw_pinned.in_set(DrawBoard));
}

#[derive(Resource, Default)]
pub(crate) struct Pins {
    pins: PerTab<Option<Pin>>,
    /// Tells one pin's picture from the last.
    made: u64,
}

struct Pin {
    board_image: BoardImage,
    title: String,
    caption: Caption,
}

impl Pins {
    /// The moment that is pinned in `tab`, for a picture.
    pub(crate) fn of(&self, tab: Tab) -> Option<(BoardImage, Caption)> {
        self.pins[tab].as_ref().map(|pin| (pin.board_image.clone(), pin.caption.clone()))
    }

    /// Pins the present, or takes the pin away.
    pub(crate) fn toggle(world: &mut World, driver: &dyn Driver) {
        let (model, is_wanted) = (driver.model(), world.resource::<Self>().pins[driver.tab()].is_none());
        let pin = is_wanted.then(|| Pin {
            board_image: model.board_image(world),
            title: title(world, driver),
            // A figure that fails has been reported by the plots already.
            caption: model.take_caption(world).unwrap_or_else(|_| model.caption(world, [])),
        });
        let mut pins = world.resource_mut::<Self>();
        (pins.pins[driver.tab()], pins.made) = (pin, pins.made + 1);
        world.resource_mut::<PerTab<View>>()[driver.tab()].has_pin = is_wanted;
    }
}

fn title(world: &World, driver: &dyn Driver) -> String {
    format!(
        "{} {}, {}",
        tr(driver.step_noun(world)),
        count(driver.model().step(world)),
        driver.headline(world)
    )
}

fn read_title(world: &World) -> Option<String> {
    shown_driver(world)
        .filter(|_| world.resource::<BoardPointer>().pinned.is_some())
        .map(|driver| title(world, driver))
}

fn titles_ui(
    In(present): In<Option<String>>,
    mut regions: Regions,
    tab: Res<Tab>,
    stage: Res<BoardPointer>,
    pins: Res<Pins>,
    views: Res<PerTab<View>>,
) {
    let (Some(present), Some(pinned), Some(Pin { title, .. })) = (present, &stage.pinned, &pins.pins[*tab])
    else {
        return;
    };
    let ui = regions.ui("pin titles", |layout| layout.stage);
    let write = |projection: &Projection, name: &str, title: &str| {
        let view = &views[*tab];
        let top =
            if view.is_boundless { projection.pane.top() } else { projection.rect_of(&view.subject).top() };
        pane_title_ui(&ui, projection, top, (name, ACCENT), title);
    };
    write(pinned, tr("Pinned"), title);
    // Boards that are being compared have titles of their own.
    if let [only] = &stage.panes[..] {
        write(only, tr("Now"), &present);
    }
}

fn draw_pinned(
    (tab, stage, pins): (Res<Tab>, Res<BoardPointer>, Res<Pins>),
    (looks, cell_looks): (Res<Looks>, Res<PerTab<CellLooks>>),
    mut canvas: ResMut<Canvas>,
) {
    let (Some(projection), Some(Pin { board_image, .. })) = (&stage.pinned, &pins.pins[*tab]) else { return };
    canvas.draw_image(projection, board_image, looks.style(&cell_looks[*tab]), ("pin", pins.made, *tab));
}
