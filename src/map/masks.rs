//! Sets of the points of a patch.

use super::{Layer, PATCH, Steps, patch_at};
use crate::{
    geometry::{Point, Rect, set_bits},
    simd::each_lane,
};

/// A bit for each point of a patch, by rows.
pub(crate) type PatchMask = [u16; PATCH];

/// The most steps across seams from one point, which is at a corner of a map that wraps both ways.
const MOST_STEPS_ACROSS_SEAMS: usize = 5;

/// The points of a mask of the patch at `top_left`.
#[inline(always)]
pub(crate) fn points_of(top_left: Point, mask: &PatchMask) -> impl Iterator<Item = Point> {
    (top_left.y..).zip(mask).flat_map(move |(y, &row)| set_bits(row).map(move |x| Point::new(top_left.x + x as i32, y)))
}

/// The points of a patch that are on a seam or have links, if there are any, and the most leaps that they can have.
#[inline(always)]
pub(crate) fn leaping_points(steps: &Steps<'_>, top_left: Point, inward: bool) -> Option<(PatchMask, usize)> {
    if steps.features.has_leaps() { find_leaping_points(steps.layer, top_left, inward) } else { None }
}

#[inline(never)]
fn find_leaping_points(layer: &Layer, top_left: Point, inward: bool) -> Option<(PatchMask, usize)> {
    let mut points: PatchMask =
        each_lane(|y| layer.links.sixteen(Point::new(top_left.x, top_left.y + y as i32), inward));
    let mut most = 0;
    if points != [0; PATCH] {
        most = points_of(top_left, &points).map(|point| layer.links.count(point, inward)).sum();
    }
    let on_map = patch_at(top_left).grown(0, 0, layer.bounds());
    if on_map.overlap(layer.layout.away_from_seams()) != Some(on_map) {
        let columns = |area: Rect| {
            on_map.overlap(area).map_or(0, |part| (u16::MAX >> (PATCH - part.width())) << (part.left - top_left.x))
        };
        let inner = layer.layout.away_from_seams();
        for y in on_map.top..on_map.bottom {
            let on_seam = columns(on_map) & !if (inner.top..inner.bottom).contains(&y) { columns(inner) } else { 0 };
            points[(y - top_left.y) as usize] |= on_seam;
            most += MOST_STEPS_ACROSS_SEAMS * on_seam.count_ones() as usize;
        }
    }
    (most > 0).then_some((points, most))
}
