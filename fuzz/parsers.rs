#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| neighbours::fuzzing::check(&String::from_utf8_lossy(bytes)));
