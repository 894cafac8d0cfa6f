//! The stored form of a corner index, which is the same in every format.
//!
//! Whatever can be worked out again (corners, where an edge leads, what it costs) is not stored.

use super::{
    build::CornerIndex,
    finder::Corners,
    hierarchy::Hierarchy,
    labels::{CHUNK, HubCost, Labels, MOST_LABELS},
    limits::MOST_EDGES,
};
use crate::{
    cost::Cost,
    error::{Error, Result},
    index::{
        bytes::{Reader, Writer, ensure},
        progress::Progress,
    },
    map::Layer,
    memory::{Allocator, Buffer},
    path::Run,
};

impl CornerIndex {
    pub fn write(&self, writer: &mut Writer<'_>) {
        let Self { hierarchy, labels, .. } = self;
        let nodes = 0..hierarchy.node_count() as u32;
        writer.put(hierarchy.ranks.iter().map(|rank| rank.to_le_bytes()));
        writer.put(nodes.map(|node| (hierarchy.edge_range(node).len() as u16).to_le_bytes()));
        writer.put((0..hierarchy.edges.len()).map(|edge| (hierarchy.run_range(edge).len() as u32).to_le_bytes()));
        writer.put(hierarchy.runs.iter().map(|run| run.0.to_le_bytes()));
        // The first is the size of the core.
        writer.put([0, labels.count() as u32].map(u32::to_le_bytes));
        writer.put((0..labels.count()).map(|depth| (labels.get(depth).len() as u16).to_le_bytes()));
        (0..labels.count()).for_each(|depth| writer.put(labels.get(depth).iter().map(|entry| entry.0.to_le_bytes())));
    }

    /// `None` if the hierarchy has a *core*: top ranks that were never contracted, through which no climb finds a way.
    pub fn read(body: &mut Reader<'_>, allocator: Allocator, layer: &Layer) -> Result<Option<Self>> {
        ensure(Self::serves(layer))?;
        let hierarchy = read_hierarchy(body, allocator, layer)?;
        let core_size = u32::from_le_bytes(body.one()?) as usize;
        if core_size > 0 {
            ensure(core_size <= hierarchy.node_count() && body.one()? == [0; 4])?;
            return Ok(None);
        }
        let progress = &mut Progress::default();
        ensure(hierarchy.costs_fit(progress)?)?;
        let labels = read_labels(body, allocator, hierarchy.node_count())?;
        Self::assemble(layer, hierarchy, labels, progress).map(Some)
    }
}

fn read_hierarchy(body: &mut Reader<'_>, allocator: Allocator, layer: &Layer) -> Result<Hierarchy> {
    let corners = Corners::new(allocator, layer)?;
    let stored_ranks = body.take(corners.count() as u64)?;
    let edge_counts = body.take(corners.count() as u64)?.iter().map(|&count| usize::from(u16::from_le_bytes(count)));
    let run_counts = body.take(edge_counts.clone().map(|count| count as u64).sum())?;
    let runs =
        body.take(run_counts.iter().map(|&count| u64::from(u32::from_le_bytes(count))).fold(0, u64::saturating_add))?;
    ensure(u32::try_from(runs.len()).is_ok())?;

    let mut ranks = Buffer::new(allocator);
    ranks.extend(stored_ranks.iter().map(|&rank| u32::from_le_bytes(rank)))?;
    let mut hierarchy = Hierarchy::new(corners, ranks)?;
    hierarchy.runs.extend(runs.iter().map(|&run| Run(u16::from_le_bytes(run))))?;
    hierarchy.edges.reserve_total(run_counts.len())?;
    let metric = layer.rules.metric();
    let mut runs_end = 0;
    for (node, edge_count) in (0..).zip(edge_counts) {
        ensure(edge_count <= MOST_EDGES)?;
        for &count in &run_counts[hierarchy.edges.len()..][..edge_count] {
            let first = runs_end;
            let mut here = hierarchy.point(node);
            let mut cost = 0;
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
    Ok(hierarchy)
}

fn read_labels(body: &mut Reader<'_>, allocator: Allocator, most: usize) -> Result<Labels> {
    let count = u32::from_le_bytes(body.one()?);
    ensure(count as usize <= most.min(MOST_LABELS))?;
    let mut labels = Labels::new(allocator);
    for (depth, &len) in body.take(count.into())?.iter().enumerate() {
        let len = u16::from_le_bytes(len);
        let label = body.take(len.into())?.iter().map(|&entry| HubCost(u64::from_le_bytes(entry)));
        ensure(usize::from(len) <= CHUNK && label.clone().map(HubCost::hub).max() == Some(depth))?;
        labels.push(label)?;
    }
    Ok(labels)
}
