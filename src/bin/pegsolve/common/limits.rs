//! The options that limit a run.

use std::time::Duration;

use pegsolve::{Limits, Monitor};

/// More threads than any machine has cores: a larger number is a slip.
const MAX_THREADS: i64 = 4096;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Give up after this long: 0.5, 90, 10m, 2h
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// At most 512M, 8G, ... [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_limit: Option<usize>,
}

impl LimitArgs {
    /// The limits, with a fresh monitor that Ctrl-C and SIGTERM stop. From the first call on they no
    /// longer end the process at once, so read standard input before it.
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.threads = self.threads.map(usize::from);
        limits.time = self.time_limit;
        limits.memory = self.memory_limit;
        limits.monitor = Monitor::stopped_by(super::signals::stop_flag());
        limits
    }
}

/// A number that is not negative, and its unit in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    let unit = text.trim()[number.len()..].to_lowercase();
    number.trim().parse().ok().filter(|&number: &f64| number >= 0.0).map(|number| (number, unit))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected seconds, such as 0.5 or 90, or a time such as 10m or 2h";
    let (number, unit) = quantity(text).ok_or(EXPECTED)?;
    let scale = match unit.as_str() {
        "ms" => 1e-3,
        "" | "s" | "sec" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        "d" => 86_400.0,
        _ => return Err(EXPECTED),
    };
    Ok(Duration::try_from_secs_f64(number * scale).unwrap_or(Duration::MAX))
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size such as 512M or 8G";
    let (number, unit) = quantity(text).ok_or(EXPECTED)?;
    let prefix = unit.strip_suffix("ib").or(unit.strip_suffix(['b', 'i'])).unwrap_or(&unit);
    let power = ["", "k", "m", "g", "t"].iter().position(|&p| p == prefix).ok_or(EXPECTED)?;
    match number * 1024f64.powi(power as i32) {
        // So few bytes are a forgotten unit.
        ..1024.0 if unit.is_empty() => Err("give a unit, as in 512M or 8G"),
        ..1.0 => Err(EXPECTED),
        bytes => Ok(bytes as usize),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_times_take_their_usual_spellings() {
        for size in ["512M", "512m", "512MB", "512 MiB", "0.5G", "536870912"] {
            assert_eq!(bytes(size), Ok(512 << 20), "{size}");
        }
        for time in ["90", "90s", "1.5m", "90000ms"] {
            assert_eq!(seconds(time), Ok(Duration::from_secs(90)), "{time}");
        }
        assert!(["", "512", "-1M", "0M", "M", "1X", "nan"].iter().all(|size| bytes(size).is_err()));
        assert!(["", "-1", "inf", "nan", "1,5", "soon"].iter().all(|time| seconds(time).is_err()));
    }
}
