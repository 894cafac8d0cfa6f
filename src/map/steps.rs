//! The graph that a query walks: each point's successors and predecessors, and what they cost.
//!
//! This is where the layout, walls, barriers, links and the overlay come together. A search that asks only
//! [`Steps`] is right under every rule. [`Patch`](super::Patch) gives the same answers for 256 points at a time.

use super::{
    Cells, Features, Layer, Overlay, Source,
    heights::steep_exits,
    overlay::{Effect, Laid},
    plane::Plane,
};
use crate::{
    cost::{Cost, Metric, Price, STRAIGHT, mean, price_of},
    geometry::{Heading, Point, Rect, STRAIGHT_HEADINGS, opposite, set_bits},
    rules::{CornerRule, Layout, NO, Rules, Site, passage},
};

/// How a path goes from one point to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    /// It may cross a seam.
    Step(Heading),
    /// By the link with this number.
    Link(usize),
}

#[derive(Clone, Copy)]
pub(crate) struct Steps<'a> {
    pub layer: &'a Layer,
    pub(super) overlay: Option<Laid<'a>>,
    /// The lengths of steps.
    pub metric: Metric,
    pub features: Features,
}

impl<'a> Steps<'a> {
    /// With no overlay.
    #[inline(always)]
    pub fn new(layer: &'a Layer) -> Self {
        Self::overlaid(layer, None, None)
    }

    /// The overlay is read as 0 under a unit at `start`.
    #[inline(always)]
    pub fn overlaid(layer: &'a Layer, overlay: Option<Cells<'a>>, start: Option<Point>) -> Self {
        let under = |start: Point| Rect::at(start, layer.rules.unit_width(), layer.rules.unit_height());
        let overlay = overlay.map(|cells| Laid { cells, cleared: start.map(under).unwrap_or_default() });
        Self {
            layer,
            overlay,
            metric: layer.rules.metric(),
            features: layer.features.with(Features::OVERLAY, overlay.is_some()),
        }
    }

    pub fn starting_at(self, start: Point) -> Self {
        Self::overlaid(self.layer, self.overlay.map(|overlay| overlay.cells), Some(start))
    }

    #[inline(always)]
    pub fn has_overlay(&self) -> bool {
        self.overlay.is_some()
    }

    /// Whether a jump search could serve, with no overlay to merge first.
    pub fn is_plain_and_mostly_even(&self) -> bool {
        self.features.is_plain() && self.layer.is_mostly_even()
    }

    /// Whether a step's cost depends on its length alone.
    pub fn costs_follow_length(&self) -> bool {
        self.layer.terrain.is_even() && !self.features.has(Features::OVERLAY | Features::SLOPES)
    }

    /// The highest price that any point can have.
    pub fn dearest(&self) -> Price {
        self.layer.terrain.summary.dearest + if self.has_overlay() { price_of((Overlay::STOP - 1).into()) } else { 0 }
    }

    /// The fuel, beyond the usual unit, for asking about one point and its neighbours. A large unit has all the overlay
    /// under it to read each time.
    #[inline(always)]
    pub fn point_fuel(&self) -> i64 {
        self.overlay.as_ref().map_or(0, |_| Laid::footprint_fuel(self.layer))
    }

    #[inline(always)]
    fn effect(&self, point: Point) -> Effect {
        match &self.overlay {
            Some(overlay) => overlay.effect(self.layer, point),
            None => Effect::default(),
        }
    }

    /// Whether the unit fits at a point of the map.
    #[inline(always)]
    pub fn is_open(&self, point: Point) -> bool {
        self.layer.is_open(point) && self.effect(point).highest != Overlay::WALL
    }

    /// Whether the overlay lets a unit move on from a point.
    #[inline(always)]
    pub fn can_leave(&self, point: Point) -> bool {
        self.effect(point).highest < Overlay::STOP
    }

    /// The price of entering an open point.
    #[inline(always)]
    pub fn price(&self, point: Point) -> Price {
        self.layer.terrain.price(point) + price_of(self.effect(point).added.into())
    }

    #[inline(always)]
    fn site(&self, point: Point) -> Site {
        let [no_exit, no_entry] = &self.layer.barred;
        let barred = |plane: &Plane| plane.get(point).unwrap_or(0);
        Site { no_exit: barred(no_exit), no_entry: barred(no_entry), ..Site::bare(self.is_open(point)) }
    }

    /// The headings in which `point` may have a successor, or looking back, a predecessor. It has none in the others.
    #[inline(always)]
    pub fn candidates(&self, point: Point) -> u8 {
        let layout = &self.layer.layout;
        let walls = self.overlay.as_ref().and_then(|overlay| overlay.only_walls_around(self.layer, point));
        let unwalled = || self.layer.steps_avoiding(point, walls.unwrap_or(0));
        layout.headings(point) & if layout.is_on_seam(point) { 0xFF } else { unwalled() }
    }

    /// Whether no seam, barrier or mark of an overlay, walls aside, touches `point` and its neighbours. Each of its
    /// [candidates](Self::candidates) is then a step, both ways, whose cost is [`Self::bare_cost`].
    #[inline(always)]
    pub fn is_bare(&self, point: Point) -> bool {
        let layer = self.layer;
        if self.features.only_walls_bar_steps() {
            return !layer.layout.is_on_seam(point);
        }
        layer.bounds().padded(-1).contains(point)
            && layer.barred[0].is_blank_around(point)
            && layer.barred[1].is_blank_around(point)
            && self.overlay.as_ref().is_none_or(|overlay| overlay.only_walls_around(layer, point).is_some())
    }

    /// Each point's whole cost, if a step to or from a [bare](Self::is_bare) point is just that times its length.
    #[inline(always)]
    pub fn costs_as_bytes(&self) -> Option<&'a Plane> {
        let terrain = &self.layer.terrain;
        (self.features.has_whole_costs() && !terrain.high.is_present()).then_some(&terrain.low)
    }

    /// The heights of the points, if they have a price.
    #[inline(always)]
    pub fn priced_heights(&self) -> Option<&'a Plane<f32>> {
        self.layer.heights.as_deref().filter(|_| self.features.has(Features::SLOPES))
    }

    /// How far a step rises, or 0 if heights have no price.
    #[inline(always)]
    pub fn rise(&self, from: Point, to: Point) -> f32 {
        self.priced_heights().and_then(|heights| Some(heights.get(to)? - heights.get(from)?)).unwrap_or(0.0)
    }

    /// Whether a step can go from `from` to its neighbour `to`, in a heading that it has. `from` need not be open.
    #[inline(always)]
    pub fn allows(&self, from: Point, heading: Heading, to: Point) -> bool {
        self.has_passage(from, heading, to) && self.can_leave(from)
    }

    #[inline(always)]
    fn has_passage(&self, from: Point, heading: Heading, to: Point) -> bool {
        let start = self.site(from);
        let end = self.site(to);
        let beside = if heading & 1 == 0 { [end; 2] } else { beside(from, heading, to).map(|point| self.site(point)) };
        passage(CornerRule::of(self.layer.rules.moves), heading, start, beside, end) != NO
    }

    /// The cost of a step that is allowed. `from` need not be open.
    #[inline(always)]
    pub fn step_cost(&self, from: Point, heading: Heading, to: Point) -> Cost {
        let entered = self.price(to);
        if self.features.prices_by_entry() {
            return self.metric.at(entered).step(heading);
        }
        let left = if self.features.has(Features::MEAN) && self.is_open(from) { self.price(from) } else { entered };
        self.cost_between(from, heading, to, [left, entered])
    }

    /// The same for a step to or from a point that [is bare](Self::is_bare).
    #[inline(always)]
    pub fn bare_cost(&self, from: Point, heading: Heading, to: Point) -> Cost {
        let terrain = &self.layer.terrain;
        let entered = terrain.price(to);
        if self.features.prices_by_entry() {
            return self.metric.at(entered).step(heading);
        }
        let left = if self.features.has(Features::MEAN) { terrain.price(from) } else { entered };
        self.cost_between(from, heading, to, [left, entered])
    }

    #[inline(never)]
    fn cost_between(&self, from: Point, heading: Heading, to: Point, [left, entered]: [Price; 2]) -> Cost {
        let paid = |price: Price| self.metric.at(price).step(heading) as u32;
        Cost::from(mean(paid(left), paid(entered)) + self.layer.slope_prices.of(self.rise(from, to)))
    }

    /// Where a step leads and what it costs, if there is such a step. `from` need not be open.
    #[inline(never)]
    pub fn step(&self, from: Point, heading: Heading) -> Option<(Point, Cost)> {
        let layout = &self.layer.layout;
        let to = layout.next(from, heading).filter(|_| layout.headings(from) >> heading & 1 != 0)?;
        self.allows(from, heading, to).then(|| (to, self.step_cost(from, heading, to)))
    }

    /// The steps off a blocked point of a field, where a wall in the overlay may be the unit itself. Straight ones are
    /// first.
    pub fn steps_off(self, from: Point) -> impl Iterator<Item = (Heading, Point, Cost)> {
        let mut headings = self.candidates(from);
        if headings != 0 && self.overlay.is_some_and(|overlay| overlay.has_stop(self.layer, from)) {
            headings = 0;
        }
        set_bits(headings & STRAIGHT_HEADINGS).chain(set_bits(headings & !STRAIGHT_HEADINGS)).filter_map(
            move |heading| {
                let to = self.layer.layout.next(from, heading)?;
                self.has_passage(from, heading, to).then(|| (heading, to, self.step_cost(from, heading, to)))
            },
        )
    }

    /// Where a step that arrives in this heading comes from and what it costs, if there is such a step.
    #[inline(never)]
    pub fn step_into(&self, to: Point, heading: Heading) -> Option<(Point, Cost)> {
        let from = self.layer.layout.next(to, opposite(heading)).filter(|&from| self.is_open(from))?;
        self.step(from, heading).map(|(_, cost)| (from, cost))
    }

    /// The links that work and leave `point`, or if `INWARD` lead to it: each with its other end and its cost.
    #[inline(always)]
    pub fn links<const INWARD: bool>(&self, point: Point) -> impl Iterator<Item = (Way, Point, Cost)> {
        self.layer.links.at::<INWARD>(point).filter_map(|number| {
            let link = self.layer.links.list[number];
            (self.is_open(link.from) && self.is_open(link.to) && self.can_leave(link.from)).then(|| {
                let cost = Cost::from(self.price(link.to)) + STRAIGHT * Cost::from(link.extra_cost);
                (Way::Link(number), if INWARD { link.from } else { link.to }, cost)
            })
        })
    }

    /// The successors of `point`, or if `inward` its predecessors, that are not next to it in the array: those across
    /// a seam, and those by a link.
    pub fn leaps(&self, point: Point, inward: bool) -> impl Iterator<Item = (Way, Point, Cost)> {
        let seams = self.layer.layout.headings_across_seams(point).filter_map(move |out| {
            let heading = if inward { opposite(out) } else { out };
            let (other, cost) = if inward { self.step_into(point, heading) } else { self.step(point, heading) }?;
            Some((Way::Step(heading), other, cost))
        });
        let arriving = inward.then(|| self.links::<true>(point));
        let leaving = (!inward).then(|| self.links::<false>(point));
        OutOfLine(seams.chain(arriving.into_iter().flatten()).chain(leaving.into_iter().flatten()))
    }
}

/// An iterator whose many users share one copy of its code.
struct OutOfLine<I>(I);

impl<I: Iterator> Iterator for OutOfLine<I> {
    type Item = I::Item;

    #[inline(never)]
    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}

/// The two other points of the square that a diagonal step crosses, in the order that [`passage`] wants.
#[inline(always)]
fn beside(from: Point, heading: Heading, to: Point) -> [Point; 2] {
    let along_row = Point::new(to.x, from.y);
    let along_column = Point::new(from.x, to.y);
    if heading & 2 == 0 { [along_row, along_column] } else { [along_column, along_row] }
}

/// A bit for each heading from `goal` to a cell from which a unit of one cell could step onto it, were it open.
pub(crate) fn approaches(source: &Source<'_>, rules: &Rules, layout: &Layout, goal: Point) -> u8 {
    let site = |cell: Point| {
        let byte = usize::from(source.cells.at(cell));
        let [no_exit, no_entry] = layout.barred_headings(cell, rules.barriers[byte]);
        let steep = source.heights.filter(|_| rules.slopes.have_limit());
        let no_exit = no_exit | steep.map_or(0, |heights| steep_exits(heights, rules.slopes, layout, cell));
        Site { no_exit, no_entry, ..Site::bare(cell == goal || rules.costs[byte] != 0) }
    };
    let can_step_back = |&outward: &Heading| {
        let heading = opposite(outward);
        layout.next(goal, outward).is_some_and(|from| {
            passage(CornerRule::of(rules.moves), heading, site(from), beside(from, heading, goal).map(site), site(goal))
                != NO
        })
    };
    set_bits(layout.headings(goal)).filter(can_step_back).fold(0, |mask, outward| mask | 1 << outward)
}
