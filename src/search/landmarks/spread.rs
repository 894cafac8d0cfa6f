//! Lowers a landmark's costs until none falls more steeply than a step costs.
//!
//! A visit works a tile out afresh from its rim and its leaps, and wakes the tiles that share what it has lowered. So
//! the same loop spreads a new landmark over the map, and mends an old one after an edit.

use crate::{
    error::Result,
    geometry::Point,
    map::{
        SIDES, StepTables, Steps, TileLine, Waiting, leaping_points, points_of,
        table::{CoarseCosts, Table},
        tiling,
    },
    search::passes::{LoneTile, after_leap},
    simd::{UNREACHED, each_lane, least_lane},
};

/// The fuel for a visit, leaps aside.
const VISIT: i64 = 6;
const LEAPS_PER_FUEL: usize = 8;
/// One landmark's costs over the tile that has been loaded, as they follow from its rim and its leaps.
pub(super) fn work_out(
    table: &Table,
    tile: &mut LoneTile<'_>,
    steps: &Steps<'_>,
    square: Point,
    landmark: usize,
) -> CoarseCosts {
    let top_left = tiling::top_left(square);
    let mut costs = table.rim(square, landmark);
    for point in leaping_points(steps, top_left, false).iter().flat_map(|(points, _)| points_of(top_left, points)) {
        let cost = costs.at(point.minus(top_left));
        for (way, to, leap) in steps.leaps(point, false) {
            *cost = after_leap(leap, table.shift, table.after(way, to)[landmark]).min(*cost);
        }
    }
    tile.relax(&mut costs);
    costs
}

/// Returns whether no visit is due. After a failed allocation it can carry on.
pub(super) fn spread(
    table: &mut Table,
    waiting: &mut Waiting,
    tables: &mut StepTables,
    steps: &Steps<'_>,
    fuel: &mut i64,
) -> Result<bool> {
    let tile = &mut LoneTile::new(tables);
    while let Some((landmark, square)) = waiting.next() {
        if *fuel <= 0 {
            return Ok(false);
        }
        let top_left = tiling::top_left(square);
        let arriving = leaping_points(steps, top_left, true);
        let most_arriving = arriving.map_or(0, |(_, most)| most);
        let most_leaving = leaping_points(steps, top_left, false).map_or(0, |(_, most)| most);
        tile.load(steps, top_left, true, table.shift)?;
        waiting.make_room(SIDES.len() + most_arriving)?;
        waiting.take(landmark, square);
        *fuel -= VISIT * (1 + i64::from(!steps.features.has_whole_costs()))
            + ((most_arriving + most_leaving) / LEAPS_PER_FUEL) as i64;

        let mut costs = work_out(table, tile, steps, square, landmark);
        steps.layer.backend.run(
            #[inline(always)]
            || {
                table.set_points(square, landmark, &costs);
                for side in SIDES {
                    let Some(known) = table.side_mut(square, side, landmark) else { continue };
                    let line = TileLine::toward(side).read(&costs.0);
                    let least =
                        least_lane(each_lane(|lane| if line[lane] < known[lane] { line[lane] } else { UNREACHED }));
                    *known = line;
                    if least != UNREACHED && table.squares.contains(square.moved(side, 1)) {
                        waiting.wake(square.moved(side, 1), landmark, least)?;
                    }
                }
                Ok(())
            },
        )?;
        for point in arriving.iter().flat_map(|(points, _)| points_of(top_left, points)) {
            let cost = *costs.at(point.minus(top_left));
            // Steps across a seam share the cost at their end, so all their tiles are woken before it is lowered.
            for (_, from, leap) in
                steps.leaps(point, true).filter(|&(way, ..)| cost < table.after(way, point)[landmark])
            {
                waiting.wake(tiling::home(from), landmark, after_leap(leap, table.shift, cost))?;
            }
            for (way, ..) in steps.leaps(point, true) {
                let known = table.after_mut(way, point, landmark);
                *known = cost.min(*known);
            }
        }
    }
    Ok(true)
}
