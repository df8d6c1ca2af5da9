use std::io::{self, BufRead, Write};

use rust_driver::{driver, json::Json};

fn main() -> io::Result<()> {
    // Rust flushes standard output at each newline, as the protocol needs.
    let mut out = io::stdout().lock();
    writeln!(out, "{}", include_str!("../hello.json").trim())?;
    for line in io::stdin().lock().lines() {
        writeln!(out, "{}", driver::answer(&Json::parse(&line?)))?;
    }
    Ok(())
}
