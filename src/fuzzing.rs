//! What must hold of any text at all. `fuzz/` searches for one that breaks it, and a test tries a few thousand.

#![allow(clippy::unwrap_used, reason = "a panic is how a finding is reported")]

use std::{
    fmt::{Debug, Display},
    path::Path,
    str::FromStr,
    sync::LazyLock,
};

use crate::{
    behaviour::{Catalogue, Choice, Extensions},
    city::{
        CITY, City, CitySettings, Mix,
        formats::{read_city, read_city_with},
    },
    exhibit::{Lesson, Quiz, Results, Script},
    formats::read_world,
    grid::{Edges, Neighbourhood, Share, Size},
    lab::{Axis, Shard},
    life::{
        BoardSnapshot, CellRule, LIFE, Life, LifeRule, SURVIVAL, SurvivalBoard,
        formats::{read_pattern, to_rle_under},
        model::Comparison,
    },
    model::{Models, Opening, Saved},
    program::{files::read_opening, with_every_model},
    text::Link,
};

/// Larger worlds are only read, or the search would spend all its time on them.
const MOST_CELLS: u64 = 20_000;

/// Gives `text` to every parser, and runs, writes and reads again whatever one accepts.
pub fn check(text: &str) {
    check_words(text);
    check_city(text);
    drop(Script::read(text));
    check_class(text);
    let Ok((opening, _)) = read_opening(text, Path::new("-"), 1, &models()) else { return };
    match (opening.clone().into_own::<CitySettings>(), opening.clone().into_own(), opening) {
        (Ok(settings), ..) if settings.board_size().area() < MOST_CELLS => {
            let mut city = City::set_up(&settings).unwrap();
            assert_eq!(read_city(&city.to_string(), None).unwrap().map, city.map());
            city.run(2).unwrap();
        }
        (_, Ok(Comparison(settings, _)), _) if settings.size.area() < MOST_CELLS => {
            let cells = settings.start.clone().unwrap_or_default();
            if cells.bounds().area() < MOST_CELLS {
                let at_origin = cells.limited_to(settings.any_rule().states());
                let at_origin = at_origin.shifted(-at_origin.bounds().top_left()).unwrap();
                assert_eq!(
                    read_pattern(&to_rle_under(&at_origin, settings.any_rule())).unwrap().cells,
                    at_origin
                );
                // A pattern at the end of the plane may have no room to grow.
                drop(Life::set_up(&settings).and_then(|mut life| life.run(2)));
            }
        }
        (.., Opening::Saved(saved)) if saved.bytes() < 50 * MOST_CELLS => check_world(&saved),
        _ => (),
    }
}

/// A command that replays a run may add the size, which must not change how its file is read.
fn check_city(text: &str) {
    for vacant in ["O", "-1", "."].map(|mark| mark.parse().ok()).into_iter().chain([None]) {
        if let Ok(city) = read_city_with(text, None, vacant.as_ref()) {
            assert_eq!(read_city_with(text, Some(city.map.size()), vacant.as_ref()).unwrap().map, city.map);
        }
    }
}

/// A lesson survives its link, and a column of codes survives losing its names.
fn check_class(text: &str) {
    if let Ok(lesson) = Lesson::read(text) {
        let address = Link::default().with_lesson(&lesson.text).unwrap().address("");
        let unpacked = Link::read(&address).unwrap().take_lesson().unwrap().unwrap();
        assert_eq!(Lesson::read(&unpacked).unwrap(), lesson);
    }
    let results = Results::read(Quiz::of(None), text);
    assert_eq!(Results::read(Quiz::of(None), &results.only_codes(text)), results);
    results.write_text(&Script::default(), &mut std::io::sink()).unwrap();
    results.write_csv(&Script::default(), &mut std::io::sink()).unwrap();
}

fn check_words(text: &str) {
    fn reads_back<T: FromStr<Err: Debug> + Display + PartialEq + Debug>(text: &str) {
        if let Ok(value) = text.parse::<T>() {
            assert_eq!(value.to_string().parse::<T>().unwrap(), value);
        }
    }
    static CATALOGUE: LazyLock<Catalogue> =
        LazyLock::new(|| with_every_model(Extensions::default()).catalogue(CITY).clone());

    for check in [
        reads_back::<LifeRule>,
        reads_back::<CellRule>,
        reads_back::<Size>,
        reads_back::<Mix>,
        reads_back::<Edges>,
        reads_back::<Neighbourhood>,
    ] {
        check(text);
    }
    if let Ok(share) = text.parse::<Share>() {
        assert_eq!(share.exact().parse(), Ok(share));
    }
    drop(text.parse::<Choice>().map(|choice| CATALOGUE.select(&[choice])));
    drop((text.parse::<Shard>(), Axis::read(text, &CATALOGUE)));
}

fn models() -> Models {
    Models(vec![CITY, LIFE, SURVIVAL])
}

fn check_world(saved: &Saved) {
    let text_of = |saved: &Saved| {
        let mut file = Vec::new();
        saved.write(&mut file).unwrap();
        String::from_utf8(file).unwrap()
    };
    let text = text_of(saved);
    assert_eq!(text_of(&models().read_world(&text).unwrap()), text);

    let Ok(model) = models().named(saved.model_name()) else { return };
    let mut world = model.new_world(&Extensions::default());
    let is_slow =
        saved.downcast_ref::<BoardSnapshot<SurvivalBoard>>().is_ok_and(|it| it.board.picks() > MOST_CELLS);
    if model.restore(&mut world, saved).is_ok() && !is_slow {
        drop(model.advance(&mut world, 2));
        model.figures(&world);
        read_world(&text_of(&model.snapshot(&mut world))).unwrap();
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::grid::Random;

    fn samples(folder: &str) -> Vec<String> {
        let files = fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut samples: Vec<_> = files
            .map(|file| String::from_utf8_lossy(&fs::read(file.unwrap().path()).unwrap()).into_owned())
            .collect();
        samples.sort();
        // A world with no checksum is read further.
        samples
            .iter()
            .map(|text| {
                text.split_once(",\n\"checksum").map_or(text.clone(), |(world, _)| format!("{world}}}"))
            })
            .collect()
    }

    #[test]
    fn samples_with_a_piece_changed_are_read_or_refused() {
        const PIECES: [&str; 16] = [
            "",
            "0",
            "-1",
            "64",
            "4294967296",
            "18446744073709551615",
            "\n",
            "\r",
            " ",
            ",",
            "é",
            "$",
            "/",
            "null",
            "{",
            ":T",
        ];
        let mut random = Random::keyed("test", &[]);
        let words = include_str!("../tests/inputs/words.txt").lines().map(String::from).collect();
        for sample in [
            samples("tests/inputs"),
            samples("tests/saved"),
            words,
            vec![crate::exhibit::story_text(Default::default()).into()],
        ]
        .concat()
        {
            check(&sample);
            for _ in 0..100 {
                let start = sample.floor_char_boundary(random.below(sample.len() as u32) as usize);
                let end = sample.floor_char_boundary(start + random.below(3) as usize);
                check(&[&sample[..start], random.pick(&PIECES).unwrap(), &sample[end..]].concat());
            }
        }
    }
}
