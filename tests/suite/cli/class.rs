//! `lesson`, `--lesson` and `class`.

use super::*;

#[test]
fn the_sample_lesson_is_printed_and_listed_and_a_wrong_one_is_refused_by_every_route() {
    let sample = stdout("lesson");
    let listing = neighbours("lesson -").write_stdin(sample.clone()).assert().success();
    assert!(
        String::from_utf8_lossy(&listing.get_output().stdout)
            .contains("\n3. Half and half (lesson-3, guess)\n")
    );

    let line = 1 + sample.lines().position(|line| line == "threshold = 50%").unwrap();
    for route in ["lesson -", "--lesson -", "--kiosk --lesson -", "-", "class codes.csv --lesson -"] {
        let refusal = neighbours(route).write_stdin(sample.replace("= 50%", "= half")).assert().code(1);
        let message = String::from_utf8_lossy(&refusal.get_output().stderr);
        assert!(message.contains(&format!("line {line}: threshold: write a share")), "{route}: {message}");
    }
    assert_refused("--lesson lesson.txt --scene story-life", 2, &["no chapter \"story-life\""]);
}

#[test]
fn a_forms_codes_give_a_histogram_and_a_table_with_no_names() {
    let text = stdout("class codes.csv");
    assert!(text.starts_with("3 pupils\n") && text.contains("\n     40%    2 ##\n"), "{text}");
    assert!(text.contains("\n     75%    0  <- It reached 74%\n"), "{text}");
    assert_eq!(stderr("class codes.csv"), "codes.csv: Line 4: the code is mistyped.\n");

    let rows = table("class codes.csv");
    let guesses = rows.iter().filter(|row| row["scene"] == "story-guess").map(|row| &row["guess"]);
    assert_eq!(
        (rows.len(), Vec::from_iter(guesses)),
        (9, ["40", "65", "40"].map(String::from).iter().collect())
    );
    assert!(!stdout("class codes.csv --format csv").contains("Ada"));
    assert_refused("class codes.csv --lesson lesson.txt", 1, &["Lines 2, 3, 5", "another lesson"]);
    assert_refused("class codes.csv --out codes.csv", 2, &["replace"]);
}
