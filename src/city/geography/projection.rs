//! Flattens a file's coordinates, in degrees or already projected, into the unit square.

use super::{features::Ring, outline::Outline};

/// The outline of each zone, with north up.
pub(super) fn project(mut zones: Vec<Vec<Ring>>) -> Vec<Outline> {
    let (mut west, mut east) = range(&zones, |point| point[0]);
    let (south, north) = range(&zones, |point| point[1]);

    // Files often omit or misstate their `crs`, and no town's projected coordinates are this small.
    let in_degrees = west >= -360.0 && east <= 360.0 && south >= -90.0 && north <= 90.0;
    if in_degrees && east - west > 180.0 {
        let eastward = |point: [f64; 2]| if point[0] < 0.0 { point[0] + 360.0 } else { point[0] };
        let across_antimeridian = range(&zones, eastward);
        if across_antimeridian.1 - across_antimeridian.0 < 180.0 {
            (west, east) = across_antimeridian;
            zones.iter_mut().flatten().flatten().for_each(|point| point[0] = eastward(*point));
        }
    }
    let narrowing = if in_degrees { libm::cos(south.midpoint(north).to_radians()) } else { 1.0 };

    // Halved, so that the difference between the largest numbers does not overflow.
    let from_corner = |[x, y]: [f64; 2]| [(x / 2.0 - west / 2.0) * narrowing, north / 2.0 - y / 2.0];
    let [width, height] = from_corner([east, south]);
    let side = width.max(height).max(f64::MIN_POSITIVE);
    let place =
        |ring: Ring| ring.iter().map(|&point| from_corner(point).map(|n| (n / side) as f32)).collect();
    zones.into_iter().map(|rings| Outline { rings: rings.into_iter().map(place).collect() }).collect()
}

fn range(zones: &[Vec<Ring>], value: impl Fn([f64; 2]) -> f64) -> (f64, f64) {
    let values = zones.iter().flatten().flatten().map(|&point| value(point));
    values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn projected(ring: &[[f64; 2]]) -> Vec<[f32; 2]> {
        project(vec![vec![ring.to_vec()]]).remove(0).rings.remove(0)
    }

    #[test]
    fn a_degree_of_longitude_is_half_as_long_at_sixty_north() {
        assert_eq!(projected(&[[10.0, 59.0], [12.0, 61.0]]), [[0.0, 1.0], [0.5, 0.0]]);
        assert_eq!(projected(&[[179.0, 59.0], [-179.0, 61.0]]), [[0.0, 1.0], [0.5, 0.0]]);
    }

    #[test]
    fn projected_coordinates_keep_their_shape() {
        assert_eq!(projected(&[[500e3, 4200e3], [504e3, 4201e3]]), [[0.0, 0.25], [1.0, 0.0]]);
        assert_eq!(projected(&[[f64::MIN, f64::MIN], [f64::MAX, f64::MAX]]), [[0.0, 1.0], [1.0, 0.0]]);
        assert_eq!(projected(&[[7.0, 7.0]]), [[0.0, 0.0]]);
    }
}
