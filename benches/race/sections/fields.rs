//! Flow fields to one goal. gridwave writes costs and directions, and the textbook floods costs only.

use crate::{
    contenders::field,
    error::Result,
    maps::{
        paint::{DENSE, EVEN, PATCHES, Paint},
        scene::Scene,
    },
    measure,
    model::{Charge, Model, Unit},
    scoreboard::Scoreboard,
    textbook,
};
use gridwave::{Options, Point};

const DIJKSTRA: &str = "textbook Dijkstra";

pub fn run(board: &mut Scoreboard, scenes: &[Scene]) -> Result<()> {
    for scene in scenes {
        let goal = scene.sample(1)[0].goal;
        four_way(board, scene, goal);
        for paint in [EVEN].into_iter().chain(DENSE) {
            eight_way(board, scene, goal, paint);
        }
    }
    Ok(())
}

fn four_way(board: &mut Scoreboard, scene: &Scene, goal: Point) {
    let model = Model::new(&scene.map, Unit::FOUR);
    let right: Vec<f64> = scene.map.bfs(goal, None).into_iter().map(textbook::steps_as_cost).collect();
    let bfs = measure::best(|| scene.map.bfs(goal, None));
    let ours = field(&model, &model.grid(), &Options::default(), goal, &right);
    board.add("4-way field, even ground", textbook::name(&model), &scene.name, bfs, ours);
}

fn eight_way(board: &mut Scoreboard, scene: &Scene, goal: Point, paint: Paint) {
    let map = paint.on(&scene.map);
    let backward = Model::new(&map, Unit::EIGHT).charging(Charge::CellLeft);
    let mut right = Vec::new();
    let dijkstra = measure::best(|| right = textbook::dijkstra(&backward, goal));
    let model = backward.charging(Charge::CellEntered);
    let grid = model.grid();
    let ours = field(&model, &grid, &Options::default(), goal, &right);
    board.add(&format!("8-way field, {}", paint.name), DIJKSTRA, &scene.name, dijkstra, ours);
    if paint.name != EVEN.name {
        board.add("8-way field, dense paints", DIJKSTRA, &scene.name, dijkstra, ours);
    }
    if [EVEN.name, PATCHES.name].contains(&paint.name) {
        let straight = field(&model, &grid, &Options::default().straight(true), goal, &right);
        board.add(&format!("straight field, {}", paint.name), "a plain field", &scene.name, ours, straight);
    }
}
