//! The colours, escaping and outer markup that all reports share.

pub(crate) const INK: &str = "#1c2029";
pub(crate) const FAINT: &str = "#e4e7ee";
pub(crate) const GREY: &str = "#5d6577";
pub(crate) const TEAL: &str = "#12906b";
pub(crate) const RUST: &str = "#c8472b";

/// Appends to a string. Writing to memory cannot fail.
macro_rules! put {
    ($svg:expr, $($text:tt)*) => {{ let _ = std::fmt::Write::write_fmt(&mut $svg, format_args!($($text)*)); }};
}
pub(crate) use put;

/// Escapes `text` for HTML or SVG, attributes included.
pub(crate) fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.into_iter().fold(text.into(), |text, (special, entity)| text.replace(special, entity))
}

/// An SVG of `body` on white. The `label` is for screen readers.
pub(crate) fn picture(width: u32, height: u32, label: &str, body: &str) -> String {
    let label = escaped(label);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{label}" font-family="system-ui, sans-serif" font-size="12" fill="{GREY}"><rect width="{width}" height="{height}" fill="white"/>{body}</svg>"#
    )
}

/// A page that needs no other file and no script, up to and including its heading.
pub(crate) fn page_head(title: &str) -> String {
    let (title, style) = (escaped(title), include_str!("../../assets/report.css"));
    format!(
        r#"<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<h1>{title}</h1>"#
    )
}
