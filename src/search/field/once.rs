//! A flow field that is written out whole, and not kept.

use super::{
    Arrays, FieldQuestion,
    ask::Asker,
    flood::Flood,
    straight::Straightener,
    ties::take_clear_lines,
    waves::{WaveOutput, Waves},
};
use crate::{
    error::{Error, Result},
    map::{Grid, Steps},
    memory::{Allocator, Reservation, holds},
    outcome::Outcome,
    search::needs::Needs,
};

pub(crate) struct FlowFields {
    flood: Flood,
    waves: Waves,
    straightener: Straightener,
    /// Whether a test wants a wave used wherever it serves, or nowhere.
    #[cfg(test)]
    pub forces_waves: Option<bool>,
}

holds!(FlowFields { flood, waves, straightener } besides { #[cfg(test)] forces_waves });

impl FlowFields {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            flood: Flood::new(allocator),
            waves: Waves::new(allocator),
            straightener: Straightener::new(allocator),
            #[cfg(test)]
            forces_waves: None,
        }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        self.flood.reserve(reservation, needs)?;
        self.waves.reserve(reservation, needs)?;
        self.straightener.reserve(reservation, needs.bounds)
    }

    /// `accepted` is called once the question has passed its checks.
    pub fn fill(
        &mut self,
        grid: &Grid,
        question: &FieldQuestion<'_>,
        arrays: Arrays<'_>,
        accepted: impl FnOnce(),
    ) -> Result<Outcome> {
        let profile = grid.profile(question.options.profile)?;
        let layer = &profile.layer;
        question.options.check_pathless()?;
        let (settings, overlay) = question.check(grid)?;
        if question.goals.is_empty() {
            return Err(Error::NoGoals);
        }
        accepted();
        let steps = Steps::overlaid(layer, overlay, None);
        let goals = &mut self.flood.ends.goals;
        goals.set(layer, &grid.source(), (question.goals, question.goal_costs), settings.goal_bounds, settings.area)?;

        let wants_wave = Waves::are_quickest(layer, settings.area);
        #[cfg(test)]
        let wants_wave = self.forces_waves.unwrap_or(wants_wave);
        let straight = settings.options.straight && arrays.directions.len() > 0;
        let is_basic = question.goal_costs.is_none() && !settings.options.leave_blocked_start;
        let by_wave = wants_wave && is_basic && Waves::serve(&steps, straight);
        let directions = if by_wave {
            let mut output = WaveOutput::new(arrays.costs, arrays.directions);
            self.waves.flood(layer, goals, settings.limit, &mut output)?;
            output.directions
        } else {
            self.flood.restart(&steps)?;
            let mut asker = Asker { flood: &mut self.flood, profile, steps, settings: &settings };
            asker.write(&mut self.straightener, arrays.costs, arrays.directions)?
        };
        let Flood { tiles, ends, .. } = &mut self.flood;
        if !directions.is_empty() && question.goal_costs.is_none() {
            take_clear_lines(&steps, Some(&*tiles).filter(|_| !by_wave), &mut ends.goals, directions);
        }
        Ok(if ends.goals.any_end(&steps) { Outcome::Found } else { Outcome::NoPath })
    }
}
