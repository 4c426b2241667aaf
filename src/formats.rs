//! Reading and writing files: cities, Life patterns and saved worlds.

use std::{
    io::{self, Write},
    path::Path,
};

pub use crate::{
    city::formats::{CityText, read_city},
    life::formats::{
        LibraryEntry, PatternFile, library, library_pattern, read_pattern, to_rle, to_rle_under,
    },
    text::{FormatError, ReadError, read_text},
};
use crate::{
    city::{CITY, CitySnapshot},
    life::{BoardSnapshot, LIFE, LifeBoard, SURVIVAL, SurvivalBoard},
    model::{ModelSnapshot, Models, Snapshot, saved},
    platform::OutputFile,
};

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
    pub const EXTENSION: &str = saved::EXTENSION;

    /// The step at which it was saved.
    pub fn step(&self) -> u64 {
        self.snapshot().clock().step()
    }

    /// Writes it to a file. Any old file is left whole unless this succeeds.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let mut file = OutputFile::create(path)?;
        self.write(&mut file)?;
        file.finish()
    }

    /// Writes the content of its file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        saved::write_world(self.snapshot(), out)
    }

    fn snapshot(&self) -> &dyn Snapshot {
        match self {
            Self::City(city) => city,
            Self::Life(life) => life,
            Self::Survival(survival) => survival,
            Self::Other(other) => other,
        }
    }
}

/// Reads the content of a saved world's file. Whether a program has its behaviours is found on restoring it.
pub fn read_world(text: &str) -> Result<SavedWorld, FormatError> {
    (Models(vec![CITY, LIFE, SURVIVAL]).read_world(text)?.downcast().map(SavedWorld::City))
        .or_else(|saved| saved.downcast().map(SavedWorld::Life))
        .or_else(|saved| saved.downcast().map(SavedWorld::Survival))
        .or_else(|saved| saved.downcast().map(SavedWorld::Other))
        .map_err(|saved| FormatError::whole(format!("no reader knows the model {}", saved.model_name())))
}
