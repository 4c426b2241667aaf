//! The kinds of file that a report can be written as.

use std::path::Path;

pub(crate) trait ReportFormat: Copy + PartialEq + 'static {
    /// Each with its extension and its title, in the order of a menu.
    const ALL: &[(Self, &str, &str)];

    fn extension(self) -> &'static str {
        Self::ALL.iter().find(|(format, ..)| *format == self).map_or("", |&(_, extension, _)| extension)
    }

    fn of_file(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        Self::ALL.iter().find(|(_, extension, _)| ending.eq_ignore_ascii_case(extension)).map(|it| it.0)
    }
}
