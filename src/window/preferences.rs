//! How the viewer likes things shown, kept from one start to the next.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{looks::Looks, notice::Notice};
use crate::formats::{OutputFile, read_text};

pub(super) fn plugin(app: &mut App) {
    let Some(path) = dirs::config_dir().map(|folder| folder.join("neighbours").join("preferences.json"))
    else {
        return;
    };
    let looks = match read(&path) {
        Ok(looks) => looks,
        Err(Unusable::Newer(version)) => {
            let news = format!(
                "{} is of version {version}, from a newer Neighbours, so it is left alone",
                path.display()
            );
            return app.world_mut().resource_mut::<Notice>().complain(news);
        }
        Err(Unusable::Damaged(cause)) => {
            let aside = path.with_added_extension("damaged");
            let fate = fs::rename(&path, &aside)
                .map_or(String::new(), |()| format!(" It is now {}", aside.display()));
            let news =
                format!("the usual preferences are in use, since their file cannot be read: {cause}.{fate}");
            app.world_mut().resource_mut::<Notice>().complain(news);
            Looks::default()
        }
    };
    app.insert_resource(looks).insert_resource(Stored { path, looks }).add_systems(Last, store);
}

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct File<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

#[derive(Debug, PartialEq)]
enum Unusable {
    Newer(u64),
    Damaged(String),
}

#[derive(Resource)]
struct Stored {
    path: PathBuf,
    looks: Looks,
}

fn read(path: &Path) -> Result<Looks, Unusable> {
    if !path.exists() {
        return Ok(Looks::default());
    }
    let damaged = |cause: &dyn ToString| Unusable::Damaged(cause.to_string());
    let text = read_text(path).map_err(|error| damaged(&error))?;
    let file: File<serde_json::Value> =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| damaged(&error))?;
    if file.version > VERSION {
        return Err(Unusable::Newer(file.version));
    }
    let looks = Looks::deserialize(file.content).map_err(|error| damaged(&error))?;
    if (50..=300).contains(&looks.scale) {
        Ok(looks)
    } else {
        Err(damaged(&"text_size is not from 50 to 300"))
    }
}

fn write(path: &Path, looks: Looks) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = OutputFile::create(path)?;
    serde_json::to_writer_pretty(&mut file, &File { version: VERSION, content: looks })?;
    writeln!(file)?;
    file.finish()
}

fn store(looks: Res<Looks>, mut stored: ResMut<Stored>, mut notice: ResMut<Notice>) {
    if std::mem::replace(&mut stored.looks, *looks) != *looks
        && let Err(error) = write(&stored.path, *looks)
    {
        notice.tell(format!("this choice cannot be remembered in {}: {error}", stored.path.display()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Palette;

    #[test]
    fn version_1_reads_and_is_what_is_written() {
        let sample = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/preferences-1.json"));
        let looks = Looks { palette: Palette::BlueAndAmber, has_motion: false, scale: 120 };
        assert_eq!(read(sample), Ok(looks));
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("not yet made/preferences.json");
        write(&path, looks).unwrap();
        assert_eq!(fs::read(path).unwrap(), fs::read(sample).unwrap());
    }

    #[test]
    fn a_damaged_or_newer_file_is_told_apart() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let reading = |text: &str| fs::write(&file, text).map(|()| read(file.path())).unwrap();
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
