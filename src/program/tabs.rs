//! The window's tabs, its scenes and the files that it opens.

use bevy::prelude::*;

use super::{
    files::read_opening,
    scenes::{SCENES, open_scene},
};
use crate::{
    behaviour::Extensions,
    census, city,
    exhibit::{self, Script},
    life,
    window::{self, FileReader, Scenes, session::links::NamedScenes},
};

pub(super) fn plugin(script: Script, seed: u64, extensions: Extensions) -> impl Plugin {
    move |app: &mut App| {
        let file_extensions = &["rle", "cells", "mc", "mcl", "lif", "life", "txt", "gz", "geojson", "json"];
        app.insert_resource(Scenes(SCENES))
            .insert_resource(NamedScenes(open_scene))
            .insert_resource(FileReader {
                extensions: file_extensions,
                read: read_opening,
                ask_about: city::ui::map_dialog::ask_about_map,
            })
            .add_plugins((
                exhibit::ui::plugin(script.clone(), seed),
                city::ui::plugin,
                life::ui::plugin,
                census::ui::plugin,
            ))
            // A user's models are registered last, and get the standard tab.
            .add_plugins((
                window::lab::plugin,
                exhibit::ui::planner_plugin,
                extensions.clone(),
                window::standard::plugin,
            ));
    }
}
