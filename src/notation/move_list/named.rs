//! Plays on a board with no lattice. Its holes have the user's own names, and two jumps may have the same ends.
//!
//! A jump is written `a→(b)→c`, `a over b to c`, `a-b-c` or just `a-c`. In a bare run of holes the position tells
//! middles from landings, since a peg jumps over a peg and lands on an empty hole.

use serde_json::Value;

use super::parse::{Written, join};
use super::replay::{IllegalJump, Played, obstacles};
use super::tokens::{ARROW_PARTS, Token, Word, add_word, known_word};
use crate::error::{Error, Result, bail};
use crate::game::{Hole, Jump, Position, is_name_character};
use crate::notation::labels::Labels;
use crate::notation::text::{printable, quoted, tidy};

/// Reads the moves of `text` and plays them from `start`. The outer error is for text that cannot be read, and for
/// a jump that could go over several pegs.
pub fn read_and_play(labels: &Labels, text: &str, start: Position) -> Result<Played> {
    let text = tidy(&from_json(text).unwrap_or_else(|| text.into()));
    let mut tokens = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let found = tokenize(labels, line).map_err(|error| error.at_line(number))?;
        tokens.extend(found.into_iter().map(|token| (token, number)));
    }
    play(labels, &join(&tokens, false)?, start).map_err(
        |IllegalJump { number, written, why, .. }| {
            Error::new(format!("jump {number}, {written}, is unclear: {why}"))
        },
    )
}

/// The moves of a JSON result, or of a list of moves or jumps, as plain text.
fn from_json(text: &str) -> Option<String> {
    let json: Value = serde_json::from_str(text).ok()?;
    let word = |hole: &Value| hole.as_str().map_or_else(|| hole.to_string(), String::from);
    let list = json.get("jumps").unwrap_or(&json).as_array()?;
    let is_one_move =
        list.iter().all(|it| !it.is_array() && word(it).chars().all(is_name_character));
    let written =
        list.iter().enumerate().map(|(at, jump)| match (jump.as_array(), json["over"].get(at)) {
            (Some(ends), Some(over)) if ends.len() == 2 => {
                format!("{}-({})-{}", word(&ends[0]), word(over), word(&ends[1]))
            }
            (Some(holes), _) => Vec::from_iter(holes.iter().map(word)).join("-"),
            (None, _) => word(jump),
        });
    Some(Vec::from_iter(written).join(if is_one_move { "-" } else { ", " }))
}

fn tokenize(labels: &Labels, line: &str) -> Result<Vec<Token>> {
    let line = line.split('#').next().unwrap_or_default().trim_start();
    let (mut rest, mut tokens) = (line.strip_prefix("- ").unwrap_or(line), Vec::new());
    // In `(0, 1, 2)`, the commas join the holes of one move.
    let mut is_in_tuple = false;
    while let Some(first) = rest.chars().next() {
        let word_at = |text: &str| text.find(|c| !is_name_character(c)).unwrap_or(text.len());
        let mut length = word_at(rest).max(first.len_utf8());
        let (word, after) = rest.split_at(length);
        let is_numbering = word.trim_end_matches(':').parse::<u32>().is_ok()
            && matches!(tokens.last(), None | Some(Token::Separator))
            && (word.ends_with(':')
                || after.starts_with(['.', ')']) && after.contains(is_name_character));
        match first {
            '(' if after[word_at(after)..].starts_with(')') && word_at(after) > 0 => {
                tokens.pop_if(|last| *last == Token::Arrow);
                tokens.extend([Token::Over, Token::Label(after[..word_at(after)].into())]);
                length += word_at(after) + 1;
            }
            '(' | '[' | ')' | ']' => {
                is_in_tuple = "([".contains(first);
                tokens.push(Token::Separator);
            }
            ',' if is_in_tuple => tokens.push(Token::Arrow),
            ',' | ';' | '.' | '/' | '|' => tokens.push(Token::Separator),
            ' ' | '\t' | '"' | '\'' | '`' => {}
            _ if ARROW_PARTS.contains(first) || first == '·' => {
                tokens.pop_if(|last| *last == Token::Arrow);
                tokens.push(Token::Arrow);
            }
            _ if is_numbering => {}
            _ if !is_name_character(first) => {
                bail!("{} is neither a hole nor an arrow", quoted(word))
            }
            _ => match known_word(word).filter(|_| labels.read(word).is_err()) {
                Some(word @ (Word::From | Word::To | Word::Over | Word::Then)) => {
                    add_word(word, &mut tokens)
                }
                _ => tokens.push(Token::Label(word.into())),
            },
        }
        rest = &rest[length..];
    }
    // The end of a line ends a move, unless the line ends with an arrow.
    tokens.extend(
        tokens.last().is_some_and(|last| *last != Token::Arrow).then_some(Token::Separator),
    );
    Ok(tokens)
}

/// Plays the jumps from `start`. The outer error is for a jump that could be several legal ones.
pub fn play(labels: &Labels, mut rest: &[Written], start: Position) -> Result<Played, IllegalJump> {
    let (mut jumps, mut position) = (Vec::new(), start);
    while let [first, others @ ..] = rest {
        let ([from, next], number) = (&first.ends, jumps.len() + 1);
        let is_middle = |second: &&Written| {
            let is_bare = second.continues && first.taken.is_none() && second.taken.is_none();
            is_bare && labels.read(next).is_ok_and(|hole| position.contains(hole))
        };
        let (over, to);
        (over, to, rest) = match others.first().filter(is_middle) {
            Some(second) => (Some(next), &second.ends[1], &others[1..]),
            None => (first.taken.as_ref(), next, others),
        };
        let parts = [Some(from.clone()), over.map(|over| format!("({over})")), Some(to.clone())];
        let parts = parts.into_iter().flatten().filter(|part| !part.is_empty());
        let written = printable(&Vec::from_iter(parts).join("-"));
        let named = [Some(from), over, Some(to).filter(|to| !to.is_empty())];
        match legal_jumps(labels, named, position).as_deref() {
            Ok(&[jump]) => {
                position = position ^ jump.holes();
                jumps.push(jump);
            }
            Ok(several) => {
                let ways =
                    Vec::from_iter(several.iter().map(|&jump| labels.clone().ascii().jump(jump)));
                let why = format!("it may be {}", ways.join(" or "));
                return Err(IllegalJump { number, written, why, position });
            }
            Err(why) => {
                return Ok(Err(IllegalJump { number, written, why: why.clone(), position }));
            }
        }
    }
    Ok(Ok((jumps, position)))
}

/// The legal jumps whose first, middle and last hole are as `named`, or why there is none.
pub fn legal_jumps(
    labels: &Labels,
    named: [Option<&String>; 3],
    position: Position,
) -> Result<Vec<Jump>, String> {
    let read = |name: Option<&String>| {
        name.map(|it| labels.read(it)).transpose().map_err(|it| it.to_string())
    };
    let holes: [Option<Hole>; 3] = [read(named[0])?, read(named[1])?, read(named[2])?];
    let fits = |jump: &&Jump| {
        holes
            .iter()
            .zip([jump.from, jump.over, jump.to])
            .all(|(named, own)| named.is_none_or(|it| it == own))
    };
    let all = Vec::from_iter(labels.board().jumps().iter().filter(fits).copied());
    let legal = Vec::from_iter(all.iter().copied().filter(|&jump| position.play(jump).is_some()));
    match all.first() {
        _ if !legal.is_empty() => Ok(legal),
        Some(&jump) => Err(obstacles(jump, position, |hole| labels.hole(hole))),
        None => Err("no line of the board has these holes in this order".into()),
    }
}
