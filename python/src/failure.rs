//! Errors, limits and panics, as the exceptions of `pegsolve/_errors.py`.

use std::any::Any;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pegsolve::check::CheckError;
use pegsolve::{Error, Limit, RunError, Term};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub type Result<T> = std::result::Result<T, Failure>;

pyo3::import_exception!(pegsolve._errors, InternalError);
pyo3::import_exception!(pegsolve._errors, LimitError);

/// Why a call ended without an answer.
pub enum Failure {
    /// Bad input, with the keys of a serialised [`Error`].
    Input(Value),
    Python(PyErr),
}

impl Failure {
    /// An argument that cannot be used.
    pub fn invalid(message: impl Display) -> Self {
        Self::Input(json!({ "kind": "invalid", "message": message.to_string() }))
    }

    /// A limit that ended work which has no partial result.
    pub fn limit(message: impl Display) -> Self {
        LimitError::new_err(message.to_string()).into()
    }

    /// A bug in the solver.
    pub fn internal(message: impl Display) -> Self {
        InternalError::new_err(message.to_string()).into()
    }

    pub fn of_panic(panic: Box<dyn Any + Send>) -> Self {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Self::internal(text.or(panic.downcast_ref().copied()).unwrap_or("a panic"))
    }
}

/// Runs `work`, and turns a panic into an ordinary exception. PyO3's own would get past `except Exception`.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(Failure::of_panic(panic)))
}

/// Reads the options that the Python half has written as JSON.
pub fn parsed<T: DeserializeOwned>(options: &str) -> Result<T> {
    // The place of an error in that JSON would mean nothing to the user, so the text is parsed first.
    let options: Value = serde_json::from_str(options).map_err(Failure::invalid)?;
    serde_path_to_error::deserialize(options).map_err(|error| {
        let path = error.path().to_string();
        let keyword =
            path.trim_start_matches("statement.").split(['.', '[']).next().unwrap_or_default();
        let cause = error.inner().to_string();
        let message = match cause.rsplit_once("expected ") {
            Some((found, "u32" | "u64" | "usize")) => {
                format!("`{keyword}`: {found}expected an int that is not negative")
            }
            _ => format!("`{keyword}`: {cause}"),
        };
        Failure::Input(json!({ "kind": "invalid", "message": message, "field": keyword }))
    })
}

/// The keys of `error`, with a message that speaks of Python's keywords and functions.
pub fn described(error: &Error) -> Value {
    let mut keys = json!(error);
    let word = |term: &Term| match term {
        Term::Key("puzzle") => "the problem".into(),
        Term::Key(key) => format!("`{key}`"),
        Term::Choice(choice) => {
            let keywords = choice.keys.iter().map(|(key, value)| format!("{key}={}", json!(value)));
            format!("`{}`", Vec::from_iter(keywords).join(", "))
        }
        Term::Batch => "`pegsolve.batch()`".into(),
        Term::List => "`pegsolve.catalogue()` or `pegsolve.boards()`".into(),
    };
    keys["message"] = error.message().worded(word).into();
    if error.field() == Some("puzzle") {
        keys["field"] = "problem".into();
    }
    keys
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Python(error) => error,
            Failure::Input(keys) => Python::attach(|py| {
                let errors = py.import("pegsolve._errors");
                let made =
                    errors.and_then(|it| it.call_method1("input_error", (keys.to_string(),)));
                made.map_or_else(|error| error, PyErr::from_value)
            }),
        }
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(described(&error))
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::limit(limit)
    }
}

impl From<RunError> for Failure {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Limit(limit) => limit.into(),
            RunError::Folder(error) | RunError::Refused(error) => error.into(),
            other => Self::invalid(other),
        }
    }
}

impl From<CheckError> for Failure {
    fn from(error: CheckError) -> Self {
        match error {
            CheckError::Limit(limit) => limit.into(),
            CheckError::Unreadable(error) => error.at("`proof`").into(),
            other => Self::invalid(format!("`proof`: {other}")),
        }
    }
}
