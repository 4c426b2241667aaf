//! Pattern files as people bring them.

use neighbours::{
    formats::{read_pattern, to_rle},
    prelude::*,
};
use proptest::{collection::vec, prelude::*};

use super::{
    naive::{any_rule, seeded},
    pattern, settings,
};

fn refusal(text: &str) -> String {
    read_pattern(text).and_then(|file| file.life_settings()).unwrap_err().to_string()
}

#[test]
fn a_glider_is_a_glider_however_it_is_written() {
    for text in [
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "\u{feff}#N Glider\r\n#C a $ and a ! in a comment\r\nx=3,y=3\r\nbo$2b\r\no$3\r\no!  and so on",
        "X = 1, Y = 99, Rule = life\r.A$2.A$3A",
        "  #Pretty\n#Really\n  b o $ 2b o $ 3o $ !",
        "bo$2bo$3o",
        "bx$2by$pqw2!",
        "#R see http://example.org/glider\n#P by Richard Guy\n#R\nbo$2bo$3o!",
        "x = 3 y = 3 rule B3/23\nbo$2bo$3o!",
        "x = 3, y = 3, h = 0, rule = B3/S23, a glider\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 1970\nbo$2bo$3o!",
        "x = 3, y = 3, rule = R1, C0, M0, S2..3, B3..3, NM by Richard Guy\nbo$2bo$3o!",
        "#r Conway's Life (the usual)\nbo$2bo$3o!",
        "#Life 1.05\n#R 23/3 c/4 spaceship\n.*\n..*\n***",
        "#r 23/3\nbob$bbo$ooo!\nx = 1, y = 1\no!",
        "x = 3, y = 3, rule = LifeHistory\nBAD$.BC$AEC!",
        "!Name: Glider\n! a comment\n.O\n..O  \nOOO\n\n",
        ".*.\n..*\n***",
        ".o.\n..o\nooo",
        "#Life 1.05\n#D a glider\n#N\n#P 1 0\n*\n.*\n#P 0 2\n***",
        "#P\n.*\n..*\n***\n",
        "#Life 1.06\n1 0\n2 1\n\n0 2\n+1\t2\n2 2\n2 2",
        "Step 0 (2x1)\nOO\n\nStep 4 (3x3)\n.O.\n..O\nOOO\n\n# The rule is B3/S23.",
    ] {
        assert_eq!(
            settings(text),
            LifeSettings::open(pattern(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])),
            "{text}"
        );
    }
}

#[test]
fn rules_and_positions_are_taken_wherever_a_format_keeps_them() {
    for text in [
        "#r 23/36\n#P -7 20\no!",
        "#R -7 20\nx=1,y=1,rule=HighLife\no!",
        "#CXRLE Pos=-7,20 Gen=99\nrule = s23b36\no!",
        "#Life 1.05\n#R 23/36\n#P -8 20\n.*",
    ] {
        let settings = settings(text);
        assert_eq!(
            (settings.rule.to_string().as_str(), settings.start),
            ("B36/S23", Some(pattern(&[(-7, 20)]))),
            "{text}"
        );
    }
}

#[test]
fn a_board_has_the_origin_in_its_middle_and_centres_a_pattern_with_no_position() {
    for (text, cell) in [
        ("#CXRLE Pos=-5,-3\nx = 1, y = 1, rule = Life:P10,7\no!", (0, 0)),
        ("#CXRLE Pos=4,3\nx = 1, y = 1, rule = Life:T10,7\no!", (9, 6)),
        ("x = 1, y = 1, rule = Life:P10,7\no!", (5, 3)),
        ("x = 10, y = 7, rule = Life:P10,7\n$2bo!", (2, 1)),
        ("x = 900, y = 900, rule = Life:P10,7\no!", (5, 3)),
    ] {
        assert_eq!(settings(text).start, Some(pattern(&[cell])), "{text}");
    }
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    for (text, cause) in [
        ("x = 3, y = 1\n\n2oz!", "line 3: 'z' in column 3 is not RLE"),
        ("x = 3, y = 1\n2o3", "line 2: the count 3 has no"),
        ("1 2o!", "line 1: '2' in column 3 starts a second count"),
        ("0o!", "count of 0"),
        ("x = three, y = 1\n3o!", "line 1: write the header"),
        ("#C\nx = 1, y = 1, rule = B2-z/S12\no!", "line 2: the rule \"B2-z/S12\": 2z is no arrangement"),
        ("x = 2, y = 1, rule = 345/2/4\nAD!", "line 2: 'D' in column 2 is a further state, 4"),
        ("x = 2, y = 1\nAB!", "line 2: 'B' in column 2 is a further state"),
        ("x = 2, y = 1, rule = LifeHistory\nAF!", "state 6"),
        ("x = 1, y = 1, rule = B03/S23\no!", "line 1: B03/S23 has birth on 0"),
        ("x = 1, y = 1, rule = Life:K8*,8*\no!", "line 1: with two twists"),
        ("x = 9, y = 1, rule = Life:T8,5\n9o!", "is 9x1 and does not fit an 8x5 world"),
        ("#CXRLE Pos=4,0\nx = 1, y = 1, rule = Life:T8\no!", "8x8 world at its position, 4,0"),
        ("#P 1 2 3\no!", "line 1: expected a position"),
        ("x = 2, y = 1\nopA!", "line 2: 'p' in column 2 is a further state"),
        (".x.\n..x\nxxx", "line 1: this is not RLE"),
        ("bob\nbbo\nooo", "line 1: this is not RLE"),
        ("x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", "line 1: the cells follow the rule"),
        ("#CXRLE Gen=-4\no!", "line 1: write the generation"),
        (".O.\n.X.", "line 2: 'X' in column 2 is not a cell"),
        ("#Life 1.06\n1 2 3", "line 2: expected a position"),
        ("#Life 1.06\n1 99999999999", "line 2: the pattern reaches past the end"),
        ("[M2] (golly 4.2)\n#R /2/3\n1 0 1 2 0", "line 3: macrocell files of more than two"),
        ("@RULE WireWorld", "rule tables"),
        ("Step 9 (5000x5000)\n# The board is too large to print.", "no rows"),
        ("#C nothing here\n", "no pattern"),
        ("1999999999o!", "more than the limit"),
        ("99999999999999999999999o!", "past the end"),
        ("2000000000$2000000000$o!", "past the end"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn words_after_a_rule_are_skipped_with_a_note() {
    let file = read_pattern("#C\nx = 1, y = 1, rule = B36/S23:T9,8 in a ring\no!").unwrap();
    assert_eq!(file.notes, ["line 2: the rule is B36/S23:T9,8, and the words after it were skipped"]);
    assert_eq!(file.life_settings().unwrap().size, Size::new(9, 8).unwrap());
    assert_eq!(settings("x = 1, y = 1, rule = B3/S2-i34q tlife\no!").cell_rule, "B3/S2-i34q".parse().ok());
}

#[test]
fn a_b0_file_draws_the_dead_cells_whenever_golly_would() {
    for (generation, rule, population) in [
        ("0", "B03/S23", 3),
        ("1", "B03/S23", 70 * 65 - 3),
        ("99999999999999999999999", "B03/S23", 70 * 65 - 3),
        ("0", "B03/S238", 70 * 65 - 3),
        ("1", "B03/S238", 70 * 65 - 3),
        ("0", "B03/S4V", 70 * 65 - 3),
        ("1", "R1,C0,M0,S2..8,B0..0,NM", 3),
    ] {
        let text = format!("#CXRLE Gen={generation}\nx = 3, y = 1, rule = {rule}:T70,65\n3o!");
        assert_eq!(settings(&text).start.unwrap().population(), population, "{text}");
    }
    assert_eq!(settings("!Rule: B03/S238:T70,65\nOOO").start.unwrap().population(), 3);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn rle_reads_back_in_lines_of_at_most_seventy(runs in vec((0..300, 0..40, 1..90), 0..60), rule in any_rule()) {
        let runs = runs.into_iter().flat_map(|(x, y, length)| (x..x + length).map(move |x| Position::new(x, y)));
        let cells: Pattern = runs.chain([Position::new(0, 0)]).collect();
        let text = to_rle(&cells, rule);
        prop_assert!(text.lines().skip(1).all(|line| line.len() <= 70));
        prop_assert_eq!(read_pattern(&text).unwrap().cells, cells);
    }

    #[test]
    fn no_text_makes_a_reader_panic(text in "(x ?= ?|y=|rule=|#P|#R|#r|#Life 1.0[56]|#CXRLE Pos=|R2,|Step |[-0-9bo$!.*OA,:TP/SBé \n]){0,24}") {
        if let Ok(file) = read_pattern(&text) {
            prop_assert!(file.life_settings().is_err() || file.life_settings().unwrap().check().is_ok());
        }
    }
}

#[test]
fn any_blank_may_stand_in_the_header_of_life_106() {
    let file = neighbours::formats::read_pattern("#life\t1.06\n-1\t0\n1\t0\n").unwrap();
    assert_eq!(file.cells.to_string(), "O.O\n");
}
