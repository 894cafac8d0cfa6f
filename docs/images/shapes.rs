//! Draws the guide's picture of the shapes: `cargo run --example shapes > docs/images/shapes.svg`.

use gridwave::{Cells, Error, Grid, Moves, Options, Point, Rules, Searcher, Shape};

const WIDTH: i32 = 34;
const HEIGHT: i32 = 20;
/// Each is left, top, width and height.
const WALLS: [[i32; 4]; 2] = [[13, 0, 3, 7], [22, 13, 3, 7]];
const START: Point = Point::new(1, 2);
const GOAL: Point = Point::new(32, 17);
/// The room that a panel takes, with its caption and margin, in cells.
const PANEL: [i32; 2] = [WIDTH + 2, HEIGHT + 5];
const COLUMNS: i32 = 3;

fn draw_map() {
    println!(r##"<rect width="{WIDTH}" height="{HEIGHT}" fill="url(#cell)" stroke="#afb8c1" stroke-width=".1"/>"##);
    for [x, y, width, height] in WALLS {
        println!(r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#424a53"/>"##);
    }
}

fn draw_walk(points: &[Point], marker: &str) {
    let points: Vec<String> = points.iter().map(|point| format!("{}.5,{}.5", point.x, point.y)).collect();
    let style = r##"fill="none" stroke="#0969da" stroke-width=".2" stroke-linejoin="round""##;
    println!(r#"<polyline points="{}" {style} style="marker:{marker}"/>"#, points.join(" "));
}

fn begin_panel(number: i32, caption: &str) {
    println!(r#"<g transform="translate({} {})">"#, number % COLUMNS * PANEL[0] + 1, number / COLUMNS * PANEL[1] + 4);
    println!(r##"<text y="-1" font-family="sans-serif" font-size="1.7" fill="#1f2328">{caption}</text>"##);
    draw_map();
}

fn main() -> Result<(), Error> {
    let is_wall = |x: i32, y: i32| {
        WALLS
            .iter()
            .any(|&[left, top, width, height]| (left..left + width).contains(&x) && (top..top + height).contains(&y))
    };
    let bytes: Vec<u8> = (0..WIDTH * HEIGHT).map(|at| is_wall(at % WIDTH, at / WIDTH).into()).collect();
    let grid = Grid::new(&Cells::new(&bytes, WIDTH, HEIGHT)?, &Rules::default().moves(Moves::Eight))?;
    let (mut searcher, plain) = (Searcher::new(), Options::default());

    let (width, height) = (COLUMNS * PANEL[0], 2 * PANEL[1]);
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{}">"#, 8 * width);
    println!("<title>One path in each shape, and a crowd in a straight flow field</title>");
    println!(r#"<pattern id="cell" width="1" height="1" patternUnits="userSpaceOnUse">"#);
    println!(r##"<path d="M0 1V0H1" fill="none" stroke="#d8dee4" stroke-width=".1"/></pattern>"##);
    println!(r##"<marker id="dot" overflow="visible"><circle r="1.8" fill="#0969da"/></marker>"##);
    println!(r#"<rect width="{width}" height="{height}" fill="white"/>"#);
    let paths = [
        ("GW_SHAPE_CELLS", plain),
        ("GW_SHAPE_TURNS", plain.shape(Shape::Turns)),
        ("GW_SHAPE_SMOOTH", plain.shape(Shape::Smooth)),
        ("GW_SHAPE_TAUT", plain.shape(Shape::Taut)),
        ("GW_STRAIGHT", plain.straight(true)),
    ];
    for (number, (name, options)) in (0..).zip(paths) {
        let points = searcher.search(&grid, &options, START, GOAL)?.to_vec();
        begin_panel(number, &format!("{name}: {} points", points.len()));
        draw_walk(&points, "url(#dot)");
        println!("</g>");
    }

    let mut directions = vec![0; bytes.len()];
    searcher.flow_field(&grid, &plain.straight(true), &[Point::new(19, 10)], None, Some(&mut directions))?;
    begin_panel(5, "GW_STRAIGHT in a flow field");
    let sides = (0..HEIGHT).step_by(3).flat_map(|y| [Point::new(0, y), Point::new(WIDTH - 1, y)]);
    let ends = (4..WIDTH - 2).step_by(4).flat_map(|x| [Point::new(x, 0), Point::new(x, HEIGHT - 1)]);
    for start in sides.chain(ends) {
        let next = |&here: &Point| grid.step(0, here, directions[(here.y * WIDTH + here.x) as usize]).ok()?;
        draw_walk(&std::iter::successors(Some(start), next).collect::<Vec<_>>(), "none");
    }
    println!("</g>\n</svg>");
    Ok(())
}
