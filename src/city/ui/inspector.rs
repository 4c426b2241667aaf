//! One house up close, and why whoever lives there is happy or not.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Color32, Ui};

use super::{extras::Extras, tools::ToolState};
use crate::{
    behaviour::BehaviourRegistry,
    city::{CityStep, Happiness, Houses, Land, Reason, ResidentId, Utility, Verdict},
    grid::{Colour, Position, Share},
    language::{localised, tr, trf},
    picture::art::{Art, Face},
    window::kit::{
        close_up::close_up_ui,
        looks::Looks,
        theme::{SKY, colour32},
        widgets::{emphasised, heading_ui, muted, row_ui, tap_or_point},
    },
    words::name_as_title,
};

#[derive(SystemParam)]
pub(super) struct Inspector<'w, 's> {
    houses: Res<'w, Houses>,
    happiness: Happiness<'w, 's>,
    utility: Utility<'w, 's>,
    colours: Query<'w, 's, &'static Colour>,
    ids: Query<'w, 's, &'static ResidentId>,
    hand: Res<'w, ToolState>,
    registry: Res<'w, BehaviourRegistry<CityStep>>,
    extras: Res<'w, Extras>,
    looks: Res<'w, Looks>,
}

impl Inspector<'_, '_> {
    pub(super) fn ui(&self, ui: &mut Ui, side: f32) {
        let house = self.hand.inspected(&self.houses);
        let visitor = self.hand.carried.filter(|_| self.houses.is_vacant(house));
        let subject = visitor.or(self.houses.resident_at(house));
        let verdict = subject.and_then(|resident| self.happiness.at(resident, house));

        let land = self.houses.land_at(house);
        let heading = match subject.and_then(|resident| self.ids.get(resident).ok()) {
            _ if visitor.is_some() => tr("If I lived here").into(),
            Some(id) => trf!("Resident {id}", id = id.number().to_string()),
            None if land == Land::Housing => tr("This house").into(),
            None => tr(&land.to_string()).into(),
        };
        heading_ui(ui, &heading);
        close_up_ui(ui, side, self.houses.neighbourhood(), |ui, offset, rect| {
            let Some(there) = self.houses.beside(house, offset) else { return false };
            let resident = if there == house {
                subject
            } else {
                self.houses.resident_at(there).filter(|&other| Some(other) != visitor)
            };
            if let Some(art) = resident.and_then(|resident| self.board_image(resident, there)) {
                self.looks.paint(ui, art, rect, Color32::WHITE);
            }
            let land = self.houses.land_at(there);
            if let Some(art) = land.art().filter(|_| land != Land::Housing) {
                ui.painter().rect_filled(rect, 4, colour32(land.paint()));
                self.looks.paint(ui, art, rect, if land == Land::Water { SKY } else { Color32::WHITE });
            }
            land != Land::Outside
        });

        ui.vertical_centered(|ui| {
            ui.label(emphasised(
                &verdict.map_or(tr("Nobody lives here.").into(), |verdict| {
                    explanation(&verdict, self.prospects())
                }),
                14.5,
            ));
            if !self.extras.facts.is_empty() {
                let facts: Vec<_> =
                    self.extras.facts.iter().map(|(name, value)| format!("{name}: {value}")).collect();
                ui.label(facts.join("    "));
            }
            terms_ui(ui, &subject.map_or(Vec::new(), |resident| self.utility.terms_at(resident, house)));
            let crosses_edge = self.houses.neighbourhood().offsets().any(|offset| {
                self.houses.beside(house, offset).is_some_and(|there| there != house.offset(offset))
            });
            let hint = match verdict {
                _ if crosses_edge => tr("Some neighbours are across the edge"),
                Some(_) if visitor.is_some() => tr("Let go to move in"),
                Some(verdict) if !verdict.is_happy() => tr("Drag me to an empty house"),
                _ => tap_or_point(ui, tr("Tap anyone to ask them"), tr("Point at anyone to ask them")),
            };
            ui.label(muted(hint).size(13.0));
        });
    }

    /// What the resident who was tapped last has to say, if that was only a moment before `now`.
    pub(super) fn fresh_answer(&self, now: f64) -> Option<String> {
        let house = self.hand.just_asked(now).filter(|&house| self.houses.size().contains(house))?;
        let verdict = self.happiness.at(self.hand.carried.or(self.houses.resident_at(house))?, house)?;
        Some(explanation(&verdict, self.prospects()).replace('\n', " "))
    }

    pub(super) fn has_terms(&self) -> bool {
        self.utility.term_count() > 1
    }

    /// What the happy will do, and the unhappy. A behaviour may move the one, or keep the other.
    fn prospects(&self) -> [&'static str; 2] {
        match self.houses.vacant_count() {
            _ if self.registry.any_is_on() => [tr("so *I'm happy*"), tr("so *I want to move*")],
            0 => [tr("so *I'll stay*"), tr("but *no house is empty*")],
            _ => [tr("so *I'll stay*"), tr("so *I'll move*")],
        }
    }

    fn board_image(&self, resident: Entity, house: Position) -> Option<Art> {
        Some(self.houses.terrain.palette(self.looks.palette).figure(
            *self.colours.get(resident).ok()?,
            Face::of(self.happiness.at(resident, house)?.is_happy()),
        ))
    }
}

/// A row for each term of utility, and their sum if there are several.
fn terms_ui(ui: &mut Ui, terms: &[(&str, f64)]) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for &(name, value) in terms {
            row_ui(ui, tr(&name_as_title(name)), 18.0, |ui| {
                ui.label(localised(format!("{:+.2}", value + 0.0)))
            });
        }
        if terms.len() > 1 {
            let sum = localised(format!("{:.2}", terms.iter().map(|&(_, value)| value).sum::<f64>()));
            row_ui(ui, tr("Utility"), 18.0, |ui| ui.label(emphasised(&format!("*{sum}*"), 14.0)));
        }
    });
}

fn explanation(verdict: &Verdict, [stay, leave]: [&str; 2]) -> String {
    let (alike, occupied, wanted) =
        (verdict.tally.alike_count(), verdict.tally.occupied_count(), verdict.threshold);
    let neighbours = match (alike, occupied) {
        (_, 0) => tr("I have no neighbours.").into(),
        (0, 1) => tr("My one neighbour is not like me.").into(),
        (_, 1) => tr("My one neighbour is like me.").into(),
        (0, _) => trf!("None of my {occupied} neighbours is like me.", occupied = occupied),
        _ => trf!(
            "{alike} of my {occupied} neighbours {alike|is|are} like me.",
            alike = alike,
            occupied = occupied
        ),
    };
    // Rounded, unless that would hide which side of the threshold it is on.
    let share = verdict.tally.share_alike().map(|exact| {
        let rounded = Share::percent(exact.part_of(100) as u32);
        if (rounded < wanted) == (exact < wanted) { rounded } else { exact }
    });
    let reasoning = match (verdict.reason, share) {
        (None, Some(share)) => trf!("{share} is enough, {stay}.", share = share, stay = stay),
        (None, None) => trf!("I don't mind, {stay}.", stay = stay),
        (Some(Reason::TooFewAlike(1)), _) => trf!("I want at least one, {leave}.", leave = leave),
        (Some(Reason::TooFewAlike(least)), _) => {
            trf!("I want at least {least}, {leave}.", least = least, leave = leave)
        }
        (Some(Reason::ShareTooLow(wanted)), share) => {
            let share = share.unwrap_or_default();
            trf!("{share} is under {wanted}, {leave}.", share = share, wanted = wanted, leave = leave)
        }
        (Some(Reason::Condition(complaint)), _) => {
            trf!("But {complaint}, {leave}.", complaint = tr(complaint).replace('*', "∗"), leave = leave)
        }
    };
    format!("{neighbours}\n{reasoning}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::city::Tally;

    fn unhappy_at(percent: u32) -> String {
        let threshold = Share::percent(percent);
        let verdict =
            Verdict { tally: Tally::new(2, 7), threshold, reason: Some(Reason::ShareTooLow(threshold)) };
        explanation(&verdict, ["so I'll stay", "so I'll move"]).replace('*', "")
    }

    #[test]
    fn rounding_never_makes_a_share_seem_to_be_under_itself() {
        assert_eq!(unhappy_at(30), "2 of my 7 neighbours are like me.\n29% is under 30%, so I'll move.");
        assert!(unhappy_at(29).contains("28.57% is under 29%"));
    }
}
