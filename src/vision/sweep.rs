//! A whole field of view in any world: the light of each wedge, followed until it is all stopped or out of range.

use super::{
    Radius,
    marks::Pen,
    scene::{Body, Scene},
    wedge::{Beam, Watcher, Wedge},
};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    memory::Buffer,
};

/// A beam, and the tier that it is about to cross.
pub(super) type Waiting = (i32, Beam);

struct Marker<'a, 'p> {
    scene: &'a Scene<'a>,
    /// The largest squared length of an offset on squares. On hexagons the tiers see to the radius.
    squared: u64,
    nearest: Point,
    /// Every cell up to this tier is in range.
    sure_tiers: i32,
    pen: &'a mut Pen<'p>,
    waiting: &'a mut Buffer<Waiting>,
    tier: i32,
    status: Result<()>,
}

impl Marker<'_, '_> {
    /// Whether an offset is within the radius, and goes the nearest way round.
    #[inline(never)]
    fn is_in_range(&self, offset: Point) -> bool {
        offset.x.abs() <= self.nearest.x
            && offset.y.abs() <= self.nearest.y
            && offset.squared_distance(Point::default()) <= self.squared
    }
}

impl Watcher for Marker<'_, '_> {
    #[inline(always)]
    fn see(&mut self, offset: Point, position: usize) {
        if self.tier <= self.sure_tiers || self.is_in_range(offset) {
            self.pen.widen(Rect::at(self.scene.point(offset), 1, 1));
            self.pen.mark(position);
        }
    }

    #[inline(always)]
    fn pass(&mut self, beam: Beam) {
        self.status = self.status.and(self.waiting.push((self.tier + 1, beam)));
    }
}

/// Marks the cells that are seen, other than the eye's.
#[inline(never)]
pub(super) fn sweep(scene: &Scene<'_>, radius: Radius, waiting: &mut Buffer<Waiting>, pen: &mut Pen<'_>) -> Result<()> {
    let nearest = scene.nearest_way();
    // On squares, the last cell of a tier is less than 3/2 as far as the first.
    let (squared, sure_tiers) =
        if scene.body == Body::Hexagon { (u64::MAX, radius.whole) } else { (4 * radius.squared, radius.whole * 2 / 3) };
    let sure_tiers = sure_tiers.min(nearest.x.min(nearest.y) / 2);
    waiting.clear();
    let mut marker = Marker { scene, squared, nearest, sure_tiers, pen, waiting, tier: 0, status: Ok(()) };
    for wedge in Wedge::all(scene) {
        let mut next = Some((1, wedge.whole()));
        while let Some((tier, beam)) = next {
            marker.tier = tier;
            let rest = if tier <= radius.whole { wedge.cross(tier, beam, &mut marker) } else { None };
            marker.status?;
            next = rest.map(|rest| (tier + 1, rest)).or_else(|| marker.waiting.pop());
        }
    }
    Ok(())
}
