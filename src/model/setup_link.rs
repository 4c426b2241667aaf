//! A model's settings, behaviours and seed, as part of a link.

use super::{ModelId, Models, Setup};
use crate::{
    behaviour::{Catalogue, Choice},
    grid::fresh_seed,
    text::Link,
};

const SETTING: &str = "set.";

impl Link {
    pub(crate) fn with_setup(self, model: ModelId, setup: &Setup) -> Self {
        let values = setup.values.iter();
        values
            .fold(self.with("model", model.name()), |link, (name, text)| {
                link.with(format!("{SETTING}{name}"), text)
            })
            .with_each("with", setup.behaviours.iter().map(Choice::stored))
            .with("seed", setup.seed)
    }

    pub(crate) fn take_model(&mut self, models: &Models) -> Result<Option<ModelId>, String> {
        self.take::<String>("model")?.map(|name| models.named(&name)).transpose()
    }

    pub(crate) fn take_seed(&mut self) -> Result<u64, String> {
        Ok(self.take("seed")?.unwrap_or_else(fresh_seed))
    }

    pub(crate) fn take_setup(&mut self, model: ModelId, catalogue: &Catalogue) -> Result<Setup, String> {
        let mut setup = Setup { behaviours: self.take_each("with")?, ..Setup::usual(self.take_seed()?) };
        catalogue.select_saved(&setup.behaviours).map_err(|error| error.to_string())?;
        for setting in &catalogue.settings {
            let Some(text) = self.take::<String>(&format!("{SETTING}{}", setting.name))? else { continue };
            let checked =
                setting.parameter.as_ref().map(|parameter| parameter.read_stored(&text)).transpose();
            checked.map_err(|cause| format!("{}: {cause}", setting.name))?;
            setup.values.insert(setting.name, text);
        }
        for &name in model.link_settings() {
            setup.values.extend(self.take::<String>(&format!("{SETTING}{name}"))?.map(|text| (name, text)));
        }
        if let Some(stray) = self.names().find_map(|name| name.strip_prefix(SETTING)) {
            let known: Vec<_> = catalogue.settings.iter().map(|setting| setting.name).collect();
            return Err(format!("{} has no setting {stray:?}; it has {}", model.name(), known.join(", ")));
        }
        model.check(&setup, catalogue).map(|()| setup)
    }
}
