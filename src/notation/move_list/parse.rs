//! From the text of a line of play to its jumps, each still as labels.

use super::tokens::{Token, is_label, may_hold_a_jump, tokenize, tuples_as_jumps};
use crate::error::{Error, Result};
use crate::notation::scheme::Form;
use crate::notation::text::{name_key, quoted, tidy};

/// One jump as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub ends: [String; 2],
    /// The peg that it takes, if that was named.
    pub taken: Option<String>,
    /// Whether it shares its first label with the jump before: `75-73-53`.
    pub continues: bool,
}

impl From<[String; 2]> for Written {
    fn from(ends: [String; 2]) -> Self {
        Self { ends, taken: None, continues: false }
    }
}

/// The jumps of `text`, whose labels have this `form`. Also what is wrong with a line that was skipped
/// as a title, if it has numbers enough for a jump.
pub fn parse(text: &str, form: Form) -> Result<(Vec<Written>, Option<Error>)> {
    let text = tidy(text);
    if let Ok(json) = serde_json::from_str::<serde_json::Value>(&text)
        && let Ok(jumps) = serde::Deserialize::deserialize(json.get("jumps").unwrap_or(&json))
    {
        return Ok((Vec::<[String; 2]>::into_iter(jumps).map(Written::from).collect(), None));
    }
    let is_pairs = matches!(form, Form::Pair { .. });
    // A pair may be run together, as `31`, and then reads as other labels do.
    if is_pairs
        && !text.contains(['(', '['])
        && let Ok(line) = parse(&text, Form::Cells)
        && line.0.iter().flat_map(|jump| &jump.ends).all(|label| label.len() == 2)
    {
        return Ok(line);
    }
    let names_three = text.lines().next().is_some_and(|line| name_key(line) == "fromoverto");
    let (mut tokens, mut title, mut suspect) = (Vec::new(), None, None);
    for (line, number) in text.lines().zip(1..) {
        let line = line.split('#').next().unwrap_or("");
        let line = if is_pairs { line.into() } else { tuples_as_jumps(line, names_three) };
        let found = tokenize(&line, form).map_err(|error| error.at(format_args!("line {number}")));
        let found = found.map(|(found, is_prose)| {
            (found.into_iter().map(|token| (token, number)).collect::<Vec<_>>(), is_prose)
        });
        let has_no_jump = |found: &[_]| !join(found, is_pairs).is_ok_and(|jumps| !jumps.is_empty());
        let is_words =
            found.as_ref().ok().is_none_or(|(found, prose)| *prose && has_no_jump(found));
        if tokens.is_empty() && is_words && !may_hold_a_jump(&line, form) {
            let no_jump = || fault(number, 0, &format!("{} is no jump", quoted(line.trim())));
            let error = found.err().unwrap_or_else(no_jump);
            if line
                .split(|c: char| !c.is_ascii_alphanumeric())
                .filter(|word| is_label(word))
                .count()
                > 1
            {
                suspect = Some(error.clone());
            }
            title.get_or_insert(error);
        } else {
            tokens.extend(found?.0);
        }
    }
    match (join(&tokens, is_pairs)?, title) {
        (jumps, Some(error)) if jumps.is_empty() => Err(error),
        (jumps, _) => Ok((jumps, suspect)),
    }
}

/// Joins labels into jumps. In a line with no arrow at all, neighbouring labels are joined, and pairs
/// even across a comma.
fn join(tokens: &[(Token, usize)], is_pairs: bool) -> Result<Vec<Written>> {
    let is_bare = tokens.iter().all(|(token, _)| *token != Token::Arrow);
    let mut jumps = Vec::<Written>::new();
    // The hole where the peg stands, whether it has landed there, and the peg that it is about to take.
    let (mut at, mut landed, mut taken) = (None::<&String>, false, None);
    let kinds: Vec<_> = tokens.iter().map(|(token, _)| token).collect();
    let mut rest = &kinds[..];
    loop {
        let line = tokens.get(tokens.len() - rest.len()).or(tokens.last()).map_or(1, |last| last.1);
        let done = jumps.len();
        let fail = |cause: &str| Err(fault(line, done, cause));
        let open = at.filter(|_| !landed);
        let is_joined = is_bare || rest.first() == Some(&&Token::Arrow);
        rest = match (rest, at) {
            (
                [Token::Arrow, Token::Label(to), rest @ ..] | [Token::Label(to), rest @ ..],
                Some(from),
            ) if is_joined => {
                let ends = [from.clone(), to.clone()];
                jumps.push(Written { ends, taken: taken.take(), continues: landed });
                (at, landed) = (Some(to), true);
                rest
            }
            ([Token::Arrow, ..], _) => return fail("an arrow lacks a hole on one side"),
            ([Token::Over, Token::Label(label), rest @ ..], _) => {
                let is_ahead =
                    open.is_some() || at.is_some() && rest.first() == Some(&&Token::Arrow);
                match if is_ahead {
                    Some(&mut taken)
                } else {
                    jumps.last_mut().map(|j| &mut j.taken)
                } {
                    Some(free @ None) => *free = Some(label.clone()),
                    _ => return fail(&format!("no jump is there to take {}", quoted(label))),
                }
                rest
            }
            ([Token::Separator, rest @ ..], _)
                if open.is_some()
                    && (is_pairs && is_bare || rest.first() == Some(&&Token::Over)) =>
            {
                rest
            }
            (_, Some(label)) if !landed => return fail(&format!("{} stands alone", quoted(label))),
            ([Token::Over, ..], _) => return fail("the peg that is taken is not named"),
            ([Token::Label(label), rest @ ..], _) => {
                (at, landed) = (Some(label), false);
                rest
            }
            ([Token::Separator, rest @ ..], _) => {
                at = None;
                rest
            }
            ([], _) => return Ok(jumps),
        };
    }
}

fn fault(line: usize, done: usize, cause: &str) -> Error {
    Error::new(format!("line {line}, jump {}: {cause}; write a jump as 46-44", done + 1))
}
