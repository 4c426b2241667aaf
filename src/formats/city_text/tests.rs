//! Boards worked by hand, in every form that is read or refused.

use super::*;

fn rows(text: &str, size: Option<&str>) -> String {
    read_city(text, size.map(|size| size.parse().unwrap())).unwrap().map.to_string().replace(' ', ".")
}

fn refusal(text: &str, size: Option<&str>) -> String {
    read_city(text, size.map(|size| size.parse().unwrap())).unwrap_err().to_string()
}

#[test]
fn pads_short_rows_and_keeps_blank_ones_between() {
    assert_eq!(rows("# a town\nrg.b\n\nY\n\n\n", None), "RG.B\n....\nY...\n");
}

#[test]
fn a_stated_size_settles_empty_rows_and_columns() {
    assert_eq!(rows("Step 4 (3x4)\n\nR\n", None), "...\nR..\n...\n...\n");
    assert_eq!(rows("\nR\n", Some("2x3")), "..\nR.\n..\n");
    assert_eq!(rows("Step 0 (2x1)\n", None), "..\n");
}

#[test]
fn blanks_around_an_unsized_board_are_dropped_with_a_note() {
    for text in ["\nRG\nGR\n", "RG \nGR \n"] {
        let city = read_city(text, None).unwrap();
        assert_eq!(city.map.to_string(), "RG\nGR\n");
        assert!(city.notes[0].contains("2x2"));
    }
}

#[test]
fn takes_the_last_of_several_boards_and_says_so() {
    let city = read_city("Step 0 (2x1)\nRG\n\nStep 2 (2x1)\nGR\n\n# the end\n", None).unwrap();
    assert_eq!(city.map.to_string(), "GR\n");
    assert_eq!(city.notes, ["it holds 2 boards, and the last was taken"]);
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    assert!(refusal("RG\nRX\n", None).starts_with("line 2: 'X' in column 2"));
    assert!(refusal("R\tG\n", None).starts_with("line 1: a tab in column 2"));
    assert!(refusal("RG\nRGR\n", Some("2")).starts_with("line 2: this row has 3 houses"));
    assert!(refusal("Step 1 (2x1)\nRG\nRG\n", None).starts_with("line 3: this is row 2"));
    assert!(refusal("Step 1 (2x1)\nRG\n", Some("3")).contains("2x1, but 3x3"));
    assert!(refusal("Step one\nRG\n", None).starts_with("line 1: write a title"));
    assert!(refusal("Step 0 (99999x99999)\n", None).contains("too large"));
    assert!(refusal("# nothing\n\n", None).contains("no city"));
}
