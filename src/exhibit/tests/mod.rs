//! Plays every chapter and challenge with no window, by script and at random.

mod challenges;
mod class;
mod kiosk;
mod lessons;
mod planner;
mod story;

use super::*;
use crate::{
    census::{Census, CensusSettings},
    grid::{CellRect, Colour, Position, Random},
    picture::Painter,
};

/// Someone at the exhibit, who checks every page that they are shown.
struct Visitor {
    exhibit: Exhibit,
    random: Random,
}

impl Visitor {
    fn at(name: &str, seed: u64) -> Self {
        let exhibit = Exhibit { seed, ..Exhibit::new(Script::default(), None) };
        let mut visitor = Self { exhibit, random: Random::keyed("visitor", &[seed]) };
        visitor.go(name);
        visitor
    }

    fn go(&mut self, name: &str) {
        self.exhibit.go(Place::Scene(self.exhibit.scene_named(name).unwrap()));
    }

    fn words(&self) -> String {
        self.exhibit.page.words(&self.exhibit.script)
    }

    fn check(&self) {
        let Exhibit { page, script, place, .. } = &self.exhibit;
        let names = page
            .buttons
            .iter()
            .chain(&page.hint)
            .chain(page.dials.iter().map(|(name, _)| name))
            .map(|&name| page.line.as_key(name));
        let lines =
            page.boards.iter().map(|board| board.caption.clone()).chain(names).chain(page.recap.clone());
        for line in
            lines.chain((!matches!(place, Place::Contents | Place::Levels)).then(|| page.line.clone()))
        {
            let words = script.say(&line);
            assert!(words != line.key && line.key != "fault" && !words.contains('{'), "{words}");
        }
    }

    fn act(&mut self, input: Input) -> &mut Self {
        self.exhibit.handle(input);
        self.check();
        self
    }

    fn press(&mut self, button: &'static str) -> &mut Self {
        assert!(self.exhibit.page.buttons.contains(&button), "{button}");
        self.act(Input::Press(button))
    }

    /// Watches until it stops, which must be within a minute.
    fn watch(&mut self) -> &mut Self {
        for _ in 0..170 {
            self.exhibit.pass_time(TICK);
            self.check();
        }
        assert!(!self.exhibit.page.is_running);
        self
    }

    fn figure_in(line: &Line, name: &str) -> f64 {
        line.value_of(name).unwrap()
    }

    fn figure(&self, name: &str) -> f64 {
        Self::figure_in(&self.exhibit.page.line, name)
    }

    fn houses(&self, is_wanted: impl Fn(Option<bool>) -> bool) -> Vec<Position> {
        let board_image = &self.exhibit.page.boards[0].board_image;
        board_image
            .bounds()
            .cells()
            .filter(|&house| is_wanted(board_image.resident(house).map(|it| it.1)))
            .collect()
    }

    fn any_house(&mut self, is_wanted: impl Fn(Option<bool>) -> bool) -> Position {
        let houses = self.houses(is_wanted);
        *self.random.pick(&houses).unwrap()
    }

    fn stars(&self) -> u8 {
        self.exhibit.page.score.map_or(0, |score| score.stars)
    }

    fn is_done(&self) -> bool {
        self.exhibit.page.is_done
    }
}
