//! The kinds of world beyond a flat map of squares, each made from any scene.

use crate::{
    maps::{map::Map, paint::Paint, query::Query, scene::Scene, worlds},
    model::{Model, Unit},
};
use gridwave::{Link, Point};

const FLOORS: i32 = 3;
const FLIGHTS_A_FLOOR: i32 = 20;

pub struct World {
    pub name: &'static str,
    pub queries: Vec<Query>,
    map: Map,
    unit: Unit,
    links: Vec<Link>,
}

impl World {
    /// Hex, wrap-around, barriers, and three floors with queries from the bottom one to the top.
    pub fn all(scene: &Scene, paint: Paint, sample: usize) -> [Self; 4] {
        let map = paint.on(&scene.map);
        let queries = scene.sample(sample);
        let world = |name: &'static str, map: Map, unit: Unit, place: &dyn Fn(Query) -> Query| Self {
            name,
            map,
            unit,
            queries: queries.iter().copied().map(place).collect(),
            links: Vec::new(),
        };
        let roll =
            |query: Query| Query { start: worlds::roll(&map, query.start), goal: worlds::roll(&map, query.goal) };
        let climb = |query: Query| Query { goal: worlds::on_floor(&map, query.goal, FLOORS - 1), ..query };
        let spots: Vec<Point> = scene.queries.iter().map(|query| query.start).collect();
        let links = worlds::stairs(&map, FLOORS, &spots, FLIGHTS_A_FLOOR * (FLOORS - 1));
        [
            world("hex", map.clone(), Unit::HEX, &|query| query),
            world("wrap", worlds::rolled(&map), Unit::WRAPPING, &roll),
            world("barriers", worlds::with_barriers(&map), Unit::FENCED, &|query| query),
            Self { links, ..world("floors", worlds::building(&map, FLOORS), Unit::EIGHT, &climb) },
        ]
    }

    pub fn model(&self) -> Model<'_> {
        Model::new(&self.map, self.unit).with_links(self.links.clone())
    }
}
