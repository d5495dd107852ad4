//! Splits a batch file into problems. It may hold JSON Lines, lines of graph6, several diagrams, or a single problem.

use std::io::Read;

use super::diagram;
use super::network::graph6;
use super::puzzle::Puzzle;
use super::reading::Reading;
use super::text::MAX_FILE;
use super::text_lines::TextLines;
use super::{json, read, text};
use crate::error::{Error, Result};
use crate::game::Board;

/// How many lines an indented JSON array takes to reach its first key.
const OPENING: usize = 3;
/// No diagram has so many rows, so this many lines show whether a file holds graphs.
const MANY_LINES: usize = 300;

/// The text of one problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The number of its line, from 1, if it comes from a file of JSON Lines or of graph6.
    pub line: Option<usize>,
    /// Its number among the diagrams of its file, from 1, if the file has several.
    pub board: Option<usize>,
    /// The text, or why it could not be read.
    pub text: Result<String>,
    /// For one of several diagrams, how many lines of the file come before it.
    lines_before: usize,
    title: Option<String>,
    is_graph6: bool,
}

/// An entry for the whole text of a file.
impl From<String> for Entry {
    fn from(text: String) -> Self {
        Self { line: None, ..Self::of_line((0, Ok(text))) }
    }
}

impl Entry {
    /// An entry for line `number` of a file of JSON Lines.
    pub fn of_line((number, text): (usize, Result<String>)) -> Self {
        Self {
            line: Some(number),
            board: None,
            text,
            lines_before: 0,
            title: None,
            is_graph6: false,
        }
    }

    /// Reads the puzzle that the entry states.
    pub fn puzzle(&self, reading: Reading) -> Result<Puzzle> {
        match (self.text.as_ref().map_err(Error::clone)?, self.line) {
            (text, _) if self.board.is_some() => Ok(Puzzle {
                name: self.name(),
                ..Puzzle::read_diagram(text, self.lines_before, reading)?
            }),
            (line, _) if self.is_graph6 => Ok(Puzzle {
                name: self.name(),
                ..Puzzle::on_board(Board::of_graph6(line)?, reading)?
            }),
            (text, None) => Puzzle::read(text, reading),
            (line, Some(_)) => Puzzle::from_json(&json::parse(line)?, reading)?.amended(reading),
        }
    }

    /// The `name` on a line of JSON, the title of one of several diagrams, or the line of graph6 itself. Works
    /// even if the entry is not a valid puzzle.
    pub fn name(&self) -> Option<String> {
        let code = self.text.as_deref().ok().filter(|_| self.is_graph6);
        let code = code.map(|line| graph6::without_header(line.trim()).into());
        code.or_else(|| self.title.clone()).or_else(|| json::name(&json::parse(self.json()?).ok()?))
    }

    /// Its text, if it is a line of JSON.
    pub(crate) fn json(&self) -> Option<&str> {
        self.line.filter(|_| !self.is_graph6).and(self.text.as_deref().ok())
    }
}

/// The entries of `source`: each line of JSON Lines or of graph6, read on demand; or each of several diagrams; or
/// else the whole text. The format is recognised from the text, unless `is_json_lines` is set.
pub fn entries<'a>(
    source: impl Read + Send + 'a,
    is_json_lines: bool,
    reading: Reading,
) -> Result<Box<dyn Iterator<Item = Entry> + Send + 'a>> {
    let (mut lines, mut head, mut bytes, mut is_json) =
        (TextLines::new(source), Vec::new(), 0, false);
    let has_graphs = |head: &[(usize, Result<String>)]| {
        let text =
            Vec::from_iter(head.iter().filter_map(|(_, line)| line.as_deref().ok())).join("\n");
        !is_json_lines && read::is_graph6(&read::unfenced(&text), reading)
    };
    // The first lines may be faulty, so one whole object on any line marks the file as JSON Lines.
    while !is_json && let Some((number, line)) = lines.next() {
        bytes += line.as_ref().map_or(MAX_FILE / 4, |line| line.len().max(size_of::<usize>()));
        if bytes > MAX_FILE {
            return Err(text::too_large());
        }
        let is_object = |line: &String| json::is_object(line) && line.trim_end().ends_with('}');
        is_json = is_json_lines && head.len() >= OPENING || line.as_ref().is_ok_and(is_object);
        head.push((number, line));
        // A long list of graphs is answered before its end has come.
        if head.len() == MANY_LINES && has_graphs(&head) {
            return Ok(graphs(head.into_iter().chain(lines)));
        }
    }
    if !is_json && has_graphs(&head) {
        return Ok(graphs(head.into_iter()));
    }
    let opening = head.iter().take(OPENING).filter_map(|(_, line)| line.as_deref().ok());
    json::check_not_array(&opening.collect::<String>())?;
    if !is_json && !is_json_lines {
        let lines: Result<Vec<_>, _> = head.into_iter().map(|(_, line)| line).collect();
        return Ok(Box::new(boards(lines?.join("\n"), reading)?.into_iter()));
    }
    let is_blank = |line: &String| {
        line.trim().is_empty()
            || ["#", "//", "```"].iter().any(|c| line.trim_start().starts_with(c))
    };
    let lines =
        head.into_iter().chain(lines).filter(move |(_, line)| !line.as_ref().is_ok_and(is_blank));
    Ok(Box::new(lines.map(Entry::of_line)))
}

/// An entry for each of the `lines` of a file of graph6 or sparse6, except blank lines and comments.
pub fn graphs<'a>(
    lines: impl Iterator<Item = (usize, Result<String>)> + Send + 'a,
) -> Box<dyn Iterator<Item = Entry> + Send + 'a> {
    let lines = lines.filter(|(_, line)| !line.as_deref().is_ok_and(graph6::is_blank));
    Box::new(lines.map(|line| Entry { is_graph6: true, ..Entry::of_line(line) }))
}

/// An entry for each diagram of `text` if it has several, else one for all of it.
fn boards(text: String, reading: Reading) -> Result<Vec<Entry>> {
    let read_board = |board| diagram::read_board(board, reading.lattice, reading.symbols);
    let board = reading.board.map(read_board).transpose().map_err(reading.blame("board"))?;
    let context = reading.context().on(board.as_ref().map(|it| &it.board));
    let figures =
        read::is_diagram(&read::unfenced(&text)).then(|| diagram::several(&text, context));
    let Some(figures) = figures.transpose()?.flatten() else { return Ok(vec![text.into()]) };
    let entry = |(figure, number): (diagram::Figure, _)| Entry {
        board: Some(number),
        lines_before: figure.lines_before,
        title: figure.title.map(|title| title.trim_matches(['#', ';', ':', ' ']).into()),
        ..figure.text.into()
    };
    Ok(figures.into_iter().zip(1..).map(entry).collect())
}
