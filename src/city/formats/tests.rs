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
    assert!(refusal("R\u{a0}G\n", None).starts_with("line 1: the character U+00A0 in column 2"));
    assert!(refusal("RG\nRGR\n", Some("2")).starts_with("line 2: this row has 3 houses"));
    assert!(refusal("Step 1 (2x1)\nRG\nRG\n", None).starts_with("line 3: this is row 2"));
    assert!(refusal("Step 1 (2x1)\nRG\n", Some("3")).contains("2x1, but 3x3"));
    assert!(refusal("Step one\nRG\n", None).starts_with("line 1: write a title"));
    assert!(refusal("Step 0 (99999x99999)\n", None).contains("too large"));
    assert!(refusal("# nothing\n\n", None).contains("no city"));
}

/// The city that most of the forms below spell.
const TOWN: &str = "RRG.\nRRGG\n.RGG\nR.GG\n";

/// Forms of [`TOWN`], each with part of its note.
const FORMS: &[(&str, &str)] = &[
    ("R R G .\nR R G G\n. R G G\nR . G G\n", "4x4 city: houses are separated by spaces"),
    ("r r g\nr r g g\n  r g g\nr   g g\n", "spaces"),
    (" R R G  \n R R G G\n   R G G\n R   G G\n", "spaces"),
    ("  R  R  G  .\n  R  R  G  G\n  .  R  G  G\n  R  .  G  G\n", "spaces"),
    ("Step 3\nR R G .\nR R G G\n. R G G\nR . G G\n", "spaces"),
    ("R,R,G,\nR,R,G,G\n,R,G,G\nR,,G,G\n", "commas"),
    ("R,R,G\nR,R,G,G\n,R,G,G\nR,,G,G\n", "short rows, such as line 1"),
    ("R, R, G,  ,\nR, R, G, G,\n , R, G, G,\nR,  , G, G,\n", "left out"),
    ("R,R,G,\r\r\nR,R,G,G\r\r\n,R,G,G\r\r\nR,,G,G\r\r\n", "blank line after each row"),
    ("R;R;G;\nR;R;G;G\n;R;G;G\nR;;G;G\n;;;\n;;;\n", "left out"),
    ("R\tR\tG\nR\tR\tG\tG\n\tR\tG\tG\nR\t\tG\tG\n", "tabs"),
    ("\"R\",\"R\",\"G\",\"\"\n\"R\",\"R\",\"G\",\"G\"\n\" \",\"R\",\"G\",\"G\"\nR,,G,G\n", "commas"),
    ("sep=;\nR;R;G;\nR;R;G;G\n;R;G;G\nR;;G;G\n", "semicolons"),
    ("1120\n1122\n0122\n1022\n", "0 is empty; 1 is red, 2 is green"),
    ("4\n1120\n1122\n0122\n1022\n", "line 1 is its size"),
    ("4 4\n1 1 2 0\n1 1 2 2\n0 1 2 2\n1 0 2 2\n", "line 1 is its size"),
    ("4,4,,\n1,1,2,0\n1,1,2,2\n0,1,2,2\n1,0,2,2\n", "line 1 is its size"),
    ("4,4,,\n1,1,2,\n1,1,2,2\n,1,2,2\n1,,2,2\n", "line 1 is its size"),
    ("4x4\nRRG\nRRGG\n RGG\nR GG\n", "line 1 is its size"),
    ("1,1,2,0,\n1,1,2,2,\n0,1,2,2,\n1,0,2,2,\n,,,,\n", "left out"),
    (",,,,\n,1,1,2,0\n,1,1,2,2\n,0,1,2,2\n,1,0,2,2\n", "left out"),
    ("1,0;1,0;2,0;0,0\n1;1;2;2\n0;1;2;2\n1;0;2;2\n", "semicolons"),
    ("# numpy\n1.000e+00 1.000e+00 2.000e+00 0.000e+00\n1 1 2 2\n0 1 2 2\n1. 0. 2. 2.\n", "spaces"),
    (",0,1,2,3\n0,1,1,2,0\n1,1,1,2,2\n2,0,1,2,2\n3,1,0,2,2\n", "the first column numbers the rows"),
    ("0,1,2,3\nR,R,G,\nR,R,G,G\n,R,G,G\nR,,G,G\n", "line 1 numbers the columns"),
    ("[[1. 1. 2.\n  0.]\n [1. 1. 2.\n  2.]\n [0. 1. 2.\n  2.]\n [1. 0. 2.\n  2.]]\n", "brackets"),
    ("array([[1, 1, 2, 0],\n [1, 1, 2, 2],\n [0, 1, 2, 2],\n [1, 0, 2, 2]], dtype=int8)\n", "brackets"),
    ("[[1,1,2,0],[1,1,2,2],[0,1,2,2],[1,0,2,2]]", "brackets"),
    ("['R', 'R', 'G', ' ']\n['R' 'R' 'G' 'G']\n['' 'R' 'G' 'G']\n['R' ' ' 'G' 'G']\n", "brackets"),
    ("XXO\nXXOO\n XOO\nx oo\n", "X is red, O is green"),
    ("B,B,A,.\nB,B,A,A\n.,B,A,A\nB,.,A,A\n", "B is red, A is green"),
];

fn with_vacant(text: &str, mark: &str) -> Result<String, String> {
    let city = read_city_with(text, None, Some(&mark.parse().unwrap()));
    city.map(|city| city.map.to_string().replace(' ', ".")).map_err(|error| error.to_string())
}

#[test]
fn every_form_is_the_same_city_with_a_note_and_with_its_size_given() {
    for &(text, note) in FORMS {
        assert_eq!([rows(text, None), rows(text, Some("4"))], [TOWN, TOWN], "{text}");
        let notes = read_city(text, None).unwrap().notes.join("\n");
        assert!(notes.contains(note), "{text}: {notes}");
        assert!(looks_like_city(text), "{text}");
    }
    assert_eq!(read_city(TOWN, None).unwrap().notes, [""; 0]);
}

#[test]
fn a_size_with_room_for_the_spaces_makes_them_houses() {
    assert_eq!(rows("Step 0 (3x2)\nR G\nG R\n", None), "R.G\nG.R\n");
    assert_eq!(rows("R G\nG R\n", Some("4x2")), "R.G.\nG.R.\n");
    assert_eq!(rows("2 3\nR G\nG R\n", None), "R.G\nG.R\n");
    assert_eq!(rows("R  G\nG  R\n", None), "R..G\nG..R\n");
}

#[test]
fn blank_fields_at_the_edge_are_houses_if_they_make_a_square_or_the_size_says_so() {
    assert_eq!(rows("R,G,R\nG,,G\n,,\n", None), "RGR\nG.G\n...\n");
    assert_eq!(rows("R\tG\tR\nG\t\tG\n\t\t\n", None), "RGR\nG.G\n...\n");
    assert_eq!(rows("2,4\nR,G,R,\nG,,G,\n", None), "RGR.\nG.G.\n");
    assert_eq!(rows("R,G,R,\nG,,G,\n", Some("4x2")), "RGR.\nG.G.\n");
    assert_eq!(rows("R,G,R,\nG,,G,\n", Some("3x2")), "RGR\nG.G\n");
}

#[test]
fn a_first_row_of_numbers_is_not_taken_for_a_size_or_a_heading() {
    assert_eq!(rows("1,2\n2,0\n0,1\n", None), "RG\nG.\n.R\n");
    assert_eq!(rows("1,2,\n2,,1\n1,1,2\n", None), "RG.\nG.R\nRRG\n");
    assert_eq!(rows("0,1,2\n1,2,0\n2,0,1\n", None), ".RG\nRG.\nG.R\n");
    assert_eq!(rows("2,2\n2,0\n0,1\n", Some("2x3")), "GG\nG.\n.R\n");
    assert_eq!(rows("0,1,2,3\n1,1,2,0\n", Some("4x2")), ".RGB\nRRG.\n");
    assert_eq!(rows("0,1,2,3\n1,1,2,0\n", Some("4x1")), "RRG.\n");
}

#[test]
fn vacant_names_the_empty_house() {
    for (text, mark, city) in [
        ("R B O\nO R B\n", "o", "RB.\n.RB\n"),
        ("R B O\nO R B\n", ".", "RBO\nORB\n"),
        ("RGE\nERG\n", "E", "RG.\n.RG\n"),
        ("R,G,0\n0,R,G\n", "0", "RG.\n.RG\n"),
        ("R_G\n~~R\n", "_", "R.G\n~~R\n"),
        ("R_G\n__R\n", "_", "R.G\n..R\n"),
        ("X - O\n- O X\n", "-", "R.G\n.GR\n"),
        ("X None O\nNone O X\n", "None", "R.G\n.GR\n"),
        ("0 1 -1\n-1.0 1 0\n", "-1", "RG.\n.GR\n"),
        ("0 1 -1\n-1 1 0\n", "0", ".GR\nRG.\n"),
        ("0,1,2\n2,1,0\n", "2", "RG.\n.GR\n"),
        ("0,1,\n,1,0\n", ".", "RG.\n.GR\n"),
        ("[[ 0.  1. nan]\n [nan  1.  0.]]", "NaN", "RG.\n.GR\n"),
        // A mark that the file lacks settles nothing.
        ("0,1,2\n2,1,0\n", "E", ".RG\nGR.\n"),
        ("R B O\nO R B\n", "0", "line 1: 'O' in column 3 may be"),
    ] {
        let read =
            with_vacant(text, mark).unwrap_or_else(|refusal| refusal.chars().take(city.len()).collect());
        assert_eq!(read, city, "{text} with {mark}");
    }
}

#[test]
fn a_grid_that_could_be_read_two_ways_is_refused_with_the_flag_that_settles_it() {
    for (text, line, flag) in [
        ("R B R\nO R B\n", 2, "--vacant O"),
        ("X,O,E\nE,X,O\n", 1, "--vacant E"),
        ("XOE\nEXO\n", 1, "--vacant E"),
        ("R,G,E\nE,R,G\n", 1, "--vacant E"),
        ("1,2,1\n-1,1,2\n", 2, "--vacant -1"),
        ("1 0 -1\n-1 1 0\n", 1, "--vacant -1"),
        ("0,1,\n,1,0\n", 1, "--vacant 0"),
        ("X O None\nNone O X\n", 1, "--vacant None"),
        ("R,G,?\n", 1, "--vacant '?'"),
        ("R,G,R,\nG,,G,\n", 1, "--size 4x2"),
        ("2,2\n2,0\n0,1\n", 1, "--size 2x3"),
        ("0,1,2,3\n1,1,2,0\n", 1, "--size 4x2"),
    ] {
        let refusal = refusal(text, None);
        assert!(
            refusal.starts_with(&format!("line {line}: ")) && refusal.ends_with(flag),
            "{text}: {refusal}"
        );
    }
}

#[test]
fn a_full_grid_of_three_letters_is_refused_unless_all_are_colours_own() {
    for (text, start) in [
        ("M,B,F\nF,M,B\n", "line 1: one of M, B and F may be an empty house"),
        ("R,B,R\nU,R,B\n", "line 2: one of R, B and U may be an empty house"),
        ("A C D F\nF D C A\n", "line 1: one of A, C, D and F may be an empty house"),
    ] {
        let refusal = refusal(text, None);
        assert!(refusal.starts_with(start) && refusal.ends_with("add --vacant ."), "{refusal}");
    }
    assert_eq!(with_vacant("M,B,F\nF,M,B\n", "B").unwrap(), "R.G\nGR.\n");
    assert_eq!(with_vacant("R,B,R\nU,R,B\n", "U").unwrap(), "RBR\n.RB\n");
    assert_eq!(with_vacant("M,B,F\nF,M,B\n", ".").unwrap(), "RGB\nBRG\n");
    assert_eq!(rows("M,B,F\nF,.,B\n", None), "RGB\nB.G\n");
    assert_eq!(rows("R,B,Y\nY,R,B\n", None), "RBY\nYRB\n");
    assert_eq!(rows("M,F\nF,M\n", None), "RG\nGR\n");
}

#[test]
fn a_damaged_grid_is_refused_with_its_line() {
    for (text, cause) in [
        ("5\n1,1,2\n0,1,2\n", "line 1: this line gives the size 5x5, but the grid is 3x2"),
        ("3 3\nXO \nOXX\n", "line 1: this line gives the size 3x3, but the grid is 3x2"),
        ("1,1,2\n0,1\n2,2,1\n", "line 2: this row has 2 houses, but line 1 has 3"),
        ("1 1 2\n0 1 2\n\n2 2 1\n1 1 0\n", "line 4: a blank line parts"),
        ("1,1,2\n0,1.5,2\n", "line 2: \"1.5\" in column 2 is not a house"),
        ("1,1,2\n0,x,2\n", "line 2: 'X' in column 2 is not a house"),
        ("1,1,2\n0,9,2\n", "line 2: '9' in column 2 is neither"),
        ("M,90 F,10\nF,10 M,90\n", "line 1: each house is a letter and a number, as in M,90,"),
        ("x,y,colour\n0,0,R\n", "line 1: \"colour\" in column 3"),
        ("Map\nXXO\nO X\nXOO\n", "line 1: this line has letters that no other row has"),
        ("ACD \nFHIJ\n", "line 2: 'J' in column 4 is a seventh"),
        ("1,2,0\n#N/A,1,2\n", "line 2: \"#N/A\" in column 1 is not a house"),
        ("X#O\n#XO\n", "line 1: '#' in column 2 is not a house"),
        ("[[1 2 ... 1]\n [0 1 ... 2]]\n", "line 1: ... stands for houses"),
        ("[[1 2 1]\n ...\n [0 1 2]]\n", "line 2: ... stands for rows"),
        ("[[1 2 1]\n [0 1", "line 2: a bracket is not closed"),
        ("[[1 2]\n [0 1]]\n[[1 2]\n [1 0]]\n", "line 3: expected one list of rows"),
    ] {
        assert!(refusal(text, None).starts_with(cause), "{text}: {}", refusal(text, None));
    }
}

#[test]
fn life_patterns_are_not_taken_for_cities() {
    for text in [
        ".O.\n..O\nOOO\n",
        ".o\noO\n",
        ".X.\nXX.\n",
        "010\n111\n",
        "3o2bo",
        "b2o$2y$bo!",
        "x = 2, y = 1\n2x",
        "#Life 1.06\n1 0\n2 1\n",
        "#Life 1.05\n#P 1 2\n.*\n**\n",
        "Step 4 (3x2)\n.O.\nOOO\n",
        "[M2] (golly 3.3)\n",
    ] {
        assert!(!looks_like_city(text), "{text}");
    }
}

#[test]
fn land_is_read_in_every_layout() {
    for text in ["R~.\n^G_\n", "R ~ .\n^ G _\n", "1,~,0\n^,2,_\n", "X;~;\n^;O;_\n"] {
        assert_eq!(rows(text, None), "R~.\n^G_\n", "{text}");
        assert!(looks_like_city(text), "{text}");
    }
    assert!(read_city("R~.\n^G_\n", None).unwrap().notes.is_empty());
}

#[test]
fn a_sign_of_land_may_be_named_as_the_empty_house_and_a_note_says_so() {
    let text = "R_G\nGR_\n";
    assert!(read_city(text, None).unwrap().notes[0].contains("_ is outside the city, unless --vacant '_'"));
    let named = read_city_with(text, None, Some(&"_".parse().unwrap())).unwrap();
    assert_eq!(named.map.to_string(), "R G\nGR \n");
}
