//! A run as a PNG or a GIF.

use std::io::{self, Write};

use image::RgbImage;

use super::{
    note,
    plan::PictureFlags,
    run::{Report, Run},
};
use crate::{
    model::ModelId,
    picture::{Animation, Caption, Extras, Painter, Poster, Style, write_png},
};

fn poster(flags: PictureFlags, model: ModelId, usual_pixels: u32) -> Poster {
    let style = Style { palette: flags.palette.unwrap_or_default(), ..model.usual_look().0 };
    Poster::new(
        flags.pixels.unwrap_or(usual_pixels),
        style,
        Extras { has_caption: flags.caption, ..Extras::default() },
    )
}

fn paint(poster: &mut Poster, run: &impl Run) -> RgbImage {
    let (model, world) = (run.model(), run.world());
    let caption =
        if poster.has_words() { model.caption(world, run.measured().figures()) } else { Caption::default() };
    poster.paint(&model.board_image(world), run.step(), &caption)
}

pub(crate) struct Png<'a>(pub(crate) &'a mut dyn Write, pub(crate) PictureFlags);

impl<M: Run> Report<M> for Png<'_> {
    fn add_step(&mut self, _: &M) -> io::Result<()> {
        Ok(())
    }

    fn finish(&mut self, model: &M) -> io::Result<()> {
        model.caveat().into_iter().for_each(note);
        write_png(&paint(&mut poster(self.1, model.model(), Painter::USUAL_PICTURE), model), self.0)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub(crate) struct Gif<'a>(Animation<&'a mut dyn Write>, Poster);

impl<'a> Gif<'a> {
    pub(crate) fn new(out: &'a mut dyn Write, flags: PictureFlags, model: ModelId) -> Self {
        Self(
            Animation::new(out, flags.fps.unwrap_or(model.usual_look().1)),
            poster(flags, model, Painter::USUAL_FRAME),
        )
    }
}

impl<M: Run> Report<M> for Gif<'_> {
    fn add_step(&mut self, model: &M) -> io::Result<()> {
        self.0.add(paint(&mut self.1, model))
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
