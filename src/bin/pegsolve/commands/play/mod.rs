//! `play`: the game in a terminal.
//!
//! One thread reads the terminal and one solves. Both send to the loop here, which alone holds the
//! game and draws it, and so never waits for either.

mod adviser;
mod controls;
mod game;
mod grid;
mod rulers;
mod screen;
mod view;

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};
use pegsolve::Jump;
use pegsolve::notation::{Labels, json_line};

use self::adviser::{Adviser, Outlook};
use self::controls::{Request, Session};
use self::game::Game;
use self::screen::Screen;
use crate::common::{CommonArgs, Exit, Failure, Result, output, signals};

/// The loop sleeps for at most this long, so it notices a signal within this time.
const TICK: Duration = Duration::from_millis(50);

/// What the loop is told.
enum Message {
    Input(io::Result<Event>),
    /// The outlook after these jumps. The player may have moved on since.
    Advice(Vec<Jump>, Outlook),
}

pub fn run(args: &CommonArgs) -> Result {
    let puzzle = args.problem.read(&args.style)?;
    puzzle
        .problem
        .board()
        .require_lattice("play in a terminal")
        .map_err(|error| Failure::new(format!("{error}; the web page plays any board")))?;
    // With the puzzle on standard input, keys come from the terminal itself.
    let piped = args.problem.puzzle.as_ref().is_some_and(|path| path == "-");
    let dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if dumb || !io::stdout().is_terminal() || !(piped || io::stdin().is_terminal()) {
        return Err(Failure::new(
            "play needs a terminal; without one, try `hint` or `solve --steps`",
        ));
    }
    let (sender, messages) = mpsc::channel();
    let to_loop = sender.clone();
    let deliver = move |played, outlook| drop(to_loop.send(Message::Advice(played, outlook)));
    let adviser = Adviser::start(puzzle.whole_game(), args.limits.limits(), deliver);
    let failed = |error| Failure::at("the terminal", error);
    let mut session = Session::new(&puzzle, args.style, adviser.map_err(failed)?);
    let mut screen = Screen::enter().map_err(failed)?;
    let read = move || {
        while let Ok(()) = sender.send(Message::Input(event::read())) {}
    };
    let ended =
        thread::Builder::new().spawn(read).and_then(|_| play(&mut session, &mut screen, &messages));
    drop(screen);
    output::print(&parting_words(&session.game, &session.labels, args.style.json))?;
    ended.map_err(failed)
}

fn play(
    session: &mut Session,
    screen: &mut Screen,
    messages: &Receiver<Message>,
) -> io::Result<Exit> {
    let mut changed = true;
    while !signals::stop_flag().load(Relaxed) {
        if changed {
            screen.on_panic_print(parting_words(&session.game, &session.labels, false));
            screen.terminal.draw(|frame| view::draw(session, frame))?;
        }
        let first = messages.recv_timeout(TICK).ok();
        changed = session.tick(Instant::now()) || first.is_some();
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Advice(played, _) if played != session.game.played() => {}
                Message::Advice(_, outlook) => session.outlook = Some(outlook),
                Message::Input(event) => match event? {
                    Event::Key(key) if !key.is_release() => match session.press(key) {
                        Some(Request::Quit(exit)) => return Ok(exit),
                        Some(Request::Suspend) => screen.suspend()?,
                        Some(Request::Redraw) => screen.clear()?,
                        None => {}
                    },
                    Event::Mouse(mouse) => session.click(mouse),
                    _ => {}
                },
            }
        }
    }
    Ok(Exit::Interrupted)
}

/// How the game stands, and its moves as `--after` takes them.
fn parting_words(game: &Game, labels: &Labels, json: bool) -> String {
    if json {
        return json_line(&serde_json::json!({
            "state": game.state(),
            "jumps": labels.pairs(game.played()),
            "pegs_left": game.position().len(),
        }));
    }
    match game.played() {
        [] => format!("{}\n", game.summary(labels)),
        jumps => format!("{}\n--after '{}'\n", game.summary(labels), labels.line(jumps)),
    }
}
