//! `--svg`.

use std::fs;

use roxmltree::{Document, Node};

use crate::run_in;

/// The picture that a run with this exit status writes.
fn picture(arguments: &str, status: i32) -> String {
    let folder = tempfile::tempdir().unwrap();
    run_in(&folder, &format!("{arguments} --svg out.svg")).exits(status);
    fs::read_to_string(folder.path().join("out.svg")).unwrap()
}

fn of_class<'a>(node: Node<'a, 'a>, class: &str) -> Vec<Node<'a, 'a>> {
    node.descendants().filter(|node| node.attribute("class") == Some(class)).collect()
}

/// For each panel, how many of its elements have `class`.
fn by_panel(svg: &str, class: &str) -> Vec<usize> {
    let document = Document::parse(svg).unwrap();
    let panels = document.descendants().filter(|node| node.has_tag_name("g"));
    panels.map(|panel| of_class(panel, class).len()).collect()
}

#[test]
fn a_position_shows_its_pegs_and_its_target() {
    let cross = picture("show latin-cross", 0);
    assert_eq!(["peg", "hole", "ring"].map(|class| by_panel(&cross, class)), [[6], [27], [1]]);
    assert_eq!(by_panel(&picture("show --board triangle5 --target 7,10", 0), "peg"), [14, 2]);
}

#[test]
fn steps_have_a_panel_for_each_move_and_one_for_the_end() {
    let steps = picture("solve --start oo.o. --target 51", 0);
    let counts = ["arrow", "mover", "taken", "peg"].map(|class| by_panel(&steps, class));
    assert_eq!(counts, [[2, 0], [1, 0], [2, 0], [0, 1]]);
}

#[test]
fn the_first_and_the_last_step_have_the_labels() {
    let steps = picture("solve --start oo.o --target 21", 0);
    assert_eq!(by_panel(&steps, "small faint"), [1, 0, 3]);
}

#[test]
fn goals_are_ringed_and_the_survivor_is_followed() {
    for goal in ["--finish-on 1,7", "--reach 1,7"] {
        assert_eq!(by_panel(&picture(&format!("show --board triangle5 {goal}"), 0), "ring"), [2]);
    }
    let steps = picture("solve --start oo.o. --survivor 11", 0);
    let document = Document::parse(&steps).unwrap();
    let place = |node: &Node| node.attribute("cx").unwrap().to_owned();
    let places: Vec<_> = of_class(document.root(), "survivor").iter().map(place).collect();
    assert_eq!(places, ["28", "188"]);
    assert!(steps.contains("yellow rim"));
    let hint = picture("hint --start oo.o. --survivor 11", 0);
    // The peg, and its sample in the legend.
    assert!(hint.contains("yellow rim") && hint.matches(r#"class="peg rimmed""#).count() == 2);
    assert!(picture("solve --start ooo.o --most-pegs", 0).contains("pegs with no jump left"));
}

#[test]
fn a_class_proof_shows_its_colourings() {
    assert_eq!(by_panel(&picture("solve --board french --formal", 1), "shaded"), [0, 25, 25]);
}

#[test]
fn a_lesson_shows_the_block_the_catalyst_and_each_move() {
    let svg = picture("solve --pegs 35,34,44,54 --target 35 --teach", 0);
    // After the stage's own group come its board and three moves, and then the end's group and board.
    let counts = ["block", "catalyst", "arrow"].map(|class| by_panel(&svg, class).split_off(1));
    assert_eq!(counts, [[3, 0, 0, 0, 0, 0], [2, 0, 0, 0, 0, 0], [0, 1, 1, 1, 0, 0]]);
    assert!(svg.contains("Stage 1: 3-purge") && svg.contains("54→34"));
}

#[test]
fn an_animation_ends_with_one_peg_on_the_target() {
    let svg = picture("solve --animate", 0);
    let document = Document::parse(&svg).unwrap();
    let at_end = |peg: Node, attribute: &str| -> f64 {
        let change = peg.children().find(|c| c.attribute("attributeName") == Some(attribute));
        let Some(change) = change else {
            return peg.attribute(attribute).unwrap().parse().unwrap();
        };
        let [times, values] = ["keyTimes", "values"].map(|list| -> Vec<f64> {
            change.attribute(list).unwrap().split(';').map(|item| item.parse().unwrap()).collect()
        });
        assert!(times.is_sorted() && times.len() == values.len() && times.ends_with(&[1.0]));
        values[values.len() - 1]
    };
    let place = |peg: &Node| (at_end(*peg, "cx"), at_end(*peg, "cy"));
    let mut pegs = of_class(document.root(), "peg");
    assert_eq!(pegs.len(), 32);
    pegs.retain(|&peg| at_end(peg, "r") > 0.0);
    let centre = of_class(document.root(), "hole")[16];
    assert_eq!(pegs.iter().map(place).collect::<Vec<_>>(), [place(&centre)]);
}

#[test]
fn a_pagoda_is_drawn_with_weights_that_add_up_to_its_two_sums() {
    let svg = picture("solve --pegs 37,47,57,15,14,44,43,31,41 --target 34 --formal", 1);
    let document = Document::parse(&svg).unwrap();
    let sum = |panel: Node| {
        let weight = |text: &Node| text.text().unwrap().parse::<i32>().unwrap();
        let sum: i32 = of_class(panel, "small light").iter().map(weight).sum();
        assert!(of_class(panel, "caption")[0].text().unwrap().ends_with(&format!("weighs {sum}")));
        sum
    };
    let sums: Vec<_> = document.descendants().filter(|n| n.has_tag_name("g")).map(sum).collect();
    assert!(sums.len() == 2 && sums[0] < sums[1], "{sums:?}");
}

#[test]
fn the_triangles_survey_marks_its_finishes() {
    let mut finishes = by_panel(&picture("survey --board triangle5", 0), "good");
    finishes.sort_unstable();
    assert_eq!(finishes, [1, 4, 4, 5]);
}

#[test]
fn the_survey_of_a_position_shows_it_beside_its_finishes() {
    let svg = picture("survey latin-cross", 0);
    assert_eq!(["peg", "good"].map(|class| by_panel(&svg, class)), [[6, 0], [0, 2]]);
}

#[test]
fn a_title_cannot_add_markup() {
    let folder = tempfile::tempdir().unwrap();
    let title = r#"</title><script>&amp; ]]> \u001b[31m \uffff"#;
    let puzzle = format!("title = \"{title}\"\nstart = \"oo.\"\n");
    fs::write(folder.path().join("p.toml"), puzzle).unwrap();
    let svg = picture(&format!("solve '{}'", folder.path().join("p.toml").display()), 0);
    let document = Document::parse(&svg).unwrap();
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert!(title.text().unwrap().starts_with("</title><script>&amp; ]]> \\u{1b}"));
}

#[test]
fn nothing_is_written_without_an_answer_or_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    run_in(&folder, "solve --svg nowhere/out.svg").refuses("its folder does not exist");
    run_in(&folder, "solve --svg out.svg --time-limit 0").exits(3);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
