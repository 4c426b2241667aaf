//! Every tab that has been added, and what each shows.

use bevy::prelude::*;

use super::{PerTab, Tab, clock::Playback, driver::Driver};
use crate::{model::Opening, text::Link, window::kit::shortcuts::Action};

/// As a resource it describes the tab on screen.
#[derive(Resource, Clone, Copy)]
pub(crate) struct TabInfo {
    pub(crate) tab: Tab,
    pub(crate) title: &'static str,
    /// Help's heading and text.
    pub(crate) about: (&'static str, &'static str),
    /// What the pointer does there.
    pub(crate) gestures: &'static [(&'static str, &'static str)],
    /// The shortcuts that it has beyond those of every tab or every board.
    pub(crate) actions: &'static [Action],
    pub(crate) content: TabContent,
}

#[derive(Clone, Copy)]
pub(crate) enum TabContent {
    /// A board that steps.
    Model(&'static dyn Driver),
    Page {
        open: fn(&mut World, Opening) -> Result,
        /// What it opens on its first visit, given a seed.
        usual: fn(&World, u64) -> Result<Opening>,
        /// A link to what it shows.
        link: fn(&World) -> Link,
        /// Reads a link that names this tab.
        read_link: fn(&World, &mut Link) -> Result<Opening, String>,
        has_side_panels: bool,
    },
}

impl TabInfo {
    pub(crate) const fn driver(&self) -> Option<&'static dyn Driver> {
        if let TabContent::Model(driver) = self.content { Some(driver) } else { None }
    }
}

/// In the order of the top bar and of the number keys.
#[derive(Resource, Default, Deref)]
pub(crate) struct Tabs(Vec<TabInfo>);

impl Tabs {
    pub(crate) fn named(&self, name: &str) -> Result<TabInfo, String> {
        let info = self.iter().find(|info| info.tab.0 == name);
        info.copied().ok_or_else(|| format!("this program has no model called {name:?}"))
    }

    pub(crate) fn drivers(&self) -> Vec<&'static dyn Driver> {
        self.iter().filter_map(TabInfo::driver).collect()
    }
}

pub(crate) fn add_tab(app: &mut App, info: TabInfo) {
    let world = app.world_mut();
    world.resource_mut::<Tabs>().0.push(info);
    world.resource_mut::<PerTab<Playback>>()[info.tab].speed = info.driver().map_or(0, Driver::first_speed);
}

/// The driver of the tab on screen, if that has a board that steps.
pub(crate) fn shown_driver(world: &World) -> Option<&'static dyn Driver> {
    world.get_resource::<TabInfo>()?.driver()
}

pub(crate) fn has_clock(shown: Res<TabInfo>) -> bool {
    shown.driver().is_some()
}
