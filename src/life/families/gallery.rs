//! Rules that are worth a look, each with a soup that shows it off.

use crate::language::tr_noop;

pub(crate) struct Showpiece {
    /// Its name, which is read wherever a rule is.
    pub(crate) name: &'static str,
    pub(crate) rule: &'static str,
    pub(crate) description: &'static str,
    /// The side of the torus, and the percentage of it that starts alive.
    pub(crate) soup: (u32, u32),
}

const fn piece(
    name: &'static str,
    rule: &'static str,
    soup: (u32, u32),
    description: &'static str,
) -> Showpiece {
    Showpiece { name, rule, description, soup }
}

pub(crate) const GALLERY: [Showpiece; 12] = [
    piece("Brian's Brain", "/2/3", (120, 20), tr_noop("Sparks that never settle")),
    piece("Star Wars", "345/2/4", (120, 35), tr_noop("Ships, and the forts that fire them")),
    piece("Bosco", "R5,C0,M1,S34..58,B34..45,NM", (180, 50), tr_noop("Soft bugs that crawl")),
    piece("Fireworks", "2/13/21", (150, 12), tr_noop("Bursts with long trails")),
    piece("Bloomerang", "234/34678/24", (150, 35), tr_noop("Petals that open and curl")),
    piece("BelZhab", "23/23/8", (150, 25), tr_noop("Waves, as in a chemist's dish")),
    piece("Lava", "12345/45678/8", (150, 18), tr_noop("A crust with glowing cracks")),
    piece("Majority", "R4,C0,M1,S41..81,B41..81,NM", (180, 50), tr_noop("Everyone follows the crowd")),
    piece("Ripples", "R4,C12,M0,S12..24,B8..20,NC", (180, 12), tr_noop("Round waves that meet and cancel")),
    piece("Honeycomb", "B2/S34H", (48, 35), tr_noop("Life on hexagons")),
    piece("Hex Spirals", "/123/5H", (64, 5), tr_noop("Hexagons that wind into spirals")),
    piece("Just Friends", "B2-a/S12", (70, 25), tr_noop("Two parents, who must not touch")),
];
