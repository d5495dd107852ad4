//! Splits a text that holds several diagrams, one below the other.

use std::collections::HashSet;

use super::marks::Context;
use super::rows::{is_decoration, with_evident_signs};
use super::rulers::is_ruler;
use super::signs::{is_sign, read_symbols};
use super::tatham;
use super::words::{self, Line};
use crate::error::{Choice, Error, Result, bail};
use crate::notation::words::counted;

/// The usual boards have at least this many rows, so a number this large above as many rows is a size.
const USUAL_HEIGHT: usize = 7;

/// The text of one diagram among several, with its title and borders.
#[derive(Clone, Debug)]
pub struct Figure<'a> {
    pub text: String,
    pub lines_before: usize,
    pub title: Option<&'a str>,
    /// The width of each row.
    pub outline: Vec<usize>,
}

/// Cuts `text` at titles, around lines that hold a whole diagram, and at gaps that are wider than those
/// between other rows. The flag says whether the first line is a number, of figures or of rows.
/// Only if the text `is_batch` may each row be a board of its own.
pub fn split<'a>(
    text: &'a str,
    is_batch: bool,
    context: Context,
) -> Result<(Vec<Figure<'a>>, bool)> {
    let symbols = &with_evident_signs(text, &read_symbols(context.symbols)?);
    let lines = without_dividers(text, symbols);
    let mut rows = lines.clone();
    rows.retain(|&(line, _)| !is_decoration(line, symbols));
    let mut titles = words::find(&rows, symbols);
    titles.retain(|&(line, _)| !tatham::is_id(line));
    rows.retain(|row| !words::is_among(&titles, row) && !is_ruler(row.0, symbols));
    let cuts_of = |rows: &[Line]| cuts(rows, &lines, &titles, symbols);
    let counted = counted_cuts(&rows, symbols, cuts_of)?;
    let is_counted = counted.is_some();
    let mut from = if is_counted { rows.remove(0).1 } else { 0 };
    let is_sized = is_counted && lines[from - 1].0.trim() != "1" && rows.len() < USUAL_HEIGHT;
    let mut cuts = counted.unwrap_or_else(|| cuts_of(&rows));
    let is_spaced = rows.windows(2).all(|pair| lines[pair[0].1].0.trim().is_empty());
    if is_batch
        && cuts.is_empty()
        && (is_sized || is_spaced && !is_counted)
        && are_boards(&rows, symbols, context)?
    {
        cuts.extend(1..rows.len());
    }
    let (mut figures, mut first) = (Vec::new(), 0);
    for end in cuts.into_iter().chain([rows.len()]) {
        // A ruler under a figure's last row belongs to that figure. Later lines belong to the next one.
        let to = match rows.get(end).map(|_| rows[end - 1].1) {
            Some(last) => {
                last + usize::from(is_ruler(lines[last].0, symbols) && rows[end].1 > last + 1)
            }
            None => lines.len(),
        };
        let above = &lines[from..rows.get(first).map_or(from, |row| row.1 - 1)];
        let is_title = |line: &&Line| words::size(line.0, symbols).is_none();
        let title = above.iter().filter(is_title).rfind(|line| words::is_among(&titles, line));
        figures.push(Figure {
            text: lines[from..to].iter().flat_map(|&(line, _)| [line, "\n"]).collect(),
            lines_before: from,
            title: title.map(|line| line.0.trim()),
            outline: rows[first..end].iter().map(|row| row.0.trim().chars().count()).collect(),
        });
        (from, first) = (to, end);
    }
    Ok((figures, is_counted))
}

/// Whether each of `rows` is a board of its own. If they are flush left and have no frame, only the
/// board of `context` can tell.
fn are_boards(rows: &[Line], symbols: &[char], context: Context) -> Result<bool> {
    let signs = |row: &Line| Vec::from_iter(row.0.chars().filter(|&c| is_sign(c, symbols)));
    let indent = |row: &Line| row.0.len() - row.0.trim_start().len();
    let is_bare = HashSet::<_>::from_iter(rows.iter().flat_map(signs)).len() < 3
        && rows.iter().all(|row| indent(row) == indent(&rows[0]));
    if rows.len() < 2 || !is_bare || context.board.is_some() {
        return Ok(is_bare && context.board.is_some_and(|board| board.size().1 == 1));
    }
    let (width, height) = (signs(&rows[0]).len(), rows.len());
    let readings = [(height, "this is one board"), (1, "each row is a board")];
    let choices = readings.map(|(rows, it)| Choice::new("board", &format!("{width}x{rows}"), it));
    let choices = choices.into_iter().filter(|_| rows.iter().all(|row| signs(row).len() == width));
    let doubt = format!(
        "these {height} rows may be one board or {height}; one board needs no blank lines and no \
         number, and several need both: blank lines between them, and {height} on the first line"
    );
    Err(Error::question(doubt, choices).with_line(rows[0].1))
}

/// The numbered lines of `text`. Dividers such as `---`, `2.` and `#2` become blank, unless they may be
/// rows.
fn without_dividers<'a>(text: &'a str, symbols: &[char]) -> Vec<Line<'a>> {
    let divider = |line: &str| {
        let (line, marks) = (line.trim(), ['#', ';', '.', ':', ')', ' ']);
        let is_numbering = line.matches(&marks[..5]).count() == 1
            && line.trim_matches(marks).parse::<u16>().is_ok();
        is_numbering || line.len() > 2 && line.bytes().all(|byte| byte == b'-')
    };
    let others = text.lines().filter(|line| !divider(line) && !words::is_words(line, symbols));
    let signs: HashSet<_> = others.flat_map(str::chars).filter(|&c| is_sign(c, symbols)).collect();
    let is_used = |c| !"#.".contains(c) && (signs.contains(&c) || symbols.contains(&c));
    let may_be_row = |line: &str| signs.len() < 2 || line.chars().any(is_used);
    let kept = |line| if divider(line) && !may_be_row(line) { "" } else { line };
    text.lines().map(kept).zip(1..).collect()
}

/// The indices of the `rows` that begin a figure, other than the first.
fn cuts(rows: &[Line], lines: &[Line], titles: &[Line], symbols: &[char]) -> Vec<usize> {
    let first_title =
        titles.first().filter(|title| rows.first().is_some_and(|row| title.1 < row.1));
    let is_heading = |line: &Line| {
        let is_like = |first: &Line| words::is_comment(first.0) == words::is_comment(line.0);
        words::is_among(titles, line)
            && (first_title.is_some_and(is_like) || words::names_a_goal(line.0))
    };
    let between = |at: usize| &lines[rows[at - 1].1..rows[at].1 - 1];
    let gap = |at| {
        let mut empty = between(at).iter().filter(|line| is_decoration(line.0, symbols));
        // A single ruled line with corners or joints is part of a table or a frame, so it is not a gap.
        let is_plain = |(line, _): &Line| line.trim().chars().all(|c| "=─━═,;`".contains(c));
        let all = empty.clone().count();
        if all == 1 && !empty.any(is_plain) { 0 } else { all }
    };
    let least = (1..rows.len()).map(gap).min().unwrap_or(0);
    let is_whole = |(row, _): Line| {
        tatham::is_id(row) || !symbols.contains(&'/') && row.trim().trim_matches('/').contains('/')
    };
    let mut depth = 0;
    let is_cut = |&at: &usize| {
        let above = rows[at - 1].0;
        depth +=
            above.matches(['[', '{']).count() as i32 - above.matches([']', '}']).count() as i32;
        let is_titled = between(at).iter().any(is_heading);
        let is_apart =
            is_whole(rows[at - 1]) && is_whole(rows[at]) && !above.trim_end().ends_with('/');
        depth <= 0 && (gap(at) > least || is_titled || is_apart)
    };
    (1..rows.len()).filter(is_cut).collect()
}

/// If the first of `rows` is the number of figures, returns where to cut the other rows. If there are
/// no gaps between the figures, they are taken to be equally tall. The number may also be the size of
/// a single figure.
fn counted_cuts(
    rows: &[Line],
    symbols: &[char],
    cuts_of: impl Fn(&[Line]) -> Vec<usize>,
) -> Result<Option<Vec<usize>>> {
    let [(first, line), rest @ ..] = rows else { return Ok(None) };
    let digits = first.trim_end_matches([' ', '\t', ',', ';']);
    let (Ok(count @ 1..), [next, others @ ..]) = (digits.trim().parse::<usize>(), rest) else {
        return Ok(None);
    };
    // If the digits are also used as signs, the first line is a count only if a gap follows it or it is
    // too short to be the top row of a board.
    let is_used = |c| symbols.contains(&c) || rest.iter().any(|row| row.0.contains(c));
    let is_apart = others.first().is_some_and(|row| row.1 - next.1 < next.1 - line);
    let signs =
        |row: &Line| row.0.replace("-1", "#").chars().filter(|&c| is_sign(c, symbols)).count();
    let is_apex = count < 3 && signs(next) == 2 && next.0.contains(['0', '1']);
    let may_be_row = is_apex || digits.trim().chars().any(is_used);
    let is_short = digits == digits.trim() && signs(next) > digits.len() + 2;
    let cuts = cuts_of(rest);
    Ok(match cuts.len() + 1 {
        _ if may_be_row && !is_apart && !is_short => None,
        found if found == count => Some(cuts),
        1 if others.is_empty() && signs(next) == count => Some(cuts),
        1 if rest.len() == count
            && rest[count - 1].1 < next.1 + count
            && rest.iter().map(signs).max() == Some(count) =>
        {
            Some(cuts)
        }
        1 if rest.len() % count == 0 => {
            Some((1..count).map(|at| at * rest.len() / count).collect())
        }
        _ if may_be_row => None,
        found => bail!(
            line = *line,
            "line {line} announces {}, but there are {found}; remove it if it is no such count",
            counted(count, "board")
        ),
    })
}
