//! Ranks the nodes by taking them out one at a time, least important first, and adding shortcuts round each
//! (Geisberger, Sanders, Schultes and Delling, "Contraction Hierarchies", 2008).

use super::{
    budget::{Budget, Built, Halt},
    graph::{Arc, Graph},
    heap,
    hierarchy::{HIGHEST_CLIMB, MOST_EDGES},
    witness::Witness,
};
use crate::memory::{Allocator, Buffer};

/// Returns the nodes from the lowest rank up. Each is left with only its arcs to higher ranks.
pub(super) fn contract(allocator: Allocator, graph: &mut Graph, budget: &mut Budget<'_>) -> Built<Buffer<u32>> {
    let nodes = graph.node_count();
    let mut witness = Witness::new(allocator, nodes)?;
    // How many ranks lie in a chain below each node. Preferring shallow nodes spreads the work evenly.
    let mut depths = Buffer::<u32>::zeroed(allocator, nodes)?;
    let (mut queue, mut order) = (Buffer::<u64>::new(allocator), Buffer::new(allocator));
    order.reserve_total(nodes)?;
    // Every priority starts at 0, and is brought up to date when its node comes to the front.
    queue.extend((0..nodes).map(|node| node as u64))?;
    while let Some(word) = heap::pop(&mut queue) {
        let node = word as u32;
        let degree = graph.arcs(node).len();
        if degree > MOST_EDGES {
            return Err(Halt::OverBudget);
        }
        let mut work = 16 + witness.examine(graph, node, 1)?;
        let priority =
            256 * witness.shortcuts.len() as u64 / degree.max(1) as u64 + 32 * u64::from(depths[node as usize]);
        if queue.first().is_some_and(|&next| next >> 32 < priority) {
            heap::push(&mut queue, priority << 32 | u64::from(node))?;
        } else {
            if !witness.shortcuts.is_empty() {
                work += witness.examine(graph, node, 30)?;
            }
            for index in 0..degree {
                let neighbour = graph.arcs(node)[index].to;
                graph.unlink(neighbour, node);
                depths[neighbour as usize] = depths[neighbour as usize].max(depths[node as usize] + 1);
            }
            for pair in witness.shortcuts.iter() {
                let [a, b] = pair.map(|index| graph.arcs(node)[index as usize]);
                if a.cost + b.cost > HIGHEST_CLIMB {
                    return Err(Halt::OverBudget);
                }
                graph.link(a.to, Arc { cost: a.cost + b.cost, to: b.to, via: node })?;
                graph.link(b.to, Arc { cost: a.cost + b.cost, to: a.to, via: node })?;
                work += degree;
            }
            order.push(node)?;
        }
        let bytes = graph.peak_bytes().saturating_add(witness.bytes() + depths.bytes() + queue.bytes() + order.bytes());
        // The last nodes have the most neighbours, and take by far the longest.
        let done = order.len() as f64 / nodes as f64;
        budget.spend(work, bytes, 0.05 + 0.65 * done * done * done)?;
    }
    Ok(order)
}
