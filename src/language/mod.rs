//! The languages that the window speaks: its words in each, and how each writes numbers and plurals.

mod catalogue;
mod code;
mod figure;
mod in_force;

pub(crate) use self::{
    code::Language,
    figure::{Figure, placeholders},
    in_force::{count, number, percent, tr, translate_and_fill, trf},
};
