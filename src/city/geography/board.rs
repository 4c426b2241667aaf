//! A grid of cells that each belong to a zone, while a cartogram is being laid out.

/// The zone of a cell that is not in the city. The map's zones are numbered from 1.
pub(super) const OUTSIDE: u16 = 0;

/// The zone of each cell, in reading order. The outermost cells are a frame that stays outside the
/// city, so every other cell has eight neighbours.
pub(super) struct Board {
    pub width: usize,
    pub zones: Vec<u16>,
}

impl Board {
    pub fn height(&self) -> usize {
        self.zones.len() / self.width
    }

    /// The number of cells outside the city, and then in each of its `zones`.
    pub fn areas(&self, zones: usize) -> Vec<u32> {
        let mut areas = vec![0; zones + 1];
        for run in self.zones.chunk_by(|a, b| a == b) {
            areas[usize::from(run[0])] += run.len() as u32;
        }
        areas
    }

    pub fn is_frame(&self, cell: usize) -> bool {
        cell < self.width || cell + self.width >= self.zones.len() || (cell + 1) % self.width < 2
    }

    /// The cells that share a side with `cell`. The frame's left and right sides count as joined.
    pub fn beside(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let cells = self.zones.len();
        let sides = [cell.wrapping_sub(self.width), cell + 1, cell + self.width, cell.wrapping_sub(1)];
        sides.into_iter().filter(move |&side| side < cells)
    }

    /// The zones of the eight neighbours, clockwise from the one above. Even places share a side.
    pub fn around(&self, cell: usize) -> [u16; 8] {
        let (up, down) = (cell - self.width, cell + self.width);
        [up, up + 1, cell + 1, down + 1, down, down - 1, cell - 1, up - 1].map(|cell| self.zones[cell])
    }

    pub fn zones_beside(&self, cell: usize) -> [u16; 4] {
        [cell - self.width, cell + 1, cell + self.width, cell - 1].map(|cell| self.zones[cell])
    }

    /// The cells inside the frame that share a side with another zone.
    pub fn border_cells(&self) -> Vec<usize> {
        let inner = self.width - 2;
        let (mut cells, mut differences) = (Vec::new(), vec![0; inner]);
        for start in (1..self.height() - 1).map(|y| y * self.width + 1) {
            // Without branches, so that whole stretches of a row are compared at once.
            let [own, up, down, left, right] =
                [start, start - self.width, start + self.width, start - 1, start + 1]
                    .map(|start| &self.zones[start..][..inner]);
            for (x, difference) in differences[..inner].iter_mut().enumerate() {
                *difference =
                    (own[x] ^ up[x]) | (own[x] ^ down[x]) | (own[x] ^ left[x]) | (own[x] ^ right[x]);
            }
            cells.extend(
                (start..).zip(&differences).filter(|(_, difference)| **difference != 0).map(|(cell, _)| cell),
            );
        }
        cells
    }

    /// Whether giving `cell` to `taker` might cut its zone or the city in two, judging by its neighbours.
    pub fn would_split(&self, cell: usize, taker: u16) -> bool {
        let (around, giver) = (self.around(cell), self.zones[cell]);
        has_separate_sides(around.map(|zone| zone == giver))
            || (taker == OUTSIDE && has_separate_sides(around.map(|zone| zone != OUTSIDE)))
    }

    /// The same picture with `factor` times as many cells each way, where `factor` is at least 1.
    pub fn enlarged(&self, factor: f64) -> Self {
        let sources = |side: usize| {
            let new_side = libm::round(side as f64 * factor) as u64;
            (0..new_side).map(move |place| ((2 * place + 1) * side as u64 / (2 * new_side)) as usize)
        };
        let columns: Vec<usize> = sources(self.width).collect();
        let mut zones = Vec::with_capacity(columns.len() * sources(self.height()).count());
        for y in sources(self.height()) {
            zones.extend(columns.iter().map(|x| self.zones[y * self.width + x]));
        }
        Self { width: columns.len(), zones }
    }

    /// Without the rows and columns around the city, and so without the frame.
    pub fn cropped(&self) -> Self {
        let in_city = |&zone: &u16| zone != OUTSIDE;
        let rows = || self.zones.chunks(self.width);
        let left = rows().filter_map(|row| row.iter().position(in_city)).min().unwrap_or(0);
        let right = rows().filter_map(|row| row.iter().rposition(in_city)).max().unwrap_or(0);
        let top = self.zones.iter().position(in_city).unwrap_or(0) / self.width;
        let bottom = self.zones.iter().rposition(in_city).unwrap_or(0) / self.width;
        let kept: Vec<&[u16]> = rows().take(bottom + 1).skip(top).map(|row| &row[left..=right]).collect();
        Self { width: right + 1 - left, zones: kept.concat() }
    }
}

/// Whether the marked neighbours that share a side with a cell are joined only through that cell.
fn has_separate_sides(marked: [bool; 8]) -> bool {
    let ends_a_run = |side: usize| u8::from(marked[side] & !(marked[side + 1] & marked[(side + 2) % 8]));
    ends_a_run(0) + ends_a_run(2) + ends_a_run(4) + ends_a_run(6) > 1
}
