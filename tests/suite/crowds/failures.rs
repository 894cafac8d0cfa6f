//! Bad input, and memory that runs out.

use super::*;
use crate::{heap::each_allocation, oracle::FOUR};
use gridwave::{Cells, Crowd, Error, Grid, Options, Point, Rules};

#[test]
fn a_refusal_names_its_cause_and_its_unit_and_keeps_the_plan() {
    let heap = Heap::default();
    let mut world = World::drawn(&heap, FOUR, &["...#.", "...#."]);
    let mut crowd = CCrowd::create(&heap).unwrap();
    assert_eq!([crowd.advance(&world.grid, 1), crowd.path(0, 9).status], [GW_ERROR_NO_PLAN; 2]);
    let first = [(0, 0), (2, 0)];
    assert_eq!(world.plan(&mut crowd, &[first], 100, 100), GW_OK);
    for (second, status) in [
        ([(5, 0), (1, 1)], GW_ERROR_START_OUTSIDE),
        ([(1, 1), (0, -1)], GW_ERROR_GOAL_OUTSIDE),
        ([(0, 0), (1, 1)], GW_ERROR_SHARED_START),
    ] {
        assert_eq!((crowd.step(&world.grid, None, &[first, second]), crowd.unit_at_fault()), (Err(status), 1));
        assert_eq!((crowd.begin(&world.grid, None, &[first, second]), crowd.unit_at_fault()), (status, 1));
    }
    assert_eq!(crowd.begin(&world.grid, None, &[first, [(1, 1), (2, 0)]]), GW_ERROR_SHARED_GOAL);
    assert_eq!(crowd.paths(1), [[(0, 0), (1, 0), (2, 0)]]);
    assert_eq!([-1, 1].map(|unit| crowd.path(unit, 9).status), [GW_ERROR_UNKNOWN_UNIT; 2]);
    assert_eq!((crowd.advance(&world.grid, 0), crowd.unit_at_fault()), (GW_ERROR_BUDGET, -1));

    for (second, status) in [([(3, 0), (3, 1)], GW_START_BLOCKED), ([(1, 1), (3, 1)], GW_GOAL_BLOCKED)] {
        assert_eq!((crowd.begin(&world.grid, None, &[first, second]), crowd.unit_at_fault()), (status, 1));
        assert_eq!([crowd.advance(&world.grid, 1), crowd.path(0, 9).status], [status; 2]);
    }
    assert_eq!((world.plan(&mut crowd, &[first, [(1, 1), (4, 0)]], 100, 100), crowd.unit_at_fault()), (GW_NO_PATH, 1));
    assert_eq!(world.plan(&mut crowd, &[], 1, 9), GW_OK);
    assert_eq!(world.grid.write((0, 0), &Map::filled(1, 1, 1)), GW_OK);
    assert_eq!(crowd.advance(&world.grid, 1), GW_ERROR_GRID_CHANGED);
}

#[test]
fn a_crowd_takes_only_a_profile_of_one_cell() {
    let mut grid = Grid::new(&Cells::new(&[0; 9], 3, 3).unwrap(), &Rules::default()).unwrap();
    let large = grid.add_profile(&Rules::default().agent_size(2)).unwrap();
    let unit = [Point::new(0, 0); 2];
    let refusal =
        |options: Options, count: usize| Crowd::new().step(&grid, &options, None, &vec![unit; count]).unwrap_err();
    let plain = Options::default();
    assert_eq!(refusal(plain.profile(large), 1).cause, Error::CrowdUnitSize);
    assert_eq!(refusal(plain.profile(2), 1).cause, Error::UnknownProfile);
    assert_eq!(refusal(plain.closest(true), 1).cause, Error::OptionNotApplicable);
    assert_eq!(refusal(plain.turn_cost(1.0), 1).cause, Error::TurnCostNotApplicable);
    assert_eq!(refusal(plain, (1 << 20) + 1).cause, Error::TooManyUnits);
    assert_eq!(refusal(plain, 2).to_string(), "unit 1: two units stand on one point");
}

/// Makes a call, and once more if an allocation failed in it.
fn retried<T>(heap: &Heap, failed: &mut bool, mut call: impl FnMut() -> Result<T, gw_status>) -> T {
    let outcome = call();
    assert_eq!(heap.take_failure(), outcome.is_err());
    outcome.unwrap_or_else(|status| {
        assert_eq!(status, GW_ERROR_OUT_OF_MEMORY);
        *failed = true;
        call().unwrap()
    })
}

#[test]
fn a_crowd_carries_on_after_any_failed_allocation() {
    let (grids, random) = (Heap::default(), &mut seeded(2606));
    for moves in [0, 1] {
        let world = |overlay| World::new(&grids, Map::filled(18, 6, 0), Unit { moves, ..Unit::default() }, overlay);
        let mut marks = vec![0; 18 * 6];
        marks[40] = Overlay::WALL;
        let worlds = [world(None), world(Some(Overlay::new(marks)))];
        let errands = worlds[1].errands(random, 9);
        let checked = |status: gw_status| if status < 0 { Err(status) } else { Ok(status) };
        let failures = each_allocation(|successes| {
            let (heap, failed) = (Heap::default(), &mut false);
            heap.fail_after(successes);
            let mut crowd = retried(&heap, failed, || CCrowd::create(&heap));
            let mut units = errands.clone();
            for (tick, world) in worlds.iter().cycle().take(4).enumerate() {
                units[tick][1] = (0, 0);
                let next = retried(&heap, failed, || crowd.step(&world.grid, world.overlay.as_ref(), &units));
                world.model.check_tick(&units.iter().map(|unit| unit[0]).collect::<Vec<_>>(), &next).unwrap();
                units.iter_mut().zip(next).for_each(|(unit, point)| unit[0] = point);
            }
            let World { grid, overlay, model, .. } = &worlds[1];
            retried(&heap, failed, || checked(crowd.begin(grid, overlay.as_ref(), &errands)));
            while retried(&heap, failed, || checked(crowd.advance(grid, 50))) == GW_IN_PROGRESS {}
            assert_eq!(retried(&heap, failed, || checked(crowd.advance(grid, 600))), GW_OK);
            model.check_plan(&errands, &crowd.paths(errands.len())).unwrap();
            assert_eq!(crowd.bytes(), heap.held());
            drop(crowd);
            assert_eq!(heap.held(), 0);
            *failed
        });
        assert!(failures > 100, "{failures}");
    }
}

#[test]
fn a_knot_is_untied_after_any_failed_allocation() {
    let grids = Heap::default();
    let world = World::drawn(&grids, FOUR, &knots::TWO_FORKS);
    let failures = each_allocation(|successes| {
        let (heap, failed) = (Heap::default(), &mut false);
        heap.fail_after(successes);
        let mut crowd = retried(&heap, failed, || CCrowd::create(&heap));
        let mut units = knots::RIVALS;
        for _ in 0..60 {
            let next = retried(&heap, failed, || crowd.step(&world.grid, None, &units));
            world.model.check_tick(&units.map(|unit| unit[0]), &next).unwrap();
            units.iter_mut().zip(next).for_each(|(unit, point)| unit[0] = point);
        }
        assert!(units.iter().all(|[at, goal]| at == goal), "{units:?}");
        assert_eq!(crowd.bytes(), heap.held());
        *failed
    });
    assert!(failures > 20, "{failures}");
}
