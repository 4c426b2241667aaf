//! Finds the zones that share a stretch of border, even where their outlines do not quite meet.
//!
//! Each outline is cut into short pieces. A piece runs beside the nearest edge of another zone if
//! that is close and about parallel. Two zones adjoin if such pieces are much longer than the gap is wide.

use std::collections::BTreeMap;

use super::outline::{Bounds, Outline, Point, between, distance};

/// The widest gap within a border, as a share of the smaller zone's diagonal.
const WIDEST_GAP: f32 = 0.04;

/// How many times longer than its gap a border must be.
const LENGTH_TO_GAP: f32 = 6.0;

/// The cosine of the widest angle between edges that run side by side.
const PARALLEL: f32 = 0.85;

/// About the most pieces to try for each zone.
const MOST_PIECES: usize = 200;

/// The most nodes that one search visits, which bounds the time that piled-up outlines take.
const MOST_VISITS: u32 = 400;

/// The pairs of zones that share more than a corner, each with the lower zone first, sorted.
pub(crate) fn borders(outlines: &[Outline]) -> Vec<(u32, u32)> {
    let diagonal = |Bounds { low, high }| distance(low, high);
    let diagonals: Vec<f32> = outlines.iter().map(|outline| diagonal(Bounds::of(outline.points()))).collect();
    let tree = EdgeTree::new(outlines);
    // For a zone and another: the length of its pieces beside the other, and the area of the gap.
    let mut stretches: BTreeMap<(u32, u32), (f32, f32)> = BTreeMap::new();
    for (zone, outline) in (0..).zip(outlines) {
        let size = diagonals[zone as usize];
        for (a, b) in pieces(outline, size) {
            let middle = between(a, b, 0.5);
            let Some(edge) = tree.nearest(middle, zone, WIDEST_GAP * size) else { continue };
            let (along, gap) = foot(middle, edge.from, edge.to);
            let length = distance(a, b);
            let cosine = dot(a, b, edge.from, edge.to) / (length * distance(edge.from, edge.to));
            let is_beside = (0.0..=1.0).contains(&along) && cosine.abs() >= PARALLEL;
            if is_beside && gap <= WIDEST_GAP * diagonals[edge.zone as usize] {
                let stretch = stretches.entry((zone, edge.zone)).or_default();
                *stretch = (stretch.0 + length, stretch.1 + length * gap);
            }
        }
    }
    stretches.retain(|_, &mut (length, area)| length > LENGTH_TO_GAP * area / length);
    let mut pairs: Vec<_> = stretches.into_keys().map(|(a, b)| (a.min(b), a.max(b))).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// The edges of an outline, with the long ones cut up. A very detailed outline gives an even sample.
fn pieces(outline: &Outline, diagonal: f32) -> Vec<(Point, Point)> {
    let longest = (diagonal / 16.0).max(outline.perimeter() / MOST_PIECES as f32);
    let mut pieces = Vec::new();
    for (a, b) in outline.edges() {
        let cuts = libm::ceilf(distance(a, b) / longest) as u32;
        let point = |cut: u32| between(a, b, cut as f32 / cuts as f32);
        pieces.extend((0..cuts).map(|cut| (point(cut), point(cut + 1))));
    }
    let stride = (pieces.len() / MOST_PIECES).max(1);
    pieces.into_iter().step_by(stride).collect()
}

/// The dot product of the vectors from `a` to `b` and from `c` to `d`.
fn dot(a: Point, b: Point, c: Point, d: Point) -> f32 {
    (b[0] - a[0]) * (d[0] - c[0]) + (b[1] - a[1]) * (d[1] - c[1])
}

/// How far along the line from `a` to `b` the `point` lies, and its distance from that edge.
fn foot(point: Point, a: Point, b: Point) -> (f32, f32) {
    let along = dot(a, point, a, b) / dot(a, b, a, b);
    (along, distance(point, between(a, b, along.clamp(0.0, 1.0))))
}

#[derive(Clone, Copy)]
struct Edge {
    from: Point,
    to: Point,
    zone: u32,
}

/// A binary tree of bounding boxes over the edges. Node n has the children 2n and 2n + 1.
struct EdgeTree {
    edges: Vec<Edge>,
    bounds: Vec<Bounds>,
}

/// The state of a search for the nearest edge.
struct Search {
    point: Point,
    own_zone: u32,
    reach: f32,
    visits: u32,
    found: Option<Edge>,
}

impl EdgeTree {
    const LEAF: usize = 16;

    fn new(outlines: &[Outline]) -> Self {
        let mut all = Vec::new();
        for (zone, outline) in (0..).zip(outlines) {
            let ends = outline.edges().filter(|(from, to)| from != to);
            all.extend(ends.map(|(from, to)| Edge { from, to, zone }));
        }
        let mut bounds = vec![Bounds::of([]); 2 * all.len().div_ceil(Self::LEAF).next_power_of_two()];
        Self::split(1, &mut all, &mut bounds);
        Self { edges: all, bounds }
    }

    fn split(node: usize, edges: &mut [Edge], bounds: &mut [Bounds]) {
        bounds[node] = Bounds::of(edges.iter().flat_map(|edge| [edge.from, edge.to]));
        if edges.len() > Self::LEAF {
            let axis = usize::from(bounds[node].height() > bounds[node].width());
            // A stable sort, so that ties fall alike on every platform.
            edges.sort_by(|a, b| (a.from[axis] + a.to[axis]).total_cmp(&(b.from[axis] + b.to[axis])));
            let (low, high) = edges.split_at_mut(edges.len() / 2);
            Self::split(2 * node, low, bounds);
            Self::split(2 * node + 1, high, bounds);
        }
    }

    /// The nearest edge of another zone, if there is one within `reach`.
    fn nearest(&self, point: Point, own_zone: u32, reach: f32) -> Option<Edge> {
        let mut search = Search { point, own_zone, reach, visits: 0, found: None };
        self.visit(1, &self.edges, &mut search);
        search.found
    }

    fn visit(&self, node: usize, edges: &[Edge], search: &mut Search) {
        search.visits += 1;
        if edges.len() <= Self::LEAF {
            for &edge in edges.iter().filter(|edge| edge.zone != search.own_zone) {
                let (_, gap) = foot(search.point, edge.from, edge.to);
                if gap < search.reach {
                    (search.reach, search.found) = (gap, Some(edge));
                }
            }
            return;
        }
        let (low, high) = edges.split_at(edges.len() / 2);
        let [a, b] = [(2 * node, low), (2 * node + 1, high)]
            .map(|(child, edges)| (self.bounds[child].distance_to(search.point), child, edges));
        for (gap, child, edges) in if a.0 <= b.0 { [a, b] } else { [b, a] } {
            if gap < search.reach && search.visits < MOST_VISITS {
                self.visit(child, edges, search);
            }
        }
    }
}
