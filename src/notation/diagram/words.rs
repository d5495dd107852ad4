//! Finds the titles and comments around a diagram, and tells them from rows that have a typing error.

use std::collections::HashSet;

use super::rulers::is_ruler;
use super::signs::{is_known, is_sign};
use crate::error::{Result, bail};
use crate::notation::text::name_key;

/// A line of the text, and its number.
pub type Line<'a> = (&'a str, usize);

/// What stands between a start and its goal.
pub const ARROWS: [&str; 9] = ["->", "-->", "--->", "=>", "==>", "→", "⇒", "⟶", "⟹"];

/// Those of `lines` that are titles, sizes or comments.
pub fn find<'a>(lines: &[Line<'a>], symbols: &[char]) -> Vec<Line<'a>> {
    let (mut words, rows): (Vec<Line>, Vec<Line>) =
        lines.iter().partition(|(line, _)| is_words(line, symbols) && !is_ruler(line, symbols));
    // If every line is words, none is a title, and the first unknown sign will be reported.
    if words.is_empty() || rows.is_empty() {
        return Vec::new();
    }
    let signs: HashSet<_> = rows.iter().flat_map(|(row, _)| cells(row)).collect();
    // `1,NaN,1` is a row with a bad cell. Skipping it as a title would silently give another board.
    words.retain(|(line, _)| {
        let is_sign = |cell: &&str| {
            signs.contains(cell) || is_known(cell) && cell.contains(char::is_alphanumeric)
        };
        let (found, all) = (cells(line).filter(is_sign).count(), cells(line).count());
        2 * found <= all
            || !cells(line).any(|cell| signs.contains(cell))
            || size(line, symbols).is_some()
    });
    words
}

/// Whether `line` is one of `lines`, which are in order.
pub fn is_among(lines: &[Line], line: &Line) -> bool {
    lines.binary_search_by_key(&line.1, |other| other.1).is_ok()
}

/// Removes the comments and the leading titles from `lines`, and refuses other words.
pub fn remove(lines: &mut Vec<Line>, symbols: &[char]) -> Result<()> {
    let mut words = find(lines, symbols);
    lines.retain(|line| !is_among(&words, line));
    words.retain(|(line, _)| !is_comment(line));
    if let Some((_, number)) = words.iter().find(|(_, number)| *number > lines[0].1) {
        bail!(
            line = *number,
            "line {number} is not a row of the diagram; remove it, or begin it with # if it is a \
             comment"
        );
    }
    let title = words.last().filter(|title| size(title.0, symbols).is_none());
    title.map_or(Ok(()), |&title| remove_underline(lines, title, symbols))
}

/// The two numbers of `line`, if it gives the size of a board: `7 7`, `7x7`. Since 0, 1 and 2 are signs
/// too, one number must reach 3.
pub fn size(line: &str, symbols: &[char]) -> Option<[usize; 2]> {
    let (first, second) = line.trim().split_once([' ', '\t', ',', ';', 'x', 'X', '×'])?;
    let numbers = [first, second].map(|it| it.trim_matches([' ', '\t', ',', ';', 'x', '×']));
    let is_side =
        |side: &str| !side.starts_with('0') && !side.parse().is_ok_and(|c| symbols.contains(&c));
    let size = [numbers[0].parse().ok()?, numbers[1].parse().ok()?];
    let may_be_row = line.chars().all(|c| " \t,;xX01".contains(c));
    (numbers.into_iter().all(is_side) && !may_be_row && size.iter().any(|&side| side > 2))
        .then_some(size)
        .filter(|size| size.iter().all(|&side| side < 20))
}

/// Whether `line` is prose or a size. A row with a typing error is not, since most of it is still signs.
pub fn is_words(line: &str, symbols: &[char]) -> bool {
    let letters = || line.chars().filter(|c| c.is_alphabetic());
    let foreign = || letters().filter(|&c| !is_sign(c, symbols));
    let Some(first) = foreign().next() else { return size(line, symbols).is_some() };
    foreign().any(|other| other != first)
        && 2 * foreign().count() >= letters().count()
        && line.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 1)
}

/// Whether `title` says that the diagram below it is a goal: `Target:`, `Final position`.
pub fn names_a_goal(title: &str) -> bool {
    let key = name_key(title);
    let endings = ["position", "state", "board", "pattern", "configuration"];
    let word = endings.iter().find_map(|end| key.strip_suffix(end));
    ["goal", "target", "finish", "end", "final", "after"].contains(&word.unwrap_or(&key))
}

/// Whether an arrow or a title in `text` says that the right one of two diagrams is a goal.
pub fn announce_a_goal(text: &str) -> bool {
    let ends_in_goal = |line: &str| {
        line.match_indices([' ', '\t', ',', ';']).take(200).any(|(at, _)| names_a_goal(&line[at..]))
    };
    text.split_whitespace().any(|word| ARROWS.contains(&word)) || text.lines().any(ends_in_goal)
}

pub fn is_comment(line: &str) -> bool {
    ["#", ";", "%", "//"].iter().any(|mark| line.trim_start().starts_with(mark))
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| " \t,;|\"'[]{}()".contains(c)).filter(|cell| !cell.is_empty())
}

/// Removes the first of `lines` if it clearly underlines `title`. Fails if it may be an underline or a
/// row.
fn remove_underline(lines: &mut Vec<Line>, title: Line, symbols: &[char]) -> Result<()> {
    let [(first, number), (second, _), ..] = lines[..] else { return Ok(()) };
    let first = first.trim();
    let repeats = |&c: &char| first.len() > 2 && first.chars().all(|other| other == c);
    let Some(sign) = "-*#~".chars().find(repeats).filter(|_| number == title.1 + 1) else {
        return Ok(());
    };
    let below = lines[1..].iter().flat_map(|(row, _)| row.chars());
    let below: HashSet<_> = below.filter(|c| !" \t,;|/_".contains(*c)).collect();
    let is_as_long_as = |other: &str| other.trim().chars().count() == first.len();
    if below.len() > 1 && !below.contains(&sign) && !symbols.contains(&sign) {
        lines.remove(0);
    } else if is_as_long_as(title.0) && !is_as_long_as(second) {
        bail!(
            line = number,
            "line {number} may be a row, or may underline the title; remove it, or put a blank \
             line before it if it is a row"
        );
    }
    Ok(())
}
