//! A planned town as a board: its buildings, its hearts, and what each resident has to say.

use bevy::prelude::*;

use super::{
    level::Outcome,
    plan::{Plan, cells_of},
};
use crate::{
    city::{Happiness, Houses, Reason, Sign, Verdict, take_marks},
    exhibit::{Line, PageBoard, worlds::Town},
    grid::{Colour, Position, Share},
    picture::{Marking, Rgb, art::Art},
};

const WHITE: Rgb = [255; 3];
/// It dims a building that is not yet paid for.
const SHADOW: Rgb = [150; 3];

/// What a board shows that can be found out only with the town in hand.
#[derive(Default)]
pub(super) struct Remarks(Vec<(Position, &'static str)>);

impl Remarks {
    /// It also brings the town's marks up to date.
    pub(super) fn gather(town: &mut Town) -> Result<Self> {
        fn ask(houses: Res<Houses>, happiness: Happiness) -> Vec<(Position, &'static str)> {
            houses
                .residents()
                .filter_map(|(home, it)| Some((home, remark(happiness.at_home(it)?)?)))
                .collect()
        }
        take_marks(town.world_to_read())?;
        let mut remarks = town.world_to_read().run_system_cached(ask)?;
        // A verdict gives only its first reason, and the rent would move them whatever their neighbours.
        for &marking in town.page_board().board_image.markings() {
            if let Marking::Sign(Art::Sign(Sign::Coin), home, _) = marking
                && town.houses().colour_at(home) == Some(Colour::Green)
                && !remarks.contains(&(home, "why.rent"))
            {
                remarks.insert(0, (home, "why.rent"));
            }
        }
        Ok(Self(remarks))
    }

    /// How many cannot afford their rent.
    pub(super) fn priced_out(&self) -> usize {
        self.0.iter().filter(|(_, remark)| *remark == "why.rent").count()
    }
}

/// The name of the text for a reason that is not the count of neighbours.
fn remark(verdict: Verdict) -> Option<&'static str> {
    match verdict.reason {
        Some(Reason::Condition(complaint)) if complaint.contains("kept for") => Some("why.kept"),
        None if verdict.threshold == Share::NONE => Some("why.at-ease"),
        _ => None,
    }
}

/// `hearts` are left out while a town is being planned, since they have yet to be earned.
pub(super) fn planned_board(
    town: &Town,
    plan: &Plan,
    remarks: &Remarks,
    hearts: Option<&Outcome>,
    caption: Line,
) -> PageBoard {
    let board = town.captioned(caption);
    let previewed = plan.preview.map_or(Vec::new(), |building| cells_of(&building, town.houses()));
    let dimmed = board.board_image.markings().iter().map(|&marking| match marking {
        Marking::Sign(art @ Art::Sign(_), cell, _) if previewed.contains(&cell) => {
            Marking::Sign(art, cell, SHADOW)
        }
        marking => marking,
    });
    let lacks_a_heart = |(home, _): &(Position, &str)| hearts.is_some_and(|it| !it.hearts.contains(home));
    let remark = |it: &(Position, &'static str)| {
        if it.1 == "why.at-ease" && lacks_a_heart(it) { (it.0, "why.no-heart") } else { *it }
    };
    let remarks = remarks.0.iter().map(remark).collect();
    let hearts = hearts
        .iter()
        .flat_map(|it| &it.hearts)
        .map(|&home| Marking::Sign(Art::Sign(Sign::Heart), home, WHITE));
    PageBoard { markings: dimmed.chain(hearts).collect(), remarks, ..board }
}
