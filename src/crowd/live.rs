//! A crowd in a live game: one tick at a time, with the goals and the map changing in between.

use super::{
    ground::Ground,
    guides::Guides,
    heaps::Heaps,
    knots::Knots,
    tables::Scene,
    tick::Tick,
    unit::{Mood, Unit, demote},
};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    map::{Cells, Grid, Profile},
    memory::{Allocator, Buffer, holds},
};

pub(super) struct Live {
    pub ground: Ground,
    pub tick: Tick,
    /// The units by priority, and room for the next such list. The one that has been on its way longest is first.
    order: Buffer<u32>,
    next_order: Buffer<u32>,
    /// What each unit was after the last tick.
    before: Buffer<Unit>,
    heaps: Heaps,
    guides: Guides,
    knots: Knots,
    ticks: u64,
}

holds!(Live { ground, tick, order, next_order, before, heaps, guides, knots } besides { ticks });

impl Live {
    pub fn new(allocator: Allocator, bounds: Rect) -> Result<Self> {
        Ok(Self {
            ground: Ground::new(allocator, bounds)?,
            tick: Tick::new(allocator),
            order: Buffer::new(allocator),
            next_order: Buffer::new(allocator),
            before: Buffer::new(allocator),
            heaps: Heaps::new(allocator),
            guides: Guides::new(allocator),
            knots: Knots::new(allocator),
            ticks: 0,
        })
    }

    /// Gives each unit its `next`. After an error it can be called again.
    pub fn step(
        &mut self,
        (grid, profile): (&Grid, &Profile),
        overlay: Option<Cells<'_>>,
        units: &[[Point; 2]],
    ) -> Result<()> {
        self.before.reserve_total(units.len())?;
        self.order.reserve_total(units.len())?;
        self.take_units(units)?;
        if self.ground.follow(grid, profile, overlay)? {
            self.tick.forget_excerpts();
            self.knots.renew_hope();
        }
        let mut scene = self.ground.scene(grid, profile);
        let Self { tick, order, next_order, before, heaps, guides, knots, .. } = self;
        tick.salt = self.ticks;
        let chosen = tick.place(&mut scene).and_then(|()| {
            heaps.gather(tick, &mut scene, before)?;
            let favoured = knots.untie(tick, &mut scene, before, heaps)?;
            guides.advise(&mut scene, &mut tick.units)?;
            reorder(tick, &scene, before, order, next_order)?;
            if let Some(place) = favoured.and_then(|favoured| next_order.iter().position(|&unit| unit == favoured)) {
                let unit = next_order[place];
                next_order.copy_within(..place, 1);
                next_order[0] = unit;
            }
            tick.choose_all(&mut scene, next_order)?;
            heaps.fill_out(tick, &mut scene, before)
        });
        tick.lift(&mut scene);
        chosen?;
        std::mem::swap(order, next_order);
        before.clear();
        self.ticks += 1;
        before.extend(tick.units.iter().copied())
    }

    /// Brings the list of units, and the users of each table, up to date.
    fn take_units(&mut self, pairs: &[[Point; 2]]) -> Result<()> {
        let Self { ground, tick: Tick { units, .. }, .. } = self;
        units.reserve_total(pairs.len())?;
        let mut has_left_a_table = units.len() > pairs.len();
        for unit in units.iter().skip(pairs.len()) {
            ground.tables.release(unit.table);
        }
        units.truncate(pairs.len());
        for (number, &[start, goal]) in pairs.iter().enumerate() {
            let [at, goal_node] = [ground.graph.enter(start)?, ground.graph.enter(goal)?];
            match units.get_mut(number) {
                Some(unit) if unit.goal == goal_node => *unit = Unit::new(at, goal_node, unit.table),
                Some(unit) => {
                    let old = std::mem::replace(unit, Unit::new(at, goal_node, ground.tables.claim(goal_node, goal)?));
                    ground.tables.release(old.table);
                    has_left_a_table = true;
                }
                None => units.push(Unit::new(at, goal_node, ground.tables.claim(goal_node, goal)?))?,
            }
        }
        if has_left_a_table { ground.tables.sweep() } else { Ok(()) }
    }
}

/// Works out the order of priority for this tick. New units join at the back, and so does one that rests or arrives.
/// A pinned one keeps its place, or a slow unit would never come first.
fn reorder(tick: &Tick, scene: &Scene<'_>, before: &[Unit], order: &[u32], next: &mut Buffer<u32>) -> Result<()> {
    let count = tick.units.len() as u32;
    let mut resized = Buffer::new(next.allocator());
    if order.len() != tick.units.len() {
        for unit in order.iter().copied().filter(|&unit| unit < count).chain(order.len() as u32..count) {
            resized.push(unit)?;
        }
    }
    next.clear();
    demote(if order.len() == tick.units.len() { order } else { &resized }, next, |number| {
        let unit = tick.unit(number);
        let is_pinned = || unit.mood == Mood::Stranded && !scene.steps.can_leave(scene.graph.point(unit.at));
        unit.is_idle() && !is_pinned() || before.get(number as usize).is_some_and(|old| old.goal == unit.at)
    })
}
