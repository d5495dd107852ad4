//! Where a batch's problems come from.

use std::io::{self, Read};
use std::iter;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use pegsolve::notation::{Entry, Statement, TextLines, catalogue, entries};

use super::args::Args;
use crate::common::destination::is_same_file;
use crate::common::{Failure, Result, files, from_catalogue};

type Inputs = Box<dyn Iterator<Item = Input> + Send>;

/// One problem, still as text.
#[derive(Debug)]
pub struct Input {
    /// Where it is, for messages.
    pub place: String,
    /// What to call it if it has no name of its own.
    pub name: Option<String>,
    /// The entry, or why its file could not be read.
    pub entry: Result<Entry>,
}

/// One of several equal shares of the problems.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// Which share this is, from 0.
    index: usize,
    of: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(i, n)| (i.trim().parse::<usize>(), n.trim().parse())) {
            Some((Ok(number @ 1..), Ok(of))) if number <= of => Ok(Self { index: number - 1, of }),
            _ => Err("expected I/N with I from 1 to N, such as 1/8"),
        }
    }
}

impl Shard {
    pub fn is_whole(self) -> bool {
        self.of == 1
    }

    /// The numbers that the shard's problems have in the whole batch, from 1.
    pub fn numbers(self) -> impl Iterator<Item = usize> + Send {
        (self.index + 1..=usize::MAX).step_by(self.of)
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    /// The files to read. If there are none, the catalogue is read.
    paths: Vec<PathBuf>,
    args: Args,
}

impl Source {
    /// Finds the files that `args` name or that lie in their folders, except the batch's own output.
    pub fn new(args: &Args) -> Result<Self> {
        let paths = &args.files;
        let output = args.output.as_deref().filter(|output| output.exists());
        let is_output = |path: &PathBuf| output.is_some_and(|output| is_same_file(path, output));
        if let Some(path) = paths.iter().find(|path| is_output(path)) {
            return Err(Failure::in_file(path, "this is both an input and the --output"));
        }
        let mut found = files::within(paths)?;
        found.retain(|path| !is_output(path));
        if found.is_empty() && !paths.is_empty() {
            return Err(Failure::in_file(&paths[0], "this folder holds no puzzle files"));
        }
        Ok(Self { paths: found, args: args.clone() })
    }

    /// Whether reading never waits for a writer, and can be done twice.
    pub fn is_stored(&self) -> bool {
        self.paths.iter().all(|path| path != "-" && (path.is_file() || !path.exists()))
    }

    /// The shard's problems, each read only when it is asked for.
    pub fn inputs(&self) -> Inputs {
        let built_in =
            |&(name, text): &(&str, &str)| whole(name.into(), Some(name.into()), Ok(text.into()));
        let (args, shard) = (self.args.clone(), self.args.shard);
        let all: Inputs = match self.paths[..] {
            [] => Box::new(catalogue::FILES.iter().map(built_in)),
            _ => Box::new(self.paths.clone().into_iter().flat_map(move |path| {
                read(&path, &args.statement(), args.hint).unwrap_or_else(|failure| {
                    let (place, name) = (files::place(&path), files::stem(&path));
                    Box::new(iter::once(whole(place, name, Err(failure))))
                })
            })),
        };
        Box::new(all.skip(shard.index).step_by(shard.of))
    }
}

fn whole(place: String, name: Option<String>, text: Result<String>) -> Input {
    Input { place, name, entry: text.map(Entry::from) }
}

/// An entry for each line of standard input. The writer may be waiting for an answer, so nothing is
/// read ahead to detect the format or the encoding. The input is taken for JSON Lines, and a byte order
/// mark is put in front of it to select UTF-8.
fn stream() -> Box<dyn Iterator<Item = Entry> + Send> {
    Box::new(TextLines::new("\u{feff}".as_bytes().chain(io::stdin())).map(Entry::of_line))
}

/// The problems of one file. If `is_stream` is set, standard input is not read ahead.
pub fn read(path: &Path, statement: &Statement, is_stream: bool) -> Result<Inputs> {
    let (place, name, is_pipe) = (files::place(path), files::stem(path), path == "-");
    if let Some(puzzle) = from_catalogue(path) {
        return Ok(Box::new(iter::once(whole(place, None, Ok(puzzle?.to_toml())))));
    }
    let kind = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_json_lines = kind == "jsonl" || kind == "ndjson";
    let entries = match is_pipe && is_stream {
        true => Ok(stream()),
        false => entries(files::open(path)?, is_json_lines, statement.reading()?),
    };
    let entries = entries.map_err(|e| e.at(&place))?;
    let is_blank = |entry: &Entry| entry.text.as_ref().is_ok_and(|text| text.trim().is_empty());
    Ok(Box::new(entries.filter(move |entry| !(is_pipe && is_blank(entry))).map(move |entry| {
        let (place, name) = match (entry.line, entry.board) {
            (Some(line), _) => (format!("{place}, line {line}"), None),
            (_, Some(board)) => (
                format!("{place}, board {board}"),
                name.as_ref().map(|name| format!("{name} {board}")),
            ),
            _ => (place.clone(), name.clone()),
        };
        Input { place, name, entry: Ok(entry) }
    })))
}
