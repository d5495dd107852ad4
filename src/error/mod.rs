//! The error for input that cannot be used.

mod message;

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::json;

pub(crate) use message::message;
pub use message::{Choice, Message, Term};

/// Input that cannot be used. The message names the cause and, where there is one, the place.
///
/// It serialises as an object with the keys `kind`, `message`, `field`, `place` and `choices`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    field: Option<&'static str>,
    /// Boxed, since every `Result` of the library has room for an error.
    place: Option<Box<Place>>,
}

/// What is wrong with the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum ErrorKind {
    /// It is malformed, or it asks for something that cannot be done.
    Invalid,
    /// It can be read in several ways. [`Error::choices`] lists the settings that would pick one.
    Ambiguous,
    /// It names a puzzle or a board that does not exist.
    UnknownName,
    /// One of its jumps breaks the rules.
    IllegalJump,
    /// It exceeds a limit, such as the 256 holes of a board.
    TooLarge,
    /// It could not be read from its source.
    Io,
}

/// Where in a text an error lies. All numbers count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Place {
    /// The line of the text.
    pub line: Option<usize>,
    /// The character within that line.
    pub column: Option<usize>,
    /// The row of the diagram, from the top.
    pub row: Option<usize>,
}

impl Error {
    /// An error of the kind `Invalid`. For a [`Message`], use `from`, which keeps its terms.
    pub(crate) fn new(text: impl Display) -> Self {
        Message::from(text.to_string()).into()
    }

    /// The error for input that has several readings. `doubt` says what is unclear.
    pub(crate) fn question(
        doubt: impl Into<Message>,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Self {
        Self::from(doubt.into()).with_choices(choices.into_iter().collect())
    }

    /// What is wrong with the input.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The message, for a front end to word in its own way.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The key of the [`Statement`](crate::notation::Statement) that is at fault, if one is.
    pub fn field(&self) -> Option<&'static str> {
        self.field
    }

    /// Where the fault lies in the text that was read, if that is known.
    pub fn place(&self) -> Option<Place> {
        self.place.as_deref().copied()
    }

    /// The readings of ambiguous input. Errors of other kinds have none.
    pub fn choices(&self) -> &[Choice] {
        &self.message.choices
    }

    /// The same error, with `source` (the name of a file, for instance) in front of its message.
    pub fn at(self, source: impl Display) -> Self {
        self.reworded(|cause| message![format!("{source}: "), cause])
    }

    pub(crate) fn reworded(self, reword: impl FnOnce(Message) -> Message) -> Self {
        Self { message: reword(self.message), ..self }
    }

    /// The same error, with these `choices` in place of any others.
    pub(crate) fn with_choices(mut self, choices: Vec<Choice>) -> Self {
        self.kind = if choices.is_empty() { ErrorKind::Invalid } else { ErrorKind::Ambiguous };
        self.message.choices = choices;
        self
    }

    pub(crate) fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn with_field(self, key: &'static str) -> Self {
        Self { field: Some(key), ..self }
    }

    /// Sets the field to `key`, unless the error has a field already.
    pub(crate) fn or_field(self, key: &'static str) -> Self {
        Self { field: self.field.or(Some(key)), ..self }
    }

    pub(crate) fn with_line(self, line: usize) -> Self {
        Self { place: Some(Place { line: Some(line), ..Place::default() }.into()), ..self }
    }

    pub(crate) fn with_column(self, line: usize, column: usize) -> Self {
        Self {
            place: Some(Place { line: Some(line), column: Some(column), row: None }.into()),
            ..self
        }
    }

    pub(crate) fn with_row(self, row: usize) -> Self {
        Self {
            place: Some(Place { row: Some(row), ..self.place().unwrap_or_default() }.into()),
            ..self
        }
    }

    /// Sets the line, and also names it in front of the message.
    pub(crate) fn at_line(self, line: usize) -> Self {
        self.at(format_args!("line {line}")).with_line(line)
    }

    /// Sets the line and the column, and also names them in front of the message.
    pub(crate) fn at_column(self, line: usize, column: usize) -> Self {
        self.at(format_args!("line {line}, column {column}")).with_column(line, column)
    }
}

impl From<Message> for Error {
    fn from(message: Message) -> Self {
        Self { kind: ErrorKind::Invalid, message, field: None, place: None }
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self { kind, message, field, place }, choices) = (self, self.choices());
        json!({ "kind": kind, "message": message, "field": field, "place": place, "choices": choices })
            .serialize(serializer)
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns an [`Error`] whose message is formatted from the arguments. They may begin with
/// `kind = TooLarge` and with `line = 3`.
macro_rules! bail {
    ($(kind = $kind:ident,)? $(line = $line:expr,)? $text:literal $($arguments:tt)*) => {
        return Err($crate::error::Error::new(format_args!($text $($arguments)*))
            $(.with_kind($crate::error::ErrorKind::$kind))?
            $(.with_line($line))?)
    };
}
pub(crate) use bail;
