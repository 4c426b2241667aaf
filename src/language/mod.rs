//! The languages that the window speaks: its words in each, and how each writes numbers and plurals.

mod catalogue;
mod code;
mod figure;
mod in_force;

pub(crate) use self::{
    code::Language,
    figure::{Figure, placeholders},
    in_force::{
        count, localised, number, percent, tr, tr_in, tr_noop, translate_and_fill, trf, with_article,
    },
};
