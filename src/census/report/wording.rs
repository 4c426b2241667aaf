//! The sentences and figures that all of the census's reports share.

use crate::{
    census::{Census, CensusSettings, Summary, Task},
    grid::Neighbourhood,
    life::formats::to_rle,
    words::{count, percent, plural, with_article},
};

pub(crate) const NOTHING_DIED: &str = "Nothing died";

pub(crate) fn title(settings: &CensusSettings) -> String {
    format!("The fate of all {} patterns in a {} box", count(settings.patterns()), settings.box_size())
}

pub(crate) fn conditions(settings: &CensusSettings) -> String {
    let (torus, steps) = (with_article(settings.size), plural(settings.steps, "step"));
    format!("Each runs alone on {torus} torus, and is judged after {steps}.")
}

pub(super) fn heading(task: &Task) -> String {
    let neighbourhood = task.rule().neighbourhood();
    let cells = match neighbourhood {
        Neighbourhood::Moore => "the 8 cells around",
        Neighbourhood::VonNeumann => "the 4 cells up, down, left and right",
        Neighbourhood::Cross => "2 cells each way up, down, left and right",
        Neighbourhood::Diamond => "the 12 cells within 2 orthogonal steps",
        _ => "the 24 other cells of a 5x5 square",
    };
    format!("{}: {cells}", neighbourhood.title())
}

pub(super) fn rule(task: &Task) -> String {
    let list = |counts: Vec<u8>| match &counts[..] {
        [] => "no number of".into(),
        _ => counts.iter().map(u8::to_string).collect::<Vec<_>>().join(" or "),
    };
    let Some(rule) = task.cell_rule().as_life_rule() else {
        return format!(
            "Birth and survival depend on how the neighbours are arranged ({}).",
            task.cell_rule()
        );
    };
    let (birth, survival) = (list(rule.birth().collect()), list(rule.survival().collect()));
    format!("Birth with {birth}, and survival with {survival} neighbours ({rule}).")
}

pub(super) fn aside(task: &Task) -> Option<&'static str> {
    (task.rule().neighbourhood() == Neighbourhood::Cross).then_some(
        "The exercise calls this von Neumann of radius 2. The literature gives that name to the diamond.",
    )
}

/// Such as "58.16%". Only all of the patterns are 100%, and only none 0%.
pub(super) fn share(summary: &Summary, patterns: u64) -> String {
    percent(summary.share(patterns), 2)
}

/// A task's name, the shares that shrank, grew, stayed the same size and died, and its mean steps to die.
pub(super) fn compared(task: &Task) -> (&'static str, Vec<String>) {
    let shares = task.summary().sizes().map(|patterns| share(task.summary(), patterns));
    (task.rule().neighbourhood().title(), shares.into_iter().chain([mean_steps(task.summary())]).collect())
}

pub(super) fn mean_steps(summary: &Summary) -> String {
    summary.mean_steps_to_die().map_or(NOTHING_DIED.to_lowercase(), |mean| format!("{mean:.2}"))
}

/// The periods of the oscillators, such as "2, 3 and 15".
pub(super) fn periods(summary: &Summary) -> Option<String> {
    let mut periods: Vec<_> = summary.periods.keys().map(|&period| period.to_string()).collect();
    let last = periods.pop()?;
    Some(match periods.len() {
        0 => format!("period {last}"),
        1..8 => format!("periods {} and {last}", periods.join(", ")),
        others => format!("{} periods, from {} to {last}", others + 1, periods[0]),
    })
}

/// The cells of a pattern as RLE, with no header.
pub(super) fn rle(settings: &CensusSettings, pattern: u32) -> String {
    let text = to_rle(&settings.pattern(pattern), settings.rules[0]);
    text.lines().skip(1).collect()
}

/// What a pattern ends as with room to spread, if that was asked for and it settles.
pub(super) fn ash(settings: &CensusSettings, task: &Task, pattern: u32) -> Option<String> {
    let ash = settings.names_objects.then(|| settings.ash(task.rule(), pattern))??;
    Some(format!("On the open plane it ends as {ash}."))
}

/// The rows of a pattern's box, each as `O` and `.`.
pub(super) fn rows(settings: &CensusSettings, pattern: u32) -> Vec<String> {
    let letter = |cell| if pattern & settings.bit_of(cell) == 0 { '.' } else { 'O' };
    let letters: Vec<_> = settings.box_size().positions().map(letter).collect();
    letters.chunks(settings.box_side as usize).map(String::from_iter).collect()
}

/// How the tasks differ, where they do.
pub(super) fn comparison(census: &Census) -> Vec<String> {
    let extremes = |subject: &str, figure: fn(&Summary) -> u64, shown: &dyn Fn(&Summary, u64) -> String| {
        let figures = || census.tasks().iter().map(|task| figure(task.summary()));
        let (most, least) = (figures().max()?, figures().min()?);
        let under = |wanted| {
            let tasks: Vec<_> =
                census.tasks().iter().filter(|task| figure(task.summary()) == wanted).collect();
            let titles: Vec<_> = tasks.iter().map(|task| task.rule().neighbourhood().title()).collect();
            format!("{} under {}", shown(tasks[0].summary(), wanted), titles.join(" and "))
        };
        (most != least).then(|| format!("{subject} from {} to {}.", under(least), under(most)))
    };
    let largest = |summary: &Summary| summary.largest.map_or(0, |record| record.figure);
    let sentences = [
        extremes("The share that grew ranges", |summary| summary.grew, &share),
        extremes("The share that died ranges", |summary| summary.died, &share),
        extremes("The largest final population ranges", largest, &|_, cells| count(cells)),
    ];
    sentences.into_iter().flatten().collect()
}

pub(super) fn method(census: &Census) -> [String; 4] {
    let settings = census.settings();
    [
        format!(
            "Pattern n is n in {} binary digits, laid out row by row with the highest digit top left. {} \
             Oscillators make the counts depend on that last step.",
            settings.box_side.pow(2),
            conditions(settings)
        ),
        "A pattern shrank if its final population is below its first, so those that died shrank too. It died at \
         the first step with population 0. The empty pattern counts as the same size, and not as having died."
            .into(),
        "A pattern is still, oscillating or travelling if its last step repeats an earlier one: the step before, \
         one further back, or one that has to be shifted to match. Otherwise it is changing. A glider that \
         leaves debris behind is therefore changing."
            .into(),
        "Patterns that differ only by a shift, a turn or a flip share a fate, so one of each shape was run. The \
         counts are exact. This command takes the same census again:"
            .into(),
    ]
}

pub(super) fn command(settings: &CensusSettings) -> String {
    let neighbourhoods: Vec<_> = settings.rules.iter().map(|rule| rule.neighbourhood().name()).collect();
    let rule = settings.widest_rule();
    format!(
        "neighbours census --neighbourhood {} --rule {} --size {} --steps {} --box {}",
        neighbourhoods.join(","),
        settings.in_force(rule.on(Neighbourhood::Moore).unwrap_or(rule)),
        settings.size,
        settings.steps,
        settings.box_side
    )
}
