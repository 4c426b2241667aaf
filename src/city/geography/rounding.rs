//! Turns counts and shares into whole numbers that keep their totals.

/// The residents of each zone and group, where one resident stands for `people_per_resident` people.
/// Each group's total is its true total, divided and rounded. A count too large for a `u32` saturates.
pub(crate) fn scaled_counts(counts: &[Vec<f64>], people_per_resident: f64) -> Vec<Vec<u32>> {
    let mut residents = vec![Vec::new(); counts.len()];
    for group in 0..counts.first().map_or(0, Vec::len) {
        let people = || counts.iter().map(|zone| zone[group]);
        let total = libm::round(people().sum::<f64>() / people_per_resident) as u64;
        let parts = people().map(|count| {
            // Unlike the fraction of a quotient, this remainder is exact, so that ties are true ties.
            let remainder = libm::fmod(count, people_per_resident);
            (libm::round((count - remainder) / people_per_resident) as u32, remainder)
        });
        for (zone, count) in residents.iter_mut().zip(by_largest_remainders(total, parts.collect())) {
            zone.push(count);
        }
    }
    residents
}

/// Divides `total` in proportion to `weights`, or evenly if they are all 0.
pub(crate) fn shares_of(total: u32, weights: &[u32]) -> Vec<u32> {
    let whole: u64 = weights.iter().copied().map(u64::from).sum();
    let parts = weights.iter().map(|&weight| {
        let (weight, whole) = if whole == 0 { (1, weights.len() as u64) } else { (weight.into(), whole) };
        let scaled = weight * u64::from(total);
        ((scaled / whole) as u32, (scaled % whole) as f64)
    });
    by_largest_remainders(total.into(), parts.collect())
}

/// Each part is a whole number and a remainder. What the whole numbers leave of `total` goes to the
/// largest remainders, and on a tie to the earlier part.
fn by_largest_remainders(total: u64, parts: Vec<(u32, f64)>) -> Vec<u32> {
    let mut counts: Vec<u32> = parts.iter().map(|part| part.0).collect();
    let left_over = total.saturating_sub(counts.iter().copied().map(u64::from).sum());
    let mut order: Vec<usize> = (0..parts.len()).filter(|&part| parts[part].1 > 0.0).collect();
    order.sort_by(|&a, &b| parts[b].1.total_cmp(&parts[a].1));
    for (part, _) in order.into_iter().zip(0..left_over) {
        counts[part] = counts[part].saturating_add(1);
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_group_keeps_its_total() {
        let counts = [vec![14.0, 0.0], vec![24.0, 7.0], vec![4.0, 19.0]];
        assert_eq!(scaled_counts(&counts, 1.0), [[14, 0], [24, 7], [4, 19]]);
        // 4.2 rounds to 4, with three equal remainders. 2.6 rounds to 3.
        assert_eq!(scaled_counts(&counts, 10.0), [[2, 0], [2, 1], [0, 2]]);
        assert_eq!(scaled_counts(&counts, 0.5), [[28, 0], [48, 14], [8, 38]]);
        assert_eq!(scaled_counts(&counts, 0.1), [[140, 0], [240, 70], [40, 190]]);
        assert_eq!(scaled_counts(&counts, 1000.0), [[0, 0]; 3]);
        assert_eq!(scaled_counts(&[vec![0.4], vec![0.45], vec![0.3]], 1.0), [[0], [1], [0]]);
        assert_eq!(scaled_counts(&[vec![1e12], vec![0.0]], 1.0), [[u32::MAX], [0]]);
    }

    #[test]
    fn shares_add_up() {
        assert_eq!(shares_of(10, &[1, 0, 2]), [3, 0, 7]);
        assert_eq!(shares_of(2000, &[5, 5, 5]), [667, 667, 666]);
        assert_eq!(shares_of(3, &[0, 0]), [2, 1]);
        assert_eq!(shares_of(u32::MAX, &[u32::MAX; 3]), [1_431_655_765; 3]);
        assert!(shares_of(3, &[]).is_empty());
    }
}
