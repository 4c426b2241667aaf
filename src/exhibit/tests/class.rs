//! Result codes: what they hold, how they are found among other text, and what is made of a class's.

use super::{lessons::lesson, *};
use crate::exhibit::class::{Record, add_record_changes};

/// Worked out from `docs/lessons.md` by a separate program, for towns with the mark 5. The first has the small town
/// from 50% to 71%, a guess of 40% for 74%, and "more" for "fewer". The second has only guesses of 65% for 76%, and
/// "fewer".
const CODES: [&str; 2] = ["R730-573X-41V0-02P7", "R730-5000-6HK0-383V"];

fn read(text: &str) -> Results {
    Results::read(Quiz::of(None), text)
}

fn csv(results: &Results, script: &Script) -> Vec<String> {
    let mut out = Vec::new();
    results.write_csv(script, &mut out).unwrap();
    String::from_utf8(out).unwrap().lines().map(String::from).collect()
}

fn complaints(results: &Results) -> Vec<String> {
    results.complaints(&Script::default(), 30)
}

#[test]
fn version_1_of_the_code_reads() {
    assert_eq!(
        csv(&read(&CODES.join("\n")), &Script::default()),
        [
            "pupil,line,towns,question,scene,title,kind,guess,start,result",
            "1,1,5,1,story-town,A small town,drag,,50,71",
            "1,1,5,2,story-guess,The big city,guess,40,,74",
            "1,1,5,3,story-census,Who is a neighbour?,choice,more,,fewer",
            "2,2,5,1,story-town,A small town,drag,,,",
            "2,2,5,2,story-guess,The big city,guess,65,,76",
            "2,2,5,3,story-census,Who is a neighbour?,choice,fewer,,fewer",
        ]
    );
}

#[test]
fn a_code_holds_what_the_pupil_first_guessed_and_what_they_were_shown() {
    let mut visitor = Visitor::at("story-guess", 7);
    assert_eq!(visitor.act(Input::Turn("story-guess.dial", 35)).exhibit.result_code(), None);
    // They glimpse where it is going, and start again.
    visitor.press("run").go("story-guess");
    let alike = visitor.guess(75).figure("alike");
    visitor.go("story-town");
    let (before, after) = (visitor.help_everyone().figure("before"), visitor.figure("after"));
    for answer in ["story-census.more", "story-census.fewer"] {
        visitor.go("story-census");
        visitor.press("story-census.count").press(answer);
    }
    let rows = csv(&read(&visitor.exhibit.result_code().unwrap()), &Script::default());
    let ends = [format!("drag,,{before},{after}"), format!("guess,35,,{alike}"), "choice,more,,fewer".into()];
    assert!(rows.len() == 4 && rows[1..].iter().zip(&ends).all(|(row, end)| row.ends_with(end)), "{rows:?}");

    visitor.exhibit.forget_story();
    assert_eq!(visitor.exhibit.result_code(), None);
}

#[test]
fn any_one_slip_in_a_code_is_found_and_listed() {
    let digits: Vec<_> = CODES[0].replace('-', "").chars().collect();
    let mut slips = Vec::new();
    for at in 0..digits.len() {
        let changed = |change: &dyn Fn(&mut Vec<char>)| {
            let mut digits = digits.clone();
            change(&mut digits);
            digits
        };
        slips.extend("0123456789ABCDEFGHJKMNPQRSTVWXYZ".chars().map(|wrong| changed(&|it| it[at] = wrong)));
        slips.extend([changed(&|it| it.swap(at, at.saturating_sub(1))), changed(&|it| _ = it.remove(at))]);
    }
    for slip in slips.into_iter().filter(|slip| *slip != digits).map(String::from_iter) {
        let results = read(&slip);
        assert!(results.pupils() == 0 && complaints(&results)[0].starts_with("Line 1:"), "{slip}");
    }
}

#[test]
fn codes_are_found_among_names_which_are_not_kept() {
    let [one, two] = CODES;
    let other = Visitor::in_lesson(lesson("[guess]"), 1).guess(5).exhibit.result_code().unwrap();
    let (misread, mistyped) = (two.to_lowercase().replace('0', "O").replace('-', " "), &one[..one.len() - 1]);
    let column = format!(
        "\u{feff}\r\nTime,Name,\"Your code\"\r\n10:02,\"Rossi, Zoë\",\"{one}\"\r\n,,\r\nRafael\t{misread}\r\n\
         [10:04] Anne-Marie: mine is “{}”!\r\nRuth,I was away\r\nBo;{mistyped}\r\nCy {other}\r\n{one}, {mistyped}, {two}",
        one.replace('-', "")
    );
    let results = read(&column);
    let lines = csv(&results, &Script::default()).into_iter().skip(1).step_by(3);
    assert_eq!(
        Vec::from_iter(lines.map(|row| row.split(',').nth(1).unwrap().to_owned())),
        ["3", "5", "6", "10", "10"]
    );
    assert_eq!(
        complaints(&results),
        [
            "Lines 8, 10: the code is mistyped.",
            "Line 9: the code is from another lesson.",
            "Line 7: no code was found."
        ]
    );
    let kept = results.only_codes(&column);
    assert_eq!(kept, format!("\n\n{one}\n\n{two}\n{one}\n?\nR73?\n{other}\n{one} R73? {two}\n"));
    assert_eq!(read(&kept), results);
}

#[test]
fn lines_past_the_limit_are_said_to_be_left_out() {
    let results = read(&format!("{}\n", CODES[0]).repeat(10_005));
    assert!(results.pupils() == 10_000 && complaints(&results)[0].starts_with("Line 10001 and the rest"));
}

#[test]
fn a_class_is_shown_beside_the_truth_and_other_towns_are_noticed() {
    let ours = || lesson("[watch]\n[guess]\ntitle = =1+1\nsize = 20");
    let pupil = |guess, seed| {
        let mut visitor = Visitor::in_lesson(ours(), seed);
        let alike = visitor.go_on().guess(guess).figure("alike");
        (visitor.exhibit.result_code().unwrap() + "\n", alike)
    };
    let column: String = [30, 45, 30, 50, 100, 50].map(|guess| pupil(guess, 1).0).concat();
    let (results, mut script) = (Results::read(Quiz::of(Some(&ours())), &column), Script::default());
    ours().word(&mut script);
    let (summary, alike) = (results.summary(0, &script), pupil(0, 1).1);
    let bars = Vec::from_iter(summary.bars.iter().filter(|bar| bar.1 > 0).map(|bar| (&bar.0[..], bar.1)));
    assert_eq!(bars, [("30%", 2), ("45%", 1), ("50%", 2), ("100%", 1)]);
    assert_eq!(summary.truth.unwrap().range, [alike / 5.0; 2]);
    let words =
        format!("The middle guess was *47.5%*, and the city reached *{alike}%*. 5 of 6 guessed too low.");
    assert_eq!((summary.words, results.headline(&script)), (words, "6 pupils".into()));
    assert!(csv(&results, &script)[1].contains(",lesson-2,'=1+1,guess,30,"));

    let mixed = Results::read(Quiz::of(Some(&ours())), &(column + &pupil(30, 2).0));
    assert_eq!(mixed.headline(&script), "7 pupils, not all with the same towns");
}

#[test]
fn guesses_and_recaps_survive_storing_and_the_first_window_to_guess_wins() {
    let mut visitor = Visitor::at("story-census", 7);
    visitor.press("story-census.count").press("story-census.more").go("story-guess");
    visitor.guess(35);
    let mut other = Visitor::at("story-guess", 7);
    let mut stored = visitor.exhibit.course.records.clone();
    add_record_changes(&mut stored, &default(), &other.guess(35).exhibit.course.records);
    let mut late = Visitor::at("story-guess", 7);
    let mut with_late = stored.clone();
    add_record_changes(&mut with_late, &default(), &late.guess(90).exhibit.course.records);

    let restored = |records: &BTreeMap<String, Record>| {
        let mut exhibit = Exhibit::new(Script::default(), None);
        exhibit.course.records = serde_json::from_str(&serde_json::to_string(records).unwrap()).unwrap();
        exhibit.recall();
        exhibit
    };
    let recaps = |it: &Exhibit| Vec::from_iter(it.recaps.values().map(|recap| it.script.say(recap)));
    assert!(recaps(&restored(&stored)).len() == 2 && recaps(&restored(&stored)) == recaps(&visitor.exhibit));
    assert_eq!(restored(&with_late).result_code(), visitor.exhibit.result_code());

    add_record_changes(&mut with_late, &stored, &default());
    assert!(with_late.is_empty());
}
