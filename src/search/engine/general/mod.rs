//! The general search: A* a point at a time. It knows the world only through [`Steps`] and the
//! [`Task`], and so answers every query under every rule. It is also the quickest in one-cell corridors.
//!
//! Points leave the [`Queue`] only nearly in order, so it ends only once no bucket can beat the bound. A point in a
//! corridor hands straight on to its one new neighbour, which then needs neither an estimate nor the queue.

mod page;
mod results;

use super::{expansions, queue::Queue};
use crate::{
    cost::{Cost, STRAIGHT},
    error::Result,
    geometry::{Heading, Point, Rect, opposite, set_bits},
    map::{PATCH, Steps},
    memory::{Allocator, Reservation, holds},
    search::{
        pages::Pages,
        task::{Task, Wanted},
    },
};
use page::{Arrival, BY_LINK, Counted, EXPANDED, Page, SEED, UNREACHED, WAY_BACK};

const SIDE: i32 = PATCH as i32;
/// How far a corridor is followed before its end takes its turn in the queue.
const LONGEST_FOLLOW: i64 = 24;
const LINKS_PER_FUEL: i64 = 4;

/// Where a point's state is kept.
#[derive(Clone, Copy)]
struct Place {
    page: usize,
    slot: usize,
}

/// What a step in each heading adds to a slot that is not on the edge of its page.
const OFFSETS: [isize; 8] = [1, 17, 16, 15, -1, -17, -16, -15];

pub(super) struct General {
    pages: Pages<Page>,
    /// A point that has left the queue but has not been expanded, for want of memory.
    next: Option<Point>,
    /// Whether some point has just been expanded too often.
    must_sort: bool,
    /// Where the map's top-left point lies in the first page.
    offset: Point,
}

holds!(General { pages } besides { next, must_sort, offset });

impl General {
    pub fn new(allocator: Allocator) -> Self {
        Self { pages: Pages::new(allocator), next: None, must_sort: false, offset: Point::default() }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, bounds: Rect) -> Result<()> {
        let squares = (bounds.width() / PATCH + 2) * (bounds.height() / PATCH + 2);
        self.pages.reserve(reservation, squares, squares)
    }

    /// Lays the pages out so that `centre` is in the middle of one, which keeps most short searches inside it.
    pub fn begin(&mut self, task: &Task<'_>, centre: Point, queue: &mut Queue) -> Result<()> {
        let layer = task.steps.layer;
        let cheapest = layer.cheapest_metric().straight;
        let width = match task.state.wanted {
            // No step is cheaper than such a bucket is wide, so a flood takes points from it at their final costs.
            Wanted::Range => cheapest,
            // Two keys can differ by one step's length however dear the ground is. A wider bucket would mix them.
            _ if task.steps.metric.diagonal.is_multiple_of(STRAIGHT) => cheapest.min(STRAIGHT),
            // Diagonals of the square root of 2 bring keys closer, so the bucket is four times finer.
            _ => cheapest.min(STRAIGHT) / 4,
        };
        self.next = None;
        self.must_sort = false;
        self.offset = Point::new((SIDE / 2 - centre.x) & (SIDE - 1), (SIDE / 2 - centre.y) & (SIDE - 1));
        self.pages.reset(layer.bounds().moved_by(self.offset).in_squares(SIDE))?;
        let estimate = &task.state.estimate;
        queue.reset(
            estimate.at(estimate.all(), task.state.origins.all().first().map_or(centre, |origin| origin.point)),
            width,
            layer.terrain.summary.ground.into(),
        )
    }

    /// Makes sure that `more` points can be reached, so that no expansion fails halfway.
    #[inline(always)]
    fn make_room(&mut self, queue: &mut Queue, more: usize) -> Result<()> {
        self.pages.make_room(more)?;
        queue.reserve(more)
    }

    #[inline(always)]
    fn square_of(&self, point: Point) -> Point {
        Point::new((point.x + self.offset.x) >> SIDE.ilog2(), (point.y + self.offset.y) >> SIDE.ilog2())
    }

    #[inline(always)]
    fn slot_of(&self, point: Point) -> usize {
        let Point { x, y } = point.plus(self.offset);
        ((y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) as usize
    }

    #[inline(always)]
    fn top_left(&self, square: Point) -> Point {
        Point::new(square.x * SIDE, square.y * SIDE).minus(self.offset)
    }

    #[inline(always)]
    fn find(&self, point: Point) -> Option<Place> {
        Some(Place { page: self.pages.find(self.square_of(point))?, slot: self.slot_of(point) })
    }

    /// As [`Self::find`], but adds the page if there is none.
    #[inline(always)]
    fn place(&mut self, task: &mut Task<'_>, point: Point) -> Place {
        let page = self.pages.find(self.square_of(point));
        Place { page: page.unwrap_or_else(|| self.add_page(task, self.square_of(point))), slot: self.slot_of(point) }
    }

    #[inline(never)]
    fn add_page(&mut self, task: &mut Task<'_>, square: Point) -> usize {
        let top_left = self.top_left(square);
        let number = self.pages.add(square);
        let page = self.pages.get_mut(number);
        page.costs.fill(UNREACHED);
        page.marks.fill(0);
        page.ends = task.ends_in(top_left).unwrap_or_default();
        page.beacons = task.state.estimate.shortlist(top_left);
        number
    }

    pub fn seed(&mut self, task: &mut Task<'_>, queue: &mut Queue, point: Point, cost: Cost) -> Result<()> {
        self.make_room(queue, 1)?;
        self.reach(task, queue, Arrival { point, cost, mark: SEED })
    }

    /// Records and queues an arrival, unless one as cheap is known.
    #[inline(never)]
    fn reach(&mut self, task: &mut Task<'_>, queue: &mut Queue, arrival: Arrival) -> Result<()> {
        let place = self.place(task, arrival.point);
        let page = self.pages.get_mut(place.page);
        if arrival.cost >= page.costs[place.slot] {
            return Ok(());
        }
        page.admit(task, place.slot, arrival).map_or(Ok(()), |key| queue.push(key, arrival.point, arrival.cost))
    }

    /// Returns whether the search is over.
    #[inline(never)]
    pub fn advance(&mut self, task: &mut Task<'_>, queue: &mut Queue, fuel: &mut i64) -> Result<bool> {
        let steps = task.steps;
        let point_fuel = steps.point_fuel();
        while *fuel > 0 {
            if self.must_sort {
                let estimate = &task.state.estimate;
                queue.sort_bucket(&|point, cost| cost + estimate.at(estimate.all(), point), fuel)?;
                self.must_sort = false;
            }
            let Some(point) = self.next.take().or_else(|| queue.pop(task.state.bound).map(|(point, _)| point)) else {
                return Ok(true);
            };
            let links = steps.layer.links.count(point, false);
            self.make_room(queue, 8 + links).inspect_err(|_| self.next = Some(point))?;
            *fuel -= (1 + links as i64 / LINKS_PER_FUEL) * (1 + point_fuel);

            let place = self.find(point).expect("the point was reached");
            let page = self.pages.get_mut(place.page);
            let mark = page.marks[place.slot];
            let arrival = Arrival { point, cost: page.costs[place.slot], mark: mark & WAY_BACK };
            let is_outdone = || arrival.cost + task.state.estimate.at(page.beacons, point) >= task.state.bound;
            if mark & EXPANDED != 0 || task.state.best.is_some() && is_outdone() {
                continue;
            }
            let (counted, too_often) = Counted::counted(mark.into());
            page.marks[place.slot] = counted as u8 | EXPANDED;
            self.must_sort = too_often;
            expansions::note(point);
            if links > 0 {
                self.take_links(task, queue, arrival)?;
            }
            if let Some((arrival, page, onward)) = self.follow_corridor(&steps, task, arrival, place.page, fuel) {
                self.expand(&steps, task, queue, (arrival, page), onward)?;
            }
            task.goals.pay(fuel);
        }
        Ok(false)
    }

    /// While a point has just one way on, takes that way and counts the next point as expanded. It gives the point
    /// where that stops, with its page and its headings, or nothing if the corridor leads nowhere more cheaply.
    #[inline(always)]
    fn follow_corridor(
        &mut self,
        steps: &Steps<'_>,
        task: &mut Task<'_>,
        mut here: Arrival,
        mut number: usize,
        fuel: &mut i64,
    ) -> Option<(Arrival, usize, u8)> {
        for followed in 0.. {
            // The way back is left out. A mark that is no heading shifts its bit out of the byte, and leaves none out.
            let onward = steps.candidates(here.point) & !(1_u32 << here.mark) as u8;
            if !onward.is_power_of_two() || followed == LONGEST_FOLLOW {
                return (onward != 0).then_some((here, number, onward));
            }
            let next = here.step(steps, onward.trailing_zeros() as usize)?;
            let has_links = steps.layer.links.count(next.point, false) > 0;
            let Some(place) = self.find(next.point).filter(|_| !has_links) else { return Some((here, number, onward)) };
            let page = self.pages.get_mut(place.page);
            if next.cost >= page.costs[place.slot] || next.cost > task.state.limit {
                return None;
            }
            page.record(task, place.slot, Arrival { mark: next.mark | EXPANDED, ..next });
            expansions::note(next.point);
            here = next;
            number = place.page;
            // A point of a corridor takes half the time of one from the queue.
            *fuel -= (followed & 1) + steps.point_fuel();
        }
        None
    }

    /// Away from the edge of its page and from every rule but walls and terrain, a point's neighbours are all at
    /// hand. A first loop, with no branch on the costs, finds those that get cheaper, and a second records them. So the
    /// CPU mispredicts once, on how many there are, and not once for each neighbour.
    #[inline(always)]
    fn expand(
        &mut self,
        steps: &Steps<'_>,
        task: &mut Task<'_>,
        queue: &mut Queue,
        (here, number): (Arrival, usize),
        onward: u8,
    ) -> Result<()> {
        let slot = self.slot_of(here.point);
        // Neither the first nor the last of its row or column.
        let inner = |place: usize| (place + 1) % PATCH > 1;
        if !(inner(slot) & inner(slot / PATCH) && steps.is_bare(here.point)) {
            for heading in set_bits(onward) {
                if let Some(arrival) = here.step(steps, heading) {
                    self.reach(task, queue, arrival)?;
                }
            }
            return Ok(());
        }
        let page = self.pages.get_mut(number);
        let beside = |heading: Heading| slot.wrapping_add_signed(OFFSETS[heading & 7]) % (PATCH * PATCH);
        let mut costs = [0; 8];
        let mut better = 0_u8;
        let bytes = steps.costs_as_bytes();
        for heading in set_bits(onward) {
            costs[heading & 7] = match bytes.and_then(|bytes| bytes.get(here.point.moved(heading, 1))) {
                Some(whole) => here.cost + Cost::from(whole) * steps.metric.step(heading),
                None => here.bare_step(steps, heading).cost,
            };
            better |= u8::from(costs[heading & 7] < page.costs[beside(heading)]) << heading;
        }
        for heading in set_bits(better) {
            let arrival = Arrival {
                point: here.point.moved(heading, 1),
                cost: costs[heading & 7],
                mark: opposite(heading) as u8,
            };
            if let Some(key) = page.admit(task, beside(heading), arrival) {
                queue.push(key, arrival.point, arrival.cost)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn take_links(&mut self, task: &mut Task<'_>, queue: &mut Queue, here: Arrival) -> Result<()> {
        let steps = task.steps;
        let mut arrivals = steps.links::<false>(here.point).map(|(_, point, link)| Arrival {
            point,
            cost: here.cost + link,
            mark: BY_LINK,
        });
        arrivals.try_for_each(|arrival| self.reach(task, queue, arrival))
    }
}
