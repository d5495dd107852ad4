//! The syntax that lists of edges, lines and points share. It covers plain rows of words, CSV, JSON, and the lists,
//! tuples and dictionaries that Python prints.

use crate::error::{Error, Result, bail};
use crate::game::{check_name, is_name_character};
use crate::notation::text::quoted;

/// Brackets may be nested this deep. A list of edges whose vertices are tuples needs four.
const DEEPEST: usize = 8;
const MISSING: [&str; 4] = ["NaN", "nan", "None", "null"];
/// What a spreadsheet writes in a faulty cell. None of these begins a comment.
const FAULTS: [&str; 6] = ["#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
const DASHES: &str = "-–—−‐‑";

/// A piece of the text, with the number of the line on which it begins.
#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub kind: Kind<'a>,
    pub text: &'a str,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub enum Kind<'a> {
    Word,
    /// Text in quotes. The node's `text` is without them.
    Quoted,
    Dash,
    Colon,
    /// A comma or a semicolon.
    Comma,
    /// A line break outside all brackets.
    Break,
    /// What stands in brackets. The node's `text` is with them.
    Group(Vec<Node<'a>>),
}

impl<'a> Node<'a> {
    /// Whether it is a word, a quotation or a group, and not a mark between those.
    pub fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Quoted | Kind::Group(_))
    }

    pub fn group(&self) -> Option<&[Node<'a>]> {
        if let Kind::Group(nodes) = &self.kind { Some(nodes) } else { None }
    }

    /// The name of the hole that it stands for. The tuple `(0, 1)` is named `0:1`.
    pub fn name(&self) -> Result<String> {
        let name = match self.group() {
            None if MISSING.contains(&self.text) => {
                bail!("{} stands for a missing value, and names no hole", quoted(self.text))
            }
            None => {
                // A table may have whole numbers as `12.0`.
                let whole = self.text.strip_suffix(".0").filter(|it| it.parse::<u64>().is_ok());
                whole.unwrap_or(self.text).into()
            }
            Some(parts) if !self.text.starts_with('{') => {
                let parts = parts.iter().filter(|part| !matches!(part.kind, Kind::Comma));
                parts.map(Self::name).collect::<Result<Vec<_>>>()?.join(":")
            }
            Some(_) => bail!("{} is not the name of a hole", quoted(self.text)),
        };
        check_name(&name).map(|()| name)
    }
}

/// The values among `nodes`, without the marks between them.
pub fn values<'n, 'a>(nodes: &'n [Node<'a>]) -> Vec<&'n Node<'a>> {
    nodes.iter().filter(|node| node.is_value()).collect()
}

pub fn has_colon(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| matches!(node.kind, Kind::Colon))
}

/// The entries of a dictionary, or of rows such as `0 : 1 2;`: each key with the nodes up to the next key.
pub fn entries<'n, 'a>(nodes: &'n [Node<'a>]) -> Result<Vec<(&'n Node<'a>, &'n [Node<'a>])>> {
    let is_colon = |&at: &usize| matches!(nodes[at].kind, Kind::Colon);
    let colons = Vec::from_iter((0..nodes.len()).filter(is_colon));
    let lacks_key = |&&at: &&usize| at == 0 || !nodes[at - 1].is_value();
    if let Some(&at) = colons.iter().find(lacks_key) {
        return Err(Error::new("a colon has no hole before it").at_line(nodes[at].line));
    } else if let Some(stray) = values(&nodes[..colons[0] - 1]).first() {
        let cause = format!("{} has no colon after it", quoted(stray.text));
        return Err(Error::new(cause).at_line(stray.line));
    }
    let ends = colons[1..].iter().map(|next| next - 1).chain([nodes.len()]);
    Ok(colons.iter().zip(ends).map(|(&at, end)| (&nodes[at - 1], &nodes[at + 1..end])).collect())
}

/// Splits `text` into nodes. `#` begins a comment, and so does `%` at the start of a line. If `has_numbers` is set,
/// signs and exponents are part of a word.
pub fn parse(text: &str, has_numbers: bool) -> Result<Vec<Node<'_>>> {
    // For each bracket that is open: where it stands, its line, and the nodes before it.
    let (mut open, mut nodes) = (Vec::<(usize, usize, Vec<Node>)>::new(), Vec::<Node>::new());
    let (mut at, mut line) = (0, 1);
    while let Some(first) = text[at..].chars().next() {
        let (rest, fail) = (&text[at..], |cause: String| Err(Error::new(cause).at_line(line)));
        let until = |ends: &dyn Fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let is_in_word =
            |c: char| is_name_character(c) || c == '.' || has_numbers && "+-".contains(c);
        let starts_row = nodes.last().is_none_or(|last| matches!(last.kind, Kind::Break));
        let (kind, length) = match first {
            '\n' => (open.is_empty().then_some(Kind::Break), 1),
            ' ' | '\t' => (None, 1),
            '#' if FAULTS.iter().any(|fault| rest.starts_with(fault)) => {
                return fail("a cell holds the error of a spreadsheet".into());
            }
            '#' => (None, until(&|c| c == '\n')),
            '%' | '`' if starts_row => (None, until(&|c| c == '\n')),
            ',' | ';' => (Some(Kind::Comma), 1),
            ':' => (Some(Kind::Colon), 1),
            '(' | '[' | '{' if open.len() == DEEPEST => {
                return fail(format!("brackets are nested more than {DEEPEST} deep"));
            }
            '(' | '[' | '{' => {
                open.push((at, line, std::mem::take(&mut nodes)));
                (None, 1)
            }
            ')' | ']' | '}' => {
                let is_pair = |start: usize| {
                    ["()", "[]", "{}"].contains(&&*format!("{}{first}", &text[start..=start]))
                };
                let Some((start, line, before)) = open.pop().filter(|it| is_pair(it.0)) else {
                    return fail(format!("`{first}` closes no bracket of its kind"));
                };
                let kind = Kind::Group(std::mem::replace(&mut nodes, before));
                nodes.push(Node { kind, text: &text[start..=at], line });
                (None, 1)
            }
            '"' | '\'' | '“' | '‘' => {
                let inner = &rest[first.len_utf8()..];
                let closes = |c: char| c == first || "”’\n".contains(c);
                let Some((end, close)) =
                    inner.match_indices(closes).next().filter(|it| it.1 != "\n")
                else {
                    return fail("a quotation is not closed".into());
                };
                nodes.push(Node { kind: Kind::Quoted, text: &inner[..end], line });
                (None, first.len_utf8() + end + close.len())
            }
            _ if is_in_word(first) => {
                let word = &rest[..until(&|c| !is_in_word(c))];
                (Some(Kind::Word), word.trim_end_matches(':').len())
            }
            _ if DASHES.contains(first) => (Some(Kind::Dash), until(&|c| !DASHES.contains(c))),
            '>' | '→' => return fail("an edge has no direction; write it as `0-1`".into()),
            _ => {
                let (sign, rule) =
                    (quoted(&first.to_string()), "a name has letters, digits and `_`");
                return fail(format!("{sign} has no meaning here; {rule}"));
            }
        };
        nodes.extend(kind.map(|kind| Node { kind, text: &rest[..length], line }));
        (at, line) = (at + length, line + usize::from(first == '\n'));
    }
    match open.pop() {
        Some((_, line, _)) => Err(Error::new("a bracket is not closed").at_line(line)),
        None => Ok(nodes),
    }
}
