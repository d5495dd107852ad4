//! The files that a batch reads: JSON Lines with a problem on each, or one problem in any format.

use std::io::Read;

use super::puzzle::{Puzzle, Reading};
use super::text::MAX_FILE;
use super::text_lines::TextLines;
use super::{json, text};
use crate::error::{Error, Result};

/// The lines that an indented JSON array takes to reach its first key.
const OPENING: usize = 3;

/// The text of one problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its number, from 1, if it is a line of JSON rather than a whole file.
    pub line: Option<usize>,
    /// The text, or why it could not be read.
    pub text: Result<String>,
}

/// A whole file.
impl From<String> for Entry {
    fn from(text: String) -> Self {
        Self { line: None, text: Ok(text) }
    }
}

impl Entry {
    /// The puzzle that it states.
    pub fn puzzle(&self, reading: Reading) -> Result<Puzzle> {
        match (self.text.as_ref().map_err(Error::clone)?, self.line) {
            (text, None) => Puzzle::read(text, reading),
            (line, Some(_)) => json::read(&json::parse(line)?, reading)?.amended(reading),
        }
    }

    /// The name on a line of JSON, even if it states no puzzle.
    pub fn name(&self) -> Option<String> {
        json::name(&json::parse(self.line.and(self.text.as_deref().ok())?).ok()?)
    }
}

/// The entries of `source`, read as they are asked for: each line if it is JSON Lines, else all of
/// it. The text tells which, unless the caller knows by its name that it `is_json_lines`.
pub fn entries<'a>(
    source: impl Read + Send + 'a,
    is_json_lines: bool,
) -> Result<Box<dyn Iterator<Item = Entry> + Send + 'a>> {
    let (mut lines, mut head, mut bytes, mut is_json) =
        (TextLines::new(source)?, Vec::new(), 0, false);
    // The first lines may be bad ones: one whole object on any line marks the file as JSON Lines.
    while !is_json && let Some((number, line)) = lines.next() {
        bytes += line.as_ref().map_or(MAX_FILE / 4, |line| line.len().max(size_of_val(line)));
        if bytes > MAX_FILE {
            return Err(text::too_large());
        }
        let is_object = |line: &String| json::is_object(line) && line.trim_end().ends_with('}');
        is_json = is_json_lines && head.len() >= OPENING || line.as_ref().is_ok_and(is_object);
        head.push((number, line));
    }
    let opening = head.iter().take(OPENING).filter_map(|(_, line)| line.as_deref().ok());
    json::check_not_array(&opening.collect::<String>())?;
    if !is_json && !is_json_lines {
        let lines: Result<Vec<_>, _> = head.into_iter().map(|(_, line)| line).collect();
        return Ok(Box::new([lines?.join("\n").into()].into_iter()));
    }
    let is_blank = |line: &String| {
        line.trim().is_empty()
            || ["#", "//", "```"].iter().any(|c| line.trim_start().starts_with(c))
    };
    let lines =
        head.into_iter().chain(lines).filter(move |(_, line)| !line.as_ref().is_ok_and(is_blank));
    Ok(Box::new(lines.map(|(number, text)| Entry { line: Some(number), text })))
}
