//! The keys of JSON Lines, puzzle files and PDDL problems.

use std::collections::HashMap;

use crate::{run, run_with};

#[test]
fn each_key_states_what_its_option_does() {
    for (keys, options) in [
        (r#""start":"oo.oo.","after":"11-31""#, "--start oo.oo. --after 11-31"),
        (r#""vacant":44,"after":[["46","44"]],"target":44"#, "--after 46-44"),
        (r#""after":["46-44","65-45"]"#, "--after '46-44 65-45'"),
        (r#""board":"triangle5","vacant":[1,5],"pegs":13"#, "--board triangle5 --vacant 1,5"),
        (r#""board":"french","pegs":"35 45""#, "--board french --pegs 35,45"),
        (r#""board":"_../...","pegs":11"#, "--start _../o.."),
        (r#""start":"xxo","symbols":"xo","pegs":2,"board":"mine","vacant":"31""#, "--start oo."),
        (r#""vacant":17,"notation":"numbers""#, "--vacant 44"),
    ] {
        let line = run_with(format!("{{{keys}}}"), "show - --json").exits(0);
        assert_eq!(line.json(), run(&format!("show {options} --json")).json(), "{keys}");
    }
}

#[test]
fn a_game_that_its_moves_lost_is_not_solved() {
    let line = r#"{"vacant":"44","target":"44","after":"24-44, 54-34, 46-44, 34-54"}"#;
    assert_eq!(run_with(line, "batch - --json").exits(0).json()["verdict"], "impossible");
    run_with(line, "hint -").exits(1).says("Jump 4");
    let fewest = run_with(r#"{"start":"oo..o","fewest_pegs":true}"#, "batch - --json");
    assert_eq!(fewest.json()["pegs_left"], 2);
}

#[test]
fn a_key_that_cannot_be_honoured_is_not_dropped() {
    for (line, message) in [
        (r#"{"start":"oo.","After":"11-31"}"#, "must be written `after`"),
        (r#"{"start":"oo.","after":"31-11"}"#, "after: jump 1"),
        (r#"{"start":"oo.","vacant":"11"}"#, "`vacant` says something else"),
        (r#"{"start":"oo.","board":"french"}"#, "the board 37"),
        (r#"{"start":"oo.","Finish on":"11"}"#, "must be written `finish_on`"),
        (r#"{"board":[[1,1,0,1]]}"#, "only a shape"),
        (r#"{"board":"frnech"}"#, "did you mean `french`?"),
        (r#"{"board":"triangle5","vacancy":5}"#, "did you mean `vacant`?"),
        (r#"{"name":"lamp","after":"46-44"}"#, "there is no `start`"),
        (r#"{"strat":"oo.","after":"11-31"}"#, "did you mean `start`?"),
        (r#"{"puzzle":"lamp","after":"46-44"}"#, "there is no `start`"),
        (r#"{"start":"oo.","options":{"target":11}}"#, "`target` has no effect inside `options`"),
        (r#"{"start":"oo.","fewestPegs":true}"#, "must be written `fewest_pegs`"),
        (r#"{"start":"./oo/ooo"}"#, "--lattice triangular"),
        (r#"{"start":"oo.","graph":"path.edges"}"#, "graph: "),
    ] {
        run_with(line, "solve -").refuses(message);
    }
}

#[test]
fn another_key_that_states_the_problem_is_refused() {
    let centre = r#""__...__/__...__/......./...o.../......./__...__/__...__""#;
    for (keys, known) in [
        (r#""vacant":44,"goal":45"#, "target"),
        (r#""vacant":44,"taget":"99""#, "target"),
        (r#""vacant":44,"final":"the middle""#, "target"),
        (r#""vacant":44,"goalState":{"row":3}"#, "target"),
        (r#""vacant":44,"end_hole":"d1""#, "target"),
        (&format!(r#""vacant":44,"wanted":{centre}"#), "target"),
        (r#""vacant":44,"moves":"24-44, 99-11""#, "after"),
        (r#""vacant":44,"moves_so_far":[[24,44]]"#, "after"),
        (r#""vacant":44,"history":"24-44, 24-44""#, "after"),
        (r#""vacant":44,"steps":[{"from":24,"to":44}]"#, "after"),
        (r#""vacant":44,"target_pos":[0,0]"#, "target"),
        (r#""vacant":44,"endPos":[0,0]"#, "target"),
        (r#""board":"english","removed":"45""#, "vacant"),
        (r#""board":"english","pegList":["45","46"]"#, "pegs"),
        (r#""vacant":44,"log":["24-44","54-34"]"#, "after"),
        (r#""vacant":44,"jumps":[["24","44"]]"#, "after"),
        (r#""vacant":44,"diagonal":true"#, "lattice"),
        (r#""vacant":44,"geometry":"diagonal""#, "lattice"),
        (r#""vacant":44,"variant":"french""#, "board"),
        (r#""board":"triangle4","state":"1011111111""#, "start"),
        (r#""board":"english","empty":[13]"#, "vacant"),
        (&format!(r#""board":"english","position":{centre}"#), "start"),
    ] {
        run_with(format!("{{{keys}}}"), "solve -").refuses(&format!("did you mean `{known}`?"));
    }
}

#[test]
fn a_users_own_keys_pass_in_silence() {
    let own = r#""id":44,"author":"Bob","level":"4-1","stars":3,"moves":"13","played":"2026-12-30","lines":15,"final":true,
        "expect":{"verdict":"solved"},"solution":"4-1, 6-4","end":"2026-01-01","tags":["easy"],
        "rotation":90,"meta":{"board":"oak"},"graph":"out.png","language":"french",
        "url":"a/b/c","note":"4-1 is best","puzzle":7,"verdict":"solved","jumps":[[4,1],[6,4]]"#;
    run_with(r#"{"start":"oo.o","parent":".ooo"}"#, "solve -").exits(0);
    for stated in
        [r#""board":"triangle5""#, r#""board":"triangle5","vacant":1,"target":"any","goal":7"#]
    {
        let shown = run_with(format!("{{{stated},{own}}}"), "show - --json").exits(0);
        assert_eq!(
            (shown.json(), shown.err),
            (run("show --board triangle5 --json").json(), "".into())
        );
    }
}

#[test]
fn an_error_in_a_puzzle_file_names_its_key() {
    for (file, message) in [
        ("format = 'one'\nvacant = 44", "line 1: `format` must be the number 1"),
        ("vacant = 44\ntitle = true", "line 2: `title` must be text"),
        ("vacant = 44\nboard = french", "line 2: `board`: "),
        ("vacant = 4.4", "line 1: `vacant` must be"),
    ] {
        run_with(file, "solve -").refuses(message);
    }
}

fn pddl(domain: &str) -> String {
    let sequential = run("show lamp --format pddl").exits(0).out;
    let kept =
        sequential.lines().filter(|l| !l.contains("total-cost") && !l.contains("move-ended"));
    kept.collect::<Vec<_>>().join("\n").replace("sequential", domain)
}

#[test]
fn a_temporal_problem_gets_a_plan_whose_jumps_never_share_a_hole_at_once() {
    let problem = pddl("temporal");
    let plan = run_with(problem.clone(), "solve - --format pddl").exits(0).out;
    let (init, goal) = problem.split_once(":goal").unwrap();
    let is_peg = |section: &str, hole: &str| section.contains(&format!("(occupied {hole})"));
    // For each hole that was touched: whether it holds a peg, and from when.
    let mut state = HashMap::new();
    for action in plan.lines().filter(|line| !line.starts_with(';')) {
        let (time, rest) = action.split_once(": (jump ").unwrap();
        let (time, line) = (time.parse::<f64>().unwrap(), rest.strip_suffix(") [1.000]").unwrap());
        assert!(init.contains(&format!("(in-line {line})")));
        for (hole, needs_peg) in line.split(' ').zip([true, true, false]) {
            let before = state.insert(hole, (!needs_peg, time + 1.0));
            let (has_peg, since) = before.unwrap_or((is_peg(init, hole), -1.0));
            assert!(has_peg == needs_peg && since < time, "{action}");
        }
    }
    assert!(state.iter().all(|(hole, (has_peg, _))| *has_peg == is_peg(goal, hole)));
    assert_eq!(state.values().filter(|(has_peg, _)| *has_peg).count(), 1);
}

#[test]
fn other_pddl_domains_say_why_they_get_no_plan() {
    run_with(pddl("mine"), "solve -").exits(0);
    run_with(pddl("mine"), "solve - --format pddl").refuses("domain `pegsolitaire-mine`");
    let soft =
        pddl("netbenefit").replace("(:goal (and", "(:goal (and (preference g (free pos-0-2))");
    run_with(soft, "solve -").refuses("net-benefit");
}

#[test]
fn a_pddl_goal_on_some_holes_is_one_to_reach_or_to_clear() {
    for goal in ["--reach 33,31", "--clear 11,21"] {
        let problem = format!("--start oo./oo./oo. {goal}");
        let written = run(&format!("show {problem} --format pddl")).exits(0).out;
        assert_eq!(written.split_once(":goal").unwrap().1.matches("pos-").count(), 2);
        let mut read = run_with(written, "show - --json").exits(0).json();
        read.as_object_mut().unwrap().remove("name");
        assert_eq!(read, run(&format!("show {problem} --json")).json());
    }
}
