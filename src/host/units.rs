//! Limits as people write them.

use std::time::Duration;

use humantime::parse_duration;

/// No machine has this many cores, so a larger number is a typing error.
pub const MAX_THREADS: i64 = 4096;

/// Splits `text` into a number that is not negative, and its unit in lower case. The crates that know the units
/// refuse numbers such as `.5`, `5.` and `1e3`, and `humantime` would take `10M` for months.
fn quantity(text: &str) -> Option<(f64, String)> {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    let unit = text.trim()[number.len()..].to_lowercase();
    number.trim().parse().ok().filter(|&number: &f64| number >= 0.0).map(|number| (number, unit))
}

/// Reads a time such as `0.5`, `90` or `10m`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    match quantity(text) {
        Some((number, unit)) if unit.is_empty() => Ok(time(number)),
        Some((number, unit)) => {
            parse_duration(&format!("1{unit}")).map(|unit| time(number * unit.as_secs_f64()))
        }
        None => parse_duration(&text.to_lowercase()),
    }
    .or(Err("expected seconds, such as 0.5 or 90, or a time such as 10m or 2h"))
}

/// Reads a size such as `512M` or `8G`.
pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let plain = quantity(text).map_or(text.into(), |(number, unit)| format!("{number}{unit}"));
    match parse_size::Config::new().with_binary().parse_size(&plain) {
        // A bare number under 1024 is far more likely to lack its unit than to mean bytes.
        Ok(..1024) if !plain.contains(char::is_alphabetic) => Err("give a unit, as in 512M or 8G"),
        Ok(bytes @ 1..) => Ok(bytes.try_into().unwrap_or(usize::MAX)),
        _ => Err("expected a size such as 512M or 8G"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_times_take_their_usual_spellings() {
        for size in ["512M", "512m", "512MB", "512 MiB", "0.5G", ".5G", "512.M", "536870912"] {
            assert_eq!(bytes(size), Ok(512 << 20), "{size}");
        }
        for time in ["90", "90s", "1.5m", "90000ms", "1.5M", "90 sec", ".025h", "90.s", "9e1s"] {
            assert_eq!(seconds(time), Ok(Duration::from_secs(90)), "{time}");
        }
        assert_eq!(seconds("1m 30s"), seconds("90"));
        assert!(["", "512", "-1M", "0M", "M", "1X", "nan"].iter().all(|size| bytes(size).is_err()));
        assert!(["", "-1", "inf", "nan", "1,5", "soon"].iter().all(|time| seconds(time).is_err()));
    }
}
