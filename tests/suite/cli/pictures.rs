use image::RgbImage;

use super::{assert_refused, neighbours, stdout};

fn bytes(arguments: &str) -> Vec<u8> {
    neighbours(arguments).assert().success().get_output().stdout.clone()
}

fn png(arguments: &str) -> RgbImage {
    image::load_from_memory(&bytes(&format!("{arguments} --format png"))).unwrap().to_rgb8()
}

/// Each frame as a viewer would show it, and its delay.
fn frames(arguments: &str) -> Vec<(RgbImage, u16)> {
    let (bytes, mut options) = (bytes(&format!("{arguments} --format gif")), gif::DecodeOptions::new());
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(&bytes[..]).unwrap();
    let mut shown = RgbImage::new(decoder.width().into(), decoder.height().into());
    let draw = |frame: gif::Frame| {
        for (pixel, new) in shown.pixels_mut().zip(frame.buffer.chunks(4)).filter(|(_, new)| new[3] > 0) {
            pixel.0.copy_from_slice(&new[..3]);
        }
        (shown.clone(), frame.delay)
    };
    decoder.into_iter().map(Result::unwrap).map(draw).collect()
}

/// The board as text, by whether each cell is mostly red, mostly green or dark.
fn read_board(image: &RgbImage, (columns, rows): (u32, u32), [red, green, dark]: [char; 3]) -> String {
    let (width, height) = (image.width() / columns, image.height() / rows);
    let cell = |x: u32, y: u32| {
        let patch =
            (0..width * height).map(|at| image.get_pixel(x * width + at % width, y * height + at / width).0);
        let [reds, greens] = [0, 1].map(|channel| {
            patch.clone().map(|pixel| u32::from(pixel[channel])).sum::<u32>() / (width * height)
        });
        if reds.max(greens) < 60 {
            dark
        } else if reds > greens {
            red
        } else {
            green
        }
    };
    (0..rows).flat_map(|y| (0..columns).map(move |x| cell(x, y)).chain(['\n'])).collect()
}

fn printed(arguments: &str) -> Vec<String> {
    let board = |block: &str| block.split_once('\n').unwrap().1.to_owned() + "\n";
    stdout(arguments).split("\n\n").filter(|block| block.starts_with("Step")).map(board).collect()
}

#[test]
fn a_picture_shows_the_printed_board_at_the_size_asked_for_with_faces_or_without() {
    for pixels in [60, 600] {
        let city = "city --size 30x20 --seed 2 --steps 3";
        let image = png(&format!("{city} --pixels {pixels}"));
        assert_eq!(image.dimensions(), (pixels, pixels * 2 / 3));
        assert_eq!(
            [read_board(&image, (30, 20), ['R', 'G', ' '])],
            printed(&format!("{city} --print last"))[..]
        );
        for cells in ["life --size 30 --seed 2", "survival --size 30 --edges walls --seed 2"] {
            let image = png(&format!("{cells} --pixels {pixels}"));
            assert_eq!(
                [read_board(&image, (30, 30), ['O', 'O', '.'])],
                printed(&format!("{cells} --print last"))[..]
            );
        }
    }
    assert_eq!(png("city --size 7x3 --pixels 333").dimensions(), (333, 143));
}

#[test]
fn an_animation_has_a_frame_for_each_step_shown_and_holds_the_last() {
    let city = "city --size 20 --seed 2 --threshold 50 --steps 7 --every 3";
    let frames = frames(&format!("{city} --pixels 400 --fps 5"));
    let boards: Vec<_> =
        frames.iter().map(|(frame, _)| read_board(frame, (20, 20), ['R', 'G', ' '])).collect();
    assert_eq!(boards, printed(city));
    assert_eq!(frames.iter().map(|frame| frame.1).collect::<Vec<_>>(), [20, 20, 20, 150]);

    let still = png("city --size 20 --seed 2 --threshold 50 --steps 7 --pixels 400");
    let gaps = still.iter().zip(frames[3].0.iter()).map(|(one, other)| u32::from(one.abs_diff(*other)));
    assert!(gaps.sum::<u32>() < still.len() as u32);
}

#[test]
fn the_view_follows_a_traveller_and_a_world_that_grows_and_survives_an_empty_or_a_vast_one() {
    for run in [
        "life glider --steps 400 --every 40",
        "survival --founders 2 --size 3 --picks 300 --steps 9 --seed 1",
    ] {
        for (frame, _) in frames(&format!("{run} --pixels 120")) {
            assert!(frame.pixels().any(|pixel| pixel.0.iter().any(|&level| level > 150)), "{run}");
        }
    }
    assert_eq!(png("life diehard --steps 200 --pixels 16").dimensions(), (16, 16));
    assert_eq!(png("city --size 9000x3 --steps 0 --pixels 16").dimensions(), (16, 1));
    let far_apart = "#Life 1.06\n-1000000000 0\n1000000000 900000000\n";
    neighbours("life - --steps 0 --format png --pixels 50").write_stdin(far_apart).assert().success();
}

#[test]
fn a_caption_goes_under_the_board_of_every_model_and_follows_the_steps() {
    for run in ["city --size 20", "life --size 20", "survival --size 20 --edges walls"] {
        let run = format!("{run} --seed 2 --steps 2 --pixels 500 --caption");
        let (image, frames) = (png(&run), frames(&run));
        assert!(image.height() == 500 && (400..490).contains(&image.width()), "{run}");
        // The board is square, and has the same margin on three sides.
        let words = |image: &RgbImage| {
            let under = image.enumerate_pixels().filter(|&(_, y, _)| y >= image.width() - 8);
            under.map(|(.., pixel)| pixel[0] > 120).collect::<Vec<_>>()
        };
        assert!(words(&image).into_iter().filter(|&is_ink| is_ink).count() > 200, "{run}");
        assert!(words(&frames[0].0) != words(&frames[2].0), "{run}");
    }
}

#[test]
fn flags_that_make_no_picture_are_refused() {
    assert_refused("city --out board.png --pixels 9", 2, &["--pixels", "16 to 8192"]);
    assert_refused("city --caption", 2, &["--caption", "--out"]);
    assert_refused("city --out board.png --caption --pixels 299", 2, &["--caption", "300"]);
    assert_refused("city --pixels 500", 2, &["--pixels", "--out"]);
    assert_refused("city --out board.png --print 0,2", 2, &["--print", "--steps"]);
}
