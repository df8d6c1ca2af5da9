//! A small strided library, and its ndcheck driver.
//!
//! To test your own crate, keep `json` and `element`, and make `driver` call
//! your code in place of `strided`.

pub mod driver;
pub mod element;
pub mod json;
pub mod strided;
