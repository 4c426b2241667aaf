//! A sweep as the window holds it while it is being edited.

use std::sync::Arc;

use super::Setting;
use crate::model::{ModelId, Opening, Setup};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LabPlan {
    pub(crate) model: ModelId,
    pub(crate) base: Setup,
    /// One setting for a curve or two for a heat map, each with its values as `--vary` takes them.
    pub(crate) varied: Vec<(Setting, String)>,
    pub(crate) runs: u32,
    pub(crate) steps: u64,
    /// Whether the chart is of the means at each step, with a line for each value.
    pub(crate) is_over_time: bool,
    /// The figure to chart at first. If it is empty, that is the model's headline.
    pub(crate) figure: &'static str,
}

impl LabPlan {
    pub(crate) const TAB: &str = "lab";

    /// A curve over one setting of `model`.
    pub(crate) fn over(model: ModelId, setting: &'static str, values: &str, seed: u64) -> Self {
        let varied = vec![(Setting::Own(setting), values.into())];
        Self {
            model,
            base: Setup::usual(seed),
            varied,
            runs: 20,
            steps: 200,
            is_over_time: false,
            figure: "",
        }
    }
}

impl From<LabPlan> for Opening {
    fn from(plan: LabPlan) -> Self {
        Self::Own(LabPlan::TAB, Arc::new(plan))
    }
}
