//! Finds units that keep each other from getting on, and leads them past one another.
//!
//! A tick looks one move ahead, so in a tight place a few units can push each other to and fro for ever: a *knot*. Its
//! sign is a unit that has long come no closer to its goal than it has already been. The one that has waited longest is
//! given to the [`Puzzle`], and the solution becomes a *script* that its units follow ahead of all others. If there is
//! no solution, that unit gives up and rests until something changes. If the puzzle is too large to tell, the unit goes to
//! the front of the order of priority, which changes how the knot is pulled and most often undoes it.

use super::{
    graph::NONE,
    heaps::Heaps,
    puzzle::{MOST_TOKENS, Puzzle, Slide, Verdict},
    tables::Scene,
    tick::Tick,
    unit::{Mood, Unit},
};
use crate::{
    cost::{Cost, UNLIMITED},
    error::Result,
    memory::{Allocator, Buffer, holds},
};

/// How many ticks a unit tries in vain before it counts as in a knot, and a script before it is dropped.
const PATIENCE: u32 = 10;
/// The positions that puzzles may take in a tick, as a mean.
const WORK_PER_TICK: usize = 1024;

#[derive(Clone, Copy, Default)]
struct Struggle {
    /// How much further from its goal the unit is than it has been.
    setback: Cost,
    /// For how many ticks it has tried to get closer than that. Those in which it backs off for another do not count.
    ticks_in_vain: u32,
}

#[derive(Clone, Copy)]
struct Member {
    /// [`NONE`] once it has gone on its way.
    unit: u32,
    /// Where the script has left it.
    at: u32,
    goal: u32,
}

struct Knot {
    members: [Member; MOST_TOKENS],
    /// The moves that are left, from the last back.
    script: Buffer<Slide>,
    /// Whether it has no solution. Its first member then rests.
    is_hopeless: bool,
    ticks_in_vain: u32,
}

holds!(Knot { script } besides { members, is_hopeless, ticks_in_vain });

pub(super) struct Knots {
    list: Buffer<Knot>,
    /// One for each unit.
    struggles: Buffer<Struggle>,
    puzzle: Puzzle,
    /// The work of past puzzles that ticks have yet to pay for.
    debt: usize,
}

holds!(Knots { list, struggles, puzzle } besides { debt });

impl Knots {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            list: Buffer::new(allocator),
            struggles: Buffer::new(allocator),
            puzzle: Puzzle::new(allocator),
            debt: 0,
        }
    }

    /// After any change to the world, which may have made room.
    pub fn renew_hope(&mut self) {
        self.list.iter_mut().filter(|knot| knot.is_hopeless).for_each(|knot| knot.ticks_in_vain = PATIENCE);
    }

    /// Looks for a new knot, and gives the units that have a script their `next`. Returns a unit that is to go first.
    #[inline(never)]
    pub fn untie(
        &mut self,
        tick: &mut Tick,
        scene: &mut Scene<'_>,
        before: &[Unit],
        heaps: &Heaps,
    ) -> Result<Option<u32>> {
        self.struggles.grow_to(tick.units.len(), Struggle::default())?;
        self.drop_finished(&mut tick.units, before);
        let slowest = self.measure(&tick.units, scene, before, heaps);
        self.debt = self.debt.saturating_sub(WORK_PER_TICK);
        let favoured = match slowest {
            Some(unit) if self.debt == 0 => (self.solve(&tick.units, scene, unit)? == Verdict::TooHard).then_some(unit),
            _ => None,
        };
        // All hold their places first, so that no script pushes the units of another.
        for knot in self.list.iter().filter(|knot| !knot.is_hopeless) {
            for member in knot.members.iter().filter(|member| member.unit != NONE) {
                tick.claim(scene, member.unit, member.at);
                self.struggles[member.unit as usize] = Struggle::default();
            }
        }
        self.list.iter_mut().filter(|knot| !knot.is_hopeless).try_for_each(|knot| knot.play(tick, scene))?;
        Ok(favoured)
    }

    /// Also drops the knots whose units the caller has moved, removed, built over or given new goals.
    /// Units that gave up rest.
    fn drop_finished(&mut self, units: &mut [Unit], before: &[Unit]) {
        for knot in self.list.iter_mut() {
            let is_as_left = |member: &Member| {
                let at = if knot.is_hopeless {
                    before.get(member.unit as usize).map(|old| old.next)
                } else {
                    Some(member.at)
                };
                let is_same = |unit: &Unit| (Some(unit.at), unit.goal) == (at, member.goal) && unit.mood != Mood::Stuck;
                member.unit == NONE || units.get(member.unit as usize).is_some_and(is_same)
            };
            if knot.is_over() || knot.ticks_in_vain >= PATIENCE || !knot.members.iter().all(is_as_left) {
                *knot = Knot::empty(knot.script.allocator());
            } else if knot.is_hopeless {
                let unit = &mut units[knot.members[0].unit as usize];
                if unit.mood == Mood::Going {
                    (unit.mood, unit.wishes) = (Mood::Stranded, 0);
                }
            }
        }
    }

    /// Notes what the last tick did for each unit. Returns the one that has been in a knot longest.
    fn measure(&mut self, units: &[Unit], scene: &mut Scene<'_>, before: &[Unit], heaps: &Heaps) -> Option<u32> {
        let (mut slowest, mut longest) = (None, PATIENCE - 1);
        for (number, (unit, struggle)) in units.iter().zip(self.struggles.iter_mut()).enumerate() {
            let Some(old) = before.get(number).filter(|old| (old.next, old.goal) == (unit.at, unit.goal)) else {
                *struggle = Struggle::default();
                continue;
            };
            let [here, there] = if old.at == unit.at || old.mood == Mood::Stranded {
                [0, 0]
            } else if scene.tables.is_even {
                [1, 2 * Cost::from(old.wishes >> scene.graph.heading(old.at, unit.at) & 1 == 0)]
            } else {
                let costs = [old.at, unit.at].map(|node| scene.known_distance(unit.table, node));
                if costs.contains(&UNLIMITED) { [0, 0] } else { costs }
            };
            // One that queues for a heap is not held up by a knot.
            let tries = unit.mood == Mood::Going && !heaps.awaits(scene, unit);
            *struggle = match struggle.setback.saturating_add(there).checked_sub(here) {
                Some(setback) => Struggle {
                    setback,
                    ticks_in_vain: struggle.ticks_in_vain.saturating_add((tries && there <= here).into()),
                },
                None => Struggle::default(),
            };
            if tries && struggle.ticks_in_vain > longest {
                (slowest, longest) = (Some(number as u32), struggle.ticks_in_vain);
            }
        }
        slowest
    }

    fn solve(&mut self, units: &[Unit], scene: &mut Scene<'_>, first: u32) -> Result<Verdict> {
        let Self { list, puzzle, .. } = self;
        let is_busy = |unit: u32| {
            list.iter().any(|knot| !knot.is_hopeless && knot.members.iter().any(|member| member.unit == unit))
        };
        let mut knot = Knot::empty(list.allocator());
        let verdict = puzzle.solve(scene, units, first, &is_busy, &mut knot.script)?;
        if verdict != Verdict::TooHard {
            knot.is_hopeless = verdict == Verdict::Impossible;
            for (member, unit) in knot.members.iter_mut().zip(puzzle.units()) {
                let Some(unit) = unit else { continue };
                *member = Member { unit, at: units[unit as usize].at, goal: units[unit as usize].goal };
            }
            match list.iter_mut().find(|old| old.is_over()) {
                Some(old) => *old = knot,
                None => list.push(knot)?,
            }
        }
        self.debt = puzzle.work;
        self.struggles[first as usize] = Struggle::default();
        Ok(verdict)
    }
}

impl Knot {
    fn empty(allocator: Allocator) -> Self {
        let members = [Member { unit: NONE, at: NONE, goal: NONE }; MOST_TOKENS];
        Self { members, script: Buffer::new(allocator), is_hopeless: false, ticks_in_vain: 0 }
    }

    fn is_over(&self) -> bool {
        !self.is_hopeless && self.script.is_empty()
    }

    /// Makes each unit's next move, unless an earlier one that still waits goes to the same node.
    fn play(&mut self, tick: &mut Tick, scene: &mut Scene<'_>) -> Result<()> {
        let (mut has_had_turn, mut is_stuck) = ([false; MOST_TOKENS], true);
        for number in (0..self.script.len()).rev() {
            let Slide { token, to, is_last } = self.script[number];
            let member = &mut self.members[usize::from(token)];
            let is_due = !std::mem::replace(&mut has_had_turn[usize::from(token)], true)
                && self.script[number + 1..].iter().all(|earlier| earlier.to != to);
            if !is_due {
                continue;
            } else if tick.dictate(scene, member.unit, to)? {
                *member = Member { unit: if is_last { NONE } else { member.unit }, at: to, ..*member };
                self.script.copy_within(number + 1.., number);
                self.script.pop();
                is_stuck = false;
            }
        }
        self.ticks_in_vain = if is_stuck { self.ticks_in_vain + 1 } else { 0 };
        Ok(())
    }
}
