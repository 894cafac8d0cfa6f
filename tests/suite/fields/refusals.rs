//! Misuse is refused, and changes nothing.

use crate::{abi::*, cases::*, client::*, heap::Heap, oracle::Question};
use std::ptr::{null, null_mut};

const AREA: usize = 40 * 20;
const GOALS: [(i32, i32); 2] = [(3, 3), (30, 17)];

fn open_grid(heap: &Heap, width: i32, height: i32) -> CGrid<'_> {
    CGrid::create(heap, &Map::filled(width, height, FLOOR), &walker(1)).unwrap()
}

#[track_caller]
fn every_question_gives(status: gw_status, field: &mut CField, grid: &CGrid) {
    let errors = [field.update(grid, 9).err(), field.ask(grid, &[(0, 0)]).err(), field.path(grid, (0, 0), 9).err()];
    assert_eq!((errors, field.read(grid, AREA).err()), ([Some(status); 3], Some(status)));
}

#[test]
fn a_field_needs_an_aim_and_a_grid_of_its_size_and_profile() {
    let heap = Heap::default();
    let (mut grid, mut field) = (open_grid(&heap, 40, 20), CField::create(&heap).unwrap());
    every_question_gives(GW_ERROR_NO_AIM, &mut field, &grid);
    let profile = grid.add_profile(&walker(0)).unwrap();
    field.aim(&grid, &raw_options(profile, &Question::default()), &GOALS).unwrap();
    let before = field.read(&grid, AREA);
    every_question_gives(GW_ERROR_UNKNOWN_PROFILE, &mut field, &open_grid(&heap, 40, 20));
    let mut turned = open_grid(&heap, 20, 40);
    turned.add_profile(&walker(0)).unwrap();
    every_question_gives(GW_ERROR_FIELD_SIZE, &mut field, &turned);
    assert!(before.is_ok() && field.read(&grid, AREA) == before);
}

#[test]
fn a_refused_call_leaves_the_aim_before() {
    let heap = Heap::default();
    let (grid, mut field) = (open_grid(&heap, 40, 20), CField::create(&heap).unwrap());
    let plain = raw_options(0, &Question::default());
    field.aim(&grid, &plain, &GOALS[..1]).unwrap();
    let before = field.read(&grid, AREA).unwrap();
    let priced = |costs: &[f32]| gw_options { goal_costs: costs.as_ptr(), goal_cost_count: costs.len(), ..plain };
    let bad_costs = [-1e-30, 1.0001e9, f32::NAN, f32::INFINITY].map(|bad| [0.0, bad]);
    let refused = [
        (GW_ERROR_GOAL_COST_COUNT, priced(&[1.0])),
        (GW_ERROR_GOAL_COST_COUNT, priced(&[1.0; 3])),
        (GW_ERROR_OPTION_NOT_APPLICABLE, gw_options { flags: GW_CLOSEST, ..plain }),
        (GW_ERROR_TURN_COST_NOT_APPLICABLE, gw_options { turn_cost: 1.0, ..plain }),
        (GW_ERROR_COST_LIMIT, gw_options { flags: GW_LIMIT_COST, max_cost: f64::NAN, ..plain }),
        (GW_ERROR_UNKNOWN_PROFILE, gw_options { profile: 1, ..plain }),
    ];
    for (status, options) in bad_costs.iter().map(|costs| (GW_ERROR_GOAL_COST, priced(costs))).chain(refused) {
        assert_eq!(field.aim(&grid, &options, &GOALS), Err(status));
    }
    assert_eq!(field.aim(&grid, &priced(&[1.0]), &[]), Err(GW_ERROR_GOAL_COST_COUNT));
    for outside in [(-1, 0), (40, 0), (0, 20), (i32::MIN, i32::MAX)] {
        assert_eq!(field.aim(&grid, &plain, &[(1, 1), outside]), Err(GW_ERROR_GOAL_OUTSIDE));
        assert_eq!(field.ask(&grid, &[(1, 1), outside]), Err(GW_ERROR_START_OUTSIDE));
        assert_eq!(field.path(&grid, outside, 9), Err(GW_ERROR_START_OUTSIDE));
    }
    assert_eq!([0, -1].map(|budget| field.update(&grid, budget)), [Err(GW_ERROR_BUDGET); 2]);
    assert_eq!(field.read(&grid, AREA - 1), Err(GW_ERROR_FIELD_TOO_SHORT));
    assert_eq!(field.read(&grid, AREA + 9), Ok(before));

    let whole = field.path(&grid, (39, 19), AREA).unwrap();
    (0..40).for_each(|capacity| assert_eq!(field.path(&grid, (39, 19), capacity), Ok(whole.cut_to(capacity))));
}

#[test]
fn null_pointers_are_refused_where_they_are_not_optional() {
    let heap = Heap::default();
    let (grid, field) = (open_grid(&heap, 40, 20), CField::create(&heap).unwrap());
    let (grid, field, goal) = (grid.raw(), field.raw(), &raw_point((3, 3)));
    // SAFETY: each pointer is NULL, or is to a live object or one point.
    unsafe {
        assert_eq!(gw_field_aim(field, grid, null(), goal, 1), GW_OK);
        assert_eq!(gw_field_ask(field, grid, goal, 1, null_mut(), null_mut(), null_mut()), GW_OK);
        assert_eq!(gw_field_read(field, grid, null_mut(), null_mut(), null_mut(), AREA as i32), GW_OK);
        assert_eq!(gw_field_ask(field, grid, goal, -1, null_mut(), null_mut(), null_mut()), GW_ERROR_NEGATIVE_COUNT);
        let statuses = [
            gw_field_create(null(), null_mut()),
            gw_field_aim(null_mut(), grid, null(), goal, 1),
            gw_field_aim(field, null(), null(), goal, 1),
            gw_field_aim(field, grid, null(), null(), 1),
            gw_field_update(field, null(), 1),
            gw_field_ask(field, grid, null(), 1, null_mut(), null_mut(), null_mut()),
            gw_field_read(null_mut(), grid, null_mut(), null_mut(), null_mut(), AREA as i32),
        ];
        assert_eq!((statuses, gw_field_bytes(null())), ([GW_ERROR_NULL_POINTER; 7], 0));
        gw_field_destroy(null_mut());
    }
}
