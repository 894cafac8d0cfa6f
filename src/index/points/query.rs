//! Finds a path with the hierarchy and the table.
//!
//! The start climbs along edges and the goal against them, each until it comes to the core. The two sides meet at a
//! node that both came to, or by a way in the table. The path is then gathered from the goal backward.

use super::{
    build::PointIndex,
    graph::{DEAREST_ARC, IN, OUT},
    hierarchy::{CORE, pair},
    table::Entry,
};
use crate::{
    cost::Cost,
    error::{Error, Result},
    geometry::Point,
    index::marks::{FAR, Mark, Side, Verdict},
    map::{Layer, Steps},
    memory::{Buffer, heap},
    path::Trail,
    search::Scratch,
};

/// Work is counted in entries of the table. Going through the edges on one side of a node takes as long as this many.
const WORK_PER_NODE: usize = 70;

impl PointIndex {
    /// Puts a cheapest path between two open points in `trail`, and adds what that took to `work`.
    pub fn find(
        &self,
        layer: &Layer,
        ends: [Point; 2],
        scratch: &mut Scratch,
        trail: &mut Trail,
        work: &mut usize,
    ) -> Result<Verdict> {
        let nodes = self.hierarchy.nodes.len();
        let (mut sides, _) = Side::both(&mut scratch.blank, &mut scratch.lists, nodes, 0)?;
        let mut query = Query { index: self, steps: Steps::new(layer), words: &mut scratch.words, work: 0 };
        let verdict = query.run(ends.map(|end| layer.bounds().index(end) as u32), &mut sides, trail);
        *work += query.work;
        verdict
    }
}

struct Query<'a> {
    index: &'a PointIndex,
    steps: Steps<'a>,
    /// Each part of the query uses this in its own way.
    words: &'a mut Buffer<u64>,
    work: usize,
}

/// The cheapest way found, and the last node that each side came to on it.
struct Crossing {
    cost: Cost,
    tops: [u32; 2],
}

impl Query<'_> {
    #[inline(always)]
    fn run(&mut self, ends: [u32; 2], [start, goal]: &mut [Side<'_>; 2], trail: &mut Trail) -> Result<Verdict> {
        if !self.climb::<OUT>(start, ends[0])? || !self.climb::<IN>(goal, ends[1])? {
            return Ok(Verdict::Unknown);
        }
        let mut best = Crossing { cost: Cost::MAX, tops: ends };
        for (node, cost) in goal.costs() {
            let before = start.mark(node).cost();
            if before < FAR && before + cost < best.cost {
                best = Crossing { cost: before + cost, tops: [node; 2] };
            }
        }
        self.cross_core(start, goal, &mut best)?;
        if best.cost == Cost::MAX {
            return Ok(Verdict::NoPath);
        }
        self.gather(start, goal, best.tops, trail)?;
        Ok(Verdict::Path(best.cost))
    }

    /// Climbs from `end` to the core, by Dijkstra's algorithm. Returns false if some cost is too high to count.
    ///
    /// If a node is as cheap to reach from above, some other climb is as good as any that goes on from it, so it is
    /// left. On even ground, where many ways tie, that is most of them.
    #[inline(always)]
    fn climb<const SIDE: usize>(&mut self, side: &mut Side<'_>, end: u32) -> Result<bool> {
        let hierarchy = &self.index.hierarchy;
        let other_side = if SIDE == OUT { IN } else { OUT };
        side.reach(end, Mark::new(0, end))?;
        self.words.clear();
        if hierarchy.level(end) < CORE {
            self.words.push(end.into())?;
        }
        while let Some(word) = heap::pop(self.words) {
            let node = word as u32 % (1 << 24);
            let cost = word >> 24;
            if cost > side.mark(node).cost() {
                continue;
            } else if cost > DEAREST_ARC {
                return Ok(false);
            }
            self.work += WORK_PER_NODE;
            if hierarchy
                .any_edge(&self.steps, node, other_side, |other, edge| Ok(side.mark(other).cost() + edge <= cost))?
            {
                continue;
            }
            self.work += WORK_PER_NODE;
            hierarchy.any_edge(
                &self.steps,
                node,
                SIDE,
                #[inline(always)]
                |other, edge| {
                    if cost + edge < side.mark(other).cost() {
                        side.reach(other, Mark::new(cost + edge, node))?;
                        if hierarchy.level(other) < CORE {
                            heap::push(self.words, (cost + edge) << 24 | u64::from(other))?;
                        }
                    }
                    Ok(false)
                },
            )?;
        }
        Ok(true)
    }

    /// Improves `best` by the ways through the core.
    ///
    /// It takes the start's nodes of the core from the cheapest up. The row of each shows which of the others are as
    /// cheap to reach by way of it, and those are dropped, so that few rows are read.
    #[inline(always)]
    fn cross_core(&mut self, start: &Side<'_>, goal: &Side<'_>, best: &mut Crossing) -> Result<()> {
        let PointIndex { hierarchy, table } = self.index;
        self.words.clear();
        let mut exit_count = 0;
        for side in [goal, start] {
            exit_count = self.words.len();
            for (node, cost) in side.costs().filter(|&(node, _)| hierarchy.level(node) == CORE) {
                self.words.push(cost << 16 | table.slot(node) as u64)?;
            }
        }
        let (exits, mut entrances) = self.words.split_at_mut(exit_count);
        while let Some(&entrance) = entrances.iter().min().filter(|&&entrance| entrance >> 16 < best.cost) {
            let row = table.row(usize::from(entrance as u16));
            let way_to = |word: u64| row[usize::from(word as u16)].cost();
            // A missing way must lose to every real one, however dear that is.
            let sums =
                exits.iter().map(|&exit| if way_to(exit) == FAR { u64::MAX } else { exit + (way_to(exit) << 16) });
            let least = sums.fold(u64::MAX, u64::min);
            let cost = (entrance >> 16) + (least >> 16);
            if least != u64::MAX && cost < best.cost {
                *best = Crossing { cost, tops: [entrance, least].map(|word| table.nodes[usize::from(word as u16)]) };
            }
            let mut kept = 0;
            for place in 0..entrances.len() {
                let other = entrances[place];
                entrances[kept] = other;
                kept += usize::from(other >> 16 < (entrance >> 16) + way_to(other));
            }
            self.work += exits.len() + entrances.len();
            entrances = &mut entrances[..kept];
        }
        Ok(())
    }

    #[inline(always)]
    fn gather(&mut self, start: &Side<'_>, goal: &Side<'_>, tops: [u32; 2], trail: &mut Trail) -> Result<()> {
        let PointIndex { hierarchy, table } = self.index;
        let steps_left = &mut { self.steps.layer.tally.open };
        self.words.clear();
        for edge in chain(goal, tops[1]) {
            self.words.push(pair(edge[0], edge[1]))?;
        }
        hierarchy.unpack(&self.steps, self.words, steps_left, trail)?;

        if tops[0] != tops[1] {
            let row = table.row(table.slot(tops[0]));
            let mut last_hop = row[table.slot(tops[1])].hop();
            while last_hop != Entry::NO_HOP {
                let hop = &table.hops[last_hop as usize];
                *steps_left = steps_left.checked_sub(hop.steps as usize).ok_or(Error::IndexDamaged)?;
                trail.runs.extend(table.runs_of(hop).iter().copied())?;
                if hop.steps == 0 {
                    self.words.push(pair(table.nodes[usize::from(hop.from)], table.nodes[usize::from(hop.to)]))?;
                    hierarchy.unpack(&self.steps, self.words, steps_left, trail)?;
                }
                last_hop = row[usize::from(hop.from)].hop();
            }
        }

        for edge in chain(start, tops[0]) {
            self.words.push(pair(edge[1], edge[0]))?;
        }
        self.words.reverse();
        hierarchy.unpack(&self.steps, self.words, steps_left, trail)?;
        trail.turn_round();
        Ok(())
    }
}

/// Each node from `top` down to the side's end, with the one below it.
#[inline(always)]
fn chain(side: &Side<'_>, top: u32) -> impl Iterator<Item = [u32; 2]> {
    let down = |node: u32| Some([node, side.mark(node).node()]).filter(|edge| edge[0] != edge[1]);
    std::iter::successors(down(top), move |edge| down(edge[1]))
}
