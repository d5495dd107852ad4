//! The picture of a plain reason.

use super::canvas::{Fill, PEG_RADIUS, Panel, label};
use super::{document, marks, move_fill, pegs, position};
use crate::analyse::{Stripes, Why, WhyKind};
use crate::draw::why::{LETTERS, best_try, in_words};
use crate::game::{Position, Target};
use crate::notation::{Labels, Puzzle};
use crate::outcome::Solution;

/// The colour of a peg and of an empty hole, on each of the three stripes.
const COLOURS: [[&str; 2]; 3] =
    [["#a82a45", "#fbdde3"], ["#27557f", "#d9eafa"], ["#5c5200", "#fff7a8"]];

/// Draws `why` the game of `puzzle` is lost, and the first jump of its `best` try, as an SVG document.
pub fn why(puzzle: &Puzzle, why: &Why, best: Option<&Solution>, labels: &Labels) -> String {
    let (problem, start) = (&puzzle.problem, puzzle.problem.start());
    let mut panels = position(problem, labels);
    let captions: &[&str] = match why.kind {
        WhyKind::CannotClear | WhyKind::StuckPeg | WhyKind::CannotEnd if why.holes().len() == 1 => {
            &["The peg in the gold ring never goes"]
        }
        WhyKind::CannotFill if why.holes().len() == 1 => &["The gold ring stays empty"],
        WhyKind::SurvivorCannotEnd => &["It can stand only in the gold rings"],
        WhyKind::CannotClear | WhyKind::StuckPeg | WhyKind::CannotEnd => {
            &["At least one gold ring always has a peg"]
        }
        WhyKind::CannotFill => &["At least one gold ring is always empty"],
        WhyKind::TwoGroups => &["The gold rings keep a peg,", "as do the dashed ones"],
        WhyKind::KeepsTwo => &["At least two gold rings always have a peg"],
        _ => &[],
    };
    for ((group, caption), ring) in why.groups.iter().zip(captions).zip(["shaded", "catalyst"]) {
        panels[0] = panels[0].clone().circled(ring, group.iter()).captioned(caption);
    }
    for (&stripes, letters) in why.stripes.iter().zip(LETTERS) {
        let panel = marks(striped(labels, stripes, letters, start), problem, None);
        let ringed = why.holes().iter().filter(|_| why.kind == WhyKind::CannotEnd);
        panels.push(panel.circled("shaded", ringed));
        if let Target::Pattern(end) = problem.target()
            && end.len() > 1
        {
            // One set of stripes is enough against a pattern, and its two boards show all that the plain ones do.
            panels = vec![panels.remove(2).captioned("at the start")];
            panels.push(striped(labels, stripes, letters, end).captioned("in the target"));
        }
    }
    let mut notes = in_words(problem, why, labels);
    notes[0].insert_str(0, "Impossible. ");
    if !why.stripes.is_empty() {
        notes = notes.into_iter().flat_map(|paragraph| [paragraph, String::new()]).collect();
    }
    if let Some((best, jump)) = best.and_then(|best| Some((best, best.jumps.get(..1)?))) {
        notes.push(best_try(problem, best, labels));
        let first = Panel::labelled(labels, |hole| move_fill(hole, start, jump));
        panels.push(
            first
                .with_curved_arrows(jump)
                .captioned("The best try begins")
                .captioned(&labels.line(jump)),
        );
        panels.push(pegs(labels, problem.assert_legal(&best.jumps)).captioned("and ends here"));
    }
    document(puzzle, &labels.goal(problem), notes, &panels)
}

/// The position `pegs` with each hole in the colour and the letter of its stripe, and the counts under it.
fn striped(labels: &Labels, stripes: Stripes, letters: [char; 3], pegs: Position) -> Panel {
    let mut panel = Panel::of(labels.board(), |_| (Fill::Empty, String::new()));
    for ((set, letter), colours) in stripes.0.iter().zip(letters).zip(COLOURS) {
        for hole in set.iter() {
            let ((x, y), is_empty) = (panel.point(hole), !pegs.contains(hole));
            let (colour, radius) = (colours[usize::from(is_empty)], PEG_RADIUS - 0.5);
            panel.markup += &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#);
            panel.markup +=
                &label(if is_empty { "faint" } else { "light" }, x, y + 5.5, &letter.to_string());
        }
    }
    let ([a, b, c], [x, y, z]) = (letters, stripes.counts(pegs));
    panel.captioned(&format!("Pegs: {x} {a}, {y} {b}, {z} {c}"))
}
