//! Writing to the standard streams without panicking.

use std::io::{self, Write};
use std::path::Path;

use pegsolve::notation::printable;

use super::{Failure, Result, signals};

/// Writes a command's whole output at once. A closed pipe is no failure: the exit status still
/// gives the verdict.
pub fn print(text: &str) -> Result<()> {
    match stream(text) {
        Err(Failure::ClosedPipe) => Ok(()),
        result => result,
    }
}

/// Writes one part of a long output. A closed pipe ends the command quietly.
pub fn stream(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    signals::writing(|| out.write_all(text.as_bytes()).and_then(|()| out.flush()))
        .map_err(|error| Failure::writing(Path::new("-"), error))
}

/// Writes a message to standard error, made safe for a terminal.
pub fn note(message: &str) {
    let lines: String = message.lines().map(|line| printable(line) + "\n").collect();
    // With standard error gone there is nobody left to tell.
    let _ = io::stderr().write_all(lines.as_bytes());
}

/// A time in a unit that people read: `0.42 ms`, `3.10 s`, `2 min 05 s`.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        ..60.0 => format!("{seconds:.2} s"),
        _ => format!("{} min {:02} s", seconds as u64 / 60, seconds as u64 % 60),
    }
}

/// `text` broken at spaces into lines, each with its line break.
pub fn wrapped(text: &str) -> String {
    /// The columns that a line may fill.
    const WIDTH: usize = 79;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| {
            console::measure_text_width(line) + console::measure_text_width(word) < WIDTH
        }) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n") + "\n"
}
