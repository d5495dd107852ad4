//! What keys, clicks, advice and the passing of time do to a game.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use pegsolve::analyse::{Loss, Why, WhyKind};
use pegsolve::draw::why::in_words;
use pegsolve::notation::{Labels, Puzzle};
use pegsolve::{Hole, Jump};

use super::adviser::{Adviser, Outlook, Review};
use super::game::{Game, State};
use super::grid::{Grid, Heading};
use crate::common::{Exit, Style, counted};

/// When a solution plays by itself, the board shows each jump for this long, and then the new position for as long.
const BEAT: Duration = Duration::from_millis(400);

/// What the player wants of the terminal.
pub enum Request {
    Quit(Exit),
    Suspend,
    Redraw,
}

/// A request of the player's that has to wait for the adviser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pending {
    Hint,
    /// To see why the game is lost.
    Why,
    /// To go back to the last position that could win.
    Back,
    /// To watch a solution, whose next step is due at this time.
    Watch(Instant),
}

/// A game, and all else that the screen shows.
#[derive(Debug)]
pub struct Session {
    pub game: Game,
    pub title: String,
    pub style: Style,
    pub labels: Labels,
    pub grid: Grid,
    pub cursor: Hole,
    /// The hole whose column the cursor keeps to as it moves up and down. Any other movement resets it.
    anchor: Hole,
    /// The peg that is to jump.
    pub chosen: Option<Hole>,
    /// The adviser's verdict on the present position. It is `None` while the adviser works.
    pub outlook: Option<Outlook>,
    pub pending: Option<Pending>,
    /// Whether the outlook is shown.
    pub light: bool,
    pub message: String,
    /// The reason whose holes are marked on the board, for as long as the message gives it.
    pub marked: Option<Why>,
    adviser: Adviser,
}

impl Session {
    pub fn new(puzzle: &Puzzle, style: Style, mut adviser: Adviser) -> Self {
        let labels = style.labels(puzzle.problem.board());
        let game = Game::new(puzzle.whole_game(), puzzle.played.clone());
        let pegs = game.jumps().into_iter().map(|jump| jump.from).chain(game.position().iter());
        let cursor = { pegs }.next().expect("a position has a peg");
        adviser.ask(game.played());
        Self {
            game,
            title: puzzle.heading(),
            style,
            grid: Grid::new(&labels),
            labels,
            cursor,
            anchor: cursor,
            chosen: None,
            outlook: None,
            pending: None,
            light: true,
            message: String::new(),
            marked: None,
            adviser,
        }
    }

    /// The jumps of the chosen peg.
    pub fn choices(&self) -> Vec<Jump> {
        self.game.jumps().into_iter().filter(|jump| Some(jump.from) == self.chosen).collect()
    }

    /// Carries out the pending request if its advice has come, and returns whether anything changed.
    pub fn tick(&mut self, now: Instant) -> bool {
        let (Some(pending), Some(outlook)) = (self.pending, self.outlook.clone()) else {
            return false;
        };
        match (pending, outlook) {
            (Pending::Watch(due), _) if now < due => return false,
            (_, Outlook::Loses(None, _)) => return false,
            (_, Outlook::Wins(line)) if line.is_empty() => {}
            (Pending::Watch(_), Outlook::Wins(line)) => {
                match self.chosen {
                    None => self.show(line[0]),
                    Some(_) => self.jump(line[0]),
                }
                self.pending =
                    (self.game.state() == State::Open).then_some(Pending::Watch(now + BEAT));
                return true;
            }
            (Pending::Hint, Outlook::Wins(line)) => {
                self.show(line[0]);
                self.message = format!("Hint: {}. Enter plays it.", self.labels.jump(line[0]));
            }
            (Pending::Back | Pending::Why, Outlook::Wins(_)) => {
                self.message = "Nothing is lost yet.".into()
            }
            (
                Pending::Back,
                Outlook::Loses(Some(Review { loss: Loss::At { number, .. }, .. }), _),
            ) => {
                let mistake = self.labels.jump(self.game.played()[number - 1]);
                self.go_to(number - 1);
                self.message =
                    format!("Back before jump {number}, {mistake}, which lost the game.");
            }
            (
                Pending::Back,
                Outlook::Loses(
                    Some(Review {
                        loss: Loss::Between { winnable_after: Some(jumps), .. }, ..
                    }),
                    _,
                ),
            ) => {
                self.go_to(jumps);
                self.message = "Back at the last position that is known to win.".into();
            }
            (Pending::Why, Outlook::Loses(Some(Review { why, .. }), _)) => {
                let words = in_words(&self.game.rest, &why, &self.labels);
                // The screen has no room to count by stripes.
                self.message = match why.kind {
                    WhyKind::Colouring | WhyKind::CannotEnd => {
                        format!("{} `pegsolve hint` gives the whole reason.", words[0])
                    }
                    _ => words.join(" "),
                };
                self.marked = Some(why);
            }
            (_, Outlook::Loses(Some(Review { loss, best_try, .. }), _)) => {
                self.message = loss.in_words(self.game.played(), &self.labels);
                if matches!(loss, Loss::At { .. }) {
                    self.message += " Press b to go back.";
                }
                if let Some(best) = best_try.filter(|_| pending != Pending::Back) {
                    let pegs = counted(self.game.position().len() - best.jumps.len(), "peg");
                    let jump = self.labels.jump(best.jumps[0]);
                    self.message += &format!(" Best try: {jump}, to leave {pegs}. Enter plays it.");
                    self.show(best.jumps[0]);
                }
            }
            (_, Outlook::Unknown(limit)) => self.message = format!("No answer within the {limit}."),
        }
        self.pending = None;
        true
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Request> {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        let code = key.code.as_char().map_or(key.code, |c| KeyCode::Char(c.to_ascii_lowercase()));
        let was_watching = self.interrupt();
        let played = self.game.played().len();
        match code {
            KeyCode::Char('c') if control => return Some(Request::Quit(Exit::Interrupted)),
            KeyCode::Char('d') if control => return Some(Request::Quit(Exit::Done)),
            KeyCode::Char('z') if control => return Some(Request::Suspend),
            KeyCode::Char('l') if control => return Some(Request::Redraw),
            KeyCode::Char('q') => return Some(Request::Quit(Exit::Done)),
            KeyCode::Char('s' | ' ') | KeyCode::Enter if was_watching => {}
            KeyCode::Left => self.steer((-1, 0)),
            KeyCode::Right => self.steer((1, 0)),
            KeyCode::Up => self.steer((0, -1)),
            KeyCode::Down => self.steer((0, 1)),
            KeyCode::Tab => self.cycle(false),
            KeyCode::BackTab => self.cycle(true),
            KeyCode::Enter | KeyCode::Char(' ') => self.touch(self.cursor),
            KeyCode::Esc => self.chosen.take().into_iter().for_each(|peg| self.point_at(peg)),
            KeyCode::Char('u') | KeyCode::Backspace => self.go_to(played.saturating_sub(1)),
            KeyCode::Char('r') => self.go_to(played + 1),
            KeyCode::Char('n') => self.go_to(0),
            KeyCode::Char('l') => self.light = !self.light,
            KeyCode::Char('h') => self.pending = Some(Pending::Hint),
            KeyCode::Char('w') => self.pending = Some(Pending::Why),
            KeyCode::Char('b') => self.pending = Some(Pending::Back),
            KeyCode::Char('s') => {
                (self.chosen, self.pending) = (None, Some(Pending::Watch(Instant::now())))
            }
            _ => {}
        }
        // If the advice is already in, the hint must be on the board before the next key is handled.
        self.tick(Instant::now());
        None
    }

    pub fn click(&mut self, mouse: MouseEvent) {
        let Some(hole) = self.grid.hole_at((mouse.column, mouse.row).into()) else { return };
        let is_landing = self.choices().iter().any(|jump| jump.to == hole);
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) if !self.interrupt() => self.touch(hole),
            // Releasing the button over a landing place ends a drag.
            MouseEventKind::Up(MouseButton::Left) if is_landing && self.pending.is_none() => {
                self.touch(hole)
            }
            _ => {}
        }
    }

    /// Drops the pending request and the message, and returns whether a solution was playing.
    fn interrupt(&mut self) -> bool {
        self.message.clear();
        self.marked = None;
        let was_watching = matches!(self.pending.take(), Some(Pending::Watch(_)));
        self.chosen.take_if(|_| was_watching);
        was_watching
    }

    /// Handles a click or Enter on `hole`: the chosen peg lands there, or the peg there is chosen or released.
    fn touch(&mut self, hole: Hole) {
        if let Some(&jump) = self.choices().iter().find(|jump| jump.to == hole) {
            return self.jump(jump);
        }
        self.point_at(hole);
        let before = self.chosen.take();
        match self.game.jumps().into_iter().find(|jump| jump.from == hole) {
            _ if before == Some(hole) || self.game.state() != State::Open => {}
            Some(jump) => self.show(jump),
            None if self.game.position().contains(hole) => {
                self.message = "That peg cannot jump.".into()
            }
            None if before.is_some() => self.message = "The peg cannot land there.".into(),
            None => self.message = "Choose a peg first.".into(),
        }
    }

    /// Moves the cursor: to the next hole or, with a peg chosen, to a landing place on that side.
    fn steer(&mut self, heading: Heading) {
        let Some(peg) = self.chosen else {
            self.cursor = self.grid.step(self.cursor, heading, self.anchor);
            if heading.1 == 0 {
                self.anchor = self.cursor;
            }
            return;
        };
        let mut ahead: Vec<_> = self.choices().iter().map(|jump| jump.to).collect();
        ahead.retain(|&hole| self.grid.bearing(peg, hole, heading).0 > 0);
        ahead.sort_by_key(|&hole| self.grid.bearing(peg, hole, heading).1);
        let next = ahead.iter().position(|&hole| hole == self.cursor).map_or(0, |index| index + 1);
        match ahead.get(next).or(ahead.first()) {
            Some(&hole) => self.point_at(hole),
            None => self.message = "The peg cannot jump that way. Esc lets go of it.".into(),
        }
    }

    /// Moves the cursor to the next peg that can jump, or to the chosen peg's next landing place.
    fn cycle(&mut self, backwards: bool) {
        let mut holes: Vec<_> = match self.chosen {
            Some(_) => self.choices().iter().map(|jump| jump.to).collect(),
            None => self.game.jumps().iter().map(|jump| jump.from).collect(),
        };
        // The holes are tried in reading order, starting after the cursor and wrapping around.
        let is_behind = |hole| if backwards { hole < self.cursor } else { hole <= self.cursor };
        holes.sort_by_key(|&hole| (is_behind(hole), hole));
        let next = if backwards { holes.last() } else { holes.first() };
        next.into_iter().for_each(|&hole| self.point_at(hole));
    }

    fn point_at(&mut self, hole: Hole) {
        (self.cursor, self.anchor) = (hole, hole);
    }

    /// Sets `jump` up, so that Enter plays it.
    fn show(&mut self, jump: Jump) {
        self.chosen = Some(jump.from);
        self.point_at(jump.to);
    }

    fn jump(&mut self, jump: Jump) {
        self.game.play(jump);
        self.point_at(jump.to);
        self.chosen = None;
        match &mut self.outlook {
            Some(Outlook::Wins(line)) if line.first() == Some(&jump) => _ = line.remove(0),
            _ => self.ask(),
        }
    }

    fn go_to(&mut self, played: usize) {
        let before = self.game.played().to_vec();
        self.game.go_to(played);
        self.chosen = None;
        let now = self.game.played();
        let undone = before.get(now.len()).map(|jump| jump.from);
        let redone = now.get(before.len()).map(|jump| jump.to);
        if let Some(hole) = undone.or(redone) {
            self.point_at(hole);
            self.ask();
        }
    }

    fn ask(&mut self) {
        self.outlook = None;
        self.adviser.ask(self.game.played());
    }
}
