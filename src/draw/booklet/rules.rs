//! How to play, for someone with a wooden board.

use super::figure::figure_within;
use super::text;
use crate::draw::svg::canvas::Panel;
use crate::game::{Board, Hole, Jump, Lattice, Target};
use crate::notation::Labels;

/// The heights in millimetres of the sample jump and of the board. Together they fill the rest of the first page.
const JUMP_HEIGHT: f64 = 15.0;
const BOARD_HEIGHT: f64 = 110.0;

/// The rules for puzzles that all have this `lattice`, if there is one. If there is a `target`, they all have it, and
/// the board of `labels`.
pub fn rules(lattice: Option<Lattice>, target: Option<Target>, labels: &Labels) -> String {
    let [square, triangular, diagonal] = [
        "up, down, left or right, never diagonally",
        "left, right or along a slanting row: six directions in all",
        "up, down, left, right or diagonally",
    ];
    let directions = match lattice {
        Some(Lattice::Square) => square,
        Some(Lattice::Triangular) => triangular,
        Some(Lattice::Diagonal) => diagonal,
        Some(Lattice::None) | None => &format!(
            "as each puzzle says. <i>Square</i> is {square}. <i>Triangular</i> is {triangular}. \
             <i>Diagonal</i> is {diagonal}"
        ),
    };
    let own_goals = "you have done what the line over the puzzle asks. Where it asks you to fill or to empty \
        the rings, any pegs may be left elsewhere";
    let (goal, board) = target.map_or((own_goals.into(), String::new()), |it| goal(it, labels));
    let sample =
        labels.board().jumps().first().and_then(|&jump| sample(jump, labels)).unwrap_or_default();
    format!(
        "<h2>How to play</h2>\n<ol>\n\
         <li><b>Set up.</b> Put a peg in each hole that the puzzle shows black. Leave the white ones empty.</li>\n\
         <li><b>Jump.</b> Take a peg over one next to it, in a straight line, into the empty hole just \
         beyond. Remove the peg that it jumped over. Pegs jump {directions}.{sample}</li>\n\
         <li><b>Win.</b> You have won when {goal}. If no jump is left before that, set up again.</li>\n\
         </ol>\n<p>Every puzzle can be solved, and the answers are at the back. The later a puzzle \
         comes, the less likely it is to be won by luck.</p>\n{board}"
    )
}

/// Returns how a game with `target` is won, and a figure of the board at the end.
fn goal(target: Target, labels: &Labels) -> (String, String) {
    let rings = target.holes().unwrap_or_default();
    let goal = match rings.len() {
        0 => "one peg is left, in any hole".into(),
        1 => format!("one peg is left, and it stands in the ringed hole, {}", labels.holes(rings)),
        _ if target.pegs() == 1 => {
            "one peg is left, and it stands in one of the ringed holes".into()
        }
        pegs => format!("{pegs} pegs are left, one in each ringed hole"),
    };
    let (end, caption) = match target {
        Target::Pattern(pegs) => (pegs, "The board as it must be at the end"),
        _ => (Default::default(), "The board"),
    };
    let panel = Panel::labelled(labels, |hole| end.contains(hole).into()).ringed(rings.iter());
    let board = figure_within(&panel, BOARD_HEIGHT);
    let caption = format!("{caption}, with the labels that the answers use.");
    (goal, format!("<figure>{board}<figcaption>{caption}</figcaption></figure>\n"))
}

/// The three holes of `jump` in a row, before it and after it.
fn sample(jump: Jump, labels: &Labels) -> Option<String> {
    let row = Board::new((0..3).map(|column| (column, 0)), Lattice::Square).ok()?;
    let names = [jump.from, jump.over, jump.to].map(|hole| labels.hole(hole));
    let [before, after] = [[true, true, false], [false, false, true]].map(|pegs| {
        let look = |hole: Hole| (pegs[hole.index()].into(), names[hole.index()].clone());
        figure_within(&Panel::of(&row, look), JUMP_HEIGHT)
    });
    let written = text(&labels.jump(jump));
    Some(format!("<p class=\"sample\">The jump {written} turns {before} into {after}</p>"))
}
