//! What all commands share: options, output, progress, files and exit statuses.
//!
//! Structs that derive `clap::Args` carry plain comments, since a doc comment on one would replace
//! the description of each command that uses it.

pub mod allocator;
pub mod describe;
pub mod destination;
mod exit;
mod limits;
pub mod lost;
mod objective;
pub mod output;
mod problem;
pub mod progress;
pub mod save;
pub mod signals;
mod style;
mod svg;

use clap::builder::{PossibleValuesParser, TypedValueParser};

pub use exit::{Exit, Failure, Result, finish, refuse_usage, worded};
pub use limits::LimitArgs;
pub use objective::ObjectiveArgs;
pub use pegsolve::host::files;
pub use pegsolve::notation::{counted, grouped};
pub use problem::{DiagramArgs, GoalArgs, NetworkArgs, ProblemArgs, refuse_unlisted_goals};
pub use style::{Style, Tone, colour, paint};
pub use svg::SvgArgs;

// The options of every command that searches one problem.
#[derive(Debug, clap::Args)]
pub struct CommonArgs {
    #[command(flatten)]
    pub problem: ProblemArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    pub style: Style,
}

/// The parser of an option that takes one of the names in `all`.
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|(name, _)| name)).try_map(|given| {
        let found = all.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
        found.map(|&(_, value)| value).ok_or("not one of the possible values")
    })
}
