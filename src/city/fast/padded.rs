//! A copy of the board with a margin, on which every house's neighbours lie at the same offsets.

use super::bits::WORD;
use crate::{
    city::{Houses, index::houses::EMPTY},
    grid::{Edges, Position},
};

/// The margin holds what lies across each edge. A house's neighbourhood begins at `y * stride + x`.
#[derive(Default)]
pub(super) struct PaddedBoard {
    codes: Vec<u8>,
    width: usize,
    height: usize,
    margin: usize,
    is_torus: bool,
}

impl PaddedBoard {
    pub(super) fn copy(&mut self, houses: &Houses) {
        (self.width, self.height) = (houses.size().width() as usize, houses.size().height() as usize);
        (self.margin, self.is_torus) =
            (houses.neighbourhood().radius() as usize, houses.edges() == Edges::Torus);
        let (width, height, margin, stride) = (self.width, self.height, self.margin, self.stride());

        self.codes.clear();
        for padded_y in 0..height + 2 * margin {
            if self.is_torus {
                let row = &houses.codes[(padded_y + height - margin) % height * width..][..width];
                self.codes.extend_from_slice(&row[width - margin..]);
                self.codes.extend_from_slice(row);
                self.codes.extend_from_slice(&row[..margin]);
            } else {
                if let Some(y) = padded_y.checked_sub(margin).filter(|&y| y < height) {
                    self.codes.resize(padded_y * stride + margin, EMPTY);
                    self.codes.extend_from_slice(&houses.codes[y * width..][..width]);
                }
                self.codes.resize((padded_y + 1) * stride, EMPTY);
            }
        }
        self.codes.extend_from_slice(&[EMPTY; WORD]);
    }

    /// Row by row, and then a word of empty houses, so that a whole word can be read from anywhere.
    pub(super) fn codes(&self) -> &[u8] {
        &self.codes
    }

    /// The length of a row.
    pub(super) fn stride(&self) -> usize {
        self.width + 2 * self.margin
    }

    /// How far a house is from the beginning of its neighbourhood.
    pub(super) fn centre(&self) -> usize {
        self.margin * (self.stride() + 1)
    }

    /// Changes a house, and its copies in the margin.
    #[inline]
    pub(super) fn set(&mut self, house: Position, code: u8) {
        let (margin, is_torus, stride) = (self.margin, self.is_torus, self.stride());
        // A torus is wider than both margins together, so a row or a column has at most one copy.
        let with_copy = |at: usize, length: usize| match at {
            _ if is_torus && at < margin => [at + margin, at + margin + length],
            _ if is_torus && at + margin >= length => [at + margin, at + margin - length],
            _ => [at + margin; 2],
        };
        for y in with_copy(house.y as usize, self.height) {
            for x in with_copy(house.x as usize, self.width) {
                self.codes[y * stride + x] = code;
            }
        }
    }
}
