//! graph6 and sparse6, the formats of nauty. Each character stands for six bits, and is that number plus 63.

use crate::error::{Error, Result, bail};
use crate::game::{Board, Hole, Network, check_hole_count, check_link};
use crate::notation::text::quoted;

const HEADERS: [&str; 2] = [">>graph6<<", ">>sparse6<<"];

impl Board {
    /// The graph that one line of graph6 or sparse6 states. Its vertices are named from 0.
    pub fn of_graph6(line: &str) -> Result<Self> {
        let code = without_header(line.trim());
        let (vertices, edges) = match code.as_bytes().first() {
            Some(b':') => sparse(code),
            Some(b';') => bail!("this is incremental sparse6; convert it with `copyg -g`"),
            _ if code.starts_with('&') || code.starts_with(">>digraph6<<") => {
                bail!("this is a directed graph, but pegs jump both ways along an edge")
            }
            _ => dense(code),
        }?;
        Self::of_network(Network::numbered(vertices, edges))
    }
}

/// `line` without the header that may begin a file.
pub fn without_header(line: &str) -> &str {
    HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line)
}

/// Whether `line` has a header, or is a whole graph in either format. The graph may still be past a limit.
pub fn is_graph6(line: &str) -> bool {
    let line = line.trim();
    let read = if line.starts_with(':') { sparse(line) } else { dense(line) };
    without_header(line) != line || read.is_ok()
}

/// Whether `text` is meant as graph6, even if it is damaged, rather than as a list of edges.
pub fn is_meant(text: &str) -> bool {
    let first = lines(text).next().unwrap_or_default();
    let is_list = first.trim_start_matches(';').contains([' ', '\t', ',', ';', '-', '–', '—'])
        || ["[", "{", "("].contains(&first);
    !is_list && !first.is_empty()
}

/// Whether `line` is empty, a comment, a header alone, or the report that nauty's programs give of their work.
pub fn is_blank(line: &str) -> bool {
    let line = without_header(line.trim());
    line.is_empty() || ["#", "```", ">A ", ">Z "].iter().any(|start| line.starts_with(start))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !is_blank(line))
}

/// Reads a text that holds one graph. It may be in quotes, as Python and SageMath print it.
pub fn read_one(text: &str) -> Result<Board> {
    let mut lines = lines(text);
    let line = match (lines.next(), lines.count()) {
        (None, _) => bail!("there is no graph"),
        (Some(line), 0) => line,
        (_, more) => bail!("this holds {} graphs; a batch takes one on each line", more + 1),
    };
    let unquoted = ["b'", "'", "\""].iter().find_map(|open| {
        let inner = line.strip_prefix(open)?.strip_suffix(['\'', '"'])?;
        let parts = inner.split("\\\\").map(|part| part.strip_suffix("\\n").unwrap_or(part));
        Some(Vec::from_iter(parts).join("\\"))
    });
    Board::of_graph6(unquoted.as_deref().unwrap_or(line))
}

fn damaged(code: &str, cause: String) -> Error {
    let format = if code.starts_with(':') { "sparse6" } else { "graph6" };
    Error::new(format!("{} is damaged {format}: {cause}", quoted(code)))
}

/// Checks the characters of `code` after its first `skipped`. Returns the number of vertices, and the rest.
fn opening(code: &str, skipped: usize) -> Result<(usize, &[u8])> {
    let mut characters = code.chars().zip(1..).skip(skipped);
    if let Some((sign, at)) = characters.find(|(sign, _)| !('?'..='~').contains(sign)) {
        let cause =
            format!("character {at}, {}, is not one of `?` to `~`", quoted(&sign.to_string()));
        return Err(damaged(code, cause).with_column(1, at));
    }
    let (digits, rest) = match &code.as_bytes()[skipped..] {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        short => short.split_at_checked(1),
    }
    .ok_or_else(|| damaged(code, "it ends within its number of vertices".into()))?;
    let vertices = digits.iter().fold(0u64, |sum, digit| sum << 6 | u64::from(digit - 63));
    let vertices = vertices.try_into().unwrap_or(usize::MAX);
    check_hole_count(vertices).map(|()| (vertices, rest))
}

fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - 63) >> bit & 1 == 1))
}

/// graph6 has a bit for each pair of vertices: 0 and 1, 0 and 2, 1 and 2, 0 and 3, and so on.
fn dense(code: &str) -> Result<(usize, Vec<[Hole; 2]>)> {
    let (vertices, rest) = opening(code, 0)?;
    let needed = code.len() - rest.len() + (vertices * (vertices - 1) / 2).div_ceil(6);
    if code.len() != needed {
        let has = code.len();
        let cause = format!("{vertices} vertices take {needed} characters, and it has {has}");
        return Err(damaged(code, cause));
    }
    let (mut bits, mut edges) = (bits(rest), Vec::with_capacity(3 * vertices));
    for b in 0..vertices {
        let joined = (0..b).filter(|_| bits.next() == Some(true));
        edges.extend(joined.map(|a| [Hole::new(a), Hole::new(b)]));
    }
    match bits.any(|bit| bit) {
        true => Err(damaged(code, "its last character has bits that stand for no edge".into())),
        false => Ok((vertices, edges)),
    }
}

/// sparse6 has a current vertex, and a list of steps. A step's first bit moves on to the next vertex. Its other bits
/// name a later vertex to move to, or an earlier one that has an edge to the current one.
fn sparse(code: &str) -> Result<(usize, Vec<[Hole; 2]>)> {
    let (vertices, rest) = opening(code, 1)?;
    let (bits, width) =
        (Vec::from_iter(bits(rest)), 1 + vertices.next_power_of_two().ilog2() as usize);
    let (mut current, mut edges, mut used) = (0, Vec::new(), 0);
    for step in bits.chunks_exact(width) {
        let other = step[1..].iter().fold(0, |sum, &bit| sum << 1 | usize::from(bit));
        current += usize::from(step[0]);
        if current.max(other) >= vertices {
            break;
        } else if other == current {
            check_link(&[&other.to_string(), &other.to_string()])?;
        }
        edges.extend((other < current).then(|| [Hole::new(other), Hole::new(current)]));
        (current, used) = (current.max(other), used + width);
    }
    // What is left only fills up the last character.
    if bits.len() - used >= 6 {
        let at = code.len() - rest.len() + used / 6 + 1;
        return Err(damaged(
            code,
            format!("character {at} begins no edge of its {vertices} vertices"),
        ));
    }
    Ok((vertices, edges))
}
