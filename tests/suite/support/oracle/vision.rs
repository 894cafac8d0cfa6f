//! What an eye sees: rays against every segment that could stop them, in whole numbers.

use super::{Lattice, terms::*};
use std::collections::BTreeSet;

/// A place on the plane, with the eye at 0. The scale makes every corner whole, and keeps straight lines straight.
type Place = [i64; 2];

/// A ray is turned by one part in this many, which takes it past no corner on a map of the tests' size.
const HAIR: i64 = 1 << 30;

/// An even number of lines, by which the map is moved so that its copies round the seams have positive coordinates.
const MARGIN: i32 = 1024;

fn cross(a: Place, b: Place) -> i64 {
    a[0] * b[1] - a[1] * b[0]
}

fn plus(a: Place, b: Place) -> Place {
    [a[0] + b[0], a[1] + b[1]]
}

/// A segment that stops light. Cells are given before any seam is allowed for.
struct Screen {
    ends: [Place; 2],
    /// The opaque cell, or the one on the eye's side of a thin wall.
    blocker: Cell,
    thin: bool,
}

pub struct Eye {
    lattice: Lattice,
    at: Cell,
    radius: f64,
    whole_squares: bool,
    opaque: Vec<bool>,
    screens: Vec<Screen>,
}

impl Eye {
    /// `cells` is row-major with no gaps.
    pub fn new(lattice: Lattice, cells: &[u8], unit: &Unit, overlay: Option<&Overlay>, at: Cell, radius: f64) -> Self {
        let is_smoke = |(x, y): Cell| {
            overlay.is_some_and(|it| it.bytes[(y * it.stride.max(lattice.width) + x) as usize] == Overlay::WALL)
        };
        let opaque = lattice.cells().map(|cell| unit.cost(cells[lattice.index(cell)]) == 0 || is_smoke(cell)).collect();
        let whole_squares = unit.has_barriers() && !lattice.is_hex();
        let mut eye = Self { lattice, at, radius, whole_squares, opaque, screens: Vec::new() };
        let barriers = |cell: Cell| lattice.locate(cell).map(|cell| unit.barriers[cells[lattice.index(cell)] as usize]);
        for cell in eye.surroundings() {
            for (direction, next) in eye.neighbours(cell) {
                let ends = eye.side(cell, next);
                let bars = |from: Cell, to: Cell, way: u8| {
                    let both = barriers(from).zip(barriers(to));
                    both.is_some_and(|(from, to)| from & no_exit(way) != 0 || to & no_entry(opposite(way)) != 0)
                };
                if cell != at && eye.is_opaque(cell) {
                    eye.screens.push(Screen { ends, blocker: cell, thin: false });
                }
                let leads_away = eye.squared_distance(cell) < eye.squared_distance(next);
                if leads_away && bars(cell, next, direction) && bars(next, cell, opposite(direction)) {
                    eye.screens.push(Screen { ends, blocker: cell, thin: true });
                }
            }
        }
        eye
    }

    /// The cells in range and a little beyond, before any seam is allowed for.
    fn surroundings(&self) -> Vec<Cell> {
        let span = |at: i32, side: i32, wraps: bool| {
            let reach = self.radius.min(f64::from(if wraps { side / 2 } else { side })) as i32 + 2;
            at - reach..=at + reach
        };
        let Lattice { width, height, wrap_x, wrap_y, .. } = self.lattice;
        let all = span(self.at.1, height, wrap_y).flat_map(|y| span(self.at.0, width, wrap_x).map(move |x| (x, y)));
        all.filter(|&cell| self.lattice.locate(cell).is_some()).collect()
    }

    /// Those that share a side, each with its direction.
    fn neighbours(&self, (x, y): Cell) -> Vec<(u8, Cell)> {
        let moves = if self.lattice.is_hex() { self.lattice.moves } else { FOUR };
        let plane = Lattice { width: 4 * MARGIN, height: 4 * MARGIN, moves, wrap_x: false, wrap_y: false };
        let next = |way| plane.neighbour((x + MARGIN, y + MARGIN), way).map(|(x, y)| (way, (x - MARGIN, y - MARGIN)));
        (0..8).filter_map(next).collect()
    }

    /// Squares are 2 wide. Hexagons are 2 apart in their line, and their lines 3 apart.
    fn centre(&self, cell: Cell) -> Place {
        let moves = self.lattice.moves;
        let pushed = |line: i32| i32::from((line % 2 != 0) == matches!(moves, ODD_ROWS | ODD_COLUMNS));
        let place = |(x, y): Cell| match moves {
            AXIAL => [2 * x + y, 3 * y],
            ODD_ROWS | EVEN_ROWS => [2 * x + pushed(y), 3 * y],
            ODD_COLUMNS | EVEN_COLUMNS => [2 * y + pushed(x), 3 * x],
            _ => [2 * x, 2 * y],
        };
        [0, 1].map(|axis| i64::from(place(cell)[axis] - place(self.at)[axis]))
    }

    /// The side of a body that is turned toward a neighbour. That of a diamond starts at the middle of the square's.
    fn side(&self, cell: Cell, next: Cell) -> [Place; 2] {
        let (centre, beyond) = (self.centre(cell), self.centre(next));
        let [x, y] = [0, 1].map(|axis| (beyond[axis] - centre[axis]).signum());
        let corners = match (self.lattice.is_hex(), self.whole_squares) {
            (true, _) if y == 0 => [[x, -1], [x, 1]],
            (true, _) => [[x, y], [0, 2 * y]],
            (false, true) => [[x - y, y + x], [x + y, y - x]],
            (false, false) => [[x, y], [-y, x]],
        };
        corners.map(|corner| plus(centre, corner))
    }

    /// Grows with the true distance between the centres.
    fn squared_distance(&self, cell: Cell) -> i64 {
        let [x, y] = self.centre(cell);
        x * x * if self.lattice.is_hex() { 3 } else { 1 } + y * y
    }

    fn is_in_range(&self, cell: Cell) -> bool {
        let [x, y] = self.centre(cell).map(i64::abs);
        let steps = (y / 3).max((x + y / 3) / 2);
        self.radius >= if self.lattice.is_hex() { steps as f64 } else { ((x * x + y * y) as f64).sqrt() / 2.0 }
    }

    fn is_opaque(&self, cell: Cell) -> bool {
        self.lattice.locate(cell).is_some_and(|cell| self.opaque[self.lattice.index(cell)])
    }

    /// The copies of a cell that are nearest to the eye, if they are in range.
    fn copies(&self, (x, y): Cell) -> Vec<Cell> {
        let Lattice { width, height, .. } = self.lattice;
        let mut copies: Vec<Cell> = (0..9).map(|n| (x + (n % 3 - 1) * width, y + (n / 3 - 1) * height)).collect();
        copies.retain(|&copy| self.lattice.locate(copy).is_some());
        let least = copies.iter().map(|&copy| self.squared_distance(copy)).min();
        copies.retain(|&copy| Some(self.squared_distance(copy)) == least && self.is_in_range(copy));
        copies
    }

    /// For a ray a hair to each side of a place: the first screen that it meets, and whether that comes before the place.
    fn cast(&self, [x, y]: Place) -> [Option<(&Screen, bool)>; 2] {
        [-1, 1].map(|turn| {
            let ray = [x * HAIR - turn * y, y * HAIR + turn * x];
            // How many times `ray` a screen is from the eye, as a fraction.
            let hits = self.screens.iter().filter_map(|screen| {
                let [a, b] = screen.ends;
                let (over, under) = (cross(a, b), cross(ray, b) - cross(ray, a));
                let is_hit = (cross(ray, a) < 0) != (cross(ray, b) < 0) && (over < 0) == (under < 0);
                is_hit.then_some((screen, i128::from(over.abs()), i128::from(under.abs())))
            });
            let first = hits.min_by(|a, b| (a.1 * b.2).cmp(&(b.1 * a.2)).then(b.0.thin.cmp(&a.0.thin)));
            first.map(|(screen, over, under)| (screen, over * i128::from(HAIR) < under))
        })
    }

    /// The opaque cells that a ray a hair to either side of a place falls on.
    fn lights(&self, place: Place) -> impl Iterator<Item = Cell> {
        self.cast(place).into_iter().flatten().filter(|(screen, _)| !screen.thin).map(|(screen, _)| screen.blocker)
    }

    /// Whether light reaches the point where a square meets two opaque ones that hide it.
    fn is_room_corner(&self, (x, y): Cell) -> bool {
        let (back_x, back_y) = ((self.at.0 - x).signum(), (self.at.1 - y).signum());
        let flanks = [(x + back_x, y), (x, y + back_y)];
        self.whole_squares
            && back_x * back_y != 0
            && flanks.iter().all(|&flank| self.is_opaque(flank))
            && self.lights(plus(self.centre((x, y)), [back_x.into(), back_y.into()])).any(|lit| flanks.contains(&lit))
    }

    /// What stops each hair of the line to a cell's centre; None for one that is clear.
    fn blockers(&self, cell: Cell) -> [Option<Cell>; 2] {
        let stops = |&(screen, is_before): &(&Screen, bool)| is_before && (screen.thin || screen.blocker != cell);
        self.cast(self.centre(cell)).map(|hit| hit.filter(stops).map(|(screen, _)| screen.blocker))
    }

    pub fn check_view(&self, listed: &[Cell]) -> Verdict {
        ensure!(listed.is_sorted_by(|a, b| (a.1, a.0) < (b.1, b.0)), "the cells are not in reading order");
        ensure!(listed.iter().all(|&cell| self.lattice.contains(cell)), "a cell is off the map");
        // Every patch of light on a body has an edge that passes some corner.
        let corners: BTreeSet<Place> = self.screens.iter().flat_map(|screen| screen.ends).collect();
        let lit: BTreeSet<Cell> = corners.into_iter().flat_map(|corner| self.lights(corner)).collect();
        let listed: BTreeSet<Cell> = listed.iter().copied().collect();
        for cell in self.lattice.cells() {
            let copies = self.copies(cell);
            let is_seen = |&copy: &Cell| copy == self.at || lit.contains(&copy) || self.blockers(copy).contains(&None);
            let is_corner = |&copy: &Cell| self.is_opaque(copy) && self.is_room_corner(copy);
            match (listed.contains(&cell), copies.iter().any(is_seen)) {
                (false, true) => return Err(format!("{cell:?} is seen, but not listed")),
                (true, false) => {
                    ensure!(copies.iter().any(is_corner), "{cell:?} is listed, but hidden");
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether an open cell is seen. It casts rays at that cell alone, so it suits a map of any size.
    pub fn sees(&self, target: Cell) -> bool {
        self.copies(target).into_iter().any(|copy| copy == self.at || self.blockers(copy).contains(&None))
    }

    /// For a hidden target that is in range.
    pub fn check_blocker(&self, target: Cell, blocker: Cell) -> Verdict {
        let right: Vec<Cell> = self.copies(target).into_iter().flat_map(|copy| self.blockers(copy)).flatten().collect();
        let is_right = right.iter().any(|&right| self.lattice.locate(right) == Some(blocker));
        ensure!(is_right, "{target:?} is hidden by one of {right:?}, not by {blocker:?}");
        Ok(())
    }
}
