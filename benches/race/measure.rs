//! Time, memory and progress.

use std::{fs, hint::black_box, sync::LazyLock, time::Instant};

/// Passes go on until there have been this many, and they have taken this many µs.
const ENOUGH_PASSES: usize = 4;
const ENOUGH_MICROS: f64 = 4_000.0;

/// No further pass starts after this many µs.
const PATIENCE: f64 = 100_000.0;

/// The µs of the wall clock since it was first read.
fn wall_clock() -> f64 {
    static BEGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    BEGIN.elapsed().as_secs_f64() * 1e6
}

/// The µs for which this thread has run, page faults included. Other programs disturb it less than the wall clock.
#[cfg(target_os = "linux")]
fn clock() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it writes only to `time`.
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) }, 0);
    time.tv_sec as f64 * 1e6 + time.tv_nsec as f64 / 1e3
}

#[cfg(not(target_os = "linux"))]
use wall_clock as clock;

fn timed<T>(clock: fn() -> f64, work: impl FnOnce() -> T) -> (T, f64) {
    let begin = clock();
    let result = black_box(work());
    (result, clock() - begin)
}

/// The result of `work`, and the µs that it took.
pub fn once<T>(work: impl FnOnce() -> T) -> (T, f64) {
    timed(clock, work)
}

/// As [`once`], for work on several threads, or so brief that the microsecond spent reading a thread's clock shows.
pub fn once_by_wall_clock<T>(work: impl FnOnce() -> T) -> (T, f64) {
    timed(wall_clock, work)
}

/// The µs of the fastest of a few passes.
pub fn best<T>(mut pass: impl FnMut() -> T) -> f64 {
    let mut fastest = f64::INFINITY;
    let mut spent = 0.0;
    for passes in 1.. {
        let (_, micros) = once(&mut pass);
        fastest = fastest.min(micros);
        spent += micros;
        if spent > PATIENCE || (passes >= ENOUGH_PASSES && spent > ENOUGH_MICROS) {
            break;
        }
    }
    fastest
}

/// The µs a call, for work too brief to time singly.
pub fn repeated<T>(count: usize, mut work: impl FnMut() -> T) -> f64 {
    each(&vec![(); count], |()| work())
}

/// The µs an item in the fastest of a few passes over them all.
pub fn each<T, R>(items: &[T], mut work: impl FnMut(&T) -> R) -> f64 {
    best(|| items.iter().for_each(|item| drop(black_box(work(black_box(item)))))) / items.len() as f64
}

/// The result of `work`, and how many bytes resident memory rose by at its peak, where the system can tell.
pub fn with_peak_bytes<T>(work: impl FnOnce() -> T) -> (T, Option<f64>) {
    let peak = || {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let kilobytes = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1)?;
        Some(kilobytes.parse::<f64>().ok()? * 1024.0)
    };
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only returns free pages to the system, so that their reuse shows as growth.
    unsafe {
        libc::malloc_trim(0)
    };
    let before = fs::write("/proc/self/clear_refs", "5").ok().and_then(|()| peak()); // the write resets the peak
    (work(), peak().zip(before).map(|(after, before)| after - before))
}

pub fn progress(doing: &str) {
    eprintln!("[{:4.0} s] {doing}", wall_clock() / 1e6);
}
