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

    /// As [`intern`](Self::intern) of each. Most of the time goes in waiting for memory, so each round asks for
    /// all that it needs before the next looks at any.
    #[inline(always)]
    pub(super) fn intern_all<const N: usize>(&mut self, members: [T; N]) -> [u32; N] {
        let mut homes = [(0, 0, 0); N];
        for (home, member) in homes.iter_mut().zip(&members) {
            let (slot, tag) = self.home_of(member);
            *home = (slot, tag, self.index[slot]);
        }
        let (mut ids, mut likely) = ([0; N], [T::default(); N]);
        for (at, (mut slot, tag, mut entry)) in homes.into_iter().enumerate() {
            while entry != 0 && entry & !ID_MASK != tag {
                slot = (slot + 1) & (self.index.len() - 1);
                entry = self.index[slot];
            }
            (ids[at], likely[at]) = (entry & ID_MASK, self.members[(entry & ID_MASK) as usize]);
        }
        for at in 0..N {
            if !likely[at].is_same(&members[at]) {
                ids[at] = self.intern(members[at]);
            }
        }
        ids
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
