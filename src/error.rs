//! The error for input that cannot be used.

use std::fmt::Display;

/// Input that cannot be used. The message names the cause and, where there is one, the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
}

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string() }
    }

    /// The same error, with the place where it arose (a file, an option, a line) put in front.
    pub fn at(self, place: impl Display) -> Self {
        Self::new(format!("{place}: {}", self.message))
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns an [`Error`] whose message is formatted from the arguments.
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::error::Error::new(format_args!($($message)*)))
    };
}
pub(crate) use bail;
