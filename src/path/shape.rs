//! Takes a path through the stages that give it its looks. Each can stop when its fuel ends or an allocation fails.
//!
//! | wanted   | stages, after [`ClearLine`] |
//! | -------- | --------------------------- |
//! | turns    | outline |
//! | smooth   | outline, thin |
//! | taut     | outline, pull, and while that leaves a bend to drop: thin, pull |
//! | straight | as for taut, then draw, and then the stages of the shape |
//!
//! A pulled line that crosses a seam is then bridged, and while that moves a crossing, it is pulled and bridged again.

use super::{
    ClearLine, Path, Trail, Trip, Waypoint,
    bridge::Bridger,
    draw::Drawer,
    outline::{Bend, Costs, Incoming, Outliner, join_straights},
    pull::{Gait, Puller},
    thin::Thinner,
};
use crate::{
    error::Result,
    map::{Floor, Lattice, Layer, Steps, Way},
    memory::{Allocator, Buffer, Reservation, holds},
};

/// Which points of a path are handed out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Every cell.
    #[default]
    Cells,
    /// The ends, and the points where the direction changes.
    Turns,
    /// Waypoints that the unit can slide straight between, none of which can be dropped.
    Smooth,
    /// The path pulled tight like a string, so that it bends only round a corner of a wall, a barrier or dearer
    /// ground, and has a waypoint wherever the cost of the ground changes. Its waypoints need not be cells of the path,
    /// and it may cross a seam at another place. One straight run of steps keeps only its ends.
    Taut,
}

/// How many times a pulled line may be thinned, which takes it past small obstacles, and pulled again.
const THINNINGS: u32 = 3;
/// How many times its crossings of seams may be moved.
const BRIDGINGS: u32 = 8;

#[derive(Clone, Copy)]
enum Stage {
    ClearLine(ClearLine),
    Outline(Outliner),
    Pull,
    Thin(Thinner),
    Bridge(Bridger),
    Draw(Drawer),
    Done,
}

pub(crate) struct Shaper {
    shape: Shape,
    /// [`Gait::Stepping`] while the path has yet to be made straight.
    gait: Gait,
    thinnings_left: u32,
    bridgings_left: u32,
    stage: Stage,
    bends: Buffer<Bend>,
    pulled: Buffer<Bend>,
    puller: Puller,
}

holds!(Shaper { bends, pulled, puller } besides { shape, gait, thinnings_left, bridgings_left, stage });

impl Shaper {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            shape: Shape::Cells,
            gait: Gait::Sliding,
            thinnings_left: 0,
            bridgings_left: 0,
            stage: Stage::Done,
            bends: Buffer::new(allocator),
            pulled: Buffer::new(allocator),
            puller: Puller::new(allocator),
        }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, entries: usize) -> Result<()> {
        reservation.room(&mut self.bends, entries)?;
        reservation.room(&mut self.pulled, entries)?;
        self.puller.reserve(reservation, entries)
    }

    /// Whether the path is handed out just as it was found.
    #[inline(always)]
    pub fn leaves_alone(trip: &Trip, shape: Shape, straight: bool) -> bool {
        shape == Shape::Cells && !straight && ClearLine::new(trip).is_done()
    }

    #[inline(always)]
    /// `may_straighten` is whether a clear line that is as cheap may replace the path.
    pub fn begin(&mut self, trip: &Trip, shape: Shape, straight: bool, may_straighten: bool) -> Result<()> {
        if shape != Shape::Cells || straight {
            self.bends.reserve_total(1)?;
        }
        self.shape = shape;
        self.gait = if straight { Gait::Stepping } else { Gait::Sliding };
        self.thinnings_left = THINNINGS;
        self.stage = if Self::leaves_alone(trip, shape, straight) {
            Stage::Done
        } else {
            Stage::ClearLine(if may_straighten { ClearLine::new(trip) } else { ClearLine::default() })
        };
        Ok(())
    }

    /// Returns whether it is done. It may change `trail` for another that is as cheap.
    #[inline(always)]
    pub fn advance(&mut self, steps: &Steps<'_>, trip: &Trip, trail: &mut Trail, fuel: &mut i64) -> Result<bool> {
        while !matches!(self.stage, Stage::Done) {
            if !self.work(steps, trip, trail, fuel)? {
                return Ok(false);
            }
            self.stage = self.next_stage(steps, trip, trail)?;
        }
        Ok(true)
    }

    fn pulls(&self) -> bool {
        self.gait == Gait::Stepping || self.shape == Shape::Taut
    }

    /// Returns whether the stage is done, and goes on saying so if it is asked again.
    fn work(&mut self, steps: &Steps<'_>, trip: &Trip, trail: &mut Trail, fuel: &mut i64) -> Result<bool> {
        let costs = match self.shape {
            _ if self.pulls() => Costs::EveryChange,
            Shape::Smooth => Costs::Cheapest,
            _ => Costs::Ignored,
        };
        let layer = steps.layer;
        let bends = &mut self.bends;
        match &mut self.stage {
            Stage::ClearLine(line) => line.advance(steps, trip, trail, fuel),
            Stage::Outline(outliner) => outliner.advance(steps, trail, costs, bends, fuel),
            Stage::Pull => self.puller.advance(steps, self.gait, bends, &mut self.pulled, fuel),
            Stage::Thin(thinner) => Ok(thinner.advance(steps, bends, fuel)),
            Stage::Bridge(bridger) => bridger.advance(steps, bends, &mut self.pulled, fuel),
            Stage::Draw(drawer) => drawer.advance(Lattice(layer.rules.moves), bends, trail, fuel),
            Stage::Done => Ok(true),
        }
    }

    /// On an error the stage before stays done.
    fn next_stage(&mut self, steps: &Steps<'_>, trip: &Trip, trail: &mut Trail) -> Result<Stage> {
        match self.stage {
            Stage::ClearLine(line) => {
                let crosses_seam = || trail.leaps.iter().any(|leap| matches!(leap.way, Way::Step(_)));
                // A bridge compares only the prices of the points that it enters, so nothing else may bear on a step's
                // cost.

                let can_bridge = steps.features.prices_by_entry() || steps.costs_follow_length();
                let bridges = self.pulls() && !line.is_the_path && can_bridge && crosses_seam();
                self.bridgings_left = if bridges { BRIDGINGS } else { 0 };
                // A bridge is made of steps, so the bends at its ends must be ones that a cheapest path can pass.
                if bridges {
                    self.gait = Gait::Stepping;
                }
                // A clear line is straight already. And where the unit steps on the same floor as it slides on,
                // making a path straight does not change its taut line.
                if line.is_the_path || self.shape == Shape::Taut && !Floor::can_be_brushed(steps) {
                    self.gait = Gait::Sliding;
                }
                self.begin_outline(steps, trip, trail)
            }
            Stage::Outline(_) if self.pulls() => self.begin_pull(),
            Stage::Outline(_) if self.shape == Shape::Smooth => Ok(Stage::Thin(Thinner::default())),
            Stage::Pull => {
                self.adopt_pulled()?;
                if self.thinnings_left == 0 {
                    return self.after_pulling(trail);
                }
                self.thinnings_left -= 1;
                Ok(Stage::Thin(Thinner::keeping_changes_of_cost()))
            }
            Stage::Thin(thinner) if self.pulls() && thinner.dropped_any() => self.begin_pull(),
            Stage::Thin(_) if self.pulls() => self.after_pulling(trail),
            Stage::Bridge(bridger) if bridger.moved_any => {
                self.adopt_pulled()?;
                self.thinnings_left = THINNINGS;
                self.begin_pull()
            }
            Stage::Bridge(_) => {
                self.bridgings_left = 0;
                self.after_pulling(trail)
            }
            Stage::Draw(_) => {
                self.gait = Gait::Sliding;
                // Thinning could take the taut line round the other side of something.
                self.thinnings_left = 0;
                self.begin_outline(steps, trip, trail)
            }
            Stage::Thin(_) if steps.priced_heights().is_some() => {
                join_straights(&mut self.bends, Costs::Ignored);
                Ok(Stage::Done)
            }
            Stage::Outline(_) | Stage::Thin(_) | Stage::Done => Ok(Stage::Done),
        }
    }

    fn begin_outline(&mut self, steps: &Steps<'_>, trip: &Trip, trail: &Trail) -> Result<Stage> {
        // There is nothing to pull in one straight run of steps, whatever ground it crosses.
        let is_one_run =
            || trail.leaps.is_empty() && trail.runs.windows(2).all(|runs| runs[0].heading() == runs[1].heading());
        if self.shape == Shape::Taut && !Lattice(steps.layer.rules.moves).is_staggered() && is_one_run() {
            (self.shape, self.gait) = (Shape::Turns, Gait::Sliding);
        }
        if self.shape == Shape::Cells && !self.pulls() {
            return Ok(Stage::Done);
        }
        let spot = Lattice(steps.layer.rules.moves).spot(trip.start);
        self.bends.clear();
        self.bends.push(Bend { spot, cost_cap: u32::MAX, arrival: Incoming::Segment })?;
        Ok(Stage::Outline(Outliner::default()))
    }

    fn begin_pull(&mut self) -> Result<Stage> {
        self.pulled.clear();
        self.pulled.push(self.bends[0])?;
        self.puller.begin(&self.bends, 0);
        Ok(Stage::Pull)
    }

    /// Copying keeps each buffer to one job, so a query that has run once has the room to run again.
    fn adopt_pulled(&mut self) -> Result<()> {
        self.bends.reserve_total(self.pulled.len())?;
        self.bends.clear();
        self.bends.extend(self.pulled.iter().copied())
    }

    fn after_pulling(&mut self, trail: &mut Trail) -> Result<Stage> {
        if self.bridgings_left > 0 {
            self.pulled.clear();
            self.pulled.push(self.bends[0])?;
            self.bridgings_left -= 1;
            return Ok(Stage::Bridge(Bridger::default()));
        }
        if self.gait == Gait::Stepping {
            trail.clear();
            return Ok(Stage::Draw(Drawer::default()));
        }
        join_straights(&mut self.bends, Costs::EveryChange);
        Ok(Stage::Done)
    }

    /// Makes the finished path the answer. On an error the path before is kept.
    #[inline(always)]
    pub fn hand_over(&self, layer: &Layer, trip: Trip, trail: &Trail, path: &mut Path) -> Result<()> {
        if self.shape == Shape::Cells {
            return path.set_cells(trip, trail, layer.backend);
        }
        let waypoints = self.bends.iter().map(|bend| {
            let link = if let Incoming::Link(number) = bend.arrival { Some(number) } else { None };
            Waypoint { point: Lattice(layer.rules.moves).point(bend.spot), link }
        });
        path.set_waypoints(trip, waypoints)
    }
}
