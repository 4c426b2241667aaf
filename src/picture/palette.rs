//! The colours of residents, cells and ground.

use crate::grid::Colour;

/// An sRGB colour.
pub(crate) type Rgb = [u8; 3];

/// The paint for each [`Colour`]. In each, the first two differ in lightness as well as hue.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Palette {
    #[default]
    RedAndGreen,
    /// Leans on blue against yellow, which the common kinds of colour blindness leave intact.
    BlueAndAmber,
    /// For real people, whichever the viewer chose. It has no colour of skin, and no pair that reads as good and bad.
    #[serde(skip)]
    #[value(skip)]
    Neutral,
}

pub(crate) const BACKDROP: Rgb = [0x13, 0x15, 0x1b];
/// An empty house, or a dead cell.
pub(crate) const LOT: Rgb = [0x25, 0x2a, 0x36];

/// `over` on `under`, where an `opacity` of 255 hides it.
pub(crate) fn blend(under: Rgb, over: Rgb, opacity: u8) -> Rgb {
    let (opacity, rest) = (u32::from(opacity), u32::from(255 - opacity));
    std::array::from_fn(|channel| {
        ((u32::from(under[channel]) * rest + u32::from(over[channel]) * opacity + 127) / 255) as u8
    })
}

/// The ground of a cell, from bare at 0 to its fullest. It stays dull, so that agents stand out on it.
pub(crate) fn ground_paint(shade: u8) -> Rgb {
    blend(LOT, [0x9c, 0x82, 0x4e], shade)
}

/// A colour for `along`, from 0 to 1, that grows steadily lighter, so that it reads without hue.
pub(crate) fn heat(along: f64) -> Rgb {
    const STOPS: [Rgb; 5] =
        [[0x22, 0x27, 0x52], [0x28, 0x5a, 0x8c], [0x1f, 0x96, 0x8b], [0x7c, 0xc8, 0x6e], [0xfb, 0xe0, 0x6a]];
    let place = along.clamp(0.0, 1.0) * (STOPS.len() - 1) as f64;
    let (low, high) = (STOPS[place.floor() as usize], STOPS[place.ceil() as usize]);
    std::array::from_fn(|channel| {
        (f64::from(low[channel]) * (1.0 - place.fract()) + f64::from(high[channel]) * place.fract()).round()
            as u8
    })
}

impl Palette {
    pub(crate) const OLD_AGE: u64 = 100;

    pub(crate) const fn paint(self, colour: Colour) -> Rgb {
        let [_, red, green, blue] = self.swatch(colour).1.to_be_bytes();
        [red, green, blue]
    }

    /// From yellow for a newborn cell, through green and blue, to purple at [`Self::OLD_AGE`].
    /// Each is darker than the last.
    pub(crate) fn paint_for_age(age: u64) -> Rgb {
        const RAMP: [Rgb; 4] =
            [[0xfa, 0xe8, 0x6e], [0x45, 0xd9, 0xa6], [0x4f, 0x9c, 0xf5], [0x9a, 0x72, 0xe8]];
        Self::along(RAMP, (age.min(Self::OLD_AGE) as f32).ln_1p() / (Self::OLD_AGE as f32).ln_1p())
    }

    /// Pale yellow for a live cell. The dying cool like embers, from orange to a dim blue, and state 0 is dimmest.
    pub(crate) fn paint_for_state(state: u8, states: u16) -> Rgb {
        const EMBERS: [Rgb; 4] =
            [[0xff, 0x9f, 0x4a], [0xe0, 0x4f, 0x7a], [0x7d, 0x4c, 0xc0], [0x35, 0x3f, 0x80]];
        match state {
            0 => EMBERS[3],
            1 => [0xff, 0xf2, 0xb0],
            _ => Self::along(EMBERS, (f32::from(state) - 1.5) / (f32::from(states) - 2.0)),
        }
    }

    fn along(ramp: [Rgb; 4], share: f32) -> Rgb {
        let along = 3.0 * share;
        let stop = (along as usize).min(2);
        let (from, to) = (ramp[stop].map(f32::from), ramp[stop + 1].map(f32::from));
        std::array::from_fn(|part| {
            (from[part] + (to[part] - from[part]) * (along - stop as f32)).round() as u8
        })
    }

    /// What a viewer would call this palette's paint for `colour`.
    pub(crate) const fn name_of(self, colour: Colour) -> &'static str {
        self.swatch(colour).0
    }

    const fn swatch(self, colour: Colour) -> (&'static str, u32) {
        match self {
            Self::RedAndGreen => {
                (colour.name(), [0xdc4a2d, 0x45d9a6, 0x4585f5, 0xfae86e, 0xc29bfa, 0xf59a3c][colour.index()])
            }
            Self::BlueAndAmber => [
                ("blue", 0x3679e8),
                ("amber", 0xffc145),
                ("silver", 0xd5dbe6),
                ("pink", 0xd9679f),
                ("sky", 0x6cd0f2),
                ("brown", 0xa9713d),
            ][colour.index()],
            Self::Neutral => [
                ("violet", 0xb98cff),
                ("teal", 0x2fb0a8),
                ("lime", 0xcfe85a),
                ("magenta", 0xe84f9c),
                ("sky", 0x9ed6ff),
                ("blue", 0x4169e8),
            ][colour.index()],
        }
    }
}
