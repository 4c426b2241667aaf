//! Draws the warped outlines on a small board, as the first layout.

use super::{
    board::{Board, OUTSIDE},
    outline::{Bounds, Outline, Point, distance, move_points},
    repair::repair,
};

/// The largest sum of errors in the zones' areas, as a share of the city, that annealing can put right.
const WORST_ERROR: f32 = 0.8;

/// A board on which the zones have roughly the areas in `targets`, which starts with the outside.
pub(super) fn sketch(outlines: &[Outline], targets: &[f32]) -> Board {
    let cells: f32 = targets.iter().sum();
    let map = Bounds::of(outlines.iter().flat_map(Outline::points));
    let [width, height] = [map.width(), map.height()].map(|side| side.max(1.0));
    let spans = outlines.iter().flat_map(|outline| outline.spans(map.low[1], 0.25));
    let land: f32 = spans.map(|span| 0.25 * (span.right - span.left)).sum();
    // Outlines may overlap or have no area, and the board must hold the city all the same.
    let scale = (cells / land.clamp(0.3 * width * height, width * height)).sqrt();
    // The city needs free cells on each side to grow into.
    let margin = 4.0 + 0.04 * cells.sqrt();
    let mut outlines = outlines.to_vec();
    move_points(&mut outlines, |point| [0, 1].map(|axis| (point[axis] - map.low[axis]) * scale + margin));
    let centres: Vec<Option<Point>> = outlines.iter().map(Outline::centre).collect();

    let [width, height] = [width, height].map(|side| (side * scale + 2.0 * margin) as usize + 1);
    let mut board = Board { width, zones: vec![OUTSIDE; width * height] };
    for (zone, outline) in (1..).zip(&outlines) {
        for span in outline.spans(0.0, 1.0) {
            let cell = |x: f32| span.y as usize * width + (x + 0.5) as usize;
            board.zones[cell(span.left)..cell(span.right)].fill(zone);
        }
    }
    let areas = board.areas(outlines.len());
    let error: f32 =
        areas.iter().zip(targets).skip(1).map(|(&area, target)| (area as f32 - target).abs()).sum();
    if error > WORST_ERROR * cells {
        board = divided_oval(&board, &centres, targets);
    }
    repair(&mut board, &centres);
    board
}

/// The layout for outlines that do not tile the land, such as specks or piles, and for zones of a house or
/// two: an oval of the same proportions as `board`, divided by where the zones' centres lie.
fn divided_oval(board: &Board, centres: &[Option<Point>], targets: &[f32]) -> Board {
    let (width, height) = (board.width, board.height());
    let place = |cell: usize| [(cell % width) as f32, (cell / width) as f32];
    let from_middle = |&cell: &usize| {
        let [x, y] = place(cell);
        distance([(x + 0.5) / width as f32, (y + 0.5) / height as f32], [0.5; 2])
    };
    let mut cells: Vec<usize> = (0..board.zones.len()).filter(|&cell| !board.is_frame(cell)).collect();
    cells.sort_by(|a, b| from_middle(a).total_cmp(&from_middle(b)));
    cells.truncate(targets.iter().sum::<f32>() as usize);

    let mut cells: Vec<_> = cells.into_iter().map(|cell| (place(cell), cell)).collect();
    let mut zones: Vec<_> =
        centres.iter().zip(1..).filter_map(|(&centre, zone)| Some((centre?, zone))).collect();
    let mut oval = Board { width, zones: vec![OUTSIDE; width * height] };
    divide(&mut cells, &mut zones, targets, &mut oval);
    oval
}

/// Cuts the cells across their longer side, gives each part to half of the zones, and so on.
fn divide(cells: &mut [(Point, usize)], zones: &mut [(Point, usize)], targets: &[f32], board: &mut Board) {
    if zones.len() < 2 {
        let zone = zones.first().map_or(OUTSIDE, |zone| zone.1 as u16);
        return cells.iter().for_each(|&(_, cell)| board.zones[cell] = zone);
    }
    let bounds = Bounds::of(cells.iter().map(|cell| cell.0));
    let axis = usize::from(bounds.height() > bounds.width());
    for items in [&mut *cells, &mut *zones] {
        items.sort_by(|a, b| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1)));
    }
    let (first, second) = zones.split_at_mut(zones.len() / 2);
    let area = |zones: &[(Point, usize)]| zones.iter().map(|zone| targets[zone.1]).sum::<f32>();
    let cut = cells.len() as f32 * area(first) / (area(first) + area(second));
    let (first_cells, second_cells) = cells.split_at_mut(((cut + 0.5) as usize).min(cells.len()));
    divide(first_cells, first, targets, board);
    divide(second_cells, second, targets, board);
}
