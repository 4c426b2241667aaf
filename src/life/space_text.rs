//! Worlds as Golly spells them, after a rule and a colon.

use bevy::math::IVec2;

use super::{Space, Surface};
use crate::grid::{ParseError, Size};

/// One side, such as `30*+1`.
struct Side {
    length: u32,
    is_twisted: bool,
    shift: i32,
}

fn read_side(text: &str) -> Option<Side> {
    let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    Some(Side {
        length: length.strip_suffix('*').unwrap_or(length).parse().ok()?,
        is_twisted: length.ends_with('*'),
        shift: if shift.is_empty() { 0 } else { shift.parse().ok()? },
    })
}

/// Such as `t50,40`, `p8` or `k30*,20`, in small letters.
pub(super) fn read_space(suffix: &str) -> Result<Space, ParseError> {
    let refuse = |cause: &str| Err(ParseError(cause.into()));
    let malformed = || {
        let forms = "write a world as :T50,40 for a torus, :P50,40 for walls, :K50*,40 for a Klein bottle, \
                     :C50,40 for a cross-surface or :S50 for a sphere";
        ParseError(forms.into())
    };
    let (kind, sides) = suffix.split_at_checked(1).ok_or_else(malformed)?;
    let (first, second) =
        sides.split_once(',').map_or((sides, None), |(first, second)| (first, Some(second)));
    let across = read_side(first).ok_or_else(malformed)?;
    let square = Side { length: across.length, is_twisted: false, shift: 0 };
    let down = second.map_or(Some(square), read_side).ok_or_else(malformed)?;
    let (shift, is_upright) = (IVec2::new(across.shift, down.shift), down.length == 0);
    let is_endless = across.length == 0 || is_upright;

    let surface = match kind {
        "t" | "p" | "c" | "s" if across.is_twisted || down.is_twisted => {
            return refuse("only a Klein bottle takes a *");
        }
        "p" | "c" | "s" if shift != IVec2::ZERO => {
            return refuse("only a torus or a Klein bottle takes a shift");
        }
        "t" if shift.x != 0 && shift.y != 0 => {
            return refuse("a torus can be shifted across or down, but not both");
        }
        "t" | "p" | "k" | "c" | "s" if is_endless && (shift != IVec2::ZERO || !"tp".contains(kind)) => {
            return refuse("only a plain torus or walls can have a side of 0, which has no end");
        }
        "t" | "p" if across.length == 0 && is_upright => return Ok(Space::Open),
        "t" if is_endless => Some(Surface::Tube { is_upright }),
        "p" if is_endless => Some(Surface::Strip { is_upright }),
        "t" | "p" => (shift != IVec2::ZERO).then_some(Surface::Shifted(shift)),
        "k" if across.is_twisted && down.is_twisted => {
            return refuse("with two twists it is a cross-surface: write :C");
        }
        "k" if shift[usize::from(across.is_twisted)] != 0 => {
            return refuse("a Klein bottle can be shifted only on the side that has the *");
        }
        "k" => Some(Surface::Klein { is_upright: !across.is_twisted, is_shifted: shift != IVec2::ZERO }),
        "c" => Some(Surface::Cross),
        "s" if across.length != down.length => return refuse("a sphere's sides must be equal"),
        "s" => Some(Surface::Sphere),
        _ => return Err(malformed()),
    };
    let longer = across.length.max(down.length);
    let size = if is_endless { Size::new(longer, longer) } else { Size::new(across.length, down.length) };
    let size = size.ok_or_else(malformed)?;
    Ok(surface.map_or(if kind == "t" { Space::Torus(size) } else { Space::Walls(size) }, |it| {
        Space::Surface(size, it)
    }))
}

/// What follows the colon, unless the world is open.
pub(super) fn write_space(space: Space) -> Option<String> {
    match space {
        Space::Open => None,
        Space::Torus(size) => Some(format!("T{},{}", size.width(), size.height())),
        Space::Walls(size) => Some(format!("P{},{}", size.width(), size.height())),
        Space::Surface(size, surface) => Some(surface.suffix(size)),
    }
}
