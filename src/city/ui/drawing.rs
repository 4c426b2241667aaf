//! The city as sprites that frown, fidget and travel, or from afar as a mosaic.

use std::f64::consts::PI;

use bevy::{ecs::entity::EntityHashMap, math::DVec2, prelude::*};

use super::{CITY_TAB, driver::CityDriver, overlays::ShownScenery, tools::ToolState};
use crate::{
    city::{CityClock, Happiness, Houses, Mood},
    grid::{CellRect, Colour, Position},
    picture::{
        Pose,
        art::{Art, Face},
    },
    window::{
        board::{
            BoardPointer, Presence,
            canvas::{BoardSprite, Canvas, DrawBoard, Layer},
            view::place_of,
        },
        kit::{looks::Looks, redraw::Redraw, theme::colour32},
        session::{PerTab, clock::Playback, driver::Driver},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownResidents>().add_systems(
        PostUpdate,
        (follow_residents, draw_city, draw_carried)
            .chain()
            .in_set(DrawBoard)
            .run_if(resource_equals(CITY_TAB)),
    );
}

/// In a city up to this size, residents out of view are tracked too, so that movers can come from off screen.
const MOST_FOLLOWED: u64 = 40_000;
/// Faster than this many steps a second, a journey would be a blur.
const FASTEST_WITH_TRAVEL: f64 = 8.0;

/// The residents as they are drawn, which lags behind the city while moves are animated.
#[derive(Resource, Default)]
pub(super) struct ShownResidents {
    people: EntityHashMap<Person>,
    /// What `people` was last made from.
    seen: (u64, CellRect),
    step: u64,
    /// When the movers set off and how long they take, in seconds.
    journey: (f64, f64),
    /// From 0 as the movers set off, to 1 once they have all arrived.
    progress: f64,
}

#[derive(Clone, Copy)]
struct Person {
    from: Position,
    house: Position,
    /// Not updated until the movers arrive, so that moving and judging are seen as two passes.
    is_happy: bool,
}

impl ShownResidents {
    pub(super) fn is_on_the_move(&self) -> bool {
        self.progress < 1.0 && self.journey.1 > 0.0
    }
}

fn cells_in_view(stage: &BoardPointer, houses: &Houses) -> CellRect {
    stage.projection.visible().intersect(&houses.size().into())
}

fn follow_residents(
    (houses, clock): (Res<Houses>, Res<CityClock>),
    moods: Query<&Mood>,
    (stage, looks, playbacks): (Res<BoardPointer>, Res<Looks>, Res<PerTab<Playback>>),
    time: Res<Time<Real>>,
    mut shown: ResMut<ShownResidents>,
) {
    let (now, in_view) = (time.elapsed_secs_f64(), cells_in_view(&stage, &houses));
    let followed = match stage.projection.suits_sprites(in_view.area()) {
        false => CellRect::default(),
        true if houses.size().area() <= MOST_FOLLOWED => houses.size().into(),
        true => in_view,
    };
    let is_happy = |resident| moods.get(resident).is_ok_and(|mood| mood.is_happy());

    let last_step = std::mem::replace(&mut shown.step, clock.step());
    let seen = (houses.revision(), followed);
    if shown.seen != seen {
        let playback = &playbacks[CITY_TAB];
        let speed = if playback.is_playing { CityDriver.speeds()[playback.speed] } else { 1.0 };
        let is_new_step = clock.step() == last_step + 1;
        if clock.step() != last_step {
            let travels =
                is_new_step && looks.has_motion && speed <= FASTEST_WITH_TRAVEL && seen.1.area() > 0;
            shown.journey = (now, if travels { 0.6 / speed } else { 0.0 });
        }
        let person = |house| {
            let resident = houses.resident_at(house)?;
            let person = match shown.people.get(&resident) {
                Some(known) if is_new_step => Person { from: known.house, house, ..*known },
                Some(known) if known.house == house => *known,
                _ => Person { from: house, house, is_happy: is_happy(resident) },
            };
            Some((resident, person))
        };
        shown.people = seen.1.cells().filter_map(person).collect();
        shown.seen = seen;
    }

    let (began, duration) = shown.journey;
    shown.progress = if now < began + duration && looks.has_motion { (now - began) / duration } else { 1.0 };
    if !shown.is_on_the_move() {
        for (&resident, person) in &mut shown.people {
            *person = Person { from: person.house, is_happy: is_happy(resident), ..*person };
        }
    }
}

fn draw_city(
    houses: Res<Houses>,
    (shown, hand, scenery): (Res<ShownResidents>, Res<ToolState>, Res<ShownScenery>),
    (stage, looks, presence): (Res<BoardPointer>, Res<Looks>, Res<Presence>),
    time: Res<Time<Real>>,
    mut canvas: ResMut<Canvas>,
    mut redraw: ResMut<Redraw>,
) {
    let (projection, in_view) = (&stage.projection, cells_in_view(&stage, &houses));
    let (palette, ground) = (houses.terrain.palette(looks.palette), (CITY_TAB, scenery.revision));
    canvas.draw_markings(projection, &in_view, scenery.markings());
    if !projection.suits_sprites(in_view.area()) {
        let state = (ground, houses.revision(), palette, scenery.hides_residents);
        return canvas.draw_mosaic(projection, &in_view, state, |texels| {
            scenery
                .seen_from_afar(texels, palette, |house| houses.colour_at(house))
                .into_iter()
                .map(colour32)
                .collect()
        });
    }

    if scenery.has_ground() {
        canvas.draw_scenery(projection, &in_view, ground, |pixels| scenery.ground(&in_view, pixels));
    }
    let is_out = |resident| {
        scenery.hides_residents
            || Some(resident) == hand.carried
            || shown.people.get(&resident).is_some_and(|person| person.from != person.house)
    };
    let bare = in_view.cells().filter(|&house| houses.resident_at(house).is_none_or(is_out));
    for (cell, Pose { art, tint, size, .. }) in bare.filter_map(|cell| Some((cell, scenery.bare_pose(cell)?)))
    {
        let (tint, scale) = (colour32(tint), f32::from(size) / 100.0);
        canvas.draw(
            projection,
            BoardSprite { tint, scale, layer: Layer::Ground, ..BoardSprite::new(art, place_of(cell)) },
        );
    }
    if scenery.hides_residents {
        return;
    }
    if presence.is_lively(projection) {
        redraw.request();
    }

    for (_, person) in shown.people.iter().filter(|&(&resident, _)| Some(resident) != hand.carried) {
        let Some(colour) = houses.colour_at(person.house) else { continue };
        let figure = if person.from == person.house {
            standing(
                person,
                |face| scenery.figure(colour, face),
                looks.has_motion.then(|| time.elapsed_secs_f64()),
            )
        } else {
            travelling(person, |face| scenery.figure(colour, face), shown.progress, houses.size().height())
        };
        if looks.has_motion && (shown.is_on_the_move() || !person.is_happy && in_view.contains(person.house))
        {
            redraw.request();
        }
        let scale = figure.scale * f32::from(scenery.resident_size()) / 100.0;
        let figure = BoardSprite { scale, ..figure };
        if person.from == person.house && in_view.contains(person.house) {
            presence.draw(&mut canvas, projection, (person.house, figure), |house| {
                houses.colour_at(house).is_some()
            });
        } else {
            canvas.draw(projection, figure);
        }
    }
}

fn standing(person: &Person, art: impl Fn(Face) -> Art, time: Option<f64>) -> BoardSprite {
    let figure = BoardSprite::new(art(Face::of(person.is_happy)), place_of(person.house));
    if person.is_happy { figure } else { figure.fretting(time) }
}

/// A hop from the old house to the new. Those nearer the top set off first, as their turns came.
fn travelling(person: &Person, art: impl Fn(Face) -> Art, progress: f64, rows: u32) -> BoardSprite {
    const STAGGER: f64 = 0.25;
    let delay = STAGGER * f64::from(person.from.y) / f64::from(rows);
    let along = ((progress - delay) / (1.0 - STAGGER)).clamp(0.0, 1.0);
    let (from, to) = (place_of(person.from), place_of(person.house));
    let height = (along * PI).sin();
    let place = from.lerp(to, EaseFunction::SmoothStep.sample_clamped(along as f32).into())
        - DVec2::Y * height * (0.1 * from.distance(to)).min(3.0);
    let face = if along > 0.0 { Face::Wondering } else { Face::Frowning };
    BoardSprite {
        scale: 1.0 + 0.35 * height as f32,
        layer: Layer::Airborne,
        ..BoardSprite::new(art(face), place)
    }
}

/// Draws the dragged resident at the pointer, with the face that they would have in the house below.
fn draw_carried(
    hand: Res<ToolState>,
    stage: Res<BoardPointer>,
    houses: Res<Houses>,
    happiness: Happiness,
    colours: Query<&Colour>,
    presence: Res<Presence>,
    mut canvas: ResMut<Canvas>,
) {
    let (Some(resident), Some(pointer)) = (hand.carried, stage.pointer) else { return };
    let Ok(&colour) = colours.get(resident) else { return };
    let house =
        stage.cell().filter(|&house| houses.is_vacant(house) || houses.resident_at(house) == Some(resident));
    let face = house
        .and_then(|house| happiness.at(resident, house))
        .map_or(Face::Wondering, |verdict| Face::of(verdict.is_happy()));
    let figure = BoardSprite::new(
        houses.terrain.palette(default()).figure(colour, face),
        stage.projection.place_at(pointer) - 0.5,
    );
    canvas.draw(
        &stage.projection,
        presence.dangling(BoardSprite { scale: 1.3, layer: Layer::Carried, ..figure }),
    );
}
