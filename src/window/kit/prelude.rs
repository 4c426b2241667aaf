//! What nearly every panel is built from, to import at once.

pub(crate) use super::{
    fields::*,
    fitting::*,
    layout::*,
    looks::Looks,
    modal::*,
    notice::{Notice, caption_ui},
    shortcuts::Action,
    theme::*,
    widgets::*,
};
