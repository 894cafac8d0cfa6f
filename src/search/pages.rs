//! State for squares of the map, made only where a search goes.

use crate::{
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, Buffer},
};

/// `WORDS` words for each square that has been touched since the last reset.
pub(super) struct Pages<const WORDS: usize> {
    squares: Rect,
    /// The page of each square. An entry counts only if `owners` agrees, so a reset clears nothing.
    table: Buffer<u32>,
    owners: Buffer<Point>,
    pub words: Buffer<u64>,
}

impl<const WORDS: usize> Pages<WORDS> {
    pub fn new(allocator: Allocator) -> Self {
        let (table, owners, words) = (Buffer::new(allocator), Buffer::new(allocator), Buffer::new(allocator));
        Self { squares: Rect::default(), table, owners, words }
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + self.owners.bytes() + self.words.bytes()
    }

    pub fn reserve(&mut self, squares: Rect) -> Result<()> {
        self.table.grow_to(squares.area(), 0)?;
        self.owners.reserve_total(squares.area())?;
        self.words.reserve_total(squares.area().saturating_mul(WORDS))
    }

    pub fn reset(&mut self, squares: Rect) -> Result<()> {
        self.table.renew_if_shorter(squares.area())?;
        self.squares = squares;
        self.owners.clear();
        self.words.clear();
        Ok(())
    }

    /// Where the square's page starts in `words`.
    #[inline(always)]
    pub fn find(&self, square: Point) -> Option<usize> {
        let page = self.table[self.squares.index(square)] as usize;
        (self.owners.get(page) == Some(&square)).then_some(page * WORDS)
    }

    /// As [`Self::find`], but adds a page filled with `blank` if there is none.
    #[inline(always)]
    pub fn touch(&mut self, square: Point, blank: u64) -> Result<usize> {
        match self.find(square) {
            Some(start) => Ok(start),
            None => self.add(square, blank),
        }
    }

    #[cold]
    fn add(&mut self, square: Point, blank: u64) -> Result<usize> {
        let pages = self.owners.len();
        // Doubling stops at the whole map, which halves the memory of a search that floods it.
        self.words.reserve_total((pages + 1).next_power_of_two().min(self.squares.area()).saturating_mul(WORDS))?;
        self.owners.push(square)?;
        self.words.grow_to((pages + 1) * WORDS, blank)?;
        self.table[self.squares.index(square)] = pages as u32;
        Ok(pages * WORDS)
    }
}
