//! Which language the window starts in, and following the [`Language`] resource whenever it changes.

use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

use super::preferences::UsesStorage;
use crate::{
    language::Language,
    window::kit::{looks::Looks, redraw::Redraw},
};

/// Add it once the preferences have been read. A [`Language`] that is already there was asked for, and stays.
pub(super) fn plugin(app: &mut App) {
    let world = app.world();
    // A screenshot is the same for everyone.
    let of_system =
        || first_known(sys_locale::get_locales()).filter(|_| world.contains_resource::<UsesStorage>());
    let asked = world.get_resource::<Language>().copied();
    let language = asked.or(world.resource::<Looks>().language).or_else(of_system).unwrap_or_default();
    language.put_in_force();
    app.insert_resource(language).add_systems(
        PostUpdate,
        follow.after(EguiPostUpdateSet::ProcessOutput).run_if(resource_changed::<Language>),
    );
}

/// `locales` are in order of preference. `C` asks for no translation, whatever comes after it.
fn first_known(locales: impl Iterator<Item = String>) -> Option<Language> {
    locales.take_while(|locale| locale != "C" && locale != "POSIX").find_map(|locale| locale.parse().ok())
}

fn follow(language: Res<Language>, mut redraw: ResMut<Redraw>) {
    language.put_in_force();
    redraw.request();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_system_gets_the_first_of_its_languages_that_the_window_speaks() {
        let of = |locales: &str| first_known(locales.split(' ').map(String::from));
        assert_eq!(of("it-IT fr-CA en"), Some(Language::French));
        assert_eq!(of("en-GB de"), Some(Language::English));
        assert_eq!(of("C de-DE"), None);
        assert_eq!(of("ja"), None);
    }
}
