//! Passing in corridors, by the swap rule (Okumura, "Improving LaCAM for scalable eventually optimal MAPF", 2023).
//!
//! Pushing alone jams where there is no room to step aside. So a unit looks down the corridor first. If pushing the other
//! all the way would leave the two still needing to pass, and there is a fork behind, it backs up to that instead and
//! pulls the other after it.

use super::{
    graph::{BY_LINK, Edge, NONE},
    tables::Scene,
    tick::Tick,
    unit::Mood,
};
use crate::error::Result;

/// How far a unit looks along a corridor. Beyond that it takes the corridor to open out.
const LONGEST_LOOK: usize = 256;

enum Onward {
    DeadEnd,
    Only(u32),
    Fork,
}

impl Tick {
    /// The unit that this one, which wants to go to `ahead`, has to back up for; or [`NONE`].
    #[inline]
    pub(super) fn partner(&self, scene: &mut Scene<'_>, number: u32, ahead: u32) -> Result<u32> {
        let unit = self.unit(number);
        if scene.graph.is_junction(&scene.steps, ahead)? {
            return Ok(NONE);
        }
        let facing = scene.graph.node(ahead).occupant;
        let mut partner = NONE;
        if facing != NONE
            && self.unit(facing).next == NONE
            && self.must_pass(scene, [number, facing], unit.at, ahead)?
        {
            partner = facing;
        } else {
            // A unit behind may have to get in first.
            for index in scene.exits(unit.at)? {
                let Edge { to: beside, heading, .. } = scene.graph.edges[index];
                let other = scene.graph.node(beside).occupant;
                if other != NONE
                    && beside != ahead
                    && (heading == BY_LINK || self.unit(other).wishes >> (heading ^ 4) & 1 != 0)
                    && self.must_pass(scene, [other, number], unit.at, ahead)?
                {
                    partner = other;
                    break;
                }
            }
        }
        Ok(if partner != NONE && self.has_fork(scene, ahead, unit.at)? { partner } else { NONE })
    }

    /// Where a unit that came from `behind` can go from `node`. A niche with a unit that belongs there is no way.
    #[inline]
    fn onward(&self, scene: &mut Scene<'_>, behind: u32, node: u32) -> Result<Onward> {
        if scene.graph.is_junction(&scene.steps, node)? {
            return Ok(Onward::Fork);
        }
        let mut onward = Onward::DeadEnd;
        for index in scene.exits(node)? {
            let to = scene.graph.edges[index].to;
            let occupant = scene.graph.node(to).occupant;
            let may_be_niche = scene.graph.listed_exits(to).len() <= 1 && occupant != NONE;
            if to == behind || may_be_niche && self.unit(occupant).goal == to && scene.exits(to)?.len() <= 1 {
                continue;
            } else if matches!(onward, Onward::Only(_)) {
                return Ok(Onward::Fork);
            }
            onward = Onward::Only(to);
        }
        Ok(onward)
    }

    /// Whether `pushed` would have to come back past `pusher`, if that drove it on from `front` as far as it wants.
    #[inline(never)]
    fn must_pass(
        &self,
        scene: &mut Scene<'_>,
        [first, second]: [u32; 2],
        mut back: u32,
        mut front: u32,
    ) -> Result<bool> {
        let [pusher, pushed] = [self.unit(first), self.unit(second)];
        if pusher.goal == pushed.goal || pusher.mood != Mood::Going {
            return Ok(false);
        }
        let entrance = [back, front];
        for _ in 0..LONGEST_LOOK {
            let is_shut_in = match self.onward(scene, back, front)? {
                Onward::Fork => false,
                // One with nowhere to go does not mind where it ends, but has to come out of a dead end.
                Onward::DeadEnd if pushed.mood == Mood::Stranded => true,
                Onward::DeadEnd => front == pushed.goal || self.is_closer(scene, second, front, back)?,
                Onward::Only(next) if front == pusher.goal => {
                    pushed.mood != Mood::Stranded && self.is_closer(scene, second, next, front)?
                }
                Onward::Only(next) => {
                    (back, front) = (front, next);
                    continue;
                }
            };
            // Asked last, as a table is slow to read and most corridors just open out.
            return Ok(is_shut_in && self.is_closer(scene, first, entrance[0], entrance[1])?);
        }
        Ok(false)
    }

    /// Whether backing up from `front` through `back` leads to a fork.
    #[inline(never)]
    fn has_fork(&self, scene: &mut Scene<'_>, mut front: u32, mut back: u32) -> Result<bool> {
        let start = front;
        for _ in 0..LONGEST_LOOK {
            match self.onward(scene, front, back)? {
                Onward::Fork => break,
                Onward::Only(next) if next != start => (front, back) = (back, next),
                _ => return Ok(false),
            }
        }
        Ok(true)
    }
}
