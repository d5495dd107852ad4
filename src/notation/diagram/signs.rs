//! What the signs of a diagram mean.

use super::marks::Mark;
use crate::error::{Error, Result, bail};
use crate::notation::text::quoted;

/// What people use a sign for. Of two signs, the one that comes first here is the peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    /// Always a peg.
    Peg,
    /// A peg, except beside `o`, where either may be.
    Cross,
    /// A peg beside a dot, and an empty hole beside a solid sign.
    Letter,
    /// An empty hole, unless the other sign is a ring too.
    Ring,
    /// An empty hole, or the frame around the board.
    Dot,
    /// The frame, unless another sign is.
    Frame,
    /// Never a hole.
    Blank,
}

fn usual(sign: &str) -> Option<Use> {
    Some(match sign {
        "*" | "1" | "@" | "●" | "•" | "⬤" | "⚫" | "🔴" | "🔵" | "★" | "true" | "True" => {
            Use::Peg
        }
        "x" | "X" | "×" => Use::Cross,
        "o" | "O" => Use::Letter,
        "0" | "○" | "◯" | "◦" | "∘" | "⚪" | "false" | "False" => Use::Ring,
        "." | "·" | "∙" | "-" => Use::Dot,
        "#" | "2" | "9" | "-1" | "−1" | "⬛" | "█" => Use::Frame,
        "_" | "null" | "None" => Use::Blank,
        _ => return None,
    })
}

/// Whether `sign` has a meaning without `--symbols`.
pub fn is_known(sign: &str) -> bool {
    usual(sign).is_some()
}

/// The sign that `cell` stands for, if it is a whole number as spreadsheets and data frames write
/// them: `1.0`, `1.` or `1e+00`.
pub fn whole_number(cell: &str) -> Option<&'static str> {
    let is_decimal = cell.contains(['.', 'e', 'E']) && !cell.starts_with('.');
    let number: f64 = cell.parse().ok().filter(|_| is_decimal)?;
    ["-1", "0", "1", "2", "9"].into_iter().find(|sign| sign.parse() == Ok(number))
}

/// The signs of `--symbols`: peg, empty hole, and optionally no hole.
pub fn read_symbols(word: &str) -> Result<Vec<char>> {
    let signs: Vec<_> = crate::notation::text::tidy(word).chars().collect();
    match signs[..] {
        [peg, hole] | [peg, hole, _]
            if peg != hole
                && !signs[2..].iter().any(|&c| c == peg || c == hole)
                && !peg.is_whitespace()
                && !hole.is_whitespace() =>
        {
            Ok(signs)
        }
        _ => bail!(
            "--symbols takes two or three different signs as one word (peg, empty hole, no hole), \
             such as xo, not {}",
            quoted(word)
        ),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Peg,
    Empty,
    NoHole,
}

/// The signs for pegs and for empty holes. All others are no hole.
#[derive(Debug, Default)]
pub struct Legend<'a>(Vec<(&'a str, Meaning)>);

impl<'a> Legend<'a> {
    /// The one sensible reading of `marks`, given the user's `symbols`, if any.
    pub fn infer(marks: &[Mark<'a>], symbols: &[char]) -> Result<Self> {
        let (mut legend, mut open) = (Self::default(), Vec::<&Mark>::new());
        for mark in marks {
            if open.iter().any(|m| m.sign == mark.sign) || legend.0.iter().any(|m| m.0 == mark.sign)
            {
                continue;
            }
            match (stated(mark.sign, symbols), usual(mark.sign)) {
                (Some(meaning), _) => legend.0.push((mark.sign, meaning)),
                (None, Some(Use::Blank)) => {}
                (None, known)
                    if known.is_some() || symbols.len() == 2 && fills_corners(marks, mark.sign) =>
                {
                    open.push(mark)
                }
                (None, _) => return Err(unknown(mark, symbols)),
            }
        }
        // Of three signs, the one in all four corners is no hole; failing that, one made for frames.
        let framed = open.len() + symbols.len() == 3 && !open.is_empty();
        if framed {
            let in_corners =
                |m: &&Mark| usual(m.sign) != Some(Use::Peg) && fills_corners(marks, m.sign);
            let for_frames = |m: &&Mark| matches!(m.sign, "#" | "-1");
            let frame =
                open.iter().position(in_corners).or_else(|| open.iter().position(for_frames));
            frame.map(|at| open.remove(at));
        }
        if !symbols.is_empty() {
            return open.first().map_or(Ok(legend), |mark| Err(unknown(mark, symbols)));
        }
        open.sort_by_key(|mark| usual(mark.sign));
        let uses: Vec<_> = open.iter().filter_map(|mark| usual(mark.sign)).collect();
        let meanings: &[_] = match uses[..] {
            [] => &[],
            [Use::Peg | Use::Cross | Use::Letter] => &[Meaning::Peg],
            [Use::Ring | Use::Dot] => &[Meaning::Empty],
            // Dashes in the corners may be the frame of a board whose vacancy is a dash too.
            [_, Use::Dot] if open[1].sign == "-" && fills_corners(marks, "-") => {
                return Err(ambiguous(marks, &open));
            }
            [Use::Peg, Use::Letter | Use::Ring | Use::Dot]
            | [Use::Cross, Use::Ring | Use::Dot]
            | [Use::Letter, Use::Dot] => &[Meaning::Peg, Meaning::Empty],
            [Use::Peg, Use::Frame] if framed => &[Meaning::Peg, Meaning::Empty],
            _ => return Err(ambiguous(marks, &open)),
        };
        Ok(Self(open.iter().map(|mark| mark.sign).zip(meanings.iter().copied()).collect()))
    }

    pub fn of(&self, sign: &str) -> Meaning {
        self.0.iter().find(|(other, _)| *other == sign).map_or(Meaning::NoHole, |found| found.1)
    }

    /// The `--symbols` for the opposite reading.
    pub fn swapped(&self) -> Option<String> {
        let sign = |meaning| self.0.iter().find(|found| found.1 == meaning).map(|found| found.0);
        Some([sign(Meaning::Empty)?, sign(Meaning::Peg)?].concat())
            .filter(|s| s.chars().count() == 2)
    }
}

/// What `symbols` say of `sign`. Case matters only where it tells two of them apart.
fn stated(sign: &str, symbols: &[char]) -> Option<Meaning> {
    let sign: char = sign.parse().ok()?;
    let exact = symbols.iter().position(|&symbol| symbol == sign);
    let at =
        exact.or_else(|| symbols.iter().position(|symbol| symbol.eq_ignore_ascii_case(&sign)))?;
    Some([Meaning::Peg, Meaning::Empty, Meaning::NoHole][at])
}

fn fills_corners(marks: &[Mark], sign: &str) -> bool {
    let (Some(first), Some(last)) = (marks.first(), marks.last()) else { return false };
    let (left, right) = (first.cell.0, last.cell.0);
    let corners = [first.cell, (right, first.cell.1), (left, last.cell.1), last.cell];
    marks.iter().all(|mark| (left..=right).contains(&mark.cell.0))
        && corners
            .iter()
            .all(|&cell| marks.iter().any(|mark| (mark.cell, mark.sign) == (cell, sign)))
}

fn unknown(mark: &Mark, symbols: &[char]) -> Error {
    let (Mark { line, column, .. }, sign) = (mark, quoted(mark.sign));
    Error::new(match symbols {
        [] => format!(
            "line {line}, column {column}: {sign} is not a known sign; write o for a peg, . for an \
             empty hole and _ for no hole, or name your signs with --symbols"
        ),
        _ => format!("line {line}, column {column}: {sign} is not one of the signs of --symbols"),
    })
}

fn ambiguous(marks: &[Mark], open: &[&Mark]) -> Error {
    let uses = |open: &&Mark| marks.iter().filter(|mark| mark.sign == open.sign).count();
    let mut open = open.to_vec();
    open.sort_by_cached_key(|mark| marks.len() - uses(mark));
    Error::new(match open[..] {
        [_, dash] | [dash, _] if dash.sign == "-" => {
            "`-` may be an empty hole or no hole; write . and _ \
            for those, or name the peg and the empty hole with --symbols"
                .into()
        }
        [a, b] => {
            let (a, b) = (a.sign, b.sign);
            format!(
                "either of `{a}` and `{b}` may be the peg; give --symbols {a}{b} if `{a}` is, or --symbols {b}{a}"
            )
        }
        _ => {
            let signs: Vec<_> = open.iter().map(|mark| quoted(mark.sign)).collect();
            let Mark { line, column, sign, .. } = open[open.len() - 1];
            format!(
                "cannot tell what {} mean (the rarest, `{sign}`, is at line {line}, column {column}); \
                 name the peg, the empty hole and no hole with --symbols",
                signs.join(", ")
            )
        }
    })
}
