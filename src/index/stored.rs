//! The stored form, as docs/index-format.md describes it.
//!
//! Loading trusts nothing: each count is checked against the bytes that remain before anything is allocated for
//! it, and whatever can be worked out again (corners, where an edge leads, what it costs) is not stored at all.

use super::{
    Index,
    core::Core,
    corners::Corners,
    hierarchy::{Hierarchy, MOST_EDGES},
    labels::{CHUNK, Entry, MOST_LABELS},
    snapshot, snapshot_rules,
};
use crate::{
    cost::Cost,
    error::{Error, Result},
    geometry::Rect,
    map::{BLOCK, Layer},
    memory::{Allocator, Buffer},
    path::Run,
    rules::{Diagonal, MAX_SIDE, Moves},
    simd::Backend,
};

const MAGIC: &[u8; 8] = b"\x89GWINDEX";
const VERSION: u32 = 1;
/// The magic number, the version and the length.
const HEADER: usize = 20;
const CHECKSUM: usize = 4;

impl Index {
    /// Bytes that this and every later release can [`load`](Self::load), the same on every CPU.
    pub fn save(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.saved_len()];
        self.save_to(&mut bytes);
        bytes
    }

    /// Makes an index from the bytes of [`save`](Self::save).
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::load_in(Allocator::default(), Backend::fastest(), bytes)
    }

    pub(crate) fn saved_len(&self) -> usize {
        let mut counter = Writer { bytes: &mut [], len: HEADER + CHECKSUM };
        self.write_body(&mut counter);
        counter.len
    }

    /// Writes as many bytes as fit, and returns the number in all.
    pub(crate) fn save_to(&self, bytes: &mut [u8]) -> usize {
        let mut writer = Writer { bytes, len: 0 };
        writer.put([*MAGIC]);
        writer.put([VERSION.to_le_bytes()]);
        writer.put([(self.saved_len() as u64).to_le_bytes()]);
        self.write_body(&mut writer);
        writer.put([crc32fast::hash(writer.bytes.get(..writer.len).unwrap_or_default()).to_le_bytes()]);
        writer.len
    }

    fn write_body(&self, writer: &mut Writer<'_>) {
        let layer = &self.snapshot.profiles()[0].layer;
        writer.put([layer.bounds().right, layer.bounds().bottom].map(i32::to_le_bytes));
        let (eight_way, unit_diagonal) = (layer.rules.moves == Moves::Eight, layer.rules.diagonal == Diagonal::One);
        writer.put([[
            eight_way.into(),
            unit_diagonal.into(),
            layer.terrain.cheapest() as u8,
            self.hierarchy.is_some().into(),
        ]]);
        (0..layer.bounds().bottom).for_each(|y| writer.put(layer.open.row(y).iter().copied()));
        let Some(hierarchy) = &self.hierarchy else { return };
        let (nodes, labels) = (0..hierarchy.node_count() as u32, &hierarchy.labels);
        writer.put(hierarchy.ranks.iter().map(|rank| rank.to_le_bytes()));
        writer.put(nodes.map(|node| (hierarchy.edge_range(node).len() as u16).to_le_bytes()));
        writer.put((0..hierarchy.edges.len()).map(|edge| (hierarchy.run_range(edge).len() as u32).to_le_bytes()));
        writer.put(hierarchy.runs.iter().map(|run| run.0.to_le_bytes()));
        writer.put([hierarchy.node_count() as u32 - hierarchy.core.first, labels.count() as u32].map(u32::to_le_bytes));
        writer.put((0..labels.count()).map(|place| (labels.get(place).len() as u16).to_le_bytes()));
        (0..labels.count()).for_each(|place| writer.put(labels.get(place).iter().map(|entry| entry.0.to_le_bytes())));
    }

    pub(crate) fn load_in(allocator: Allocator, backend: Backend, bytes: &[u8]) -> Result<Self> {
        let mut body = Reader(unwrap_envelope(bytes)?);
        let [width, height] = [i32::from_le_bytes(body.one()?), i32::from_le_bytes(body.one()?)];
        let [moves, diagonal, floor_cost, has_hierarchy] = body.one()?;
        ensure([width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)))?;
        ensure(moves <= 1 && diagonal <= 1 && floor_cost > 0 && has_hierarchy <= 1)?;
        let moves = [Moves::Four, Moves::Eight][usize::from(moves)];
        let rules = snapshot_rules(moves, [Diagonal::Sqrt2, Diagonal::One][usize::from(diagonal)], floor_cost);

        let bounds = Rect::sized(width, height);
        let row_words = bounds.in_squares(BLOCK).width();
        let words = body.take::<8>((row_words * bounds.height()) as u64)?;
        let beyond_map = !(u64::MAX >> (-width & 63));
        ensure(words.chunks(row_words).all(|row| u64::from_le_bytes(row[row_words - 1]) & beyond_map == 0))?;
        let snapshot = snapshot(allocator, backend, bounds, &rules, |y| &words[y as usize * row_words..][..row_words])?;

        let mut hierarchy = None;
        if has_hierarchy == 1 {
            let hierarchy = hierarchy.insert(read_hierarchy(&mut body, allocator, &snapshot.profiles()[0].layer)?);
            read_labels(&mut body, hierarchy)?;
        }
        ensure(body.0.is_empty())?;
        Ok(Self { allocator, snapshot, hierarchy })
    }
}

fn ensure(sensible: bool) -> Result<()> {
    if sensible { Ok(()) } else { Err(Error::IndexDamaged) }
}

/// Checks the header and the checksum, and returns what lies between them.
fn unwrap_envelope(bytes: &[u8]) -> Result<&[u8]> {
    if bytes.iter().zip(MAGIC).any(|(byte, magic)| byte != magic) {
        return Err(Error::IndexForeign);
    }
    let mut header = Reader(bytes.get(MAGIC.len()..).unwrap_or_default());
    let version = u32::from_le_bytes(header.one().or(Err(Error::IndexTruncated))?);
    if version > VERSION {
        return Err(Error::IndexNewer);
    }
    let len = u64::from_le_bytes(header.one().or(Err(Error::IndexTruncated))?);
    if len > bytes.len() as u64 {
        return Err(Error::IndexTruncated);
    }
    ensure(version == VERSION && len == bytes.len() as u64 && bytes.len() >= HEADER + CHECKSUM)?;
    let (checked, checksum) = bytes.split_at(bytes.len() - CHECKSUM);
    ensure(crc32fast::hash(checked).to_le_bytes() == checksum)?;
    Ok(&checked[HEADER..])
}

fn read_hierarchy(body: &mut Reader<'_>, allocator: Allocator, layer: &Layer) -> Result<Hierarchy> {
    let corners = Corners::new(allocator, layer)?;
    let stored_ranks = body.take(corners.count as u64)?;
    let edge_counts = body.take(corners.count as u64)?.iter().map(|&count| usize::from(u16::from_le_bytes(count)));
    let run_counts = body.take(edge_counts.clone().map(|count| count as u64).sum())?;
    let runs =
        body.take(run_counts.iter().map(|&count| u64::from(u32::from_le_bytes(count))).fold(0, u64::saturating_add))?;
    ensure(u32::try_from(runs.len()).is_ok())?;

    let mut ranks = Buffer::new(allocator);
    ranks.extend(stored_ranks.iter().map(|&rank| u32::from_le_bytes(rank)))?;
    let mut hierarchy = Hierarchy::new(corners, ranks)?;
    hierarchy.runs.extend(runs.iter().map(|&run| Run(u16::from_le_bytes(run))))?;
    hierarchy.edges.reserve_total(run_counts.len())?;
    let (metric, mut runs_end) = (layer.rules.metric(), 0);
    for (node, edge_count) in (0..).zip(edge_counts) {
        ensure(edge_count <= MOST_EDGES)?;
        for &count in &run_counts[hierarchy.edges.len()..][..edge_count] {
            let (first, mut here, mut cost) = (runs_end, hierarchy.point(node), 0);
            runs_end += u32::from_le_bytes(count);
            for run in &hierarchy.runs[first as usize..runs_end as usize] {
                here = run.end(here);
                cost += metric.step(run.heading()) * run.steps() as Cost;
                ensure(run.steps() > 0 && layer.bounds().contains(here))?;
            }
            let to = hierarchy.node_at(here).filter(|&to| to > node).ok_or(Error::IndexDamaged)?;
            hierarchy.add_edge(to, cost, runs_end)?;
        }
        hierarchy.end_node()?;
    }
    let core_size = u32::from_le_bytes(body.one()?);
    hierarchy.core = Core::new(
        &hierarchy,
        (hierarchy.node_count() as u32).checked_sub(core_size).ok_or(Error::IndexDamaged)?,
        layer.bounds(),
    )?;
    ensure(hierarchy.costs_fit()?)?;
    Ok(hierarchy)
}

fn read_labels(body: &mut Reader<'_>, hierarchy: &mut Hierarchy) -> Result<()> {
    let count = u32::from_le_bytes(body.one()?);
    ensure(count as usize <= hierarchy.node_count().min(MOST_LABELS))?;
    ensure(count == 0 || hierarchy.core.first as usize == hierarchy.node_count())?;
    for (place, &len) in body.take(count.into())?.iter().enumerate() {
        let len = u16::from_le_bytes(len);
        let label = body.take(len.into())?.iter().map(|&entry| Entry(u64::from_le_bytes(entry)));
        ensure(usize::from(len) <= CHUNK && label.clone().map(Entry::hub).max() == Some(place))?;
        hierarchy.labels.push(label)?;
    }
    Ok(())
}

/// Counts every byte, and stores those that fit.
struct Writer<'a> {
    bytes: &'a mut [u8],
    len: usize,
}

impl Writer<'_> {
    fn put<const N: usize>(&mut self, items: impl IntoIterator<Item = [u8; N], IntoIter: ExactSizeIterator>) {
        let mut items = items.into_iter();
        let (whole, part) = self.bytes.get_mut(self.len..).unwrap_or_default().as_chunks_mut::<N>();
        self.len += N * items.len();
        whole.iter_mut().zip(&mut items).for_each(|(slot, item)| *slot = item);
        if let Some(item) = items.next() {
            part.copy_from_slice(&item[..part.len()]);
        }
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take<const N: usize>(&mut self, count: u64) -> Result<&'a [[u8; N]]> {
        ensure(count <= (self.0.len() / N) as u64)?;
        let (taken, rest) = self.0.split_at(count as usize * N);
        self.0 = rest;
        Ok(taken.as_chunks().0)
    }

    fn one<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(1)?[0])
    }
}
