//! Finding and reading users' files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::check::{Certificate, CheckError};
use crate::error::{Error, ErrorKind, Result};
use crate::notation::{self, printable};

/// The name of `path` in messages.
pub fn place(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { printable(&path.to_string_lossy()) }
}

/// The error for a file that the system would not open or list.
fn unusable(path: &Path, error: &io::Error) -> Error {
    Error::new(error).with_kind(ErrorKind::Io).at(place(path))
}

/// The name that a puzzle takes from its file.
pub fn stem(path: &Path) -> Option<String> {
    path.file_stem().filter(|_| path != "-").map(|stem| stem.to_string_lossy().into())
}

/// The file at `path`; `-` is standard input.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unusable(path, &error))?))
}

/// The text of a small file; `-` is standard input.
pub fn read_text(path: &Path) -> Result<String> {
    notation::read_text(open(path)?).map_err(|error| error.at(place(path)))
}

/// Whether `path` has an extension that files of problems or results have.
pub fn has_known_extension(path: &Path) -> bool {
    has_extension(path, "toml txt json jsonl ndjson csv tsv pddl")
        || holds_graphs(path)
        || holds_edges(path)
}

/// Whether the extension of `path` says that it holds a graph on each line.
pub fn holds_graphs(path: &Path) -> bool {
    has_extension(path, "g6 s6 graph6 sparse6")
}

/// Whether the extension of `path` says that it holds the edges of one graph.
pub fn holds_edges(path: &Path) -> bool {
    has_extension(path, "edges edgelist")
}

/// Whether `path` has one of the extensions that `kinds` lists.
pub fn has_extension(path: &Path, kinds: &str) -> bool {
    path.extension().is_some_and(|own| kinds.split(' ').any(|kind| own.eq_ignore_ascii_case(kind)))
}

/// Whether `file` is a certificate of any version, and so may be replaced by a new one.
pub fn is_certificate(file: File) -> bool {
    matches!(Certificate::open(file), Ok(_) | Err(CheckError::Newer(_)))
}

/// `paths`, with each folder replaced by the files below it that may hold problems or results.
pub fn within(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if path == "-" || !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let mut found = Vec::new();
        for entry in fs::read_dir(path).map_err(|error| unusable(path, &error))? {
            let entry = entry.map_err(|error| unusable(path, &error))?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            let is_known = entry.path().is_file() && has_known_extension(&entry.path());
            let is_aside = name.starts_with('.')
                || name.starts_with("readme")
                || name.ends_with("domain.pddl");
            // Links to folders are not followed: they may go round in a circle.
            if !is_aside && (is_known || entry.file_type().is_ok_and(|kind| kind.is_dir())) {
                found.push(entry.path());
            }
        }
        found.sort();
        files.extend(within(&found)?);
    }
    Ok(files)
}
