//! The chapter in which a law divides a town, and which ends on a real city.

use bevy::prelude::*;

use super::{
    Act, Input, Line, Page, PageBoard,
    real_city::RealCity,
    script::percent,
    worlds::{Town, city_settings},
};
use crate::{
    behaviour::{Behaviour, BehaviourApp},
    city::{City, CityMap, Land, Question, Shuffle},
    grid::{Colour, Position, Size},
    picture::{Marking, Rgb, art::Art},
};

const SIZE: Size = Size::new(26, 27).unwrap();
/// The row of the road, along which the law draws its border.
const BORDER: i32 = 13;
const FENCE: Rgb = [0xff, 0x8f, 0x7a];
const MOST_STEPS: u64 = 1000;

enum Stage {
    Before,
    Moving,
    Divided,
    Repealed,
    Real(RealCity),
}

pub(super) struct LeftOut {
    town: Town,
    before: f64,
    /// Who lived where before the law.
    homes: Vec<(Position, Entity)>,
    stage: Stage,
}

impl LeftOut {
    pub(super) fn new(seed: u64) -> Result<Self> {
        let law = |app: &mut App| {
            let is_in_own_half = |In(it): In<Question>| (it.colour == Colour::Red) == (it.house.y < BORDER);
            app.add_behaviour(
                Behaviour::city("law", "Each colour may live only in its own half")
                    .condition("it is forbidden", is_in_own_half),
            );
        };
        let mut settings = city_settings(SIZE.width(), 0, seed);
        (settings.start, settings.shuffle) =
            (Some(Self::land()?.peopled(settings.empty, &settings.mix)), Shuffle::Everywhere);
        (settings.rule.min_alike, settings.edges) = (0, crate::grid::Edges::Walls);
        let town = Town::new(City::with_plugins(law, &settings)?);
        Ok(Self {
            before: town.similarity(),
            homes: town.houses().residents().collect(),
            town,
            stage: Stage::Before,
        })
    }

    /// A road across the middle, with the only park and pond above it.
    fn land() -> Result<CityMap> {
        let mut map = CityMap::empty(SIZE)?;
        for cell in SIZE.positions() {
            match ivec2(cell.x - 13, cell.y - 6).length_squared() {
                _ if cell.y == BORDER => map.set_land(cell, Land::Outside)?,
                ..=2 => map.set_land(cell, Land::Water)?,
                3..=12 => map.set_land(cell, Land::Park)?,
                _ => (),
            }
        }
        Ok(map)
    }

    /// The town, on which those who have lost their homes frown whatever the rule makes of their new ones.
    fn board(&self) -> PageBoard {
        let now = |&(home, resident): &(Position, Entity)| {
            self.town.world().get(resident).copied().filter(|&it: &Position| it != home)
        };
        let uprooted: Vec<_> = self.homes.iter().filter_map(now).collect();
        let caption = Line::new("story-left-out.uprooted")
            .with("alike", self.town.alike())
            .with("uprooted", uprooted.len());
        let posts =
            (0..SIZE.width() as i32).map(|x| Marking::Sign(Art::Dot, Position::new(x, BORDER), FENCE));
        let rail = Marking::Line([0, SIZE.width() as i32 - 1].map(|x| Position::new(x, BORDER)), FENCE);
        let has_fence = matches!(self.stage, Stage::Moving | Stage::Divided);
        let markings = posts.chain([rail]).filter(|_| has_fence).collect();
        // These residents do not move because of their neighbours, so a tap shows no tally.
        PageBoard { tallies: Vec::new(), uprooted, markings, ..self.town.captioned(caption) }
    }
}

impl Act for LeftOut {
    fn page(&self) -> Page {
        let (key, hint, buttons) = match &self.stage {
            Stage::Before => ("story-left-out.begin", None, vec!["story-left-out.pass"]),
            Stage::Moving => ("story-left-out.running", None, vec![]),
            Stage::Divided => ("story-left-out.divided", None, vec!["story-left-out.repeal"]),
            Stage::Repealed => ("story-left-out.done", None, vec!["story-left-out.show-real"]),
            Stage::Real(_) => ("story-left-out.real", Some("story-left-out.caution"), vec![]),
        };
        let board = self.board();
        let line = Line::new(key).with("alike", self.town.alike()).with("before", percent(self.before));
        let line = line.with("uprooted", board.uprooted.len());
        let page = Page {
            hint,
            buttons,
            is_running: matches!(self.stage, Stage::Moving),
            is_sober: true,
            ..default()
        };
        let Stage::Real(city) = &self.stage else {
            return Page {
                line,
                boards: vec![board],
                meter: self.town.meter(&[("meter.before", self.before)]),
                ..page
            };
        };
        let [overall, highest] = city.shares.map(percent);
        Page {
            recap: Some(line.as_key("story-left-out.recap")),
            line: line.with("overall", overall).with("highest", highest),
            boards: vec![PageBoard::new(city.board_image.clone(), Line::new("story-left-out.map"))],
            is_done: true,
            ..page
        }
    }

    fn handle(&mut self, _: Input) -> Result {
        self.stage = match self.stage {
            Stage::Before => self.town.set_behaviours(&["law".parse()?]).map(|()| Stage::Moving)?,
            Stage::Divided => {
                self.town.set_behaviours(&[])?;
                self.town.run(MOST_STEPS).map(|()| Stage::Repealed)?
            }
            _ => Stage::Real(RealCity::new()?),
        };
        Ok(())
    }

    fn tick(&mut self) -> Result {
        if self.town.measures().unhappy > 20 {
            self.town.stroll()?;
        } else if self.town.hurry(MOST_STEPS)? {
            self.stage = Stage::Divided;
        }
        Ok(())
    }
}
