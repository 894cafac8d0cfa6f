//! The general search: A* a point at a time. It knows the world only through [`Steps`](crate::map::Steps) and the
//! [`Task`], and so answers every query under every rule. It is also the quickest in one-cell corridors.
//!
//! Keys wait in buckets, each a small range in no order, so a point can be expanded again when a slightly cheaper
//! way to it turns up. The search is exact because it ends only once no bucket can beat the bound. A point in a
//! corridor hands straight on to its one new neighbour, which then needs neither an estimate nor the queue.

use super::queue::{BUCKETS, Queue};
use crate::{
    cost::{Cost, STRAIGHT},
    error::Result,
    geometry::{Heading, Point, Rect, opposite, set_bits},
    map::{PATCH, Steps, Way},
    memory::{Allocator, Buffer, Reservation, Zeroable, heap},
    path::Trail,
    search::{
        estimate::Shortlist,
        goals::PatchMask,
        pages::Pages,
        task::{Task, Wanted},
    },
};

const SIDE: i32 = PATCH as i32;
const UNREACHED: Cost = Cost::MAX;
/// How far a corridor is followed before its end takes its turn in the queue.
const LONGEST_FOLLOW: u32 = 24;

/// A mark is the heading back to the point that this one was reached from, or one of these two.
const BY_LINK: u8 = 8;
const SEED: u8 = 9;
/// Added to a mark once the point has been expanded at its present cost.
const EXPANDED: u8 = 16;

#[derive(Clone, Copy)]
struct Page {
    costs: [Cost; PATCH * PATCH],
    marks: [u8; PATCH * PATCH],
    ends: PatchMask,
    beacons: Shortlist,
}

// SAFETY: its fields are all integers.
unsafe impl Zeroable for Page {}

#[inline(always)]
fn square_of(point: Point) -> Point {
    Point::new(point.x >> SIDE.ilog2(), point.y >> SIDE.ilog2())
}

#[inline(always)]
fn slot_of(point: Point) -> usize {
    ((point.y & (SIDE - 1)) * SIDE + (point.x & (SIDE - 1))) as usize
}

pub(super) struct General {
    pages: Pages<Page>,
    /// A bucket spans `1 << shift` of key.
    shift: u32,
    /// A heap of the keys that are beyond the queue's ring, each with its packed point.
    distant: Buffer<(Cost, u32)>,
    /// The point to expand next, ahead of the queue, and how many before it have come that way.
    next: Option<Point>,
    followed: u32,
}

impl General {
    pub fn new(allocator: Allocator) -> Self {
        Self { pages: Pages::new(allocator), shift: 0, distant: Buffer::new(allocator), next: None, followed: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.pages.bytes() + self.distant.bytes()
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, bounds: Rect, waiting: usize) -> Result<()> {
        let squares = bounds.in_squares(SIDE).area();
        self.pages.reserve(reservation, squares, squares)?;
        reservation.room(&mut self.distant, waiting)
    }

    pub fn begin(&mut self, task: &Task<'_>, queue: &mut Queue) -> Result<()> {
        let layer = task.steps.layer;
        self.shift = match task.aim.wanted {
            // No step is cheaper than such a bucket is wide, so a flood takes points from it at their final costs.
            Wanted::Range | Wanted::Field => layer.cheapest_metric().straight.ilog2(),
            // Costs can differ by 1 however high they are, and a bucket that hid that would be searched many times.
            _ if task.steps.metric.diagonal.is_multiple_of(STRAIGHT) => STRAIGHT.ilog2(),
            _ => STRAIGHT.ilog2() - 2,
        };
        self.distant.clear();
        self.next = None;
        self.pages.reset(layer.bounds().in_squares(SIDE))?;
        queue.reset(0)
    }

    /// Makes sure that `more` points can be reached, so that no expansion fails halfway.
    #[inline(always)]
    fn make_room(&mut self, queue: &mut Queue, more: usize) -> Result<()> {
        self.pages.make_room(more)?;
        self.distant.reserve(more)?;
        queue.reserve(more)
    }

    pub fn seed(&mut self, task: &mut Task<'_>, queue: &mut Queue, point: Point, cost: Cost) -> Result<()> {
        self.make_room(queue, 1)?;
        let page = self.page(task, point, &mut 0);
        if self.improve(task, page, point, cost, SEED) { self.enqueue(task, queue, page, point, cost) } else { Ok(()) }
    }

    /// Seeds a field, which has no estimate and nothing to offer.
    pub fn seed_end(&mut self, queue: &mut Queue, end: Point) -> Result<()> {
        self.make_room(queue, 1)?;
        let page = self.pages.find(square_of(end)).unwrap_or_else(|| self.blank_page(square_of(end)));
        let page = self.pages.get_mut(page);
        page.marks[slot_of(end)] = SEED;
        if std::mem::replace(&mut page.costs[slot_of(end)], 0) == 0 { Ok(()) } else { queue.push(0, end.packed(), 0) }
    }

    fn blank_page(&mut self, square: Point) -> usize {
        let number = self.pages.add(square);
        let page = self.pages.get_mut(number);
        page.costs.fill(UNREACHED);
        page.ends = PatchMask::default();
        page.beacons = 0;
        number
    }

    #[inline(always)]
    fn page(&mut self, task: &mut Task<'_>, point: Point, fuel: &mut i64) -> usize {
        self.pages.find(square_of(point)).unwrap_or_else(|| self.add_page(task, square_of(point), fuel))
    }

    #[inline(never)]
    fn add_page(&mut self, task: &mut Task<'_>, square: Point, fuel: &mut i64) -> usize {
        let corner = Point::new(square.x * SIDE, square.y * SIDE);
        let number = self.blank_page(square);
        let page = self.pages.get_mut(number);
        page.ends = task.ends_in(corner, fuel).unwrap_or_default();
        page.beacons = task.aim.estimate.shortlist(corner);
        number
    }

    /// Records a way to `point` unless one as cheap is known, and returns whether it did.
    #[inline(always)]
    fn improve(&mut self, task: &mut Task<'_>, page: usize, point: Point, cost: Cost, mark: u8) -> bool {
        let (page, slot) = (self.pages.get_mut(page), slot_of(point));
        if cost >= page.costs[slot] || cost > task.aim.limit {
            return false;
        }
        page.costs[slot] = cost;
        page.marks[slot] = mark;
        if page.ends[slot / PATCH] >> (slot % PATCH) & 1 != 0 {
            task.offer(point, cost);
        }
        true
    }

    #[inline(always)]
    fn enqueue(&mut self, task: &Task<'_>, queue: &mut Queue, page: usize, point: Point, cost: Cost) -> Result<()> {
        let key = cost + task.aim.estimate.at(self.pages.get(page).beacons, point);
        if key >= task.aim.bound {
            Ok(())
        } else if key >> self.shift < queue.lowest() + BUCKETS as u64 {
            queue.push(key >> self.shift, point.packed(), key)
        } else {
            heap::push(&mut self.distant, (key, point.packed()))
        }
    }

    /// Moves the distant keys that the ring has come round to into it.
    #[cold]
    fn admit_distant(&mut self, queue: &mut Queue) -> Result<()> {
        if queue.is_empty() {
            queue.reset(self.distant[0].0 >> self.shift)?;
        }
        while let Some(&(key, point)) =
            self.distant.first().filter(|(key, _)| key >> self.shift < queue.lowest() + BUCKETS as u64)
        {
            queue.push(key >> self.shift, point, key)?;
            heap::pop(&mut self.distant);
        }
        Ok(())
    }

    /// Returns whether the search is over.
    pub fn advance(&mut self, task: &mut Task<'_>, queue: &mut Queue, fuel: &mut i64) -> Result<bool> {
        task.steps.layer.backend.run(
            #[inline(always)]
            || {
                if task.aim.wanted == Wanted::Field {
                    self.spread::<true>(task, queue, fuel)
                } else {
                    self.spread::<false>(task, queue, fuel)
                }
            },
        )
    }

    /// `INWARD` prices the ways *to* the seeds, and otherwise those *from* them.
    #[inline(always)]
    fn spread<const INWARD: bool>(&mut self, task: &mut Task<'_>, queue: &mut Queue, fuel: &mut i64) -> Result<bool> {
        while *fuel > 0 {
            let Some(point) = self.next else {
                if !self.distant.is_empty() {
                    self.admit_distant(queue)?;
                }
                let Some((point, key)) = queue.pop(task.aim.bound >> self.shift) else { return Ok(true) };
                self.next = (key < task.aim.bound).then_some(Point::unpack(point));
                self.followed = 0;
                continue;
            };
            let links = task.steps.layer.links.at::<INWARD>(point).len();
            self.make_room(queue, 8 + links)?;
            self.next = None;
            *fuel -= 1 + links as i64 / 4;
            self.expand::<INWARD>(task, queue, point, links > 0, fuel)?;
        }
        Ok(false)
    }

    #[inline(always)]
    fn expand<const INWARD: bool>(
        &mut self,
        task: &mut Task<'_>,
        queue: &mut Queue,
        point: Point,
        has_links: bool,
        fuel: &mut i64,
    ) -> Result<()> {
        let steps = task.steps;
        let home = self.pages.find(square_of(point)).expect("the point was reached");
        let page = self.pages.get_mut(home);
        let (cost, mark) = (page.costs[slot_of(point)], page.marks[slot_of(point)]);
        if mark & EXPANDED != 0 {
            return Ok(());
        }
        page.marks[slot_of(point)] = mark | EXPANDED;

        let onward = steps.candidates(point) & !(1_u32 << mark) as u8;
        let in_corridor = onward.is_power_of_two() && self.followed < LONGEST_FOLLOW;
        let certain = steps.candidates_are_steps(point);
        for heading in set_bits(onward) {
            let Some((next, step)) = neighbour::<INWARD>(&steps, point, heading, certain) else { continue };
            let page = if square_of(next) == square_of(point) { home } else { self.page(task, next, fuel) };
            if !self.improve(task, page, next, cost + step, opposite(heading) as u8) {
                continue;
            } else if in_corridor {
                self.next = Some(next);
                self.followed += 1;
            } else {
                self.enqueue(task, queue, page, next, cost + step)?;
            }
        }
        if has_links { self.follow_links::<INWARD>(task, queue, point, cost, fuel) } else { Ok(()) }
    }

    #[inline(never)]
    fn follow_links<const INWARD: bool>(
        &mut self,
        task: &mut Task<'_>,
        queue: &mut Queue,
        point: Point,
        cost: Cost,
        fuel: &mut i64,
    ) -> Result<()> {
        let steps = task.steps;
        for (_, next, link) in steps.links::<INWARD>(point) {
            let page = self.page(task, next, fuel);
            if self.improve(task, page, next, cost + link, BY_LINK) {
                self.enqueue(task, queue, page, next, cost + link)?;
            }
        }
        Ok(())
    }

    pub fn cost_at(&self, point: Point) -> Option<Cost> {
        Some(self.pages.get(self.pages.find(square_of(point))?).costs[slot_of(point)]).filter(|&cost| cost != UNREACHED)
    }

    /// The way between a point and the one that it was reached from, with that point; none for a seed.
    #[inline(always)]
    fn way_back<const INWARD: bool>(
        &self,
        steps: &Steps<'_>,
        point: Point,
        cost: Cost,
        mark: u8,
    ) -> Option<(Way, Point)> {
        match mark & !EXPANDED {
            SEED => None,
            BY_LINK => {
                let came_by = |(way, other, link): (Way, Point, Cost)| {
                    (self.cost_at(other)? + link == cost).then_some((way, other))
                };
                if INWARD {
                    steps.links::<false>(point).find_map(came_by)
                } else {
                    steps.links::<true>(point).find_map(came_by)
                }
            }
            back => {
                let back = Heading::from(back);
                Some((Way::Step(if INWARD { back } else { opposite(back) }), steps.layer.layout.next(point, back)?))
            }
        }
    }

    /// Follows the marks from `here` back to an origin. Returns whether it got there.
    pub fn trace(&self, steps: &Steps<'_>, here: &mut Point, trail: &mut Trail, fuel: &mut i64) -> Result<bool> {
        while *fuel > 0 {
            let page = self.pages.get(self.pages.find(square_of(*here)).expect("the point was reached"));
            let (cost, mark) = (page.costs[slot_of(*here)], page.marks[slot_of(*here)]);
            let Some((way, from)) = self.way_back::<false>(steps, *here, cost, mark) else { return Ok(true) };
            trail.push_back(from, way, *here)?;
            *here = from;
            *fuel -= 1;
        }
        Ok(false)
    }

    /// Calls `visit` with each point that a flood reached and its cost; and in a field, its first way toward an end.
    #[inline(always)]
    pub fn for_each_reached<const INWARD: bool>(
        &self,
        steps: &Steps<'_>,
        mut visit: impl FnMut(Point, Cost, Option<Way>) -> Result<()>,
    ) -> Result<()> {
        for number in 0..self.pages.len() {
            let (page, square) = (self.pages.get(number), self.pages.square(number));
            for (y, costs) in page.costs.as_chunks::<PATCH>().0.iter().enumerate() {
                let reached = (0..PATCH).fold(0_u32, |bits, x| bits | u32::from(costs[x] != UNREACHED) << x);
                for x in set_bits(reached) {
                    let point = Point::new(square.x * SIDE + x as i32, square.y * SIDE + y as i32);
                    let way = INWARD.then(|| self.way_back::<true>(steps, point, costs[x], page.marks[y * PATCH + x]));
                    visit(point, costs[x], way.flatten().map(|(way, _)| way))?;
                }
            }
        }
        Ok(())
    }
}

/// The neighbour in one of a point's candidate headings and the cost of the step to it, or if `INWARD` from it.
#[inline(always)]
fn neighbour<const INWARD: bool>(
    steps: &Steps<'_>,
    point: Point,
    heading: Heading,
    certain: bool,
) -> Option<(Point, Cost)> {
    if certain {
        let next = point.moved(heading, 1);
        Some((
            next,
            steps.metric.step(heading) * Cost::from(steps.layer.terrain.cost(if INWARD { point } else { next })),
        ))
    } else if INWARD {
        steps.step_into(point, opposite(heading))
    } else {
        steps.step(point, heading)
    }
}
