//! Sound in a page, which is silent until its visitor has touched it.

use super::page;
use crate::platform::SAMPLE_RATE;

pub(crate) fn play(samples: Vec<i16>) {
    page::play_sound(&samples, SAMPLE_RATE);
}
