//! Chooses a *wave* for a field: a flood of even ground that writes each cell as it comes to it.

mod eight;
mod four;
mod output;

pub(super) use output::WaveOutput;

use crate::{
    cost::{Cost, price_of},
    error::Result,
    map::{Layer, Steps},
    memory::{Allocator, Reservation, holds},
    rules::Moves,
    search::{
        goals::{Area, Goals},
        needs::Needs,
    },
};
use eight::EightWayWave;
use four::FourWayWave;

/// A wave keeps a heading beside each cost, which leaves room for the longest way over ground of this cost.
const DEAREST_GROUND: u32 = 4095;

pub(super) struct Waves {
    four_way: FourWayWave,
    eight_way: EightWayWave,
}

holds!(Waves { four_way, eight_way });

impl Waves {
    pub fn new(allocator: Allocator) -> Self {
        Self { four_way: FourWayWave::new(allocator), eight_way: EightWayWave::new(allocator) }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        if needs.four_way {
            self.four_way.reserve(reservation, needs)?;
        }
        if needs.eight_way { self.eight_way.reserve(reservation, needs) } else { Ok(()) }
    }

    /// Whether a wave gives the right field. It tells only one cheapest step from each point, which will do for a
    /// `straight` field only where there is no room to go any other way.
    pub fn serve(steps: &Steps<'_>, straight: bool) -> bool {
        let layer = steps.layer;
        let is_cheap_enough = layer.terrain.cheapest() <= price_of(DEAREST_GROUND);
        steps.features.is_plain()
            && layer.terrain.is_even()
            && is_cheap_enough
            && (!straight || layer.tally.squares == 0)
    }

    /// Whether it beats the tiles. It would queue every point of a goal's area.
    pub fn are_quickest(layer: &Layer, area: Area) -> bool {
        layer.tally.is_cramped() && area == Area::Exact
    }

    pub fn flood(&mut self, layer: &Layer, goals: &mut Goals, limit: Cost, field: &mut WaveOutput<'_>) -> Result<()> {
        if layer.rules.moves == Moves::Four {
            self.four_way.flood(layer, goals, limit, field)
        } else {
            self.eight_way.flood(layer, goals, limit, field)
        }
    }
}
