//! The left panel: the rule in words, and every setting.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};

use super::{
    CITY_TAB,
    census_settings::{census_footer_ui, census_ui},
    driver::Draft,
    session::CityIntent,
    variants::variants_ui,
};
use crate::{
    behaviour::BehaviourRegistry,
    city::{CityRule, CitySettings, CityStep, Houses, Mix, Preference, UpdateOrder, WHERE_MOVERS_GO},
    grid::{Colour, Edges, Share, fresh_seed},
    language::{localised, tr, trf},
    picture::Palette,
    window::{
        kit::{
            UiSet,
            behaviours::{behaviours_ui, page_ui},
            fields::{Commit, apply_button_ui, has_refusal, seed_ui, size_ui, waiting_ui},
            layout::{Regions, footer_ui, panel_ui},
            looks::Looks,
            shortcuts::Action,
            widgets::*,
        },
        session::keyboard::Pressed,
    },
    words::capitalised,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        settings_ui.in_set(UiSet::Settings).run_if(resource_equals(CITY_TAB)),
    );
}

const SIDES: &[u32] = &[5, 8, 10, 15, 20, 25, 30, 40, 50, 60, 75, 100, 150, 200, 300, 500, 750, 1000, 2000];

fn settings_ui(
    mut regions: Regions,
    (rule, order, houses, running): (Res<CityRule>, Res<UpdateOrder>, Res<Houses>, Res<CitySettings>),
    (registry, preferences): (Res<BehaviourRegistry<CityStep>>, Query<&Preference>),
    looks: Res<Looks>,
    pressed: Res<Pressed>,
    mut draft: ResMut<Draft>,
    mut intents: MessageWriter<CityIntent>,
) {
    let ui = &mut regions.ui("city settings", |layout| layout.settings);
    let is_new_seed = draft.seed != running.seed;
    let is_waiting = is_new_seed
        || (draft.size, draft.empty, &draft.mix) != (running.board_size(), running.empty, &running.mix);

    let census = houses.terrain.census.as_deref();
    footer_ui(ui, |ui| {
        if census.is_some() {
            intents.write_batch(census_footer_ui(ui, pressed.has(Action::New)));
            return;
        }
        waiting_ui(ui, is_waiting, tr("These changes need a new city."));
        let button = apply_button_ui(ui, tr("New city"), ui.available_width(), is_waiting);
        if button.on_hover_text(Action::New.hint(tr("Shuffle everyone into a new city"))).clicked()
            || pressed.has(Action::New) && !has_refusal(ui)
        {
            let seed = if is_new_seed { draft.seed } else { fresh_seed() };
            intents.write(CityIntent::New { seed });
        }
    });
    panel_ui(ui, |ui| {
        let effects = BehaviourEffects::of(&registry, &preferences);
        intents.write_batch(rule_ui(ui, *rule, houses.neighbourhood().cells(), effects));
        ui.add_space(4.0);
        if page_ui(ui, &registry.catalogue, registry.selection()) {
            intents.write_batch(
                behaviours_ui(ui, &registry.catalogue, registry.selection()).map(CityIntent::SetBehaviours),
            );
        } else {
            intents.write_batch(census.and_then(|census| census_ui(ui, census)));
            intents.write_batch(shape_ui(ui, &houses));
            if census.is_none() {
                new_city_ui(ui, &mut draft, &houses, looks.palette);
            }
            intents.write_batch(variants_ui(ui, *order, &houses));
        }
    });
}

/// How the behaviours that are on change what the rule means.
#[derive(Clone, Copy, Default)]
struct BehaviourEffects {
    has_behaviours: bool,
    choose_houses: bool,
    all_have_own_thresholds: bool,
}

impl BehaviourEffects {
    fn of(registry: &BehaviourRegistry<CityStep>, preferences: &Query<&Preference>) -> Self {
        let mut on = registry.selection().on().map(|behaviour| &registry.catalogue.behaviours[behaviour]);
        Self {
            has_behaviours: registry.any_is_on(),
            choose_houses: on.any(|listing| listing.decides.contains(&WHERE_MOVERS_GO)),
            all_have_own_thresholds: !preferences.is_empty()
                && preferences.iter().all(|&own| own != Preference::COMMON),
        }
    }
}

fn rule_in_words(rule: CityRule, effects: BehaviourEffects) -> String {
    let share =
        if effects.all_have_own_thresholds { tr("my own share").into() } else { localised(rule.threshold) };
    let stay = if effects.has_behaviours { tr("I can stay") } else { tr("I stay") };
    let wish = match (rule.min_alike, rule.threshold == Share::NONE && !effects.all_have_own_thresholds) {
        (0, true) => {
            return trf!("{stay} *whoever* my neighbours are, and even if I have none.", stay = stay);
        }
        (0, false) => {
            trf!("*at least {share}* of my neighbours are like me, or if I have none", share = share)
        }
        (1, true) => tr("*at least one* of my neighbours is like me").into(),
        (1, false) => {
            trf!("*at least {share}* of my neighbours are like me, and *at least one* is", share = share)
        }
        (least, true) => trf!("*at least {least}* of my neighbours are like me", least = least),
        (least, false) => trf!(
            "*at least {share}* of my neighbours are like me, and *at least {least}* are",
            share = share,
            least = least
        ),
    };
    match effects.choose_houses {
        true => trf!("{stay} if {wish}. Otherwise I try to move.", stay = stay, wish = wish),
        false => trf!("{stay} if {wish}. Otherwise I move at random.", stay = stay, wish = wish),
    }
}

fn rule_ui(ui: &mut Ui, before: CityRule, neighbours: u8, effects: BehaviourEffects) -> Option<CityIntent> {
    heading_ui(ui, tr("The rule"));
    // Room for the longest wording, so that the sliders do not shift while one is being dragged.
    let longest = rule_in_words(CityRule { threshold: Share::ALL, min_alike: 1 }, effects);
    reserved_text_ui(ui, emphasised(&rule_in_words(before, effects), 16.5), emphasised(&longest, 16.5));

    let mut rule = before;
    ui.add_enabled_ui(!effects.all_have_own_thresholds, |ui| {
        share_slider_ui(ui, tr("Share alike, at least"), &mut rule.threshold)
    });
    let mut least = rule.min_alike.into();
    slider_ui(ui, tr("Number alike, at least"), rule.min_alike, &mut least, 0..=neighbours.into());
    rule.min_alike = least as u8;
    (rule != before).then_some(CityIntent::SetRule(rule))
}

fn shape_ui(ui: &mut Ui, houses: &Houses) -> Option<CityIntent> {
    let (mut edges, neighbourhood) = (houses.edges(), houses.neighbourhood());
    heading_ui(ui, &trf!("My {cells} neighbours", cells = neighbourhood.cell_count()));
    let clicked = neighbourhoods_ui(ui, |other| other == neighbourhood);
    let edges_changed = houses.terrain.census.is_none()
        && segments_ui(ui, &mut edges, &[(Edges::Torus, tr("Edges join")), (Edges::Walls, tr("Walls"))]);
    (clicked.is_some() || edges_changed).then(|| CityIntent::Reshape(edges, clicked.unwrap_or(neighbourhood)))
}

fn new_city_ui(ui: &mut Ui, draft: &mut CitySettings, houses: &Houses, palette: Palette) {
    heading_ui(ui, tr("For a new city"));
    if !houses.terrain.is_plain() {
        ui.label(muted(tr("It keeps the land and the zones, unless the size changes.")).size(12.5));
    }
    share_slider_ui(ui, tr("Empty houses"), &mut draft.empty);
    mix_ui(ui, &mut draft.mix, palette);
    size_ui(ui, &mut draft.size, SIDES, Commit::AsTyped, |size| {
        CitySettings::check_size(size).map_err(|error| error.to_string())
    });
    seed_ui(ui, &mut draft.seed, Commit::AsTyped);
}

fn mix_ui(ui: &mut Ui, mix: &mut Mix, palette: Palette) {
    let mut percents = mix.divide(100);
    let mut colours = percents.len() as u32;
    let name = |index: usize| tr(palette.name_of(Colour::ALL[index]));

    let changed = if slider_ui(ui, tr("Colours"), percents.len(), &mut colours, 2..=Colour::ALL.len() as u32)
    {
        Some(vec![1; colours as usize])
    } else {
        None
    };
    let mut moved = None;
    if let [first, second] = &mut percents[..] {
        let label = format!("{} : {}", capitalised(name(0)), name(1));
        moved = slider_ui(ui, &label, format!("{first} : {second}"), first, 0..=100).then_some(0);
    } else {
        for (index, percent) in percents.iter_mut().enumerate() {
            if slider_ui(ui, &capitalised(name(index)), localised(Share::percent(*percent)), percent, 0..=100)
            {
                moved = Some(index);
            }
        }
    }
    if let Some(new) =
        changed.or(moved.map(|index| rebalanced(percents, index))).and_then(|parts| Mix::new(&parts).ok())
    {
        *mix = new;
    }
}

/// Keeps the percentage that was `moved`, and shares the rest among the others as they stood.
fn rebalanced(mut percents: Vec<u32>, moved: usize) -> Vec<u32> {
    let kept = std::mem::take(&mut percents[moved]);
    let evenly = || Mix::new(&(0..percents.len()).map(|index| u32::from(index != moved)).collect::<Vec<_>>());
    let mut percents = Mix::new(&percents)
        .or_else(|_| evenly())
        .map_or(percents.clone(), |others| others.divide(100 - kept));
    percents[moved] = kept;
    percents
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classic_rule_is_told_whole() {
        assert_eq!(
            rule_in_words(CityRule::default(), BehaviourEffects::default()).replace('*', ""),
            "I stay if at least 30% of my neighbours are like me, and at least one is. Otherwise I move at random."
        );
    }

    #[test]
    fn moving_one_colour_leaves_a_hundred_percent() {
        assert_eq!(rebalanced(vec![40, 60, 30], 0), [40, 40, 20]);
        assert_eq!(rebalanced(vec![0, 50, 0], 1), [25, 50, 25]);
    }
}
