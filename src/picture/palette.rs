use crate::grid::Colour;

/// An sRGB colour.
pub(crate) type Rgb = [u8; 3];

/// The paint for each [`Colour`]. In both, the first two differ in lightness as well as hue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Palette {
    #[default]
    RedAndGreen,
    /// Leans on blue against yellow, which the common kinds of colour blindness leave intact.
    #[cfg(feature = "window")]
    BlueAndAmber,
}

impl Palette {
    pub(crate) const fn paint(self, colour: Colour) -> Rgb {
        let [_, red, green, blue] = self.swatch(colour).1.to_be_bytes();
        [red, green, blue]
    }

    /// What a viewer would call this palette's paint for `colour`.
    #[cfg(feature = "window")]
    pub(crate) const fn name_of(self, colour: Colour) -> &'static str {
        self.swatch(colour).0
    }

    const fn swatch(self, colour: Colour) -> (&'static str, u32) {
        match self {
            Self::RedAndGreen => {
                (colour.name(), [0xdc4a2d, 0x45d9a6, 0x4585f5, 0xfae86e, 0xc29bfa, 0xf59a3c][colour.index()])
            }
            #[cfg(feature = "window")]
            Self::BlueAndAmber => [
                ("blue", 0x3679e8),
                ("amber", 0xffc145),
                ("silver", 0xd5dbe6),
                ("pink", 0xd9679f),
                ("sky", 0x6cd0f2),
                ("brown", 0xa9713d),
            ][colour.index()],
        }
    }
}
