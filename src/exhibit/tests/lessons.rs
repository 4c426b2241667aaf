//! Lessons: that the sample plays through, that settings have their effect, and that a mistake is named.

use super::*;
use crate::city::{City, CitySettings};

pub(super) fn lesson(body: &str) -> Lesson {
    Lesson::read(&format!("lesson = 1\ntitle = Ours\n{body}")).unwrap()
}

impl Visitor {
    pub(super) fn open(&mut self, lesson: Lesson, seed: u64) -> &mut Self {
        self.exhibit.open_lesson(LessonOpening { lesson: Arc::new(lesson), seed, scene: None });
        self
    }

    pub(super) fn in_lesson(lesson: Lesson, seed: u64) -> Self {
        let mut visitor = Self::at("story-meet", 0);
        visitor.open(lesson, seed).go_on();
        visitor
    }

    pub(super) fn go_on(&mut self) -> &mut Self {
        self.exhibit.go(self.exhibit.next());
        self.check();
        self
    }

    pub(super) fn help_everyone(&mut self) -> &mut Self {
        while !self.is_done() {
            let (from, to) = (self.any_house(|it| it == Some(false)), self.any_house(|it| it.is_none()));
            self.act(Input::Carry { from, to });
        }
        self
    }

    pub(super) fn guess(&mut self, guess: u32) -> &mut Self {
        self.act(Input::Turn("story-guess.dial", guess)).press("run").watch()
    }

    fn recaps(&self) -> Vec<String> {
        self.exhibit.recaps.values().map(|recap| self.exhibit.script.say(recap)).collect()
    }
}

#[test]
fn the_sample_plays_through_in_every_language_and_its_ending_recalls_each_chapter_in_order() {
    for language in crate::language::Language::ALL {
        let mut visitor = Visitor::in_lesson(Lesson::read(SAMPLE_LESSON).unwrap(), 7);
        visitor.exhibit.script.language = language;
        [0, 2, 1].into_iter().for_each(|x| _ = visitor.act(Input::Tap(Position::new(x, 0))));
        assert!(visitor.is_done() && visitor.go_on().help_everyone().words().ends_with("Did you mean to?"));
        assert!(visitor.go_on().guess(60).is_done() && visitor.go_on().guess(45).is_done());
        visitor.go_on();
        for threshold in [20, 70, 90] {
            visitor.act(Input::Turn("story-dial.dial", threshold)).press("run").watch();
        }
        assert!(visitor.is_done() && visitor.go_on().press("run").watch().is_done());
        // Golly's R-pentomino on a 50×50 torus has 127 cells at generation 100.
        assert_eq!(visitor.go_on().press("run").watch().figure("alive"), 127.0);
        assert_eq!(visitor.go_on().exhibit.script.title("challenge-mixed"), "Can you do better?");

        assert!(visitor.go_on().exhibit.page.shows_recaps && visitor.exhibit.next() == Place::Contents);
        let titles = "Our street,Half and half,Three kinds,A crowded city,A wish for variety,Five cells";
        let recaps = visitor.recaps();
        assert!(
            recaps.len() == 6
                && recaps.iter().zip(titles.split(',')).all(|(it, title)| it.starts_with(title))
        );
    }
}

#[test]
fn a_chapter_runs_the_city_that_its_settings_make() {
    let body = "size = 20x30\nthreshold = 40\nempty = 15%\nmix = 2:1:1\nedges = walls\nneighbourhood = von-neumann\n\
                order = shuffled\nwith = want-mix:limit=90%\nwith = restless\nsteps = 77";
    let mut settings = CitySettings::classic(5);
    (settings.size, settings.empty) = ("20x30".parse().unwrap(), "15%".parse().unwrap());
    (settings.mix, settings.edges) = ("2:1:1".parse().unwrap(), crate::grid::Edges::Walls);
    (settings.neighbourhood, settings.order) = ("von-neumann".parse().unwrap(), "shuffled".parse().unwrap());
    settings.rule.threshold = "40%".parse().unwrap();
    settings.behaviours = ["want-mix:limit=90%", "restless"].map(|it| it.parse().unwrap()).into();
    let mut city = City::set_up(&settings).unwrap();
    city.run(77).unwrap();

    for kind in ["guess", "watch"] {
        let mut visitor = Visitor::in_lesson(lesson(&format!("[{kind}]\n{body}")), 5);
        let last = &visitor.press("run").watch().exhibit.page.boards.last().unwrap().board_image;
        let mut houses = settings.size.positions();
        assert!(houses.all(|house| last.resident(house).map(|it| it.0) == city.houses().colour_at(house)));
        assert_eq!(visitor.figure("step"), 77.0);
    }
}

#[test]
fn every_figure_that_a_teacher_may_use_is_filled_in() {
    for section in ["[guess]", "[dial]\nsize = 10", "[drag]", "[watch]", "[watch]\npattern = glider"] {
        let words = |text: &str| {
            let refusal =
                Lesson::read(&format!("lesson = 1\ntitle = a\n{section}\n{text} = {{x}}")).unwrap_err();
            let figures = refusal.to_string().split_once("it has: ").unwrap().1.replace(", ", "} {");
            format!("\n{text} = {{{figures}}}")
        };
        let mut visitor = Visitor::in_lesson(
            lesson(&[section.into(), words("before"), words("after"), words("recap")].concat()),
            1,
        );
        if section == "[drag]" {
            visitor.help_everyone();
        }
        for threshold in [20, 70, 90] {
            visitor.act(Input::Turn("story-dial.dial", threshold)).act(Input::Press("run")).watch();
        }
        assert!(visitor.is_done() && visitor.recaps() == [visitor.words()], "{section}");
    }
}

#[test]
fn a_town_that_cannot_be_made_happy_ends_after_its_moves() {
    let mut visitor = Visitor::in_lesson(lesson("[drag]\nthreshold = 100%\nmoves = 3"), 1);
    assert!(visitor.help_everyone().figure("moves") == 3.0 && visitor.figure("unhappy") > 0.0);
}

#[test]
fn the_dials_curve_passes_through_every_try_whatever_the_settings() {
    for settings in ["neighbourhood = diamond", "with = adapting"] {
        let mut visitor = Visitor::in_lesson(lesson(&format!("[dial]\nsize = 12\nsteps = 9\n{settings}")), 1);
        for threshold in (0..=100).step_by(5) {
            visitor.act(Input::Turn("story-dial.dial", threshold)).press("run").watch();
        }
        let Some(Chart::Curve { line, tries, .. }) = &visitor.exhibit.page.chart else { panic!() };
        assert!(tries.len() == 21 && tries.iter().all(|tried| line.contains(tried)), "{settings}");
    }
}

#[test]
fn a_lesson_has_its_own_progress_and_leaves_the_storys_as_it_was() {
    let mut visitor = Visitor::at("story-guess", 3);
    visitor.guess(35);
    let state = |it: &Visitor| {
        let Exhibit { finished, chapters, scenes, script, .. } = &it.exhibit;
        (finished.clone(), chapters.clone(), scenes.len(), script.title("story-guess"), it.recaps())
    };
    let (story, ours) = (state(&visitor), || lesson("[watch]\n[story-guess]\ntitle = Ours too"));
    assert!(visitor.open(ours(), 4).exhibit.finished.is_empty() && visitor.recaps().is_empty());
    let in_lesson = state(visitor.go_on().press("run").watch().go_on().guess(80));
    assert_eq!((in_lesson.0.len(), in_lesson.1.len(), &in_lesson.3[..]), (2, 3, "Ours too"));
    visitor.exhibit.close_lesson();
    assert_eq!(state(&visitor), story);
    assert_eq!(state(visitor.open(ours(), 4)), in_lesson);
}

#[test]
fn a_kiosk_starts_a_lesson_over_with_the_same_towns_and_no_answers() {
    let mut visitor = Visitor::in_lesson(lesson("seed = 9\n[guess]"), 9);
    let town = visitor.houses(|it| it.is_none());
    visitor.guess(20).exhibit.patience = Some(Duration::from_secs(1));
    visitor.exhibit.pass_time(Duration::from_secs(1));
    assert!(visitor.exhibit.place == Place::Attract && visitor.exhibit.result_code().is_none());
    visitor.exhibit.stir();
    assert!(visitor.exhibit.page.line.key == "lesson-1.before" && visitor.houses(|it| it.is_none()) == town);
}

#[test]
fn a_lesson_as_people_type_it_reads_like_the_clean_one() {
    let typed = "\u{feff}Title=Ours\r\n LESSON = 1 \r\n\r\n[ Guess ] # first\r\n\tThreshold = “50 %”\r\n\
                 Neighborhood=Von-Neumann\u{a0}\r\nsize = 20 # small\r\nwith = Want-Mix";
    let clean =
        lesson("[guess]\nsize = 20x20\nwith = want-mix\nthreshold = 0.5\nneighbourhood = von-neumann");
    let read = Lesson::read(typed).unwrap();
    assert!(looks_like_lesson(typed) && (read.to_string(), read.key()) == (clean.to_string(), clean.key()));
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    let many = "[story-meet]\n".to_owned() + &"[watch]\nsize = 5\n".repeat(20);
    let long = format!("[guess]\nbefore = {}", "é".repeat(501));
    let large = format!("[watch]\nsize = 5\nbefore = {0}\nafter = {0}\n", "é".repeat(500)).repeat(11);
    for (body, line, cause) in [
        ("seed = -1", 3, "whole number"),
        ("size = 9", 3, "first [chapter]"),
        ("[gues]", 3, "no chapter [gues]"),
        ("[city]", 3, "no chapter [city]"),
        ("[guess", 3, "brackets"),
        ("[story-meet]\n[story-meet]", 4, "twice"),
        ("[story-guess]\nsize = 9", 4, "no settings"),
        ("[story-guess]\nbegin = {peak}", 4, "{peak}"),
        ("[guess]\nsise = 9", 4, "it has title, before"),
        ("[guess]\nsize = 9\nsize = 8", 5, "twice"),
        ("[guess]\nsize = 61", 4, "3 to 60"),
        ("[drag]\nsize = 17", 4, "3 to 16"),
        ("[guess]\nsteps = 501", 4, "1 to 500"),
        ("[guess]\nthreshold = 120%", 4, "100%"),
        ("[guess]\nedges = open", 4, "torus or walls"),
        ("[guess]\nempty = 100%", 4, "two residents"),
        ("[guess]\nsize = 4\nneighbourhood = square", 3, "torus"),
        ("[guess]\nwith = wantmix", 4, "want-mix"),
        ("[guess]\nwith = nearest, restless", 4, "line of its own"),
        ("[guess]\nwith = nearest\nwith = best", 5, "both decide"),
        ("[guess]\nthreshold = 50\nwith = varied", 4, "no effect"),
        ("[dial]\nwith = varied", 4, "dial would do nothing"),
        ("[dial]\nthreshold = 33%", 4, "steps of 5%"),
        ("[drag]\nwith = nearest", 4, "takes only"),
        (
            "[drag]\nthreshold = 0\nsize = 5\nedges = torus\nneighbourhood = square",
            3,
            "nobody here is unhappy",
        ),
        ("[drag]\nempty = 0", 4, "no house"),
        ("[watch]\npattern = glidr", 4, "neighbours patterns"),
        ("[watch]\nsize = 9\npattern = gosper-gun", 5, "fit"),
        ("[watch]\npattern = glider\nmix = 1:1", 5, "no such thing"),
        ("[guess]\nbefore = You said {guess}", 4, "{guess}"),
        ("[guess]\nbefore = Two\nlines", 5, "one line"),
        ("[guess]\ntitle = caf\u{fffd}", 4, "UTF-8"),
        (&long, 4, "room for 500"),
        (&many, 42, "20 chapters"),
        (&large, 42, "20,000 bytes"),
    ] {
        let refusal = Lesson::read(&format!("lesson = 1\ntitle = a\n{body}")).map(drop).expect_err(body);
        assert!(refusal.line() == Some(line) && refusal.to_string().contains(cause), "{body}: {refusal}");
    }
    for (text, cause) in [
        ("lesson = 2\nwhat next", "newer"),
        ("title = a\n[guess]", "lesson = 1"),
        ("lesson = 1\n[guess]", "no title"),
        ("lesson = 1\ntitle = a", "no chapter"),
    ] {
        assert!(
            looks_like_lesson(text) && Lesson::read(text).unwrap_err().to_string().contains(cause),
            "{text}"
        );
    }
}
