//! The user's plugin, as it is handed to each new world.

use std::sync::Arc;

use bevy::prelude::*;

/// The plugin that a user's program was started with. Every world that the program makes gets it.
#[derive(Resource, Clone, Default)]
pub(crate) struct Extensions(Option<Arc<dyn Plugin>>);

impl Extensions {
    pub(crate) fn new(plugin: impl Plugin) -> Self {
        Self(Some(Arc::new(plugin)))
    }
}

impl Plugin for Extensions {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.clone());
        self.0.iter().for_each(|plugin| plugin.build(app));
    }

    fn finish(&self, app: &mut App) {
        self.0.iter().for_each(|plugin| plugin.finish(app));
    }

    fn cleanup(&self, app: &mut App) {
        self.0.iter().for_each(|plugin| plugin.cleanup(app));
    }
}
