//! The toolbar, and what the pointer does to the city: inspect, drag, paint and erase.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32, CursorIcon, Ui},
};

use super::{
    CITY_TAB,
    land_tool::LandTool,
    overlays::ShownScenery,
    session::{CityIntent, Groundwork},
};
use crate::{
    city::{CitySettings, Houses, Land},
    grid::{Colour, Position},
    language::{tr, trf},
    picture::{Overlays, art::Face},
    window::{
        board::{
            BoardPointer,
            toolbar::{Icon, Undoing, tool_button_ui, tool_menu_ui, tool_ui, toolbar_ui},
            view::View,
        },
        kit::{UiSet, layout::Regions, looks::Looks, shortcuts::Action},
        session::{PerTab, clock::Playback, keyboard::Pressed},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ToolState>().add_systems(
        EguiPrimaryContextPass,
        (tools_ui, use_tool, outline_ui).chain().in_set(UiSet::Tools).run_if(resource_equals(CITY_TAB)),
    );
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Carry,
    /// With no colour, this erases.
    Paint(Option<Colour>),
    Land,
}

#[derive(Resource, Default)]
pub(super) struct ToolState {
    tool: Tool,
    land: LandTool,
    /// Whoever has been picked up.
    pub(super) carried: Option<Entity>,
    /// Whether the drag began where there was nobody to pick up.
    is_panning: bool,
    hovered: Option<Position>,
    tapped: Option<Position>,
    is_by_touch: bool,
    /// When, by egui's clock, a resident was last held.
    asked_at: Option<f64>,
}

const SECONDS_TO_ANSWER: f64 = 6.0;

impl ToolState {
    pub(super) fn just_asked(&self, now: f64) -> Option<Position> {
        self.tapped.filter(|_| self.asked_at.is_some_and(|then| now < then + SECONDS_TO_ANSWER))
    }

    /// The house that the inspector explains. Until someone points at one, it is the middle one.
    pub(super) fn inspected(&self, houses: &Houses) -> Position {
        let size = houses.size();
        let middle = Position::new(size.width() as i32 / 2, size.height() as i32 / 2);
        self.pointed(houses).or(self.tapped.filter(|&house| size.contains(house))).unwrap_or(middle)
    }

    /// The cell under the pointer, or under the last touch.
    pub(super) fn pointed(&self, houses: &Houses) -> Option<Position> {
        self.hovered
            .or(self.tapped.filter(|_| self.is_by_touch))
            .filter(|&house| houses.size().contains(house))
    }
}

fn tools_ui(
    mut regions: Regions,
    (houses, settings): (Res<Houses>, Res<CitySettings>),
    (looks, pressed): (Res<Looks>, Res<Pressed>),
    mut hand: ResMut<ToolState>,
    mut stage: ResMut<BoardPointer>,
    mut undoing: Undoing,
    (scenery, mut overlays, mut intents): (Res<ShownScenery>, ResMut<Overlays>, MessageWriter<CityIntent>),
) {
    let is_in_play =
        |colour: &Colour| colour.index() < settings.mix.parts().len() || houses.population_of(*colour) > 0;
    let colours: Vec<_> = Colour::ALL.into_iter().filter(is_in_play).collect();
    for action in pressed.iter() {
        hand.tool = match (action, hand.tool) {
            (Action::Hand, _) => Tool::Carry,
            (Action::Erase, _) => Tool::Paint(None),
            (Action::Paint, Tool::Paint(Some(now))) => {
                Tool::Paint(colours.iter().find(|&&next| next > now).or(colours.first()).copied())
            }
            (Action::Paint, _) => Tool::Paint(colours.first().copied()),
            (_, tool) => tool,
        };
    }

    let brushes = colours.iter().map(|&colour| {
        let group = tr(houses.terrain.name_of(colour, looks.palette));
        let hint = Action::Paint.hint(&trf!("Paint {group} residents", group = group));
        (
            Tool::Paint(Some(colour)),
            Icon::Art(houses.terrain.palette(looks.palette).figure(colour, Face::Smiling), Color32::WHITE),
            tr("Paint"),
            hint,
        )
    });
    let brushes: Vec<_> = brushes.collect();
    let carry = (
        Tool::Carry,
        Icon::HAND,
        tr("Move"),
        Action::Hand.hint(tr("Drag a resident to an empty house, or drag the board")),
    );
    let erase = (
        Tool::Paint(None),
        Icon::ERASER,
        tr("Erase"),
        Action::Erase.hint(tr("Empty houses, and clear water and parks")),
    );
    let (is_pressed, is_far) = (stage.pressed.is_some(), !stage.projection.suits_sprites(0));
    toolbar_ui(&mut regions, &looks, &mut stage, |ui| {
        let offer =
            |ui: &mut Ui, chosen: &mut Tool, (tool, icon, label, hint): &(Tool, Icon, &str, String)| {
                if tool_ui(ui, &looks, *icon, label, hint, tool == chosen) {
                    *chosen = *tool;
                }
            };
        offer(ui, &mut hand.tool, &carry);
        match brushes.iter().find(|brush| brush.0 == hand.tool).or(brushes.first()) {
            // More would push the other tools out of sight, so they go in a menu.
            Some(&(tool, icon, label, _)) if brushes.len() > 2 => {
                let button = tool_button_ui(
                    ui,
                    &looks,
                    icon,
                    label,
                    &Action::Paint.hint(tr("Paint residents")),
                    tool == hand.tool,
                );
                hand.tool = if button.clicked() { tool } else { hand.tool };
                tool_menu_ui(&button, is_pressed, |ui| {
                    ui.horizontal(|ui| brushes.iter().for_each(|brush| offer(ui, &mut hand.tool, brush)))
                });
            }
            _ => brushes.iter().for_each(|brush| offer(ui, &mut hand.tool, brush)),
        }
        offer(ui, &mut hand.tool, &erase);
        let land = tool_button_ui(
            ui,
            &looks,
            hand.land.icon(),
            tr("Land"),
            tr("Paint water, parks and zones"),
            hand.tool == Tool::Land,
        );
        if land.clicked() {
            hand.tool = Tool::Land;
        }
        intents.write_batch(tool_menu_ui(&land, is_pressed, |ui| hand.land.menu_ui(ui, &houses)).flatten());
        let layers = tool_button_ui(
            ui,
            &looks,
            Icon::LAYERS,
            tr("Layers"),
            tr("Colour the ground by a figure"),
            false,
        );
        let chosen = tool_menu_ui(&layers, is_pressed, |ui| scenery.menu_ui(ui, overlays.clone(), is_far));
        if chosen.is_some_and(|chosen| overlays.set_if_neq(chosen)) {
            ui.ctx().request_repaint();
        }
        undoing.ui(ui, &looks);
    });
}

fn use_tool(
    mut regions: Regions,
    stage: Res<BoardPointer>,
    houses: Res<Houses>,
    mut hand: ResMut<ToolState>,
    mut views: ResMut<PerTab<View>>,
    mut playbacks: ResMut<PerTab<Playback>>,
    mut intents: MessageWriter<CityIntent>,
) {
    let context = regions.context();
    (hand.hovered, hand.is_by_touch) = (stage.cell(), context.input(|input| input.has_touch_screen()));
    hand.tapped =
        stage.cell().filter(|&house| stage.is_held && houses.size().contains(house)).or(hand.tapped);
    // Residents that are too small to aim at cannot be picked up, so a drag pans.
    let within_reach =
        |house| houses.resident_at(house).filter(|_| stage.projection.points_per_cell() >= 4.0);

    match hand.tool {
        Tool::Paint(colour) if stage.is_held => {
            intents.write(CityIntent::Paint {
                houses: stage.brushed(),
                colour,
                begins_stroke: stage.pressed.is_some(),
            });
            if colour.is_none() {
                let is_green_or_blue =
                    |&cell: &Position| matches!(houses.land_at(cell), Land::Water | Land::Park);
                let cells = stage.brushed().into_iter().filter(is_green_or_blue).collect();
                intents.write(CityIntent::Landscape {
                    cells,
                    work: Groundwork::Land(Land::Housing),
                    begins_stroke: false,
                });
            }
        }
        Tool::Land if stage.is_held => _ = intents.write(hand.land.stroke(&stage, &houses)),
        Tool::Paint(_) | Tool::Land => (),
        Tool::Carry => {
            if let Some(house) = stage.pressed {
                hand.carried = within_reach(house);
                hand.is_panning = hand.carried.is_none();
            }
            if stage.is_held && !hand.is_panning {
                hand.asked_at = Some(context.input(|input| input.time));
            }
            if hand.is_panning {
                views[CITY_TAB].pan(stage.drag, &stage.projection);
            }
            if let (true, Some(resident), Some(to)) = (stage.is_released, hand.carried, stage.cell()) {
                intents.write(CityIntent::Move { resident, to });
            }
        }
    }
    if !stage.is_held || context.input(|input| input.key_pressed(egui::Key::Escape)) {
        (hand.carried, hand.is_panning) = (None, false);
    }
    if stage.is_held {
        playbacks[CITY_TAB].is_held = !stage.is_released && !hand.is_panning;
    }

    if let Some(house) = stage.cell() {
        context.set_cursor_icon(match hand.tool {
            Tool::Paint(_) | Tool::Land => CursorIcon::Crosshair,
            Tool::Carry if stage.is_held => CursorIcon::Grabbing,
            Tool::Carry if within_reach(house).is_some() => CursorIcon::Grab,
            Tool::Carry => CursorIcon::Default,
        });
    }
}

/// Outlines the inspected house's neighbours, on whichever side of the board they lie.
fn outline_ui(mut regions: Regions, stage: Res<BoardPointer>, houses: Res<Houses>, hand: Res<ToolState>) {
    let ui = regions.ui("neighbours", |layout| layout.stage);
    let house = hand.inspected(&houses);
    let cells = match hand.pointed(&houses) {
        Some(middle) if hand.tool == Tool::Land => hand.land.reach(middle),
        // In a census, the zone that is lit matters more.
        _ if !houses.is_house(house)
            || houses.terrain.census.is_some() && stage.projection.points_per_cell() < 16.0 =>
        {
            Vec::new()
        }
        _ => houses.around(house).chain([house]).collect(),
    };
    stage.outline(&ui, &cells);
}
