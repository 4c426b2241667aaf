//! The fate of every pattern that fits a small box, alone on a torus.
//!
//! ```
//! use neighbours::{census::Ending, prelude::*};
//!
//! let census = Census::take(&CensusSettings::default())?;
//! let moore = &census.tasks()[0];
//! assert_eq!(moore.summary().died, 21_052);
//! let glider = moore.trial(0b0100_0010_1110_0000).ok_or("no such pattern")?;
//! assert_eq!(glider.ending, Ending::Travelling { period: 4 });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(not(target_family = "wasm"))]
pub(crate) mod command;
mod histogram;
mod progress;
pub(crate) mod report;
mod settings;
mod shapes;
mod summary;
mod take;
mod torus;
mod trial;
#[cfg(feature = "window")]
pub(crate) mod ui;

pub(crate) use progress::Progress;
pub use settings::{CensusError, CensusSettings};
pub use summary::{Record, Summary};
pub use take::{Census, Task};
pub use trial::{Ending, Trial};
