//! The kiosk: waiting, starting over, and hours of random visitors.

use super::*;

#[test]
fn a_kiosk_asks_before_it_starts_over_never_stands_still_and_opens_what_was_showing() {
    let mut visitor = Visitor::at("challenge-rule", 0);
    visitor
        .act(Input::Turn("challenge-rule.least", 0))
        .act(Input::Turn("challenge-rule.most", 70))
        .press("run")
        .watch();
    let Place::Scene(challenge) = visitor.exhibit.place else { panic!() };
    visitor.exhibit.patience = Some(Duration::from_secs(90));
    visitor.exhibit.stir();
    for (seconds, countdown, stars) in [(79, None, 3), (2, Some(10), 3), (9, None, 0)] {
        visitor.exhibit.pass_time(Duration::from_secs(seconds));
        assert_eq!((visitor.exhibit.countdown(), visitor.exhibit.stars(challenge)), (countdown, stars));
    }
    assert_eq!(visitor.exhibit.scores["challenge-rule"].stars, 3);

    let picture = |exhibit: &Exhibit| Painter::new(64, default()).paint(&exhibit.page.boards[0].board_image);
    for tick in 0.. {
        let before = picture(&visitor.exhibit);
        visitor.exhibit.pass_time(TICK);
        assert_ne!(picture(&visitor.exhibit), before, "{}", visitor.words());
        if tick > 400 && visitor.exhibit.page.line.key == "attract.life" {
            break;
        }
    }
    visitor.exhibit.stir();
    assert_eq!(visitor.exhibit.page.line.key, "story-life.begin");
}

#[test]
fn the_words_of_release_1_still_load_and_every_figure_in_them_is_filled_in() {
    let script = Script::read(include_str!("../../../tests/saved/story-1.txt")).unwrap();
    let mut visitor = Visitor::at("story-meet", 0);
    (visitor.exhibit.script, visitor.exhibit.patience) = (script, Some(Duration::from_secs(15)));
    soak(&mut visitor, Duration::from_secs(3600));
}

#[test]
fn a_running_board_changes_less_than_three_times_a_second_at_any_frame_rate() {
    let mut exhibit = Visitor::at("story-life", 0).exhibit;
    [2, 3, 4].into_iter().for_each(|x| exhibit.handle(Input::Tap(Position::new(x, 3))));
    exhibit.handle(Input::Press("story-life.play"));
    (0..10_000).for_each(|_| exhibit.pass_time(Duration::from_millis(1)));
    assert_eq!(Visitor::figure_in(&exhibit.page.boards[0].caption, "step"), 28.0);
}

/// Random visitors to each scene in turn, with gaps long enough for the attract loop. Returns the places that were seen.
fn soak(visitor: &mut Visitor, time: Duration) -> Vec<Place> {
    let mut seen = Vec::new();
    for scene in (0..built_in_scenes().len()).cycle().take(time.as_secs() as usize / 120) {
        visitor.exhibit.stir();

        visitor.exhibit.go(Place::Scene(scene));
        for tick in 0..120_000 / TICK.as_millis() {
            let (page, random) = (&visitor.exhibit.page, &mut visitor.random);
            let side = page.boards.first().map_or(1, |board| board.board_image.bounds().width() as u32 + 1);
            let [from, to] =
                [(); 2].map(|()| Position::new(random.below(side) as i32, random.below(side) as i32));
            let tools = page.tray.as_ref().map_or(&[][..], |tray| &tray.cards);
            let input = match random.below(10) {
                4 => random.pick(tools).map(|card| Input::Press(card.name)),
                5 => Some(Input::Aim(Some(to))),
                0 => random.pick(&page.buttons).map(|button| Input::Press(button)),
                1 => random.pick(&page.dials).map(|dial| Input::Turn(dial.0, 5 * random.below(21))),
                2 => Some(Input::Tap(from)),
                3 => Some(Input::Carry { from, to }),
                _ => None,
            };
            if let Some(input) = input.filter(|_| tick < 150) {
                visitor.exhibit.stir();
                visitor.act(input);
            }
            visitor.exhibit.pass_time(TICK);
            visitor.check();
            seen.extend(Some(visitor.exhibit.place).filter(|place| !seen.contains(place)));
        }
        assert!(visitor.exhibit.place == Place::Attract && visitor.exhibit.finished.is_empty());
    }
    seen
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "measures the whole process, so it must run alone"]
fn a_kiosk_stays_flat_through_hours_of_random_visitors() {
    let kilobytes = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        status.split("RssAnon:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u64>().unwrap()
    };
    let hours = std::env::var("SOAK_HOURS").map_or(2, |hours| hours.parse().unwrap());
    let mut visitor = Visitor::at("story-meet", 0);
    visitor.exhibit.patience = Some(Duration::from_secs(15));
    // The ending has a door to the Planner's levels.
    let (seen, places) = (soak(&mut visitor, Duration::from_secs(3 * 3600)), [Place::Attract, Place::Levels]);
    assert!(seen.len() == built_in_scenes().len() + 2 && places.iter().all(|place| seen.contains(place)));
    let warm = kilobytes();
    soak(&mut visitor, Duration::from_secs(hours * 3600));
    println!("{warm} kB after 3 hours, and {} kB after {hours} more", kilobytes());
    assert!(kilobytes() < warm + 4096);
}
