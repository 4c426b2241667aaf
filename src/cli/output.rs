//! Where a command's results go, and the checks that keep them from replacing something else.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;

use super::bad_usage;
use crate::platform::{Destination, OutputFile};

/// Standard output, or a file that is this command's from before the run until it has been written.
#[derive(Default)]
pub(crate) struct Output {
    named: Option<(PathBuf, Destination)>,
    /// A stream is opened only to be written, since opening a pipe waits for its reader.
    claimed: Option<OutputFile>,
}

impl Output {
    /// Fails now if the file could not be written after the run, or if another run is writing it.
    pub(crate) fn claim(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        let claim = || {
            let destination = Destination::of(path)?;
            let is_file = matches!(destination, Destination::File(_));
            let claimed = is_file.then(|| OutputFile::claim(&destination)).transpose()?;
            io::Result::Ok(Self { named: Some((path.into(), destination)), claimed })
        };
        claim().with_context(|| cannot_write(path))
    }

    /// Whether it is an ordinary file.
    pub(crate) fn is_file(&self) -> bool {
        self.claimed.is_some()
    }

    /// For a caller that writes several files at once. `None` if it is standard output.
    pub(crate) fn into_file(self) -> anyhow::Result<Option<(PathBuf, OutputFile)>> {
        let Some((path, destination)) = self.named else { return Ok(None) };
        let file = self.claimed.map_or_else(|| OutputFile::claim(&destination), Ok);
        let file = file.with_context(|| cannot_write(&path))?;
        Ok(Some((path, file)))
    }

    /// Any old file is left whole unless `write` succeeds.
    pub(crate) fn write<T>(
        self,
        write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let Some((path, destination)) = self.named else {
            let mut out = BufWriter::new(io::stdout().lock());
            let written = write(&mut out)?;
            return Ok(out.flush().map(|()| written)?);
        };
        let fill = || {
            let mut file = self.claimed.map_or_else(|| OutputFile::claim(&destination), Ok)?;
            let written = write(&mut file)?;
            anyhow::Ok(file.finish().map(|()| written)?)
        };
        let is_of_writing =
            |error: &anyhow::Error| error.chain().next().is_some_and(|it| it.is::<io::Error>());
        fill().map_err(|error| if is_of_writing(&error) { error.context(cannot_write(&path)) } else { error })
    }
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Whether two paths lead to one file or stream, however they are spelt.
fn are_one(one: &Path, other: &Path) -> bool {
    Destination::of(one).is_ok_and(|one| Destination::of(other).is_ok_and(|other| one == other))
}

/// Refuses to have any of the further `files`, each with its flag, replace the results or one another.
pub(crate) fn check_files_are_apart(files: &[(&str, &Path)], out: Option<&Path>) -> anyhow::Result<()> {
    for (index, &(flag, path)) in files.iter().enumerate() {
        let mut earlier = out.map(|out| ("out", out)).into_iter().chain(files[..index].iter().copied());
        let other = match earlier.find(|&(_, other)| are_one(path, other)) {
            Some((other, _)) => format!("--{other}"),
            None if out.is_none() && Destination::of(path).is_ok_and(|it| it.is_redirected_stdout()) => {
                "standard output".into()
            }
            None => continue,
        };
        return Err(bad_usage(format!(
            "--{flag} and {other} name the same file, {}: change one",
            path.display()
        )));
    }
    Ok(())
}

/// Refuses to replace the file `input` by results that could not take its place.
pub(crate) fn check_input_is_apart(input: &Path, out: Option<&Path>) -> anyhow::Result<()> {
    check_input_is_apart_from("out", input, out)
}

pub(crate) fn check_input_is_apart_from(flag: &str, input: &Path, out: Option<&Path>) -> anyhow::Result<()> {
    let replaced = match out {
        Some(out) if input.is_file() && input != Path::new("-") && are_one(input, out) => input,
        Some(out) if Destination::of(out).is_ok_and(|out| out.is_redirected_to(input)) => out,
        _ => return Ok(()),
    };
    Err(bad_usage(format!(
        "--{flag} would replace {}, which this run starts from, with a report: choose another name",
        replaced.display()
    )))
}

/// The format that --format asks for, or that the extension of --out implies.
pub(crate) fn chosen_format<F: PartialEq>(
    asked: Option<F>,
    out: Option<&Path>,
    of_file: fn(&Path) -> Option<F>,
    endings: &str,
) -> anyhow::Result<Option<F>> {
    let Some(path) = out else { return Ok(asked) };
    match (of_file(path), asked) {
        (Some(implied), Some(asked)) if implied != asked => Err(bad_usage(format!(
            "--format and the extension of --out {} disagree: change one",
            path.display()
        ))),
        (Some(format), _) | (None, Some(format)) => Ok(Some(format)),
        (None, None) => Err(bad_usage(format!(
            "--out {} names no format: end it in {endings}, or add --format",
            path.display()
        ))),
    }
}
