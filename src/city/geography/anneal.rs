//! Improves a layout by simulated annealing: zones trade border cells at random, and keep more and
//! more strictly to the trades that lower the cost. This is a cellular Potts model.

use super::patchwork::Patchwork;

/// The temperature of the last sweep.
const COLD: f32 = 0.3;

/// How strongly a zone resists an error in its area that is as large as its side is long.
const STIFFNESS: f32 = 3.0;

/// How many times each border cell is offered to a neighbour, and the temperature at the start.
pub(super) struct Cooling {
    sweeps: u32,
    heat: f32,
}

/// For the first board, on which zones still have to find their places.
pub(super) const ROUGH: Cooling = Cooling { sweeps: 100, heat: 2.0 };

/// For a board that has just been enlarged, and only needs its steps smoothed.
pub(super) const FINE: Cooling = Cooling { sweeps: 14, heat: 1.0 };

/// Each zone stays in one piece and nears its area in `targets`, which starts with the outside.
pub(super) fn anneal(patchwork: &mut Patchwork, targets: &[f32], Cooling { sweeps, heat }: Cooling) {
    let mut stiffness: Vec<f32> = targets.iter().map(|target| STIFFNESS / target.max(1.0).sqrt()).collect();
    // The outside takes whatever is left, so its area costs nothing.
    stiffness[0] = 0.0;
    // A zone that stays too large or too small pays more and more for it.
    let mut pressures = vec![0.0; targets.len()];
    let mut random = Xorshift(0x9E37_79B9_7F4A_7C15);
    for sweep in 0..sweeps {
        let temperature = heat + (COLD - heat) * (sweep + 1) as f32 / sweeps as f32;
        for cell in patchwork.board.border_cells() {
            let (side, chance) = random.side_and_chance();
            let (giver, taker) = (patchwork.board.zones[cell], patchwork.board.zones_beside(cell)[side]);
            if giver == taker
                || patchwork.areas[usize::from(giver)] == 1
                || patchwork.board.would_split(cell, taker)
            {
                continue;
            }
            let price = |zone: u16, change: f32| {
                let zone = usize::from(zone);
                let excess = patchwork.areas[zone] as f32 - targets[zone] + change / 2.0;
                change * (pressures[zone] + stiffness[zone] * excess)
            };
            let cost = patchwork.cost(cell, taker) + price(giver, -1.0) + price(taker, 1.0);
            if cost <= 0.0 || (cost < 8.0 * temperature && chance < libm::expf(-cost / temperature)) {
                patchwork.hand_over(cell, taker);
            }
        }

        for (zone, pressure) in pressures.iter_mut().enumerate() {
            let excess = patchwork.areas[zone] as f32 - targets[zone];
            *pressure += 0.1 * (stiffness[zone] * excess).clamp(-3.0, 3.0);
        }
    }
}

/// A layout must not depend on the run's seed, so it has a fixed stream of its own.
struct Xorshift(u64);

impl Xorshift {
    /// One of a cell's four sides, and a number from 0 to 1.
    fn side_and_chance(&mut self) -> (usize, f32) {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        ((self.0 >> 62) as usize, f32::from((self.0 >> 32) as u16) / 65_536.0)
    }
}
