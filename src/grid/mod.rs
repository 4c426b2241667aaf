//! What all models share: cells, boards, neighbourhoods, seeded randomness and snapshots.

mod clock;
mod colour;
mod edges;
mod entity_map;
mod neighbourhood;
pub(crate) mod per_house;
mod position;
mod random;
mod rect;
mod schedule;
mod share;
mod size;
mod snapshot;

pub use clock::Clock;
pub use colour::Colour;
pub use edges::Edges;
pub use neighbourhood::Neighbourhood;
pub use position::Position;
pub use random::{Random, fresh_seed};
pub(crate) use random::{key_of, scaled_below, scramble};
pub use rect::CellRect;
pub(crate) use schedule::{
    end_frame, forget_messages, strict_schedule, systems_in, world_built_by, world_with,
};
pub use share::Share;
pub(crate) use share::{billionths_in, decimal};
pub use size::Size;
pub(crate) use snapshot::{Accepted, Extras, ExtrasRegistry, SnapshotBounds, SnapshotCodec, Written};
pub use snapshot::{ExtraError, Keepable};

/// Text that could not be parsed as the value asked for. The message says what is accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);
