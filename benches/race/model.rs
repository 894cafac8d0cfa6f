//! The rules of movement, stated apart from the library so that they can judge its answers.

use crate::maps::{
    map::{FENCE_TO_EAST, FLOOR, LEDGE_TO_NORTH, Map, STEPS, WALL, moved},
    query::Query,
};
use gridwave::{Barrier, Diagonal, Direction, Grid, Link, Moves, Overlay, Point, Rules};
use std::{array, f64::consts::SQRT_2};

/// A kind of unit. The model knows sizes above 1, wrap-around and barriers only one at a time, and one hex layout.
#[derive(Clone, Copy)]
pub struct Unit {
    pub moves: Moves,
    pub diagonal: Diagonal,
    pub size: i32,
    pub wraps_x: bool,
    pub heeds_barriers: bool,
}

impl Unit {
    pub const FOUR: Self =
        Self { moves: Moves::Four, diagonal: Diagonal::Sqrt2, size: 1, wraps_x: false, heeds_barriers: false };
    pub const EIGHT: Self = Self { moves: Moves::Eight, ..Self::FOUR };
    pub const DIAGONAL_ONE: Self = Self { diagonal: Diagonal::One, ..Self::EIGHT };
    pub const HEX: Self = Self { moves: Moves::HexOddRows, ..Self::FOUR };
    pub const WRAPPING: Self = Self { wraps_x: true, ..Self::EIGHT };
    pub const FENCED: Self = Self { heeds_barriers: true, ..Self::EIGHT };

    pub fn cost(self, byte: u8) -> u8 {
        match if self.heeds_barriers { byte & !(FENCE_TO_EAST | LEDGE_TO_NORTH) } else { byte } {
            FLOOR => 1,
            WALL => 0,
            cost => cost,
        }
    }
}

/// Whose cost a step pays.
#[derive(Clone, Copy)]
pub enum Charge {
    /// gridwave's rule.
    CellEntered,
    /// gridwave's rule, walked backward from a goal.
    CellLeft,
    /// JPSW's rule.
    MeanOfCellsTouched,
}

/// The steps of [`Moves::HexOddRows`], from an even row and from an odd one.
const HEX_STEPS: [[(i32, i32); 6]; 2] =
    [[(1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)], [(1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)]];
const FOUR_STEPS: [(i32, i32); 4] = [STEPS[0], STEPS[2], STEPS[4], STEPS[6]];

/// A map as one kind of unit sees it.
pub struct Model<'a> {
    pub map: &'a Map,
    pub unit: Unit,
    pub rules: Rules,
    pub overlay: Option<&'a [u8]>,
    has_terrain: bool,
    cheapest: f64,
    charge: Charge,
    /// The cost of entering each cell, or 0 where the unit does not fit.
    entry: Vec<u16>,
    /// Sorted by where they start.
    links: Vec<Link>,
    /// For each cell, whether a link starts there; empty until links are given.
    has_link: Vec<bool>,
}

impl<'a> Model<'a> {
    pub fn new(map: &'a Map, unit: Unit) -> Self {
        let costs: [u8; 256] = array::from_fn(|byte| unit.cost(byte as u8));
        let entry_at = |corner: Point| {
            let square = (0..unit.size).flat_map(|dy| (0..unit.size).map(move |dx| moved(corner, (dx, dy))));
            let mut under = square.map(|point| u16::from(costs[usize::from(map.at(point))]));
            under.try_fold(0, |dearest, cost| (cost > 0).then_some(cost.max(dearest))).unwrap_or(0)
        };
        let entry: Vec<u16> = match unit.size {
            1 => map.bytes.iter().map(|&byte| costs[usize::from(byte)].into()).collect(),
            _ => map.points().map(entry_at).collect(),
        };
        let has_terrain = map.bytes.iter().any(|&byte| byte > WALL);
        let mut rules = Rules::default().moves(unit.moves).diagonal(unit.diagonal).agent_size(unit.size as u32);
        rules = rules.wrap_x(unit.wraps_x);
        if has_terrain {
            rules = rules.costs(costs);
        }
        if unit.heeds_barriers {
            rules = rules.barriers(array::from_fn(|byte| barrier(byte as u8)));
        }
        Self {
            map,
            unit,
            rules,
            overlay: None,
            has_terrain,
            cheapest: entry.iter().copied().filter(|&cost| cost > 0).min().map_or(1.0, f64::from),
            charge: Charge::CellEntered,
            entry,
            links: Vec::new(),
            has_link: Vec::new(),
        }
    }

    pub fn with_links(mut self, mut links: Vec<Link>) -> Self {
        links.sort_by_key(|link| self.map.index(link.from));
        self.has_link = vec![false; self.map.area()];
        links.iter().for_each(|link| self.has_link[self.map.index(link.from)] = true);
        Self { links, ..self }
    }

    /// For a unit of one cell, and an overlay with no stops.
    pub fn with_overlay(mut self, overlay: &'a [u8]) -> Self {
        for (entry, &added) in self.entry.iter_mut().zip(overlay) {
            *entry = if *entry == 0 || added == Overlay::WALL { 0 } else { *entry + u16::from(added) };
        }
        Self { overlay: Some(overlay), ..self }
    }

    pub fn charging(self, charge: Charge) -> Self {
        Self { charge, ..self }
    }

    pub fn grid(&self) -> Grid {
        let mut grid = Grid::new(&self.map.cells(), &self.rules).expect("memory for a grid");
        if !self.links.is_empty() {
            grid.set_links(0, &self.links).expect("valid links");
        }
        grid
    }

    /// Whether every step is to one of four neighbours and costs 1.
    pub fn suits_bfs(&self) -> bool {
        let has_extras = self.has_terrain || self.unit.wraps_x || self.overlay.is_some() || self.is_linked();
        self.unit.moves == Moves::Four && self.unit.size == 1 && !has_extras
    }

    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub fn is_linked(&self) -> bool {
        !self.links.is_empty()
    }

    pub fn fits(&self, point: Point) -> bool {
        self.map.contains(point) && self.entry[self.map.index(point)] > 0
    }

    fn entry(&self, point: Point) -> f64 {
        self.entry[self.map.index(point)].into()
    }

    /// The points one step away, whether or not the unit fits there.
    #[inline]
    pub fn neighbours(&self, here: Point) -> impl Iterator<Item = Point> {
        let steps: &[(i32, i32)] = match self.unit.moves {
            Moves::Four => &FOUR_STEPS,
            Moves::HexOddRows => &HEX_STEPS[here.y as usize % 2],
            _ => &STEPS,
        };
        steps.iter().map(move |&step| match moved(here, step) {
            Point { x: -1, y } if self.unit.wraps_x => Point::new(self.map.width - 1, y),
            Point { x, y } if self.unit.wraps_x && x == self.map.width => Point::new(0, y),
            next => next,
        })
    }

    /// Where each link from a point leads, and at what cost.
    #[inline]
    pub fn links_from(&self, here: Point) -> impl Iterator<Item = (Point, f64)> {
        let index = self.map.index(here);
        let first = match self.has_link.get(index) {
            Some(true) => self.links.partition_point(|link| self.map.index(link.from) < index),
            _ => self.links.len(),
        };
        let leaving = self.links[first..].iter().take_while(move |link| link.from == here);
        leaving
            .filter(|link| self.fits(link.to))
            .map(|link| (link.to, self.entry(link.to) + f64::from(link.extra_cost)))
    }

    /// The cost of a step to a neighbour where the unit fits; infinite if a corner or a barrier forbids it.
    #[inline]
    pub fn step(&self, from: Point, to: Point) -> f64 {
        let beside = [Point::new(from.x, to.y), Point::new(to.x, from.y)];
        let is_diagonal = from.x != to.x && from.y != to.y;
        let clears_corners = match self.unit.moves {
            Moves::Eight if is_diagonal => self.fits(beside[0]) && self.fits(beside[1]),
            Moves::EightCutCorners if is_diagonal => self.fits(beside[0]) || self.fits(beside[1]),
            _ => true,
        };
        // For a straight step, both ways round are the step itself.
        let barred = |middle: &Point| self.bars(from, *middle) || self.bars(*middle, to);
        if !clears_corners || (self.unit.heeds_barriers && beside.iter().any(barred)) {
            return f64::INFINITY;
        }
        let cost = match self.charge {
            Charge::CellEntered => self.entry(to),
            Charge::CellLeft => self.entry(from),
            Charge::MeanOfCellsTouched => {
                [from, to, beside[0], beside[1]].map(|p| self.entry(p)).iter().sum::<f64>() / 4.0
            }
        };
        if is_diagonal { cost * self.diagonal_length() } else { cost }
    }

    /// Whether a fence or a ledge stops a straight step.
    fn bars(&self, from: Point, to: Point) -> bool {
        match (to.x - from.x, to.y - from.y) {
            (1, 0) => self.map.at(from) & FENCE_TO_EAST != 0,
            (-1, 0) => self.map.at(to) & FENCE_TO_EAST != 0,
            (0, -1) => self.map.at(from) & LEDGE_TO_NORTH != 0,
            _ => false,
        }
    }

    /// The length of a move along both axes, which takes two steps under 4-way rules.
    fn diagonal_length(&self) -> f64 {
        match (self.unit.moves, self.unit.diagonal) {
            (Moves::Four, _) => 2.0,
            (Moves::HexOddRows, _) | (_, Diagonal::One) => 1.0,
            _ => SQRT_2,
        }
    }

    /// The usual estimate of A*, to any point within `radius` of the goal. With links it would overshoot, so it is 0.
    #[inline]
    pub fn estimate(&self, from: Point, goal: Point, radius: i32) -> f64 {
        if self.is_linked() {
            return 0.0;
        }
        let across = (from.x - goal.x).abs();
        let across = if self.unit.wraps_x { across.min(self.map.width - across) } else { across };
        let dx = (across - radius).max(0);
        let dy = ((from.y - goal.y).abs() - radius).max(0);
        let length = if self.unit.moves == Moves::HexOddRows {
            let half_cells = (2 * (from.x - goal.x) + from.y % 2 - goal.y % 2).abs();
            f64::from(dy + (half_cells - dy).max(0) / 2)
        } else {
            f64::from(dx.max(dy)) + (self.diagonal_length() - 1.0) * f64::from(dx.min(dy))
        };
        // The slight excess breaks ties toward the goal.
        length * self.cheapest * (1.0 + 1e-9)
    }

    /// Whether a unit that may not cut corners can slide straight between two points.
    pub fn sees(&self, a: Point, b: Point) -> bool {
        let dx = b.x - a.x;
        let dy = b.y - a.y;
        let swept = |x: i32, y: i32| (dx * (y - a.y) - dy * (x - a.x)).abs() < dx.abs() + dy.abs();
        (a.y.min(b.y)..=a.y.max(b.y))
            .all(|y| (a.x.min(b.x)..=a.x.max(b.x)).all(|x| !swept(x, y) || self.fits(Point::new(x, y))))
    }

    /// The cost of the cheapest step or link from one point to another; infinite if there is none.
    pub fn hop(&self, from: Point, to: Point) -> f64 {
        let step = self.neighbours(from).find(|&next| next == to && self.fits(to)).map(|_| self.step(from, to));
        let links = self.links_from(from).filter(|&(next, _)| next == to).map(|(_, cost)| cost);
        links.chain(step).fold(f64::INFINITY, f64::min)
    }

    /// Panics unless `points` is a legal path for the query at this cost, or is empty and the cost infinite.
    pub fn check_path(&self, points: &[Point], query: Query, cost: f64) {
        if cost.is_infinite() {
            return assert!(points.is_empty(), "{query:?} has no path");
        }
        check_ends(points, query);
        check_cost(points.windows(2).map(|pair| self.hop(pair[0], pair[1])).sum(), cost);
    }

    /// Panics unless `points` joins the query's ends by clear lines of sight.
    pub fn check_waypoints(&self, points: &[Point], query: Query) {
        check_ends(points, query);
        assert!(points.windows(2).all(|pair| self.sees(pair[0], pair[1])), "{query:?} crosses a wall");
    }
}

fn barrier(byte: u8) -> Barrier {
    let fence = if byte & FENCE_TO_EAST != 0 { Barrier::thin_wall(Direction::East) } else { Barrier::NONE };
    if byte & LEDGE_TO_NORTH != 0 { fence | Barrier::no_exit(Direction::North) } else { fence }
}

fn check_ends(points: &[Point], query: Query) {
    assert_eq!((points.first(), points.last()), (Some(&query.start), Some(&query.goal)), "the path's ends");
}

#[track_caller]
pub fn check_cost(found: f64, right: f64) {
    assert!(found == right || (found / right - 1.0).abs() < 1e-6, "the cost is {found} but should be {right}");
}
