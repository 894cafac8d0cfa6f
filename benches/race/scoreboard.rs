//! The times of gridwave and of its rivals, gathered over the maps.

use crate::{
    measure,
    table::{figure, geometric_mean},
};

/// One kind of work, against one rival.
struct Race {
    work: String,
    rival: String,
    heats: Vec<Heat>,
}

/// A race on one map, in µs.
struct Heat {
    map: String,
    theirs: f64,
    ours: f64,
}

impl Heat {
    fn ratio(&self) -> f64 {
        self.theirs / self.ours
    }
}

impl Race {
    fn mean(&self, value: fn(&Heat) -> f64) -> f64 {
        geometric_mean(&self.heats.iter().map(value).collect::<Vec<_>>())
    }

    fn print(&self) {
        let [theirs, ours, ratio] =
            [|heat: &Heat| heat.theirs, |heat: &Heat| heat.ours, Heat::ratio].map(|value| figure(self.mean(value)));
        let lowest = self.heats.iter().min_by(|a, b| a.ratio().total_cmp(&b.ratio())).expect("a heat in every race");
        let Self { work, rival, heats } = self;
        let count = heats.len();
        let map = &lowest.map;
        let least = figure(lowest.ratio());
        println!("| {work} | {rival} | {count} | {theirs} | {ours} | {ratio}x | {least}x | {map} |");
    }
}

#[derive(Default)]
pub struct Scoreboard {
    races: Vec<Race>,
    printed: usize,
}

impl Scoreboard {
    pub fn add(&mut self, work: &str, rival: &str, map: &str, theirs: f64, ours: f64) {
        let heat = Heat { map: map.into(), theirs, ours };
        measure::progress(&format!("{work}: {map}: {} µs, {}x {rival}", figure(ours), figure(heat.ratio())));
        match self.position(work, rival) {
            Some(known) => self.races[known].heats.push(heat),
            None => self.races.push(Race { work: work.into(), rival: rival.into(), heats: vec![heat] }),
        }
    }

    /// A race's mean ratio, and the number of different maps in it.
    pub fn mean(&self, work: &str, rival: &str) -> Option<(f64, usize)> {
        let race = &self.races[self.position(work, rival)?];
        let maps: std::collections::HashSet<&str> = race.heats.iter().map(|heat| heat.map.as_str()).collect();
        Some((race.mean(Heat::ratio), maps.len()))
    }

    /// Prints the races that began since the last call.
    pub fn print_new(&mut self) {
        if self.printed < self.races.len() {
            println!("| work | against | cases | its µs | gridwave's µs | times faster | at least | on |");
            println!("| --- | --- | ---: | ---: | ---: | ---: | ---: | --- |");
            self.races[self.printed..].iter().for_each(Race::print);
            println!();
        }
        self.printed = self.races.len();
    }

    fn position(&self, work: &str, rival: &str) -> Option<usize> {
        self.races.iter().position(|race| race.work == work && race.rival == rival)
    }
}
