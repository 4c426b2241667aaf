//! What people call the common objects of Conway's Life.

use std::sync::LazyLock;

use super::Object;
use crate::{
    language::tr_noop,
    life::{CellRule, formats::library},
};

/// Those that the library of patterns lacks.
const NAMES: &[(&str, &str)] = &[
    ("xs4_252", tr_noop("Tub")),
    ("xs6_356", tr_noop("Ship")),
    ("xs6_25a4", tr_noop("Barge")),
    ("xs6_39c", tr_noop("Aircraft carrier")),
    ("xs6_bd", tr_noop("Snake")),
    ("xs7_25ac", tr_noop("Long boat")),
    ("xs8_6996", tr_noop("Pond")),
    ("xs8_69ic", tr_noop("Mango")),
    ("xs8_25ak8", tr_noop("Long barge")),
    ("xs8_35ac", tr_noop("Long ship")),
    ("xs8_178k8", tr_noop("Tub with tail")),
    ("xs8_3pm", tr_noop("Shillelagh")),
    ("xs9_31ego", tr_noop("Integral sign")),
    ("xs10_g8o652z01", tr_noop("Boat-tie")),
    ("xs12_g8o653z11", tr_noop("Ship-tie")),
    ("xs14_g88m952z121", tr_noop("Half-bakery")),
    ("xs16_g88m996z1221", tr_noop("Bi-pond")),
    ("xs9_4aar", tr_noop("Hat")),
    ("xs14_69bqic", tr_noop("Paperclip")),
    ("xp2_2a54", tr_noop("Clock")),
];

impl Object {
    /// Its name in the library's style, if it has one under `rule`.
    pub(crate) fn title(&self, rule: CellRule) -> Option<&'static str> {
        static OF_THE_LIBRARY: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
            let entries =
                library().iter().filter(|entry| entry.file.rule_on(None) == Ok(CellRule::default()));
            let named = entries.map(|entry| {
                Some((Object::of(&entry.file.cells, CellRule::default(), 30)?.apgcode?, entry.title))
            });
            named.flatten().collect()
        });
        let code = self.apgcode.as_deref().filter(|_| rule == CellRule::default())?;
        let mut known =
            OF_THE_LIBRARY.iter().map(|(code, title)| (code.as_str(), *title)).chain(NAMES.iter().copied());
        known.find(|&(other, _)| other == code).map(|(_, title)| title)
    }

    /// The same, as it stands in a sentence.
    pub(crate) fn name(&self, rule: CellRule) -> Option<String> {
        self.title(rule).map(|title| if title.contains("'s ") { title.into() } else { title.to_lowercase() })
    }
}
