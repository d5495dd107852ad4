//! Drawing a session. Every mark has a sign of its own, so none depends on colour.

use pegsolve::Hole;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::adviser::Outlook;
use super::controls::{Pending, Session};
use super::game::State;
use super::rulers;
use crate::common::{colour, counted, lost};

const KEYS: [(&str, &str); 12] = [
    ("q", "quit"),
    ("arrows", "move"),
    ("Tab", "next peg"),
    ("Enter", "choose, jump"),
    ("u", "undo"),
    ("r", "redo"),
    ("n", "restart"),
    ("h", "hint"),
    ("w", "why lost"),
    ("s", "solution"),
    ("b", "back to winnable"),
    ("l", "light"),
];

pub fn draw(session: &mut Session, frame: &mut Frame) {
    let area = frame.area();
    let keys = keys(area.width);
    // On a low screen, the list of keys and a message's second line get only the rows that the board does not need.
    let spare = area.height.saturating_sub(session.game.problem.board().size().1 as u16 + 5);
    let key_rows = (keys.len() as u16).min(spare.max(1));
    let message_rows = if spare > key_rows { 2 } else { 1 };
    let rows = [2, 0, 1, message_rows, key_rows].map(|rows| match rows {
        0 => Constraint::Fill(1),
        _ => Constraint::Length(rows),
    });
    let [heading, middle, status, message, foot] = Layout::vertical(rows).areas(area);
    let goal = session.labels.goal(&session.game.problem);
    let lines =
        [Line::styled(session.title.clone(), Style::new().bold()), format!("Leave {goal}").into()];
    frame.render_widget(Paragraph::new(lines.to_vec()).centered(), heading);
    frame.render_widget(status_line(session, area.width), status);
    let words = Paragraph::new(words(session)).centered().wrap(Wrap { trim: true });
    frame.render_widget(words, message);
    frame.render_widget(Paragraph::new(keys).centered(), foot);
    board(session, frame, middle);
}

fn board(session: &mut Session, frame: &mut Frame, area: Rect) {
    session.grid.fit(area, session.cursor);
    let (grid, buffer) = (&session.grid, frame.buffer_mut());
    let faint = if colour() { Style::new().dim() } else { Style::new() };
    for (label, (x, y)) in rulers::place(grid, &session.labels) {
        if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into())
            && area.contains((x, y).into())
        {
            buffer.set_string(x, y, label, faint);
        }
    }
    let landings: Vec<_> = session.choices().iter().map(|jump| jump.to).collect();
    for hole in session.game.problem.board().holes() {
        let (sign, style) = look(session, hole, landings.contains(&hole));
        if hole == session.cursor {
            for (side, bracket) in [(-1, "["), (1, "]")] {
                if let Some(cell) = grid.cell(hole, side) {
                    buffer[cell].set_symbol(bracket).set_style(Style::new().bold());
                }
            }
        }
        if let Some(cell) = grid.cell(hole, 0) {
            buffer[cell].set_symbol(sign).set_style(style);
        }
    }
}

fn look(session: &Session, hole: Hole, is_landing: bool) -> (&'static str, Style) {
    let (signs, pegs) = (&session.style, session.game.position());
    if let Some(sign) = session.marked.as_ref().and_then(|why| lost::mark(why, hole, pegs)) {
        return (sign, tinted(Color::Red).bold());
    }
    let in_target = session.game.problem.target().holes().is_some_and(|holes| holes.contains(hole));
    match pegs.contains(hole) {
        _ if session.chosen == Some(hole) => (signs.pick("◉", "@"), tinted(Color::Yellow).bold()),
        _ if is_landing => ("*", tinted(Color::Yellow).bold()),
        _ if session.game.rest.survivor() == Some(hole) => {
            (signs.pick("★", "S"), tinted(Color::Magenta).bold())
        }
        true if in_target => (signs.pick("◆", "O"), tinted(Color::Green)),
        false if in_target => (signs.pick("◇", "+"), tinted(Color::Green)),
        true => (signs.sign(true), tinted(Color::Cyan)),
        false => (signs.sign(false), Style::new()),
    }
}

/// Returns the line with the number of pegs, the cursor's hole, and whether the game can still be won.
fn status_line(session: &Session, width: u16) -> Line<'static> {
    let (word, tint) = match &session.outlook {
        _ if !session.light => ("light off", Color::Reset),
        Some(Outlook::Wins(line)) if line.is_empty() => ("won", Color::Green),
        Some(Outlook::Wins(_)) => ("can still win", Color::Green),
        Some(Outlook::Loses(_, check)) if check.has_passed() => ("cannot win", Color::Red),
        Some(Outlook::Loses(..)) => ("probably lost", Color::Red),
        Some(Outlook::Unknown(_)) => ("unknown", Color::Yellow),
        None => ("thinking", Color::Reset),
    };
    let (pegs, hole) =
        (counted(session.game.position().len(), "peg"), session.labels.hole(session.cursor));
    let sign = session.style.pick("■", "#");
    let line = |facts: String, word: &str| {
        Line::from(vec![facts.into(), Span::styled(format!("{sign} {word}"), tinted(tint).bold())])
    };
    // A fixed width keeps the line still as the words change.
    match line(format!("{pegs:>8}   at {hole:5} "), &format!("{word:13}")) {
        full if full.width() <= width.into() => full.centered(),
        // The window is too narrow for the full line, and centring that would cut off the number of pegs.
        _ => line(format!("{pegs} "), word),
    }
}

fn words(session: &Session) -> Line<'static> {
    let summary = session.game.summary(&session.labels);
    match (session.game.state(), session.pending) {
        _ if !session.message.is_empty() => session.message.clone().into(),
        (_, Some(Pending::Watch(_))) if matches!(session.outlook, Some(Outlook::Wins(_))) => {
            "Playing a solution. Any key stops it.".into()
        }
        (_, Some(_)) => "Thinking. You can play on meanwhile.".into(),
        (State::Open, _) => Line::default(),
        (State::Stuck, _) => {
            Line::styled(summary + " Press h to see where it was lost.", tinted(Color::Red).bold())
        }
        (State::Won | State::Perfect, _) => Line::styled(summary, tinted(Color::Green).bold()),
    }
}

/// The list of keys, in lines that fit `width`.
fn keys(width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for (key, meaning) in KEYS {
        let entry = [Span::styled(key, Style::new().bold()), format!(" {meaning}  ").into()];
        let fits =
            |line: &&mut Line| line.width() + key.len() + meaning.len() < width.min(72).into();
        match lines.last_mut().filter(fits) {
            Some(line) => line.spans.extend(entry),
            None => lines.push(entry.to_vec().into()),
        }
    }
    lines
}

fn tinted(tint: Color) -> Style {
    if colour() { Style::new().fg(tint) } else { Style::new() }
}
