//! Makes a first layout sound: one city without lakes, in which each zone is in one piece.
//! The later steps keep it so.

use std::{collections::VecDeque, mem::replace};

use super::{
    board::{Board, OUTSIDE},
    outline::Point,
};

/// `centres` says where each zone belongs, unless it has no houses.
pub(super) fn repair(board: &mut Board, centres: &[Option<Point>]) {
    keep_largest_pieces(board, centres.len());
    place_missing_zones(board, centres);
    join_islands(board);
    // The last two steps may have shut in some water.
    keep_largest_pieces(board, centres.len());
}

/// Gives every piece of a zone but its largest, and every lake, to the zones around it.
fn keep_largest_pieces(board: &mut Board, zones: usize) {
    let mut largest = vec![Vec::new(); zones + 1];
    let mut seen = vec![false; board.zones.len()];
    for start in 0..board.zones.len() {
        let zone = board.zones[start];
        if replace(&mut seen[start], true) {
            continue;
        }
        let (mut piece, mut to_visit) = (Vec::new(), vec![start]);
        while let Some(cell) = to_visit.pop() {
            piece.push(cell);
            let same_zone = board.beside(cell).filter(|&next| board.zones[next] == zone);
            to_visit.extend(same_zone.filter(|&next| !replace(&mut seen[next], true)));
        }
        let kept = &mut largest[usize::from(zone)];
        // The first cell is in the frame, so its piece is the open sea.
        if start == 0 || (zone != OUTSIDE && piece.len() > kept.len()) {
            *kept = piece;
        }
    }

    let mut settled = vec![false; board.zones.len()];
    largest.iter().flatten().for_each(|&cell| settled[cell] = true);
    // The zones spread first, so that the outside takes only the islands that they cannot reach.
    for pieces in [&largest[1..], &largest[..1]] {
        let mut queue: VecDeque<usize> = pieces.iter().flatten().copied().collect();
        while let Some(cell) = queue.pop_front() {
            for next in board.beside(cell).filter(|&next| !replace(&mut settled[next], true)) {
                board.zones[next] = board.zones[cell];
                queue.push_back(next);
            }
        }
    }
}

/// Gives each zone that was too small to be drawn the nearest cell that can be spared.
fn place_missing_zones(board: &mut Board, centres: &[Option<Point>]) {
    let mut areas = board.areas(centres.len());
    for (zone, centre) in (1..).zip(centres) {
        let Some(centre) = centre.filter(|_| areas[usize::from(zone)] == 0) else { continue };
        let can_be_spared = |&cell: &usize| {
            let owner = board.zones[cell];
            owner == OUTSIDE || (areas[usize::from(owner)] > 1 && !board.would_split(cell, zone))
        };
        if let Some(cell) = outwards(board, centre).find(can_be_spared) {
            areas[usize::from(board.zones[cell])] -= 1;
            areas[usize::from(zone)] = 1;
            board.zones[cell] = zone;
        }
    }
}

/// The cells inside the board's frame, in ever larger diamonds around `centre`.
fn outwards(board: &Board, centre: Point) -> impl Iterator<Item = usize> + use<> {
    let (width, height) = (board.width as i32, board.height() as i32);
    let quarters = |(a, b): (i32, i32)| [(a, b), (-b, a), (-a, -b), (b, -a)];
    let diamonds = (1..width + height).flat_map(|radius| (0..radius).map(move |n| (radius - n, n)));
    std::iter::once((0, 0))
        .chain(diamonds.flat_map(quarters))
        .map(move |(x, y)| (centre[0] as i32 + x, centre[1] as i32 + y))
        .filter(move |(x, y)| (1..width - 1).contains(x) && (1..height - 1).contains(y))
        .map(move |(x, y)| (y * width + x) as usize)
}

/// Searches outwards from one island, over land before water, and builds a causeway to each that it finds.
fn join_islands(board: &mut Board) {
    let mut came_from = vec![None; board.zones.len()];
    let mut queue: VecDeque<usize> =
        board.zones.iter().position(|&zone| zone != OUTSIDE).into_iter().collect();
    while let Some(cell) = queue.pop_front() {
        for next in board.beside(cell) {
            if came_from[next].is_some() || board.is_frame(next) {
                continue;
            }
            came_from[next] = Some(cell);
            let zone = board.zones[next];
            if zone == OUTSIDE {
                queue.push_back(next);
                continue;
            }
            queue.push_front(next);
            let mut back = Some(cell);
            while let Some(water) = back.filter(|&cell| board.zones[cell] == OUTSIDE) {
                board.zones[water] = zone;
                back = came_from[water];
            }
        }
    }
}
