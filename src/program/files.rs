//! Finds out what a file holds: a saved world, a lesson, a city or a Life pattern.

use std::path::Path;

use crate::{
    city::{
        CitySettings,
        formats::{looks_like_city, read_city},
    },
    exhibit::{Lesson, looks_like_lesson},
    life::{
        LifeSettings,
        formats::{Overrides, read_pattern},
    },
    model::{Models, Opening},
    text::{CommandLine, FormatError, looks_like_world},
};

/// What `text` holds, which is from `path`, and what its reader had to decide.
pub(crate) fn read_opening(
    text: &str,
    path: &Path,
    seed: u64,
    models: &Models,
) -> Result<(Opening, Vec<String>), FormatError> {
    if looks_like_world(text) {
        return Ok((Opening::Saved(models.read_world(text)?), Vec::new()));
    }
    if looks_like_lesson(text) {
        let lesson = Lesson::read(text)?;
        let seed = lesson.seed.unwrap_or(seed);
        return Ok((lesson.opening(seed, None), Vec::new()));
    }
    if !looks_like_city(text) {
        let (settings, notes) = read_pattern(text)?.into_life_settings(&Overrides::default())?;
        return Ok((LifeSettings { seed, ..settings }.into(), notes));
    }
    let with_flags = || CommandLine::new("city").word("--window").flag("from", path.display());
    let city = read_city(text, None).map_err(|error| error.naming_command(with_flags()))?;
    let settings = CitySettings { start: Some(city.map), ..CitySettings::classic(seed) };
    settings.check().map_err(FormatError::whole)?;
    Ok((settings.into(), city.notes))
}
