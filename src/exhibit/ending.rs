//! The last page of the story: what the visitor guessed and found, and the way on.

use bevy::prelude::*;

use super::{
    Act, Input, Line, Page,
    worlds::{Town, city_settings},
};

/// The button that leads to the City tab. The window acts on it, but in a kiosk it leads to free play.
pub(crate) const SANDBOX: &str = "story-ending.sandbox";

/// The button that leads to the Planner's levels.
pub(super) const PLANNER: &str = "story-ending.planner";

pub(super) struct Ending {
    town: Town,
}

impl Ending {
    pub(super) fn new(seed: u64) -> Result<Self> {
        let mut settings = city_settings(12, 10, seed);
        settings.behaviours = vec!["want-mix".parse()?];
        let mut town = Town::found(&settings)?;
        town.run(1000)?;
        Ok(Self { town })
    }
}

impl Act for Ending {
    fn page(&self) -> Page {
        let (line, boards) = (Line::new("story-ending.begin"), vec![self.town.page_board()]);
        Page { line, boards, buttons: vec![PLANNER, SANDBOX], shows_recaps: true, is_done: true, ..default() }
    }

    fn handle(&mut self, _: Input) -> Result {
        Ok(())
    }
}
