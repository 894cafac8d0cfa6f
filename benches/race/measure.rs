//! Time, memory and progress.

use std::{fs, hint::black_box, sync::LazyLock, time::Instant};

const MOST_PASSES: usize = 4;

/// No further pass starts after this many µs.
const PATIENCE: f64 = 250_000.0;

/// The result of `work`, and the µs that it took.
pub fn once<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let begin = Instant::now();
    let result = black_box(work());
    (result, begin.elapsed().as_secs_f64() * 1e6)
}

/// The µs of the fastest of a few passes.
pub fn best<T>(mut pass: impl FnMut() -> T) -> f64 {
    let (mut fastest, mut spent) = (f64::INFINITY, 0.0);
    for _ in 0..MOST_PASSES {
        let (_, micros) = once(&mut pass);
        (fastest, spent) = (fastest.min(micros), spent + micros);
        if spent > PATIENCE {
            break;
        }
    }
    fastest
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
    static BEGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    eprintln!("[{:4.0} s] {doing}", BEGIN.elapsed().as_secs_f64());
}
