//! Finds a path with the hierarchy and the table.
//!
//! The start climbs along edges and the goal against them, each until it comes to the core. The two climbs meet at a
//! node that both came to, or by a way in the table. The path is then gathered from the goal backward.

use super::{
    build::PointIndex,
    graph::{DEAREST_ARC, IN, OUT},
    hierarchy::{CORE, pair},
    table::CoreWay,
};
use crate::{
    cost::Cost,
    error::{Error, Result},
    geometry::Point,
    index::{
        marks::{Climb, FAR, Mark},
        packing::{NODES, SLOTS},
        verdict::Verdict,
        workspace::Workspace,
    },
    map::{Layer, Steps},
    memory::{Buffer, heap},
    path::Trail,
};

/// Work is counted in entries of the table. Going through the edges of a node in one flow takes as long as this many.
const WORK_PER_NODE: usize = 70;

impl PointIndex {
    /// Puts a cheapest path between two open points in `trail`, and adds what that took to `work`.
    pub fn find(
        &self,
        layer: &Layer,
        ends: [Point; 2],
        workspace: &mut Workspace,
        trail: &mut Trail,
        work: &mut usize,
    ) -> Result<Verdict> {
        let nodes = self.hierarchy.nodes.len();
        let (mut climbs, _) = workspace.climbs.begin(nodes, 0)?;
        let mut query = Query { index: self, steps: Steps::new(layer), pending: &mut workspace.pending, work: 0 };
        let verdict = query.run(ends.map(|end| layer.bounds().index(end) as u32), &mut climbs, trail);
        *work += query.work;
        verdict
    }
}

struct Query<'a> {
    index: &'a PointIndex,
    steps: Steps<'a>,
    /// In turn: a climb's heap, the exits and entrances, and the stack of edges to unpack.
    pending: &'a mut Buffer<u64>,
    work: usize,
}

/// The cheapest way found, and the last node that each climb came to on it.
struct Crossing {
    cost: Cost,
    tops: [u32; 2],
}

impl Query<'_> {
    #[inline(always)]
    fn run(&mut self, ends: [u32; 2], [start, goal]: &mut [Climb<'_>; 2], trail: &mut Trail) -> Result<Verdict> {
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
    fn climb<const FLOW: usize>(&mut self, climb: &mut Climb<'_>, end: u32) -> Result<bool> {
        let hierarchy = &self.index.hierarchy;
        let against = if FLOW == OUT { IN } else { OUT };
        climb.reach(end, Mark::new(0, end))?;
        self.pending.clear();
        if hierarchy.level(end) < CORE {
            self.pending.push(end.into())?;
        }
        while let Some(word) = heap::pop(self.pending) {
            let node = NODES.number(word);
            let cost = NODES.cost(word);
            if cost > climb.mark(node).cost() {
                continue;
            } else if cost > DEAREST_ARC {
                return Ok(false);
            }
            self.work += WORK_PER_NODE;
            if hierarchy
                .any_edge(&self.steps, node, against, |other, edge| Ok(climb.mark(other).cost() + edge <= cost))?
            {
                continue;
            }
            self.work += WORK_PER_NODE;
            hierarchy.any_edge(
                &self.steps,
                node,
                FLOW,
                #[inline(always)]
                |other, edge| {
                    if cost + edge < climb.mark(other).cost() {
                        climb.reach(other, Mark::new(cost + edge, node))?;
                        if hierarchy.level(other) < CORE {
                            heap::push(self.pending, NODES.pack(cost + edge, other))?;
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
    /// The *entrances* are the nodes of the core that the start climbed to, and the *exits* those that the goal did.
    /// Each is a word that packs the cost of its climb with its slot. The cheapest way is an entrance, an entry of the
    /// table and an exit, but trying every pair would read a row of the table for each entrance.
    ///
    /// So it takes the entrances from the cheapest up. The row of each shows which of the others are as cheap to reach
    /// by way of it, and those are dropped, the entrance itself among them. Few rows are read.
    #[inline(always)]
    fn cross_core(&mut self, start: &Climb<'_>, goal: &Climb<'_>, best: &mut Crossing) -> Result<()> {
        let PointIndex { hierarchy, table } = self.index;
        let slot = |word: u64| SLOTS.number(word) as usize;
        self.pending.clear();
        let mut exit_count = 0;
        for climb in [goal, start] {
            exit_count = self.pending.len();
            for (node, cost) in climb.costs().filter(|&(node, _)| hierarchy.level(node) == CORE) {
                self.pending.push(SLOTS.pack(cost, table.slot(node) as u32))?;
            }
        }
        let (exits, mut entrances) = self.pending.split_at_mut(exit_count);
        while let Some(&entrance) = entrances.iter().min().filter(|&&entrance| SLOTS.cost(entrance) < best.cost) {
            let row = table.row(slot(entrance));
            let way_to = |word: u64| row[slot(word)].cost();
            // A missing way must lose to every real one, however dear that is.
            let sums = exits
                .iter()
                .map(|&exit| if way_to(exit) == FAR { u64::MAX } else { exit + SLOTS.pack(way_to(exit), 0) });
            let least = sums.fold(u64::MAX, u64::min);
            let cost = SLOTS.cost(entrance) + SLOTS.cost(least);
            if least != u64::MAX && cost < best.cost {
                *best = Crossing { cost, tops: [entrance, least].map(|word| table.nodes[slot(word)]) };
            }
            let mut kept = 0;
            for place in 0..entrances.len() {
                let other = entrances[place];
                entrances[kept] = other;
                kept += usize::from(SLOTS.cost(other) < SLOTS.cost(entrance) + way_to(other));
            }
            self.work += exits.len() + entrances.len();
            entrances = &mut entrances[..kept];
        }
        Ok(())
    }

    /// Puts the path in `trail`, from the goal backward: down the goal's climb, through the core by the last hop of
    /// each way in the entrance's row, and down the start's climb.
    #[inline(always)]
    fn gather(&mut self, start: &Climb<'_>, goal: &Climb<'_>, tops: [u32; 2], trail: &mut Trail) -> Result<()> {
        let PointIndex { hierarchy, table } = self.index;
        let steps_left = &mut { self.steps.layer.tally.open };
        self.pending.clear();
        for edge in chain(goal, tops[1]) {
            self.pending.push(pair(edge[0], edge[1]))?;
        }
        hierarchy.unpack(&self.steps, self.pending, steps_left, trail)?;

        if tops[0] != tops[1] {
            let row = table.row(table.slot(tops[0]));
            let mut last_hop = row[table.slot(tops[1])].hop();
            while last_hop != CoreWay::NO_HOP {
                let hop = &table.hops[last_hop as usize];
                *steps_left = steps_left.checked_sub(hop.steps as usize).ok_or(Error::IndexDamaged)?;
                trail.runs.extend(table.runs_of(hop).iter().copied())?;
                if hop.steps == 0 {
                    self.pending.push(pair(table.nodes[usize::from(hop.from)], table.nodes[usize::from(hop.to)]))?;
                    hierarchy.unpack(&self.steps, self.pending, steps_left, trail)?;
                }
                last_hop = row[usize::from(hop.from)].hop();
            }
        }

        for edge in chain(start, tops[0]) {
            self.pending.push(pair(edge[1], edge[0]))?;
        }
        self.pending.reverse();
        hierarchy.unpack(&self.steps, self.pending, steps_left, trail)?;
        trail.turn_round();
        Ok(())
    }
}

/// Each node from `top` down to the climb's end, with the one below it.
#[inline(always)]
fn chain(climb: &Climb<'_>, top: u32) -> impl Iterator<Item = [u32; 2]> {
    let down = |node: u32| Some([node, climb.mark(node).node()]).filter(|edge| edge[0] != edge[1]);
    std::iter::successors(down(top), move |edge| down(edge[1]))
}
