//! One case of the jump counts as a claim of its own, so that the cases of a proof can be checked apart.

use super::format::Item;
use crate::game::{Board, Jump};

/// The solutions whose first `length` jumps keep all the `bounds`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountsCase {
    pub length: usize,
    /// The branches that lead to the case, from the root of the tree down.
    pub bounds: Vec<Bound>,
}

/// One side of a branch: `jump` is made at least `count` times, or fewer times than that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    pub jump: Jump,
    pub count: u8,
    pub is_least: bool,
}

/// The words for a bound that is not a least count, and for one that is.
const SIDES: [&str; 2] = ["fewer-than", "at-least"];

impl Bound {
    /// The line of a certificate's branch, with the side in place of the word `branch`.
    pub fn text(&self, board: &Board) -> String {
        let mut line = Vec::new();
        Item::Branch(self.jump, self.count)
            .write(board, &mut line)
            .expect("a vector takes any bytes");
        String::from_utf8_lossy(&line).trim_end().replacen(
            "branch",
            SIDES[usize::from(self.is_least)],
            1,
        )
    }

    /// Reads what [`text`](Self::text) writes.
    pub fn parse(text: &str, board: &Board) -> Option<Self> {
        let (side, numbers) = text.split_once(' ')?;
        let is_least = SIDES.iter().position(|&word| word == side)? == 1;
        match Item::parse(&format!("branch {numbers}"), board) {
            Ok(Item::Branch(jump, count)) => Some(Self { jump, count, is_least }),
            _ => None,
        }
    }
}

impl CountsCase {
    /// Whether every play belongs to one of `cases`, because they are the leaves of a whole tree of branches.
    pub fn cover_all(cases: &[&Self]) -> bool {
        let mut open = vec![(0, cases.to_vec())];
        while let Some((depth, below)) = open.pop() {
            let Some(first) = below.first() else { return false };
            let Some(&branch) = first.bounds.get(depth) else { continue };
            for is_least in [false, true] {
                let side = Bound { is_least, ..branch };
                let on_side = below.iter().filter(|case| case.bounds.get(depth) == Some(&side));
                open.push((depth + 1, on_side.copied().collect()));
            }
        }
        cases.iter().all(|case| case.length == cases[0].length)
    }
}
