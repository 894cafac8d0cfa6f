//! The stored form of a point index.
//!
//! Loading checks every edge against the map or against the two edges that it stands for, and works out the table's
//! costs from its hops. So whatever path a loaded index gives can be walked, and costs what it says.

use super::{
    build::PointIndex,
    graph::{DEAREST_ARC, DIRECT, IN, MOST_NODES, OUT},
    hierarchy::{CORE, Edge, Hierarchy, Node, cheapest_way, heading_between, step_beside},
    table::{CoreWay, Table},
};
use crate::{
    cost::Cost,
    error::{Error, Result},
    geometry::{opposite, set_bits},
    index::{
        bytes::{Reader, Writer, ensure},
        marks::FAR,
        progress::Progress,
    },
    map::{Layer, Steps},
    memory::{Allocator, Buffer},
};

impl PointIndex {
    pub fn write(&self, writer: &mut Writer<'_>) {
        let Self { hierarchy, table } = self;
        let nodes = hierarchy.levels.iter().zip(hierarchy.nodes.iter());
        writer.put(
            nodes.map(|(&level, Node { counts, steps, .. })| [level, steps[OUT], steps[IN], counts[OUT], counts[IN]]),
        );
        writer.put(hierarchy.edges.iter().map(|edge| edge.0.to_le_bytes()));
        writer.put(hierarchy.vias.iter().map(|via| via.to_le_bytes()));
        writer.put(table.entries.iter().map(|entry| entry.hop().to_le_bytes()));
    }

    pub fn read(body: &mut Reader<'_>, allocator: Allocator, layer: &Layer) -> Result<Self> {
        let steps = Steps::new(layer);
        let hierarchy = read_hierarchy(body, allocator, layer)?;
        let nodes = 0..hierarchy.nodes.len() as u32;
        ensure(nodes.clone().all(|node| leads_up(&hierarchy, &steps, node)))?;
        ensure(nodes.clone().all(|node| has_true_costs(&hierarchy, &steps, node)))?;
        let mut table = Table::new(&hierarchy)?.ok_or(Error::IndexDamaged)?;
        read_entries(body, &mut table)?;
        table.keep_runs(&hierarchy, &steps, &mut Progress::default())?;
        Ok(Self { hierarchy, table })
    }
}

fn read_hierarchy(body: &mut Reader<'_>, allocator: Allocator, layer: &Layer) -> Result<Hierarchy> {
    let bounds = layer.bounds();
    ensure(bounds.area() <= MOST_NODES)?;
    let nodes = body.take(bounds.area() as u64)?;
    let mut hierarchy = Hierarchy::new(allocator, bounds)?;
    let mut first = 0_u32;
    for (node, &[level, steps_out, steps_in, count_out, count_in]) in nodes.iter().enumerate() {
        hierarchy.levels[node] = level;
        hierarchy.nodes[node] = Node { first, counts: [count_out, count_in], steps: [steps_out, steps_in] };
        first = first.checked_add(u32::from(count_out) + u32::from(count_in)).ok_or(Error::IndexDamaged)?;
    }
    let edges = body.take(first.into())?;
    let vias = body.take(first.into())?;
    hierarchy.edges.reserve_total(edges.len())?;
    hierarchy.edges.extend(edges.iter().map(|&edge| Edge(u64::from_le_bytes(edge))))?;
    hierarchy.vias.reserve_total(vias.len())?;
    hierarchy.vias.extend(vias.iter().map(|&via| u32::from_le_bytes(via)))?;
    Ok(hierarchy)
}

/// Whether a node's steps are real, and its edges all join it to different nodes that are above it or in the core.
fn leads_up(hierarchy: &Hierarchy, steps: &Steps<'_>, node: u32) -> bool {
    let here = hierarchy.point(node);
    let level = hierarchy.level(node);
    let record = hierarchy.nodes[node as usize];
    if !steps.is_open(here) {
        return level == 0 && record.steps == [0; 2] && record.counts == [0; 2];
    } else if level == CORE && (record.steps != [0; 2] || record.counts[IN] != 0) {
        return false;
    }
    [OUT, IN].into_iter().all(|flow| {
        let edges = &hierarchy.edges[hierarchy.edge_range(node, flow)];
        let is_new_and_above = |other: u32, before: &[Edge]| {
            hierarchy.levels.get(other as usize).is_some_and(|&above| above > level || above == CORE && other != node)
                && before.iter().all(|edge| edge.node() != other)
        };
        let step_is_sound = |heading| {
            step_beside(steps, here, heading, flow).is_some()
                && is_new_and_above(hierarchy.bounds.index(here.moved(heading, 1)) as u32, edges)
        };
        set_bits(record.steps[flow]).all(step_is_sound)
            && (0..edges.len()).all(|place| is_new_and_above(edges[place].node(), &edges[..place]))
    })
}

/// Whether each listed edge of a node costs as much as one step or link, or as two edges by way of a lower node.
fn has_true_costs(hierarchy: &Hierarchy, steps: &Steps<'_>, node: u32) -> bool {
    [OUT, IN].into_iter().all(|flow| {
        hierarchy.edge_range(node, flow).all(|number| {
            let edge = hierarchy.edges[number];
            let [from, to] = if flow == OUT { [node, edge.node()] } else { [edge.node(), node] };
            let cost = match hierarchy.vias[number] {
                DIRECT if steps.is_open(hierarchy.point(from)) => {
                    cheapest_way(steps, hierarchy.point(from), hierarchy.point(to)).map(|(_, cost)| cost)
                }
                via if hierarchy.levels.get(via as usize).is_some_and(|&level| level < hierarchy.level(node)) => {
                    let halves = edge_cost(hierarchy, steps, from, via).zip(edge_cost(hierarchy, steps, via, to));
                    halves.map(|(down, up)| down + up)
                }
                _ => None,
            };
            cost == Some(edge.cost()) && edge.cost() <= DEAREST_ARC
        })
    })
}

fn edge_cost(hierarchy: &Hierarchy, steps: &Steps<'_>, from: u32, to: u32) -> Option<Cost> {
    if let Some(edge) = hierarchy.listed(from, to) {
        return Some(hierarchy.edges[edge].cost());
    }
    let (holder, flow, _) = hierarchy.holder(from, to);
    let heading = heading_between(hierarchy.point(from), hierarchy.point(to))?;
    let bit = if flow == OUT { heading } else { opposite(heading) };
    (hierarchy.nodes[holder as usize].steps[flow] >> bit & 1 != 0)
        .then(|| steps.step_cost(hierarchy.point(from), heading, hierarchy.point(to)))
}

/// Each entry's hops are followed back to one whose cost is known, which in the end is the row's own slot.
fn read_entries(body: &mut Reader<'_>, table: &mut Table) -> Result<()> {
    let count = table.nodes.len();
    let stored = body.take((count as u64).pow(2))?;
    table.entries.grow_to(count * count, CoreWay::NO_WAY)?;
    let mut chain = Buffer::new(table.nodes.allocator());
    for source in 0..count {
        let last_hop = |slot: usize| u32::from_le_bytes(stored[source * count + slot]);
        let row = &mut table.entries[source * count..][..count];
        ensure(last_hop(source) == CoreWay::NO_HOP)?;
        row[source] = CoreWay::new(0, CoreWay::NO_HOP);
        for mut slot in (0..count).filter(|&slot| last_hop(slot) != CoreWay::NO_HOP) {
            while row[slot] == CoreWay::NO_WAY {
                let hop = table.hops.get(last_hop(slot) as usize).ok_or(Error::IndexDamaged)?;
                ensure(usize::from(hop.to) == slot && chain.len() < count)?;
                chain.push(last_hop(slot))?;
                slot = hop.from.into();
            }
            while let Some(number) = chain.pop() {
                let hop = table.hops[number as usize];
                let cost = row[usize::from(hop.from)].cost() + hop.cost;
                ensure(cost < FAR / 2)?;
                row[usize::from(hop.to)] = CoreWay::new(cost, number);
            }
        }
    }
    Ok(())
}
