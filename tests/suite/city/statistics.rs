//! Many runs against the means that the C baseline gives.

use neighbours::prelude::*;

#[derive(serde::Deserialize)]
struct Reference {
    threshold: u32,
    step: u64,
    runs: f64,
    happy_share_mean: f64,
    happy_share_sd: f64,
    similarity_mean: f64,
    similarity_sd: f64,
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn deviation(values: &[f64]) -> f64 {
    let centre = mean(values);
    mean(&values.iter().map(|value| (value - centre).powi(2)).collect::<Vec<_>>()).sqrt()
}

#[test]
fn means_and_spreads_match_the_reference() {
    let mut city = City::set_up(&CitySettings::classic(0)).unwrap();
    for reference in csv::Reader::from_reader(&include_bytes!("../../reference/city.csv")[..]).deserialize() {
        let reference: Reference = reference.unwrap();
        // 150 runs put judging again before each move (0.730 against 0.742) 13 standard errors out.
        let runs = if reference.threshold == 30 { 150 } else { 30 };
        let (mut happy, mut similarity) = (Vec::new(), Vec::new());
        for seed in 0..runs {
            let mut settings = CitySettings::classic(seed);
            settings.rule.threshold = Share::percent(reference.threshold);
            city.reset(&settings).unwrap();
            city.run(reference.step).unwrap();
            happy.push(city.measures().happy_share().unwrap());
            similarity.push(city.measures().similarity.unwrap());
        }

        let case = format!("threshold {}, step {}", reference.threshold, reference.step);
        for (ours, their_mean, their_sd) in [
            (happy, reference.happy_share_mean, reference.happy_share_sd),
            (similarity, reference.similarity_mean, reference.similarity_sd),
        ] {
            const ROUNDING: f64 = 0.00005;
            let standard_error = their_sd * (1.0 / runs as f64 + 1.0 / reference.runs).sqrt();
            assert!(
                (mean(&ours) - their_mean).abs() <= 4.0 * standard_error + ROUNDING,
                "{case}: mean {}",
                mean(&ours)
            );
            let error_of_sd = standard_error / 2f64.sqrt();
            assert!(
                (deviation(&ours) - their_sd).abs() <= 4.0 * error_of_sd + ROUNDING,
                "{case}: sd {}",
                deviation(&ours)
            );
        }
    }
}

#[test]
fn the_classic_city_settles_in_about_twelve_steps_and_eight_hundred_moves() {
    let mut city = City::set_up(&CitySettings::classic(0)).unwrap();
    let (mut steps, mut moves) = (Vec::new(), Vec::new());
    for seed in 0..150 {
        city.reset(&CitySettings::classic(seed)).unwrap();
        let mut commentary = Commentary::begin(&city);
        for _ in 0..60 {
            city.step().unwrap();
            commentary.observe(&city);
        }
        steps.push(commentary.settled_at().unwrap() as f64);
        moves.push(commentary.total_moves() as f64);
    }
    assert!((11.0..13.0).contains(&mean(&steps)), "{}", mean(&steps));
    assert!((760.0..840.0).contains(&mean(&moves)), "{}", mean(&moves));
}
