//! A census's true map as pixels: which zone each lies in.

use bevy::math::{Rect, UVec2, Vec2};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};

use super::{Zone, census_map::CensusZone};
use crate::picture::{LOT, Rgb, blend};

pub(crate) fn point_of(corner: &[u16; 2]) -> Vec2 {
    corner.map(f32::from).into()
}

/// It is empty for a zone that has no outline.
pub(crate) fn bounds_of(zone: &CensusZone) -> Rect {
    zone.outline.iter().flatten().map(point_of).fold(Rect::EMPTY, |bounds, point| bounds.union_point(point))
}

/// The whole map, and the part that most of its zones lie in. Most of a region's area is often a few rural zones.
pub(crate) fn whole_and_core(zones: &[CensusZone]) -> [Rect; 2] {
    let bounds: Vec<_> = zones.iter().map(bounds_of).filter(|bounds| !bounds.is_empty()).collect();
    let Some(whole) = bounds.iter().copied().reduce(|all, one| all.union(one)) else {
        return [Rect::new(0.0, 0.0, 1.0, 1.0); 2];
    };
    let middle_half = |axis: usize| {
        let mut centres: Vec<_> = bounds.iter().map(|bounds| bounds.center()[axis]).collect();
        centres.sort_by(f32::total_cmp);
        [centres[centres.len() / 4], centres[centres.len() * 3 / 4]]
    };
    let [[left, right], [top, bottom]] = [0, 1].map(middle_half);
    let core = Rect::new(left, top, right, bottom);
    let core = core.inflate(core.size().max_element()).intersect(whole);
    let is_worth_it =
        !core.is_empty() && 3.0 * core.size().element_product() < whole.size().element_product();
    [whole, if is_worth_it { core } else { whole }]
}

/// The zone at each of so many `pixels` over `view`, in reading order.
pub(crate) fn rasterise(zones: &[CensusZone], view: Rect, pixels: UVec2) -> Vec<Option<Zone>> {
    let Some(mut pixmap) = Pixmap::new(pixels.x, pixels.y) else { return Vec::new() };
    let scale = pixels.as_vec2() / view.size();
    for (number, zone) in (1..=u16::MAX).zip(zones) {
        let mut path = PathBuilder::new();
        for ring in &zone.outline {
            let mut points = ring.iter().map(|corner| (point_of(corner) - view.min) * scale);
            points.next().into_iter().for_each(|first| path.move_to(first.x, first.y));
            points.for_each(|point| path.line_to(point.x, point.y));
            path.close();
        }
        // The colour is the zone's number, so edges must not be blended.
        let (mut paint, [high, low]) =
            (Paint { anti_alias: false, ..Paint::default() }, number.to_be_bytes());
        paint.set_color_rgba8(high, low, 0, 255);
        path.finish()
            .iter()
            .for_each(|path| pixmap.fill_path(path, &paint, FillRule::EvenOdd, Transform::identity(), None));
    }
    pixmap.pixels().iter().map(|pixel| Zone::new(u16::from_be_bytes([pixel.red(), pixel.green()]))).collect()
}

/// Colours the zones of a raster of this `width` by their `shades`, which go by [`Zone::index`], and draws their borders.
pub(crate) fn shade(raster: &[Option<Zone>], width: usize, shades: &[Rgb]) -> Vec<Rgb> {
    let pixel = |(at, &zone): (usize, &Option<Zone>)| {
        let shade = shades.get(Zone::index(zone)).copied().unwrap_or(LOT);
        let is_other = |next: usize| raster.get(next).is_some_and(|&other| other != zone);
        let is_border = (at + 1) % width > 0 && is_other(at + 1) || is_other(at + width);
        if is_border { blend(shade, [0xb0, 0xb8, 0xcc], 90) } else { shade }
    };
    raster.iter().enumerate().map(pixel).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zone_in_the_hole_of_another_has_its_own_pixels() {
        let square = |low, high| vec![[low, low], [high, low], [high, high], [low, high]];
        let zone = |outline| CensusZone { name: String::new(), people: [0; _], residents: [0; _], outline };
        let mut zones = vec![zone(Vec::new()); 299];
        zones[0] = zone(vec![square(100, 200)]);
        zones.push(zone(vec![square(0, 300), square(100, 200)]));
        let pixels = rasterise(&zones, Rect::new(0.0, 0.0, 400.0, 200.0), UVec2::new(4, 2));
        assert_eq!(
            pixels.into_iter().map(Zone::index).collect::<Vec<_>>(),
            [300, 300, 300, 0, 300, 1, 300, 0]
        );
    }
}
