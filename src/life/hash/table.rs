//! A set that numbers its members, and keeps them side by side in the order that they came.

/// A member's number takes so many bits. The rest of a `u32` are free for other uses.
pub(super) const ID_BITS: u32 = 26;
pub(super) const ID_MASK: u32 = (1 << ID_BITS) - 1;

pub(super) trait Member: Copy + Default {
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

/// Mixes two words into one.
#[inline(always)]
pub(super) const fn mix(one: u64, other: u64) -> u64 {
    let product = (one ^ 0x9e37_79b9_7f4a_7c15) as u128 * (other ^ 0xd1b5_4a32_d192_ed03) as u128;
    product as u64 ^ (product >> 64) as u64
}

pub(super) struct Table<T> {
    /// The first is the default, which stands for an empty square.
    pub(super) members: Vec<T>,
    /// Open addressing. An entry is a number, under some bits of its hash that spare most visits to `members`.
    index: Vec<u32>,
}

impl<T: Member> Table<T> {
    pub(super) fn new() -> Self {
        Self { members: vec![T::default()], index: vec![0; 16] }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.members[..]) + size_of_val(&self.index[..])
    }

    /// Whether a few more members would have numbers that are too large.
    pub(super) fn is_nearly_full(&self) -> bool {
        self.members.len() > ID_MASK as usize - (1 << 22)
    }

    #[inline(always)]
    pub(super) fn intern(&mut self, member: T) -> u32 {
        if member.is_same(&T::default()) {
            return 0;
        }
        let (mut slot, tag) = self.home_of(&member);
        loop {
            match self.index[slot] {
                0 => break,
                entry
                    if entry & !ID_MASK == tag
                        && self.members[(entry & ID_MASK) as usize].is_same(&member) =>
                {
                    return entry & ID_MASK;
                }
                _ => slot = (slot + 1) & (self.index.len() - 1),
            }
        }
        let id = self.members.len() as u32;
        self.index[slot] = tag | id;
        self.members.push(member);
        if self.members.len() > self.index.len() / 3 * 2 {
            self.grow();
        }
        id
    }

    /// Writes into `ids` what [`intern`](Self::intern) gives for each of at most `MOST` members.
    ///
    /// Most of the time goes in waiting for memory, so each round asks for all that it needs before the next looks at any.
    #[inline(always)]
    pub(super) fn intern_all<const MOST: usize>(&mut self, ids: &mut [u32], member: impl Fn(usize) -> T) {
        let mut homes = [(0, 0); MOST];
        for (at, (home, entry)) in homes.iter_mut().zip(&mut *ids).enumerate() {
            let (slot, tag) = self.home_of(&member(at));
            (*home, *entry) = ((slot as u32, tag), self.index[slot]);
        }
        for (&(slot, tag), entry) in homes.iter().zip(&mut *ids) {
            let mut slot = slot as usize;
            while *entry != 0 && *entry & !ID_MASK != tag {
                slot = (slot + 1) & (self.index.len() - 1);
                *entry = self.index[slot];
            }
            *entry &= ID_MASK;
        }
        let mut is_found = [false; MOST];
        for (at, (is_found, &id)) in is_found.iter_mut().zip(&*ids).enumerate() {
            *is_found = self.members[id as usize].is_same(&member(at));
        }
        for (at, id) in ids.iter_mut().enumerate().filter(|&(at, _)| !is_found[at]) {
            *id = self.intern(member(at));
        }
    }

    #[inline(always)]
    fn home_of(&self, member: &T) -> (usize, u32) {
        let hash = member.hash();
        (hash as usize & (self.index.len() - 1), (hash >> 32) as u32 & !ID_MASK)
    }

    #[cold]
    fn grow(&mut self) {
        // The old index goes first, so that both are never held.
        let slots = 2 * std::mem::take(&mut self.index).len();
        self.index = vec![0; slots];
        for id in 1..self.members.len() {
            let (mut slot, tag) = self.home_of(&self.members[id]);
            while self.index[slot] != 0 {
                slot = (slot + 1) & (slots - 1);
            }
            self.index[slot] = tag | id as u32;
        }
    }
}
