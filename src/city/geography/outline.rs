//! The shape of a zone, and the plane geometry that the other files share.

/// A place on the plane: x to the right and y down.
pub(super) type Point = [f32; 2];

/// The shape of one zone. The map that it is part of starts at 0 and reaches 1 on its longer side.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Outline {
    /// Filled by the even-odd rule, with x to the right and y down. A ring's last point joins its first.
    pub rings: Vec<Vec<[f32; 2]>>,
}

/// A level stretch of the inside of an outline.
pub(super) struct Span {
    pub y: f32,
    pub left: f32,
    pub right: f32,
}

impl Outline {
    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.rings.iter().flatten().copied()
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.rings.iter().flat_map(|ring| edges(ring))
    }

    pub(super) fn perimeter(&self) -> f32 {
        self.edges().map(|(a, b)| distance(a, b)).sum()
    }

    /// The middle of its bounds, if it has any rings.
    pub(super) fn centre(&self) -> Option<Point> {
        (!self.rings.is_empty()).then(|| Bounds::of(self.points()).centre())
    }

    /// The inside of the outline along the lines y = `top` + (n + ½) `step`. `top` must be above it.
    pub(super) fn spans(&self, top: f32, step: f32) -> Vec<Span> {
        let line_below = |y: f32| ((y - top) / step + 0.5) as u32;
        let height_of = |line: u32| top + (line as f32 + 0.5) * step;
        let mut crossings = Vec::new();
        for (a, b) in self.edges() {
            let (from, to) = (line_below(a[1]), line_below(b[1]));
            for line in from.min(to)..from.max(to) {
                let along = ((height_of(line) - a[1]) / (b[1] - a[1])).clamp(0.0, 1.0);
                crossings.push((line, between(a, b, along)[0]));
            }
        }
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let span = |pair: &[(u32, f32)]| Span { y: height_of(pair[0].0), left: pair[0].1, right: pair[1].1 };
        crossings.chunks_exact(2).map(span).collect()
    }
}

pub(super) fn move_points(outlines: &mut [Outline], to: impl Fn(Point) -> Point) {
    for ring in outlines.iter_mut().flat_map(|outline| &mut outline.rings) {
        ring.iter_mut().for_each(|point| *point = to(*point));
    }
}

/// The two ends of each edge of a ring.
pub(super) fn edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    ring.iter().copied().zip(ring.iter().skip(1).chain(ring.first()).copied())
}

/// The point that is the share `along` of the way from `a` to `b`.
pub(super) fn between(a: Point, b: Point, along: f32) -> Point {
    [a[0] + (b[0] - a[0]) * along, a[1] + (b[1] - a[1]) * along]
}

pub(super) fn distance(a: Point, b: Point) -> f32 {
    let (x, y) = (b[0] - a[0], b[1] - a[1]);
    (x * x + y * y).sqrt()
}

/// The smallest upright rectangle around some points.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    /// With no points, the bounds are the origin.
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        points.fold(Self { low: first, high: first }, |Self { low, high }, [x, y]| Self {
            low: [low[0].min(x), low[1].min(y)],
            high: [high[0].max(x), high[1].max(y)],
        })
    }

    pub fn width(self) -> f32 {
        self.high[0] - self.low[0]
    }

    pub fn height(self) -> f32 {
        self.high[1] - self.low[1]
    }

    pub fn centre(self) -> Point {
        between(self.low, self.high, 0.5)
    }

    /// 0 for a point inside.
    pub fn distance_to(self, point: Point) -> f32 {
        distance(point, [0, 1].map(|axis| point[axis].max(self.low[axis]).min(self.high[axis])))
    }
}
