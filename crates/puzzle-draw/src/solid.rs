//! A tower of bricks that the page draws itself, so that it can be turned.

use serde_json::Value;

/// A tower, in every recorded frame.
pub struct Solid {}

impl Solid {
    pub(crate) fn json(&self) -> Value {
        Value::Null
    }
}
