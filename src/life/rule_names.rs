//! Rules that go by a name.

use super::families::gallery::GALLERY;

/// The rules that menus offer.
pub(crate) const NAMED_RULES: &[(&str, &str)] = &[
    ("Conway's Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("Day and Night", "B3678/S34678"),
    ("Life without Death", "B3/S012345678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Replicator", "B1357/S1357"),
    ("Diamoeba", "B35678/S5678"),
    ("2x2", "B36/S125"),
    ("Morley", "B368/S245"),
    ("Anneal", "B4678/S35678"),
    ("Coral", "B3/S45678"),
    ("34 Life", "B34/S34"),
];

/// Names that are read, but that no menu offers.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("LifeHistory", "B3/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Move", "B368/S245"),
    ("Conway's Game of Life", "B3/S23"),
    ("Amoeba", "B357/S1358"),
    ("AntiLife", "B0123478/S01234678"),
    ("Assimilation", "B345/S4567"),
    ("Bacteria", "B34/S456"),
    ("Coagulations", "B378/S235678"),
    ("DotLife", "B3/S023"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Flakes", "B3/S012345678"),
    ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"),
    ("Gems", "B3457/S4568"),
    ("Holstein", "B35678/S4678"),
    ("HoneyLife", "B38/S238"),
    ("H-Trees", "B1/S012345678"),
    ("Iceballs", "B25678/S5678"),
    ("InverseLife", "B012345678/S34678"),
    ("Live Free or Die", "B2/S0"),
    ("LongLife", "B345/S5"),
    ("LowDeath", "B368/S238"),
    ("Pedestrian Life", "B38/S23"),
    ("Persian Rug", "B234/S"),
    ("Pseudo Life", "B357/S238"),
    ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"),
    ("Vote", "B5678/S45678"),
    ("Walled Cities", "B45678/S2345"),
];

/// The rule called `name`. Case, spaces and punctuation do not matter.
pub(super) fn rule_named(name: &str) -> Option<&'static str> {
    let key = name_key(name);
    let mut named =
        NAMED_RULES.iter().chain(OTHER_NAMES).copied().chain(GALLERY.iter().map(|it| (it.name, it.rule)));
    named.find(|(name, _)| name_key(name) == key).map(|(_, rule)| rule)
}

pub(super) fn name_key(name: &str) -> String {
    name.replace(|letter: char| letter.is_whitespace() || "-_'".contains(letter), "").to_ascii_lowercase()
}
