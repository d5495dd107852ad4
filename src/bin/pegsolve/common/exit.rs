//! How a command ends.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;

use clap::Command;
use clap::builder::Styles;
use pegsolve::notation::printable;
use pegsolve::{Limit, Message, Outcome, RunError, Term};

/// What every command returns.
pub type Result<T = Exit, E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Solved, valid, or done.
    Done = 0,
    /// Proved impossible, or rejected.
    Impossible = 1,
    /// Bad input or usage.
    BadInput = 2,
    /// Not decided within a limit.
    Undecided = 3,
    /// Ctrl-C.
    Interrupted = 130,
}

impl From<Limit> for Exit {
    fn from(limit: Limit) -> Self {
        if limit == Limit::Interrupted { Self::Interrupted } else { Self::Undecided }
    }
}

impl From<&Outcome> for Exit {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Solved(_) => Self::Done,
            Outcome::Impossible(_) => Self::Impossible,
            Outcome::Unknown(undecided) => undecided.limit.into(),
        }
    }
}

/// Why a command ended without a result.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Bad input, or a file that cannot be used: the message names the cause and the place.
    #[error("{0}")]
    Message(String),
    /// A limit ended work that has no partial result.
    #[error("{0}")]
    Limit(#[from] Limit),
    /// Nobody reads the output any more.
    #[error("closed pipe")]
    ClosedPipe,
}

impl Failure {
    /// A failure that prints `message` and exits with status 2.
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    pub fn at(place: impl Display, cause: impl Display) -> Self {
        Self::Message(format!("{place}: {cause}"))
    }

    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::at(super::files::place(path), cause)
    }

    /// The failure for an `error` in writing to `path`, where `-` is standard output.
    pub fn writing(path: &Path, error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe if path == "-" => Self::ClosedPipe,
            _ if path == "-" => Self::at("standard output", error),
            _ => Self::in_file(path, error),
        }
    }
}

impl From<pegsolve::Error> for Failure {
    fn from(error: pegsolve::Error) -> Self {
        Self::Message(worded(error.message()))
    }
}

impl From<RunError> for Failure {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Limit(limit) => limit.into(),
            RunError::Folder(error) | RunError::Refused(error) => error.into(),
            other => Self::new(other),
        }
    }
}

/// An error of the library, in terms of the command line's options and commands.
pub fn worded(message: &Message) -> String {
    let option = |key: &str| format!("--{}", key.replace('_', "-"));
    message.worded(|term| match term {
        Term::Key(key) => option(key),
        Term::Choice(choice) => {
            let setting = |(key, value): (&&str, &String)| {
                format!("{} {}", option(key), shlex::try_quote(value).unwrap_or_default())
            };
            Vec::from_iter(choice.keys.iter().map(setting)).join(" ")
        }
        Term::Batch => "`pegsolve batch`".into(),
        Term::List => "`pegsolve list`".into(),
    })
}

/// Reports a failure, and gives the process's status.
pub fn finish(result: Result) -> Exit {
    let exit = result.unwrap_or_else(|failure| match failure {
        Failure::Message(message) => {
            super::output::note(&format!("error: {message}"));
            Exit::BadInput
        }
        Failure::Limit(limit) => {
            super::output::note(&format!("stopped: {limit}"));
            limit.into()
        }
        Failure::ClosedPipe => Exit::Done,
    });
    super::signals::end_if_terminated();
    exit
}

/// Prints the help, or the usage `error`, that parsing ended with. An error quotes the arguments. If
/// one of them has a control character, `cli` parses again without colours, so that all control
/// characters can be escaped.
pub fn refuse_usage(error: clap::Error, cli: Command, arguments: &[OsString]) -> Exit {
    let is_printable = |text: &str| printable(text) == text;
    if !error.use_stderr() || arguments.iter().all(|it| is_printable(&it.to_string_lossy())) {
        error.exit();
    }
    let plain = cli.styles(Styles::plain()).try_get_matches_from(arguments).err().unwrap_or(error);
    super::output::note(&plain.render().ansi().to_string());
    Exit::BadInput
}
