//! Rulers: the numbers or letters that count the rows and columns of a drawing.

use crate::error::{Choice, Error, Result, bail};
use crate::notation::labels::has_algebraic;
use crate::notation::scheme::Notation;

/// How the rulers of a drawing name its holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "python", derive(serde::Serialize, serde::Deserialize))]
pub enum Rulers {
    None,
    /// Numbers for the columns, and rows counted from the bottom, as pegsolve draws them.
    Cells,
    /// Rows counted from the top. Any letters are those of algebraic labels.
    FromTop,
    /// Rows counted from the bottom, with letters or nothing for the columns.
    Chess,
    /// Letters that neither algebraic nor chess labels follow, such as a letter for each row.
    Other,
}

impl Rulers {
    /// The rulers whose first names, at the top left, are `column` and `row`.
    pub fn beginning(column: Option<&str>, row: Option<&str>, rows: usize) -> Self {
        let has_letters = column.is_some_and(|name| name.parse::<u32>().is_err());
        match row.map(str::parse::<usize>) {
            _ if has_letters && !matches!(column, Some("a" | "A")) => Self::Other,
            None if column.is_none() => Self::None,
            None | Some(Ok(1)) => Self::FromTop,
            Some(Ok(top)) if top == rows && column == Some("1") => Self::Cells,
            Some(Ok(top)) if top == rows => Self::Chess,
            Some(Ok(0)) if !has_letters => Self::FromTop,
            Some(_) => Self::Other,
        }
    }

    /// The notation in which to read `text` if the user has `chosen` one. A label such as `d7` must name
    /// the hole that the rulers show under that name.
    pub fn notation_for(self, text: &str, chosen: Notation) -> Result<Notation> {
        match (self, chosen) {
            _ if !has_algebraic(text) && chosen != Notation::Algebraic => Ok(chosen),
            (Self::Chess, Notation::Cells | Notation::Chess) => Ok(Notation::Chess),
            (Self::Chess, _) => {
                let choice = Choice::new("notation", "chess", "the labels do so too");
                Err(Error::question("the diagram counts its rows from the bottom", [choice]))
            }
            (Self::Other, _) => bail!(
                "the rulers of the diagram do not have `a1` at the top left or the bottom left, with \
                 a letter for each column; name the holes as cells, or remove the rulers"
            ),
            _ => Ok(chosen),
        }
    }
}

/// The name of the first column, if `line` names columns: `a b c`, `1234567`, or `0,1,2,3`.
pub fn first_column<'a>(line: &'a str, symbols: &[char]) -> Option<&'a str> {
    let mut names: Vec<_> =
        line.split(|c: char| " \t,;|\"".contains(c)).filter(|n| !n.is_empty()).collect();
    if let [word] = names[..] {
        names = word.split_inclusive(|_| true).collect();
    }
    is_count(&names, false, symbols).then(|| names[0])
}

pub fn is_ruler(line: &str, symbols: &[char]) -> bool {
    first_column(line, symbols).is_some()
}

/// Whether `names` are consecutive numbers or letters, in either direction, whose lowest is 0, 1 or
/// `a`. Since 0, 1 and 2 are signs too, numbers must reach 3 unless a ruler is `expected`. Names that
/// are all among the user's `symbols` are never a count.
pub fn is_count(names: &[&str], expected: bool, symbols: &[char]) -> bool {
    if names.iter().all(|name| name.parse().is_ok_and(|sign| symbols.contains(&sign))) {
        return false;
    }
    let value = |name: &&str| match name.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_lowercase() as u32 - 96),
        _ => name.parse().ok(),
    };
    let Some(mut values) = names.iter().map(value).collect::<Option<Vec<u32>>>() else {
        return false;
    };
    if values.first() > values.last() {
        values.reverse();
    }
    let is_letters = names.first().is_some_and(|name| name.parse::<u32>().is_err());
    let least = if expected || is_letters { 2 } else { 3 };
    values.first().is_some_and(|&first| first <= 1)
        && values.last() >= Some(&least)
        && values.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
}
