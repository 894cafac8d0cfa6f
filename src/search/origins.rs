//! Where a unit's way begins.

use crate::{
    cost::Cost,
    geometry::{Direction, Point, set_bits},
    map::Layer,
};

/// An open point that a path can begin from: the start, or a cell one step off a blocked start.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    pub point: Point,
    /// The step from the start to here, if there is one, and what it costs.
    pub step: Option<Direction>,
    pub cost: Cost,
}

pub(super) fn origins(layer: &Layer, start: Point) -> impl Iterator<Item = Origin> {
    let open = layer.open.is_open(start);
    let exits = set_bits(if open { 0 } else { layer.legal_steps(start) });
    open.then_some(Origin { point: start, step: None, cost: 0 }).into_iter().chain(exits.map(move |direction| Origin {
        point: start.moved(direction, 1),
        step: Some(direction),
        cost: layer.step_cost(start, direction),
    }))
}
