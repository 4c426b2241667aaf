//! A board with what is asked for around it: a pinned moment, a plot and a caption.

use bevy::math::{Rect, UVec2, Vec2, vec2};
use image::{RgbImage, imageops};
use tiny_skia::Pixmap;

use super::{
    BACKDROP, BoardImage, Painter, Plot, Style,
    caption::{Caption, listed},
    lettering::{ACCENT, BRIGHT, Lettering, MUTED},
    painter::lay_over,
};
use crate::language::{tr, trf};

#[derive(Clone, Default)]
pub(crate) struct Extras {
    pub(crate) has_caption: bool,
    pub(crate) plot: Option<Plot>,
    pub(crate) pinned: Option<(BoardImage, Caption)>,
}

/// Paints one picture, or the frames of a run. With no extras, it is the [`Painter`]'s picture.
pub(crate) struct Poster {
    longest_side: u32,
    style: Style,
    extras: Extras,
    /// They are made for the first frame, and kept for the rest.
    parts: Option<(Layout, Painter, Option<RgbImage>)>,
}

/// Where each part goes, in pixels.
struct Layout {
    size: Vec2,
    /// The pinned moment's, if there is one, and then the present's.
    boards: Vec<Rect>,
    plot: Rect,
    caption: Rect,
}

impl Poster {
    /// The least longer side that has room for extras.
    pub(crate) const SMALLEST: u32 = 300;

    pub(crate) fn new(longest_side: u32, style: Style, extras: Extras) -> Self {
        Self { longest_side, style, extras, parts: None }
    }

    pub(crate) fn has_words(&self) -> bool {
        self.extras.has_caption || self.extras.pinned.is_some()
    }

    /// `caption` is read only if it [`has_words`](Self::has_words).
    pub(crate) fn paint(&mut self, board: &BoardImage, step: u64, caption: &Caption) -> RgbImage {
        let (layout, mut painter, pinned) = self.parts.take().unwrap_or_else(|| self.plan(board, caption));
        let present = painter.paint(board);
        let image = if self.is_bare() {
            None
        } else {
            self.compose(&layout, [pinned.as_ref(), Some(&present)], step, caption)
        };
        self.parts = Some((layout, painter, pinned));
        image.unwrap_or(present)
    }

    fn is_bare(&self) -> bool {
        !self.has_words() && self.extras.plot.is_none()
    }

    /// The size of ordinary text, which is also the margin.
    fn em(&self) -> f32 {
        (self.longest_side as f32 / 50.0).max(10.0).round()
    }

    /// Makes the boards as large as they can be, for a poster whose longer side is the one asked for.
    fn plan(&self, board: &BoardImage, caption: &Caption) -> (Layout, Painter, Option<RgbImage>) {
        let longest = self.longest_side as f32;
        let sides = Vec::from_iter(1..=self.longest_side);
        let fits =
            |&side: &u32| self.is_bare() || self.lay_out(side, board, caption).size.max_element() <= longest;
        let side = sides.partition_point(fits).max(1) as u32;
        let mut layout = self.lay_out(side, board, caption);
        let longer = layout.size.max_position();
        layout.size[longer] = longest;
        let pinned =
            self.extras.pinned.as_ref().map(|(board, _)| Painter::new(side, self.style).paint(board));
        (
            Layout { size: layout.size.min(Vec2::splat(longest)), ..layout },
            Painter::new(side, self.style),
            pinned,
        )
    }

    /// The layout for boards whose longer sides are `side`.
    fn lay_out(&self, side: u32, board: &BoardImage, caption: &Caption) -> Layout {
        let (em, pinned) = (self.em(), self.extras.pinned.as_ref().map(|(board, _)| board));
        let sizes =
            pinned.into_iter().chain([board]).map(|board| Painter::new(side, self.style).size_for(board));
        // A narrow board still has room for words.
        let (side, count) = (side as f32, 1 + usize::from(pinned.is_some()));
        let slot = sizes.fold(UVec2::ZERO, UVec2::max).as_vec2().max(vec2((0.7 * side).round(), 0.0));
        let top = if pinned.is_some() { 3.0 * em } else { em };
        let at = |corner: Vec2, size: Vec2| Rect { min: corner, max: corner + size.round() };
        let boards =
            Vec::from_iter((0..count).map(|index| at(vec2(em + index as f32 * (slot.x + em), top), slot)));
        let row = boards[0].union(boards[count - 1]);

        let plot = match self.extras.plot {
            None => row,
            Some(_) if count == 1 && slot.x < 1.3 * slot.y => {
                at(vec2(row.max.x + em, top), vec2(0.85 * side, slot.y))
            }
            Some(_) => at(vec2(em, row.max.y + em), vec2(row.width(), (0.28 * row.width()).max(8.0 * em))),
        };
        let above = row.union(plot);
        let height = height_of(&self.caption_lines(caption, above.width(), em));
        let caption = at(
            vec2(em, above.max.y + if height > 0.0 { (0.6 * em).round() } else { 0.0 }),
            vec2(above.width(), height),
        );
        Layout { size: caption.max + em, boards, plot, caption }
    }

    /// The caption at this size of text, wrapped to `width`.
    fn caption_lines(&self, caption: &Caption, width: f32, em: f32) -> Vec<(Lettering, String)> {
        let (bold, plain) = (Lettering::bold(1.15 * em, BRIGHT), Lettering::regular(em, MUTED));
        let rules = match &self.extras.pinned {
            Some((_, pinned)) if pinned.rule != caption.rule => vec![
                trf!("Pinned: {rule}", rule = listed(&pinned.rule)),
                trf!("Now: {rule}", rule = listed(&caption.rule)),
            ],
            _ => vec![listed(&caption.rule)],
        };
        let paragraphs =
            [(bold, listed(&caption.moment))].into_iter().chain(rules.into_iter().map(|it| (plain, it)));
        let lines = paragraphs.filter(|_| self.extras.has_caption).flat_map(|(lettering, text)| {
            lettering.wrap(&text, width).into_iter().map(move |line| (lettering.fitting(&line, width), line))
        });
        lines.collect()
    }

    fn compose(
        &self,
        layout: &Layout,
        boards: [Option<&RgbImage>; 2],
        step: u64,
        caption: &Caption,
    ) -> Option<RgbImage> {
        let (size, em) = (layout.size.as_uvec2(), self.em());
        let (mut image, mut ink) =
            (RgbImage::from_pixel(size.x, size.y, image::Rgb(BACKDROP)), Pixmap::new(size.x, size.y)?);
        for (board, slot) in boards.into_iter().flatten().zip(&layout.boards) {
            let corner = slot.center() - UVec2::from(board.dimensions()).as_vec2() / 2.0;
            imageops::replace(&mut image, board, corner.x as i64, corner.y as i64);
        }
        if let Some((_, pinned)) = &self.extras.pinned {
            for ((name, caption), slot) in
                [(tr("Pinned"), pinned), (tr("Now"), caption)].into_iter().zip(&layout.boards)
            {
                write_title(&mut ink, *slot, em, name, &caption.headline());
            }
        }
        self.extras.plot.iter().for_each(|plot| plot.draw(&mut ink, layout.plot, 0.85 * em, step));

        // A later frame may have more to say than the first, in the same room.
        let wrapped = (0..30)
            .map(|shrink| self.caption_lines(caption, layout.caption.width(), em * 0.95f32.powi(shrink)));
        let mut foot = layout.caption.min;
        for (lettering, line) in
            wrapped.into_iter().find(|it| height_of(it) <= layout.caption.height()).unwrap_or_default()
        {
            foot.y += LINE_HEIGHT * lettering.size;
            lettering.write(&mut ink, &line, foot - Vec2::Y * 0.3 * lettering.size, 0.0);
        }
        lay_over(&mut image, 0, &ink);
        Some(image)
    }
}

const LINE_HEIGHT: f32 = 1.45;

fn height_of(lines: &[(Lettering, String)]) -> f32 {
    lines.iter().map(|(lettering, _)| LINE_HEIGHT * lettering.size).sum::<f32>().ceil()
}

fn write_title(ink: &mut Pixmap, slot: Rect, em: f32, name: &str, state: &str) {
    let size = Lettering::bold(em, ACCENT).fitting(&format!("{name}   {state}"), slot.width()).size;
    let (bold, foot) = (Lettering::bold(size, ACCENT), slot.min - Vec2::Y * 0.7 * em);
    bold.write(ink, name, foot, 0.0);
    Lettering::regular(size, BRIGHT).write(
        ink,
        state,
        foot + Vec2::X * (bold.width_of(name) + 0.7 * size),
        0.0,
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        city::{CITY, City, CitySettings},
        picture::PlotLine,
    };

    const PINK: [u8; 3] = [255, 0, 255];

    fn city(size: &str) -> (BoardImage, Caption) {
        let city =
            City::set_up(&CitySettings { size: size.parse().unwrap(), ..CitySettings::classic(1) }).unwrap();
        (CITY.board_image(city.world()), CITY.caption(city.world(), []))
    }

    fn rising() -> Option<Plot> {
        let points = (0..=10).map(|step| [f64::from(step); 2]).collect();
        Some(Plot { lines: vec![PlotLine { name: String::new(), paint: PINK, points }], ..Plot::default() })
    }

    fn count(image: &RgbImage, paint: [u8; 3]) -> usize {
        image.pixels().filter(|pixel| pixel.0 == paint).count()
    }

    #[test]
    fn with_no_extras_it_is_the_board_alone() {
        let ((board, caption), style) = (city("30x20"), Style::default());
        for side in [16, 333] {
            let poster = Poster::new(side, style, Extras::default()).paint(&board, 0, &caption);
            assert!(poster == Painter::new(side, style).paint(&board));
        }
    }

    #[test]
    fn any_extras_on_any_board_have_the_longer_side_asked_for_and_clear_margins() {
        for (size, side, wanted) in ["20", "60x4", "3x40"].into_iter().flat_map(|size| {
            [Poster::SMALLEST, 701]
                .into_iter()
                .flat_map(move |side| (1..8).map(move |wanted| (size, side, wanted)))
        }) {
            let (board, caption) = city(size);
            let extras = Extras {
                has_caption: wanted & 1 > 0,
                plot: rising().filter(|_| wanted & 2 > 0),
                pinned: (wanted & 4 > 0).then(|| city("9")),
            };
            let image = Poster::new(side, Style::default(), extras).paint(&board, 10, &caption);
            let (width, height) = image.dimensions();
            let is_margin = |x, y| x < 4 || y < 4 || x >= width - 4 || y >= height - 4;
            let is_clear =
                image.enumerate_pixels().all(|(x, y, pixel)| !is_margin(x, y) || pixel.0 == BACKDROP);
            assert!(width.max(height) == side && is_clear, "{size} {side} {wanted}");
            assert_eq!(count(&image, PINK) > 0, wanted & 2 > 0, "{size} {side} {wanted}");
        }
    }

    #[test]
    fn frames_keep_their_size_as_the_plot_fills_in_and_the_caption_grows() {
        let (board, mut caption) = city("20");
        let mut poster =
            Poster::new(1000, Style::default(), Extras { has_caption: true, plot: rising(), pinned: None });
        let half = poster.paint(&board, 5, &caption);
        caption.rule.extend(vec!["with a great many more words".to_owned(); 6]);
        let whole = poster.paint(&board, 10, &caption);
        assert_eq!(half.dimensions(), whole.dimensions());
        assert!((1.7..2.2).contains(&(count(&whole, PINK) as f64 / count(&half, PINK) as f64)));
        let last_rows = whole.enumerate_pixels().filter(|&(_, y, _)| y > whole.height() - 40);
        assert!(last_rows.filter(|(.., pixel)| pixel.0 != BACKDROP).count() > 200);
    }
}
