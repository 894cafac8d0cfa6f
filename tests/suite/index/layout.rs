//! Reads a stored index as docs/index-format.md describes it, to tell what the index holds.

use crate::{
    oracle::Model,
    tamper::{body_of, seal},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Regime {
    FullLabels,
    PartialLabels,
    Core,
    NoHierarchy,
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    /// The sum of `count` numbers of `size` bytes each.
    fn sum(&mut self, count: usize, size: usize) -> usize {
        let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte));
        self.0.split_off(..count * size).unwrap().chunks(size).map(number).sum()
    }

    fn skip(&mut self, bytes: usize) {
        self.0 = &self.0[bytes..];
    }
}

fn count_corners(model: &Model) -> usize {
    let is_corner = |&(x, y): &(i32, i32)| {
        let bends = |&(dx, dy): &(i32, i32)| {
            !model.is_open((x + dx, y + dy)) && model.is_open((x + dx, y)) && model.is_open((x, y + dy))
        };
        model.is_open((x, y)) && [(1, 1), (-1, 1), (-1, -1), (1, -1)].iter().any(bends)
    };
    model.cells().filter(is_corner).count()
}

/// What follows the edges, if there is a hierarchy: the size of the core, then the labels.
fn after_edges<'a>(body: &'a [u8], model: &Model) -> Option<Reader<'a>> {
    let (mut reader, corners) = (Reader(body), count_corners(model));
    reader.skip(11);
    (reader.sum(1, 1) == 1).then(|| {
        reader.skip(8 * (model.width as usize).div_ceil(64) * model.height as usize + 4 * corners);
        let edges = reader.sum(corners, 2);
        let runs = reader.sum(edges, 4);
        reader.skip(2 * runs);
        reader
    })
}

pub fn regime(saved: &[u8], model: &Model) -> Regime {
    let body = body_of(saved);
    let Some(mut reader) = after_edges(&body, model) else { return Regime::NoHierarchy };
    let (core, labels) = (reader.sum(1, 4), reader.sum(1, 4));
    let entries = reader.sum(labels, 2);
    assert_eq!(reader.0.len(), 8 * entries, "the bytes do not follow the documented format");
    match core {
        0 if labels == count_corners(model) => Regime::FullLabels,
        0 => Regime::PartialLabels,
        _ => Regime::Core,
    }
}

/// A fully labelled index as it would be stored in each regime. No map small enough to load thousands of times
/// reaches the others by itself.
pub fn in_every_regime(saved: &[u8], model: &Model) -> [Vec<u8>; 4] {
    assert_eq!(regime(saved, model), Regime::FullLabels);
    let (body, corners) = (body_of(saved), count_corners(model));
    let tail = after_edges(&body, model).unwrap().0;
    let (edges, half) = (&body[..body.len() - tail.len()], (corners as u32 / 2).to_le_bytes());
    let (lengths, entries) = (&tail[8..][..corners / 2 * 2], &tail[8 + 2 * corners..]);
    let partial = [edges, &[0; 4], &half, lengths, &entries[..8 * Reader(lengths).sum(corners / 2, 2)]].concat();
    let core = [edges, &half, &[0; 4]].concat();
    let mut bare = body[..12 + 8 * (model.width as usize).div_ceil(64) * model.height as usize].to_vec();
    bare[11] = 0;
    [saved.to_vec(), seal(&partial), seal(&core), seal(&bare)]
}
