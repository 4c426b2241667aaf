//! Stretches the map until each zone's area follows its houses.
//!
//! Each pass measures the density on a coarse grid, and moves every outline a little along the flow
//! that swells crowded cells and shrinks sparse ones. Water shrinks too, to draw the city together.

use super::{
    density::Density,
    flow::Flow,
    outline::{Bounds, Outline, Point, between, distance, edges, move_points},
};

const PASSES: u32 = 24;

/// The blur of the first pass, which lets a small town swell without being torn. It fades to nothing.
const BLUR: f32 = 4.0;

/// The most points that are added to the outlines.
const MOST_NEW_POINTS: usize = 200_000;

/// The greatest length of all outlines, in cells. Only piles and scribbles are longer, and they would
/// take minutes, so just their centres are kept.
const MOST_PERIMETER: f32 = 400_000.0;

/// The warped outlines. A zone without houses has none, and every other has at least a point.
pub(super) fn warp(outlines: &[Outline], houses: &[u32]) -> Vec<Outline> {
    let mut outlines = thinned(outlines, houses);
    close_gaps(&mut outlines, 0);
    close_gaps(&mut outlines, 1);
    let zones = houses.iter().filter(|&&houses| houses > 0).count();
    let cells = (16.0 * zones as f32).clamp(4_000.0, 40_000.0);
    let mut spare_points = MOST_NEW_POINTS;
    for pass in 0..PASSES {
        let mut density = Density::around(&mut outlines, cells);
        if outlines.iter().map(Outline::perimeter).sum::<f32>() > MOST_PERIMETER {
            let dot = |outline: &Outline| outline.centre().map(|centre| vec![centre]).into_iter().collect();
            return outlines.iter().map(|outline| Outline { rings: dot(outline) }).collect();
        }
        for (outline, &houses) in outlines.iter().zip(houses).filter(|(_, houses)| **houses > 0) {
            density.add(outline, houses as f32);
        }
        let flow = Flow::new(&density.growth(), density.width, BLUR * (1.0 - pass as f32 / PASSES as f32));
        for ring in outlines.iter_mut().flat_map(|outline| &mut outline.rings) {
            halve_long_edges(ring, &mut spare_points);
            ring.iter_mut().for_each(|point| *point = flow.carry(*point));
        }
    }
    make_squarer(&mut outlines);
    outlines
}

/// Squeezes a long city a little, with no change of area, so that its cells are larger on a square screen.
fn make_squarer(outlines: &mut [Outline]) {
    const MOST_STRETCH: f32 = 1.14;

    let bounds = Bounds::of(outlines.iter().flat_map(Outline::points));
    let stretch =
        (bounds.height().max(1.0) / bounds.width().max(1.0)).sqrt().clamp(1.0 / MOST_STRETCH, MOST_STRETCH);
    move_points(outlines, |[x, y]| [x * stretch, y / stretch]);
}

/// The outlines of the zones that have houses, without the detail that the first board could not show.
fn thinned(outlines: &[Outline], houses: &[u32]) -> Vec<Outline> {
    let points: usize = outlines.iter().flat_map(|outline| &outline.rings).map(Vec::len).sum();
    let stride = points.div_ceil((30 * houses.len()).clamp(10_000, 150_000));
    let thin = |ring: &Vec<Point>| ring.iter().copied().step_by(stride.min(ring.len() / 12).max(1)).collect();
    let rings = |(outline, &houses): (&Outline, &u32)| match houses {
        0 => Vec::new(),
        _ if outline.points().next().is_none() => vec![vec![[0.0; 2]]],
        _ => outline.rings.iter().filter(|ring| !ring.is_empty()).map(thin).collect(),
    };
    outlines.iter().zip(houses).map(|zone| Outline { rings: rings(zone) }).collect()
}

/// Removes the bands of open water that cross the whole map, which brings islands in without bending them.
fn close_gaps(outlines: &mut [Outline], axis: usize) {
    let rings = outlines.iter_mut().flat_map(|outline| &mut outline.rings);
    let mut rings: Vec<_> = rings.map(|ring| (Bounds::of(ring.iter().copied()), ring)).collect();
    rings.sort_by(|a, b| a.0.low[axis].total_cmp(&b.0.low[axis]));
    let (mut reached, mut closed) = (0.0, 0.0);
    for (bounds, ring) in rings {
        // A trace of each gap is left, to keep outlines without an area in their order.
        closed += 0.9999 * (bounds.low[axis] - reached).max(0.0);
        reached = bounds.high[axis].max(reached);
        ring.iter_mut().for_each(|point| point[axis] -= closed);
    }
}

/// An edge stays straight, so one that spans several cells could not follow the flow.
fn halve_long_edges(ring: &mut Vec<Point>, spare_points: &mut usize) {
    let is_long = |&(a, b): &(Point, Point)| distance(a, b) > 1.5;
    let long = edges(ring).filter(is_long).count();
    if (1..=*spare_points).contains(&long) {
        *spare_points -= long;
        let points = edges(ring).flat_map(|(a, b)| [Some(a), is_long(&(a, b)).then(|| between(a, b, 0.5))]);
        *ring = points.flatten().collect();
    }
}
