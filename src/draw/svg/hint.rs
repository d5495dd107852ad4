//! The picture of a hint.
//!
//! Each jump is an arc that bows to its left, round the peg that it takes. So no arc hides a label,
//! and two that run against each other stay apart.

use super::canvas::Panel;
use super::document;
use crate::analyse::{Advice, Verdict};
use crate::game::{Hole, Jump, Problem};
use crate::notation::{Labels, Puzzle, counted};

/// The holes lie this much farther apart than in other pictures, to leave room for the arcs.
const SPREAD: f64 = 1.7;
const RADIUS: f64 = 16.0;
/// How far an arc passes from the middle of the peg that it takes.
const BOW: f64 = 25.5;
/// The width and the height of a row of the legend.
const LEGEND: (f64, f64) = (220.0, 28.0);

/// How the jumps of one verdict are drawn. The stroke and the sign each show the verdict even without colour.
struct Look {
    name: &'static str,
    colour: &'static str,
    /// The attributes of the line.
    line: &'static str,
    /// The SVG path of the sign, centred on (0, 0).
    sign: &'static str,
}

const WINNING: Look = Look {
    name: "winning",
    colour: "#14753c",
    line: r#"stroke-width="4.5""#,
    sign: "M-4 .5l3 3l5-7",
};
const LOSING: Look = Look {
    name: "losing",
    colour: "#b3261e",
    line: r#"stroke-width="2" stroke-dasharray="7 3""#,
    sign: "M-3 -3l6 6m0-6l-6 6",
};
const UNKNOWN: Look = Look {
    name: "unknown",
    colour: "#4d4d4d",
    line: r#"stroke-width="2.5" stroke-dasharray=".1 5" stroke-linecap="round""#,
    sign: "M-2.5 -2.5a2.5 2.3 0 1 1 3.6 2.1q-1.1 .6-1.1 1.6m0 3.3v.1",
};

/// The position of `puzzle` with each legal jump marked as `advice` has it, as an SVG document. A
/// jump that the advice does not list is marked as unknown.
pub fn advice(puzzle: &Puzzle, advice: &Advice, labels: &Labels) -> String {
    let problem = &puzzle.problem;
    let look = |jump| match advice.hints.iter().find(|hint| hint.0 == jump) {
        Some((_, Verdict::Wins)) => WINNING.name,
        Some((_, Verdict::Loses)) => LOSING.name,
        _ => UNKNOWN.name,
    };
    let legal = || problem.legal_jumps().into_iter();
    let marked = [WINNING, LOSING, UNKNOWN]
        .map(|own| (legal().filter(|&jump| look(jump) == own.name).collect::<Vec<_>>(), own));
    let note = match advice.verdict {
        _ if problem.target().is_met_by(problem.start()) => "The game is won.".into(),
        Verdict::Wins => "The game can still be won.".into(),
        Verdict::Loses => "The game cannot be won from here.".into(),
        Verdict::Unknown(limit) => format!("Unknown: {limit}."),
    };
    document(puzzle, &labels.goal(problem), Some(note), &[panel(problem, &marked, labels)])
}

/// The board with the jumps of each look, and the legend under it.
fn panel(problem: &Problem, marked: &[(Vec<Jump>, Look)], labels: &Labels) -> Panel {
    let mut panel = Panel::new(problem.board());
    let point = |hole| (panel.point(hole).0 * SPREAD, panel.point(hole).1 * SPREAD);
    let mut markup = format!(r#"<g transform="scale({SPREAD})">{}</g>"#, panel.markup);
    markup
        .extend(problem.board().holes().map(|at| at_point(point(at), &hole(problem, at, labels))));
    // The winning jumps lie on top of the others, and the signs on top of all.
    let mut signs = String::new();
    for (jumps, look) in marked.iter().rev() {
        for jump in jumps {
            if !panel.has_lattice {
                let curve = panel.curve(*jump).map(|(x, y)| (x * SPREAD, y * SPREAD));
                let [from, bow, to] = curve;
                markup += &look.curve(curve);
                let top =
                    ((from.0 + 2.0 * bow.0 + to.0) / 4.0, (from.1 + 2.0 * bow.1 + to.1) / 4.0);
                signs += &at_point(top, &look.badge());
                continue;
            }
            let (over, to) = (point(jump.over), point(jump.to));
            let (dx, dy) = (to.0 - over.0, to.1 - over.1);
            let (angle, reach) = (dy.atan2(dx), dx.hypot(dy));
            markup += &at_point(over, &look.arc(angle, reach));
            signs +=
                &at_point((over.0 + BOW * angle.sin(), over.1 - BOW * angle.cos()), &look.badge());
        }
    }
    let (width, mut height) = ((panel.size.0 * SPREAD).round(), (panel.size.1 * SPREAD).round());
    let mut rows: Vec<_> = marked.iter().map(|(jumps, look)| look.legend(jumps.len())).collect();
    if problem.target().holes().is_some() {
        rows.push(legend_row(r#"<circle class="ring" cx="35" r="9"/>"#, "a hole of the target"));
    }
    if problem.survivor().is_some() {
        rows.push(legend_row(r#"<circle class="peg rimmed" cx="35" r="9"/>"#, "the survivor"));
    }
    for row in rows {
        height += LEGEND.1;
        signs += &at_point(((width - LEGEND.0) / 2.0, height), &row);
    }
    (panel.markup, panel.size) = (markup + &signs, (width, height + LEGEND.1 / 2.0));
    panel
}

/// Draws a hole or its peg with its label, centred on (0, 0).
fn hole(problem: &Problem, hole: Hole, labels: &Labels) -> String {
    let (class, ink) =
        if problem.start().contains(hole) { ("peg", "light") } else { ("hole", "faint") };
    // A label needs no escaping: it has only digits, letters, `_`, brackets, commas and colons.
    let label = labels.hole(hole);
    let (size, drop) = if label.len() > 4 { ("tiny", 3) } else { ("small", 4) };
    let ring = match problem.target().holes() {
        Some(pegs) if pegs.contains(hole) => {
            format!(r#"<circle class="ring" r="{}"/>"#, RADIUS + 2.5)
        }
        _ => String::new(),
    };
    let mark = if problem.survivor() == Some(hole) { " rimmed" } else { "" };
    format!(
        r#"{ring}<circle class="{class}{mark}" r="{RADIUS}"/><text class="{size} {ink}" y="{drop}">{label}</text>"#
    )
}

impl Look {
    /// Draws a jump over (0, 0) that lands at the distance `reach`, in the direction `angle`.
    fn arc(&self, angle: f64, reach: f64) -> String {
        // Its ends lie on the rims of the two holes, a little to the side to which it bows.
        let (end, side) = (reach - RADIUS, RADIUS / 2.0);
        let control = 2.0 * BOW - side;
        let slope = (control - side).atan2(end).to_degrees();
        let path = format!("M-{end:.1} -{side}Q0 -{control} {end:.1} -{side}");
        let arrow = self.arrow(&path, &format!("translate({end:.1} -{side}) rotate({slope:.1})"));
        format!(
            r#"<g class="{}" transform="rotate({:.1})">{arrow}</g>"#,
            self.name,
            angle.to_degrees()
        )
    }

    /// Draws a jump along the quadratic curve with this start, control point and end.
    fn curve(&self, points @ [_, bow, to]: [(f64, f64); 3]) -> String {
        let slope = (to.1 - bow.1).atan2(to.0 - bow.0).to_degrees();
        let [from, bow, to] = points.map(|(x, y)| format!("{x:.1} {y:.1}"));
        let arrow = self
            .arrow(&format!("M{from}Q{bow} {to}"), &format!("translate({to}) rotate({slope:.1})"));
        format!(r#"<g class="{}">{arrow}</g>"#, self.name)
    }

    /// A line along `path`, with a head that the transform `head` puts at its end.
    fn arrow(&self, path: &str, head: &str) -> String {
        let Self { colour, line, .. } = self;
        format!(
            r#"<path d="{path}" fill="none" stroke="{colour}" {line}/><path d="M5 0l-12 5.5v-11z" fill="{colour}" transform="{head}"/>"#
        )
    }

    /// Draws the sign on a disc, centred on (0, 0).
    fn badge(&self) -> String {
        let Self { colour, sign, .. } = self;
        let (disc, ink) =
            if self.name == WINNING.name { (*colour, "#fff") } else { ("#fff", *colour) };
        format!(
            r#"<circle r="7.5" fill="{disc}" stroke="{colour}"/><path d="{sign}" fill="none" stroke="{ink}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/>"#
        )
    }

    fn legend(&self, jumps: usize) -> String {
        let sample = self.arrow("M0 0h65", "translate(65)") + &at_point((32.0, 0.0), &self.badge());
        legend_row(&sample, &counted(jumps, &format!("{} jump", self.name)))
    }
}

fn legend_row(sample: &str, meaning: &str) -> String {
    format!(r#"{sample}<text x="84" y="5.5" style="text-anchor:start">{meaning}</text>"#)
}

fn at_point((x, y): (f64, f64), markup: &str) -> String {
    format!(r#"<g transform="translate({x:.1} {y:.1})">{markup}</g>"#)
}
