//! A solution as a looping SMIL animation. A viewer that cannot animate shows the start.

use super::canvas::{Fill, PEG_RADIUS, Panel};
use crate::game::{Hole, Jump, Problem};
use crate::notation::Labels;

/// Each jump takes one beat of this many seconds.
const BEAT: f64 = 0.8;
/// The share of a beat in which the peg is moving.
const FLIGHT: f64 = 0.6;
/// The beats for which the start and the end are held.
const PAUSES: (f64, f64) = (1.5, 3.0);

/// What happens to one peg: the jumps that it makes, and the jump that takes it, each by its index in the solution.
struct Track {
    home: Hole,
    hops: Vec<(usize, Jump)>,
    taken: Option<usize>,
}

/// The board of `labels`, on which `line` is played from the start of `problem` again and again.
pub fn panel(labels: &Labels, problem: &Problem, line: &[Jump]) -> Panel {
    let mut panel = Panel::labelled(labels, |_| Fill::Empty).ringed(super::rings(problem).iter());
    let beats = PAUSES.0 + line.len() as f64 + PAUSES.1;
    // Returns the share of the whole loop that has passed when `part` of the beat of jump `index` has.
    let time = |index: usize, part: f64| (PAUSES.0 + index as f64 + part) / beats;
    let animate = |attribute: &str, frames: &[(f64, f64)]| {
        let (first, last) = (frames[0].1, frames[frames.len() - 1].1);
        let times: String = frames.iter().map(|(time, _)| format!("{time:.5};")).collect();
        let values: String = frames.iter().map(|(_, value)| format!("{value};")).collect();
        format!(
            r#"<animate attributeName="{attribute}" dur="{:.1}s" repeatCount="indefinite" keyTimes="0;{times}1" values="{first};{values}{last}"/>"#,
            beats * BEAT
        )
    };
    let mut tracks = Vec::from_iter(problem.start().iter().map(|home| track(home, line)));
    // A peg outlives those that it jumps over, so this draws it above them.
    tracks.sort_by_cached_key(|track| track.taken.unwrap_or(usize::MAX));
    let mut markup = String::new();
    for track in tracks {
        let (x, y) = panel.point(track.home);
        let class = if problem.survivor() == Some(track.home) { "peg rimmed" } else { "peg" };
        markup += &format!("\n<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"{PEG_RADIUS}\">");
        if !track.hops.is_empty() {
            let (mut xs, mut ys) = (Vec::new(), Vec::new());
            for &(index, jump) in &track.hops {
                let over = (!panel.has_lattice).then_some((FLIGHT / 2.0, jump.over));
                for (part, hole) in
                    [Some((0.0, jump.from)), over, Some((FLIGHT, jump.to))].into_iter().flatten()
                {
                    xs.push((time(index, part), panel.point(hole).0));
                    ys.push((time(index, part), panel.point(hole).1));
                }
            }
            markup += &(animate("cx", &xs) + &animate("cy", &ys));
        }
        if let Some(index) = track.taken {
            let whole = (time(index, FLIGHT / 2.0), PEG_RADIUS);
            markup += &animate("r", &[whole, (time(index, 0.9), 0.0)]);
        }
        markup += "</circle>";
    }
    panel.markup += &markup;
    panel
}

fn track(home: Hole, line: &[Jump]) -> Track {
    let (mut hops, mut hole) = (Vec::new(), home);
    for (index, &jump) in line.iter().enumerate() {
        if jump.over == hole {
            return Track { home, hops, taken: Some(index) };
        } else if jump.from == hole {
            hops.push((index, jump));
            hole = jump.to;
        }
    }
    Track { home, hops, taken: None }
}
