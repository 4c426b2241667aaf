//! A board with its zones' areas and contacts, and the cost of handing a cell to another zone.

use super::board::{Board, OUTSIDE};

/// The cost of each neighbour in another zone, by a side and by a corner. Their ratio rounds zones off.
const OUTLINE: [f32; 2] = [1.0, 0.7];

/// The further cost of each side between the city and the outside.
const SHORE: f32 = 2.0;

/// The further cost of each side between zones that do not adjoin on the map.
const FALSE_BORDER: f32 = 2.5;

/// The cost of two zones not touching though they adjoin on the map. More makes zones stringy.
const LOST_BORDER: f32 = 12.0;

/// A layout in progress. It costs less the rounder its zones are, and the truer their borders.
pub(super) struct Patchwork {
    pub board: Board,
    /// The cells of each zone, with the outside first.
    pub areas: Vec<u32>,
    /// For each zone, the higher zones that it borders on the map, and how many cell sides they share.
    contacts: Vec<Vec<(u16, i32)>>,
}

impl Patchwork {
    pub fn new(board: Board, zones: usize, borders: &[(u32, u32)]) -> Self {
        let mut contacts = vec![Vec::new(); zones + 1];
        for &(a, b) in borders {
            contacts[a.min(b) as usize + 1].push((a.max(b) as u16 + 1, 0));
        }
        let mut patchwork = Self { areas: board.areas(zones), board, contacts };
        for cell in patchwork.board.border_cells() {
            let [_, right, below, _] = patchwork.board.zones_beside(cell);
            patchwork.count_contact(patchwork.board.zones[cell], right, 1);
            patchwork.count_contact(patchwork.board.zones[cell], below, 1);
        }
        patchwork
    }

    /// How much the cost would rise if `taker` had `cell`.
    pub fn cost(&self, cell: usize, taker: u16) -> f32 {
        let giver = self.board.zones[cell];
        let mut cost = 0.0;
        for (zone, weight) in self.board.around(cell).into_iter().zip(OUTLINE.into_iter().cycle()) {
            cost += weight * (f32::from(zone == giver) - f32::from(zone == taker));
        }
        let beside = self.board.zones_beside(cell);
        let sides = |zone: u16| beside.iter().filter(|&&other| other == zone).count() as i32;
        cost += self.contact_cost(giver, taker, sides(giver) - sides(taker));
        for (place, &third) in beside.iter().enumerate() {
            if third != giver && third != taker && !beside[..place].contains(&third) {
                cost += self.contact_cost(giver, third, -sides(third));
                cost += self.contact_cost(taker, third, sides(third));
            }
        }
        cost
    }

    pub fn hand_over(&mut self, cell: usize, taker: u16) {
        let giver = std::mem::replace(&mut self.board.zones[cell], taker);
        self.areas[usize::from(giver)] -= 1;
        self.areas[usize::from(taker)] += 1;
        for zone in self.board.zones_beside(cell) {
            self.count_contact(giver, zone, -1);
            self.count_contact(taker, zone, 1);
        }
    }

    /// The cost of two zones sharing `change` more sides.
    fn contact_cost(&self, a: u16, b: u16, change: i32) -> f32 {
        match self.contacts[usize::from(a.min(b))].iter().find(|contact| contact.0 == a.max(b)) {
            Some(&(_, sides)) => LOST_BORDER * (f32::from(sides + change == 0) - f32::from(sides == 0)),
            None if a.min(b) == OUTSIDE => SHORE * change as f32,
            None => FALSE_BORDER * change as f32,
        }
    }

    fn count_contact(&mut self, a: u16, b: u16, change: i32) {
        let contacts = &mut self.contacts[usize::from(a.min(b))];
        if let Some((_, sides)) = contacts.iter_mut().find(|contact| contact.0 == a.max(b)) {
            *sides += change;
        }
    }
}
