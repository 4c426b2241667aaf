//! The autosave's files, which every window shares.

use std::{
    cmp::Reverse,
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use bevy::platform::collections::HashMap;

use crate::{
    model::{ModelId, Saved, saved::EXTENSION},
    platform::{
        IS_BROWSER, OutputFile,
        files::{self, Stamp, stamp},
        now,
        storage::{lock_beside, set_modified},
    },
};

/// Files that are this close in age are from the same close.
const SAME_VISIT: Duration = Duration::from_secs(20);
const LONGEST_WAIT_FOR_LOCK: Duration = Duration::from_secs(30);

/// The limits on each model's earlier drawings. The latest is kept whatever its size.
pub(crate) const MOST_EARLIER: usize = 100;
/// A browser stores about 5 MB for a whole site.
const MOST_EARLIER_BYTES: u64 = if IS_BROWSER { 400 << 10 } else { 256 << 20 };

/// The latest drawing of some model, or with none the last world.
pub(crate) type Slot = Option<ModelId>;

pub(crate) struct Drawing {
    /// The same for every state of one drawing, within one window and model.
    pub(crate) number: u64,
    pub(crate) edited_at: SystemTime,
    pub(crate) model: ModelId,
    pub(crate) world: Saved,
}

pub(crate) struct Folder(pub(crate) PathBuf);

impl Folder {
    pub(crate) fn path(&self, slot: Slot) -> PathBuf {
        let name = slot.map_or("last".into(), |model| format!("edited-{}", model.name()));
        self.0.join(name).with_extension(EXTENSION)
    }

    pub(crate) fn present(&self, models: &[ModelId]) -> impl Iterator<Item = (Slot, SystemTime)> {
        let slots = models.iter().copied().map(Some).chain([None]);
        slots.filter_map(|slot| Some((slot, stamp(&self.path(slot))?.0)))
    }

    pub(crate) fn of_the_last_visit(&self, models: &[ModelId]) -> Vec<Slot> {
        let latest = self.present(models).map(|(_, written)| written).max();
        self.present(models)
            .filter(|&(_, written)| Some(written + SAME_VISIT) >= latest)
            .map(|(slot, _)| slot)
            .collect()
    }

    /// The drawings that later ones have replaced, latest first.
    pub(crate) fn earlier(&self, models: &[ModelId]) -> Vec<(ModelId, SystemTime, PathBuf)> {
        let read_name = |path: PathBuf| {
            let name = path.file_name()?.to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.')?;
            let (model_name, micros) = name.rsplit_once('-')?;
            let model = models.iter().copied().find(|model| model.name() == model_name)?;
            Some((model, UNIX_EPOCH.checked_add(Duration::from_micros(micros.parse().ok()?))?, path))
        };
        let mut earlier: Vec<_> = files::list(&self.0.join("earlier")).filter_map(read_name).collect();
        earlier.sort_by_key(|&(_, time, _)| Reverse(time));
        earlier
    }

    fn create_earlier(&self, model: ModelId, time: SystemTime) -> io::Result<OutputFile> {
        let (folder, micros) =
            (self.0.join("earlier"), time.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros());

        // A file system with a coarse clock gives several drawings one time.
        let mut micros = micros;
        let path = |micros| folder.join(format!("{}-{micros}.{}", model.name(), EXTENSION));
        while stamp(&path(micros)).is_some() {
            micros += 1;
        }
        OutputFile::create_with_folder(&path(micros))
    }

    fn remove_oldest(&self, model: ModelId) {
        let mut bytes = 0;
        for (place, (.., path)) in self.earlier(&[model]).iter().enumerate() {
            bytes += stamp(path).map_or(0, |(_, length)| length);
            if place >= MOST_EARLIER || place > 0 && bytes > MOST_EARLIER_BYTES {
                let _ = files::remove(path);
            }
        }
    }
}

/// One window's access to the folder.
pub(crate) struct Store {
    folder: Folder,
    /// For each model, the number of the drawing that this window last wrote, and how that left the file.
    written: HashMap<ModelId, (u64, Stamp)>,
}

impl Store {
    pub(crate) fn new(folder: Folder) -> Self {
        Self { folder, written: HashMap::new() }
    }

    /// Replaces only an older state of the same drawing. Any other that is in its way becomes an earlier one.
    pub(crate) fn put_drawing(&mut self, drawing: &Drawing) -> io::Result<()> {
        let path = self.folder.path(Some(drawing.model));
        self.put_drawing_at(&path, drawing).map_err(|error| cannot_keep(&path, &error))
    }

    fn put_drawing_at(&mut self, path: &Path, drawing: &Drawing) -> io::Result<()> {
        let (model, _lock) = (drawing.model, lock_beside(path, LONGEST_WAIT_FOR_LOCK)?);
        let mut new = match stamp(path) {
            // A time in the future is from a clock that has been set back since.
            Some((time, _)) if time > drawing.edited_at && time <= now() => {
                let mut file = self.folder.create_earlier(model, drawing.edited_at)?;
                drawing.world.write(&mut file)?;
                return file.finish();
            }
            _ => OutputFile::create(path)?,
        };
        drawing.world.write(&mut new)?;
        if let Some(old) = stamp(path).filter(|&old| self.written.get(&model) != Some(&(drawing.number, old)))
        {
            let mut copy = self.folder.create_earlier(model, old.0)?;
            io::copy(&mut files::open(path)?, &mut copy)?;
            copy.finish()?;
            self.folder.remove_oldest(model);
        }
        new.finish()?;
        set_modified(path, drawing.edited_at);
        self.written.extend(stamp(path).map(|stamp| (model, (drawing.number, stamp))));
        Ok(())
    }

    pub(crate) fn put_last(&self, world: &Saved) -> io::Result<()> {
        let path = self.folder.path(None);
        let written = OutputFile::create_with_folder(&path).and_then(|mut file| {
            world.write(&mut file)?;
            file.finish()
        });
        written.map_err(|error| cannot_keep(&path, &error))
    }

    /// Makes this window's drawings part of the last visit, however long ago they were drawn.
    pub(crate) fn date_drawings_now(&self) {
        for (&model, &(_, own)) in &self.written {
            let path = self.folder.path(Some(model));
            if let Ok(_lock) = lock_beside(&path, Duration::ZERO)
                && stamp(&path) == Some(own)
            {
                set_modified(&path, now());
            }
        }
    }
}

fn cannot_keep(path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("the world cannot be kept for next time in {}: {error}", path.display()))
}
