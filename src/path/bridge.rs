//! Moves the places where a pulled line crosses a seam.
//!
//! The floor ends at a seam, so pulling leaves each crossing where the search happened to put it. A *bridge* is a
//! straight line from the bend before a crossing to the bend after it, drawn in steps as if the map went on. If each of
//! those steps is allowed and is on ground of the same cost, they take the old way's place, and are pulled in their
//! turn.
//!
//! ```text
//!     A .                |                  The old way goes by P and Q.
//!        `.` - . _       |
//!          `.      ` - . | . _              The bridge from A to B crosses higher up.
//!            `.          |     ` - . _
//!              `-------P | Q ----------- B
//! ```
//!
//! A bridge that is blocked is tried again between points half as far from the seam. Once one starts beyond the corner
//! that was in the way, the next pull bends the line round that corner, and the next bridge starts there.

use super::outline::{Bend, Incoming, carries_on};
use crate::{
    error::Result,
    geometry::{Point, heading_of},
    map::{Lattice, Steps},
    memory::Buffer,
};

/// The first try is *long*: it passes any bends that are on a seam, up to this many. They come of a second crossing, or
/// of the floor's ragged edge on a staggered map, and need not be corners at all.
const MOST_BENDS: usize = 12;

/// An offset between spots, with its two kinds of step spread evenly.
#[derive(Clone, Copy, Default)]
struct MixedSteps([(Point, i32); 2]);

impl MixedSteps {
    fn len(self) -> i32 {
        self.0[0].1 + self.0[1].1
    }

    /// The offset after this many steps.
    fn at(self, taken: i32) -> Point {
        let [(common, _), (rare, rares)] = self.0;
        let len = i64::from(self.len().max(1));
        let rares = ((2 * i64::from(taken) * i64::from(rares) + len) / (2 * len)) as i32;
        common.times(taken - rares).plus(rare.times(rares))
    }
}

#[derive(Clone, Copy, Default)]
struct Bridge {
    /// The bends where the last of its crossings lands, and where it ends.
    landing: usize,
    last: usize,
    is_long: bool,
    /// The ways before the first crossing and after the last. Either may be empty.
    lead_in: MixedSteps,
    lead_out: MixedSteps,
    /// From its first bend to its last crossing's landing, as if the map went on.
    across: Point,
    /// A point on the ground that it must keep to.
    ground: Point,
    /// How often the part of each lead that it replaces has been halved.
    halvings: u32,
    taken: i32,
}

impl Bridge {
    /// The one from this bend, if a seam comes before the next corner, link or change of cost.
    fn new(steps: &Steps<'_>, bends: &[Bend], first: usize, is_long: bool) -> Option<Self> {
        let lattice = Lattice(steps.layer.rules.moves);
        let mut bridge = Self { is_long, ground: lattice.point(bends[first + 1].spot), ..Self::default() };
        let mut offset = Point::default();
        let mut has_crossed = false;
        for index in (first + 1..bends.len()).take(MOST_BENDS) {
            let [from, to] = [bends[index - 1], bends[index]];
            let here = lattice.point(from.spot);
            if steps.price(lattice.point(to.spot)) != steps.price(bridge.ground) {
                break;
            }
            let may_pass = index == first + 1 || is_long && steps.layer.layout.is_on_seam(here);
            match to.arrival {
                Incoming::Seam(heading) if is_long || !has_crossed => {
                    offset = offset.plus(lattice.spot(here.moved(heading.into(), 1)).minus(from.spot));
                    bridge = Self { landing: index, across: offset, lead_out: MixedSteps::default(), ..bridge };
                    has_crossed = true;
                }
                Incoming::Segment if may_pass || from.is_leap() => {
                    offset = offset.plus(to.spot.minus(from.spot));
                    let lead = if has_crossed { &mut bridge.lead_out } else { &mut bridge.lead_in };
                    *lead = MixedSteps(lattice.steps(offset.minus(bridge.across)));
                }
                _ => break,
            }
            bridge.last = index;
        }
        has_crossed.then_some(bridge)
    }

    /// Its offset after this many steps, unless it has ended before. It follows what is kept of the lead in, then a
    /// straight line, and then what is kept of the lead out.
    fn at(&self, lattice: Lattice, taken: i32) -> Option<Point> {
        let leaves = self.lead_in.len() - (self.lead_in.len() >> self.halvings);
        let rejoins = self.lead_out.len() >> self.halvings;
        let from = self.lead_in.at(leaves);
        let middle = MixedSteps(lattice.steps(self.across.plus(self.lead_out.at(rejoins)).minus(from)));
        let along_lead_out = rejoins + taken - leaves - middle.len();
        if taken <= leaves {
            Some(self.lead_in.at(taken))
        } else if along_lead_out <= rejoins {
            Some(from.plus(middle.at(taken - leaves)))
        } else {
            (along_lead_out <= self.lead_out.len()).then(|| self.across.plus(self.lead_out.at(along_lead_out)))
        }
    }

    /// The one to try if this is blocked.
    fn shorter(self, steps: &Steps<'_>, bends: &[Bend], first: usize) -> Option<Self> {
        if self.is_long {
            return Self::new(steps, bends, first, false);
        }
        let halvings = self.halvings + 1;
        (self.lead_in.len().max(self.lead_out.len()) >> halvings > 0).then_some(Self { halvings, taken: 0, ..self })
    }
}

/// Copies an outline, with bridges in the place of its crossings.
#[derive(Clone, Copy, Default)]
pub(super) struct Bridger {
    /// The last bend that is done, and how many bends the copy had by then.
    done: usize,
    copied: usize,
    bridge: Option<Bridge>,
    /// The old bends up to this one are copied as they are.
    kept: usize,
    pub moved_any: bool,
}

impl Bridger {
    /// `copy` must begin with just the start. Returns whether it is done.
    pub fn advance(
        &mut self,
        steps: &Steps<'_>,
        bends: &[Bend],
        copy: &mut Buffer<Bend>,
        fuel: &mut i64,
    ) -> Result<bool> {
        while self.done + 1 < bends.len() {
            if *fuel <= 0 {
                return Ok(false);
            }
            *fuel -= 1;
            copy.reserve(1)?;
            if self.bridge.is_none() && self.done >= self.kept {
                self.bridge = Bridge::new(steps, bends, self.done, true);
                self.copied = copy.len();
            }
            if let Some(bridge) = self.bridge {
                self.bridge = self.take_step(steps, bridge, bends, copy)?;
            } else {
                self.done += 1;
                copy.push(bends[self.done])?;
            }
        }
        Ok(true)
    }

    /// Returns the bridge to go on with, if any.
    fn take_step(
        &mut self,
        steps: &Steps<'_>,
        bridge: Bridge,
        bends: &[Bend],
        copy: &mut Buffer<Bend>,
    ) -> Result<Option<Bridge>> {
        let lattice = Lattice(steps.layer.rules.moves);
        let (Some(before), Some(after)) = (bridge.at(lattice, bridge.taken), bridge.at(lattice, bridge.taken + 1))
        else {
            if crossings(&copy[self.copied - 1..]).eq(crossings(&bends[self.done..=bridge.last])) {
                copy.truncate(self.copied);
                self.kept = bridge.landing;
            } else {
                self.done = bridge.last;
                self.moved_any = true;
            }
            return Ok(None);
        };
        let spot = copy[copy.len() - 1].spot;
        let here = lattice.point(spot);
        let beyond = lattice.point(spot.plus(after.minus(before)));
        let heading = heading_of(beyond.x - here.x, beyond.y - here.y);
        let step = steps
            .step(here, heading)
            .filter(|&(_, cost)| cost == steps.metric.at(steps.price(bridge.ground)).step(heading));
        let Some((next, _)) = step else {
            copy.truncate(self.copied);
            self.kept = self.done + 1;
            return Ok(bridge.shorter(steps, bends, self.done));
        };
        let arrival = if next == beyond { Incoming::Segment } else { Incoming::Seam(heading as u8) };
        let bend = Bend { spot: lattice.spot(next), cost_cap: bends[bridge.landing].cost_cap, arrival };
        if carries_on(&copy[self.copied - 1..], &bend) {
            copy.pop();
        }
        copy.push(bend)?;
        Ok(Some(Bridge { taken: bridge.taken + 1, ..bridge }))
    }
}

/// The two ends of each leap.
fn crossings(bends: &[Bend]) -> impl Iterator<Item = [Point; 2]> {
    bends.windows(2).filter(|pair| pair[1].is_leap()).map(|pair| [pair[0].spot, pair[1].spot])
}
