//! Users' text: its encodings, its limits, and how to show it safely.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, ErrorKind, Result};

/// The most bytes in a file that holds one problem or one solution. The largest possible problem, 256
/// holes with diagonal jumps in PDDL, takes about 100 kB.
pub const MAX_FILE: usize = 4 << 20;
/// How many characters of the user's text a message repeats.
const QUOTED: usize = 40;

/// Reads all of `source`, up to 4 MiB, with `\n` for each line end. It must be UTF-8, or UTF-16 with
/// its byte order mark.
pub fn read_text(source: impl Read + Send) -> Result<String> {
    let (mut source, mut bytes) = (source.take(MAX_FILE as u64 + 1), Vec::new());
    as_utf8(&mut source).read_to_end(&mut bytes).map_err(unreadable)?;
    if source.limit() == 0 { Err(too_large()) } else { decode(&bytes) }
}

/// Tidies and checks a text that was pasted or typed, as [`read_text`] does for a file.
pub fn tidy_text(text: &str) -> Result<String> {
    if text.len() > MAX_FILE { Err(too_large()) } else { checked(text) }
}

/// The error for a file of more than [`MAX_FILE`] bytes.
pub fn too_large() -> Error {
    let limit = MAX_FILE >> 20;
    Error::new(format!("larger than the limit of {limit} MiB for one problem or line of play"))
        .with_kind(ErrorKind::TooLarge)
}

pub(super) fn unreadable(error: io::Error) -> Error {
    Error::new(error).with_kind(ErrorKind::Io)
}

pub(super) fn not_utf8() -> Error {
    Error::new("this is not UTF-8 text; if it is a text file, save it as UTF-8")
}

/// Converts `source` to UTF-8 if a byte order mark says that it is UTF-16, and drops the mark.
pub(super) fn as_utf8(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    checked(str::from_utf8(bytes).map_err(|_| not_utf8())?)
}

fn checked(text: &str) -> Result<String> {
    if text.contains('\0') { Err(not_utf8()) } else { Ok(tidy_outside_quotes(text)) }
}

/// `text` with plain line ends and spaces, and without the invisible marks that pasting brings.
pub(super) fn tidy(text: &str) -> String {
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}

/// Like [`tidy`], but leaves text in double quotes alone, so that a name keeps its special characters.
fn tidy_outside_quotes(text: &str) -> String {
    let (mut quoted, mut escaped) = (false, false);
    let kept = |c| {
        quoted = quoted != (c == '"' && !escaped) && !matches!(c, '\r' | '\n');
        escaped = c == '\\' && !escaped;
        if quoted { Some(c) } else { plain(c) }
    };
    text.replace("\r\n", "\n").chars().filter_map(kept).collect()
}

fn plain(c: char) -> Option<char> {
    match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1a}' => {
            None
        }
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\n' | '\t' => Some(c),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}

/// Makes `text` safe for a terminal, by escaping control characters and those that reorder a line.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The beginning of `text`, printable and in backticks, for a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("`{}...`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// A name without case, spacing, punctuation or a leading "the", so that its spellings are equal.
pub(super) fn name_key(name: &str) -> String {
    let name = name.to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).peekable();
    words.next_if_eq(&"the");
    words.collect()
}

/// "; did you mean `x`?" if one of `names` is close to `name`, else nothing.
pub(super) fn suggestion<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> String {
    /// Below this Jaro-Winkler similarity, suggestions are more often wrong than right.
    const CLOSE: f64 = 0.8;
    let key: String = name_key(name).chars().take(QUOTED).collect();
    let likeness = |other: &str| {
        let other = name_key(other);
        let least = if key.len() > 3 && other.contains(&key) { CLOSE } else { 0.0 };
        strsim::jaro_winkler(&key, &other).max(least)
    };
    let best = names.map(|other| (likeness(other), other)).max_by(|a, b| a.0.total_cmp(&b.0));
    let close = best.filter(|&(likeness, _)| likeness >= CLOSE);
    close.map_or_else(String::new, |(_, other)| format!("; did you mean `{other}`?"))
}
