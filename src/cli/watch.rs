//! `--watch`: a model animated in the terminal.

use std::{
    io::{self, IsTerminal, Write},
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use bevy::math::I64Vec2;
use crossterm::{
    cursor,
    event::{self, Event, KeyCode, KeyEvent, KeyModifiers},
    execute, queue,
    style::{Colors, Print, ResetColor, SetColors},
    terminal::{self, Clear, ClearType},
};

use super::{
    report::{write_board, write_comment},
    run::{Run, terminal_colour, wants_colour, write_letters},
};
use crate::{
    grid::CellRect,
    platform::{
        shutdown::{Deferral, LONGEST_LAST_WRITE, note_interrupt, signal_status},
        threads,
    },
};

/// Faster than this, several steps share a frame.
const SHORTEST_FRAME: Duration = Duration::from_millis(16);
const SPEEDS: std::ops::RangeInclusive<f64> = 0.5..=1e9;

/// How often a wait for a key looks up to see whether it should stop.
const POLL: Duration = Duration::from_millis(50);

/// Has a signal stop the animation as Q does, so that the world can still be saved.
pub(crate) fn defer_signals() -> Deferral {
    Deferral::new(LONGEST_LAST_WRITE, || ())
}

pub(crate) fn run<M: Run>(model: &mut M, last_step: Option<u64>) -> anyhow::Result<()> {
    let last_step = last_step.unwrap_or(u64::MAX);
    let mut out = io::BufWriter::new(io::stdout());
    if io::stdout().is_terminal() {
        let _screen = FullScreen::enter()?;
        Watch { speed: M::WATCH_SPEED, is_paused: false, corner: None, is_panned: false }
            .animate(model, last_step)?;
    } else {
        // With no screen to redraw, the frames follow one another.
        while model.step() < last_step && signal_status().is_none() {
            write_board(&mut out, model, false)?;
            out.flush()?;
            threads::sleep(Duration::from_secs_f64(1.0 / M::WATCH_SPEED));
            model.advance(1)?;
        }
    }
    write_board(&mut out, model, wants_colour())?;
    model.take_measures()?;
    write_comment(&mut out, model)?;
    Ok(out.flush()?)
}

/// Takes over the terminal, and gives it back however the animation ends.
struct FullScreen;

impl FullScreen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        give_back_terminal();
    }
}

/// Undoes [`FullScreen`], if it is in force.
pub(crate) fn give_back_terminal() {
    if terminal::is_raw_mode_enabled().unwrap_or(false) {
        let _ = execute!(
            io::stdout(),
            ResetColor,
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Reads the terminal on a thread of its own, since crossterm never returns from one that has hung up.
struct Events {
    receiver: mpsc::Receiver<io::Result<Event>>,
    /// The thread ends once this is dropped.
    _listening: Arc<()>,
}

impl Events {
    fn listen() -> io::Result<Self> {
        let ((sender, receiver), listening) = (mpsc::channel(), Arc::new(()));
        let listener = Arc::downgrade(&listening);
        threads::spawn(move || {
            while listener.strong_count() > 0 {
                let event = event::poll(POLL).and_then(|is_ready| is_ready.then(event::read).transpose());
                let has_failed = event.is_err();
                if event.transpose().is_some_and(|event| sender.send(event).is_err()) || has_failed {
                    break;
                }
            }
        })?;
        Ok(Self { receiver, _listening: listening })
    }

    /// Waits for an event. There is none if `patience` runs out or a signal comes first.
    fn next(&self, patience: Duration) -> io::Result<Option<Event>> {
        let began = Instant::now();
        loop {
            match self.receiver.recv_timeout(patience.saturating_sub(began.elapsed()).min(POLL)) {
                Ok(event) => return event.map(Some),
                Err(mpsc::RecvTimeoutError::Disconnected) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Err(_) if began.elapsed() >= patience || signal_status().is_some() => return Ok(None),
                Err(_) => (),
            }
        }
    }
}

struct Watch {
    /// Steps a second.
    speed: f64,
    is_paused: bool,
    /// The cell at the top left of the screen.
    corner: Option<I64Vec2>,
    is_panned: bool,
}

enum Request {
    Redraw,
    Step,
    Quit,
}

impl Watch {
    fn animate(&mut self, model: &mut impl Run, last_step: u64) -> anyhow::Result<()> {
        let (events, mut last_frame) = (Events::listen()?, Instant::now());
        while model.step() < last_step {
            self.draw(model)?;
            let frame = Duration::from_secs_f64(1.0 / self.speed).max(SHORTEST_FRAME);
            let patience =
                if self.is_paused { Duration::MAX } else { frame.saturating_sub(last_frame.elapsed()) };
            let event = events.next(patience)?;
            if signal_status().is_some() {
                break;
            }
            let steps = if let Some(event) = event {
                match event.as_key_press_event().map_or(Request::Redraw, |key| self.press(key)) {
                    Request::Redraw => continue,
                    Request::Step => 1,
                    Request::Quit => break,
                }
            } else {
                (self.speed * frame.as_secs_f64()).round().max(1.0) as u64
            };

            last_frame = Instant::now();
            let target = model.step().saturating_add(steps).min(last_step);
            while model.step() < target && last_frame.elapsed() < 4 * SHORTEST_FRAME {
                model.advance(target - model.step())?;
            }
        }
        Ok(())
    }

    fn press(&mut self, key: KeyEvent) -> Request {
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                note_interrupt();
                return Request::Quit;
            }
            KeyCode::Char('q') | KeyCode::Esc => return Request::Quit,
            KeyCode::Char('s' | '.') => {
                self.is_paused = true;
                return Request::Step;
            }
            KeyCode::Char(' ') => self.is_paused = !self.is_paused,
            KeyCode::Char('+' | '=') => self.speed = (self.speed * 2.0).min(*SPEEDS.end()),
            KeyCode::Char('-') => self.speed = (self.speed / 2.0).max(*SPEEDS.start()),
            KeyCode::Left => self.pan(I64Vec2::NEG_X),
            KeyCode::Right => self.pan(I64Vec2::X),
            KeyCode::Up => self.pan(I64Vec2::NEG_Y),
            KeyCode::Down => self.pan(I64Vec2::Y),
            _ => (),
        }
        Request::Redraw
    }

    fn pan(&mut self, way: I64Vec2) {
        const STRIDE: i64 = 8;
        (self.corner, self.is_panned) = (self.corner.map(|corner| corner + STRIDE * way), true);
    }

    /// The cells to show, where the screen has `room` for so many columns and rows.
    fn view(&mut self, model: &impl Run, room: I64Vec2) -> CellRect {
        let area = model.area();
        let shown = if model.is_boundless() { room } else { area.extent().min(room) };
        let centred = area.top_left() + (area.extent() - shown) / 2;
        let corner = self.corner.unwrap_or(centred);
        // A view that followed every step would make a glider stand still and a blinker jump.
        let has_strayed = !CellRect::at(corner, shown).covers(&area) && area.extent().cmple(shown).all();
        let corner = match model.is_boundless() {
            true if has_strayed && !self.is_panned => centred,
            true => corner,
            false => corner.clamp(area.top_left(), area.top_left() + area.extent() - shown),
        };
        CellRect::at(*self.corner.insert(corner), shown)
    }

    fn draw(&mut self, model: &impl Run) -> io::Result<()> {
        let (screen_columns, screen_lines) =
            terminal::size().ok().filter(|&(columns, lines)| columns > 0 && lines > 0).unwrap_or((80, 24));
        let (board_lines, area, in_colour) = (screen_lines.saturating_sub(2), model.area(), wants_colour());
        // Half blocks fit two rows on a line, but only colour can tell them apart.
        let rows_per_line =
            if in_colour && (area.height() > board_lines.into() || model.is_boundless()) { 2 } else { 1 };
        let view =
            self.view(model, I64Vec2::new(screen_columns.into(), i64::from(board_lines) * rows_per_line));
        let glyphs = |row| model.glyphs(row, view.columns.clone());

        let mut frame = Vec::new();
        let begin_line =
            |frame: &mut Vec<u8>| queue!(frame, ResetColor, Print("\r\n"), Clear(ClearType::UntilNewLine));
        let title = format!("Step {} ({}x{})  {}", model.step(), area.width(), area.height(), model.status());
        queue!(frame, cursor::MoveTo(0, 0), Clear(ClearType::UntilNewLine), Print(title))?;
        for row in view.rows.clone().step_by(rows_per_line as usize) {
            begin_line(&mut frame)?;
            if rows_per_line == 1 {
                write_letters(&mut frame, glyphs(row), in_colour)?;
            } else {
                let mut lower_row =
                    view.rows.contains(&(row + 1)).then(|| glyphs(row + 1)).into_iter().flatten();
                for upper in glyphs(row) {
                    let (block, ink, paper) =
                        match (upper.paint, lower_row.next().and_then(|lower| lower.paint)) {
                            (None, None) => (' ', None, None),
                            (None, lower) => ('▄', lower, None),
                            (upper, lower) => ('▀', upper, lower),
                        };
                    let colours = Colors::new(terminal_colour(ink), terminal_colour(paper));
                    queue!(frame, SetColors(colours), Print(block))?;
                }
            }
        }
        begin_line(&mut frame)?;
        let pause = if self.is_paused { "play" } else { "pause" };
        let more = if view.covers(&area) { "" } else { "  arrows: see the rest" };
        let keys = format!("space: {pause}  s: step  +/-: speed ({}/s)  q: quit{more}", self.speed);
        queue!(frame, Print(keys), Clear(ClearType::FromCursorDown))?;

        let mut out = io::stdout().lock();
        out.write_all(&frame)?;
        out.flush()
    }
}
