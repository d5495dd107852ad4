//! The text of errors, in a form that each front end can word in its own way.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::Serialize;
use serde_with::SerializeDisplay;

/// The text of an error. It prints, and serialises, as a string that speaks of keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, SerializeDisplay)]
pub struct Message {
    parts: Vec<Part>,
    /// The readings of ambiguous input, which are named after the parts.
    pub(super) choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Term(Term),
}

/// Something in a [`Message`] that each front end has its own name for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// A key of a [`Statement`](crate::notation::Statement), such as `finish_on`.
    Key(&'static str),
    /// Keys with values that the user could give.
    Choice(Choice),
    /// The job that solves many problems in one run.
    Batch,
    /// The job that lists the named puzzles and boards.
    List,
}

/// One reading of ambiguous input, and the settings that pick it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Choice {
    /// The keys to set, each with its value, such as `symbols` with `xo`.
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, string>"))]
    pub keys: BTreeMap<&'static str, String>,
    /// What the input then means, such as "`x` is a peg and `o` an empty hole".
    pub meaning: String,
}

impl Choice {
    pub(crate) fn new(key: &'static str, value: &str, meaning: &str) -> Self {
        Self { keys: [(key, value.into())].into(), meaning: meaning.into() }
    }

    /// This choice together with `other`, which settles a further question.
    pub(crate) fn and(mut self, other: &Self) -> Self {
        self.keys.extend(other.keys.clone());
        Self { meaning: format!("{}, and {}", self.meaning, other.meaning), ..self }
    }
}

impl Message {
    /// The text, with each term written as `spell` returns it.
    pub fn worded(&self, spell: impl Fn(&Term) -> String) -> String {
        let word = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Term(term) => spell(term),
        };
        let offer = |(at, choice): (usize, &Choice)| {
            let (lead, keys) = (if at == 0 { "give" } else { "or" }, Term::Choice(choice.clone()));
            format!("; {lead} {} if {}", spell(&keys), choice.meaning)
        };
        self.parts.iter().map(word).chain(self.choices.iter().enumerate().map(offer)).collect()
    }

    pub(crate) fn followed_by(mut self, more: impl Into<Self>) -> Self {
        let Self { parts, choices } = more.into();
        self.parts.extend(parts);
        self.choices.extend(choices);
        self
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { parts: vec![Part::Text(text)], choices: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Term> for Message {
    fn from(term: Term) -> Self {
        Self { parts: vec![Part::Term(term)], choices: Vec::new() }
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "`{key}`"),
            Self::Choice(Choice { keys, .. }) => {
                let settings = keys.iter().map(|(key, value)| format!("`{key} = {value:?}`"));
                f.write_str(&Vec::from_iter(settings).join(" and "))
            }
            Self::Batch => f.write_str("a batch job"),
            Self::List => f.write_str("the list of puzzles and boards"),
        }
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.worded(Term::to_string))
    }
}

/// Joins strings, terms and other messages into one [`Message`].
macro_rules! message {
    ($($part:expr),+ $(,)?) => {
        $crate::error::Message::default()$(.followed_by($part))+
    };
}
pub(crate) use message;
