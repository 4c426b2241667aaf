//! The words under a picture of any model.

use bevy::prelude::*;

use super::{Figure, ModelId};
use crate::{
    behaviour::{Unit, without_content},
    language::{self, count, number, tr, trf},
    picture::Caption,
    words::name_as_title,
};

impl ModelId {
    /// `measured` are figures to give after the model's own.
    pub(crate) fn caption(
        self,
        world: &World,
        measured: impl IntoIterator<Item = (&'static str, Figure)>,
    ) -> Caption {
        let (setup, catalogue) = (self.present_setup(world), self.catalogue(world));
        let mut caption = self.own_caption(world).unwrap_or_else(|| {
            let settings = catalogue.settings.iter().filter(|it| !it.is_start_only).filter_map(|setting| {
                let value = setup.values.get(setting.name).unwrap_or(&setting.usual);
                (!value.is_empty()).then(|| labelled(setting.label, without_content(value)))
            });
            Caption {
                rule: [name_as_title(self.name())].into_iter().chain(settings).collect(),
                moment: vec![trf!("Step {step}", step = self.step(world))],
            }
        });
        if !setup.behaviours.is_empty() {
            let names: Vec<_> = setup.behaviours.iter().map(ToString::to_string).collect();
            caption.rule.push(trf!("with {behaviours}", behaviours = names.join(", ")));
        }
        caption.moment.extend(measured.into_iter().filter_map(|(name, figure)| {
            let value = match figure {
                Figure::Count(whole) => count(whole),
                Figure::Measured(Unit::Share, share) => language::Language::in_force()
                    .write(&language::Figure::in_english(Unit::Share.in_words(share?))),
                Figure::Measured(_, value) => number(value?),
            };
            Some(labelled(&name_as_title(name), &value))
        }));
        caption
    }

    /// The same, with every figure of a model that has only those it has registered.
    pub(crate) fn take_caption(self, world: &mut World) -> Result<Caption> {
        let listings = self.catalogue(world).measures.iter().filter(|_| self.is_standard());
        let listings: Vec<_> = listings.map(|listing| (listing.name, listing.unit)).collect();
        let mut measured = Vec::new();
        for (index, (name, unit)) in listings.into_iter().enumerate() {
            measured.push((name, Figure::Measured(unit, self.measure(world, index)?)));
        }
        Ok(self.caption(world, measured))
    }
}

fn labelled(label: &str, value: &str) -> String {
    trf!("{label}: {value}", label = tr(label), value = value)
}
