//! Playing a level: build, press Play, watch, and change the plan.

use bevy::prelude::*;

use super::{
    endless::endless_town,
    level::{Level, MOST_STEPS, Outcome},
    plan::{Plan, Refusal},
    tool::{Building, Tool},
    view::{Remarks, planned_board},
};
use crate::{
    exhibit::{
        Act, Input, Line, Page, PageBoard, Touch,
        page::{Goals, Scoreboard},
        worlds::Town,
    },
    grid::{CellRect, Colour},
};

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Planning,
    /// With the ticks so far.
    Running(u64),
    Over,
}

pub(in crate::exhibit) struct Play {
    /// What the names of its texts begin with.
    name: String,
    level: Level,
    /// Its seed, if it is one of the endless towns.
    seed: Option<u64>,
    town: Town,
    remarks: Remarks,
    plan: Plan,
    stage: Stage,
    /// The score for building nothing.
    unplanned: u64,
    /// How many cannot afford their rent at the start: with no plan, and with this one.
    priced_out: [usize; 2],
    /// How often a hint has been asked for. The first is words, and each later one a building.
    hints: usize,
    has_played: bool,
    /// What the last input has called for, in place of the level's own words.
    reply: Option<Reply>,
}

#[derive(Clone, Copy)]
enum Reply {
    Refusal(Refusal),
    Hint,
}

impl Play {
    /// Steps up to this one are slow enough to follow.
    const SLOW_STEPS: u64 = 6;

    pub(in crate::exhibit) fn new(name: String, level: Level) -> Result<Self> {
        let mut town = Town::found(&level.settings(&[])?)?;
        let (unplanned, plan) =
            (level.outcome(&[], &mut town)?.score(), Plan::new(&level.tools, Some(level.budget())));
        let (remarks, stage) = (Remarks::default(), Stage::Planning);
        let mut play = Self {
            name,
            level,
            seed: None,
            town,
            remarks,
            plan,
            stage,
            unplanned,
            priced_out: [0; 2],
            hints: 0,
            has_played: false,
            reply: None,
        };
        play.start_over()?;
        play.priced_out[0] = play.priced_out[1];
        Ok(play)
    }

    pub(in crate::exhibit) fn endless(seed: u64) -> Result<Self> {
        Ok(Self { seed: Some(seed), ..Self::new("planner-endless".into(), endless_town(seed)?)? })
    }

    fn start_over(&mut self) -> Result {
        self.town.start_over(&self.level.settings(&self.plan.shown())?)?;
        self.remarks = Remarks::gather(&mut self.town)?;
        self.priced_out[1] = self.remarks.priced_out();
        Ok(())
    }

    fn has_rents(&self) -> bool {
        self.level.tools.contains(&Tool::RentHelp)
    }

    /// Why a park or a block has ended up with only one colour around it, if one has, by the name of its text.
    fn why_one_kind(&self) -> Option<&'static str> {
        let mut drawing = self.plan.buildings.iter().filter(|it| matches!(it.tool, Tool::Park | Tool::Block));
        drawing.find_map(|building| {
            let around = self.town.houses().around(building.site);
            let colours: Vec<_> = around.filter_map(|house| self.town.houses().colour_at(house)).collect();
            let near = CellRect::from(building.site).grown(2);
            let is_helped =
                self.plan.buildings.iter().any(|it| it.tool == Tool::RentHelp && near.contains(it.site));
            let is_dear = building.tool == Tool::Park && self.has_rents() && !is_helped;
            (colours.len() > 4 && colours.iter().all(|&colour| colour == colours[0])).then(|| {
                if is_dear && colours[0] == Colour::Red { "planner.too-dear" } else { "planner.one-kind" }
            })
        })
    }

    /// What a hint points at: the first building of the solution that is not in the plan, or one that stands in its way.
    fn suggestion(&self) -> Option<Building> {
        let mut missing =
            self.level.solution.iter().filter(|building| !self.plan.buildings.contains(building));
        let wanted = missing.next().filter(|_| self.hints > 1 && matches!(self.reply, Some(Reply::Hint)))?;
        let is_in_the_way = |it: &&Building| {
            !self.level.solution.contains(it)
                && (it.site == wanted.site || !self.plan.can_afford(wanted.tool))
        };
        Some(*self.plan.buildings.iter().find(is_in_the_way).unwrap_or(wanted))
    }

    fn planning_page(&self, line: impl Fn(&str) -> Line) -> Page {
        let (suggestion, own) = (self.suggestion(), |part| line(&format!("{}.{part}", self.name)));
        // The first level shows what a town does by itself before it asks for a plan.
        let is_to_be_watched = self.name == "planner-1" && !self.has_played && !self.plan.can_undo();
        let line = match (self.reply, suggestion) {
            (_, Some(building)) if self.plan.buildings.contains(&building) => line("planner.take-back"),
            (_, Some(building)) => line(&format!("{}.here", building.tool.name())),
            (Some(Reply::Hint), None) if self.hints > 1 => line("planner.ready"),
            (Some(Reply::Hint), None) => own("hint"),
            _ if is_to_be_watched => own("watch"),
            _ => own("begin"),
        };
        let caption = match self.reply {
            Some(Reply::Refusal(refusal)) => refusal.into(),
            _ if self.plan.is_spent() => "planner.spent".into(),
            _ if self.plan.tool == Tool::Park && self.has_rents() => "tool.park.dear".into(),
            _ => format!("{}.does", self.plan.tool.name()),
        };
        let board = planned_board(&self.town, &self.plan, &self.remarks, None, Line::new(caption));
        Page {
            line,
            boards: vec![PageBoard { spotlight: suggestion.map(|building| building.site), ..board }],
            touch: Touch::Builds,
            buttons: vec!["planner.play", "undo", "planner.hint"],
            idle_buttons: Vec::from_iter((!self.plan.can_undo()).then_some("undo")),
            has_equal_buttons: !self.plan.is_spent() && !is_to_be_watched,
            is_refusing: matches!(self.reply, Some(Reply::Refusal(_))),
            ..default()
        }
    }

    fn playing_page(&self, line: impl Fn(&str) -> Line, outcome: &Outcome) -> Page {
        let is_over = self.stage == Stage::Over;
        let score = self.level.goals.score(outcome.score()).filter(|_| is_over);
        let key = match score {
            _ if !is_over => "planner.running",
            Some(_) => "planner.won",
            None if self.plan.buildings.is_empty() => "planner.unplanned",
            None if self.priced_out[1] >= self.priced_out[0] + 5 => "planner.priced-out",
            None if let Some(cause) = self.why_one_kind() => cause,
            None if outcome.score() < self.unplanned => "planner.backfired",
            None => "planner.missed",
        };
        let caption = Line::new(if outcome.frowns == 0 { "planner.no-frowns" } else { "planner.tally" })
            .with("hearts", outcome.hearts.len())
            .with("frowns", outcome.frowns);
        Page {
            line: line(key),
            hint: Goals::nudge(score, "won.need"),
            boards: vec![planned_board(&self.town, &self.plan, &self.remarks, Some(outcome), caption)],
            buttons: vec!["planner.change"],
            has_equal_buttons: !is_over,
            is_running: !is_over,
            is_lost: is_over && score.is_none(),
            score,
            ..default()
        }
    }
}

impl Act for Play {
    fn page(&self) -> Page {
        let (outcome, goals, is_planning) =
            (Outcome::of(&self.town), self.level.goals, self.stage == Stage::Planning);
        let line = |key: &str| {
            let line =
                goals.line(key, None).with("hearts", outcome.score()).with("unplanned", self.unplanned);
            line.with("evicted", self.priced_out[1].saturating_sub(self.priced_out[0]))
                .with("town", self.seed.unwrap_or(0).to_string())
        };
        let page = if is_planning { self.planning_page(line) } else { self.playing_page(line, &outcome) };
        Page {
            tray: Some(self.plan.tray(self.town.houses())),
            scoreboard: Some(Scoreboard {
                goals: goals.0,
                score: (!is_planning).then(|| outcome.score()),
                is_final: self.stage == Stage::Over,
            }),
            is_unranked: self.seed.is_some(),
            own_seed: self.seed,
            ..page
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        match input {
            Input::Aim(cell) => {
                let before = self.plan.preview;
                self.plan.aim(cell, self.town.houses());
                if self.plan.preview == before {
                    return Ok(());
                }
            }
            Input::Tap(cell) => {
                self.reply = self.plan.tap(cell, self.town.houses()).err().map(Reply::Refusal)
            }
            Input::Press(button) => {
                (self.stage, self.reply, self.plan.preview) = (Stage::Planning, None, None);
                match button {
                    "planner.play" => (self.stage, self.has_played) = (Stage::Running(0), true),
                    "planner.hint" => (self.hints, self.reply) = (self.hints + 1, Some(Reply::Hint)),
                    "undo" => self.plan.undo(),
                    tool => self.plan.choose(tool),
                }
                self.plan.tool = self.suggestion().map_or(self.plan.tool, |building| building.tool);
            }
            Input::Turn(..) | Input::Carry { .. } => (),
        }
        self.start_over()
    }

    fn tick(&mut self) -> Result {
        let Stage::Running(ticks) = self.stage else { return Ok(()) };
        let is_over = match self.town.steps_made() {
            // A pause after each step lets the new faces be seen.
            ..Self::SLOW_STEPS if ticks % 2 == 1 => {
                self.town.stand_still();
                self.town.is_at_rest()
            }
            ..Self::SLOW_STEPS => self.town.stroll().map(|()| false)?,
            _ => self.town.hurry(MOST_STEPS)?,
        };
        self.stage = if is_over { Stage::Over } else { Stage::Running(ticks + 1) };
        self.remarks = Remarks::gather(&mut self.town)?;
        Ok(())
    }
}
