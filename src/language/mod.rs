//! The languages that the window speaks: its words in each, and how each writes numbers and plurals.

mod catalogue;
mod code;
mod figure;
mod in_force;

#[cfg(feature = "window")]
pub(crate) use self::in_force::{localised, tr_in, with_article};
pub(crate) use self::{
    code::Language,
    figure::{Figure, placeholders},
    in_force::{count, number, percent, tr, tr_noop, translate_and_fill, trf},
};
