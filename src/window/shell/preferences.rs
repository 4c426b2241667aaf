//! Preferences and scores, kept from one start to the next.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    platform::{
        OutputFile,
        files::stamp,
        storage::{self, lock_beside},
    },
    text::read_text,
    window::kit::{looks::Looks, notice::Notice},
};

pub(crate) fn plugin(app: &mut App) {
    keep::<Looks>(app, storage::config_folder());
}

/// Without it nothing is read or stored, so that a screenshot is the same for everyone.
#[derive(Resource)]
pub(crate) struct UsesStorage;

/// A resource that has a small file of its own.
pub(crate) trait Kept: Resource + Clone + Default + PartialEq + Serialize + DeserializeOwned {
    const FILE: &str;

    /// What makes a value that could be read unfit to use.
    fn fault(&self) -> Option<&'static str>;

    /// Takes in what this window has changed between `before` and `now`. The rest may be another window's.
    fn add_changes(&mut self, before: &Self, now: &Self);
}

impl Kept for Looks {
    const FILE: &str = "preferences.json";

    fn fault(&self) -> Option<&'static str> {
        (!(50..=300).contains(&self.scale)).then_some("text_size is not from 50 to 300")
    }

    fn add_changes(&mut self, before: &Self, now: &Self) {
        fn latest<T: PartialEq>(stored: T, before: T, now: T) -> T {
            if now == before { stored } else { now }
        }
        *self = Self {
            palette: latest(self.palette, before.palette, now.palette),
            has_motion: latest(self.has_motion, before.has_motion, now.has_motion),
            scale: latest(self.scale, before.scale, now.scale),
            language: latest(self.language, before.language, now.language),
            has_sound: latest(self.has_sound, before.has_sound, now.has_sound),
        };
    }
}

/// Reads `T` from `folder`, and writes it there whenever it changes.
pub(crate) fn keep<T: Kept>(app: &mut App, folder: Option<PathBuf>) {
    let folder = folder.filter(|_| app.world().contains_resource::<UsesStorage>());
    let Some(path) = folder.map(|folder| folder.join(T::FILE)) else { return };
    let value = match read::<T>(&path) {
        Ok(value) => value,
        Err(Unusable::Newer(version)) => {
            let news = format!(
                "{} is of version {version}, from a newer Neighbours, so it is left alone",
                path.display()
            );
            return app.world_mut().resource_mut::<Notice>().tell(news);
        }
        Err(Unusable::Damaged(cause)) => {
            let fate = storage::set_aside(&path)
                .map_or(String::new(), |aside| format!(" It is now {}", aside.display()));
            app.world_mut()
                .resource_mut::<Notice>()
                .tell(format!("{} cannot be read, and is begun afresh: {cause}.{fate}", T::FILE));
            T::default()
        }
    };
    let stored = Stored { path, written: value.clone(), tried: value.clone() };
    app.insert_resource(value).insert_resource(stored).add_systems(Last, store::<T>);
}

const VERSION: u64 = 1;
/// The frame waits too.
const LONGEST_WAIT_FOR_LOCK: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
struct File<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Unusable {
    Newer(u64),
    Damaged(String),
}

#[derive(Resource)]
struct Stored<T: Kept> {
    path: PathBuf,
    /// This window's value when its changes last reached the file.
    written: T,
    /// A write that fails is tried again at the next change, and not in every frame.
    tried: T,
}

pub(crate) fn read<T: Kept>(path: &Path) -> Result<T, Unusable> {
    if stamp(path).is_none() {
        return Ok(T::default());
    }
    let damaged = |cause: &dyn ToString| Unusable::Damaged(cause.to_string());
    let text = read_text(path).map_err(|error| damaged(&error))?;
    let file: File<serde_json::Value> = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
    if file.version > VERSION {
        return Err(Unusable::Newer(file.version));
    }
    let value = T::deserialize(file.content).map_err(|error| damaged(&error))?;
    value.fault().map_or(Ok(value), |fault| Err(damaged(&fault)))
}

fn write(path: &Path, content: impl Serialize) -> io::Result<()> {
    let mut file = OutputFile::create_with_folder(path)?;
    serde_json::to_writer_pretty(&mut file, &File { version: VERSION, content })?;
    writeln!(file)?;
    file.finish()
}

fn write_changes<T: Kept>(path: &Path, before: &T, now: &T) -> io::Result<()> {
    let _lock = lock_beside(path, LONGEST_WAIT_FOR_LOCK)?;
    let mut merged = match read::<T>(path) {
        Ok(stored) => stored,
        Err(Unusable::Newer(_)) => return Err(io::Error::other("a newer Neighbours has written it")),
        Err(Unusable::Damaged(_)) => storage::set_aside(path).map(|_| now.clone())?,
    };
    merged.add_changes(before, now);
    write(path, merged)
}

fn store<T: Kept>(value: Res<T>, mut stored: ResMut<Stored<T>>, mut notice: ResMut<Notice>) {
    if stored.tried != *value {
        stored.tried = value.clone();
        match write_changes(&stored.path, &stored.written, &*value) {
            Ok(()) => stored.written = value.clone(),
            Err(error) => {
                notice.tell(format!("this cannot be remembered in {}: {error}", stored.path.display()))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::picture::Palette;

    #[test]
    fn version_1_reads_and_is_what_is_written() {
        let sample = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/preferences-1.json"));
        let looks = Looks { palette: Palette::BlueAndAmber, has_motion: false, scale: 120, ..default() };
        assert_eq!(read(sample), Ok(looks));
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("not yet made/preferences.json");
        write(&path, looks).unwrap();
        assert_eq!(fs::read(path).unwrap(), fs::read(sample).unwrap());
    }

    #[test]
    fn two_windows_keep_each_others_changes_and_leave_a_newer_file_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("neighbours/preferences.json");
        let [mut first, mut second] = [(); 2].map(|()| {
            let mut app = App::new();
            keep::<Looks>(
                app.init_resource::<Notice>().insert_resource(UsesStorage),
                path.parent().map(Into::into),
            );
            app
        });
        let change = |app: &mut App, change: fn(&mut Looks)| {
            change(&mut app.world_mut().resource_mut());
            app.update();
        };
        change(&mut first, Looks::next_palette);
        change(&mut second, |looks| looks.scale = 120);
        change(&mut first, |looks| looks.has_motion = false);
        assert_eq!(
            read(&path),
            Ok(Looks { palette: Palette::BlueAndAmber, has_motion: false, scale: 120, ..default() })
        );

        fs::write(&path, r#"{"version": 2}"#).unwrap();
        change(&mut second, |looks| looks.scale = 85);
        assert_eq!(read::<Looks>(&path), Err(Unusable::Newer(2)));
    }

    #[test]
    fn a_chosen_language_is_kept_by_its_code() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(Looks::FILE);
        let looks = Looks { language: "de".parse().ok(), ..default() };
        write_changes(&path, &default(), &looks).unwrap();
        assert!(fs::read_to_string(&path).unwrap().contains(r#""language": "de""#));
        assert_eq!(read(&path), Ok(looks));
    }

    #[test]
    fn a_damaged_or_newer_file_is_told_apart() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let reading = |text: &str| fs::write(&file, text).map(|()| read::<Looks>(file.path())).unwrap();
        assert_eq!(reading(r#"{"version": 2, "palette": 7}"#), Err(Unusable::Newer(2)));
        for text in [
            "",
            "{\"version\": 1",
            r#"{"version": 1, "text_size": 0}"#,
            r#"{"version": 1, "palette": "tartan"}"#,
        ] {
            assert!(matches!(reading(text), Err(Unusable::Damaged(_))), "{text}");
        }
    }
}
