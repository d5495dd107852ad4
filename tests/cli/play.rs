//! `play`, in a pseudo-terminal whose screen is read back.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, PtyPair, PtySize, native_pty_system};

use crate::run;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const ENTER: &str = "\r";
/// Silence for this long means that the game hangs. No test waits for it and passes.
const HANG: Duration = Duration::from_secs(60);

struct Terminal {
    pty: PtyPair,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// The terminal's modes before the game.
    modes: String,
}

impl Terminal {
    /// Starts `play` on a screen of 80 by 24.
    fn play(arguments: &str, no_color: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pty.master.get_termios().unwrap());
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_pegsolve"));
        command.args(shlex::split(&format!("play {arguments}")).unwrap());
        command.env("TERM", "xterm-256color");
        command.env("NO_COLOR", no_color);
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let keys = pty.master.take_writer().unwrap();
        let mut terminal = Self { pty, child, keys, output, parser: Default::default(), modes };
        terminal.shows("l light");
        terminal
    }

    fn press(&mut self, keys: &[&str]) -> &mut Self {
        self.keys.write_all(keys.concat().as_bytes()).unwrap();
        self
    }

    /// Presses the left button on one hole of the English board and lets go of it on another.
    fn drag(&mut self, from: u16, to: u16) -> &mut Self {
        // Holes are found by the rulers. The terminal counts from 1.
        let rows: Vec<_> = self.parser.screen().rows(0, 80).collect();
        let ruler = rows.iter().find(|row| row.contains("1   2   3")).unwrap();
        let at = |label: u16| {
            let is_row = |row: &String| row.trim_start().starts_with(&format!("{}  ", label % 10));
            let column = ruler.find(&(label / 10).to_string()).unwrap();
            format!("{};{}", column + 1, rows.iter().position(is_row).unwrap() + 1)
        };
        self.press(&[&format!("\x1b[<0;{}M\x1b[<0;{}m", at(from), at(to))])
    }

    fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.pty.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Waits until the screen holds `text`.
    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        while !self.parser.screen().contents().contains(text) {
            match self.output.recv_timeout(HANG) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("no {text:?} in:\n{}", self.parser.screen().contents()),
            }
        }
        self
    }

    fn has_colour(&self) -> bool {
        let mut cells = (0..24 * 80).filter_map(|i| self.parser.screen().cell(i / 80, i % 80));
        cells.any(|cell| cell.fgcolor() != vt100::Color::Default)
    }

    /// Waits for the game to end with `status` and `words`, and checks that the terminal is as it was.
    #[track_caller]
    fn ends(&mut self, status: u32, words: &str) {
        self.shows(words);
        assert_eq!(self.child.wait().unwrap().exit_code(), status);
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.pty.master.get_termios().unwrap()), self.modes);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn a_whole_game_with_a_mistake_an_undo_a_hint_and_a_resize() {
    let mut game = Terminal::play("latin-cross", "");
    game.shows("6 pegs   at 45    ■ can still win");
    assert!(game.has_colour());
    game.press(&[ENTER]).shows("·   *   ●   ◉   ●   *   ·");
    game.press(&[UP, ENTER]).shows("5 pegs   at 47    ■ cannot win");
    game.press(&["h"]).shows("Jump 1, 45→47, lost the game");
    game.press(&["u"]).shows("6 pegs   at 45    ■ can still win");
    game.press(&["r"]).shows("5 pegs   at 47    ■ cannot win");
    game.press(&["b"]).shows("Back before jump 1");
    game.press(&[ENTER, LEFT, ENTER]).shows("5 pegs   at 25    ■ can still win");
    game.press(&["h"]).shows("Hint: 43→45");
    game.press(&[ENTER]).shows("4 pegs");
    game.drag(55, 55).drag(35, 35).shows("3 pegs");
    game.drag(25, 45).shows("2 pegs");
    game.resize(26, 14).shows("· · ·[●]· · ·").shows("2 pegs ■ can still win");
    game.press(&[RIGHT, DOWN, LEFT, UP, UP, ENTER, ENTER]).resize(80, 24).shows("A perfect game");
    let moves = "45→25, 43→45, 55→35, 25→45, 46→44";
    game.press(&["q"]).ends(0, &format!("--after '{moves}'"));
    run(&format!("hint latin-cross --after '{moves}'")).exits(0).says("The game is won");
}

#[test]
fn no_key_waits_for_the_next_after_a_resize_or_a_long_paste() {
    let mut game = Terminal::play("latin-cross --after 45-25", "");
    for _ in 0..100 {
        game.resize(81, 24).press(&["u"]).shows("6 pegs");
        game.resize(80, 24).press(&["r"]).shows("5 pegs");
    }
    game.press(&[&"ur".repeat(1000), "q"]).ends(0, "--after '45→25'");
}

#[test]
fn a_win_and_a_stuck_game_are_told_apart_without_colour() {
    let mut game = Terminal::play("--start .oo.o. --after 31-11 --ascii", "1");
    game.shows("Stuck, with 2 pegs left").shows("cannot win");
    assert!(!game.has_colour() && game.parser.screen().contents().is_ascii());
    game.press(&["n"]).shows("3 pegs");
    game.press(&["s"]).shows("You won");
    game.press(&["\x03"]).ends(130, "--after '21-41");
}

#[test]
fn a_lost_game_says_why_and_its_hints_go_on_to_the_fewest_pegs() {
    let mut game = Terminal::play("--start .o...oo.o --target 61", "1");
    game.press(&["w"]).shows("The peg on 21 can never jump or be taken.").shows("X     ·");
    game.press(&["h"]).shows("Best try: 61→81, to leave 2 pegs.");
    game.press(&[ENTER]).shows("3 pegs");
    game.press(&["h"]).shows("Best try: 91→71");
    game.press(&[ENTER]).shows("Stuck, with 2 pegs left");
}

#[test]
fn the_survivor_is_marked_and_cannot_be_taken() {
    let mut game = Terminal::play("--start oo.o. --survivor 41 --after 11-31", "1");
    game.shows("the one from 41").shows("★").shows("can still win");
    game.press(&["\t", ENTER, ENTER]).shows("You won");
    game.press(&["q"]).ends(0, "--after '11→31, 41→21'");
}

#[test]
fn keys_work_while_the_solver_is_busy() {
    let mut game = Terminal::play(&format!("{} --threads 1", crate::solve::ENDLESS), "");
    game.press(&["h"]).shows("Thinking");
    game.press(&["\t", ENTER, ENTER]).shows("64 pegs");
    game.press(&["q"]).ends(0, "--after '8:9→8:11'");
}

#[test]
fn each_signal_to_end_restores_the_terminal_and_prints_the_moves() {
    // The terminal's library gives 1 for an end by a signal.
    for (signal, status) in [("TERM", 1), ("HUP", 130), ("INT", 130), ("QUIT", 130)] {
        let mut game = Terminal::play("latin-cross --after 45-25", "");
        let kill = format!("kill -{signal} {}", game.child.process_id().unwrap());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        game.ends(status, "--after '45→25'");
    }
}

#[test]
fn a_title_cannot_send_escape_codes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.toml");
    std::fs::write(&path, "title = \"a\\u001b[31mb\"\nstart = \"oo.\"\n").unwrap();
    let mut game = Terminal::play(&format!("'{}'", path.display()), "1");
    assert!(!game.shows("a\\u{1b}[31mb").has_colour());
}

#[test]
fn without_a_terminal_it_says_so() {
    run("play").refuses("play needs a terminal");
}
