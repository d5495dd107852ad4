//! Recognises texts that people give where a diagram is expected.

use super::boards::BOARDS;
use super::move_list::MoveList;
use super::text::{quoted, suggestion};
use super::{catalogue, network};
use crate::error::Term::Key;
use crate::error::{Error, ErrorKind, message};
use crate::game::Board;

/// A better error than `error` for `text`, which could not be read as a diagram, if it is a list of moves
/// or of holes, or a name.
pub fn diagnosed(text: &str, error: &Error) -> Option<Error> {
    if error.kind() == ErrorKind::TooLarge {
        return None;
    }
    let (text, name) = (text.trim(), quoted(text.trim()));
    // A table of signs can be parsed as moves too, but even with a typing error it has few other digits.
    let count = |digits: &str| text.chars().filter(|&c| digits.contains(c)).count();
    let has_labels = 3 * count("345678") > count("0129.-*#_");
    let cause = if Board::named("english").is_ok_and(|board| board.read_cells(text).is_ok()) {
        message![name, " lists holes; give it as ", Key("pegs"), " or ", Key("vacant")]
    } else if has_labels && MoveList::read(text).is_ok_and(|moves| !moves.written().is_empty()) {
        message![
            "this is a list of moves, not a diagram; verify it, or play it first with ",
            Key("after")
        ]
    } else if network::graph6::is_graph6(text) {
        message![name, " is graph6, not a diagram; give it as ", Key("graph")]
    } else if text.contains(['\n', '/']) {
        return None;
    } else if Board::named(text).is_ok() {
        message![name, " is the name of a board, not a diagram; give it as ", Key("board")]
    } else if catalogue::get(text).is_some() {
        message![name, " is the name of a puzzle, not a diagram; give that name alone"]
    } else if error.choices().is_empty()
        && text.chars().all(|c| c.is_alphanumeric() || " -".contains(c))
        && text.contains(|c: char| c.is_alphabetic() && !"oOxX".contains(c))
    {
        let names = catalogue::FILES.iter().map(|file| file.0).chain(BOARDS.iter().map(|it| it.0));
        let cause = " is neither a diagram nor the name of a puzzle or a board";
        return Some(
            Error::new(name + cause + &suggestion(text, names)).with_kind(ErrorKind::UnknownName),
        );
    } else {
        return None;
    };
    Some(cause.into())
}
