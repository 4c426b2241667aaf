//! Makes every zone's area exact, by passing cells along the cheapest chains of neighbouring zones
//! from those that have too many to those that have too few.

use std::{cmp::Reverse, collections::BinaryHeap, iter::successors};

use super::patchwork::Patchwork;

/// The price of a cell whose loss might cut its zone in two. It is paid only if no chain avoids it.
const SPLIT: u64 = 1 << 32;

/// How far a link's price may rise above the planned one.
const SLACK: u64 = 40;

/// What a zone adds to the price of a chain, for each chain that has broken at it.
const TOLL: u64 = 100;

/// How many chains may break at one zone before it pays any price, so that balancing always ends.
const MOST_BREAKS: u64 = 50;

/// Two neighbouring zones, and the price of the cheapest cell that one could give to the other.
#[derive(Clone, Copy)]
struct Link {
    giver: u16,
    taker: u16,
    price: u64,
}

/// The cells that a zone could give to one neighbour, each after its price. The cheapest is last.
struct Offer {
    taker: u16,
    cells: Vec<(u64, usize)>,
}

#[derive(Default)]
struct Zone {
    /// The cells on its edge, among others that once were.
    edge: Vec<usize>,
    offers: Vec<Offer>,
    /// False once a cell in the zone or beside it has changed hands.
    offers_are_fresh: bool,
    breaks: u64,
}

struct Balancer<'a> {
    patchwork: &'a mut Patchwork,
    targets: &'a [u32],
    zones: Vec<Zone>,
}

/// Gives each zone the area in `targets`, which starts with the outside and adds up to the board's.
pub(super) fn balance(patchwork: &mut Patchwork, targets: &[u32]) {
    let mut zones: Vec<Zone> = targets.iter().map(|_| Zone::default()).collect();
    for cell in patchwork.board.border_cells() {
        zones[usize::from(patchwork.board.zones[cell])].edge.push(cell);
    }
    let mut balancer = Balancer { patchwork, targets, zones };
    // A search finds only one chain to each zone, so it starts from the two ends by turns.
    for from_givers in [true, false].into_iter().cycle() {
        for (giver, zone) in (0..).zip(&mut balancer.zones) {
            zone.refresh_offers(giver, balancer.patchwork);
        }
        let (ends, links) = balancer.search(from_givers);
        if ends.is_empty() {
            return;
        }
        for end in ends {
            let earlier = |link: &Link| links[usize::from(if from_givers { link.giver } else { link.taker })];
            let mut chain: Vec<Link> = successors(links[usize::from(end)], earlier).collect();
            if from_givers {
                chain.reverse();
            }
            while balancer.pass_along(&chain).is_some() {}
        }
    }
}

impl Balancer<'_> {
    fn excess(&self, zone: u16) -> i64 {
        i64::from(self.patchwork.areas[usize::from(zone)]) - i64::from(self.targets[usize::from(zone)])
    }

    /// Dijkstra's search from all the zones that are too large to those that are too small, or the other
    /// way. Gives the zones that it sought, nearest first, and the link by which it reached each zone.
    fn search(&self, from_givers: bool) -> (Vec<u16>, Vec<Option<Link>>) {
        let sign = if from_givers { 1 } else { -1 };
        let (mut prices, mut links) = (vec![u64::MAX; self.zones.len()], vec![None; self.zones.len()]);
        let (mut queue, mut ends) = (BinaryHeap::new(), Vec::new());
        for zone in (0..self.zones.len() as u16).filter(|&zone| sign * self.excess(zone) > 0) {
            prices[usize::from(zone)] = 0;
            queue.push(Reverse((0, zone)));
        }
        while let Some(Reverse((so_far, zone))) = queue.pop() {
            if so_far > prices[usize::from(zone)] {
                continue;
            }
            // A split waits until it is all that is left, since other moves may open a way round it.
            if sign * self.excess(zone) < 0 && (so_far < SPLIT || ends.is_empty()) {
                ends.push(zone);
            }
            let Zone { offers, breaks, .. } = &self.zones[usize::from(zone)];
            for next in offers.iter().map(|offer| offer.taker) {
                if prices[usize::from(next)] <= so_far {
                    continue;
                }
                let link = if from_givers { self.link(zone, next) } else { self.link(next, zone) };
                let price = link.map_or(u64::MAX, |link| so_far + link.price + TOLL * breaks);
                if price < prices[usize::from(next)] {
                    (prices[usize::from(next)], links[usize::from(next)]) = (price, link);
                    queue.push(Reverse((price, next)));
                }
            }
        }
        (ends, links)
    }

    fn link(&self, giver: u16, taker: u16) -> Option<Link> {
        let offer = self.zones[usize::from(giver)].offers.iter().find(|offer| offer.taker == taker)?;
        Some(Link { giver, taker, price: offer.cells.last()?.0 })
    }

    /// Passes one cell over each link. `None` if the chain is used up, or breaks on the way.
    fn pass_along(&mut self, chain: &[Link]) -> Option<()> {
        chain.first().filter(|link| self.excess(link.giver) > 0)?;
        chain.last().filter(|link| self.excess(link.taker) < 0)?;
        for &link in chain {
            self.next_cell(link)?;
        }
        for &link in chain {
            // The cell that the giver has just taken may hang on the one that it meant to give.
            let Some(cell) = self.next_cell(link) else {
                self.zones[usize::from(link.giver)].breaks += 1;
                return None;
            };
            self.zones[usize::from(link.giver)].offers_are_fresh = false;
            self.patchwork.hand_over(cell, link.taker);
            let board = &self.patchwork.board;
            for cell in board.beside(cell).chain([cell]) {
                let zone = &mut self.zones[usize::from(board.zones[cell])];
                zone.offers_are_fresh = false;
                zone.edge.extend((!board.is_frame(cell)).then_some(cell));
            }
        }
        Some(())
    }

    /// The first cell on offer that can still be given at about the link's price.
    fn next_cell(&mut self, Link { giver, taker, price }: Link) -> Option<usize> {
        let (zone, board) = (&mut self.zones[usize::from(giver)], &self.patchwork.board);
        let limit = if zone.breaks < MOST_BREAKS { price + SLACK * (1 + zone.breaks) } else { u64::MAX };
        let offer = zone.offers.iter_mut().find(|offer| offer.taker == taker)?;
        loop {
            let &(_, cell) = offer.cells.last()?;
            let is_on_border = board.zones[cell] == giver && board.zones_beside(cell).contains(&taker);
            if is_on_border && price_of(self.patchwork, cell, taker) <= limit {
                return Some(cell);
            }
            offer.cells.pop();
            zone.offers_are_fresh = false;
        }
    }
}

impl Zone {
    fn refresh_offers(&mut self, giver: u16, patchwork: &Patchwork) {
        if std::mem::replace(&mut self.offers_are_fresh, true) {
            return;
        }
        let board = &patchwork.board;
        self.edge.sort();
        self.edge.dedup();
        self.edge.retain(|&cell| board.zones[cell] == giver && board.zones_beside(cell) != [giver; 4]);
        self.offers.clear();
        for &cell in &self.edge {
            let beside = board.zones_beside(cell);
            for (side, &taker) in beside.iter().enumerate() {
                if taker == giver || beside[..side].contains(&taker) {
                    continue;
                }
                let priced = (price_of(patchwork, cell, taker), cell);
                match self.offers.iter_mut().find(|offer| offer.taker == taker) {
                    Some(offer) => offer.cells.push(priced),
                    None => self.offers.push(Offer { taker, cells: vec![priced] }),
                }
            }
        }
        self.offers.iter_mut().for_each(|offer| offer.cells.sort_by_key(|&(price, _)| Reverse(price)));
    }
}

/// The cost of a move as a whole number above 0, so that short chains are preferred.
fn price_of(patchwork: &Patchwork, cell: usize, taker: u16) -> u64 {
    let split = if patchwork.board.would_split(cell, taker) { SPLIT } else { 0 };
    split + (10.0 * (patchwork.cost(cell, taker) + 4.0)).max(1.0) as u64
}
