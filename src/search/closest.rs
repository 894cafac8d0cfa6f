//! Finds the cells of a set that are nearest in a straight line to any goal.

use super::pages::Pages;
use crate::{
    error::Result,
    geometry::{Point, Rect},
    map::{BLOCK, Block, Layer},
    memory::{Allocator, Buffer},
};

/// Halves rectangles of blocks, the half nearer the goal first, and drops those beyond the best cell so far.
pub(super) struct Closest {
    /// The blocks of the set that are known so far.
    marks: Pages<64>,
    within: Rect,
    /// Halving the largest map down to a block takes 18 cuts.
    stack: [Rect; 20],
    height: usize,
    goals_begun: usize,
    best: u64,
    /// Every cell found at the `best` squared distance.
    pub nearest: Buffer<Point>,
}

impl Closest {
    pub fn new(allocator: Allocator) -> Self {
        let (marks, nearest) = (Pages::new(allocator), Buffer::new(allocator));
        let (within, stack) = Default::default();
        Self { marks, within, stack, height: 0, goals_begun: 0, best: 0, nearest }
    }

    pub fn bytes(&self) -> usize {
        self.marks.bytes() + self.nearest.bytes()
    }

    pub fn reserve(&mut self, layer: &Layer, ties: usize) -> Result<()> {
        self.marks.reserve(layer.open.blocks())?;
        self.nearest.reserve_total(ties)
    }

    /// Starts with no marks. Only the blocks that `within` touches are looked at.
    pub fn begin(&mut self, layer: &Layer, within: Rect) -> Result<()> {
        self.marks.reset(layer.open.blocks())?;
        self.nearest.clear();
        (self.within, self.height, self.goals_begun, self.best) = (within.in_squares(BLOCK), 0, 0, u64::MAX);
        Ok(())
    }

    /// Adds a point to the set.
    #[inline(always)]
    pub fn mark(&mut self, point: Point) -> Result<()> {
        let page = self.marks.touch(Point::new(point.x / BLOCK, point.y / BLOCK), 0)?;
        self.marks.words[page + (point.y % BLOCK) as usize] |= 1 << (point.x % BLOCK);
        Ok(())
    }

    /// `unmarked` gives the set's cells in a block that has no marks, and `member` is any one cell of the set.
    /// Returns whether it is done.
    pub fn advance(
        &mut self,
        goals: &[Point],
        member: Point,
        unmarked: impl Fn(Point, &mut i64) -> Block,
        fuel: &mut i64,
    ) -> Result<bool> {
        while *fuel > 0 {
            *fuel -= 1;
            if self.height == 0 {
                let Some(&goal) = goals.get(self.goals_begun) else { return Ok(true) };
                self.nearest.reserve(1)?;
                self.offer(member, goal)?;
                (self.stack[0], self.height, self.goals_begun) = (self.within, 1, self.goals_begun + 1);
            }
            let (blocks, goal) = (self.stack[self.height - 1], goals[self.goals_begun - 1]);
            if gap(blocks, goal) > self.best {
                self.height -= 1;
            } else if blocks.area() == 1 {
                self.scan(blocks.corner(), goal, &unmarked, fuel)?;
                self.height -= 1;
            } else {
                let mut halves = halve(blocks);
                if gap(halves[0], goal) < gap(halves[1], goal) {
                    halves.reverse();
                }
                self.stack[self.height - 1..][..2].copy_from_slice(&halves);
                self.height += 1;
            }
        }
        Ok(false)
    }

    fn scan(
        &mut self,
        block: Point,
        goal: Point,
        unmarked: impl Fn(Point, &mut i64) -> Block,
        fuel: &mut i64,
    ) -> Result<()> {
        self.nearest.reserve(128)?;
        let page = match self.marks.find(block) {
            Some(page) => page,
            None => {
                let rows = unmarked(block, fuel);
                if rows == [0; 64] {
                    return Ok(());
                }
                let page = self.marks.touch(block, 0)?;
                self.marks.words[page..].copy_from_slice(&rows);
                page
            }
        };
        *fuel -= 8;
        let (left, top) = (block.x * BLOCK, block.y * BLOCK);
        let column = (goal.x - left).clamp(0, 63);
        let reach = self.best.isqrt() as i32;
        for y in (goal.y - reach).max(top)..=(goal.y + reach).min(top + 63) {
            let row = self.marks.words[page + (y - top) as usize];
            if row >> column != 0 {
                self.offer(Point::new(left + column + (row >> column).trailing_zeros() as i32, y), goal)?;
            }
            if row << (63 - column) != 0 {
                self.offer(Point::new(left + column - (row << (63 - column)).leading_zeros() as i32, y), goal)?;
            }
        }
        Ok(())
    }

    fn offer(&mut self, point: Point, goal: Point) -> Result<()> {
        let distance = point.squared_distance(goal);
        if distance < self.best {
            self.best = distance;
            self.nearest.clear();
        }
        if distance == self.best && self.nearest.last() != Some(&point) { self.nearest.push(point) } else { Ok(()) }
    }
}

/// The squared distance from `goal` to the nearest cell of `blocks`.
fn gap(blocks: Rect, goal: Point) -> u64 {
    let x = goal.x.clamp(blocks.left * BLOCK, blocks.right * BLOCK - 1);
    goal.squared_distance(Point::new(x, goal.y.clamp(blocks.top * BLOCK, blocks.bottom * BLOCK - 1)))
}

fn halve(blocks: Rect) -> [Rect; 2] {
    if blocks.width() > blocks.height() {
        let middle = blocks.left.midpoint(blocks.right);
        [Rect { right: middle, ..blocks }, Rect { left: middle, ..blocks }]
    } else {
        let middle = blocks.top.midpoint(blocks.bottom);
        [Rect { bottom: middle, ..blocks }, Rect { top: middle, ..blocks }]
    }
}
