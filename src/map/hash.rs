//! Hashes of all that a profile is made from, by which kept work knows whether it still holds.
//!
//! Each square of 16x16 cells has a hash, and those are added up a [`Pyramid`]. The root tells a sliced search that its
//! grid has not changed. A field keeps a copy of the whole pyramid, and finds the squares that differ by going down
//! only where the sums do. That takes time that follows the edits, and no more memory however many there have been.
//! They depend on the contents alone, so they serve just as well for another grid, and for an edit that has been
//! undone.

use super::{
    Layer, Source,
    plane::Plane,
    pyramid::{Node, Pyramid},
    scramble::{GOLDEN, mix},
};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, Zeroable, holds},
};

const SIDE: usize = 16;
pub(crate) const HASHED_SIDE: i32 = SIDE as i32;
/// How far from a changed cell a point can be affected: the cell changes the steps of its neighbours, and the ends
/// beside a goal that is next to those.
pub(crate) const REACH_OF_A_CELL: i32 = 2;

/// The cells of one hashed square of a map.
pub(crate) fn hashed_cells(square: Point, bounds: Rect) -> Rect {
    Rect::at(square, 1, 1).in_cells(HASHED_SIDE).grown(0, 0, bounds)
}

pub(crate) struct Hashes(Pyramid<u64>);

holds!(Hashes { 0 });

impl Hashes {
    /// To be [updated](Self::update) for the whole map before use.
    pub fn new(allocator: Allocator, bounds: Rect) -> Result<Self> {
        Pyramid::new(allocator, bounds.in_squares(SIDE as i32)).map(Self)
    }

    /// To be made a [copy](Self::copy_from) before use.
    pub fn empty(allocator: Allocator) -> Self {
        Self(Pyramid::empty(allocator))
    }

    pub fn copy_from(&mut self, other: &Self) -> Result<()> {
        self.0.copy_from(&other.0)
    }

    /// Makes itself the same as hashes of the same size, and first calls `visit` with each square that differs. After
    /// an error it can be called again, for the squares that are left.
    pub fn follow(&mut self, other: &Self, visit: &mut dyn FnMut(Point) -> Result<()>) -> Result<()> {
        self.follow_under(self.0.root(), other, visit)
    }

    fn follow_under(&mut self, node: Node, other: &Self, visit: &mut dyn FnMut(Point) -> Result<()>) -> Result<()> {
        if self.0.get(node) == other.0.get(node) {
            return Ok(());
        } else if node.level == 0 {
            return visit(node.square).map(|()| self.0.set(node, other.0.get(node)));
        }
        let followed = self.0.children(node).try_for_each(|child| self.follow_under(child, other, visit));
        self.0.set(node, self.0.children(node).map(|child| self.0.get(child)).fold(0, u64::wrapping_add));
        followed
    }

    pub fn whole(&self) -> u64 {
        self.0.get(self.0.root())
    }

    /// Catches up with a change to these cells.
    pub(super) fn update(&mut self, source: &Source<'_>, own: &Plane<u32>, changed: Rect) {
        let squares = changed.in_squares(SIDE as i32);
        for square in squares.points() {
            let cells = hashed_cells(square, source.cells.bounds());
            let mut hasher = Hasher { sum: 0, salt: mix(square.packed().into()) };
            for first in (cells.top..cells.bottom).map(|y| Point::new(cells.left, y)) {
                let mut bytes = [0; SIDE];
                match source.cells.from(first).first_chunk() {
                    Some(whole) if cells.width() == SIDE => bytes = *whole,
                    _ => bytes[..cells.width()].copy_from_slice(&source.cells.from(first)[..cells.width()]),
                }
                hasher.add(bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)));
                hasher.add_row(own, first, cells.width(), |price| price);
                if let Some(heights) = source.heights {
                    hasher.add_row(heights, first, cells.width(), f32::to_bits);
                }
            }
            self.0.set_leaf(square, hasher.sum);
        }
        self.0.merge_above(squares, |parts| parts.into_iter().fold(0, u64::wrapping_add));
    }
}

/// A sum of scrambled words, each salted with its place.
struct Hasher {
    sum: u64,
    salt: u64,
}

impl Hasher {
    #[inline(always)]
    fn add(&mut self, words: impl Iterator<Item = u64>) {
        for word in words {
            self.salt = self.salt.wrapping_add(GOLDEN);
            self.sum = self.sum.wrapping_add(mix(word ^ self.salt));
        }
    }

    #[inline(always)]
    fn add_row<T: Zeroable + Default>(&mut self, plane: &Plane<T>, first: Point, len: usize, bits: impl Fn(T) -> u32) {
        if plane.is_present() {
            let row = plane.padded::<SIDE>(first, len);
            self.add(row.as_chunks().0.iter().map(|&[low, high]| u64::from(bits(high)) << 32 | u64::from(bits(low))));
        }
    }
}

/// A hash of the size, the rules and the links.
pub(super) fn hash_settings(layer: &Layer) -> u64 {
    let rules = &layer.rules;
    let settings = [rules.moves as u32, rules.diagonal as u32, rules.wrap_x.into(), rules.wrap_y.into()];
    let sizes =
        [rules.get_agent_size(), rules.get_agent_height(), layer.bounds().right as u32, layer.bounds().bottom as u32];
    let tables = rules
        .costs
        .iter()
        .zip(rules.barriers)
        .map(|(&cost, barrier)| u32::from(cost) << 16 | u32::from(barrier.bits()));
    let links = layer.links.list.iter().flat_map(|link| [link.from.packed(), link.to.packed(), link.extra_cost]);
    let all = settings
        .into_iter()
        .chain(sizes)
        .chain([rules.pricing as u32])
        .chain(rules.slopes.bits())
        .chain(tables)
        .chain(links);
    all.fold(1, |hash, value| mix(hash ^ u64::from(value)).wrapping_add(1))
}
