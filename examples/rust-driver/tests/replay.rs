//! Replays exported cases, so that `cargo test` needs no Go. They come from
//!
//!     ndcheck export -hello hello.json -cases 3 -max-size 12 > tests/cases.jsonl
//!
//! A failure that ndcheck has saved can be appended, without its first line.

use rust_driver::{driver, element::decode, json::Json};

#[test]
fn exported_cases() {
    let mut lines = include_str!("cases.jsonl").lines().map(Json::parse);
    assert_eq!(lines.next().expect("a header")["protocol"].int(), 1);
    let mut replayed = 0;
    for case in lines {
        let (got, want) = (Json::parse(&driver::answer(&case)), &case["want"]);
        let same = |got: &Json, want: &Json, name: &Json| {
            let any_zero = case["tolerance"]["any_zero"] == Json::Bool(true);
            let (got, want) = (got.text(), want.text());
            let equal = got == want || name.text() == "float32" && same_floats(got, want, any_zero);
            assert!(equal, "case {}: got {got}, want {want}", case["id"].int());
        };
        if want["result"] != Json::Null {
            assert_eq!(
                got["result"]["shape"],
                want["result"]["shape"],
                "case {}",
                case["id"].int()
            );
            same(&got["result"]["data"], &want["result"]["data"], &want["result"]["type"]);
        }
        for (i, buffer) in want["buffers"].list().iter().enumerate() {
            same(&got["buffers"].list()[i], buffer, &case["buffers"].list()[i]["type"]);
        }
        replayed += 1;
    }
    assert!(replayed > 0);
}

/// None of these operations has a tolerance, but any NaN equals any other.
fn same_floats(got: &str, want: &str, any_zero: bool) -> bool {
    let same = |(a, b): (f32, f32)| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan() || any_zero && a == b;
    got.len() == want.len() && decode(got).into_iter().zip(decode(want)).all(same)
}
