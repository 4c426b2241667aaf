//! Seeded random numbers, keyed so that there is no state to save.

use std::convert::Infallible;

use rand::{Rng, TryRng, rand_core::utils::fill_bytes_via_next_word};

use super::Share;

/// A seed for a run that was given none, short enough to type again.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000)
}

/// A stream of random numbers that is the same on every platform: xoshiro256++.
///
/// Get one from a [`Clock`](super::Clock). It works with all of [`rand`]'s traits. The models draw
/// through [`below`](Self::below) and [`shuffle`](Self::shuffle), which are spelt out here so that
/// a new version of `rand` cannot change what a seed means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random([u64; 4]);

impl Random {
    /// The stream that belongs to `name` and `keys`. Any other name or keys give an unrelated one.
    pub(crate) fn keyed(name: &str, keys: &[u64]) -> Self {
        Self::from_key(key_of(name, keys))
    }

    #[inline]
    pub(crate) fn from_key(key: u64) -> Self {
        let word = |round: u64| scramble(key.wrapping_add(round.wrapping_mul(SPLITMIX_STEP)));
        Self([word(0), word(1), word(2), word(3)])
    }

    /// One round of xoshiro256++. It is written out, with its seeding, so that both are inlined: behaviours
    /// start a stream for every resident at every step, and most draw only one number from it.
    #[inline]
    fn next_word(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), (b ^ d).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// A whole number from 0 to `bound - 1`, each exactly as likely. A bound of 0 gives 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            if let Some(number) = scaled_below(self.next_u32(), bound) {
                return number;
            }
        }
    }

    /// A number from 0 up to 1, uniformly, and never 1 itself.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.next_word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with a probability of `share`.
    #[inline]
    pub fn chance(&mut self, share: Share) -> bool {
        self.below(Share::BILLION) < share.billionths()
    }

    /// False only if [`chance`](Self::chance) would be. It looks at two numbers, which nearly always decide
    /// that, and has no branch, so that a loop over many streams vectorises.
    #[inline(always)]
    pub(crate) fn may_have_chance(mut self, share: Share) -> bool {
        let mut draw = || {
            let scaled = (self.next_word() >> 32) * u64::from(Share::BILLION);
            let is_refused = (scaled as u32) < Share::BILLION.wrapping_neg() % Share::BILLION;
            (is_refused, scaled >> 32 < u64::from(share.billionths()))
        };
        let ((is_refused, comes_up), (is_refused_again, comes_up_next)) = (draw(), draw());
        (!is_refused & comes_up) | (is_refused & (is_refused_again | comes_up_next))
    }

    /// A share from one end to the other, uniformly. The ends may come in either order.
    pub fn share_between(&mut self, one: Share, other: Share) -> Share {
        let width = one.billionths().abs_diff(other.billionths());
        Share::from_billionths(one.min(other).billionths() + self.below(width + 1))
    }

    /// Any one of `items`, of which there are fewer than 2³², unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts `items`, of which there are fewer than 2³², in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// A hash of `name` and `keys` that is the same on every platform.
pub(crate) fn key_of(name: &str, keys: &[u64]) -> u64 {
    let words = name.bytes().map(u64::from).chain([name.len() as u64]).chain(keys.iter().copied());
    words.fold(0, |key, word| scramble(key ^ word))
}

/// Lemire's method: scales a random `word` to below `bound`, or refuses the few that would bias it.
#[inline]
pub(crate) fn scaled_below(word: u32, bound: u32) -> Option<u32> {
    let scaled = u64::from(word) * u64::from(bound);
    let remainder = scaled as u32;
    (remainder >= bound || remainder >= bound.wrapping_neg() % bound).then_some((scaled >> 32) as u32)
}

const SPLITMIX_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// One round of SplitMix64.
#[inline]
pub(crate) const fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(SPLITMIX_STEP);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

impl TryRng for Random {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.next_word() >> 32) as u32)
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.next_word())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn every_order_of_three_is_as_likely() {
        let mut seen = HashMap::new();
        for key in 0..60_000 {
            let mut items = [0, 1, 2];
            Random::keyed("test", &[key]).shuffle(&mut items);
            *seen.entry(items).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 6);
        // The standard deviation of each count is 91.
        assert!(seen.values().all(|count| (9_600..10_400).contains(count)), "{seen:?}");
    }

    #[test]
    fn it_draws_what_the_reference_generator_does() {
        use rand::SeedableRng;

        for key in (0..200).map(scramble).chain([0, u64::MAX]) {
            let (mut ours, mut theirs) =
                (Random::from_key(key), rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(key));
            for length in 0..20 {
                assert_eq!((ours.next_u64(), ours.next_u32()), (theirs.next_u64(), theirs.next_u32()));
                let (mut our_bytes, mut their_bytes) = (vec![0; length], vec![0; length]);
                ours.fill_bytes(&mut our_bytes);
                theirs.fill_bytes(&mut their_bytes);
                assert_eq!(our_bytes, their_bytes);
            }
        }
    }

    #[test]
    fn names_and_the_order_of_keys_matter() {
        assert_eq!(Random::keyed("a", &[1, 2]), Random::keyed("a", &[1, 2]));
        assert_ne!(Random::keyed("a", &[1, 2]), Random::keyed("a", &[2, 1]));
        assert_ne!(Random::keyed("a", &[1, 2]), Random::keyed("b", &[1, 2]));
    }
}
