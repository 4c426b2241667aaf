//! Saved worlds. `docs/saved-worlds.md` describes the format.

pub(crate) mod checksum;
mod other;

use std::{
    collections::BTreeMap,
    fmt::Display,
    io::{self, Write},
    path::Path,
    str::FromStr,
};

use flate2::Crc;
use serde::{Deserialize, Serialize, Serializer, de::DeserializeOwned};
use serde_json::value::{RawValue, to_raw_value};

use self::checksum::{Summed, read_checked};
use crate::{
    city::CitySnapshot,
    life::{BoardSnapshot, LifeBoard, SurvivalBoard},
    model::ModelSnapshot,
    platform::OutputFile,
    text::{FormatError, read::without_byte_order_mark},
};

const FORMAT: &str = "neighbours world";
const VERSION: u64 = 1;

/// A snapshot of any model, which is what a saved world's file holds.
///
/// ```
/// use neighbours::{formats::{SavedWorld, read_world}, prelude::*};
///
/// let mut city = City::set_up(&CitySettings::classic(7))?;
/// city.run(3)?;
/// let mut file = Vec::new();
/// SavedWorld::City(city.snapshot()).write(&mut file)?;
///
/// let SavedWorld::City(snapshot) = read_world(&String::from_utf8(file)?)? else { panic!("it was a city") };
/// assert_eq!((snapshot.step(), snapshot.map()), (3, &city.map()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub enum SavedWorld {
    /// Schelling's city.
    City(CitySnapshot),
    /// Life.
    Life(BoardSnapshot<LifeBoard>),
    /// Survival.
    Survival(BoardSnapshot<SurvivalBoard>),
    /// A [model](crate::model) of the user's.
    Other(ModelSnapshot),
}

impl SavedWorld {
    /// The extension that the window gives such files. They are known by their content.
    pub const EXTENSION: &str = "neighbours";

    /// The step at which it was saved.
    pub fn step(&self) -> u64 {
        match self {
            Self::City(city) => city.step(),
            Self::Life(life) => life.board.clock().step(),
            Self::Survival(survival) => survival.board.clock().step(),
            Self::Other(other) => other.step,
        }
    }

    pub(crate) fn seed(&self) -> u64 {
        match self {
            Self::City(city) => city.settings().seed,
            Self::Life(life) => life.board.clock().seed(),
            Self::Survival(survival) => survival.board.clock().seed(),
            Self::Other(other) => other.seed,
        }
    }

    pub(crate) fn model_name(&self) -> &str {
        match self {
            Self::City(_) => "city",
            Self::Life(_) => "life",
            Self::Survival(_) => "survival",
            Self::Other(other) => other.model(),
        }
    }

    /// Roughly the memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        size_of::<Self>() as u64
            + match self {
                Self::City(city) => city.bytes(),
                Self::Life(life) => life.bytes(),
                Self::Survival(survival) => survival.bytes(),
                Self::Other(other) => other.extras.bytes(),
            }
    }

    /// Writes it to a file. Any old file is left whole unless this succeeds.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        self.save_to(OutputFile::create(path)?)
    }

    pub(crate) fn save_to(&self, mut file: OutputFile) -> io::Result<()> {
        self.write(&mut file)?;
        file.finish()
    }

    /// Writes the content of its file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{{\"format\": \"{FORMAT}\", \"version\": {VERSION}, \"world\":")?;
        let mut summed = io::BufWriter::new(Summed { out, sum: Crc::new(), length: 0 });
        match self {
            Self::City(city) => serde_json::to_writer_pretty(&mut summed, &city::Record::of(city)?),
            Self::Life(life) => serde_json::to_writer_pretty(&mut summed, &cells::Record::of_life(life)?),
            Self::Other(other) => serde_json::to_writer_pretty(&mut summed, &other::Record::of(other)?),
            Self::Survival(survival) => {
                serde_json::to_writer_pretty(&mut summed, &cells::Record::of_survival(survival)?)
            }
        }?;
        let Summed { out, sum, .. } = summed.into_inner().map_err(io::IntoInnerError::into_error)?;
        writeln!(out, ",\n\"checksum\": \"{}\"}}", checksum::spelling(&sum))
    }
}

/// Reads the content of a saved world's file. Whether a program has its behaviours is found on restoring it.
pub fn read_world(text: &str) -> Result<SavedWorld, FormatError> {
    #[derive(Deserialize)]
    struct Model {
        model: String,
    }

    let envelope: BTreeMap<String, &RawValue> =
        serde_json::from_str(without_byte_order_mark(text)).map_err(|error| {
            damaged(if error.is_eof() { "it is cut short".into() } else { error.to_string() })
        })?;
    let field = |name: &str| envelope.get(name).copied();
    if field("format").and_then(|format| parse::<String>(format).ok()).is_none_or(|format| format != FORMAT) {
        return Err(FormatError::whole("this is JSON, but not a saved world; --save writes those"));
    }
    match field("version").map(parse::<u64>) {
        Some(Ok(VERSION)) => (),
        Some(Ok(version)) if version > VERSION => {
            return Err(FormatError::whole(format!(
                "it was saved in format version {version}, and this program reads up to version {VERSION}: use a newer Neighbours"
            )));
        }
        _ => return Err(damaged("it has no version")),
    }
    if let Some(stray) =
        envelope.keys().find(|key| !["format", "version", "world", "checksum"].contains(&&key[..]))
    {
        return Err(damaged(format!("{stray:?} has no place in it")));
    }
    let world = field("world").ok_or_else(|| damaged("it has no world"))?;
    let read = || {
        let sum = field("checksum").map(parse::<String>).transpose()?;
        match &parse::<Model>(world)?.model[..] {
            "city" => read_checked(world, sum).and_then(city::into_snapshot).map(SavedWorld::City),
            "life" => read_checked(world, sum).and_then(cells::into_life).map(SavedWorld::Life),
            "survival" => read_checked(world, sum).and_then(cells::into_survival).map(SavedWorld::Survival),
            _ => read_checked(world, sum).and_then(other::into_snapshot).map(SavedWorld::Other),
        }
    };
    read().map_err(damaged)
}

fn damaged(cause: impl Display) -> FormatError {
    FormatError::whole(format!("the saved world is damaged: {cause}"))
}

fn parse<T: DeserializeOwned>(json: &RawValue) -> Result<T, String> {
    // The line and column would be counted from the start of the value, which is no help.
    serde_json::from_str(json.get()).map_err(|error| error.to_string().split(" at line ").take(1).collect())
}

/// Reads a field that is spelt as on the command line.
fn spelt<T: FromStr<Err: Display>>(field: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|error| format!("{field}: {error}"))
}

fn on_one_line<T: Serialize, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    to_raw_value(value).map_err(serde::ser::Error::custom)?.serialize(serializer)
}
