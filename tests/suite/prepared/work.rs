//! Landmarks spare work in each kind of search and of world.

use super::*;
use crate::oracle::{Area, Link, ODD_ROWS, Overlay, Unit};

#[test]
fn each_kind_of_search_is_right_and_takes_less_work() {
    type Change = fn(&mut Random, &Scene, Question) -> Question;
    let kinds: [(&str, Change); 5] = [
        ("plain", |_, _, question| question),
        ("area", |_, _, question| Question { area: Area::Radius(3), ..question }),
        ("turns", |_, _, question| Question { turn_cost: 0.5, ..question }),
        ("overlay", |random, scene, question| {
            let marks = (0..scene.area()).map(|_| if random.one_in(30) { random.pick(&[1, 4, 255]) } else { 0 });
            Question { overlay: Some(Overlay::new(marks.collect())), ..question }
        }),
        ("nearest", |_, _, question| {
            let (x, y) = question.goals[0];
            Question { goals: vec![(x, y), ((x - 9).abs(), y), (x, (y - 7).abs())], nearest: true, ..question }
        }),
    ];
    let random = &mut Random(2);
    let mut twins = Twins::prepared(terrain_maze(200));
    for (name, change) in kinds {
        let mut total = [0; 2];
        for _ in 0..8 {
            let question = plain(twins.scene.open_cell(random), twins.scene.open_cell(random));
            let question = change(random, &twins.scene, question);
            twins.check(&twins.scene.outward(question.start), &question);
            let work = twins.work(&question);
            total = [0, 1].map(|which| total[which] + work[which]);
        }
        assert!(3 * total[1] < 2 * total[0], "{name}: {total:?} slices, plain and prepared");
    }
}

#[test]
fn each_kind_of_world_takes_less_work() {
    let Scene { map, unit: hiker, .. } = terrain_maze(200);
    let random = &mut Random(3);
    let mut barriers = [0; 256];
    barriers[4] = 1;
    let links = (0..20).map(|_| Link { from: map.cell(random), to: map.cell(random), extra_cost: 9 }).collect();
    let waves = Floats::drawn(200, 200, |x, y| 1.0 + ((x / 5 + y / 7) % 9) as f32 * 0.37).values;
    let worlds = [
        ("even ground", walker(1)),
        ("hexagons", Unit { moves: ODD_ROWS, ..hiker.clone() }),
        ("seams", Unit { wrap_x: true, wrap_y: true, ..hiker.clone() }),
        ("one-way steps", Unit { barriers, ..hiker.clone() }),
        ("links", Unit { links, ..hiker.clone() }),
        ("a large unit", Unit { size: 2, ..hiker.clone() }),
        ("own costs", Unit { own_costs: waves.clone(), ..hiker.clone() }),
        ("heights", Unit { heights: waves, climb_cost: 2.0, ..hiker.clone() }),
        ("dear costs", Unit { wide_costs: Some(cost_table([9000, 20_000, 40_000, 65_535, 1])), ..hiker }),
    ];
    for (name, unit) in worlds {
        let mut twins = Twins::prepared(Scene::new(map.clone(), unit));
        twins.check_some(random, 2);
        let mut total = [0; 2];
        for _ in 0..20 {
            let work = twins.work(&plain(twins.scene.open_cell(random), twins.scene.open_cell(random)));
            total = [0, 1].map(|which| total[which] + work[which]);
        }
        assert!(3 * total[1] < 2 * total[0], "{name}: {total:?} slices, plain and prepared");
    }
}
