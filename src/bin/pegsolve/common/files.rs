//! Reading users' files, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use pegsolve::notation::{self, printable};
use tempfile::{NamedTempFile, TempPath};

use super::{Failure, Result};

/// What messages call `path`.
pub fn place(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { printable(&path.to_string_lossy()) }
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
    Ok(Box::new(File::open(path).map_err(|error| Failure::in_file(path, error))?))
}

/// The text of a small file in any usual encoding; `-` is standard input.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(notation::read_text(open(path)?).map_err(|error| error.at(place(path)))?)
}

/// `paths`, with each folder replaced by the files below it that may hold problems or results.
pub fn within(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    const KINDS: [&str; 8] = ["toml", "txt", "json", "jsonl", "ndjson", "csv", "tsv", "pddl"];
    let mut files = Vec::new();
    for path in paths {
        if path == "-" || !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let mut found = Vec::new();
        for entry in fs::read_dir(path).map_err(|error| Failure::in_file(path, error))? {
            let entry = entry.map_err(|error| Failure::in_file(path, error))?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            let is_known = entry.path().is_file()
                && name.rsplit_once('.').is_some_and(|(_, kind)| KINDS.contains(&kind));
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

/// Puts `contents` at `path`, whole or not at all.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |out| out.write_all(contents.as_ref()).map_err(|e| Failure::writing(path, e)))
}

/// Puts what `fill` writes at `path`. If `fill` fails, what was there stays as it was.
pub fn write_with<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let failed = |error| Failure::writing(path, error);
    let filled = |file: &mut dyn Write| {
        let mut out = BufWriter::new(file);
        let value = fill(&mut out)?;
        out.flush().map_err(failed).map(|()| value)
    };
    if path == "-" {
        return filled(&mut io::stdout());
    } else if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        // A device or a pipe cannot be replaced.
        return filled(&mut File::create(path).map_err(failed)?);
    }
    let mut draft = draft(path)?;
    let value = filled(draft.as_file_mut())?;
    publish(draft.into_temp_path(), path).map(|()| value)
}

/// A new file beside `path`, which goes away unless it is [published](publish).
pub fn draft(path: &Path) -> Result<NamedTempFile> {
    super::limits::catch_termination();
    let real = resolved(path);
    let folder = real.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."));
    let draft =
        tempfile::Builder::new().prefix(".pegsolve-").make_in(folder, |at| File::create_new(at));
    draft.map_err(|error| Failure::writing(path, error))
}

/// Puts `draft` in the place of `path`, in one step and with the permissions that were there.
pub fn publish(draft: TempPath, path: &Path) -> Result<()> {
    let kept =
        fs::metadata(path).map_or(Ok(()), |old| fs::set_permissions(&draft, old.permissions()));
    kept.and_then(|()| Ok(draft.persist(resolved(path))?))
        .map_err(|error| Failure::writing(path, error))
}

/// A link stays a link: the file that it names is replaced.
fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// Fails now if `path` plainly cannot be written, so that a long run does not end in that error.
pub fn check_writable(path: &Path) -> Result<()> {
    match path.parent().filter(|&folder| folder != "") {
        _ if path.is_dir() => Err(Failure::in_file(path, "is a folder")),
        Some(folder) if !folder.is_dir() => {
            Err(Failure::in_file(path, "its folder does not exist"))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("proof");
        write(&path, "old").unwrap();
        let halfway = write_with::<()>(&path, |out| {
            out.write_all(&[b'x'; 1 << 16]).unwrap();
            Err(pegsolve::Limit::Interrupted.into())
        });
        assert!(matches!(halfway, Err(Failure::Limit(_))));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
