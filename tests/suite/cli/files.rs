//! No command loses a file that was there, however it is named and however the command ends.

use std::{fs, path::Path, process::Stdio, time::Instant};

use neighbours::rand::{RngExt, SeedableRng, rngs::SmallRng};
use tempfile::TempDir;

use crate::child::{NEIGHBOURS, Running, command, timed, wait_until};

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Runs a shell script in which `$N` is the program. Returns its exit code and standard error.
    fn run(&self, script: &str) -> (i32, String) {
        let output =
            timed("sh").args(["-c", script]).env("N", NEIGHBOURS).current_dir(&self.0).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    #[track_caller]
    fn succeed(&self, script: &str) -> String {
        let (code, message) = self.run(script);
        assert_eq!(code, 0, "{script}: {message}");
        message
    }

    fn start(&self, arguments: &str) -> Running {
        Running::start(
            command(NEIGHBOURS)
                .args(arguments.split(' '))
                .current_dir(&self.0)
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        )
    }

    /// Starts a sweep, and waits until `journal` has some rows.
    fn start_sweep(&self, arguments: &str, journal: &str) -> Running {
        let sweep = self.start(arguments);
        wait_until("some rows", || self.read(journal).lines().count() > 3);
        sweep
    }

    /// It is empty if there is no such file.
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn names(&self) -> Vec<String> {
        let names =
            fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        std::collections::BTreeSet::from_iter(names).into_iter().collect()
    }
}

const SHORT: &str = "sweep --vary threshold=30,50 --size 10 --runs 3 --seed 1";
const ENDLESS: &str = "sweep --vary empty=10,20 --size 10 --runs 4000000000 --threads 1 --seed 2";

#[test]
fn killed_at_any_moment_a_command_leaves_the_old_results_or_the_new() {
    let mut random = SmallRng::seed_from_u64(13);
    for (arguments, name) in [
        ("city --seed 1 --size 300 --with varied --steps 0 --format csv --save", "world"),
        ("city --seed 1 --size 100 --threshold 80 --steps 40 --print all --out", "boards.txt"),
        ("census --neighbourhood moore --steps 2 --out", "census.csv"),
        ("sweep --seed 1 --size 6 --steps 1 --runs 600 --out", "rows.csv"),
    ] {
        let (folder, arguments, began) = (Folder::new(), format!("{arguments} {name}"), Instant::now());
        assert!(folder.start(&arguments).wait().success());
        let (mut longest, new, path) = (began.elapsed(), folder.read(name), folder.0.path().join(name));

        // It goes on until kills have come both in the middle of the work and after its end.
        let (mut cut_short, mut finished) = (0, 0);
        wait_until("kills of both kinds", || {
            folder.names().iter().for_each(|name| fs::remove_file(folder.0.path().join(name)).unwrap());
            fs::write(&path, "old").unwrap();
            let run = folder.start(&arguments);
            std::thread::sleep(longest.mul_f64(random.random()));
            drop(run);
            let found = folder.read(name);
            assert!(
                found == "old" || found == new,
                "{arguments} left {} of {} bytes",
                found.len(),
                new.len()
            );
            cut_short += u32::from(found == "old" && folder.names().len() > 1);
            finished += u32::from(found == new);
            longest = longest.mul_f64(if found == new { 0.8 } else { 1.05 });
            cut_short >= 12 && finished >= 3
        });
    }
}

#[test]
fn the_next_run_clears_away_what_a_killed_one_left() {
    let folder = Folder::new();
    let endless = folder.start("city --seed 1 --threshold 80 --steps 9999999999 --print last --out run.csv");
    wait_until("a temporary file", || !folder.names().is_empty());
    drop(endless);
    folder.succeed("$N city --out run.csv");
    assert_eq!(folder.names(), ["run.csv"]);
}

#[test]
fn earlier_rows_last_until_a_whole_sweep_replaces_them() {
    for out in ["r.csv", "r.html"] {
        let folder = Folder::new();
        folder.succeed(&format!("$N {SHORT} --out {out}"));
        let (finished, journal) = (folder.read(out), format!("{out}.partial"));
        drop(folder.start_sweep(&format!("{ENDLESS} --out {out}"), &journal));
        let unfinished = folder.read(&journal);
        assert_eq!(folder.read(out), finished);

        // A third sweep leaves the second one's rows too, and each can still be resumed.
        let (third, second_journal) = (ENDLESS.replace("10,20", "30"), format!("{out}.2.partial"));
        drop(folder.start_sweep(&format!("{third} --out {out}"), &second_journal));
        assert_eq!((folder.read(out), folder.read(&journal)), (finished.clone(), unfinished));
        for (sweep, journal) in [(ENDLESS, &journal), (&third, &second_journal)] {
            let before = folder.read(journal);
            let resumed = folder.start(&format!("{sweep} --out {out} --resume"));
            wait_until("more rows", || folder.read(journal).len() > before.len() + 200);
            drop(resumed);
            assert!(folder.read(journal).starts_with(&before[..before.rfind('\n').unwrap()]));
        }

        assert!(folder.succeed(&format!("$N {SHORT} --steps 1 --out {out}")).contains("left as it is"));
        assert_ne!(folder.read(out), finished);
        assert_eq!(folder.names(), [out, &second_journal, &journal]);
    }
}

#[test]
fn a_file_that_another_run_is_writing_is_refused() {
    let folder = Folder::new();
    let _first = folder.start_sweep(&format!("{ENDLESS} --out r.csv"), "r.csv.partial");
    for second in
        [&format!("{SHORT} --out r.csv"), &format!("{ENDLESS} --resume --out ./r.csv"), "city --save r.csv"]
    {
        let (code, message) = folder.run(&format!("$N {second}"));
        assert!(code == 1 && message.contains("r.csv: another run is writing it"), "{second}: {message}");
    }
}

#[test]
fn one_file_under_two_names_is_refused_before_anything_is_written() {
    let folder = Folder::new();
    folder.succeed("$N city --save s.json && $N life --save l.rle && $N city --out t.txt && cp t.txt t.csv");
    folder.succeed("ln -s s.json link.json && ln -s new.json dangling.json && mkdir below");
    let before = (folder.names(), folder.read("s.json"), folder.read("l.rle"), folder.read("t.csv"));
    for (arguments, cause) in [
        ("city --out a.json --save ./a.json", "same file"),
        ("life --out below/../a.json --save a.json", "same file"),
        ("city --out dangling.json --save new.json", "same file"),
        ("city --save s.json >> s.json", "standard output"),
        ("city --from s.json --out s.json", "would replace s.json"),
        ("city --from link.json --out ./s.json", "would replace link.json"),
        ("city --from - --out s.json < s.json", "would replace s.json"),
        ("city --from /dev/stdin --out s.json < link.json", "would replace s.json"),
        ("city --from /dev/fd/3 --out s.json 3< s.json", "would replace s.json"),
        ("life - --out l.rle < l.rle", "would replace l.rle"),
        ("sweep --from - --out s.json < s.json", "would replace s.json"),
        ("city --from t.csv --out t.csv", "would replace t.csv"),
        ("life l.rle --out l.rle", "would replace l.rle"),
        ("survival --from l.rle --out l.rle", "would replace l.rle"),
        ("sweep --from s.json --out s.json", "would replace s.json"),
    ] {
        let (code, message) = folder.run(&format!("$N {arguments}"));
        assert!(code == 2 && message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!((folder.names(), folder.read("s.json"), folder.read("l.rle"), folder.read("t.csv")), before);

    // A world, or a board, may be moved on in its own file.
    folder.succeed("$N city --from s.json --save s.json && $N city --from t.txt --out t.txt");
    assert!(folder.read("s.json").contains("\"step\": 20,"));
    folder.succeed("$N city --from - --out t.txt < t.txt && $N city --from - --out t.csv < s.json");
}

#[test]
fn streams_are_written_in_place_and_links_stay_links() {
    for command in ["city --seed 1", "census --box 2", SHORT] {
        let (folder, command) = (Folder::new(), format!("$N {command} --format csv"));
        folder.succeed(&format!("{command} > plain"));
        let results = folder.read("plain");

        folder.succeed(&format!("echo first > log && {command} --out /dev/stdout >> log"));
        folder.succeed(&format!("{command} --out /dev/fd/3 3>> log"));
        assert_eq!(folder.read("log"), format!("first\n{results}{results}"));
        folder.succeed(&format!("(echo first; {command} --out /dev/stdout; echo last) > log"));
        assert_eq!(folder.read("log"), format!("first\n{results}last\n"));

        folder.succeed(&format!("mkfifo pipe; cat pipe > piped & {command} --out pipe && wait"));
        assert_eq!(folder.read("piped"), results);

        folder.succeed(&format!("mkdir far && ln -s far/target link && {command} --out link"));
        assert_eq!(folder.read("far/target"), results);
        assert_eq!(fs::read_link(folder.0.path().join("link")).unwrap(), Path::new("far/target"));

        folder.succeed("ln -s circle circle");
        for (name, cause) in [("circle", "circle"), ("far", "folder"), ("none/", "folder")] {
            let (code, message) = folder.run(&format!("{command} --out {name}"));
            assert!(code == 1 && message.contains(cause), "{name}: {message}");
        }
    }
}
