//! A panic inside the library comes back as a status, and the objects can still be destroyed.

use super::*;
use crate::reply::NO_RESULT;

/// Makes an object and destroys it, or gives the error.
type Maker<'a> = &'a dyn Fn(&Heap) -> Option<gw_status>;

/// `call` makes its objects, then runs the `arm` that it is given just before the call that is to panic.
#[track_caller]
fn panic_at_each_allocation(call: impl Fn(&Heap, &dyn Fn()) -> Option<gw_status>) {
    let panics = each_allocation(|successes| {
        let heap = Heap::unwinding();
        let (error, panicked) = (call(&heap, &|| heap.fail_after(successes)), heap.take_failure());
        assert_eq!(error.filter(|&status| status < 0), panicked.then_some(GW_ERROR_INTERNAL));
        assert_eq!(heap.held(), 0, "allocation {successes}");
        panicked
    });
    assert!(panics > 0);
}

#[test]
fn a_panic_while_making_or_changing_an_object_is_a_status() {
    let (Scene { map, unit: walker, .. }, steady) = (cluttered_scene(&mut seeded(150), 1), Heap::default());
    let (grid, large) = (CGrid::create(&steady, &map, &walker).unwrap(), unit(1, false, 2, TABLES[2]));
    let saved = CIndex::build(&steady, &grid).unwrap().save();
    let makers: [Maker; 4] = [
        &|heap| CGrid::create(heap, &map, &walker).err(),
        &|heap| CSearcher::create(heap).err(),
        &|heap| CIndex::build(heap, &grid).err(),
        &|heap| CIndex::load(heap, &saved).err(),
    ];
    for make in makers {
        panic_at_each_allocation(|heap, arm| {
            arm();
            make(heap)
        });
    }
    panic_at_each_allocation(|heap, arm| {
        let mut grid = CGrid::create(heap, &map, &large).unwrap();
        arm();
        grid.add_profile(&walker).err().or_else(|| Some(grid.write((0, 0), &map)))
    });
    let links = any_links(&mut seeded(151), &map);
    let changes: [&dyn Fn(&mut CGrid) -> gw_status; 2] =
        [&|grid| grid.set_links(0, &links), &|grid| grid.set_rules(0, &walker)];
    for change in changes {
        panic_at_each_allocation(|heap, arm| {
            let mut grid = CGrid::create(heap, &map, &large).unwrap();
            arm();
            Some(change(&mut grid))
        });
    }
}

#[test]
fn a_panic_in_a_query_is_a_status() {
    let (scene, steady) = (Scene::new(Map::drawn(9, 9, |x, y| (x == 4 && y < 8).into()), walker(1)), Heap::default());
    let (grid, question, area) = (CGrid::create(&steady, &scene.map, &scene.unit).unwrap(), plain((0, 0), (8, 0)), 81);
    let (index, pairs) = (CIndex::build(&steady, &grid).unwrap(), [raw_pair((0, 0), (8, 0))]);
    // `Reply::of` fails on this status, as it should everywhere else.
    let search = |call: &dyn Fn(*mut gw_result) -> gw_status| {
        let mut result = gw_result::default();
        let status = call(&mut result);
        assert_eq!(result == NO_RESULT, status < 0);
        status
    };
    let (none, defaults, goal) = (std::ptr::null_mut(), std::ptr::null(), raw_point((8, 0)));
    let queries: [&dyn Fn(&mut CSearcher) -> gw_status; 9] = [
        // SAFETY: the objects are alive, and the NULL array has capacity 0.
        &|own| search(&|result| unsafe { gw_search(own.raw(), grid.raw(), defaults, 0, 0, 8, 0, none, 0, result) }),
        &|own| {
            // SAFETY: as above, and there is one goal.
            search(&|out| unsafe { gw_search_nearest(own.raw(), grid.raw(), defaults, 0, 0, &goal, 1, none, 0, out) })
        },
        // SAFETY: the objects are alive, and the NULL array has capacity 0.
        &|own| search(&|out| unsafe { gw_index_search(own.raw(), index.raw(), defaults, 0, 0, 8, 0, none, 0, out) }),
        &|own| own.batch(Source::Grid(&grid, 0), &question, &pairs, area).status,
        &|own| own.batch(Source::Index(&index), &question, &pairs, area).status,
        &|own| own.range(&grid, 0, &question, area).status,
        &|own| own.field(&grid, 0, &question, area).status,
        &|own| own.reserve(&grid),
        &|own| match own.begin(&grid, 0, &question) {
            GW_IN_PROGRESS => own.finish(&grid),
            error => error,
        },
    ];
    for query in queries {
        panic_at_each_allocation(|heap, arm| {
            let mut searcher = CSearcher::create(heap).unwrap();
            arm();
            Some(query(&mut searcher))
        });
    }
}
