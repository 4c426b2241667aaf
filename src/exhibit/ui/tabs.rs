//! The Story tab and the Planner tab, which are two ways into one exhibit.

use bevy::prelude::*;

use super::controls::{PLANNER_TAB, STORY_TAB};
use crate::{
    exhibit::{Exhibit, Place},
    window::session::{
        PerTab, Tab,
        opening::Opened,
        tabs::{TabInfo, Tabs},
    },
};

/// Shows the tab of whatever the exhibit has gone to, or goes to the contents of the tab that was chosen.
pub(super) fn match_tab(
    mut seen: Local<u64>,
    mut exhibit: ResMut<Exhibit>,
    (tabs, mut tab, mut shown): (Res<Tabs>, ResMut<Tab>, ResMut<TabInfo>),
    mut opened: ResMut<PerTab<Opened>>,
) -> Result {
    let own = if exhibit.is_in_planner() { PLANNER_TAB } else { STORY_TAB };
    if *tab != own && *seen == exhibit.visits {
        exhibit.go(if *tab == PLANNER_TAB { Place::Levels } else { Place::Contents });
    } else if *tab != own {
        (*tab, *shown, opened[own].0) = (own, tabs.named(own.0)?, true);
    }
    *seen = exhibit.visits;
    Ok(())
}
