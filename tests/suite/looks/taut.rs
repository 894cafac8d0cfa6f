//! Taut paths.

use super::*;
use crate::oracle::{Status, Unit};

#[test]
fn on_even_ground_each_waypoint_is_in_sight_of_the_next_and_wraps_a_corner() {
    let (random, mut searcher, mut bends) = (&mut seeded(205), Searcher::new(), 0);
    for moves in (0..9).cycle().take(900) {
        let scene = even_scene(random, moves, 1);
        for _ in 0..4 {
            let question =
                Question { straight: random.one_in(3), ..taut(scene.open_cell(random), scene.open_cell(random)) };
            let line = ask(&mut searcher, &scene.grid, 0, &question).points;
            assert!(line.windows(2).all(|leg| scene.line_of_sight(leg[0], leg[1]) == Status::Found), "{line:?}");
            // A step that cuts a corner has the wall beside it, not behind it.
            for three in line.windows(3).filter(|_| !matches!(moves, 2 | 3)) {
                let held = scene.is_held([three[0], three[1], three[2]]);
                scene.expect(if held { Ok(()) } else { Err(format!("{:?} of {line:?}", three[1])) }, &question);
                bends += 1;
            }
        }
    }
    assert!(bends > 2000, "{bends}");
}

/// The length of the shortest line from `start` to each point, through any centres that see each other.
fn any_angle_optimum(scene: &Scene, start: Cell) -> Vec<f64> {
    let mut lengths = vec![f64::INFINITY; scene.area()];
    let mut waiting: Vec<Cell> = scene.cells().filter(|&cell| scene.is_open(cell)).collect();
    lengths[scene.index(start)] = 0.0;
    while !waiting.is_empty() {
        let length = |place: &usize| lengths[scene.index(waiting[*place])];
        let nearest = (0..waiting.len()).min_by(|one, other| length(one).total_cmp(&length(other))).unwrap();
        let here = waiting.swap_remove(nearest);
        for &next in &waiting {
            let length = lengths[scene.index(here)] + scene.length(&[here, next]);
            // Other tests hold the grid's sight to the oracle's, which is too slow for this.
            if length < lengths[scene.index(next)]
                && status(scene.grid.line_of_sight(0, point(here), point(next)).unwrap()) == Status::Found
            {
                lengths[scene.index(next)] = length;
            }
        }
    }
    lengths
}

/// By what share smooth and taut paths are longer than the optimum, as a mean over noise, blocks and rooms.
fn mean_excess(unit: &Unit) -> [f64; 2] {
    let (random, mut searcher) = (&mut seeded(206), Searcher::new());
    let (mut sums, mut count) = ([0.0; 2], 0.0);
    for kind in 0..16 {
        let map = match kind % 4 {
            0 => Map::noise(random, 28, 28, 5),
            1 => Map::noise(random, 28, 28, 20),
            2 => Map::rooms(random, 28, 28, 8),
            _ => (0..10).fold(Map::filled(28, 28, FLOOR), |mut map, _| {
                map.fill(map.cell(random), random.between(1, 7), random.between(1, 7), WALL);
                map
            }),
        };
        let scene = Scene::new(map, unit.clone());
        let start = scene.open_cell(random);
        let optimum = any_angle_optimum(&scene, start);
        for goal in scene.cells().step_by(7).filter(|&goal| goal != start && optimum[scene.index(goal)].is_finite()) {
            for (sum, form) in sums.iter_mut().zip([Form::Smooth, Form::Taut]) {
                let line = ask(&mut searcher, &scene.grid, 0, &Question { form, ..plain(start, goal) }).points;
                let excess = scene.length(&line) / optimum[scene.index(goal)] - 1.0;
                assert!(excess > -1e-9, "{line:?} beats the optimum");
                *sum += excess;
            }
            count += 1.0;
        }
    }
    sums.map(|sum| sum / count)
}

/// Run with `--nocapture` for the figures.
#[test]
fn taut_paths_are_near_the_any_angle_optimum() {
    for (moves, name, most) in [(1, "8-way", 0.005), (0, "4-way", 0.05), (2, "cutting corners", 0.02), (5, "hex", 0.02)]
    {
        let [smooth, taut] = mean_excess(&walker(moves));
        println!("{name}: smooth is {:.2}% over the optimum, and taut {:.2}%", 100.0 * smooth, 100.0 * taut);
        assert!(taut < most && taut < smooth);
    }
}
