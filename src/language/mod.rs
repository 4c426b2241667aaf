//! The languages that the window speaks, and how each writes numbers and plurals.

mod code;
mod figure;

pub(crate) use self::{
    code::Language,
    figure::{Figure, placeholders},
};
