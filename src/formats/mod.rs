//! Reading and writing files: cities, Life patterns, saved worlds and tables.

pub(crate) mod saved;

pub use crate::city::formats::{CityText, read_city};
pub(crate) use crate::city::formats::{Vacant, looks_like_city, read_city_with};
pub(crate) use crate::life::formats::LifeWorld;
pub(crate) use crate::life::formats::Overrides;
pub use crate::life::formats::PatternFile;
pub use crate::life::formats::read_pattern;
pub use crate::life::formats::to_rle;
pub(crate) use crate::life::formats::write_plaintext;
pub(crate) use crate::life::formats::write_rle;
pub use crate::life::formats::{LibraryEntry, library, library_pattern};
pub(crate) use crate::{city::flags::CityFile, text::CommandLine};

pub(crate) use crate::text::Table;
pub use crate::text::read::{ReadError, read_text};
pub(crate) use crate::text::read::{looks_like_world, numbered_lines};
pub use saved::{SavedWorld, read_world};
