//! Reads long files a line at a time, in constant memory.

use std::io::{BufRead, BufReader, Read};

use super::text;
use crate::error::{Error, ErrorKind, Result};

/// The most bytes in one line. The longest that pegsolve writes itself has about 140 kB.
const MAX_LINE: usize = 1 << 20;

/// The numbered lines of a text in UTF-8 or UTF-16, with any line ends. A line that is too long
/// yields an error, and reading goes on. An I/O error ends the iteration.
pub struct TextLines<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    number: usize,
    after_return: bool,
    /// The rest of a line that was too long is still to be skipped.
    skipping: bool,
}

impl<'a> TextLines<'a> {
    /// The lines of `source`, of which nothing is read yet.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let source = Box::new(BufReader::new(text::as_utf8(source)));
        Self { source, number: 0, after_return: false, skipping: false }
    }

    fn read_line(&mut self) -> Result<Option<Result<String, Error>>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.source.fill_buf().map_err(text::unreadable)?;
            let Some(&first) = buffer.first() else {
                return Ok((!line.is_empty()).then(|| text::decode(&line)));
            };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
            let part = &buffer[..end.unwrap_or(buffer.len())];
            if self.skipping && part.contains(&0) {
                return Err(text::not_utf8());
            }
            if !self.skipping {
                line.extend_from_slice(part);
            }
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = part.len() + usize::from(end.is_some());
            self.source.consume(used);
            if line.len() > MAX_LINE {
                self.skipping = end.is_none();
                let cause = format!("longer than the limit of {} MiB for a line", MAX_LINE >> 20);
                return Ok(Some(Err(Error::new(cause).with_kind(ErrorKind::TooLarge))));
            }
            if end.is_some() && !std::mem::take(&mut self.skipping) {
                return Ok(Some(text::decode(&line)));
            }
        }
    }
}

impl Iterator for TextLines<'_> {
    type Item = (usize, Result<String>);

    fn next(&mut self) -> Option<Self::Item> {
        self.number += 1;
        let line = self.read_line().unwrap_or_else(|error| {
            self.source = Box::new(std::io::empty());
            Some(Err(error))
        });
        Some((self.number, line?))
    }
}
