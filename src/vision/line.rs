//! Whether an eye sees one cell. It casts only the light that is aimed at that cell, and needs no memory.

use super::{
    Visibility,
    scene::Scene,
    wedge::{Beam, Seat, Slope, Watcher, Wedge},
};
use crate::geometry::Point;
use std::cmp;

/// Follows the lowest part of a beam.
struct Follower<'a> {
    wedge: &'a Wedge<'a>,
    target: Point,
    seen: bool,
    lowest: Option<Beam>,
    /// Where the light that it has not followed begins.
    rest: Option<Slope>,
    parts: u32,
    blocker: Point,
}

impl Watcher for Follower<'_> {
    fn see(&mut self, offset: Point, _: usize) {
        self.seen |= offset == self.target;
    }

    fn see_opaque(&mut self, offset: Point, _: usize, beam: Beam, lit: Seat) {
        self.seen = self.seen || offset == self.target && self.wedge.clears_flanks(beam, lit);
    }

    fn pass(&mut self, beam: Beam) {
        match self.parts {
            0 => self.lowest = Some(beam),
            1 => self.rest = Some(beam.low),
            _ => {}
        }
        self.parts += 1;
    }

    fn stop(&mut self, blocker: Point) {
        self.blocker = blocker;
    }
}

/// None if some of the beam shows the target, which is in tier `last`. Otherwise the offset of what stopped it last.
///
/// With no memory for a beam that splits, the part above the split starts again from the eye. A beam that is aimed at one
/// cell has room for only a few shadows, but for those of flanks, which are seen nearly edge on. So the wide beam that is
/// aimed at a body goes through their thin walls, and they are tested when it arrives.
#[inline(never)]
fn follow(wedge: &Wedge<'_>, mut beam: Beam, is_line: bool, target: Point, last: i32) -> Option<Point> {
    let crossed = if is_line { *wedge } else { wedge.ignoring_flanks() };
    loop {
        let mut follower =
            Follower { wedge, target, seen: false, lowest: Some(beam), rest: None, parts: 0, blocker: target };
        let mut tier = 0;
        while let Some(lowest) = follower.lowest.take().filter(|_| tier < last) {
            tier += 1;
            follower.parts = 0;
            if let Some(rest) = crossed.cross(tier, lowest, &mut follower) {
                follower.pass(rest);
            }
        }
        match follower.rest {
            _ if follower.seen => return None,
            Some(rest) => beam.low = rest,
            None => return Some(follower.blocker),
        }
    }
}

pub(super) fn visibility(scene: &Scene<'_>, target: Point) -> Visibility {
    if target == scene.eye {
        return Visibility::Seen;
    }
    let nearest = scene.nearest_way();
    let offsets = scene.layout().images(target).map(|image| scene.offset(image));
    let distance = |point: Point| scene.layout().flat_separation(scene.eye, point);
    let mut furthest = scene.eye;
    for offset in offsets.filter(|offset| offset.x.abs() <= nearest.x && offset.y.abs() <= nearest.y) {
        for wedge in Wedge::all(scene) {
            let Some(seat) = wedge.seat(offset) else { continue };
            let [below, above, body] = wedge.aimed_at(seat);
            for (beam, is_line) in [(below, true), (above, true), (body.filter(|_| scene.ends_light(target)), false)] {
                match beam.map(|beam| follow(&wedge, beam, is_line, offset, seat.tier)) {
                    Some(None) => return Visibility::Seen,
                    // A wall that the line only grazes stops one hair of it. The line ends where the other does.
                    Some(Some(stop)) if is_line => {
                        furthest = cmp::max_by_key(scene.point(stop), furthest, |&it| distance(it))
                    }
                    _ => {}
                }
            }
        }
    }
    let blocker = scene.layout().place(furthest);
    Visibility::Hidden { blocker: blocker.expect("only cells of the map stop a line between two of them") }
}
