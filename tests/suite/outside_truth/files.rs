//! Reads the Moving AI benchmarks, which are not ours to commit, from the folder named by GRIDWAVE_SHARED_DIR.

use crate::{
    generate::{FLOOR, Map, WALL},
    oracle::Cell,
};
use std::{
    env, fs,
    path::{Path, PathBuf},
};

/// A query under `GW_MOVES_8`, with its published answer.
#[derive(Clone, Copy, Debug)]
pub struct Published {
    pub start: Cell,
    pub goal: Cell,
    /// `None` where there is no path.
    pub length: Option<f64>,
    /// How far printing may have moved the length.
    pub rounding: f64,
}

pub struct Benchmark {
    pub name: String,
    pub map: Map,
    pub queries: Vec<Published>,
}

pub enum Command {
    Write(Cell, Map),
    Ask(Published),
}

pub struct Replay {
    pub name: String,
    pub first_map: Map,
    pub commands: Vec<Command>,
}

pub fn benchmarks() -> impl Iterator<Item = Benchmark> {
    files("maps", "map").into_iter().map(|file| Benchmark {
        name: name(&file),
        map: parse_maps(&read(&file)).remove(0),
        queries: parse_queries(&read(&file.with_extension("map.scen"))),
    })
}

pub fn replays() -> impl Iterator<Item = Replay> {
    files("dynamic", "scen").into_iter().map(|file| {
        let (text, patches) = (read(&file), parse_maps(&read(&file.with_extension("patch"))));
        let (header, commands) = text.split_once("commands").expect("a list of commands");
        let commands = commands.trim().lines().map(|line| parse_command(line, &patches)).collect();
        let first_map = Map::filled(field(header, "width"), field(header, "height"), FLOOR);
        Replay { name: name(&file), first_map, commands }
    })
}

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let Some(shared) = env::var_os("GRIDWAVE_SHARED_DIR") else {
        panic!("set GRIDWAVE_SHARED_DIR to the folder that holds the benchmarks' maps/ and dynamic/");
    };
    let folder = Path::new(&shared).join(folder);
    let entries = fs::read_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|found| found == extension));
    files.sort();
    files
}

fn name(file: &Path) -> String {
    file.file_stem().unwrap().to_string_lossy().into()
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

/// The number after the first `name`.
fn field(text: &str, name: &str) -> i32 {
    let number = text.split_whitespace().skip_while(|&word| word != name).nth(1);
    number.and_then(|number| number.parse().ok()).unwrap_or_else(|| panic!("expected a {name}"))
}

fn cell(x: &str, y: &str) -> Cell {
    (x.parse().unwrap(), y.parse().unwrap())
}

/// A map file holds one map, and a patch file many in the same form.
fn parse_maps(text: &str) -> Vec<Map> {
    let parse = |(start, _)| {
        let text: &str = &text[start..];
        let (width, height) = (field(text, "width"), field(text, "height"));
        let rows = text.split_whitespace().skip_while(|&word| word != "map").skip(1).take(height as usize);
        let cells: Vec<u8> = rows.flat_map(str::bytes).map(|byte| if byte == b'.' { FLOOR } else { WALL }).collect();
        assert_eq!(cells.len(), (width * height) as usize);
        Map { width, height, cells }
    };
    text.match_indices("height").map(parse).collect()
}

fn parse_queries(text: &str) -> Vec<Published> {
    let lines: Vec<&str> = text.lines().skip(1).map(str::trim).filter(|line| !line.is_empty()).collect();
    // The other files have six digits or more.
    let two_decimals = lines.iter().all(|line| line.rfind('.') == Some(line.len() - 3));
    let parse = |line: &str| {
        let [_, _, _, _, sx, sy, gx, gy, length] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("not a query: {line}");
        };
        let (start, goal, length) = (cell(sx, sy), cell(gx, gy), length.parse::<f64>().unwrap());
        let rounding = if two_decimals { 0.005 } else { length * 5e-6 };
        Published { start, goal, length: (length > 0.0 || start == goal).then_some(length), rounding }
    };
    lines.into_iter().map(parse).collect()
}

fn parse_command(line: &str, patches: &[Map]) -> Command {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["P", _, patch, x, y] => Command::Write(cell(x, y), patches[patch.parse::<usize>().unwrap()].clone()),
        ["Q", _, sx, sy, gx, gy, length] => {
            let length = Some(length.parse().unwrap()).filter(|&length| length >= 0.0);
            Command::Ask(Published { start: cell(sx, sy), goal: cell(gx, gy), length, rounding: 0.0 })
        }
        _ => panic!("not a command: {line}"),
    }
}
