//! The tab on screen, and state that each tab has its own of.

use bevy::{platform::collections::HashMap, prelude::*};

/// A tab, by its name, which for a model is the model's. As a resource it is the one on screen.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tab(pub(crate) &'static str);

/// One `T` for each tab, so that each keeps its state while another is on screen.
#[derive(Resource, Default)]
pub(crate) struct PerTab<T: Send + Sync + 'static> {
    touched: HashMap<Tab, T>,
    untouched: T,
}

impl<T: Send + Sync> std::ops::Index<Tab> for PerTab<T> {
    type Output = T;

    fn index(&self, tab: Tab) -> &T {
        self.touched.get(&tab).unwrap_or(&self.untouched)
    }
}

impl<T: Default + Send + Sync> std::ops::IndexMut<Tab> for PerTab<T> {
    fn index_mut(&mut self, tab: Tab) -> &mut T {
        self.touched.entry(tab).or_default()
    }
}
