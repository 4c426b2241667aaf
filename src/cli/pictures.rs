//! A run as a PNG or a GIF.

use std::io::{self, Write};

use super::{
    note,
    plan::PictureFlags,
    run::{Report, Run},
};
use crate::{
    model::ModelId,
    picture::{Animation, Painter, Style, write_png},
};

fn painter(flags: PictureFlags, model: ModelId, usual_pixels: u32) -> Painter {
    let style = Style { palette: flags.palette.unwrap_or_default(), ..model.usual_look().0 };
    Painter::new(flags.pixels.unwrap_or(usual_pixels), style)
}

pub(crate) struct Png<'a>(pub(crate) &'a mut dyn Write, pub(crate) PictureFlags);

impl<M: Run> Report<M> for Png<'_> {
    fn add_step(&mut self, _: &M) -> io::Result<()> {
        Ok(())
    }

    fn finish(&mut self, model: &M) -> io::Result<()> {
        model.caveat().into_iter().for_each(note);
        write_png(
            &painter(self.1, model.model(), Painter::USUAL_PICTURE)
                .paint(&model.model().board_image(model.world())),
            self.0,
        )
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub(crate) struct Gif<'a>(Animation<&'a mut dyn Write>, Painter);

impl<'a> Gif<'a> {
    pub(crate) fn new(out: &'a mut dyn Write, flags: PictureFlags, model: ModelId) -> Self {
        Self(
            Animation::new(out, flags.fps.unwrap_or(model.usual_look().1)),
            painter(flags, model, Painter::USUAL_FRAME),
        )
    }
}

impl<M: Run> Report<M> for Gif<'_> {
    fn add_step(&mut self, model: &M) -> io::Result<()> {
        self.0.add(self.1.paint(&model.model().board_image(model.world())))
    }

    fn finish(&mut self, model: &M) -> io::Result<()> {
        model.caveat().into_iter().for_each(note);
        self.0.finish()
    }

    /// Nobody reads half an animation.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
