//! What `find_path` reads and holds, as the operating system sees it.

use crate::{cases::*, generate::Map};
use gridwave::{Cells, Grid, Outcome, Rules, find_path};
use std::{env, fs, process::Command, ptr, slice};

/// Zeroes of which any read ends the process, except where that is allowed.
struct Guarded {
    start: *mut u8,
    len: usize,
}

/// A multiple of every page size in use.
const PAGE: usize = 65_536;

impl Guarded {
    fn new(len: usize) -> Self {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: a new anonymous mapping overlaps nothing.
        let start = unsafe { libc::mmap(ptr::null_mut(), len, libc::PROT_NONE, flags, -1, 0) };
        assert_ne!(start, libc::MAP_FAILED);
        Self { start: start.cast(), len }
    }

    fn allow(&self, offset: usize, len: usize) {
        assert!(offset + len <= self.len);
        // SAFETY: the range is inside this mapping.
        assert_eq!(unsafe { libc::mprotect(self.start.add(offset).cast(), len, libc::PROT_READ) }, 0);
    }

    fn bytes(&self) -> &[u8] {
        // SAFETY: the mapping lives as long as `self`, and a read of a closed page is the failure under test.
        unsafe { slice::from_raw_parts(self.start, self.len) }
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        // SAFETY: nothing borrows the mapping any more.
        unsafe { libc::munmap(self.start.cast(), self.len) };
    }
}

#[test]
fn a_short_path_reads_only_its_neighbourhood() {
    let memory = Guarded::new(8192 * 8192);
    memory.allow(4000 * 8192, 192 * 8192);
    let cells = Cells::new(memory.bytes(), 8192, 8192).unwrap();
    for unit in every_unit() {
        let path = find_path(&cells, &rules(&unit), point((4090, 4090)), point((4110, 4100))).unwrap();
        assert_eq!(path.outcome(), Outcome::Found);
    }
}

#[test]
fn nothing_before_between_or_after_the_rows_is_read() {
    let memory = Guarded::new(7 * PAGE);
    [1, 3, 5].into_iter().for_each(|page| memory.allow(page * PAGE, PAGE));
    for width in 1..=130 {
        for first in [PAGE, 2 * PAGE - width as usize] {
            let cells = Cells::with_stride(&memory.bytes()[first..], width, 3, 2 * PAGE as i32).unwrap();
            for unit in [walker(0), unit(1, false, 1, TABLES[2]), unit(3, false, 2, TABLES[0])] {
                let path = find_path(&cells, &rules(&unit), point((0, 0)), point(((width - 2).max(0), 1))).unwrap();
                assert_eq!(path.is_empty(), width < unit.size as i32);
                Grid::new(&cells, &rules(&unit)).unwrap().write(point((0, 0)), &cells).unwrap();
            }
        }
    }
}

fn status_bytes(field: &str) -> usize {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.trim_end_matches("kB").trim().parse::<usize>().unwrap() * 1024
}

#[test]
fn a_large_maze_takes_at_most_two_bytes_a_cell() {
    // The peak belongs to a whole process, so this test runs again in one of its own.
    const ALONE: &str = "GRIDWAVE_TEST_IS_ALONE";
    if env::var_os(ALONE).is_none() {
        let arguments = ["--exact", "footprint::a_large_maze_takes_at_most_two_bytes_a_cell", "--nocapture"];
        let output = Command::new(env::current_exe().unwrap()).args(arguments).env(ALONE, "1").output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        println!("{text}");
        assert!(output.status.success() && text.contains("bytes a cell"));
        return;
    }
    let map = Map::maze(&mut seeded(60), 4001, 4001, 1);
    // Resets the peak, which making the maze has raised.
    fs::write("/proc/self/clear_refs", "5").unwrap();
    let before = status_bytes("VmRSS:");
    let path = find_path(&view(&map), &Rules::default(), point((0, 0)), point((4000, 4000))).unwrap();
    let per_cell = status_bytes("VmHWM:").saturating_sub(before) as f64 / map.cells.len() as f64;
    println!("{per_cell:.2} bytes a cell for {} points", path.len());
    assert!(path.len() > 8000 && per_cell <= 2.0);
}
