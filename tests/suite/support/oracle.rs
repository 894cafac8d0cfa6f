//! A slow and plain model of the header's rules, which shares no code with the library, and checks of answers
//! against it. Each check returns what is wrong as text.

use std::{cmp::Reverse, collections::BinaryHeap};

/// (x, y)
pub type Cell = (i32, i32);
pub type Verdict = Result<(), String>;

/// Clockwise from east, with y down.
pub const STEPS: [Cell; 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
/// Sums are kept as integers so that equal costs are equal, on a finer scale than the library's.
const ONE: u64 = 1 << 30;
const ROOT_TWO: u64 = 1_518_500_250;
/// How far the library's root of two may move a cost, relative to it.
const SLACK: f64 = 1e-9;

macro_rules! ensure {
    ($holds:expr, $($complaint:tt)+) => {
        if !$holds {
            return Err(format!($($complaint)+));
        }
    };
}

/// The fields of `gw_rules`, with the header's numbers for `moves`.
#[derive(Clone, Debug)]
pub struct Unit {
    pub moves: u32,
    pub diagonal_one: bool,
    pub size: u32,
    pub costs: [u8; 256],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Form {
    #[default]
    Cells,
    Turns,
    Smooth,
}

#[derive(Clone, Debug, Default)]
pub struct Question {
    pub start: Cell,
    pub goals: Vec<Cell>,
    /// Asked through a nearest-goal function, which passes over blocked goals.
    pub nearest: bool,
    pub closest: bool,
    pub leave: bool,
    pub limit: Option<f64>,
    pub form: Form,
}

/// The header's numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Found = 0,
    NoPath = 1,
    StartBlocked = 3,
    GoalBlocked = 4,
    Partial = 5,
    TooFar = 6,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub status: Status,
    pub points: Vec<Cell>,
    pub cost: f64,
    pub goal: Option<usize>,
}

/// A map as one kind of unit sees it.
#[derive(Clone)]
pub struct Model {
    pub width: i32,
    pub height: i32,
    moves: u32,
    diagonal: u64,
    entry: Vec<u8>,
}

fn near(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= a.min(b) * SLACK
}

/// A cost within rounding of the limit may count as beyond it only if it truly is.
fn under_either_rounding(limit: Option<f64>, check: impl Fn(f64) -> Verdict) -> Verdict {
    let limit = limit.unwrap_or(f64::MAX);
    check((limit * (1.0 + SLACK)).min(f64::MAX)).or_else(|complaint| check(limit.min(f64::MAX)).or(Err(complaint)))
}

fn step_between(from: Cell, to: Cell) -> Cell {
    (to.0 - from.0, to.1 - from.1)
}

/// The ends of a path of cells, and the points where its direction changes.
pub fn turns(cells: &[Cell]) -> Vec<Cell> {
    let kept = |&i: &usize| {
        i == 0 || i + 1 == cells.len() || step_between(cells[i - 1], cells[i]) != step_between(cells[i], cells[i + 1])
    };
    (0..cells.len()).filter(kept).map(|i| cells[i]).collect()
}

impl Model {
    /// `cells` is row-major with no gaps.
    pub fn new(cells: &[u8], width: i32, height: i32, unit: &Unit) -> Self {
        let size = unit.size.clamp(1, 1 << 20) as i32;
        let entry = |x: i32, y: i32| {
            if x + size > width || y + size > height {
                return 0;
            }
            let square = (y..y + size).flat_map(|y| (x..x + size).map(move |x| (y * width + x) as usize));
            let mut costs = square.map(|at| unit.costs[usize::from(cells[at])]);
            costs.try_fold(0, |dearest, cost| (cost != 0).then_some(cost.max(dearest))).unwrap_or(0)
        };
        let entry = (0..width * height).map(|at| entry(at % width, at / width)).collect();
        Self { width, height, moves: unit.moves, diagonal: if unit.diagonal_one { ONE } else { ROOT_TWO }, entry }
    }

    pub fn index(&self, (x, y): Cell) -> usize {
        (y * self.width + x) as usize
    }

    pub fn contains(&self, (x, y): Cell) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// The cost of entering a point; 0 where the unit does not fit.
    pub fn entry(&self, cell: Cell) -> u8 {
        if self.contains(cell) { self.entry[self.index(cell)] } else { 0 }
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.entry(cell) != 0
    }

    /// The scaled cost of a legal step. Whether `from` is open is the caller's business.
    fn step(&self, from: Cell, to: Cell) -> Option<u64> {
        let entry = u64::from(self.entry(to));
        match step_between(from, to) {
            _ if entry == 0 => None,
            (-1 | 1, 0) | (0, -1 | 1) => Some(entry * ONE),
            (-1 | 1, -1 | 1) if self.moves != 0 => {
                let open_sides = u32::from(self.is_open((from.0, to.1))) + u32::from(self.is_open((to.0, from.1)));
                (open_sides + self.moves >= 3).then_some(entry * self.diagonal)
            }
            _ => None,
        }
    }

    fn dijkstra(&self, sources: impl Iterator<Item = Cell>, inward: bool) -> Vec<f64> {
        let mut best = vec![u64::MAX; self.entry.len()];
        let mut waiting = BinaryHeap::new();
        for source in sources {
            best[self.index(source)] = 0;
            waiting.push(Reverse((0, source)));
        }
        while let Some(Reverse((cost, here))) = waiting.pop() {
            if cost > best[self.index(here)] {
                continue;
            }
            for next in STEPS.iter().map(|step| (here.0 + step.0, here.1 + step.1)).filter(|&next| self.is_open(next)) {
                let Some(step) = (if inward { self.step(next, here) } else { self.step(here, next) }) else { continue };
                if cost + step < best[self.index(next)] {
                    best[self.index(next)] = cost + step;
                    waiting.push(Reverse((cost + step, next)));
                }
            }
        }
        let real = |(cost, &entry): (u64, &u8)| {
            if cost == u64::MAX || entry == 0 { f64::INFINITY } else { cost as f64 / ONE as f64 }
        };
        best.into_iter().zip(&self.entry).map(real).collect()
    }

    /// The cost from `start` to each point, or infinity. A blocked start is left by one step, and is not reached.
    pub fn outward(&self, start: Cell) -> Vec<f64> {
        self.dijkstra([start].into_iter(), false)
    }

    /// The cost from each point to its nearest open goal, or infinity.
    pub fn inward(&self, goals: &[Cell]) -> Vec<f64> {
        self.dijkstra(goals.iter().copied().filter(|&goal| self.is_open(goal)), true)
    }

    /// Whether the unit can slide between the points, entering nothing dearer than `dearest`.
    pub fn slides(&self, from: Cell, to: Cell, dearest: u8) -> bool {
        let (dx, dy) = step_between(from, to);
        let passable = |cell: Cell| self.is_open(cell) && (cell == from || self.entry(cell) <= dearest);
        if dx.abs() == dy.abs() && self.moves >= 2 {
            let along = |steps: i32| (from.0 + steps * dx.signum(), from.1 + steps * dy.signum());
            return self.is_open(from)
                && (1..=dx.abs()).all(|n| passable(along(n)) && self.step(along(n - 1), along(n)).is_some());
        }
        // Separating axes: the swept square misses a point's square only if x, y or the line's normal parts them.
        let overlaps = |&(x, y): &Cell| {
            let across = i64::from(x - from.0) * i64::from(dy) - i64::from(y - from.1) * i64::from(dx);
            across.abs() < i64::from(dx.abs() + dy.abs()).max(1)
        };
        (from.1.min(to.1)..=from.1.max(to.1))
            .flat_map(|y| (from.0.min(to.0)..=from.0.max(to.0)).map(move |x| (x, y)))
            .filter(overlaps)
            .all(passable)
    }

    fn judge(&self, start: Cell, goal: Cell, linked: impl FnOnce() -> bool) -> Status {
        match (self.is_open(start), self.is_open(goal)) {
            (false, _) => Status::StartBlocked,
            (_, false) => Status::GoalBlocked,
            _ if linked() => Status::Found,
            _ => Status::NoPath,
        }
    }

    pub fn line_of_sight(&self, start: Cell, goal: Cell) -> Status {
        self.judge(start, goal, || self.slides(start, goal, u8::MAX))
    }

    /// `outward` is [`Self::outward`] from `start`.
    pub fn connected(&self, start: Cell, goal: Cell, outward: &[f64]) -> Status {
        self.judge(start, goal, || outward[self.index(goal)].is_finite())
    }

    /// The cost of walking these cells, if each step is legal.
    pub fn walk(&self, cells: &[Cell]) -> Result<f64, String> {
        let step = |pair: &[Cell]| self.step(pair[0], pair[1]).ok_or_else(|| format!("illegal step {pair:?}"));
        Ok(cells.windows(2).map(step).sum::<Result<u64, String>>()? as f64 / ONE as f64)
    }

    /// Checks an answer in any form. For a smooth one, see also [`Self::check_smooth`].
    pub fn check(&self, question: &Question, answer: &Answer) -> Verdict {
        self.check_with(&self.outward(question.start), question, answer)
    }

    /// As [`Self::check`], for many questions from one start: `outward` is [`Self::outward`] from it.
    pub fn check_with(&self, outward: &[f64], question: &Question, answer: &Answer) -> Verdict {
        under_either_rounding(question.limit, |limit| self.check_within(limit, outward, question, answer))
    }

    fn check_within(&self, limit: f64, outward: &[f64], question: &Question, answer: &Answer) -> Verdict {
        let Question { start, ref goals, .. } = *question;
        let cost_to = |cell: Cell| outward[self.index(cell)];
        let gap = |cell: Cell| {
            let squared = |goal: &Cell| i64::from(goal.0 - cell.0).pow(2) + i64::from(goal.1 - cell.1).pow(2);
            goals.iter().map(squared).min().unwrap_or(0)
        };
        let mut cost = goals.iter().map(|&goal| cost_to(goal)).fold(f64::INFINITY, f64::min);
        let mut least_gap = 0;
        let status = if !self.is_open(start) && !question.leave {
            Status::StartBlocked
        } else if cost <= limit {
            Status::Found
        } else if question.closest && outward.iter().any(|&cost| cost <= limit) {
            let within = self.cells().filter(|&cell| cost_to(cell) <= limit).map(|cell| (gap(cell), cost_to(cell)));
            (least_gap, cost) = within.fold((i64::MAX, 0.0), |best, next| if next < best { next } else { best });
            Status::Partial
        } else if cost.is_finite() {
            Status::TooFar
        } else if !question.nearest && !self.is_open(goals[0]) {
            Status::GoalBlocked
        } else {
            Status::NoPath
        };
        ensure!(answer.status == status, "status {:?}, not {status:?}", answer.status);
        if !matches!(status, Status::Found | Status::Partial) {
            let blank = Answer { status, points: Vec::new(), cost: 0.0, goal: None };
            ensure!(*answer == blank, "no path, yet {answer:?}");
            return Ok(());
        }
        ensure!(near(answer.cost, cost), "cost {}, not {cost}", answer.cost);
        ensure!(question.limit.is_none_or(|limit| answer.cost <= limit), "cost {} is over the limit", answer.cost);
        ensure!(answer.points.first() == Some(&start), "starts at {:?}", answer.points.first());
        ensure!(answer.points.iter().all(|&point| self.contains(point)), "a point is outside the map");
        let end = answer.points[answer.points.len() - 1];
        ensure!(gap(end) == least_gap && near(cost_to(end), cost), "{end:?} is not the best end");
        let goal = goals.iter().position(|&goal| goal == end);
        ensure!(answer.goal == goal, "goal {:?}, not {goal:?}", answer.goal);
        self.check_points(question.form, &answer.points, cost)
    }

    fn check_points(&self, form: Form, points: &[Cell], cost: f64) -> Verdict {
        let mut cells = vec![points[0]];
        for pair in points.windows(2) {
            let (dx, dy) = step_between(pair[0], pair[1]);
            let line = (0..=dx.abs().max(dy.abs())).map(|n| (pair[0].0 + n * dx.signum(), pair[0].1 + n * dy.signum()));
            let line: Vec<Cell> = line.collect();
            let straight = line.last() == Some(&pair[1]) && self.walk(&line).is_ok();
            let slides = || form == Form::Smooth && self.slides(pair[0], pair[1], u8::MAX);
            ensure!(pair[0] != pair[1] && (straight || slides()), "illegal segment {pair:?}");
            cells.extend(&line[1..]);
        }
        match form {
            Form::Cells => ensure!(cells == points, "the path skips cells"),
            Form::Turns => ensure!(turns(&cells) == points, "a point is not a turn"),
            Form::Smooth => return Ok(()),
        }
        let walked = self.walk(&cells)?;
        ensure!(near(walked, cost), "the points cost {walked}, not {cost}");
        Ok(())
    }

    /// Checks smoothed `waypoints` against the `cells` that the same question gives unsmoothed.
    pub fn check_smooth(&self, cells: &[Cell], waypoints: &[Cell]) -> Verdict {
        ensure!(cells.first() == waypoints.first() && cells.last() == waypoints.last(), "the ends differ");
        let mut rest = cells.iter().enumerate();
        let places = waypoints.iter().map(|point| rest.find(|(_, cell)| *cell == point).map(|(place, _)| place));
        let places =
            places.collect::<Option<Vec<usize>>>().ok_or("the waypoints are not the path's points in order")?;
        let allowed = |from: usize, to: usize| {
            let cheapest = cells[from + 1..=to].iter().map(|&cell| self.entry(cell)).min().unwrap_or(0);
            turns(&cells[from..=to]).len() == 2 || self.slides(cells[from], cells[to], cheapest)
        };
        for pair in places.windows(2) {
            ensure!(allowed(pair[0], pair[1]), "{:?} to {:?} is not allowed", cells[pair[0]], cells[pair[1]]);
        }
        for three in places.windows(3) {
            ensure!(!allowed(three[0], three[2]), "{:?} can be dropped", cells[three[1]]);
        }
        Ok(())
    }

    /// Checks whichever of a flow field's arrays are given.
    pub fn check_field(
        &self,
        goals: &[Cell],
        limit: Option<f64>,
        costs: Option<&[f32]>,
        directions: Option<&[u8]>,
    ) -> Verdict {
        let inward = self.inward(goals);
        under_either_rounding(limit, |limit| {
            for (at, cell) in self.cells().enumerate() {
                let cost = if inward[at] <= limit { inward[at] } else { f64::INFINITY };
                if let Some(given) = costs.map(|costs| f64::from(costs[at])) {
                    let right = given == cost || (given - cost).abs() <= given.min(cost) * 1e-6;
                    ensure!(right, "{cell:?} costs {given}, not {cost}");
                }
                let Some(direction) = directions.map(|directions| directions[at]) else { continue };
                let right = match STEPS.get(usize::from(direction)) {
                    None => direction == 255 && (cost == 0.0 || cost.is_infinite()),
                    Some(step) => {
                        let next = (cell.0 + step.0, cell.1 + step.1);
                        let onward = |step: u64| step as f64 / ONE as f64 + inward[self.index(next)];
                        cost.is_finite() && self.step(cell, next).is_some_and(|step| near(onward(step), cost))
                    }
                };
                ensure!(right, "{cell:?}, at cost {cost}, has direction {direction}");
            }
            Ok(())
        })
    }

    /// Checks a movement range's cells, costs and order. `None` stands for a blocked start.
    pub fn check_range(&self, start: Cell, leave: bool, limit: Option<f64>, range: Option<&[(Cell, f64)]>) -> Verdict {
        ensure!(range.is_some() == (leave || self.is_open(start)), "wrong about whether the start is blocked");
        let Some(range) = range else { return Ok(()) };
        let outward = self.outward(start);
        for &(cell, cost) in range {
            ensure!(self.contains(cell) && near(cost, outward[self.index(cell)]), "{cell:?} is listed at {cost}");
            ensure!(limit.is_none_or(|limit| cost <= limit), "{cell:?} is over the limit");
        }
        let key = |((x, y), cost): (Cell, f64)| (cost, y, x);
        ensure!(range.windows(2).all(|pair| key(pair[0]) < key(pair[1])), "the range is out of order");
        under_either_rounding(limit, |limit| {
            let count = outward.iter().filter(|&&cost| cost <= limit).count();
            ensure!(range.len() == count, "{} cells, not {count}", range.len());
            Ok(())
        })
    }
}
