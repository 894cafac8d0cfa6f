//! Rules and options that conflict, and each stated limit from just inside and just outside.

use super::*;
use crate::oracle::Unit;

const ON_A_GRID: &[Function] = &[Search, Nearest, GridBatch, FlowField, MovementRange, Begin, BeginNearest];
const TAKE_AREAS: &[Function] = &[Search, Nearest, GridBatch, FlowField, Begin, BeginNearest, IndexSearch, IndexBatch];
const HEXAGONS: std::ops::RangeInclusive<u32> = GW_MOVES_HEX_AXIAL..=GW_MOVES_HEX_EVEN_COLUMNS;

#[test]
fn two_cost_tables_are_refused() {
    let unit = Unit { wide_costs: Some([1; 256]), ..walker(0) };
    accepted(TAKE_RULES, |call| call.rules.known = raw_rules(&unit));
    refused(GW_ERROR_TWO_COST_TABLES, TAKE_RULES, |call| {
        call.rules.known = gw_rules { costs: unit.costs.as_ptr(), ..raw_rules(&unit) };
    });
}

#[test]
fn a_misaligned_table_is_refused() {
    let table = [0_u16; 257];
    let misaligned = table.as_ptr().wrapping_byte_add(1);
    refused(GW_ERROR_MISALIGNED, TAKE_RULES, |call| call.rules.known.wide_costs = misaligned);
    refused(GW_ERROR_MISALIGNED, TAKE_RULES, |call| call.rules.known.barriers = misaligned);
}

#[test]
fn a_hex_unit_is_one_cell() {
    for moves in HEXAGONS {
        let sized = |agent_size, agent_height| {
            move |call: &mut Arguments| {
                call.rules.known = gw_rules { moves, agent_size, agent_height, ..call.rules.known }
            }
        };
        accepted(TAKE_RULES, sized(0, 0));
        accepted(TAKE_RULES, sized(1, 1));
        for (width, height) in [(2, 0), (2, 1), (1, 2), (0, 2)] {
            refused(GW_ERROR_HEX_UNIT, TAKE_RULES, sized(width, height));
        }
    }
}

#[test]
fn an_axial_map_does_not_wrap() {
    for wrap in [GW_WRAP_X, GW_WRAP_Y, GW_WRAP_X | GW_WRAP_Y] {
        refused(GW_ERROR_WRAP_AXIAL, TAKE_RULES, |call| {
            call.rules.known = gw_rules { moves: GW_MOVES_HEX_AXIAL, wrap, ..call.rules.known };
        });
    }
}

/// What each function that takes rules says of them, on a map of this size. They must agree.
fn status_of_rules(width: i32, height: i32, unit: &Unit) -> gw_status {
    let heap = Heap::default();
    let map = Map::filled(width, height, FLOOR);
    let mut grid = CGrid::create(&heap, &map, &walker(0)).unwrap();
    let status = grid.set_rules(0, unit);
    grid.assert_rules(0, &if status == GW_OK { unit.clone() } else { walker(0) });
    assert_eq!(grid.add_profile(unit).err().unwrap_or(GW_OK), status);
    assert_eq!(CGrid::create(&heap, &map, unit).err().unwrap_or(GW_OK), status);
    assert_eq!(find_path(&map, unit, (0, 0), (0, 0), 1).status.min(GW_OK), status);
    status
}

#[test]
fn a_wrapped_side_is_at_least_three_and_the_units() {
    for (side, unit_side, status) in [
        (1, 1, GW_ERROR_WRAP_SIDE),
        (2, 1, GW_ERROR_WRAP_SIDE),
        (3, 1, GW_OK),
        (3, 3, GW_OK),
        (4, 5, GW_ERROR_WRAP_SIDE),
        (5, 5, GW_OK),
    ] {
        assert_eq!(status_of_rules(side, 1, &Unit { wrap_x: true, size: unit_side, height: 1, ..walker(1) }), status);
        assert_eq!(status_of_rules(1, side, &Unit { wrap_y: true, height: unit_side, ..walker(1) }), status);
    }
    // A side that does not wrap may be too short for the unit, which then fits nowhere.
    assert_eq!(status_of_rules(3, 1, &Unit { wrap_x: true, height: 9, ..walker(1) }), GW_OK);
}

#[test]
fn a_seam_joins_an_even_number_of_staggered_lines() {
    for (moves, side) in HEXAGONS.skip(1).flat_map(|moves| [3, 4, 5].map(|side| (moves, side))) {
        let across = if side % 2 == 0 { GW_OK } else { GW_ERROR_WRAP_STAGGER };
        let [x, y] = if moves <= GW_MOVES_HEX_EVEN_ROWS { [GW_OK, across] } else { [across, GW_OK] };
        assert_eq!(status_of_rules(side, 7, &Unit { wrap_x: true, ..walker(moves) }), x);
        assert_eq!(status_of_rules(7, side, &Unit { wrap_y: true, ..walker(moves) }), y);
    }
}

/// It would shorten the path that a refusal must leave as it was.
const SHORTCUT: gw_link =
    gw_link { from: gw_point { x: WIDTH - 1, y: 0 }, to: gw_point { x: 0, y: HEIGHT - 2 }, extra_cost: 0 };

#[test]
fn a_link_stays_on_the_map_and_adds_at_most_65535() {
    let after_a_good_one = |link| move |call: &mut Arguments| call.links = vec![SHORTCUT, link];
    for outside in [(-1, 0), (0, -1), (WIDTH, 0), (0, HEIGHT), (65_536, 0), (i32::MIN, i32::MAX)].map(raw_point) {
        refused(GW_ERROR_LINK_OUTSIDE, &[SetLinks], after_a_good_one(gw_link { from: outside, ..SHORTCUT }));
        refused(GW_ERROR_LINK_OUTSIDE, &[SetLinks], after_a_good_one(gw_link { to: outside, ..SHORTCUT }));
    }
    accepted(&[SetLinks], after_a_good_one(gw_link { extra_cost: 65_535, ..SHORTCUT }));
    for extra_cost in [65_536, u32::MAX] {
        refused(GW_ERROR_LINK_COST, &[SetLinks], after_a_good_one(gw_link { extra_cost, ..SHORTCUT }));
    }
}

#[test]
fn at_most_200_links_leave_a_point() {
    let back = gw_link { from: SHORTCUT.to, to: SHORTCUT.from, extra_cost: 0 };
    accepted(&[SetLinks], |call| call.links = [SHORTCUT, back].repeat(200));
    for count in [201, 256, 257] {
        refused(GW_ERROR_LINKS_FROM_POINT, &[SetLinks], |call| call.links = [SHORTCUT, back].repeat(count));
    }
    // Any number may arrive at one.
    let arriving = |at: i32| gw_link { from: raw_point((at % WIDTH, 0)), ..SHORTCUT };
    accepted(&[SetLinks], |call| call.links = (0..1000).map(arriving).collect());
}

#[test]
fn a_profile_has_at_most_1048576_links() {
    const MOST: i32 = 1 << 20;
    let heap = Heap::default();
    let mut grid = CGrid::create(&heap, &Map::filled(100, 100, FLOOR), &walker(0)).unwrap();
    let link = |n: i32| crate::oracle::Link { from: (n % 100, n / 100 % 100), to: (n % 97, n % 89), extra_cost: 500 };
    let links: Vec<_> = (0..=MOST).map(link).collect();
    let requests = heap.requests();
    assert_eq!((grid.set_links(0, &links), heap.requests()), (GW_ERROR_TOO_MANY_LINKS, requests));
    assert_eq!(grid.set_links(0, &links[..MOST as usize]), GW_OK);
    let last = links[MOST as usize - 1];
    let direction = 8 + (MOST as u32 - 1) / 10_000;
    assert_eq!([direction, direction + 1].map(|direction| grid.step(0, last.from, direction)), [Some(last.to), None]);
}

#[test]
fn a_direction_past_a_byte_leads_nowhere() {
    let heap = Heap::default();
    let World { grid, .. } = World::new(&heap);
    assert_eq!([256, 258, 1 << 16, u32::MAX].map(|direction| grid.step(0, (1, 1), direction)), [None; 4]);
}

#[test]
fn an_overlay_covers_the_map() {
    let bytes = [0; 2 * AREA];
    let laid = |overlay_stride, overlay_length| {
        let overlay = bytes.as_ptr();
        move |call: &mut Arguments| {
            call.options.known = gw_options { overlay, overlay_stride, overlay_length, ..call.options.known };
        }
    };
    for (stride, needed) in [(0, AREA), (WIDTH, AREA), (WIDTH + 3, AREA + 3 * (HEIGHT as usize - 1))] {
        accepted(ON_A_GRID, laid(stride, needed));
        refused(GW_ERROR_OVERLAY_TOO_SHORT, ON_A_GRID, laid(stride, needed - 1));
    }
    refused(GW_ERROR_OVERLAY_TOO_SHORT, ON_A_GRID, laid(0, 0));
    refused(GW_ERROR_OVERLAY_TOO_SHORT, ON_A_GRID, laid(i32::MAX, bytes.len()));
    for stride in [1, WIDTH - 1, -WIDTH, i32::MIN] {
        refused(GW_ERROR_OVERLAY_STRIDE, ON_A_GRID, laid(stride, bytes.len()));
    }
    refused(GW_ERROR_INDEX_OVERLAY, &[IndexSearch, IndexBatch], laid(0, AREA));
}

#[test]
fn a_radius_is_at_most_32768_and_does_not_go_with_adjacent() {
    accepted(TAKE_AREAS, |call| call.options.known.goal_radius = 32_768);
    accepted(TAKE_AREAS, |call| call.options.known.flags = GW_ADJACENT);
    for radius in [32_769, 1 << 31, u32::MAX] {
        refused(GW_ERROR_GOAL_RADIUS, TAKE_AREAS, |call| call.options.known.goal_radius = radius);
    }
    refused(GW_ERROR_RADIUS_AND_ADJACENT, TAKE_AREAS, |call| {
        call.options.known = gw_options { flags: GW_ADJACENT, goal_radius: 1, ..call.options.known };
    });
}
