//! Finds a path with the hierarchy.
//!
//! Each end steps onto the corners that it sees, and climbs from any that have no label until it reaches
//! some that do. The two sides then meet at a node that both climbed, or at a hub in labels of both.

use super::{heap, hierarchy::Hierarchy};
use crate::{
    cost::Cost,
    error::{Error, Result},
    geometry::Point,
    map::Layer,
    memory::Buffer,
    path::{Run, push_segment},
    search::Scratch,
};

/// A cost and a 24-bit tag, stored so that cheaper is larger and zero means "not reached".
#[derive(Clone, Copy)]
struct Mark(u64);

/// The cost of a zero mark. The hierarchy's limits keep every real sum below it.
const FAR: Cost = (1 << 39) - 1;

impl Mark {
    #[inline(always)]
    fn new(cost: Cost, tag: u32) -> Self {
        Self((FAR - cost) << 24 | u64::from(tag))
    }

    #[inline(always)]
    fn cost(self) -> Cost {
        FAR - (self.0 >> 24)
    }

    #[inline(always)]
    fn tag(self) -> u32 {
        self.0 as u32 % (1 << 24)
    }
}

/// The cheapest way found: the last node that each side climbed to, and the hub between them if they differ.
#[derive(Clone, Copy)]
struct Meeting {
    cost: Cost,
    tops: [u32; 2],
    hub: u32,
}

/// One end's climb.
struct Side<'a> {
    /// By node: its cost, tagged with the node before it, or with itself if the end sees it.
    marks: &'a mut [u64],
    /// Every node with a mark.
    reached: &'a mut Buffer<u32>,
}

/// The cost of a cheapest path between two open points on floor of cost 1, with its steps in `runs`.
pub(super) fn find(
    hierarchy: &Hierarchy,
    layer: &Layer,
    ends: [Point; 2],
    scratch: &mut Scratch,
    runs: &mut Buffer<Run>,
) -> Result<Option<Cost>> {
    let nodes = hierarchy.node_count();
    scratch.blank.renew_if_shorter(2 * nodes + hierarchy.labels.count())?;
    let (marks, hub_marks) = scratch.blank.split_at_mut(2 * nodes);
    let ((start_marks, goal_marks), [start_reached, goal_reached]) = (marks.split_at_mut(nodes), &mut scratch.lists);
    let mut sides =
        [Side { marks: start_marks, reached: start_reached }, Side { marks: goal_marks, reached: goal_reached }];
    let words = &mut scratch.words;
    let cost = layer.backend.run(
        #[inline(always)]
        || {
            if hierarchy.corners.direct(layer, ends[0], ends[1]) {
                push_segment(runs, layer.rules.moves, ends[0], ends[1])?;
                return Ok(Some(layer.rules.metric().distance(ends[0], ends[1])));
            }
            for (side, end) in sides.iter_mut().zip(ends) {
                side.climb(hierarchy, layer, end, words)?;
            }
            let Some(meeting) = meet(hierarchy, &sides, hub_marks) else { return Ok(None) };
            let mut walked = 0;
            for (side, end) in ends.into_iter().enumerate() {
                let first = runs.len();
                walked += sides[side].walk(hierarchy, layer, end, meeting.tops[side], words, runs)?;
                walked += walk_to_hub(hierarchy, meeting.tops[side], meeting.hub, runs)?;
                if side == 1 {
                    runs[first..].reverse();
                    runs[first..].iter_mut().for_each(|run| *run = run.reversed());
                }
            }
            // Only loaded nonsense fails this, and it bounds the length of the path.
            let possible = walked == meeting.cost && walked < layer.tally.open as Cost * layer.rules.metric().diagonal;
            if possible { Ok(Some(walked)) } else { Err(Error::IndexDamaged) }
        },
    );
    for Side { marks, reached } in sides {
        reached.iter().for_each(|&node| marks[node as usize] = 0);
        reached.clear();
    }
    cost
}

impl Side<'_> {
    #[inline(always)]
    fn climb(&mut self, hierarchy: &Hierarchy, layer: &Layer, end: Point, unlabelled: &mut Buffer<u64>) -> Result<()> {
        unlabelled.clear();
        let (first_labelled, metric) = (hierarchy.node_count() - hierarchy.labels.count(), layer.rules.metric());
        if hierarchy.node_at(end).is_some() {
            unlabelled.push(end.packed().into())?;
        } else {
            hierarchy.corners.visible(layer, end, unlabelled)?;
        }
        self.reached.reserve(unlabelled.len())?;
        for &corner in unlabelled.iter() {
            let corner = Point::unpack(corner as u32);
            let node = hierarchy.node_at(corner).expect("only corners are found");
            self.marks[node as usize] = Mark::new(metric.distance(end, corner), node).0;
            self.reached.push(node)?;
        }
        unlabelled.clear();
        for &node in self.reached.iter().filter(|&&node| (node as usize) < first_labelled) {
            heap::push(unlabelled, node.into())?;
        }
        // Edges only go up, so in order of rank each node's cost is final when its turn comes.
        while let Some(node) = heap::pop(unlabelled) {
            let cost = Mark(self.marks[node as usize]).cost();
            for edge in hierarchy.edges_of(node as u32) {
                let known = &mut self.marks[edge.to as usize];
                if *known == 0 {
                    self.reached.push(edge.to)?;
                    if (edge.to as usize) < first_labelled {
                        heap::push(unlabelled, edge.to.into())?;
                    }
                }
                *known = Mark::new(cost + edge.cost, node as u32).0.max(*known);
            }
        }
        Ok(())
    }

    /// Each node reached, with its cost.
    #[inline(always)]
    fn costs(&self) -> impl Iterator<Item = (u32, Cost)> {
        self.reached.iter().map(|&node| (node, Mark(self.marks[node as usize]).cost()))
    }

    /// Appends the way from `end` to the node `top` that it climbed to, and returns its cost.
    #[inline(always)]
    fn walk(
        &self,
        hierarchy: &Hierarchy,
        layer: &Layer,
        end: Point,
        top: u32,
        edges: &mut Buffer<u64>,
        runs: &mut Buffer<Run>,
    ) -> Result<Cost> {
        let mut node = top;
        while let below = Mark(self.marks[node as usize]).tag()
            && below != node
        {
            edges.push(hierarchy.edge_between(below, node) as u64)?;
            node = below;
        }
        push_segment(runs, layer.rules.moves, end, hierarchy.point(node))?;
        while let Some(edge) = edges.pop() {
            runs.extend(hierarchy.runs[hierarchy.run_range(edge as usize)].iter().copied())?;
        }
        Ok(Mark(self.marks[top as usize]).cost())
    }
}

/// Leaves `hub_marks` blank, as it found them.
#[inline(always)]
fn meet(hierarchy: &Hierarchy, [start, goal]: &[Side<'_>; 2], hub_marks: &mut [u64]) -> Option<Meeting> {
    let labels = &hierarchy.labels;
    let label = |node: u32| {
        Some(hierarchy.mirrored(node) as usize).filter(|&place| place < labels.count()).map(|place| labels.get(place))
    };
    for (node, cost) in start.costs() {
        for entry in label(node).unwrap_or_default() {
            let mark = &mut hub_marks[entry.hub()];
            *mark = Mark::new(cost + entry.cost(), node).0.max(*mark);
        }
    }
    let mut best = Meeting { cost: FAR, tops: [0; 2], hub: 0 };
    for (node, cost) in goal.costs() {
        let Some(label) = label(node) else {
            let cost = cost + Mark(start.marks[node as usize]).cost();
            if cost < best.cost {
                best = Meeting { cost, tops: [node; 2], hub: node };
            }
            continue;
        };
        let sums =
            label.iter().map(|entry| (Mark(hub_marks[entry.hub()]).cost() + entry.cost()) << 18 | entry.hub() as u64);
        let least = sums.fold(u64::MAX, u64::min);
        let (cost, hub) = (cost + (least >> 18), least as u32 % (1 << 18));
        if cost < best.cost {
            best = Meeting { cost, tops: [Mark(hub_marks[hub as usize]).tag(), node], hub: hierarchy.mirrored(hub) };
        }
    }
    for (node, _) in start.costs() {
        label(node).unwrap_or_default().iter().for_each(|entry| hub_marks[entry.hub()] = 0);
    }
    (best.cost < FAR).then_some(best)
}

/// Appends the way from a node up to a hub of its label, and returns its cost.
#[inline(always)]
fn walk_to_hub(hierarchy: &Hierarchy, mut node: u32, hub: u32, runs: &mut Buffer<Run>) -> Result<Cost> {
    let (place, mut cost) = (hierarchy.mirrored(hub) as usize, 0);
    while node != hub {
        let label = hierarchy.labels.get(hierarchy.mirrored(node) as usize);
        let entry = label.binary_search_by_key(&place, |entry| entry.hub()).map_err(|_| Error::IndexDamaged)?;
        let edge = hierarchy.edge_range(node).nth(label[entry].edge()).ok_or(Error::IndexDamaged)?;
        runs.extend(hierarchy.runs[hierarchy.run_range(edge)].iter().copied())?;
        (node, cost) = (hierarchy.edges[edge].to, cost + hierarchy.edges[edge].cost);
    }
    Ok(cost)
}
