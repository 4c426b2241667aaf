//! Every sound, as a few notes of a soft wooden chime.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use crate::platform::SAMPLE_RATE;

/// Write one to play it. Of those that are written in one frame, only the last in this list is heard.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sound {
    /// A step in which residents move.
    Patter,
    Tap,
    /// A resident is lifted.
    Pick,
    Drop,
    /// Something new is put on the board.
    Place,
    /// That cannot be done.
    Refuse,
    /// A run has ended short of its goal.
    Miss,
    /// A chapter is done, or a city has settled.
    Cheer,
    /// From one to three.
    Stars(u8),
}

/// The height of one full note, where 1 is the loudest that can be played.
const LEVEL: f32 = 0.09;
const ATTACK_SECONDS: f32 = 0.008;

/// Times are in seconds, and pitches in semitones above middle C.
#[derive(Clone, Copy)]
struct Note {
    start: f32,
    length: f32,
    pitch: f32,
    /// How far the pitch slides during the note.
    bend: f32,
    loudness: f32,
}

const fn note(start: f32, length: f32, pitch: f32) -> Note {
    Note { start, length, pitch, bend: 0.0, loudness: 1.0 }
}

impl Sound {
    /// They keep to C major's pentatonic scale, so that any two sound well together.
    fn notes(self, turn: usize) -> Vec<Note> {
        let softly = |loudness, note| Note { loudness, ..note };
        let bent = |bend, note| Note { bend, ..note };
        // The same sound over and over would tire, so those that repeat walk along a tune.
        let tune = |step: usize| [12.0, 16.0, 14.0, 19.0, 16.0, 21.0, 19.0][(turn + step) % 7];
        match self {
            Self::Patter => (0..3)
                .map(|step| softly(0.3, note(0.07 * step as f32, 0.07, tune(2 * step) - 12.0)))
                .collect(),
            Self::Tap => vec![softly(0.7, note(0.0, 0.14, tune(0)))],
            Self::Pick => vec![bent(9.0, note(0.0, 0.16, 7.0))],
            Self::Drop => vec![bent(-7.0, note(0.0, 0.13, 9.0)), softly(0.5, note(0.09, 0.14, 4.0))],
            Self::Place => vec![note(0.0, 0.12, 0.0), softly(0.8, note(0.06, 0.25, 7.0))],
            Self::Refuse => vec![note(0.0, 0.11, -3.0), bent(-1.0, note(0.12, 0.16, -3.0))],
            Self::Miss => vec![note(0.0, 0.3, 7.0), note(0.2, 0.3, 4.0), bent(-0.6, note(0.4, 0.6, 2.0))],
            Self::Cheer => {
                vec![note(0.0, 0.3, 12.0), note(0.09, 0.3, 16.0), note(0.18, 0.4, 19.0), note(0.3, 0.8, 24.0)]
            }
            // A chime for each star, and then a chord that has as many more notes.
            Self::Stars(stars) => {
                let stars = usize::from(stars.clamp(1, 3));
                let chimes = (0..stars).map(|star| note(0.2 * star as f32, 0.45, [16.0, 19.0, 21.0][star]));
                let chord = (0..=stars).map(|voice| {
                    let start = 0.2 * stars as f32 + 0.045 * voice as f32;
                    softly(0.6, note(start, 1.0, [12.0, 24.0, 19.0, 16.0][voice]))
                });
                chimes.chain(chord).collect()
            }
        }
    }

    /// `turn` counts the sounds that have been played.
    pub(super) fn samples(self, turn: usize) -> Vec<i16> {
        let (rate, mut sum) = (SAMPLE_RATE as f32, Vec::new());
        for Note { start, length, pitch, bend, loudness } in self.notes(turn) {
            let (first, count, mut phase) = ((start * rate) as usize, (length * rate) as usize, 0.0);
            sum.resize(sum.len().max(first + count), 0.0);
            for (index, sample) in sum[first..first + count].iter_mut().enumerate() {
                let along = index as f32 / count as f32;
                phase = (phase + TAU * 261.63 * ((pitch + bend * along) / 12.0).exp2() / rate) % TAU;
                let attack = 0.5 - 0.5 * (PI * (along * length / ATTACK_SECONDS).min(1.0)).cos();
                let release = (1.0 - along).powi(3);
                // The overtone dies first, as a struck bar's does.
                let wave = phase.sin() + 0.2 * release * (3.0 * phase).sin();
                *sample += LEVEL * loudness * attack * release * wave;
            }
        }
        sum.into_iter().map(|sample| (sample * f32::from(i16::MAX)) as i16).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{Sound::*, *};

    const ALL: [Sound; 11] =
        [Patter, Tap, Pick, Drop, Place, Refuse, Miss, Cheer, Stars(1), Stars(2), Stars(3)];

    fn peak(samples: &[i16]) -> f32 {
        samples.iter().map(|&sample| f32::from(sample).abs() / 32768.0).fold(0.0, f32::max)
    }

    /// In hertz, by how often the wave rises through zero.
    fn frequency(samples: &[i16]) -> f32 {
        let rises = samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
        rises as f32 * 48_000.0 / samples.len() as f32
    }

    #[test]
    fn every_sound_is_quiet_and_short_and_has_no_click() {
        for (sound, turn) in ALL.into_iter().flat_map(|sound| (0..7).map(move |turn| (sound, turn))) {
            let samples = sound.samples(turn);
            assert!((0.015..0.2).contains(&peak(&samples)) && samples.len() < 2 * 48_000, "{sound:?}");
            let (first_half_millisecond, last) = (&samples[..24], &samples[samples.len() - 24..]);
            assert!(peak(first_half_millisecond) < 0.002 && peak(last) < 0.002, "{sound:?}");
            // A click is a sudden change of slope.
            let kinks: Vec<_> = samples.windows(3).map(|it| it[0] - 2 * it[1] + it[2]).collect();
            assert!(peak(&kinks) < 0.006, "{sound:?}");
        }
    }

    #[test]
    fn lifting_rises_dropping_falls_and_a_cheer_ends_on_high_c() {
        let [pick, drop, cheer] = [Pick, Drop, Cheer].map(|sound| sound.samples(0));
        assert!(frequency(&pick[3840..5760]) > 1.15 * frequency(&pick[..1920]));
        assert!(frequency(&drop[2400..4320]) < 0.9 * frequency(&drop[..1920]));
        assert!((frequency(&cheer[28_800..43_200]) - 1046.5).abs() < 5.0);
    }

    #[test]
    fn no_two_are_alike_and_more_stars_last_longer() {
        let sounds = ALL.map(|sound| sound.samples(0));
        assert!((0..ALL.len()).all(|index| !sounds[..index].contains(&sounds[index])));
        assert!(sounds[8].len() < sounds[9].len() && sounds[9].len() < sounds[10].len());
    }
}
