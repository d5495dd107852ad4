//! Lines of play as people write them, and their replay.

use super::labels::{Labels, Notation};
use super::text::{quoted, tidy};
use crate::error::{Result, bail};
use crate::game::{Board, Jump, Position};

/// What arrows are made of: `-`, `->`, `=>`, and the dashes and arrows of word processors.
const ARROW_PARTS: &str = "->=–—−‐‑→⇒⟶⟹➔➜➝➞➡⭢";
/// What stands between moves.
const SEPARATORS: &str = ",;./|";
/// What may stand around labels and moves without meaning anything.
const DECORATION: &str = "()[]\"'`*•“”‘’";

/// The jumps of a written line, each as the labels of its two ends. Whether they are legal, or even
/// name holes, shows in [`play`](Self::play).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(pub(crate) Vec<[String; 2]>);

/// The first jump of a line that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("jump {number}, {written}, is illegal: {why}")]
#[non_exhaustive]
pub struct IllegalJump {
    /// Its place in the line, from 1.
    pub number: usize,
    /// Its labels as they were written, joined with `-`.
    pub written: String,
    /// The rule that it breaks.
    pub why: String,
    /// The position before it.
    pub position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token<'a> {
    Label(&'a str),
    Arrow,
    Separator,
}

impl IllegalJump {
    /// For a jump that was not written, and may even be one of another board.
    pub(crate) fn new(board: &Board, number: usize, jump: Jump, position: Position) -> Self {
        let label = |hole| if board.full().contains(hole) { board.label(hole) } else { "?".into() };
        let ends = [jump.from, jump.to].map(label);
        let why = legal_jump(&Labels::new(board, Notation::Cells), &ends, position).err();
        let why = why.unwrap_or_else(|| "it takes a peg that is not between the two".into());
        Self { number, written: ends.join("-"), why, position }
    }
}

impl MoveList {
    /// Reads moves with any usual arrow, separator and numbering, or the `jumps` of a JSON result.
    /// `#` starts a comment, and lines of words before the first move are a title.
    pub fn read(text: &str) -> Result<Self> {
        let text = tidy(text);
        if let Ok(json) = serde_json::from_str::<serde_json::Value>(&text)
            && let Ok(jumps) = serde::Deserialize::deserialize(json.get("jumps").unwrap_or(&json))
        {
            return Ok(Self(jumps));
        }
        // Pairs, in brackets or one to a line as a table has them, are jumps.
        let text = text.lines().map(pairs_as_jumps).collect::<Vec<_>>().join("\n");
        let (mut tokens, mut title) = (Vec::new(), None);
        for (line, number) in text.lines().zip(1..) {
            let mut found = Vec::new();
            match tokenize(line.split('#').next().unwrap_or(""), &mut found) {
                Ok(()) => tokens.extend(found.into_iter().map(|token| (token, number))),
                Err(error) if tokens.is_empty() && is_title(line) => {
                    title.get_or_insert(error.at(format_args!("line {number}")));
                }
                Err(error) => return Err(error.at(format_args!("line {number}"))),
            }
        }
        match (Self::join(&tokens)?, title) {
            (moves, Some(error)) if moves.0.is_empty() => Err(error),
            (moves, _) => Ok(moves),
        }
    }

    /// The jumps, and the position in which they end.
    pub fn play(
        &self,
        labels: &Labels,
        start: Position,
    ) -> Result<(Vec<Jump>, Position), IllegalJump> {
        let (mut jumps, mut position) = (Vec::new(), start);
        for ends in &self.0 {
            let jump = legal_jump(labels, ends, position).map_err(|why| {
                let written = super::text::printable(&ends.join("-"));
                IllegalJump { number: jumps.len() + 1, written, why, position }
            })?;
            position = position ^ jump.holes();
            jumps.push(jump);
        }
        Ok((jumps, position))
    }

    /// Joins labels into moves. In a line with no arrow at all, neighbouring labels are joined.
    fn join(tokens: &[(Token, usize)]) -> Result<Self> {
        let bare = tokens.iter().all(|&(token, _)| token != Token::Arrow);
        let token = |index: usize| tokens.get(index).map(|&(token, _)| token);
        let mut jumps = Vec::new();
        for (index, &(this, line)) in tokens.iter().enumerate() {
            let fault = match (token(index.wrapping_sub(1)), this, token(index + 1)) {
                (Some(Token::Label(from)), Token::Arrow, Some(Token::Label(to))) => {
                    jumps.push([from.into(), to.into()]);
                    continue;
                }
                (Some(Token::Label(from)), Token::Label(to), _) if bare => {
                    jumps.push([from.into(), to.into()]);
                    continue;
                }
                (_, Token::Label(_), Some(Token::Label(_))) if bare => continue,
                (Some(Token::Arrow), Token::Label(_), _)
                | (_, Token::Label(_), Some(Token::Arrow))
                | (_, Token::Separator, _) => continue,
                (_, Token::Label(label), _) => format!("{} stands alone", quoted(label)),
                (_, Token::Arrow, _) => "an arrow lacks a hole on one side".into(),
            };
            let jump = jumps.len() + 1;
            bail!("line {line}, jump {jump}: {fault}; write a jump as 46-44");
        }
        Ok(Self(jumps))
    }
}

/// `line` with an arrow in each `(46,44)`, or in all of it if it is `46,44`.
fn pairs_as_jumps(line: &str) -> String {
    let joined = |part: &str| {
        let inner = part.trim_end_matches([')', ']']);
        let ends: Vec<_> =
            inner.split([',', ';']).map(|end| end.trim_matches([' ', '"', '\''])).collect();
        match ends[..] {
            [from, to] if is_label(from) && is_label(to) => {
                format!("{from}-{to}{}", &part[inner.len()..])
            }
            _ => part.into(),
        }
    };
    line.split_inclusive(['(', ')', '[', ']']).map(joined).collect()
}

/// Whether `line` has words and nothing like a jump, so that skipping it cannot lose one.
fn is_title(line: &str) -> bool {
    let line = line.to_lowercase().replace(" to ", "-").replace(' ', "");
    let parts: Vec<_> = line.split(|c| ARROW_PARTS.contains(c)).filter(|p| !p.is_empty()).collect();
    let is_digit = |c: char| c.is_ascii_digit();
    !parts
        .windows(2)
        .any(|pair| pair[0].ends_with(is_digit) && pair[1].chars().take(3).any(is_digit))
}

/// Appends the tokens of one line. A move's number is dropped.
fn tokenize<'a>(line: &'a str, tokens: &mut Vec<Token<'a>>) -> Result<()> {
    let mut rest = line.trim_start();
    // A dash and a space at the start of a line are a list's bullet.
    rest = rest.strip_prefix("- ").unwrap_or(rest);
    while let Some(first) = rest.chars().next() {
        let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let mut length = first.len_utf8();
        if ARROW_PARTS.contains(first) {
            length = run(|c| ARROW_PARTS.contains(c));
            tokens.push(Token::Arrow);
        } else if SEPARATORS.contains(first) {
            tokens.push(Token::Separator);
        } else if !first.is_whitespace() && !DECORATION.contains(first) {
            length = run(|c| c.is_alphanumeric() || c == ':').max(length);
            let (word, after) = rest.split_at(length);
            let digits = word.trim_end_matches(':');
            let numbers = digits.bytes().all(|byte| byte.is_ascii_digit())
                && (word.ends_with(':') || after.starts_with(['.', ')']))
                && after.contains(char::is_alphanumeric)
                && tokens.last() != Some(&Token::Arrow);
            match word.to_lowercase().as_str() {
                _ if numbers => tokens.push(Token::Separator),
                "to" => tokens.push(Token::Arrow),
                "then" | "and" => tokens.push(Token::Separator),
                _ if is_label(word) => tokens.push(Token::Label(word)),
                _ => {
                    bail!("{} is neither a hole nor an arrow", quoted(word));
                }
            }
        }
        rest = &rest[length..];
    }
    // A line that ends with an arrow runs on.
    if tokens.last().is_some_and(|&last| last != Token::Arrow) {
        tokens.push(Token::Separator);
    }
    Ok(())
}

fn is_label(word: &str) -> bool {
    let digits = word.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let is_number =
        |part: &str| (1..=3).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_digit());
    word.len() - digits.len() <= 2 && digits.splitn(2, ':').all(is_number)
}

/// The jump between `ends` if it can be played in `position`, or why it cannot.
fn legal_jump(labels: &Labels, ends: &[String; 2], position: Position) -> Result<Jump, String> {
    let hole = |label| labels.read(label).map_err(|error| error.to_string());
    let (from, to) = (hole(&ends[0])?, hole(&ends[1])?);
    let [origin, landing] = ends;
    let found = labels.board().jumps().iter().find(|jump| (jump.from, jump.to) == (from, to));
    let Some(&jump) = found else {
        return Err(format!("{origin} and {landing} are not in line with one hole between them"));
    };
    // The hole between is named in the notation of the two that were written.
    let algebraic = origin.starts_with(|c: char| c.is_ascii_alphabetic());
    let notation = if algebraic { Notation::Algebraic } else { Notation::Cells };
    let over = || Labels::new(labels.board(), notation).hole(jump.over);
    let faults = [
        (!position.contains(from)).then(|| format!("there is no peg on {origin}")),
        (!position.contains(jump.over))
            .then(|| format!("there is no peg on {} to jump over", over())),
        position.contains(to).then(|| format!("{landing} is not empty")),
    ];
    let faults: Vec<_> = faults.into_iter().flatten().collect();
    if faults.is_empty() { Ok(jump) } else { Err(faults.join(", and ")) }
}
