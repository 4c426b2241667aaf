//! What a kiosk shows while nobody is there: each model in turn.

use bevy::prelude::*;

use super::{
    Act, Input, Line, Page,
    worlds::{Town, city_settings, life_board, survival_board},
};
use crate::{
    city::CitySettings,
    grid::{Edges, Size},
    life::{Founders, Life, LifeSettings, Survival, SurvivalSettings},
};

const TICKS_EACH: u64 = 45;
/// About how many cells fill the screen.
const CELLS: f32 = 900.0;

enum Showing {
    City(Town),
    Survival(Survival),
    Life(Life),
}

pub(super) struct Attract {
    showing: Showing,
    size: Size,
    seed: u64,
    turn: u64,
    /// In this turn.
    ticks: u64,
}

impl Attract {
    pub(super) fn new(seed: u64, aspect: f32) -> Result<Self> {
        let [width, height] = [CELLS * aspect, CELLS / aspect].map(|it| it.sqrt().round() as u32);
        let size = Size::new(width, height).unwrap_or(Size::CLASSIC);
        Ok(Self { showing: Self::showing(0, size, seed)?, size, seed, turn: 0, ticks: 0 })
    }

    fn showing(turn: u64, size: Size, seed: u64) -> Result<Showing> {
        let seed = seed.wrapping_add(turn);
        Ok(match turn % 3 {
            0 => Showing::City(Town::found(&CitySettings { size, ..city_settings(1, 50, seed) })?),
            1 => Showing::Survival(Survival::set_up(&SurvivalSettings {
                size,
                edges: Edges::Torus,
                founders: Founders::Count(60),
                ..SurvivalSettings::classic(seed)
            })?),
            _ => Showing::Life(Life::set_up(&LifeSettings { size, ..LifeSettings::classic(seed) })?),
        })
    }
}

impl Act for Attract {
    fn page(&self) -> Page {
        let (key, chapter, page_board) = match &self.showing {
            Showing::City(town) => ("attract.city", "story-meet", town.page_board()),
            Showing::Survival(survival) => ("attract.survival", "story-survival", survival_board(survival)),
            Showing::Life(life) => ("attract.life", "story-life", life_board(life)),
        };
        Page {
            line: Line::new(key),
            boards: vec![page_board],
            buttons: vec!["attract.start"],
            is_running: true,
            leads_to: Some(chapter),
            ..default()
        }
    }

    /// Any touch ends the loop, its button included.
    fn handle(&mut self, _: Input) -> Result {
        Ok(())
    }

    fn tick(&mut self) -> Result {
        self.ticks += 1;
        let has_changed = match &mut self.showing {
            Showing::City(town) => town.stroll().map(|()| town.measures().moves > 0)?,
            Showing::Survival(survival) => {
                let before = survival.board().toll();
                survival.run(15 * self.ticks).map(|()| survival.board().toll() != before)?
            }
            Showing::Life(life) => life.step().map(|()| life.board().fate().is_none())?,
        };
        // A board that has come to rest would make the kiosk look broken.
        if !has_changed || self.ticks == TICKS_EACH {
            (self.turn, self.ticks) = (self.turn + 1, 0);
            self.showing = Self::showing(self.turn, self.size, self.seed)?;
        }
        Ok(())
    }
}
