//! The files that output options name, and the rule for which of them may be replaced.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use pegsolve::analyse::pieces::Piece;
use pegsolve::host::arrays::is_own_npz;
use pegsolve::host::files::is_certificate;
use pegsolve::notation::is_position_line;
use same_file::Handle;

use super::{Failure, Result, save};

/// The first 4,096 bytes of a file are enough to tell whether it is a picture or a manual page.
const HEAD: u64 = 4096;
/// No line of a file of pieces or of positions has more bytes than this.
const LONGEST_LINE: u64 = 1 << 20;

/// What a command writes to a file.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Picture,
    Certificate,
    Pieces,
    Positions,
    Arrays,
    ManualPage,
}

impl Kind {
    /// Fails unless a file of this kind can go to `path` with nothing lost: what is there must be
    /// empty or of the same kind, and none of the `inputs`. Call it before the work begins.
    pub fn check(self, path: &Path, inputs: &[&Path]) -> Result<()> {
        if path == "-" {
            return Ok(());
        }
        save::check_writable(path)?;
        let holds_this_kind = || File::open(path).and_then(|file| self.is_in(file));
        let failed = |error| Failure::in_file(path, error);
        if inputs.iter().any(|input| is_same_file(input, path)) {
            Err(Failure::in_file(path, "this is an input of the command; name another file"))
        } else if save::would_replace(path) && !holds_this_kind().map_err(failed)? {
            let advice = "name another file, or delete this one first";
            Err(Failure::in_file(path, format!("exists, and is not {}; {advice}", self.name())))
        } else {
            Ok(())
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Picture => "an SVG picture",
            Self::Certificate => "a certificate",
            Self::Pieces => "a file of pieces",
            Self::Positions | Self::Arrays => "a file of positions that pegsolve wrote",
            Self::ManualPage => "a manual page of pegsolve",
        }
    }

    fn is_in(self, file: File) -> io::Result<bool> {
        Ok(match self {
            Self::Picture => is_svg(&head(file)?),
            Self::ManualPage => head(file)?.lines().any(|line| line.starts_with(".TH pegsolve")),
            Self::Certificate => is_certificate(file),
            Self::Pieces => has_only_lines(file, is_piece)?,
            Self::Positions => has_only_lines(file, is_position_line)?,
            Self::Arrays => is_own_npz(file),
        })
    }
}

/// Whether two paths name the same file, through any kind of link. If `first` is `-`, it means standard input.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    // Only plain files are opened, since opening a pipe would wait for its other end.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    match open(second) {
        Some(second) if first == "-" => Handle::stdin().is_ok_and(|input| input == second),
        Some(second) => open(first) == Some(second),
        None => fs::metadata(second).is_err() && save::place_of(first) == save::place_of(second),
    }
}

fn head(file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(HEAD).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// Whether `text` is XML whose first element is `svg`. Declarations and comments may come before it.
fn is_svg(text: &str) -> bool {
    let mut tags = text.trim_start_matches('\u{feff}').split('<');
    tags.next().is_some_and(|before| before.trim().is_empty())
        && tags.find(|tag| !tag.starts_with(['?', '!'])).is_some_and(|tag| tag.starts_with("svg"))
}

/// Whether `line` is a piece. The result of a piece has the same tag, but no `start`.
fn is_piece(line: &str) -> bool {
    serde_json::from_str(line).is_ok_and(|it: serde_json::Value| it["start"].is_string())
        && matches!(Piece::read(line), Ok(Some(_)))
}

/// Whether each line of `file` passes the test `is_wanted`.
fn has_only_lines(file: File, is_wanted: fn(&str) -> bool) -> io::Result<bool> {
    let (mut file, mut bytes) = (BufReader::new(file), Vec::new());
    while file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? > 0 {
        if !is_wanted(&String::from_utf8_lossy(&bytes)) {
            return Ok(false);
        }
        bytes.clear();
    }
    Ok(true)
}
