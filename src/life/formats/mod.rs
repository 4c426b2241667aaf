//! Reading and writing Life patterns, and the library of well-known ones.

mod apgcode;
mod birth_from_nothing;
mod library;
mod life_105;
mod life_106;
mod life_world;
mod macrocell;
mod mcell;
mod pattern_file;
mod pattern_format;
mod plaintext;
mod rle;
pub(crate) mod rle_header;

pub(crate) use apgcode::{looks_like_apgcode, wechsler};
pub use library::{LibraryEntry, library, library_pattern};
pub(crate) use life_world::LifeWorld;
pub(crate) use macrocell::{check_fits_macrocell, write_macrocell};
pub(crate) use pattern_file::Overrides;
pub use pattern_file::PatternFile;
pub use pattern_format::read_pattern;
pub(crate) use plaintext::write_plaintext;
pub(crate) use rle::write_rle;
pub use rle::{to_rle, to_rle_under};
