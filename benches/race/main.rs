//! Races gridwave against textbook searches and other libraries. See `benches/README.md`.

mod chart;
mod contenders;
mod generate;
mod map;
mod measure;
mod model;
mod moving_ai;
mod peers;
mod scene;
mod sections;
mod table;
mod textbook;

use chart::Chart;
use scene::Scene;
use std::{env, fs, path::PathBuf, process::ExitCode};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: cargo bench -- [SECTION...] [--maps FOLDER] [--warthog PATH] [--sgch PATH] [--chart FILE]";

/// What the command line asks for.
#[derive(Default)]
struct Request {
    sections: Vec<String>,
    maps: Option<PathBuf>,
    warthog: Option<PathBuf>,
    sgch: Option<PathBuf>,
    chart: Option<PathBuf>,
}

impl Request {
    fn parse(mut words: impl Iterator<Item = String>) -> Result<Self> {
        let mut request = Self::default();
        let names = sections::ALL.map(|(name, _)| name);
        while let Some(word) = words.next() {
            let setting = match word.as_str() {
                "--maps" => &mut request.maps,
                "--warthog" => &mut request.warthog,
                "--sgch" => &mut request.sgch,
                "--chart" => &mut request.chart,
                name if names.contains(&name) => {
                    request.sections.push(word);
                    continue;
                }
                _ => return Err(format!("unknown argument {word}\n{USAGE}\nsections: {}", names.join(" ")).into()),
            };
            *setting = Some(words.next().ok_or(format!("{word} needs a path"))?.into());
        }
        if let Some(missing) = [&request.warthog, &request.sgch].into_iter().flatten().find(|path| !path.is_file()) {
            return Err(format!("{}: no such program", missing.display()).into());
        }
        Ok(request)
    }
}

fn run() -> Result<()> {
    // Cargo adds `--bench` to the arguments.
    let request = Request::parse(env::args().skip(1).filter(|word| word != "--bench"))?;
    measure::progress("maps");
    let scenes = match &request.maps {
        Some(folder) => moving_ai::read_folder(folder)?,
        None => Scene::generated(),
    };
    let mut chart = Chart::default();
    for (name, section) in sections::ALL {
        if request.sections.is_empty() || request.sections.iter().any(|wanted| wanted == name) {
            println!("## {name}\n");
            section(&request, &scenes, &mut chart)?;
        }
    }
    if let Some(file) = &request.chart {
        let svg = chart.svg(scenes.len()).ok_or("--chart needs one of the sections one-call, eight-way and index")?;
        fs::write(file, svg).map_err(|error| format!("{}: {error}", file.display()))?;
    }
    measure::progress("done");
    Ok(())
}

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
