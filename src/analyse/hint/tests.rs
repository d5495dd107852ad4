use std::time::Duration;

use super::*;
use crate::game::Lattice;
use crate::testing::{self, CENTRAL, Random};

#[test]
fn hints_agree_with_a_naive_solver_along_random_games() {
    let mut random = Random::new(7);
    let (mut wins, mut losses, mut mistakes) = (0, 0, 0);
    for round in 0..1100 {
        random.has_networks = round >= 800;
        let game =
            if (400..950).contains(&round) { random.question(15) } else { random.problem(18) };
        let (winning, limits) =
            (testing::winning_marked(&game), &testing::threads([1, 2, 8][round % 3]));
        let truth = |p| if winning.contains(&p) { Verdict::Wins } else { Verdict::Loses };
        let (mut hinter, mut position, mut line) =
            (Hinter::new(&game), game.marked_start(), Vec::new());
        loop {
            // Half of the games test what the hinter remembers, and half what it finds afresh.
            if round % 2 == 0 {
                hinter = Hinter::new(&game);
            }
            let mut next = testing::steps(&game, position);
            next.sort();
            let expected: Vec<_> = next.iter().map(|&(jump, to)| (jump, truth(to))).collect();
            let advice = hinter.advise(&line, limits).unwrap();
            assert_eq!((advice.verdict, &advice.hints), (truth(position), &expected), "{game:?}");
            assert_eq!(advice.solution.is_some(), truth(position) == Verdict::Wins);
            if let Some(rest) = advice.solution {
                assert!(testing::wins(&game, &[line.clone(), rest].concat()));
                wins += next.iter().filter(|(_, to)| winning.contains(to)).count();
                losses += next.iter().filter(|(_, to)| !winning.contains(to)).count();
            }
            if next.is_empty() {
                break;
            }
            let (jump, to) = next[random.below(next.len())];
            line.push(jump);
            position = to;
        }
        if truth(position) == Verdict::Loses {
            let played = game.marked_start().along(&line);
            let first_lost = played.iter().position(|p| !winning.contains(p)).unwrap();
            match hinter.loss(&line, limits).unwrap().unwrap() {
                Loss::At { number, better } => {
                    assert_eq!(number, first_lost);
                    let before = played[number - 1];
                    assert_eq!(better.is_none(), game.target().is_met_by(before.pegs));
                    let instead = better.map(|jump| before.play(jump).unwrap());
                    assert!(instead.is_none_or(|position| winning.contains(&position)));
                    mistakes += 1;
                }
                other => assert_eq!((other, first_lost), (Loss::FromTheStart, 0)),
            }
        }
    }
    assert!(wins > 200 && losses > 200 && mistakes > 40, "{wins} {losses} {mistakes}");
}

#[test]
fn a_limit_leaves_open_what_was_not_proved() {
    let game = testing::problem(CENTRAL, "any", Lattice::Square);
    let no_time = Limits { time: Some(Duration::ZERO), ..Limits::default() };
    let (mut hinter, unknown) = (Hinter::new(&game), Verdict::Unknown(Limit::Time));
    for ask in [Hinter::advise, Hinter::advise_first] {
        let advice = ask(&mut hinter, &[], &no_time).unwrap();
        let open = advice.hints.iter().filter(|jump| jump.1 == unknown).count();
        assert_eq!((advice.verdict, open, advice.limit()), (unknown, 4, Some(Limit::Time)));
    }

    let (mut position, mut line) = (game.start(), Vec::new());
    while let Some((jump, next)) = { game.board().legal_jumps(position).next() } {
        line.push(jump);
        position = next;
    }
    let advice = hinter.advise(&line, &no_time).unwrap();
    let open = Loss::Between { winnable_after: None, lost_after: line.len(), limit: Limit::Time };
    assert_eq!((advice.verdict, advice.loss), (Verdict::Loses, Some(open)));
}

#[test]
fn a_first_hint_begins_a_solution_and_costs_no_more_than_one_solve() {
    let (mut random, mut wins) = (Random::new(9), 0);
    for game in (0..300).map(|_| random.problem(18)) {
        let [hinting, solving] = [(); 2].map(|()| testing::threads(1));
        let advice = Hinter::new(&game).advise_first(&[], &hinting).unwrap();
        crate::solve(&game, &solving);
        assert!(hinting.monitor.nodes() <= solving.monitor.nodes());
        assert_eq!((advice.solution.is_some(), advice.limit()), (testing::solvable(&game), None));
        match advice.solution.as_deref() {
            Some([]) => assert_eq!(advice.hints, []),
            Some(line) => {
                assert!(testing::wins(&game, line));
                assert_eq!(advice.hints, [(line[0], Verdict::Wins)]);
                wins += 1;
            }
            None => assert!(advice.hints.iter().all(|hint| hint.1 == Verdict::Loses)),
        }
    }
    assert!(wins > 50, "{wins}");
}

#[test]
fn a_detour_rejoins_a_known_line_only_by_legal_jumps() {
    let (mut random, mut found) = (Random::new(8), 0);
    for round in 0..500 {
        let game = if round < 300 { random.problem(18) } else { random.question(16) };
        let (winning, mut hinter) = (testing::winning_marked(&game), Hinter::new(&game));
        hinter.advise_first(&[], &testing::threads(1)).unwrap();
        for (jump, after) in testing::steps(&game, game.marked_start()) {
            if hinter.cache.known(after).is_none() && hinter.rejoins(after) {
                assert!(winning.contains(&after));
                let solution = [vec![jump], hinter.cache.solution(after)].concat();
                assert!(testing::wins(&game, &solution));
                found += 1;
            }
        }
    }
    assert!(found > 30, "{found}");
}

#[test]
fn a_solution_is_kept_whichever_of_its_jumps_is_played_next() {
    let board = crate::game::Board::named("9x9").unwrap();
    let centre = board.read_cells("55").unwrap();
    let game = Problem::new(board.clone(), board.full() ^ centre, crate::Target::Any).unwrap();
    let (mut hinter, mut played) = (Hinter::new(&game), Vec::new());
    let first = hinter.advise_first(&[], &testing::threads(1)).unwrap();
    let (mut rest, mut latest) = (first.solution.unwrap(), 0);
    let no_time = Limits { time: Some(Duration::ZERO), ..Limits::default() };
    while let Some(index) = crate::game::first_jumps(&rest).last() {
        played.push(rest[index]);
        let advice = hinter.advise_first(&played, &no_time).unwrap();
        assert_eq!(advice.verdict, Verdict::Wins, "{played:?}");
        (rest, latest) = (advice.solution.unwrap(), latest.max(index));
    }
    assert!(played.len() == 79 && latest > 16, "{latest}");
}
