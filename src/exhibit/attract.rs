//! What a kiosk shows while nobody is there: each model in turn.

use bevy::prelude::*;

use super::{
    Act, Input, Line, Page,
    worlds::{Town, city_settings, life_board, square, survival_board, survival_on},
};
use crate::{
    grid::Edges,
    life::{Founders, Life, LifeSettings, Survival},
};

const TICKS_EACH: u64 = 45;
const SIDE: u32 = 32;

enum Showing {
    City(Town),
    Survival(Survival),
    Life(Life),
}

pub(super) struct Attract {
    showing: Showing,
    seed: u64,
    turn: u64,
    /// In this turn.
    ticks: u64,
}

impl Attract {
    pub(super) fn new(seed: u64) -> Result<Self> {
        Ok(Self { showing: Self::showing(0, seed)?, seed, turn: 0, ticks: 0 })
    }

    fn showing(turn: u64, seed: u64) -> Result<Showing> {
        let (size, seed) = (square(SIDE), seed.wrapping_add(turn));
        Ok(match turn % 3 {
            0 => Showing::City(Town::found(&city_settings(SIDE, 40, seed))?),
            1 => Showing::Survival(survival_on(SIDE, Edges::Torus, Founders::Count(30), seed)?),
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
            self.showing = Self::showing(self.turn, self.seed)?;
        }
        Ok(())
    }
}
