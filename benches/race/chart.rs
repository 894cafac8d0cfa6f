//! A bar chart of speed-ups on a logarithmic scale, as SVG.

use crate::table::{Table, figure};

const WIDTH: f64 = 760.0;
const PLOT_LEFT: f64 = 230.0;
const PLOT_WIDTH: f64 = 470.0;
const PLOT_TOP: f64 = 70.0;
const ROW: f64 = 26.0;
const COLOURS: [&str; 3] = ["#2b6cb0", "#2f855a", "#c05621"];

struct Bar {
    group: &'static str,
    peer: &'static str,
    ratio: f64,
    maps: usize,
}

#[derive(Default)]
pub struct Chart {
    bars: Vec<Bar>,
}

impl Chart {
    /// Adds the geometric mean of a column of ratios, if it was measured.
    pub fn add(&mut self, group: &'static str, peer: &'static str, table: &Table, heading: &str) {
        self.bars.extend(table.mean(heading).map(|(ratio, maps)| Bar { group, peer, ratio, maps }));
    }

    /// `None` if there is nothing to draw.
    pub fn svg(&self, maps: usize) -> Option<String> {
        let powers = || self.bars.iter().map(|bar| bar.ratio.log10());
        let highest = powers().reduce(f64::max)?.ceil().max(1.0);
        let lowest = powers().fold(0.0, f64::min).floor();
        let x_of = |power: f64| (PLOT_LEFT + PLOT_WIDTH * (power - lowest) / (highest - lowest)).round();

        let (mut bars, mut y) = (String::new(), PLOT_TOP);
        for (group, colour) in self.bars.chunk_by(|a, b| a.group == b.group).zip(COLOURS.iter().cycle()) {
            bars += &text(20.0, y + 18.0, &format!("font-weight='bold' fill='{colour}'"), group[0].group);
            y += ROW;
            for bar in group {
                let (even, end) = (x_of(0.0), x_of(bar.ratio.log10()));
                let (left, width) = (even.min(end), (end - even).abs());
                let coverage = if bar.maps < maps { format!(" ({} maps)", bar.maps) } else { String::new() };
                bars += &text(PLOT_LEFT - 10.0, y + 14.0, "text-anchor='end'", &format!("{}{coverage}", bar.peer));
                bars += &format!("<rect x='{left}' y='{y}' width='{width}' height='18' fill='{colour}'/>\n");
                bars += &text(left + width + 6.0, y + 14.0, "font-weight='bold'", &(figure(bar.ratio) + "x"));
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
        svg += &text(20.0, 32.0, "font-size='19' font-weight='bold'", "How many times faster gridwave finds a path");
        svg += &text(20.0, 54.0, "fill='#4a5568'", &format!("Geometric mean over {maps} maps, logarithmic scale"));
        for power in lowest as i32..=highest as i32 {
            let (x, top) = (x_of(power.into()), PLOT_TOP + ROW - 4.0);
            svg += &format!("<line x1='{x}' y1='{top}' x2='{x}' y2='{y}' stroke='#dde3ea'/>\n");
            svg += &text(x, y + 18.0, "text-anchor='middle' fill='#4a5568'", &(figure(10_f64.powi(power)) + "x"));
        }
        Some(svg + &bars + "</svg>\n")
    }
}

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    format!("<text x='{x}' y='{y}' {attributes}>{words}</text>\n")
}
