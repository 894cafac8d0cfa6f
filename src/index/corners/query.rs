//! Finds a path with the hierarchy.
//!
//! Each end steps onto the turns that it sees, and climbs until it comes to nodes that have labels. The two climbs
//! then meet at a node that both came to, or at a hub in labels of both.

use super::{build::CornerIndex, fan::Fan};
use crate::{
    cost::{Cost, STRAIGHT},
    error::{Error, Result},
    geometry::Point,
    index::{
        marks::{Climb, FAR, Mark, Meeting},
        packing::HUBS,
        verdict::Verdict,
        workspace::Workspace,
    },
    map::{Layer, Rays},
    memory::{Buffer, heap},
    path::{Run, Trail, push_segment, turn_round},
    rules::Moves,
};

/// Work is counted in entries of labels. Reaching a node takes as long as this many.
const WORK_PER_NODE: usize = 16;

impl CornerIndex {
    /// Puts a cheapest path between two open points in `trail`, and adds what that took to `work`.
    #[inline(never)]
    pub fn find(
        &self,
        layer: &Layer,
        ends: [Point; 2],
        workspace: &mut Workspace,
        trail: &mut Trail,
        work: &mut usize,
    ) -> Result<Verdict> {
        let nodes = self.hierarchy.node_count();
        let (mut climbs, hub_marks) = workspace.climbs.begin(nodes, self.labels.count())?;
        let mut query = Query { index: self, layer, pending: &mut workspace.pending, runs: &mut trail.runs, work: 0 };
        let cost = query.run(ends, &mut climbs, hub_marks)?;
        *work += query.work + WORK_PER_NODE * (climbs[0].count() + climbs[1].count());
        Ok(cost
            .map_or(Verdict::Unknown, |cost| Verdict::Path(cost * (Cost::from(layer.terrain.cheapest()) / STRAIGHT))))
    }
}

/// Its costs are for floor of cost 1.
struct Query<'a> {
    index: &'a CornerIndex,
    layer: &'a Layer,
    /// In turn: the turns that an end sees, a climb's heap, and the nodes on the way to a top.
    pending: &'a mut Buffer<u64>,
    runs: &'a mut Buffer<Run>,
    work: usize,
}

impl Query<'_> {
    #[inline(always)]
    fn run(&mut self, ends: [Point; 2], climbs: &mut [Climb<'_>; 2], hub_marks: &mut [u64]) -> Result<Option<Cost>> {
        let hierarchy = &self.index.hierarchy;
        let layer = self.layer;
        let metric = layer.rules.metric();
        let is_direct = match layer.rules.moves {
            Moves::Four => self.set_out::<{ Moves::Four as usize }>(ends, climbs),
            _ => self.set_out::<{ Moves::Eight as usize }>(ends, climbs),
        };
        if is_direct? {
            push_segment(self.runs, layer.rules.moves, ends[0], ends[1])?;
            return Ok(Some(metric.distance(ends[0], ends[1])));
        }
        let [start, goal] = &mut *climbs;
        let ceiling = (hierarchy.node_count() - self.index.labels.count()) as u32;
        if ceiling > 0 {
            self.climb(start, ceiling)?;
            self.climb(goal, ceiling)?;
        }
        let estimate = |node: u32| metric.distance(ends[0], hierarchy.point(node));
        let meeting = layer.backend.run(
            #[inline(always)]
            || meet(self.index, climbs, hub_marks, &mut self.work, estimate),
        );
        if meeting.cost == FAR {
            return Ok(None);
        }

        let mut walked = 0;
        for end in 0..2 {
            let first = self.runs.len();
            walked += self.walk_to_top(&climbs[end], ends[end], meeting.tops[end])?;
            walked += self.walk_to_hub(meeting.tops[end], meeting.hub)?;
            if end == 1 {
                turn_round(&mut self.runs[first..]);
            }
        }
        // Only loaded nonsense fails this, and it bounds the length of the path.
        let possible = walked == meeting.cost && walked < layer.tally.open as Cost * metric.diagonal;
        if possible { Ok(Some(walked)) } else { Err(Error::IndexDamaged) }
    }

    /// Takes both climbs onto the hierarchy, unless one end has a direct way to the other, which it returns true for.
    #[inline(always)]
    fn set_out<const MOVES: usize>(&mut self, ends: [Point; 2], [start, goal]: &mut [Climb<'_>; 2]) -> Result<bool> {
        let rays = Rays::<MOVES>::new(self.layer);
        if self.any_look::<MOVES>(rays, start, ends[0])?.is_direct(rays, ends[1]) {
            return Ok(true);
        }
        // Some turn that the start sees is on a cheapest path. The goal reaches it directly, or sees a turn on the way.
        let fan = self.any_look::<MOVES>(rays, goal, ends[1])?;
        for (node, _) in start.costs() {
            let turn = self.index.hierarchy.point(node);
            if fan.is_direct(rays, turn) {
                goal.reach(node, Mark::new(self.layer.rules.metric().distance(ends[1], turn), node))?;
            }
        }
        Ok(false)
    }

    /// A [`Self::look`]. Both ends share one copy, for size.
    #[inline(never)]
    fn any_look<const MOVES: usize>(
        &mut self,
        rays: Rays<'_, MOVES>,
        climb: &mut Climb<'_>,
        end: Point,
    ) -> Result<Fan> {
        self.layer.backend.run(
            #[inline(always)]
            || self.look(rays, climb, end),
        )
    }

    /// Steps onto the turns that `end` sees.
    #[inline(always)]
    fn look<const MOVES: usize>(&mut self, rays: Rays<'_, MOVES>, climb: &mut Climb<'_>, end: Point) -> Result<Fan> {
        let CornerIndex { hierarchy, shafts, .. } = self.index;
        let metric = self.layer.rules.metric();
        if MOVES == Moves::Four as usize
            && let Some(shafts) = shafts
        {
            let (fan, seen) = shafts.fan(end);
            for &node in seen {
                climb.reach(node, Mark::new(metric.distance(end, hierarchy.point(node)), node))?;
            }
            return Ok(fan);
        }
        self.pending.clear();
        let fan = Fan::survey(rays, end, self.pending)?;
        self.work += fan.steps_swept();
        for &turn in self.pending.iter() {
            let node = hierarchy.node_at_turn(turn);
            climb.reach(node, Mark::new(metric.distance(end, Point::unpack(turn as u32)), node))?;
        }
        Ok(fan)
    }

    /// `ceiling` is the lowest rank that has a label.
    #[inline(never)]
    fn climb(&mut self, climb: &mut Climb<'_>, ceiling: u32) -> Result<()> {
        self.pending.clear();
        for (node, _) in climb.costs().filter(|&(node, _)| node < ceiling) {
            heap::push(self.pending, node.into())?;
        }
        // Edges only go up, so in order of rank each node's cost is final when its turn comes.
        while let Some(node) = heap::pop(self.pending).map(|node| node as u32) {
            let cost = climb.mark(node).cost();
            for edge in self.index.hierarchy.edges_of(node) {
                self.work += 1;
                if climb.reach(edge.to, Mark::new(cost + edge.cost, node))? && edge.to < ceiling {
                    heap::push(self.pending, edge.to.into())?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn walk_edge(&mut self, edge: usize) -> Result<()> {
        self.runs.extend(self.index.hierarchy.runs[self.index.hierarchy.run_range(edge)].iter().copied())
    }

    /// Appends the way from `end` to a node that its climb reached, and returns its cost.
    #[inline(always)]
    fn walk_to_top(&mut self, climb: &Climb<'_>, end: Point, top: u32) -> Result<Cost> {
        let mut node = top;
        self.pending.clear();
        while climb.mark(node).node() != node {
            self.pending.push(node.into())?;
            node = climb.mark(node).node();
        }
        push_segment(self.runs, self.layer.rules.moves, end, self.index.hierarchy.point(node))?;
        while let Some(next) = self.pending.pop().map(|next| next as u32) {
            self.walk_edge(self.index.hierarchy.edge_between(node, next))?;
            node = next;
        }
        Ok(climb.mark(top).cost())
    }

    /// Appends the way from a node up to a hub of its label, and returns its cost.
    #[inline(always)]
    fn walk_to_hub(&mut self, mut node: u32, hub: u32) -> Result<Cost> {
        let CornerIndex { hierarchy, labels, .. } = self.index;
        let mut cost = 0;
        let depth = hierarchy.mirrored(hub) as usize;
        while node != hub {
            let label = labels.get(hierarchy.mirrored(node) as usize);
            let entry = label.binary_search_by_key(&depth, |entry| entry.hub()).map_err(|_| Error::IndexDamaged)?;
            let edge = hierarchy.edge_range(node).nth(label[entry].edge()).ok_or(Error::IndexDamaged)?;
            self.walk_edge(edge)?;
            node = hierarchy.edges[edge].to;
            cost += hierarchy.edges[edge].cost;
        }
        Ok(cost)
    }
}

/// The cheapest meeting of two climbs, at a hub or at a node that both came to.
///
/// Merging sorted labels would branch at every entry. Instead, the start's labels are spread into `hub_marks`, which
/// has a word for each hub, keeping the cheapest way there. Each of the goal's labels then takes one pass with no
/// branch: add the mark of each of its hubs, and keep the least sum. A hub with no mark costs [`FAR`], and so loses.
///
/// `estimate` is the least that a node can cost from the start. It leaves `hub_marks` blank, as it found them.
#[inline(always)]
fn meet(
    CornerIndex { hierarchy, labels, .. }: &CornerIndex,
    [start, goal]: &[Climb<'_>; 2],
    hub_marks: &mut [u64],
    work: &mut usize,
    estimate: impl Fn(u32) -> Cost,
) -> Meeting {
    let label = |node: u32| match hierarchy.mirrored(node) as usize {
        depth if depth < labels.count() => labels.get(depth),
        _ => &[],
    };
    let mut marked = 0;
    for (node, cost) in start.costs() {
        let label = label(node);
        let base = Mark::new(cost, node);
        for entry in label {
            let mark = &mut hub_marks[entry.hub()];
            *mark = base.dearer_by(entry.cost()).0.max(*mark);
        }
        marked += label.len();
    }
    let mut best = Meeting::NONE;
    for (node, cost) in goal.costs() {
        let label = label(node);
        if label.is_empty() {
            best.consider_shared(node, cost + start.mark(node).cost());
        } else if cost + estimate(node) < best.cost {
            let sums = label
                .iter()
                .map(|entry| HUBS.pack(Mark(hub_marks[entry.hub()]).cost() + entry.cost(), entry.hub() as u32));
            let least = sums.fold(u64::MAX, u64::min);
            let cost = cost + HUBS.cost(least);
            let hub = HUBS.number(least);
            if cost < best.cost {
                best =
                    Meeting { cost, tops: [Mark(hub_marks[hub as usize]).node(), node], hub: hierarchy.mirrored(hub) };
            }
        }
    }
    *work += 2 * marked;
    // One wide store clears as many marks as several narrow ones.
    if labels.count() < 8 * marked {
        hub_marks[..labels.count()].fill(0);
    } else {
        start.costs().flat_map(|(node, _)| label(node)).for_each(|entry| hub_marks[entry.hub()] = 0);
    }
    best
}
