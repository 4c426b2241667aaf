//! What is too much is refused before it is paid for, and what the machine refuses loses nothing.

use std::{fs, io::Write, process::Output};

use flate2::{Compression, write::GzEncoder};
use tempfile::TempDir;

use crate::child::{NEIGHBOURS, timed};

/// Runs the program in `folder`, after the shell commands in `caps`.
fn capped(caps: &str, arguments: &str, folder: &TempDir) -> (Option<i32>, String) {
    let mut shell = timed("sh");
    shell.args(["-c", &format!("{caps}; exec \"$0\" {arguments}"), NEIGHBOURS]);
    let Output { status, stderr, .. } =
        shell.current_dir(folder).env("RAYON_NUM_THREADS", "2").output().unwrap();
    (status.code(), String::from_utf8_lossy(&stderr).into())
}

#[test]
fn every_limit_is_refused_within_a_little_memory_and_time() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, content: &[u8]| fs::write(folder.path().join(name), content).unwrap();
    write("wide.rle", b"1999999999o!");
    write("far.rle", b"1999999999b1999999999bo!");
    write("far.lif", b"#Life 1.06\n99999999999 0\n");
    write("full.rle", b"x = 1, y = 1, rule = B0/S8:T90000\no!");
    write("huge.txt", b"Step 0 (90000x90000)\nRG\n");
    for (arguments, cause) in [
        ("city --size 5001", "25000000"),
        ("city --size 2000000000", "25000000"),
        ("city --from huge.txt", "25000000"),
        ("life --size 46000", "46000"),
        ("life wide.rle", "limit"),
        ("life far.rle", "2,000,000,000"),
        ("life far.lif", "2,000,000,000"),
        ("life full.rle", "90000"),
        ("survival --size 1000000", "1000000"),
        ("census --box 6", "1 to 5"),
        ("sweep --vary threshold=0..100:0.0000001", "--vary"),
        ("sweep --vary size=5,9000", "25000000"),
        ("city --pixels 9000 --out board.png", "8192"),
    ] {
        let (code, message) = capped("ulimit -d 100000; ulimit -t 10", arguments, &folder);
        assert!(matches!(code, Some(1 | 2)) && message.contains(cause), "{arguments}: {code:?} {message}");
    }
}

#[test]
fn a_small_file_that_expands_without_end_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut megabyte = GzEncoder::new(Vec::new(), Compression::fast());
    megabyte.write_all(&[b'b'; 1 << 20]).unwrap();
    fs::write(folder.path().join("bomb.gz"), megabyte.finish().unwrap().repeat(2000)).unwrap();
    fs::write(folder.path().join("bomb.rle"), "9000000o64$".repeat(100)).unwrap();
    for arguments in ["life bomb.gz", "life bomb.rle", "city --from /dev/zero"] {
        let (code, message) = capped("ulimit -d 700000; ulimit -t 60", arguments, &folder);
        assert!(code == Some(1) && message.contains("limit"), "{arguments}: {code:?} {message}");
    }
}

#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, name) in [
        ("city --save", "old"),
        ("life --out", "old.gif"),
        ("census --out", "old.csv"),
        ("city --out", "old.png"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        let (code, message) = capped("trap '' XFSZ; ulimit -f 2", &format!("{flags} {name}"), &folder);
        assert!(code == Some(1) && message.contains(&format!("cannot write {name}")), "{flags}: {message}");
        assert_eq!(
            (fs::read_to_string(&path).unwrap(), fs::read_dir(&folder).unwrap().count()),
            ("old".into(), 1)
        );
        fs::remove_file(path).unwrap();
    }
}
