//! Sixteen 32-bit lanes: the few operations that the tile engine is written in.

use super::{
    costs::{CostLanes, WideArrays},
    line::{Line, Sheet, each_lane, lanes_where, least_lane},
    shared_if,
};

/// An instruction set. Holding a value of the type proves that the CPU has it, which makes its operations safe.
/// Arithmetic wraps, and comparisons are unsigned.
pub(crate) trait Lanes: Copy {
    /// Sixteen lanes, in registers.
    type Vector: Copy;
    /// Its operations on 64-bit costs.
    type Wide: CostLanes<Word = u64>;

    fn wide(self) -> Self::Wide;
    fn load(self, line: &Line) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Line;
    fn splat(self, value: u32) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Flips every bit. The compiler sees through the plain array, so no backend needs its own.
    #[inline(always)]
    fn not(self, vector: Self::Vector) -> Self::Vector {
        let line = self.store(vector);
        self.load(&each_lane(|lane| !line[lane]))
    }
    /// `set` in the lanes where `words` has this bit, and `clear` in the others.
    fn select(self, words: Self::Vector, bit: u32, set: Self::Vector, clear: Self::Vector) -> Self::Vector;
    /// `old` in the lanes where `words` has this bit, and the lower of `old` and `offered` in the others.
    #[inline(always)]
    fn min_unless(self, words: Self::Vector, bit: u32, old: Self::Vector, offered: Self::Vector) -> Self::Vector {
        self.select(words, bit, old, self.min(old, offered))
    }
    /// `set` in the lanes that have their bit in `bits`, and `clear` in the others.
    #[inline(always)]
    fn blend(self, bits: u16, set: Self::Vector, clear: Self::Vector) -> Self::Vector {
        let to_top = self.load(&const { to_top_bit() });
        self.select(self.mul(self.splat(bits.into()), to_top), 31, set, clear)
    }
    /// The lowest of the lanes.
    #[inline(always)]
    fn lowest(self, vector: Self::Vector) -> u32 {
        least_lane(self.store(vector))
    }
    /// Each lane gets the value of the one before it, and of the one after it. The end lanes get anything.
    fn neighbours(self, vector: Self::Vector) -> [Self::Vector; 2];
    /// A bit for each lane in which the two differ.
    fn differences(self, a: Self::Vector, b: Self::Vector) -> u16;
    /// Makes the columns of `from` the rows of `to`.
    fn transpose(self, from: &[Line; 16], to: &mut [Line; 16]);
}

impl<L: Lanes> CostLanes for L {
    type Word = u32;
    type Costs = L::Vector;
    const FOR_SIZE: bool = L::Wide::FOR_SIZE;

    #[inline(always)]
    fn read(self, line: &Line) -> L::Vector {
        self.load(line)
    }

    #[inline(always)]
    fn written(self, costs: L::Vector) -> Line {
        self.store(costs)
    }

    #[inline(always)]
    fn least(self, a: L::Vector, b: L::Vector) -> L::Vector {
        self.min(a, b)
    }

    /// A cost of at most the complement of the step cannot wrap, so this sum saturates.
    #[inline(always)]
    fn after(self, costs: L::Vector, steps: &Line) -> L::Vector {
        let steps = self.load(steps);
        self.add(self.min(costs, self.not(steps)), steps)
    }

    #[inline(always)]
    fn beside(self, costs: L::Vector) -> [L::Vector; 2] {
        self.neighbours(costs)
    }

    #[inline(always)]
    fn differing(self, a: L::Vector, b: L::Vector) -> u16 {
        self.differences(a, b)
    }

    #[inline(always)]
    fn flip(self, from: &Sheet, to: &mut Sheet) {
        self.transpose(from, to);
    }
}

/// For each lane, the factor that moves the bit with its number to the top.
const fn to_top_bit() -> Line {
    let mut factors = [0; 16];
    let mut lane = 0;
    while lane < 16 {
        factors[lane] = 1 << (31 - lane);
        lane += 1;
    }
    factors
}

/// Work that is written once for every instruction set. See [`Backend::with_lanes`](super::Backend::with_lanes).
pub(crate) trait LaneWork {
    type Output;

    /// It must be `#[inline(always)]`, as must all that it calls with `lanes`.
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// Plain arrays, which the compiler vectorises as far as the target's baseline allows.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Lanes for Portable {
    type Vector = Line;
    type Wide = WideArrays;

    #[inline(always)]
    fn wide(self) -> WideArrays {
        WideArrays
    }

    #[inline(always)]
    fn load(self, line: &Line) -> Line {
        *line
    }

    #[inline(always)]
    fn store(self, vector: Line) -> Line {
        vector
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Line {
        [value; 16]
    }

    #[inline(always)]
    fn add(self, a: Line, b: Line) -> Line {
        each_lane(|lane| a[lane].wrapping_add(b[lane]))
    }

    #[inline(always)]
    fn mul(self, a: Line, b: Line) -> Line {
        each_lane(|lane| a[lane].wrapping_mul(b[lane]))
    }

    #[inline(always)]
    fn min(self, a: Line, b: Line) -> Line {
        each_lane(|lane| a[lane].min(b[lane]))
    }

    #[inline(always)]
    fn and(self, a: Line, b: Line) -> Line {
        each_lane(|lane| a[lane] & b[lane])
    }

    #[inline(always)]
    fn select(self, words: Line, bit: u32, set: Line, clear: Line) -> Line {
        each_lane(|lane| if words[lane] >> bit & 1 != 0 { set[lane] } else { clear[lane] })
    }

    #[inline(always)]
    fn neighbours(self, vector: Line) -> [Line; 2] {
        [each_lane(|lane| vector[(lane + 15) % 16]), each_lane(|lane| vector[(lane + 1) % 16])]
    }

    #[inline(always)]
    fn differences(self, a: Line, b: Line) -> u16 {
        lanes_where(|lane| a[lane] != b[lane])
    }

    #[inline(always)]
    fn transpose(self, from: &[Line; 16], to: &mut [Line; 16]) {
        shared_if(
            WideArrays::FOR_SIZE,
            #[inline(always)]
            || {
                for (x, line) in to.iter_mut().enumerate() {
                    *line = each_lane(|y| from[y][x]);
                }
            },
        );
    }
}
