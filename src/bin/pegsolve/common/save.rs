//! Writing files. A plain file is replaced whole or not at all; a device or a pipe is written directly.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::iter;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::{Failure, Result, signals};

/// The most links that are followed, as on Linux.
const MAX_LINKS: usize = 40;

/// Puts `contents` at `path`, whole or not at all.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |out| out.write_all(contents.as_ref()).map_err(|e| Failure::writing(path, e)))
}

/// Puts what `fill` writes at `path`. If `fill` fails, a file that was there stays as it was.
pub fn write_with<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let failed = |error| Failure::writing(path, error);
    let filled = |file: &mut dyn Write| {
        let mut out = BufWriter::new(file);
        let value = fill(&mut out)?;
        out.flush().map_err(failed).map(|()| value)
    };
    if path == "-" {
        return signals::writing(|| filled(&mut io::stdout()));
    } else if let Some(mut stream) = stream(path)? {
        return signals::writing(|| filled(&mut stream));
    }
    let (mut file, draft) = draft(path)?;
    let value = filled(&mut file)?;
    publish(&mut file, draft, path).map(|()| value)
}

/// Opens `path` for appending if it must not be replaced. That holds for a device, a pipe, and a file that the
/// process was handed open, as `/dev/stdout` is under `>> log`.
pub fn stream(path: &Path) -> Result<Option<File>> {
    // A second handle to standard output would have its own offset, and the two would overwrite each other.
    let opened = standard_stream(path).map(Ok);
    let opened =
        opened.or_else(|| is_stream(path).then(|| File::options().append(true).open(path)));
    opened.transpose().map_err(|error| Failure::writing(path, error))
}

/// Whether writing to `path` would take the place of anything that is there.
pub fn would_replace(path: &Path) -> bool {
    let has_contents = path != "-" && fs::metadata(path).is_ok_and(|file| file.len() > 0);
    has_contents && !is_stream(path) && standard_stream(path).is_none()
}

fn is_stream(path: &Path) -> bool {
    let is_descriptor = |link: PathBuf| {
        let folder = folder_of(&link).canonicalize().unwrap_or_default();
        folder == Path::new("/dev/fd") || folder.starts_with("/proc")
    };
    fs::metadata(path).is_ok_and(|file| !file.is_file() || links(path).any(is_descriptor))
}

/// Returns standard output or standard error, if one of them goes to `path`.
#[cfg(unix)]
fn standard_stream(path: &Path) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let metadata = fs::metadata(path).ok()?;
    let handles = [io::stdout().as_fd(), io::stderr().as_fd()].map(|fd| fd.try_clone_to_owned());
    let is_it = |it: fs::Metadata| (it.dev(), it.ino()) == (metadata.dev(), metadata.ino());
    handles.into_iter().flatten().map(File::from).find(|it| it.metadata().is_ok_and(is_it))
}

#[cfg(not(unix))]
fn standard_stream(_: &Path) -> Option<File> {
    None
}

/// A new file beside `path`, which goes away unless it is [published](publish).
pub fn draft(path: &Path) -> Result<(File, TempPath)> {
    signals::stop_flag();
    let draft = tempfile::Builder::new()
        .prefix(".pegsolve-")
        .make_in(folder_of(&resolved(path)), |at| File::create_new(at));
    draft.map(|draft| draft.into_parts()).map_err(|error| Failure::writing(path, error))
}

/// Renames `draft`, which is open as `file`, to `path`, and keeps the permissions of the file that it replaces. What
/// is written to `file` afterwards goes to `path` too.
pub fn publish(file: &mut File, draft: TempPath, path: &Path) -> Result<()> {
    let replace = || {
        // Without this, a crash could leave the new name on a file with nothing in it.
        file.sync_all()?;
        if let Ok(old) = fs::metadata(path) {
            // A rename would leave the file's other names with the old contents.
            #[cfg(unix)]
            if std::os::unix::fs::MetadataExt::nlink(&old) > 1 {
                let mut shared = File::create(path)?;
                io::Seek::rewind(file)?;
                io::copy(file, &mut shared)?;
                *file = shared;
                return file.sync_all();
            }
            file.set_permissions(old.permissions())?;
        }
        Ok(draft.persist(resolved(path))?)
    };
    replace().map_err(|error| Failure::writing(path, error))
}

/// Fails now if `path` plainly cannot be written, so that a long run does not end in that error.
pub fn check_writable(path: &Path) -> Result<()> {
    if path.is_dir() {
        Err(Failure::in_file(path, "is a folder"))
    } else if !path.exists() && !folder_of(&resolved(path)).is_dir() {
        Err(Failure::in_file(path, "its folder does not exist"))
    } else {
        Ok(())
    }
}

/// The full name of the file that writing to `path` would make or replace.
pub fn place_of(path: &Path) -> PathBuf {
    let path = resolved(path);
    let folder = folder_of(&path);
    folder.canonicalize().unwrap_or(folder.into()).join(path.file_name().unwrap_or_default())
}

/// `path`, and each name that a symbolic link leads to from it. The last need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    iter::successors(Some(path.into()), next).take(MAX_LINKS)
}

/// Follows the symbolic links from `path`, so that the file at their end is replaced and the links stay.
fn resolved(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_default()
}

/// The folder that `path` is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."))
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
