//! A snapshot of any model, as the window, the command line and the lab hold it.

use std::{
    any::Any,
    io::{self, Write},
    ops::Deref,
    sync::Arc,
};

use crate::grid::Clock;

/// All that the future of one model's world depends on.
pub(crate) trait Snapshot: Any + Send + Sync {
    fn model_name(&self) -> &str;
    fn clock(&self) -> Clock;
    /// Roughly the memory that it takes.
    fn bytes(&self) -> u64;
    /// Writes its part of a saved world's file.
    fn write_record(&self, out: &mut dyn Write) -> io::Result<()>;

    /// The same without what can best be spared, for a link that has no room for all of it.
    fn for_link(&self) -> Option<Saved> {
        None
    }

    /// The extensions of the other formats that its board can be written in.
    fn board_formats(&self) -> &'static [&'static str] {
        &[]
    }

    /// Writes its board in one of the [`board_formats`](Self::board_formats).
    fn write_board(&self, _extension: &str, _: &mut dyn Write) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[derive(Clone)]
pub(crate) struct Saved(Arc<dyn Snapshot>);

impl Saved {
    pub(crate) fn new(snapshot: impl Snapshot) -> Self {
        Self(Arc::new(snapshot))
    }

    pub(crate) fn step(&self) -> u64 {
        self.clock().step()
    }

    pub(crate) fn downcast_ref<T: Snapshot>(&self) -> Result<&T, String> {
        let any: &dyn Any = &*self.0;
        any.downcast_ref()
            .ok_or_else(|| format!("it is a saved world of another model, {}", self.model_name()))
    }

    /// Takes the snapshot out, without a copy if nothing else holds it.
    pub(crate) fn downcast<T: Snapshot + Clone>(self) -> Result<T, Self> {
        let any: Arc<dyn Any + Send + Sync> = self.0.clone();
        let Ok(own) = any.downcast() else { return Err(self) };
        drop(self);
        Ok(Arc::unwrap_or_clone(own))
    }
}

impl Deref for Saved {
    type Target = dyn Snapshot;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}
