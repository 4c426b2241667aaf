//! Which marks are empty houses, and which colour each of the others is.

use super::{
    Vacant,
    grid::Grid,
    layout::Layout,
    mark::{Mark, not_a_house},
};
use crate::{city::Land, grid::Colour, text::FormatError};

/// The marks of residents. Any other is an empty house, or land that is not housing.
pub(super) struct Legend(Vec<(Mark, Colour)>);

/// One mark, and where the grid has it.
struct Use {
    mark: Mark,
    line: usize,
    column: usize,
    last_line: usize,
    count: usize,
}

impl Use {
    fn refusal(&self, cause: &str) -> FormatError {
        FormatError::at(self.line, format!("'{}' in column {} {cause}", self.mark, self.column))
    }

    fn stray(&self) -> FormatError {
        not_a_house(&self.mark.to_string(), self.line, self.column)
    }

    fn is_letter(&self) -> bool {
        matches!(self.mark, Mark::Letter(_))
    }

    /// The colour that the program prints with this letter, or that has this number.
    fn own_colour(&self) -> Option<Colour> {
        match self.mark {
            Mark::Letter(letter) => Colour::from_letter(letter),
            Mark::Number(number) => Colour::ALL.get(usize::try_from(number).ok()?.checked_sub(1)?).copied(),
            _ => None,
        }
    }
}

impl Legend {
    pub(super) fn of(
        grid: &Grid,
        vacant: Option<&Vacant>,
        reading: &mut Vec<String>,
    ) -> Result<Self, FormatError> {
        let mut uses = uses_in(grid);
        let mut take =
            |mark| uses.iter().position(|it| it.mark == mark).map(|index| uses.remove(index)).is_some();
        let has_blanks = take(Mark::Dot) || grid.has_blank_houses();
        // `--vacant .` also says that no other mark is an empty house.
        let is_dot = vacant.is_some_and(|vacant| vacant.mark() == Mark::Dot);
        let is_named = vacant.is_some_and(|vacant| if is_dot { has_blanks } else { take(vacant.mark()) });
        if let Some(vacant) = vacant {
            reading.push(if is_named {
                format!("{vacant} is empty")
            } else {
                format!("no house is marked {vacant}")
            });
        }

        let unbuilt: Vec<_> = Land::UNBUILT.into_iter().filter(|&land| take(Mark::Unbuilt(land))).collect();
        // Courses write an empty house as _ too.
        if !(has_blanks || is_named || is_dot || uses.iter().any(|it| it.mark == Mark::Number(0))) {
            let doubt = |land: &Land| {
                format!("{0} is {land}, unless --vacant '{0}' makes it an empty house", land.letter())
            };
            reading.extend(unbuilt.iter().map(doubt));
        }

        let total = |is_letter| {
            uses.iter().filter(|it| it.is_letter() == is_letter).map(|it| it.count).sum::<usize>()
        };
        let is_lettered = total(true) >= total(false);
        if let Some(stray) = uses.iter().find(|it| it.is_letter() != is_lettered) {
            return Err(stray.stray());
        }
        if is_lettered {
            check_letters(&uses, grid, has_blanks || is_named || is_dot)?;
        } else if !is_named {
            take_zero(&mut uses, has_blanks, is_dot, reading)?;
        }
        if let Some(seventh) = uses.get(Colour::ALL.len()) {
            return Err(seventh.refusal("is a seventh kind of resident, and a city has at most six colours"));
        }

        uses.sort_by_key(|it| if let Mark::Number(number) = it.mark { number } else { 0 });
        let own: Option<Vec<_>> = uses.iter().map(|it| Some((it.mark, it.own_colour()?))).collect();
        let needs_telling = own.is_none() || !is_lettered;
        let colours = own.unwrap_or_else(|| uses.iter().map(|it| it.mark).zip(Colour::ALL).collect());
        if needs_telling && !colours.is_empty() {
            reading.push(
                colours
                    .iter()
                    .map(|(mark, colour)| format!("{mark} is {colour}"))
                    .collect::<Vec<_>>()
                    .join(", "),
            );
        }
        Ok(Self(colours))
    }

    pub(super) fn colour(&self, mark: Mark) -> Option<Colour> {
        self.0.iter().find(|&&(other, _)| other == mark).map(|&(_, colour)| colour)
    }
}

/// The marks in order of first appearance. It stops once there are far too many for a city.
fn uses_in(grid: &Grid) -> Vec<Use> {
    let mut uses: Vec<Use> = Vec::new();
    for row in &grid.rows {
        for (column, &mark) in (1..).zip(&row.marks).filter(|&(_, &mark)| mark != Mark::Blank) {
            match uses.iter().position(|it| it.mark == mark) {
                Some(index) => (uses[index].last_line, uses[index].count) = (row.line, uses[index].count + 1),
                None if uses.len() == 40 => return uses,
                None => uses.push(Use { mark, line: row.line, column, last_line: row.line, count: 1 }),
            }
        }
    }
    uses
}

/// Refuses letters that are more likely a slip, a caption or an empty house than a colour.
fn check_letters(uses: &[Use], grid: &Grid, knows_empty_houses: bool) -> Result<(), FormatError> {
    let find = |letter| uses.iter().find(|it| it.mark == Mark::Letter(letter));
    let foreign = uses.iter().find(|it| it.own_colour().is_none());
    if let (Some(stray), Some(_), Some(_)) = (foreign, find('R'), find('G')) {
        return Err(stray.stray());
    }
    if let (Some(_), [first, _, .., last]) = (foreign, &grid.rows[..]) {
        for line in [first.line, last.line] {
            let only_here = uses.iter().filter(|it| it.line == line && it.last_line == line).count();
            if only_here > 1 {
                let cause = "this line has letters that no other row has, so it is no row of houses: put # before a caption";
                return Err(FormatError::at(line, cause));
            }
        }
    }
    if knows_empty_houses {
        return Ok(());
    }
    // E and O may mean empty and open. With three or more marks, V, N, W and X may mean vacant too.
    let suspects = match (grid.layout == Layout::Packed, uses.len() > 2) {
        (true, has_three) if foreign.is_none() || !has_three => "",
        (_, true) => "EOVNWX",
        (_, false) => "EO",
    };
    if let Some(named) = suspects.chars().find_map(find) {
        return Err(named
            .refusal("may be a colour or an empty house, since no other house is empty. For a colour, add --vacant . and for an empty house")
            .settled_by("vacant", named.mark));
    }
    // Among letters that are not the program's own, any may be the empty house: B for blank, U for unoccupied.
    if let (Some(foreign), [others @ .., last]) = (foreign, uses)
        && uses.len() > 2
        && grid.layout != Layout::Packed
    {
        let others: Vec<_> = others.iter().map(|it| it.mark.to_string()).collect();
        let cause = format!(
            "one of {} and {} may be an empty house, since no other house is empty. If so, name it with --vacant. If all are colours",
            others.join(", "),
            last.mark
        );
        return Err(FormatError::at(foreign.line, cause).settled_by("vacant", "."));
    }
    Ok(())
}

/// Takes 0 to mean an empty house, or fails if 0 could as well be a colour.
fn take_zero(
    uses: &mut Vec<Use>,
    has_blanks: bool,
    is_sure: bool,
    reading: &mut Vec<String>,
) -> Result<(), FormatError> {
    let zero = uses.iter().position(|it| it.mark == Mark::Number(0)).map(|index| uses.remove(index));
    if let Some(odd) = uses.iter().find(|it| it.own_colour().is_none()).filter(|_| !is_sure) {
        let instead = if zero.is_some() { "0" } else { "." };
        let cause = format!(
            "is neither 0 for an empty house nor a colour from 1 to 6. For a colour, add --vacant {instead} and for an empty house"
        );
        return Err(odd.refusal(&cause).settled_by("vacant", odd.mark));
    }
    match zero {
        Some(zero) if has_blanks && uses.len() == 1 => Err(zero
            .refusal("may be a colour, since other houses are blank. For a colour, add --vacant . and for an empty house")
            .settled_by("vacant", 0)),
        Some(_) => {
            reading.push("0 is empty".into());
            Ok(())
        }
        None => Ok(()),
    }
}
