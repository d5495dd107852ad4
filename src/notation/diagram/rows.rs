//! The rows of a diagram, without the title, borders and rulers around them.

use super::rulers::{Rulers, first_column, is_count};
use super::signs::{is_drawn, is_sign};
use super::words;
use crate::error::{Result, bail};
use crate::game::MAX_HOLES;

/// The most characters in a diagram. That is enough for the widest board, spaced out and framed.
pub const MAX_CHARACTERS: usize = 1 << 18;

/// One row of a drawing.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its text, with blanks where a ruler or a frame was, and `|` for each upright line.
    pub text: String,
    /// The number of its line, from 1.
    pub line: usize,
    /// How many characters of that line come before it, when `/` puts several rows on one line.
    pub offset: usize,
}

/// The rows of `text`, and the rulers that it has. Blank lines are skipped.
pub fn find(text: &str, symbols: &[char], lines_before: usize) -> Result<(Vec<Row>, Rulers)> {
    check_size(text)?;
    let mut lines: Vec<_> = text.lines().zip(lines_before + 1..).collect();
    lines.retain(|&(line, _)| !is_decoration(line, symbols));
    let size = lines.iter().find_map(|&(text, line)| Some((words::size(text, symbols)?, line)));
    words::remove(&mut lines, symbols)?;
    let mut column = None;
    for end in [lines.len().saturating_sub(1), 0] {
        if let Some(name) = lines.get(end).and_then(|line| first_column(line.0, symbols))
            && lines.len() > 1
        {
            lines.remove(end);
            column = Some(name);
        }
    }
    let mut rows = Vec::new();
    for &(text, line) in &lines {
        let (end, mut offset) = (row_end(text, lines.len() == 1, symbols), 0);
        for part in text.strip_suffix(end).unwrap_or(text).split(end) {
            rows.push(Row { text: without_frame(part, symbols), line, offset });
            offset += part.chars().count() + end.len();
        }
    }
    if rows.is_empty() {
        bail!("there is no diagram");
    } else if rows.len() > 2 * MAX_HOLES {
        // The factor leaves room for a frame.
        bail!(kind = TooLarge, "the board spans more than {MAX_HOLES} rows or columns");
    } else if let Some((size, line)) = size.filter(|(size, _)| !size.contains(&rows.len())) {
        let ([one, other], found) = (size, rows.len());
        bail!(
            line = line,
            "line {line} gives the size {one} by {other}, but there are {found} rows"
        );
    }
    // A size such as `10 10` has only digits that are signs too, so it must fit what follows.
    let width =
        rows.get(1).map_or(0, |row| row.text.chars().filter(|&c| is_sign(c, symbols)).count());
    let sides = [[rows.len() - 1, width], [width, rows.len() - 1]];
    if sides.iter().any(|[a, b]| a.max(b) > &9 && rows[0].text.trim() == format!("{a} {b}")) {
        rows.remove(0);
    }
    let [left, right] =
        [false, true].map(|at_end| blank_row_names(&mut rows, column.is_some(), at_end, symbols));
    let rulers = Rulers::beginning(column, left.or(right).as_deref(), rows.len());
    Ok((rows, rulers))
}

/// What ends the rows within `line`. If it `is_alone` in its text, the marks that otherwise part the
/// cells of a table may do so too.
fn row_end(line: &str, is_alone: bool, symbols: &[char]) -> &'static str {
    let ends_rows = |end: &&str| match line.matches(end.trim()).count() {
        count if count == 0 || count > line.matches(end).count() => false,
        _ if end.chars().any(|c| c != ' ' && symbols.contains(&c)) => false,
        _ if end.contains('/') => true,
        _ if end.contains(';') && line.contains(',') => is_alone,
        _ => is_alone && line.split(end).any(|row| is_drawn(row.trim().trim_matches('"'), symbols)),
    };
    [" / ", "/", "; ", ";", ", ", ",", "|"].into_iter().find(ends_rows).unwrap_or("\n")
}

/// `symbols`, and the other characters that `text` uses as signs, though they might be taken for a frame
/// or for words: a `+` that is in no border, and a letter that comes three times in a row.
pub fn with_evident_signs(text: &str, symbols: &[char]) -> Vec<char> {
    let lines = || text.lines().filter(|line| !words::is_words(line, symbols));
    let has_others = |line: &str| line.chars().any(|c| !"+-".contains(c) && is_sign(c, symbols));
    let has_plus = |line: &str| line.split(' ').any(|word| word.contains('+') && !is_border(word));
    let is_used = lines().any(has_plus) || !lines().any(has_others);
    let letters = Vec::from_iter(text.chars().filter(|c| c.is_alphabetic()));
    let runs = letters.chunk_by(|a, b| a == b).filter(|run| run.len() > 2 && symbols.is_empty());
    let mut evident = Vec::from_iter(runs.map(|run| run[0]).take(8).chain(is_used.then_some('+')));
    evident.sort_by_cached_key(|&sign| u64::from(sign));
    evident.dedup();
    symbols.iter().copied().chain(evident).collect()
}

fn is_border(word: &str) -> bool {
    word.contains('+') && word.contains(['-', '=']) && word.chars().all(|c| "+-=|:".contains(c))
}

pub fn check_size(text: &str) -> Result<()> {
    if text.len() > MAX_CHARACTERS && text.chars().count() > MAX_CHARACTERS {
        bail!(
            kind = TooLarge,
            "the diagram is longer than the limit of {MAX_CHARACTERS} characters"
        );
    }
    Ok(())
}

/// `row` with `|` for each upright line, and blanks for the other parts of a frame and for arrows.
fn without_frame(row: &str, symbols: &[char]) -> String {
    let plain = |word: &str| -> String {
        let bare = word.trim_end();
        let is_frame = is_border(bare) && !symbols.contains(&'+') || words::ARROWS.contains(&bare);
        let plain = |c: char| match c {
            _ if symbols.contains(&c) || c.is_whitespace() => c,
            '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => '|',
            _ if is_box_part(c) || is_frame => ' ',
            _ => c,
        };
        word.chars().map(plain).collect()
    };
    row.split_inclusive([' ', '\t']).map(plain).collect()
}

fn is_box_part(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}

/// Whether `line` is blank, an empty row of a table, a border or a code fence.
pub fn is_decoration(line: &str, symbols: &[char]) -> bool {
    let line = line.trim();
    let is_rule = |c: char| "+=|".contains(c) || is_box_part(c);
    let only = |others: &str| {
        line.chars().all(|c| (is_rule(c) || others.contains(c)) && !symbols.contains(&c))
    };
    only(" \t,;\"")
        || only(" -:") && (line.contains("--") && line.contains(is_rule))
        || line.starts_with("```")
}

/// Blanks the numbers or letters that count the rows: at the start of each row, or at the end if
/// `at_end` is set. `ruled` says that the columns had a ruler. Returns the name of the top row.
fn blank_row_names(
    rows: &mut [Row],
    ruled: bool,
    at_end: bool,
    symbols: &[char],
) -> Option<String> {
    let span = |row: &Row| {
        let text = row.text.trim_end_matches([' ', '\t', ',', ';', '|', '"']);
        let inner = text.trim_start_matches([' ', '\t', ',', ';', '|', '"']);
        let mut numbers = inner.split(|c: char| !c.is_ascii_digit());
        let length = if at_end { numbers.next_back() } else { numbers.next() }?.len().max(1);
        let start = text.len().checked_sub(if at_end { length } else { inner.len() })?;
        row.text.get(start..start + length).map(|_| start..start + length)
    };
    let spans = rows.iter().map(span).collect::<Option<Vec<_>>>()?;
    let names: Vec<_> =
        rows.iter().zip(&spans).map(|(row, span)| &row.text[span.clone()]).collect();
    let top = is_count(&names, ruled, symbols).then(|| names[0].to_owned())?;
    for (row, mut span) in rows.iter_mut().zip(spans) {
        span.end += usize::from(row.text[span.end..].starts_with([':', ')']));
        row.text.replace_range(span.clone(), &" ".repeat(span.len()));
    }
    Some(top)
}
