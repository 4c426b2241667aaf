//! What makes residents seem alive: where they look, and how they take being lifted, dropped and made happy.
//!
//! All of it ends a few seconds after the last input, so that a still window can sleep.

use std::f32::consts::PI;

use bevy::{math::DVec2, platform::time::Instant, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Pos2},
};

use super::{
    Canvas, Projection,
    canvas::{BoardSprite, Layer},
};
use crate::{
    grid::{Position, scramble},
    picture::art::{Art, Face},
    window::{
        kit::{UiSet, layout::Regions, looks::Looks},
        session::Tab,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Presence>().add_systems(EguiPrimaryContextPass, follow_input.in_set(UiSet::Prepare));
}

/// In points. A smaller face is too small to be seen to look anywhere.
const SMALLEST_FACE: f32 = 10.0;
/// Among smaller faces, glances between neighbours would be only a shimmer.
const SMALLEST_CHATTY_FACE: f32 = 20.0;
/// For how many seconds after the last input residents look about.
const ATTENTION_SECONDS: f32 = 4.0;
const STARTLE_SECONDS: f32 = 0.6;
const HOP_SECONDS: f32 = 0.6;
/// How long the wave of a celebration takes to cross its area.
const WAVE_SECONDS: f32 = 0.9;
pub(super) const CELEBRATION_SECONDS: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reaction {
    Startle,
    /// A squash, on coming down in a house.
    Land,
    Cheer,
}

#[derive(Clone, Copy)]
pub(super) struct Celebration {
    pub(super) began: f64,
    /// From 0 to 3.
    pub(super) stars: u8,
    pub(super) area: egui::Rect,
}

/// Times are in seconds from its first frame.
#[derive(Resource, Default)]
pub(crate) struct Presence {
    now: f64,
    has_motion: bool,
    pointer: Option<Pos2>,
    /// When the present spell of input began, and its latest input.
    input: Option<(f64, f64)>,
    lifted_at: f64,
    /// How far whoever is carried trails behind the pointer, as a tilt.
    swing: f32,
    reactions: Vec<(Position, Reaction, f64)>,
    pub(super) celebration: Option<Celebration>,
}

fn follow_input(
    mut regions: Regions,
    (looks, tab): (Res<Looks>, Res<Tab>),
    (mut first_frame, mut last_tab): (Local<Option<Instant>>, Local<Tab>),
    mut presence: ResMut<Presence>,
) {
    // Bevy's clock is a frame behind, which after a sleep is the whole of the sleep.
    let now = first_frame.get_or_insert_with(Instant::now).elapsed().as_secs_f64();
    let (pointer, is_pressed, speed) = regions
        .context()
        .input(|input| (input.pointer.latest_pos(), input.pointer.any_pressed(), input.pointer.velocity().x));
    let eased = 1.0 - (-12.0 * (now - presence.now) as f32).exp();
    presence.swing += ((-speed / 1200.0).clamp(-0.5, 0.5) - presence.swing) * eased;
    presence.has_motion = looks.has_motion;
    presence.pass_time(now, pointer, is_pressed);
    if std::mem::replace(&mut *last_tab, *tab) != *tab || !looks.has_motion {
        presence.calm();
    }
}

impl Presence {
    fn pass_time(&mut self, now: f64, pointer: Option<Pos2>, is_pressed: bool) {
        self.now = now;
        self.reactions.retain(|&(.., began)| now < began + f64::from(2.0 * HOP_SECONDS));
        self.celebration.take_if(|it| now > it.began + f64::from(CELEBRATION_SECONDS));
        self.input.take_if(|&mut (_, latest)| now > latest + f64::from(ATTENTION_SECONDS));
        // A pointer that merely happens to be there when the window opens is not input.
        if is_pressed || self.pointer.zip(pointer).is_some_and(|(before, now)| before != now) {
            self.input = Some((self.input.map_or(now, |(began, _)| began), now));
        }
        self.pointer = pointer;
    }

    pub(super) fn since(&self, then: f64) -> f32 {
        (self.now - then) as f32
    }

    /// Ends all reactions, for a board that has been replaced.
    pub(crate) fn calm(&mut self) {
        (self.reactions, self.celebration) = default();
    }

    pub(crate) fn lift(&mut self) {
        self.lifted_at = self.now;
    }

    pub(crate) fn react(&mut self, house: Position, reaction: Reaction) {
        self.reactions.retain(|&(other, ..)| other != house);
        self.reactions.extend(self.has_motion.then_some((house, reaction, self.now)));
    }

    /// Sends a wave of cheers and a fall of confetti over `area`, unless one as large is under way.
    pub(crate) fn celebrate(&mut self, area: egui::Rect, stars: u8) {
        if self.has_motion && self.celebration.is_none_or(|it| it.stars < stars) {
            self.celebration = Some(Celebration { began: self.now, stars: stars.min(3), area });
        }
    }

    /// Whether residents on this board need another frame.
    pub(crate) fn is_lively(&self, projection: &Projection) -> bool {
        self.has_motion
            && projection.points_per_cell() >= SMALLEST_FACE
            && (self.input.is_some() || !self.reactions.is_empty() || self.celebration.is_some())
    }

    /// Whoever is being carried, startled at first, and dangling from the pointer.
    pub(crate) fn dangling(&self, figure: BoardSprite) -> BoardSprite {
        if !self.has_motion {
            return figure;
        }
        let seconds = self.since(self.lifted_at);
        let is_startled = seconds < STARTLE_SECONDS || figure.art.face() == Some(Face::Wondering);
        BoardSprite {
            art: if is_startled { figure.art.with_face(Face::Startled) } else { figure.art },
            stretch: 1.04 + 0.2 * spring(seconds),
            tilt: self.swing + 0.2 * (-1.5 * seconds).exp() * (8.0 * seconds).sin(),
            ..figure
        }
    }

    /// Draws whoever stands in `house`. `is_lived_in` tells which neighbours there are to glance at.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        projection: &Projection,
        (house, figure): (Position, BoardSprite),
        is_lived_in: impl Fn(Position) -> bool,
    ) {
        if !self.is_lively(projection) {
            return canvas.draw(projection, figure);
        }
        if let Some(figure) = self.reacting(projection, house, figure) {
            return canvas.draw(projection, figure);
        }
        let gaze = self.gaze(projection, house, figure.place + 0.5, is_lived_in);
        canvas.draw_looking(projection, figure, gaze);
    }

    fn reacting(&self, projection: &Projection, house: Position, figure: BoardSprite) -> Option<BoardSprite> {
        let may_cheer = figure.art.face() == Some(Face::Smiling) && !matches!(figure.art, Art::Person(..));
        let cheering = |seconds: f32, hops: f32| {
            let (height, stretch) = if seconds < hops * HOP_SECONDS { hop(seconds) } else { (0.0, 1.0) };
            // Those in the top row hop only as high as can be seen.
            let headroom = (figure.place.y - projection.place_at(projection.pane.min).y - 0.1).max(0.0);
            let figure =
                BoardSprite { art: figure.art.with_face(Face::Beaming), ..figure }.stretched(stretch);
            let place = figure.place - DVec2::Y * f64::from(height) * headroom.min(0.3);
            (may_cheer && (0.0..(hops + 0.7) * HOP_SECONDS).contains(&seconds)).then_some(BoardSprite {
                place,
                layer: Layer::Airborne,
                ..figure
            })
        };
        let in_wave = self.celebration.and_then(|Celebration { began, area, .. }| {
            let along = (projection.point_of(figure.place) - area.min) / area.size();
            cheering(self.since(began) - WAVE_SECONDS * (0.7 * along.x + 0.3 * along.y).clamp(0.0, 1.0), 2.0)
        });
        in_wave.or_else(|| {
            let &(_, reaction, began) = self.reactions.iter().find(|it| it.0 == house)?;
            let seconds = self.since(began);
            let squashed = figure.stretched(1.0 - 0.16 * spring(seconds));
            match reaction {
                Reaction::Cheer if may_cheer => cheering(seconds, 1.0),
                _ if seconds > STARTLE_SECONDS => None,
                Reaction::Startle => {
                    Some(BoardSprite { art: figure.art.with_face(Face::Startled), ..squashed })
                }
                _ => Some(squashed),
            }
        })
    }

    /// Which way someone looks whose `middle` is there. Its length is from 0, straight ahead, to 1.
    fn gaze(
        &self,
        projection: &Projection,
        house: Position,
        middle: DVec2,
        is_lived_in: impl Fn(Position) -> bool,
    ) -> Vec2 {
        let Some((began, latest)) = self.input else { return Vec2::ZERO };
        let attention = ease(self.since(began) / 0.15) * ease((ATTENTION_SECONDS - self.since(latest)) / 0.4);
        let (to_pointer, reach) = (
            self.pointer.map(|pointer| (projection.place_at(pointer) - middle).as_vec2()),
            (80.0 / projection.points_per_cell()).max(3.2),
        );
        let nearness = to_pointer.map_or(0.0, |way| ease(reach - way.length()));
        let is_chatty = projection.points_per_cell() >= SMALLEST_CHATTY_FACE;
        let aside = if is_chatty { self.glance_at_neighbour(house, is_lived_in) } else { Vec2::ZERO };
        attention * aside.lerp((2.0 * to_pointer.unwrap_or_default()).clamp_length_max(1.0), nearness)
    }

    /// In each round the houses are paired off, and a few of the pairs look at each other for a second.
    fn glance_at_neighbour(&self, house: Position, is_lived_in: impl Fn(Position) -> bool) -> Vec2 {
        const ROUND_SECONDS: f64 = 2.0;
        let (round, seconds) = ((self.now / ROUND_SECONDS) as u64, (self.now % ROUND_SECONDS) as f32);
        let (axis, along) = if round % 3 == 2 { (IVec2::Y, house.y) } else { (IVec2::X, house.x) };
        let way = if (along as u64 ^ round).is_multiple_of(2) { axis } else { -axis };
        let (other, pair) = (house.offset(way), house.min(house.offset(way)));
        let dice = scramble(scramble(round) ^ ((pair.x as u64) << 32) ^ pair.y as u64);
        if !dice.is_multiple_of(4) || !is_lived_in(other) {
            return Vec2::ZERO;
        }
        let seconds = seconds - ((dice >> 8) % 80) as f32 / 100.0;
        way.as_vec2() * ease(seconds / 0.15) * ease((1.2 - seconds) / 0.15)
    }
}

fn ease(along: f32) -> f32 {
    EaseFunction::SmoothStep.sample_clamped(along)
}

/// Starts at 1, and quivers to rest within [`STARTLE_SECONDS`].
fn spring(seconds: f32) -> f32 {
    (1.0 - seconds / STARTLE_SECONDS).max(0.0).powi(2) * (15.0 * seconds).cos()
}

/// The height, from 0 to 1, and the stretch of someone who crouches and hops, over and over.
fn hop(seconds: f32) -> (f32, f32) {
    const CROUCH: f32 = 0.3;
    match (seconds / HOP_SECONDS).fract() {
        along @ ..CROUCH => (0.0, 1.0 - 0.13 * (PI * along / CROUCH).sin()),
        along => {
            let height = (PI * (along - CROUCH) / (1.0 - CROUCH)).sin();
            (height, 1.0 + 0.08 * height)
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Rect, pos2};

    use super::*;
    use crate::{
        grid::{Colour, Size},
        window::board::{View, place_of},
    };

    const PANE: Rect = Rect { min: Pos2::ZERO, max: pos2(816.0, 816.0) };
    const HOUSE: Position = Position::new(5, 5);
    const SMILING: Art = Art::Resident(Colour::Red, Face::Smiling);

    /// A board of 20 by 20 cells, each of 40 points.
    fn projection() -> Projection {
        let mut view = View::default();
        view.subject = Size::new(20, 20).unwrap().into();
        view.settle(PANE, 1.0, 1.0);
        view.project(PANE, 1.0)
    }

    /// The pointer has just come to two houses right of [`HOUSE`].
    fn stirred(has_motion: bool) -> Presence {
        let mut presence = Presence { has_motion, ..default() };
        for (now, x) in [(0.0, 300.0), (0.1, 308.0), (0.5, 308.0)] {
            presence.pass_time(now, Some(pos2(x, 228.0)), false);
        }
        presence
    }

    fn drawn(presence: &Presence, house: Position, art: Art) -> Vec<(Art, Pos2)> {
        let mut canvas = Canvas::default();
        presence.draw(&mut canvas, &projection(), (house, BoardSprite::new(art, place_of(house))), |_| false);
        canvas.figures.iter().map(|placed| (placed.figure.art, placed.frame.rect.center())).collect()
    }

    #[test]
    fn those_near_the_pointer_look_at_it_until_it_has_been_still_for_a_while() {
        let mut presence = stirred(true);
        let eyes =
            |house| drawn(&presence, house, SMILING).into_iter().find(|it| matches!(it.0, Art::Eyes(_)));
        let [from_left, from_below] = [HOUSE, Position::new(7, 7)].map(|house| eyes(house).unwrap().1);
        assert!(from_left.x > 229.0 && from_left.y == 228.0 && from_below.x == 308.0 && from_below.y < 307.0);
        assert_eq!(eyes(Position::new(15, 15)), None);

        presence.react(HOUSE, Reaction::Cheer);
        presence.celebrate(PANE, 3);
        presence.pass_time(5.0, presence.pointer, false);
        assert!(!presence.is_lively(&projection()));
    }

    #[test]
    fn neighbours_glance_at_each_other_now_and_then() {
        let (mut presence, mut glances) = (stirred(true), 0);
        for tenth in 0..6000 {
            presence.now = f64::from(tenth) / 10.0;
            let gaze = presence.glance_at_neighbour(HOUSE, |_| true);
            let other = HOUSE.offset(gaze.normalize_or_zero().round().as_ivec2());
            assert_eq!(presence.glance_at_neighbour(other, |_| true), -gaze);
            assert_eq!(presence.glance_at_neighbour(HOUSE, |_| false), Vec2::ZERO);
            glances += u32::from(gaze != Vec2::ZERO);
        }
        assert!((300..1500).contains(&glances), "{glances}");
    }

    #[test]
    fn the_happy_cheer_but_not_the_unhappy_nor_a_censuss_people_nor_anyone_with_motion_off() {
        let faces = |has_motion, art| {
            let mut presence = stirred(has_motion);
            presence.react(HOUSE, Reaction::Cheer);
            presence.celebrate(PANE, 1);
            presence.pass_time(0.9, presence.pointer, false);
            drawn(&presence, HOUSE, art)
        };
        let (art, middle) = faces(true, SMILING)[0];
        assert!(art.face() == Some(Face::Beaming) && middle.y != 228.0);
        for art in [SMILING.with_face(Face::Frowning), Art::Person(Colour::Red, Face::Smiling)] {
            assert!(faces(true, art).iter().all(|(art, _)| art.face() != Some(Face::Beaming)));
        }
        assert_eq!(faces(false, SMILING), [(SMILING, pos2(228.0, 228.0))]);
    }
}
