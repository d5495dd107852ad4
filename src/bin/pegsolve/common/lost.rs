//! Why a game is lost and its best try, set out for a terminal.

use pegsolve::analyse::{Why, WhyKind};
use pegsolve::draw::side_by_side;
use pegsolve::draw::why::{self, LETTERS};
use pegsolve::request::Lost;
use pegsolve::{Hole, Position, Problem};

use super::{Style, Tone, paint};

/// The columns that a line of text may fill.
const WIDTH: usize = 79;

/// The plain reason: its words, then its boards. It ends with a line break.
pub fn reason(problem: &Problem, why: &Why, style: &Style) -> String {
    let (board, start) = (problem.board(), problem.start());
    let words = why::in_words(problem, why, &style.labels(board));
    let gap = if why.stripes.is_empty() { "" } else { "\n" };
    let mut text = paint(Tone::Strong, wrapped(&words[0]).trim_end()) + "\n";
    text.extend(words[1..].iter().map(|paragraph| format!("{gap}{}", wrapped(paragraph))));
    if board.holes().any(|hole| mark(why, hole, start).is_some()) {
        let map = style.map(board, |hole| match mark(why, hole, start) {
            Some(sign) => paint(Tone::Notice, sign),
            None => style.sign(start.contains(hole)).into(),
        });
        let signs = if why.groups.len() > 1 {
            "X and Y mark the two groups"
        } else {
            "X marks these holes"
        };
        text +=
            &format!("\n{map}{signs}: a capital for a peg, a small letter for an empty hole.\n");
    }
    let striped = why.stripes.iter().zip(LETTERS).map(|(stripes, letters)| {
        style.map(board, |hole| {
            let stripe = stripes.0.iter().position(|set| set.contains(hole));
            let letter = letters[stripe.expect("each hole has a letter")].to_string();
            if start.contains(hole) { paint(Tone::Strong, &letter) } else { letter.to_lowercase() }
        })
    });
    if !why.stripes.is_empty() {
        let boards = side_by_side(&Vec::from_iter(striped));
        text += &format!(
            "\n{boards}The stripes: a capital for a peg, a small letter for an empty hole.\n"
        );
    }
    text
}

/// The sign for `hole` among `pegs`, if it is in a group that `why` points at.
pub fn mark(why: &Why, hole: Hole, pegs: Position) -> Option<&'static str> {
    let is_shown = !matches!(why.kind, WhyKind::NoJump | WhyKind::Colouring);
    let group = why.groups.iter().position(|group| is_shown && group.contains(hole))?;
    Some([["x", "X"], ["y", "Y"]][group][usize::from(pegs.contains(hole))])
}

/// An empty line and the best try with its moves, or nothing if there is none.
pub fn best_try(problem: &Problem, lost: &Lost, style: &Style) -> String {
    let Some(best) = &lost.best_try else { return String::new() };
    let moves = style.labels(problem.board()).line(&best.jumps);
    format!("\n{}\n{}", why::best_try(problem, best), wrapped(&format!("Play {moves}")))
}

/// `text` broken at spaces into lines, each with its line break.
fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n") + "\n"
}
