//! Why a game is lost and its best try, set out for a terminal.

use pegsolve::analyse::{Why, WhyKind};
use pegsolve::draw::side_by_side;
use pegsolve::draw::why::{self, LETTERS};
use pegsolve::request::Lost;
use pegsolve::{Hole, Position, Problem};

use super::output::wrapped;
use super::{Style, Tone, paint};

/// The plain reason: its words, then its boards. It ends with a line break.
pub fn reason(problem: &Problem, why: &Why, style: &Style) -> String {
    let (board, start) = (problem.board(), problem.start());
    let words = why::in_words(problem, why, &style.labels(board));
    let heading = paint(Tone::Strong, wrapped(&words[0]).trim_end()) + "\n";
    let mut parts = Vec::from_iter(words[1..].iter().map(|paragraph| wrapped(paragraph)));
    let key = |signs| format!("{signs}: a capital for a peg, a small letter for an empty hole.\n");
    let striped = why.stripes.iter().zip(LETTERS).map(|(stripes, letters)| {
        style.map(board, |hole| {
            let stripe = stripes.0.iter().position(|set| set.contains(hole));
            let letter = letters[stripe.expect("each hole has a letter")].to_string();
            if start.contains(hole) { paint(Tone::Strong, &letter) } else { letter.to_lowercase() }
        })
    });
    // The stripes follow the paragraph that introduces them.
    if let Some(index) = words.iter().position(|paragraph| paragraph.contains("stripes")) {
        parts.insert(index, side_by_side(&Vec::from_iter(striped)) + &key("The stripes"));
    }
    if board.holes().any(|hole| mark(why, hole, start).is_some()) {
        let map = style.map(board, |hole| match mark(why, hole, start) {
            Some(sign) => paint(Tone::Notice, sign),
            None => style.sign(start.contains(hole)).into(),
        });
        let signs =
            if why.groups.len() > 1 { "X and Y mark the groups" } else { "X marks these holes" };
        parts.insert(1, map + &key(signs));
    }
    heading + &parts.join("\n")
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
    let labels = &style.labels(problem.board());
    let moves = labels.line(&best.jumps);
    format!("\n{}\n{}", why::best_try(problem, best, labels), wrapped(&format!("Play {moves}")))
}
