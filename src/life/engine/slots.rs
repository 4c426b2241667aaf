//! Which tiles exist, and where each is kept.

use bevy::{math::IVec2, platform::collections::HashMap};

use crate::life::tile::TileKey;

/// The offset to each of the 3×3 tiles around one, in reading order.
pub(super) const DIRECTIONS: [IVec2; 9] = {
    let (mut directions, mut index) = ([IVec2::ZERO; 9], 0);
    while index < 9 {
        directions[index] = IVec2::new(index as i32 % 3 - 1, index as i32 / 3 - 1);
        index += 1;
    }
    directions
};

const MIDDLE: usize = 4;

/// The slot of every tile that does not exist. It stays empty.
pub(super) const NOTHING: usize = 0;

#[derive(Clone)]
pub(super) struct Slots {
    by_key: HashMap<TileKey, u32>,
    /// For each slot, its tile's key and the slot in each of [`DIRECTIONS`].
    places: Vec<(TileKey, [u32; 9])>,
    free: Vec<u32>,
}

impl Slots {
    pub(super) fn new() -> Self {
        Self { by_key: HashMap::new(), places: vec![Default::default()], free: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.by_key.len()
    }

    pub(super) fn used(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.places.len()).filter(|&slot| self.links(slot)[MIDDLE] as usize != NOTHING)
    }

    pub(super) fn find(&self, key: TileKey) -> usize {
        self.by_key.get(&key).map_or(NOTHING, |&slot| slot as usize)
    }

    pub(super) fn key(&self, slot: usize) -> TileKey {
        self.places[slot].0
    }

    pub(super) fn links(&self, slot: usize) -> &[u32; 9] {
        &self.places[slot].1
    }

    /// Gives a slot to a tile that has none.
    pub(super) fn add(&mut self, key: TileKey) -> usize {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.places.push(Default::default());
            self.places.len() as u32 - 1
        });
        self.by_key.insert(key, slot);
        self.places[slot as usize] = (key, DIRECTIONS.map(|way| self.find(key.offset(way)) as u32));
        self.link_back(slot as usize, slot);
        slot as usize
    }

    /// Frees the slot of a tile that is empty in both planes.
    pub(super) fn remove(&mut self, slot: usize) {
        self.by_key.remove(&self.key(slot));
        self.link_back(slot, NOTHING as u32);
        self.free.push(slot as u32);
    }

    /// Points the links to `slot`, from the tiles around it and from itself, at `link`.
    fn link_back(&mut self, slot: usize, link: u32) {
        for (direction, other) in self.places[slot].1.into_iter().enumerate() {
            if other as usize != NOTHING {
                self.places[other as usize].1[DIRECTIONS.len() - 1 - direction] = link;
            }
        }
    }
}
