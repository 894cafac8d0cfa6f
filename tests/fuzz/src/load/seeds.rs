//! The files that are damaged. A build takes far longer than a load, so these are made once.

use crate::{
    abi::*,
    client::*,
    generate::{Map, Random, any_world, walker},
    heap::Heap,
    stored::Stored,
    tamper::FROZEN,
};
use std::sync::LazyLock;

/// Every frozen file, then small indexes of even ground and of any world, each at both efforts.
pub static SEEDS: LazyLock<Vec<Stored>> = LazyLock::new(|| {
    let random = &mut Random(1);
    let heap = Heap::default();
    let mut files = FROZEN.map(<[u8]>::to_vec).to_vec();
    for number in 0..56 {
        let (map, unit) = if number < 12 {
            (Map::noise(random, 12, 8, 15), walker(number % 2))
        } else {
            let map = Map::noise(random, 6, 4, 10).with_terrain(random);
            any_world(random, map)
        };
        let grid = CGrid::create(&heap, &map, &unit).unwrap();
        let build = |effort| CIndex::build_with(&heap, &grid, 0, effort, |_| 0).unwrap().save();
        files.extend([GW_EFFORT_FULL, GW_EFFORT_QUICK].map(build));
    }
    files.dedup();
    files.iter().map(|file| Stored::split(file)).collect()
});
