//! A plain reason in words, which the terminal, the pictures and the page all show.

use crate::analyse::{Stripes, Why, WhyKind};
use crate::game::{Position, Problem};
use crate::notation::{Labels, counted};
use crate::outcome::Solution;

/// The letters of the first set of stripes, and of the second.
pub const LETTERS: [[char; 3]; 2] = [['A', 'B', 'C'], ['D', 'E', 'F']];

/// Says `why` the game `problem` is lost, in paragraphs. The first is one sentence, which can stand alone.
pub fn in_words(problem: &Problem, why: &Why, labels: &Labels) -> Vec<String> {
    let (target, holes) = (problem.target(), why.holes());
    let (all, is_one) = (listed(holes, "and", labels), holes.len() == 1);
    let keeps = || match is_one {
        true => format!("The peg on {all} can never jump or be taken."),
        false => format!("The holes {all} can never all be emptied."),
    };
    let (first, second) = match why.kind {
        WhyKind::NoJump if problem.with_any_finish().legal_jumps().is_empty() => {
            return vec!["No jump is possible.".into()];
        }
        WhyKind::NoJump => return vec!["No jump is possible that spares the marked peg.".into()],
        WhyKind::TooFewPegs => (
            "There are too few pegs.".into(),
            format!(
                "The goal needs {}, and after any jump only {} will be left.",
                counted(target.pegs(), "peg"),
                problem.start().len() - 1
            ),
        ),
        WhyKind::SurvivorCannotEnd => (cannot_end(problem, labels), survivor(problem, labels)),
        WhyKind::Colouring => {
            let mut words = vec![cannot_end(problem, labels)];
            words.extend(counting(problem, &why.stripes, problem.board().full(), labels));
            let others = problem.finishing_holes() & problem.survivor_holes();
            if target.is_one_peg() && !others.is_empty() {
                let others = listed(others, "or", labels);
                words.push(format!("By such counts, a last peg could stand only on {others}."));
            }
            return words;
        }
        WhyKind::CannotClear if is_one => (keeps(), "To win, that hole must be empty.".into()),
        WhyKind::CannotClear => (
            keeps(),
            "Whatever you play, at least one of them has a peg. To win, they must all be empty."
                .into(),
        ),
        WhyKind::CannotFill if is_one => {
            (format!("No peg can ever reach {all}."), "To win, a peg must stand there.".into())
        }
        WhyKind::CannotFill => (
            format!("The holes {all} can never all be filled."),
            "Whatever you play, at least one of them is empty. To win, each must have a peg."
                .into(),
        ),
        WhyKind::StuckPeg => (
            keeps(),
            "The peg that makes the last jump stays too, so two pegs are always left.".into(),
        ),
        WhyKind::TwoGroups => {
            let [one, other] = [0, 1].map(|index| listed(why.groups[index], "or", labels));
            (
                "Two separate groups of holes each keep a peg.".into(),
                format!(
                    "Whatever you play, there is a peg on {one}, and another on {other}. \
                     So at least two pegs are always left."
                ),
            )
        }
        WhyKind::KeepsTwo => (
            format!("The holes {all} always keep two pegs between them."),
            "Whatever you play, at least two of them have a peg. To win, only one peg may be left."
                .into(),
        ),
        WhyKind::CannotEnd => {
            let step = "So the last peg would have to end there, but it cannot.";
            let counting = counting(problem, &why.stripes, holes, labels);
            return [keeps(), step.into()].into_iter().chain(counting).collect();
        }
        WhyKind::TakesSurvivor => (
            "The marked peg cannot be the last.".into(),
            "The goal can be reached, but every way to it jumps over the marked peg.".into(),
        ),
        WhyKind::NoShortReason => (
            "Every way of playing on has been ruled out.".into(),
            "No short reason was found that can be shown on the board.".into(),
        ),
    };
    vec![first, second]
}

/// Says how many pegs `best`, the [best try](crate::analyse::best_try) in `problem`, leaves.
pub fn best_try(problem: &Problem, best: &Solution, labels: &Labels) -> String {
    let pegs = problem.start().len() - best.jumps.len();
    match best.optimal {
        _ if pegs == 1 => {
            let end = problem.assert_legal(&best.jumps);
            format!("The best try leaves one peg, but on {}.", labels.holes(end))
        }
        true => format!("The best try leaves {}, the fewest possible.", counted(pegs, "peg")),
        false => {
            format!("The best try found leaves {}; fewer may be possible.", counted(pegs, "peg"))
        }
    }
}

fn cannot_end(problem: &Problem, labels: &Labels) -> String {
    let peg = if problem.survivor().is_some() { "marked" } else { "last" };
    match problem.target().holes() {
        None if problem.survivor().is_some() => "The marked peg cannot be the last.".into(),
        None => "No play can leave just one peg.".into(),
        Some(_) if !problem.target().is_one_peg() => "The pegs cannot end in this pattern.".into(),
        Some(holes) => format!("The {peg} peg cannot end on {}.", listed(holes, "or", labels)),
    }
}

fn survivor(problem: &Problem, labels: &Labels) -> String {
    let holes = listed(problem.survivor_holes(), "or", labels);
    format!("The marked peg moves two holes at a time, so it can only ever stand on {holes}.")
}

/// Counts the pegs on each set of `stripes`, to show that the game cannot end on the holes `ends`.
fn counting(
    problem: &Problem,
    stripes: &[Stripes],
    ends: Position,
    labels: &Labels,
) -> Vec<String> {
    let (start, target, mut words) = (problem.start(), problem.target(), Vec::new());
    let named = ends & target.holes().unwrap_or(ends);
    if named != ends && ends != problem.board().full() {
        words.push(format!("The goal does not allow {}.", listed(ends ^ named, "or", labels)));
    }
    let ends = named & problem.survivor_holes();
    words.extend((ends != named).then(|| survivor(problem, labels)));
    let mut needed = Vec::new();
    for (&stripes, letters @ [a, b, c]) in stripes.iter().zip(LETTERS) {
        let on_each = |[x, y, z]: [String; 3]| format!("{x} on {a}, {y} on {b} and {z} on {c}");
        let counts = |pegs| {
            let [x, y, z] = stripes.counts(pegs);
            on_each([counted(x, "peg"), y.to_string(), z.to_string()])
        };
        words.push(match needed.is_empty() {
            true => format!(
                "Letter the holes {a}, {b} and {c} in diagonal stripes, as shown. Any three holes in a line have \
                 one of each letter. So every jump changes the number of pegs on each letter by one: \
                 from odd to even, or from even to odd."
            ),
            false => format!("The same holds for the stripes {a}, {b} and {c}, which run the other way."),
        });
        let are_odd = stripes.are_odd_with(target.pegs(), start);
        let odd = Vec::from_iter((0..3).filter(|&index| are_odd[index]));
        let conclusion = match odd[..] {
            _ if !target.is_one_peg() => format!("But the pattern has {}.", counts(named)),
            [index] => {
                needed.push(letters[index]);
                format!("So the last peg must stand on {}.", letters[index])
            }
            _ => "But one peg cannot stand on all three letters.".into(),
        };
        words.push(format!(
            "Now there {} {}. It takes {} to leave {}, and then the numbers are {}. {conclusion}",
            if stripes.counts(start)[0] == 1 { "is" } else { "are" },
            counts(start),
            counted(start.len() - target.pegs(), "jump"),
            counted(target.pegs(), "peg"),
            on_each(are_odd.map(|is_odd| if is_odd { "odd" } else { "even" }.into())),
        ));
    }
    let (all, last) = (listed(ends, "and", labels), words.len() - 1);
    let which =
        if ends == problem.board().full() { "no hole".into() } else { format!("none of {all}") };
    words[last] += &match needed[..] {
        [_] if ends.len() == 1 => {
            let stripe = stripes[0].0.iter().position(|set| set.intersects(ends));
            format!(" But {all} is on {}.", LETTERS[0][stripe.expect("each hole has a letter")])
        }
        [letter] => format!(" But {which} is on {letter}."),
        [first, second] => format!(" But {which} is on both {first} and {second}."),
        _ => String::new(),
    };
    words
}

/// The labels of `holes` with `conjunction` before the last: `13, 14 and 15`.
fn listed(holes: Position, conjunction: &str, labels: &Labels) -> String {
    match holes.iter().last().filter(|_| holes.len() > 1) {
        Some(last) => {
            format!("{} {conjunction} {}", labels.holes(holes ^ last.into()), labels.hole(last))
        }
        None => labels.holes(holes),
    }
}
