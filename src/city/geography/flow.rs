//! The smoothest motion of the plane that swells and shrinks each part of it at a given rate.
//!
//! It is the gradient of the solution of Poisson's equation, which is found as a sum of cosine waves.

use std::f32::consts::PI;

use super::outline::{Point, between};

/// A motion, known at the corners of the cells of a grid.
pub(super) struct Flow {
    width: usize,
    height: usize,
    at_corners: Vec<Point>,
}

impl Flow {
    /// `growth` gives, in reading order, the share by which each cell's area should grow.
    /// It is first blurred over about √`blur` cells. The grid's own edges stay in place.
    pub fn new(growth: &[f32], width: usize, blur: f32) -> Self {
        let height = growth.len() / width;

        let (across, down) = (waves(width), waves(height));
        let mut amounts = product(&product(&down, growth, width), &transposed(&across, width), width);
        for (place, amount) in amounts.iter_mut().enumerate() {
            let x = PI * (place % width) as f32 / width as f32;
            let y = PI * (place / width) as f32 / height as f32;
            let squared = x * x + y * y;
            *amount = if place == 0 { 0.0 } else { -*amount / (squared * (1.0 + blur * squared)) };
        }
        let potential = product(&product(&transposed(&down, height), &amounts, width), &across, width);

        let at = |x: usize, y: usize| potential[y.min(height - 1) * width + x.min(width - 1)];
        let slope = |x: usize, y: usize| {
            let (left, up) = (x.saturating_sub(1), y.saturating_sub(1));
            let (falling, rising) = (at(x, y) - at(left, up), at(x, up) - at(left, y));
            [(falling + rising) / 2.0, (falling - rising) / 2.0]
        };
        let corners = (0..=height).flat_map(|y| (0..=width).map(move |x| (x, y)));
        Self { width, height, at_corners: corners.map(|(x, y)| slope(x, y)).collect() }
    }

    /// Where the motion takes a point. Both are measured in cells.
    pub fn carry(&self, [x, y]: Point) -> Point {
        let (column, row) = ((x as u32).min(self.width as u32 - 1), (y as u32).min(self.height as u32 - 1));
        let along_row = |row: u32| {
            let corner = row as usize * (self.width + 1) + column as usize;
            between(self.at_corners[corner], self.at_corners[corner + 1], x - column as f32)
        };
        let motion = between(along_row(row), along_row(row + 1), y - row as f32);
        [x + motion[0], y + motion[1]]
    }
}

/// The orthonormal matrix of the discrete cosine transform, with a wave in each row.
fn waves(length: usize) -> Vec<f32> {
    let period = 4 * length;
    let cosines: Vec<f32> = (0..period).map(|n| libm::cosf(2.0 * PI * n as f32 / period as f32)).collect();
    let mut matrix = Vec::with_capacity(length * length);
    for wave in 0..length {
        let height = (if wave == 0 { 1.0 } else { 2.0 } / length as f32).sqrt();
        matrix.extend((0..length).map(|cell| height * cosines[wave * (2 * cell + 1) % period]));
    }
    matrix
}

fn transposed(square: &[f32], side: usize) -> Vec<f32> {
    (0..side).flat_map(|column| square[column..].iter().step_by(side).copied()).collect()
}

/// The product of two matrices, of which the second has `width` columns.
fn product(left: &[f32], right: &[f32], width: usize) -> Vec<f32> {
    let inner = right.len() / width;
    let mut result = vec![0.0; left.len() / inner * width];
    for (sums, factors) in result.chunks_mut(width).zip(left.chunks(inner)) {
        for (factor, row) in factors.iter().zip(right.chunks(width)) {
            sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_that_grows_by_a_tenth_pushes_the_middle_line_by_a_tenth_of_its_width() {
        let growth: Vec<f32> = (0..40 * 6).map(|cell| if cell % 40 < 20 { 0.1 } else { -0.1 }).collect();
        let flow = Flow::new(&growth, 40, 0.0);
        for (from, to) in [(0.0, 0.0), (10.0, 11.0), (20.0, 22.0), (30.5, 31.45), (40.0, 40.0)] {
            let [x, y] = flow.carry([from, 2.5]);
            assert!((x - to).abs() < 0.05 && (y - 2.5).abs() < 0.001, "{from} went to {x}, {y}");
        }
    }
}
