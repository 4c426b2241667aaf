//! A town with no goal, which never waits: a dial for its wish, every tool for free, and anyone can be moved.

use bevy::prelude::*;

use super::{
    level::{Level, Outcome},
    plan::{Plan, Refusal},
    tool::Tool,
    view::{Remarks, planned_board},
};
use crate::{
    city::{CitySettings, Shuffle},
    exhibit::{Act, Input, Line, Page, Touch, worlds::Town},
    grid::Share,
};

const MAP: &str = "
    ___.......~........___
    _.........~.........._
    ..........~~..........
    ...........~..........
    ...........~....^^....
    ...........~~...^^....
    ............~.........
    ............~.........
    ...........~~.........
    ....^^.....~..........
    ....^^....~~..........
    ..........~...........
    ..........~...........
    ..........~~..........
    _..........~........._
    ___........~.......___";

pub(in crate::exhibit) struct FreePlay {
    level: Level,
    town: Town,
    remarks: Remarks,
    plan: Plan,
    threshold: u32,
    seed: u64,
    refusal: Option<Refusal>,
    /// Whether the last step moved anyone, or something has changed since.
    is_stirred: bool,
}

impl FreePlay {
    pub(in crate::exhibit) fn new(seed: u64) -> Result<Self> {
        Self::asking(30, seed)
    }

    fn asking(threshold: u32, seed: u64) -> Result<Self> {
        let level = Level::new(MAP, &[Tool::School, Tool::Park, Tool::Block, Tool::Bridge], [0; 3])?;
        let mut settings = CitySettings { seed, shuffle: Shuffle::Everywhere, ..level.settings(&[])? };
        settings.start = settings.start.take().map(|map| map.peopled(Share::percent(25), &settings.mix));
        settings.rule.threshold = Share::percent(threshold);
        let (mut town, plan) = (Town::found(&settings)?, Plan::new(&level.tools, None));
        let remarks = Remarks::gather(&mut town)?;
        Ok(Self { level, town, remarks, plan, threshold, seed, refusal: None, is_stirred: true })
    }
}

impl Act for FreePlay {
    fn page(&self) -> Page {
        let caption = self.refusal.map_or(format!("{}.does", self.plan.tool.name()), String::from);
        let hearts = Outcome::of(&self.town);
        Page {
            line: Line::new("free-play.begin"),
            boards: vec![planned_board(
                &self.town,
                &self.plan,
                &self.remarks,
                Some(&hearts),
                Line::new(caption),
            )],
            touch: Touch::BuildsAndCarries,
            tray: Some(self.plan.tray(self.town.houses())),
            meter: self.town.meter(&[]),
            dials: vec![("story-dial.dial", self.threshold)],
            buttons: vec!["free-play.new"],
            has_equal_buttons: true,
            is_running: self.is_stirred,
            is_refusing: self.refusal.is_some(),
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        self.refusal = None;
        match input {
            Input::Press("free-play.new") => *self = Self::asking(self.threshold, self.seed.wrapping_add(1))?,
            Input::Press(tool) => self.plan.choose(tool),
            Input::Turn(_, threshold) => self.threshold = threshold,
            Input::Tap(cell) => self.refusal = self.plan.tap(cell, self.town.houses()).err(),
            Input::Carry { from, to } => _ = self.town.shift(from, to)?,
            // A preview would move people before anything was built.
            Input::Aim(_) => (),
        }
        self.town.stand_still();
        self.town.set_threshold(self.threshold)?;
        self.town.set_behaviours(&self.level.behaviours(&self.plan.buildings)?)?;
        (self.remarks, self.is_stirred) = (Remarks::gather(&mut self.town)?, true);
        Ok(())
    }

    fn tick(&mut self) -> Result {
        self.town.stroll()?;
        (self.remarks, self.is_stirred) = (Remarks::gather(&mut self.town)?, self.town.measures().moves > 0);
        Ok(())
    }
}
