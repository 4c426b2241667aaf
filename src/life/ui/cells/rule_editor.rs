//! A birth and survival rule: in words, as two rows of toggles, as text, and by name.

use bevy_egui::egui::{Align, Button, Layout, Popup, RichText, Ui, vec2};

use crate::{
    grid::Edges,
    language::{tr, trf},
    life::{CellRule, LifeRule, families::gallery::GALLERY, rule_names::NAMED_RULES},
    window::kit::prelude::*,
};

const TOGGLES_IN_A_ROW: usize = 9;
const TOGGLES_FOR_FINGERS: usize = 5;

/// Returns the rule that was asked for in place of `before`.
pub(crate) fn rule_ui(
    ui: &mut Ui,
    before: LifeRule,
    edges: Edges,
    who_counts_ui: impl FnOnce(&mut Ui),
) -> Option<LifeRule> {
    heading_ui(ui, tr("The rule"));
    let mut rule = counts_ui(ui, before, who_counts_ui);
    field_ui(ui, tr("Written"), &mut rule, Commit::OnEnter, |text| {
        let typed = text.parse::<LifeRule>().map_err(|error| error.to_string())?;
        typed.check_on(edges).map(|()| typed).map_err(|error| error.to_string())
    });
    named_rules_ui(ui, rule.into()).or(Some(rule)).filter(|&rule| rule != before)
}

/// Returns `rule` as its toggles leave it. `who_counts_ui` comes above them, since a wider neighbourhood has more rows
/// of them and would push it from under the pointer.
pub(super) fn counts_ui(ui: &mut Ui, mut rule: LifeRule, who_counts_ui: impl FnOnce(&mut Ui)) -> LifeRule {
    let roomy = "B3678/S34678".parse().unwrap_or(rule);
    reserved_text_ui(ui, emphasised(&rule_in_words(rule), 16.0), emphasised(&rule_in_words(roomy), 16.0));
    who_counts_ui(ui);
    ui.add_space(4.0);
    for (label, is_alive) in [(tr("Born with"), false), (tr("Survives with"), true)] {
        let toggled = count_toggles_ui(ui, label, rule.neighbourhood().cells(), |it| {
            rule.outcome(is_alive, it).is_alive()
        });
        rule = toggled.map_or(rule, |neighbours| rule.toggled(is_alive, neighbours));
    }
    rule
}

/// `open` is what the model calls a world with no edges. Returns those that were chosen in place of the `present`.
pub(crate) fn edges_ui(ui: &mut Ui, mut present: Option<Edges>, open: &str) -> Option<Edges> {
    let options = [(Edges::Torus, tr("Joined")), (Edges::Walls, tr("Walls")), (Edges::Open, open)];
    segments_ui(ui, &mut present, &options.map(|(edges, label)| (Some(edges), label))).then_some(present)?
}

/// A toggle for each count up to `most`. Returns the one that was clicked.
pub(super) fn count_toggles_ui(ui: &mut Ui, label: &str, most: u8, is_on: impl Fn(u8) -> bool) -> Option<u8> {
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.label(muted(label));
        let in_a_row = if is_compact(ui) { TOGGLES_FOR_FINGERS } else { TOGGLES_IN_A_ROW };
        let size = vec2(share_of_row(ui, in_a_row), 27.0);
        for row in (0..=most).collect::<Vec<_>>().chunks(in_a_row) {
            ui.horizontal(|ui| {
                for &count in row {
                    let toggle = text_choice_ui(
                        ui,
                        &format!("{label} {count}"),
                        &count.to_string(),
                        size,
                        is_on(count),
                    );
                    clicked = toggle.clicked().then_some(count).or(clicked);
                }
            });
        }
    });
    clicked
}

/// Returns the rule that was chosen.
pub(super) fn named_rules_ui(ui: &mut Ui, rule: CellRule) -> Option<LifeRule> {
    let mut chosen = None;
    let survival = [(tr("Survival"), LifeRule::SURVIVAL)];
    let named = NAMED_RULES
        .iter()
        .filter_map(|&(name, text)| Some((tr(name), text.parse::<LifeRule>().ok()?)))
        .chain(survival);
    let name = named.clone().find(|&(_, other)| rule == other.into()).map(|(name, _)| name);
    let in_gallery = || GALLERY.iter().find(|piece| piece.rule == rule.to_string()).map(|piece| piece.name);
    let name = name.or_else(in_gallery).unwrap_or(tr("Choose…"));
    let button = row_ui(ui, tr("Named"), 29.0, |ui| {
        ui.add_sized(
            [ui.available_width().min(150.0), 29.0],
            Button::new(RichText::new(name).font(regular(14.0))).truncate(),
        )
    });
    Popup::from_toggle_button_response(&button).gap(4.0).show(|ui| {
        fit_menu(ui, 270.0);
        ui.spacing_mut().button_padding.y = 4.0;
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for (name, other) in named {
                let button = Button::new(RichText::new(name).font(regular(14.0)))
                    .right_text(muted(other.to_string()).font(regular(12.0)));
                if ui.add(button.frame_when_inactive(rule == other.into())).clicked() {
                    chosen = Some(other);
                }
            }
        });
    });
    chosen
}

/// Such as "2 or 3", or "1 to 4 or 6".
fn counts_in_words(counts: &[u8]) -> Option<String> {
    let mut items = Vec::new();
    for run in counts.chunk_by(|one, next| one + 1 == *next) {
        match run {
            [first, _, .., last] => items.push(trf!("{low} to {high}", low = *first, high = *last)),
            _ => items.extend(run.iter().map(u8::to_string)),
        }
    }
    let last = items.pop()?;
    Some(if items.is_empty() {
        last
    } else {
        trf!("{others} or {last}", others = items.join(", "), last = last)
    })
}

fn rule_in_words(rule: LifeRule) -> String {
    lists_in_words(&[rule.birth().collect(), rule.survival().collect()])
}

pub(super) fn lists_in_words([birth, survival]: &[Vec<u8>; 2]) -> String {
    let birth = counts_in_words(birth).map_or(tr("No cell is *ever* born.").into(), |counts| {
        if counts == "1" {
            tr("A cell is born with *1* live neighbour.").into()
        } else {
            trf!("A cell is born with *{counts}* live neighbours.", counts = counts)
        }
    });
    let survival = counts_in_words(survival).map_or(tr("*None* survives a step.").into(), |counts| {
        trf!("It survives with *{counts}*, and otherwise dies.", counts = counts)
    });
    format!("{birth} {survival}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_are_told_whole() {
        for (rule, words) in [
            ("B3/S23", "A cell is born with 3 live neighbours. It survives with 2 or 3, and otherwise dies."),
            ("B1/S", "A cell is born with 1 live neighbour. None survives a step."),
            ("B/S012467", "No cell is ever born. It survives with 0 to 2, 4, 6 or 7, and otherwise dies."),
        ] {
            assert_eq!(rule_in_words(rule.parse().unwrap()).replace('*', ""), words);
        }
    }
}
