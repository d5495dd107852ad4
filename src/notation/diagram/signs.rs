//! The usual meanings of signs, and the key `symbols`, with which the user states others.

use std::collections::HashSet;

use crate::error::{Choice, Error, Result, Term, message};
use crate::notation::text::{printable, quoted, tidy};

/// Stands for a blank among the user's signs. It cannot occur in a text.
pub const BLANK: char = '\0';

/// What people use a sign for. Of two signs, the one that comes first here is the likelier peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// A peg.
    Peg,
    /// A peg, except beside `o`, where either may be.
    Cross,
    /// A peg beside a dot, and an empty hole beside a solid sign.
    Letter,
    /// An empty hole, unless the other sign is a ring too.
    Ring,
    /// An empty hole or the frame; in print, a peg.
    Dot,
    /// An empty hole, or the frame.
    Dash,
    /// Any of the three, in a program's table.
    Digit,
    /// The frame, unless another sign is.
    Frame,
    /// Never a hole.
    Nothing,
}

pub fn usual(sign: &str) -> Option<Use> {
    Some(match sign {
        "*" | "1" | "@" | "●" | "•" | "⬤" | "⚫" | "🔴" | "🔵" | "★" | "true" | "True" => {
            Use::Peg
        }
        "x" | "X" | "×" | "+" => Use::Cross,
        "o" | "O" => Use::Letter,
        "0" | "○" | "◯" | "◦" | "∘" | "⚪" | "false" | "False" => Use::Ring,
        "." | "·" | "∙" => Use::Dot,
        "-" => Use::Dash,
        "2" | "9" => Use::Digit,
        "#" | "-1" | "−1" | "⬛" | "█" => Use::Frame,
        "_" | "null" | "None" => Use::Nothing,
        _ => return None,
    })
}

/// How far people agree that, of two signs, the first is the peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Agreement {
    /// All do.
    All,
    /// Most do, but in print the dot is sometimes the peg.
    Most,
    /// Both ways round are common.
    Few,
}

/// How far people agree on `peg` for a peg and `empty` for an empty hole, or `None` if there is no
/// custom.
pub fn agreement(peg: &str, empty: &str) -> Option<Agreement> {
    use Use::*;
    Some(match (usual(peg)?, usual(empty)?) {
        _ if (peg, empty) == ("o", ".") => Agreement::All,
        (Peg, Letter | Frame) | (Peg | Cross, Ring | Dot | Dash) | (Letter, Dash) => Agreement::All,
        (Letter, Dot) => Agreement::Most,
        (Peg, Digit) => Agreement::Few,
        _ => return None,
    })
}

pub fn is_known(sign: &str) -> bool {
    usual(sign).is_some()
}

/// Whether `c` is one of the user's `symbols`, in either case, or has a usual meaning.
pub fn is_sign(c: char, symbols: &[char]) -> bool {
    symbols.iter().any(|s| s.eq_ignore_ascii_case(&c)) || is_known(c.encode_utf8(&mut [0; 4]))
}

/// Whether `field` is several signs in a row, and so is no cell of a table.
pub fn is_drawn(field: &str, symbols: &[char]) -> bool {
    field.chars().count() > 1
        && !is_known(field)
        && whole_number(field).is_none()
        && field.chars().all(|c| c == ' ' || is_sign(c, symbols))
}

/// The sign that `cell` stands for, if it is a whole number as spreadsheets and data frames write
/// them: `1.0`, `1.` or `1e+00`.
pub fn whole_number(cell: &str) -> Option<&'static str> {
    let is_decimal = cell.contains(['.', 'e', 'E']) && !cell.starts_with('.');
    let number: f64 = cell.parse().ok().filter(|_| is_decimal)?;
    ["-1", "0", "1", "2", "9"].into_iter().find(|sign| sign.parse() == Ok(number))
}

/// Reads the value of `symbols`: the signs for a peg, an empty hole, and optionally no hole.
pub fn read_symbols(word: Option<&str>) -> Result<Vec<char>> {
    let Some(word) = word else { return Ok(Vec::new()) };
    let mut signs: Vec<_> = tidy(word).chars().collect();
    let all_differ = HashSet::<_>::from_iter(&signs).len() == signs.len();
    match signs[..] {
        [peg, hole] | [peg, hole, _] if all_differ && !peg.is_whitespace() => {
            signs[1] = if hole.is_whitespace() { BLANK } else { hole };
            Ok(signs)
        }
        _ => {
            let rule = " takes two or three different signs as one word (peg, empty hole, no hole)";
            let cause = message![Term::Key("symbols"), rule, ", such as xo, not ", quoted(word)];
            Err(Error::from(cause).with_field("symbols"))
        }
    }
}

/// The choice of `symbols` with these signs, of which `none` may be `""`. `symbols` takes only single
/// characters, so there is no choice for a peg such as `true`, and a frame such as `-1` is left out.
pub fn choice(peg: &str, empty: &str, none: &str) -> Option<Choice> {
    let is_single = |sign: &str| sign.chars().count() == 1 && printable(sign) == sign;
    let named = |sign| if sign == " " { "a blank".into() } else { format!("`{sign}`") };
    let mut meaning = format!("`{peg}` is a peg and {} an empty hole", named(empty));
    let none = if is_single(none) { none } else { "" };
    if !none.is_empty() {
        meaning += &format!(", with `{none}` for no hole");
    }
    (is_single(peg) && is_single(empty))
        .then(|| Choice::new("symbols", &[peg, empty, none].concat(), &meaning))
}
