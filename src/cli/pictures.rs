//! A run as a PNG or a GIF.

use std::io::{self, Write};

use super::{
    model::Model,
    note,
    report::Report,
    run_flags::{Format, ReportPlan},
};
use crate::{
    kinds::Kind,
    picture::{Animation, Painter, Style, write_png},
};

pub(super) struct Pictures<'a> {
    /// Until the animation takes it.
    out: Option<&'a mut dyn Write>,
    animation: Option<Animation<&'a mut dyn Write>>,
    painter: Painter,
    frames_a_second: u32,
}

impl<'a> Pictures<'a> {
    pub(super) fn begin(out: &'a mut dyn Write, plan: &ReportPlan, kind: Kind) -> Self {
        let side = plan.picture.pixels.unwrap_or(if plan.format == Format::Gif { 600 } else { 1000 });
        let style =
            Style { palette: plan.picture.palette.unwrap_or_default(), is_by_age: kind == Kind::Life };
        let frames_a_second = plan.picture.fps.unwrap_or(kind.frames_a_second());
        Self { out: Some(out), animation: None, painter: Painter::new(side, style), frames_a_second }
    }
}

impl<M: Model> Report<M> for Pictures<'_> {
    fn add_step(&mut self, model: &M) -> io::Result<()> {
        let frame = self.painter.paint(&M::KIND.portrait(model.world()));
        match (self.out.take(), &mut self.animation) {
            (Some(out), _) => {
                self.animation = Some(Animation::begin(out, frame, self.frames_a_second.into())?)
            }
            (None, Some(animation)) => animation.add(frame)?,
            (None, None) => (),
        }
        Ok(())
    }

    fn finish(&mut self, model: &M) -> io::Result<()> {
        model.caveat().into_iter().for_each(note);
        if let Some(out) = &mut self.out {
            write_png(&self.painter.paint(&M::KIND.portrait(model.world())), out)?;
        }
        if let Some(animation) = self.animation.take() {
            self.out = Some(animation.finish()?);
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.iter_mut().try_for_each(|out| out.flush())
    }
}
