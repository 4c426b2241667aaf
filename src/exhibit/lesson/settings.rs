//! Reads the settings of a teacher's own chapter, and holds them to limits under which no step is slow.

use std::{collections::BTreeMap, fmt::Display, ops::RangeInclusive, str::FromStr, sync::LazyLock};

use super::{
    Kind,
    chapter::{Board, OwnChapter},
};
use crate::{
    behaviour::{BehaviourError, Catalogue, Choice, message_of},
    city::{CITY, City, CitySettings},
    exhibit::{
        city_story::{Dial, TownPlan},
        worlds::{city_settings, square},
    },
    grid::{Edges, Neighbourhood, Share, Size},
    life::formats::{Overrides, library_pattern},
    text::FormatError,
};

const LONGEST_SIDE: u32 = 60;
/// Houses must be large enough to drag between, and every move is weighed beforehand.
const LONGEST_SIDE_BY_HAND: u32 = 16;
const MOST_STEPS: u64 = 500;
/// The behaviours that tell on who is unhappy. The rest act only in a city that runs.
const BY_HAND: [&str; 2] = ["want-mix", "varied"];

/// One `name = value` line.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub(super) line: usize,
    pub(super) name: String,
    pub(super) value: &'a str,
}

impl Entry<'_> {
    pub(super) fn refuse(&self, cause: impl Display) -> FormatError {
        FormatError::at(self.line, format!("{}: {cause}", self.name))
    }

    /// The value without a comment after it or quotes around it, which only words may have.
    fn bare(&self) -> &str {
        self.value.split('#').next().unwrap_or_default().trim().trim_matches(['"', '\'', '“', '”', '‘', '’'])
    }

    fn parse<T: FromStr<Err: Display>>(&self) -> Result<T, FormatError> {
        self.bare().parse().map_err(|cause| self.refuse(cause))
    }

    pub(super) fn number(&self, range: RangeInclusive<u64>) -> Result<u64, FormatError> {
        let refusal =
            || self.refuse(format!("write a whole number from {} to {}", range.start(), range.end()));
        self.bare().parse().ok().filter(|number| range.contains(number)).ok_or_else(refusal)
    }

    fn size(&self, longest: u32) -> Result<Size, FormatError> {
        let size: Size = self.parse()?;
        let fits = [size.width(), size.height()].iter().all(|side| (3..=longest).contains(side));
        fits.then_some(size).ok_or_else(|| self.refuse(format!("each side must be from 3 to {longest} here")))
    }

    fn edges(&self) -> Result<Edges, FormatError> {
        let edges = self.parse().ok().filter(|&edges| edges != Edges::Open);
        edges.ok_or_else(|| self.refuse("write torus or walls"))
    }
}

/// The chapter whose section begins at `line`. Its `entries` are all among the settings of its `kind`.
pub(super) fn own_chapter(kind: Kind, line: usize, entries: &[Entry]) -> Result<OwnChapter, FormatError> {
    let mut given = BTreeMap::new();
    let board = match kind {
        Kind::Life => life_board(entries, &mut given)?,
        _ => Board::Town(town_plan(kind, entries, &mut given)?),
    };
    let given = given.into_iter().map(|(name, value)| format!("{name} = {value}")).collect();
    let chapter = OwnChapter { kind, board, given };
    let act = chapter.begin(0).map_err(|error| FormatError::at(line, message_of(&error)))?;
    if act.page().is_done {
        return Err(FormatError::at(
            line,
            "nobody here is unhappy, so there is nobody to drag: raise threshold",
        ));
    }
    Ok(chapter)
}

/// Each setting that has been read, in its usual spelling.
type Given<'a> = BTreeMap<&'a str, String>;

fn life_board<'a>(entries: &'a [Entry], given: &mut Given<'a>) -> Result<Board, FormatError> {
    let (mut size, mut edges, mut steps, mut pattern) = (square(40), Edges::Torus, 60, None);
    for entry in entries {
        let spelling = match &entry.name[..] {
            "size" => set(&mut size, entry.size(LONGEST_SIDE)?),
            "edges" => set(&mut edges, entry.edges()?),
            "steps" => set(&mut steps, entry.number(1..=MOST_STEPS)?),
            _ => pattern.insert(entry).bare().to_lowercase(),
        };
        given.insert(&entry.name, spelling);
    }
    let entry = pattern.ok_or_else(|| FormatError::whole("a chapter of Life needs a pattern"))?;
    let unknown = || entry.refuse("there is none of that name; `neighbours patterns` lists them");
    let file = library_pattern(entry.bare()).ok_or_else(unknown)?.clone();
    let world = Overrides { size: Some(size), edges: Some(edges), ..Overrides::default() };
    Ok(Board::Life(file.into_life_settings(&world).map_err(|cause| entry.refuse(cause))?.0, steps))
}

/// Returns the value's spelling.
fn set<T: Display>(place: &mut T, value: T) -> String {
    *place = value;
    place.to_string()
}

fn town_plan<'a>(kind: Kind, entries: &'a [Entry], given: &mut Given<'a>) -> Result<TownPlan, FormatError> {
    let village = CitySettings { edges: Edges::Walls, empty: Share::percent(25), ..city_settings(8, 30, 0) };
    let (mut plan, longest) = match kind {
        Kind::Drag => (TownPlan::new(village, 50), LONGEST_SIDE_BY_HAND),
        Kind::Dial => (Dial::usual_plan(0), LONGEST_SIDE),
        _ => (TownPlan::new(CitySettings::classic(0), 30), LONGEST_SIDE),
    };
    let city = &mut plan.settings;
    for entry in entries {
        let spelling = match &entry.name[..] {
            "size" => set(&mut city.size, entry.size(longest)?),
            "threshold" => set(&mut city.rule.threshold, entry.parse()?),
            "empty" => set(&mut city.empty, entry.parse()?),
            "mix" => set(&mut city.mix, entry.parse()?),
            "edges" => set(&mut city.edges, entry.edges()?),
            "neighbourhood" => set(&mut city.neighbourhood, entry.parse()?),
            "order" => set(&mut city.order, entry.parse()?),
            "with" => {
                city.behaviours.push(behaviour(kind, entry)?);
                Vec::from_iter(city.behaviours.iter().map(Choice::stored)).join(" and ").to_lowercase()
            }
            _ => set(&mut plan.steps, entry.number(1..=MOST_STEPS)?),
        };
        given.insert(&entry.name, spelling);
    }

    let named = |name| entries.iter().rfind(|entry| entry.name == name);
    let check = |name, is_sound: bool, cause: &str| {
        named(name).filter(|_| !is_sound).map_or(Ok(()), |entry| Err(entry.refuse(cause)))
    };
    let (houses, residents) = (city.size.area(), city.first_populations().iter().sum::<u32>());
    check("empty", residents >= 2, "it leaves fewer than two residents")?;
    check(
        "empty",
        kind != Kind::Drag || u64::from(residents) < houses,
        "there is no house to drag anyone to",
    )?;
    let is_near = usize::from(city.neighbourhood.cells()) <= Neighbourhood::MOST_CELLS;
    check("neighbourhood", is_near, "a lesson's may reach two houses away, and no further")?;
    let is_stop = (0..=20).any(|stop| city.rule.threshold == Share::percent(5 * stop));
    check("threshold", kind != Kind::Dial || is_stop, "the dial starts there, and it turns in steps of 5%")?;
    if let Some(with) = named("with") {
        let on = CATALOGUE.select_saved(&city.behaviours).map_err(|cause| with.refuse(cause))?;
        if let Some(overrider) = CATALOGUE.overrider("threshold", on.on()) {
            let cause = format!("{} gives each resident a threshold of their own", overrider.name);
            check("with", kind != Kind::Dial, &format!("{cause}, so the dial would do nothing"))?;
            check("threshold", false, &format!("it has no effect, since {cause}"))?;
            plan.has_threshold = false;
        }
    }
    Ok(plan)
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| CITY.catalogue(City::unfounded(()).world()).clone());

/// No file is opened for it, since a lesson may be a stranger's.
fn behaviour(kind: Kind, entry: &Entry) -> Result<Choice, FormatError> {
    if entry.bare().split(':').next().is_some_and(|name| name.contains(',')) {
        return Err(entry.refuse("give each behaviour a line of its own"));
    }
    let choice: Choice = entry.parse()?;
    let listing = &CATALOGUE.behaviours[CATALOGUE.behaviour(choice.name()).map_err(|it| entry.refuse(it))?];
    if kind == Kind::Drag && !BY_HAND.contains(&listing.name) {
        return Err(
            entry.refuse(format!("a town that is sorted by hand takes only {}", BY_HAND.join(" and ")))
        );
    }
    match CATALOGUE.select_saved(std::slice::from_ref(&choice)) {
        // Another line may meet the need.
        Ok(_) | Err(BehaviourError::Needs(..)) => Ok(choice),
        Err(cause) => Err(entry.refuse(cause)),
    }
}
