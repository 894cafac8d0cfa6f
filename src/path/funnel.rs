//! The shortest line through a sleeve, in time linear in its length.
//!
//! This is the funnel algorithm (Lee and Preparata, "Euclidean Shortest Paths in the Presence of Rectilinear
//! Barriers", 1984). The line is settled as far as the *apex*. From there two chains of corners lead on, the shortest
//! ways to the left and right ends of the latest row. A new corner takes the place of those on its own side that it
//! hides. If it hides them all and reaches across the other chain, the line must bend round that chain's first corner.
//!
//! ```text
//!               |             the settled line
//!             apex
//!             /  \
//!        ### o    \           Each chain bends outward, round the corners of its side.
//!        _.-'      o ###
//!     o-'-----------`-o       the latest row
//! ```
//!
//! Left and right are west and east, whether the sleeve leads up or down.

use super::{
    outline::{Bend, Incoming, carries_on},
    sleeve::Section,
};
use crate::{
    error::Result,
    geometry::Point,
    memory::{Allocator, Buffer, Reservation, holds},
};

const LEFT: usize = 0;
const RIGHT: usize = 1;

pub(super) struct Funnel {
    chains: [Buffer<Point>; 2],
    /// How many corners at the start of each chain the apex has passed.
    passed: [usize; 2],
    apex: Point,
    cost_cap: u32,
    /// How many bends there were before this line.
    earlier: usize,
}

holds!(Funnel { chains } besides { passed, apex, cost_cap, earlier });

/// Whether, seen from `eye`, `corner` is further toward the middle than `other`, for a corner on this side.
#[inline(always)]
fn juts_past<const SIDE: usize>(eye: Point, corner: Point, other: Point) -> bool {
    // It compares how far east each lies for a row from the eye, multiplied out to stay in integers.
    let slope = |one: Point, by: Point| i64::from(one.x - eye.x) * i64::from((by.y - eye.y).abs());
    if SIDE == LEFT { slope(corner, other) > slope(other, corner) } else { slope(corner, other) < slope(other, corner) }
}

impl Funnel {
    pub fn new(allocator: Allocator) -> Self {
        let chains = [Buffer::new(allocator), Buffer::new(allocator)];
        Self { chains, passed: [0; 2], apex: Point::default(), cost_cap: 0, earlier: 0 }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, entries: usize) -> Result<()> {
        self.chains.iter_mut().try_for_each(|chain| reservation.room(chain, entries))
    }

    /// Starts a line with this cap on its costs from the last of `bends`.
    pub fn begin(&mut self, bends: &[Bend], cost_cap: u32) {
        self.apex = bends[bends.len() - 1].spot;
        self.cost_cap = cost_cap;
        self.earlier = bends.len();
        self.empty();
    }

    fn empty(&mut self) {
        self.chains.iter_mut().for_each(Buffer::clear);
        self.passed = [0; 2];
    }

    /// Goes from one section into the next, and adds the bends that this settles. On an error nothing changes.
    #[inline(always)]
    pub fn pass(&mut self, before: &Section, after: &Section, bends: &mut Buffer<Bend>) -> Result<()> {
        bends.reserve(self.chains[LEFT].len() + self.chains[RIGHT].len() + 2)?;
        self.chains.iter_mut().try_for_each(|chain| chain.reserve(1))?;
        // The part of the row that the two sections share.
        let gate = before.exit.overlap(after.entry);
        if before.rows.signum() * after.rows.signum() <= 0 || gate.left > gate.right {
            // The path turns back, is pinned, or runs along the row: each leaves it only one place to go.
            let leaves = before.exit.nearest(after.entry.left);
            self.pin(Point::new(leaves, before.row + before.rows), bends)?;
            return self.settle(Point::new(after.entry.nearest(leaves), after.row), bends);
        }
        // A side that goes straight on, or curves away, has no corner here.
        if 2 * gate.left > before.entry.left + after.exit.left {
            self.add::<LEFT>(Point::new(gate.left, after.row), bends)?;
        }
        if 2 * gate.right < before.entry.right + after.exit.right {
            self.add::<RIGHT>(Point::new(gate.right, after.row), bends)?;
        }
        Ok(())
    }

    /// Drops the corners of its own chain that `corner` hides. If that is all of them, it settles those of the other
    /// chain that it reaches across.
    #[inline(always)]
    fn add<const SIDE: usize>(&mut self, corner: Point, bends: &mut Buffer<Bend>) -> Result<()> {
        loop {
            let (eye, last) = match self.chains[SIDE][self.passed[SIDE]..] {
                [] => break,
                [last] => (self.apex, last),
                [.., eye, last] => (eye, last),
            };
            if juts_past::<SIDE>(eye, last, corner) {
                return self.chains[SIDE].push(corner);
            }
            self.chains[SIDE].pop();
        }
        while let Some(&first) = self.chains[1 - SIDE].get(self.passed[1 - SIDE])
            && juts_past::<SIDE>(self.apex, corner, first)
        {
            self.settle(first, bends)?;
            self.passed[1 - SIDE] += 1;
        }
        self.chains[SIDE].push(corner)
    }

    /// Makes the line pass through `spot`, which settles all of it up to there.
    fn pin(&mut self, spot: Point, bends: &mut Buffer<Bend>) -> Result<()> {
        self.add::<LEFT>(spot, bends)?;
        (self.passed[LEFT]..self.chains[LEFT].len())
            .try_for_each(|index| self.settle(self.chains[LEFT][index], bends))?;
        self.empty();
        Ok(())
    }

    /// Moves the apex on to `spot`, which becomes a bend.
    #[inline(always)]
    fn settle(&mut self, spot: Point, bends: &mut Buffer<Bend>) -> Result<()> {
        if spot == self.apex {
            return Ok(());
        }
        self.apex = spot;
        let bend = Bend { spot, cost_cap: self.cost_cap, arrival: Incoming::Segment };
        if carries_on(&bends[self.earlier - 1..], &bend) {
            bends.pop();
        }
        bends.push(bend)
    }
}
