//! What the prices of a map come to, for choosing an engine and an estimate.
//!
//! Each square of 32x32 points is counted by itself, and the counts are merged up a [`Pyramid`]. So an edit counts only
//! its own squares again, however many different prices the map has.

use super::pyramid::{Node, Pyramid};
use crate::{
    cost::Price,
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, holds},
    simd::rolled,
};

/// The side of a square.
pub(super) const SIDE: usize = 32;
pub(crate) const MOST_CHEAP_AREAS: usize = 8;

/// The prices of some open points.
#[derive(Clone, Copy)]
pub(super) struct Count {
    cheapest: Price,
    dearest: Price,
    /// A common price, and no more than the number of points that have it.
    ground: Price,
    on_ground: u32,
    open: u32,
}

impl Default for Count {
    fn default() -> Self {
        Self { cheapest: Price::MAX, dearest: 0, ground: 0, on_ground: 0, open: 0 }
    }
}

/// A number that stands for a price, or 0 for a wall. Bytes are counted four times as fast as whole prices.
pub(super) trait PriceCode: Copy + Ord + Default + Into<u32> {
    /// One less, wrapping, which makes a wall the highest.
    fn less_one(self) -> Self;
    fn plus_one(self) -> Self;
}

impl PriceCode for u8 {
    #[inline(always)]
    fn less_one(self) -> Self {
        self.wrapping_sub(1)
    }

    #[inline(always)]
    fn plus_one(self) -> Self {
        self + 1
    }
}

impl PriceCode for u32 {
    #[inline(always)]
    fn less_one(self) -> Self {
        self.wrapping_sub(1)
    }

    #[inline(always)]
    fn plus_one(self) -> Self {
        self + 1
    }
}

impl Count {
    /// Counts one square, in which a value of 1 stands for the price `unit`.
    ///
    /// The ground is the commonest of four guesses: the two extremes, and the first and last open points. On a square
    /// that is mostly even, one of them is all but sure to be right. A wrong ground costs only speed.
    #[inline(always)]
    pub fn of<T: PriceCode>(values: &[T; SIDE * SIDE], unit: Price) -> Self {
        let wall = T::default();
        // The count of a part fits in a byte, which spares widening each comparison.
        let parts = values.as_chunks::<128>().0;
        let having = {
            #[inline(always)]
            |wanted: T| {
                let mut total = 0;
                for part in rolled(parts.len()) {
                    total += u16::from(parts[part].iter().fold(0, |count, &value| count + u8::from(value == wanted)));
                }
                total
            }
        };
        let dearest = values.iter().fold(wall, |dearest, &value| dearest.max(value));
        if dearest == wall {
            return Self::default();
        }
        let cheapest = values.iter().fold(wall.less_one(), |least, &value| least.min(value.less_one())).plus_one();
        let open = (SIDE * SIDE) as u16 - having(wall);
        let mut ground = (open, dearest);
        if cheapest != dearest {
            let mut open_values = values.iter().copied().filter(|&value| value != wall);
            ground.0 = 0;
            let guesses = [Some(cheapest), open_values.next(), open_values.next_back(), Some(dearest)];
            for guess in rolled(guesses.len()).filter_map(|nth| guesses[nth]) {
                if 2 * ground.0 < open {
                    ground = ground.max((having(guess), guess));
                }
            }
        }
        Self {
            cheapest: cheapest.into() * unit,
            dearest: dearest.into() * unit,
            ground: ground.1.into() * unit,
            on_ground: ground.0.into(),
            open: open.into(),
        }
    }

    fn merged(parts: [Self; 4]) -> Self {
        let sharing =
            |ground: Price| parts.iter().filter(|part| part.ground == ground).map(|part| part.on_ground).sum();
        let (on_ground, ground) = parts.iter().map(|part| (sharing(part.ground), part.ground)).fold((0, 0), Ord::max);
        Self {
            cheapest: parts.iter().map(|part| part.cheapest).fold(Price::MAX, Price::min),
            dearest: parts.iter().map(|part| part.dearest).fold(0, Price::max),
            ground,
            on_ground,
            open: parts.iter().map(|part| part.open).sum(),
        }
    }
}

/// A rectangle that holds points that are cheaper than the ground.
#[derive(Clone, Copy, Default)]
pub(crate) struct CheapArea {
    pub points: Rect,
    pub cheapest: Price,
}

#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub cheapest: Price,
    pub dearest: Price,
    /// The *ground* is the commonest price, as far as the census can tell.
    pub ground: Price,
    /// No fewer than the open points that are *odd*, which is to have another price.
    pub odd: usize,
    cheap_areas: [CheapArea; MOST_CHEAP_AREAS],
    /// None if the cheap points are spread over too much of the map to be worth telling apart.
    cheap_count: Option<usize>,
}

impl Summary {
    /// For a map whose open points all have one price.
    pub fn even(price: Price) -> Self {
        let cheap_areas = Default::default();
        Self { cheapest: price, dearest: price, ground: price, odd: 0, cheap_areas, cheap_count: Some(0) }
    }

    /// Rectangles that hold every point that is cheaper than the ground, if a few small ones can.
    pub fn cheap_areas(&self) -> Option<&[CheapArea]> {
        self.cheap_count.map(|count| &self.cheap_areas[..count])
    }

    /// How many steps it takes to cross all the cheap areas, one after another.
    pub fn cheap_span(&self) -> Option<usize> {
        Some(self.cheap_areas()?.iter().map(|area| area.points.width().max(area.points.height())).sum())
    }
}

pub(super) struct Census {
    counts: Pyramid<Count>,
    bounds: Rect,
}

holds!(Census { counts } besides { bounds });

impl Census {
    /// For a map of walls.
    pub fn new(allocator: Allocator, bounds: Rect) -> Result<Self> {
        Ok(Self { counts: Pyramid::new(allocator, bounds.in_squares(SIDE as i32))?, bounds })
    }

    /// Counts the squares that `points` touch again. `count` is given the part of each that is on the map.
    #[inline(always)]
    pub fn update(&mut self, points: Rect, mut count: impl FnMut(Rect) -> Count) {
        let squares = points.in_squares(SIDE as i32);
        for square in squares.points() {
            self.counts.set_leaf(square, count(self.points_under(Node { level: 0, square })));
        }
        self.counts.merge_above(squares, Count::merged);
    }

    fn points_under(&self, node: Node) -> Rect {
        node.leaves().in_cells(SIDE as i32).grown(0, 0, self.bounds)
    }

    /// None if no point is open. `below` gives a bit for each point of a row, from the first, that is open and cheaper
    /// than a price.
    #[inline(always)]
    pub fn summary(&self, below: impl Fn(Point, usize, Price) -> u32) -> Option<Summary> {
        let Count { cheapest, dearest, ground, on_ground, open } = self.counts.get(self.counts.root());
        let mut summary = Summary { cheapest, dearest, odd: (open - on_ground) as usize, ..Summary::even(ground) };
        if cheapest < ground {
            let (nodes, count) = self.cheap_nodes(ground);
            summary.cheap_count = Some(count);
            let mut span_left = self.bounds.width().max(self.bounds.height()) / 2;
            for (area, &node) in summary.cheap_areas.iter_mut().zip(&nodes[..count]) {
                let whole = self.points_under(node);
                let rows = if node.level == 0 { whole.top..whole.bottom } else { 0..0 };
                let mut exact: Option<Rect> = None;
                for y in rows {
                    let bits = below(Point::new(whole.left, y), whole.width(), ground);
                    let Some(last) = bits.checked_ilog2() else { continue };
                    let left = whole.left + bits.trailing_zeros() as i32;
                    let row = Rect { left, top: y, right: whole.left + last as i32 + 1, bottom: y + 1 };
                    exact = Some(exact.map_or(row, |above| above.union(row)));
                }
                *area = CheapArea { points: exact.unwrap_or(whole), cheapest: self.counts.get(node).cheapest };
                let span = area.points.width().max(area.points.height());
                if span > span_left {
                    summary.cheap_count = None;
                    break;
                }
                span_left -= span;
            }
        }
        (open > 0).then_some(summary)
    }

    /// A few nodes that hold every point that is cheaper than `ground`. From the root down, each is replaced with those
    /// of its children that hold any, as long as there is room in the list.
    fn cheap_nodes(&self, ground: Price) -> ([Node; MOST_CHEAP_AREAS], usize) {
        let mut nodes = [self.counts.root(); MOST_CHEAP_AREAS];
        let mut count = 1;
        for level in (1..=self.counts.root().level).rev() {
            let above = count;
            for place in 0..above {
                if nodes[place].level != level {
                    continue;
                }
                let cheap =
                    self.counts.children(nodes[place]).filter(|&child| self.counts.get(child).cheapest < ground);
                let more = cheap.clone().count() - 1;
                if count + more <= MOST_CHEAP_AREAS {
                    std::iter::once(place).chain(count..).zip(cheap).for_each(|(place, child)| nodes[place] = child);
                    count += more;
                }
            }
        }
        (nodes, count)
    }
}
