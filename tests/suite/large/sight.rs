//! Views over thousands of cells, in which slopes differ by a few parts in a million.

use crate::{
    cases::*,
    client::*,
    heap::Heap,
    oracle::{AXIAL, EIGHT, Eye, Lattice, ODD_COLUMNS, Unit},
};

#[test]
#[ignore = "heavy: tests/suite/large/check runs it"]
fn far_views_agree_with_the_oracle() {
    let (random, heap) = (&mut seeded(1020), Heap::default());
    let mut searcher = CSearcher::create(&heap).unwrap();
    let fenced = Unit { barriers: any_barriers(random), ..walker(EIGHT) };
    let wrapped = Unit { wrap_x: true, wrap_y: true, ..walker(ODD_COLUMNS) };
    for (unit, width, height) in
        [(walker(EIGHT), 3000, 3000), (fenced, 2000, 1000), (walker(AXIAL), 1000, 2000), (wrapped, 1500, 1200)]
    {
        let map = Map::drawn(width, height, |_, _| match random.below(3000) {
            0 | 1 => WALL,
            2 => random.of(FENCES),
            _ => FLOOR,
        });
        let grid = CGrid::create(&heap, &map, &unit).unwrap();
        let lattice = Lattice { width, height, moves: unit.moves, wrap_x: unit.wrap_x, wrap_y: unit.wrap_y };
        let look = Look { eye: map.cell(random), radius: f64::INFINITY, ..Look::default() };
        let (seen, _) = searcher.view(&grid, &look, map.cells.len()).unwrap();
        let is_listed = |(x, y)| seen.binary_search_by_key(&(y, x), |&(x, y)| (y, x)).is_ok();
        let eye = Eye::new(lattice, &map.cells, &unit, None, look.eye, look.radius);

        // A mistake would show at the edge of a shadow, so each target is the last of its kind along a row.
        let mut counts = [0; 2];
        for _ in 0..1500 {
            let (left, y) = map.cell(random);
            let x = (left..width - 1).find(|&x| is_listed((x, y)) != is_listed((x + 1, y))).unwrap_or(left);
            let target = ((x + random.below(2)).min(width - 1), y);
            let blocker = grid.blocker(&look, target).unwrap();
            assert_eq!(blocker.is_none(), is_listed(target), "{target:?} from {:?}, {unit:?}", look.eye);
            if map.cells[lattice.index(target)] != WALL {
                assert_eq!(eye.sees(target), is_listed(target), "{target:?} from {:?}, {unit:?}", look.eye);
                blocker.into_iter().for_each(|blocker| eye.check_blocker(target, blocker).unwrap());
                counts[usize::from(blocker.is_none())] += 1;
            }
        }
        assert!(counts.iter().all(|&count| count > 200), "{counts:?} hidden and seen");
    }
}
