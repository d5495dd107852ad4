//! `--svg`: a picture beside the usual output.

use std::path::PathBuf;

use super::{Failure, Result, files, output, save};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct SvgArgs {
    /// Also draw it in an SVG file
    #[arg(long, value_name = "FILE", value_parser = svg_path)]
    svg: Option<PathBuf>,
    /// With --svg: animate the solution
    // Only `solve` has one, and shows the option.
    #[arg(long, requires = "svg", hide = true)]
    pub animate: bool,
}

/// Refuses a file that plainly cannot be written before the search, not after it.
fn svg_path(text: &str) -> Result<PathBuf, String> {
    match save::check_writable(text.as_ref()) {
        _ if text == "-" || text.is_empty() => Err("expected the name of a file".into()),
        Err(Failure::Message(message)) => Err(message),
        _ => Ok(text.into()),
    }
}

impl SvgArgs {
    /// Writes what `draw` gives, if a picture was asked for. An earlier one is worth more than none.
    pub fn write(&self, draw: impl FnOnce() -> Option<String>) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        match draw() {
            Some(picture) => save::write(path, picture)?,
            None => output::note(&format!("{}: not written", files::place(path))),
        }
        Ok(())
    }
}
