//! A bar chart of speed-ups on a logarithmic scale, as SVG.

use crate::{scoreboard::Scoreboard, table::figure};

const WIDTH: f64 = 760.0;
const PLOT_LEFT: f64 = 290.0;
const PLOT_WIDTH: f64 = 410.0;
const PLOT_TOP: f64 = 70.0;
const ROW: f64 = 24.0;
const COLOURS: [&str; 4] = ["#2b6cb0", "#2f855a", "#6b46c1", "#c05621"];

/// Each bar's group and label, then the work and the rival by which the scoreboard knows its race.
const BARS: &[[&str; 4]] = &[
    ["Even ground", "one call, 4-way: textbook BFS", "one call, 4-way", "textbook BFS"],
    ["Even ground", "one call, 4-way: libtcod", "one call, 4-way", "libtcod"],
    ["Even ground", "8-way: textbook A*", "grid, 8-way", "textbook A*"],
    ["Even ground", "8-way: Warthog JPS", "grid, 8-way", "Warthog"],
    ["Terrain", "8-way: textbook A*", "8-way search, dense paints", "textbook A*"],
    ["Terrain", "8-way: JPSW", "8-way search, dense paints", "JPSW"],
    ["Terrain", "flow field: textbook Dijkstra", "8-way field, dense paints", "textbook Dijkstra"],
    ["Worlds, on terrain", "hex: textbook A*", "hex, patches", "textbook A*"],
    ["Worlds, on terrain", "hex: hexx", "hex, patches", "hexx"],
    ["Worlds, on terrain", "wrap-around: textbook A*", "wrap, patches", "textbook A*"],
    ["Worlds, on terrain", "barriers: textbook A*", "barriers, patches", "textbook A*"],
    ["Worlds, on terrain", "floors: textbook Dijkstra", "floors, patches", "textbook Dijkstra"],
    ["Index", "even ground: SGCH-JPD", "index, 8-way", "SGCH-JPD"],
    ["Index", "terrain: textbook A*", "terrain index, full effort", "textbook A*"],
    ["Index", "terrain: RoutingKit", "terrain index, full effort", "RoutingKit"],
];

struct Bar {
    group: &'static str,
    label: &'static str,
    ratio: f64,
    maps: usize,
}

pub struct Chart {
    bars: Vec<Bar>,
}

impl Chart {
    /// A bar for each of the headline races that was run.
    pub fn new(board: &Scoreboard) -> Self {
        let bar = |&[group, label, work, rival]: &[&'static str; 4]| {
            board.mean(work, rival).map(|(ratio, maps)| Bar { group, label, ratio, maps })
        };
        Self { bars: BARS.iter().filter_map(bar).collect() }
    }

    /// `None` if there is nothing to draw.
    pub fn svg(&self, maps: usize) -> Option<String> {
        let powers = || self.bars.iter().map(|bar| bar.ratio.log10());
        let highest = powers().reduce(f64::max)?.ceil().max(1.0);
        let lowest = powers().fold(0.0, f64::min).floor();
        let x_of = |power: f64| (PLOT_LEFT + PLOT_WIDTH * (power - lowest) / (highest - lowest)).round();

        let mut bars = String::new();
        let mut y = PLOT_TOP;
        for (group, colour) in self.bars.chunk_by(|a, b| a.group == b.group).zip(COLOURS.iter().cycle()) {
            bars += &text(20.0, y + 18.0, &format!("font-weight='bold' fill='{colour}'"), group[0].group);
            y += ROW;
            for bar in group {
                let even = x_of(0.0);
                let end = x_of(bar.ratio.log10());
                let left = even.min(end);
                let width = (end - even).abs();
                let coverage = if bar.maps < maps { format!(" ({} maps)", bar.maps) } else { String::new() };
                bars += &text(PLOT_LEFT - 10.0, y + 14.0, "text-anchor='end'", &format!("{}{coverage}", bar.label));
                bars += &format!("<rect x='{left}' y='{y}' width='{width}' height='18' fill='{colour}'/>\n");
                bars += &text(left + width + 6.0, y + 14.0, "font-weight='bold'", &two_digits(bar.ratio));
                y += ROW;
            }
            y += 6.0;
        }

        let height = y + 34.0;
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' viewBox='0 0 {WIDTH} {height}' \
             font-family='Helvetica, Arial, sans-serif' font-size='14' fill='#1a202c'>\n\
             <rect width='{WIDTH}' height='{height}' fill='white'/>\n"
        );
        svg += &text(20.0, 32.0, "font-size='19' font-weight='bold'", "How many times faster gridwave is");
        svg += &text(20.0, 54.0, "fill='#4a5568'", &format!("Geometric mean over {maps} maps, logarithmic scale"));
        for power in lowest as i32..=highest as i32 {
            let x = x_of(power.into());
            let top = PLOT_TOP + ROW - 4.0;
            svg += &format!("<line x1='{x}' y1='{top}' x2='{x}' y2='{y}' stroke='#dde3ea'/>\n");
            svg += &text(x, y + 18.0, "text-anchor='middle' fill='#4a5568'", &(figure(10_f64.powi(power)) + "x"));
        }
        Some(svg + &bars + "</svg>\n")
    }
}

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    format!("<text x='{x}' y='{y}' {attributes}>{words}</text>\n")
}

/// A ratio with no more digits than hold from run to run.
fn two_digits(ratio: f64) -> String {
    let rounded: f64 = format!("{ratio:.1e}").parse().expect("it was just printed");
    format!("{rounded}x")
}
