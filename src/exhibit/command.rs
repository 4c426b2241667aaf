//! `neighbours lesson` and `neighbours class`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use clap::{Args, ValueEnum};

use super::{Lesson, Quiz, Results, SAMPLE_LESSON, Script};
use crate::{
    cli::{
        note_all,
        output::{Output, check_input_is_apart, chosen_format},
    },
    language::Language,
    text::{ReportFormat, read_text},
};

pub(crate) fn read_lesson(path: &Path) -> anyhow::Result<Lesson> {
    Lesson::read(&read_text(path)?).with_context(|| path.display().to_string())
}

/// Prints the sample, or what was understood of the lesson in `file`.
pub(crate) fn print_lesson(file: Option<&Path>) -> anyhow::Result<()> {
    let text = file.map_or(Ok(SAMPLE_LESSON.into()), |path| read_lesson(path).map(|it| it.to_string()))?;
    Ok(io::stdout().write_all(text.as_bytes())?)
}

#[derive(Args)]
pub(crate) struct ClassArguments {
    /// The pupils' result codes, as from a spreadsheet, a form or a chat; - for standard input
    file: PathBuf,

    /// The lesson that they did [default: the usual story]
    #[arg(long, value_name = "FILE")]
    lesson: Option<PathBuf>,

    /// The form of the results [default: text, or what --out's extension says]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    /// Write the results to a file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The language of the words: en, fr, es or de
    #[arg(long, value_name = "CODE", default_value = "en")]
    language: Language,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Csv,
}

impl ReportFormat for Format {
    const ALL: &[(Self, &str, &str)] = &[(Self::Text, "txt", "Text"), (Self::Csv, "csv", "CSV")];
}

pub(crate) fn report_class(arguments: ClassArguments) -> anyhow::Result<()> {
    let ClassArguments { file, lesson, format, out, language } = arguments;
    let format = chosen_format(format, out.as_deref(), Format::of_file, ".csv or .txt")?;
    lesson.iter().chain([&file]).try_for_each(|input| check_input_is_apart(input, out.as_deref()))?;
    let lesson = lesson.as_deref().map(read_lesson).transpose()?;
    let mut script = Script::default();
    script.language = language;
    lesson.iter().for_each(|lesson| lesson.word(&mut script));

    let results = Results::read(Quiz::of(lesson.as_ref()), &read_text(&file)?);
    if results.quiz.questions.is_empty() {
        bail!("the lesson has no chapter that gives a result code, such as [guess] or [drag]");
    }
    note_all(&file, results.complaints(&script, usize::MAX));
    if results.pupils() == 0 {
        let whose =
            if lesson.is_some() { "this lesson" } else { "the usual story; for a lesson's, add --lesson" };
        bail!("{} has no result code of {whose}", file.display());
    }
    Output::claim(out.as_deref())?.write(|out| match format {
        Some(Format::Csv) => Ok(results.write_csv(&script, out)?),
        _ => Ok(results.write_text(&script, out)?),
    })
}
