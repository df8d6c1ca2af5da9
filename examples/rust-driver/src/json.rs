//! Enough JSON to read ndcheck's lines, whose strings have no escapes. It
//! panics on anything else. A crate with dependencies would use serde_json.

use std::ops::Index;

#[derive(Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn parse(mut text: &str) -> Json {
        value(&mut text)
    }

    pub fn text(&self) -> &str {
        match self {
            Json::Text(text) => text,
            _ => panic!("{self:?} is not a string"),
        }
    }

    pub fn int(&self) -> isize {
        match self {
            Json::Number(number) => *number as isize,
            _ => panic!("{self:?} is not a number"),
        }
    }

    /// An absent list is an empty one.
    pub fn list(&self) -> &[Json] {
        match self {
            Json::List(items) => items,
            Json::Null => &[],
            _ => panic!("{self:?} is not a list"),
        }
    }

    pub fn sizes(&self) -> Vec<usize> {
        self.list().iter().map(|item| item.int() as usize).collect()
    }
}

impl Index<&str> for Json {
    type Output = Json;

    /// An absent field is `Null`.
    fn index(&self, name: &str) -> &Json {
        let Json::Object(fields) = self else { return &Json::Null };
        let field = fields.iter().find(|(key, _)| key == name);
        field.map_or(&Json::Null, |(_, value)| value)
    }
}

fn value(rest: &mut &str) -> Json {
    if eat(rest, '[') {
        return Json::List(sequence(rest, ']', value));
    }
    if eat(rest, '{') {
        return Json::Object(sequence(rest, '}', |rest| {
            let key = value(rest).text().to_owned();
            assert!(eat(rest, ':'), "no colon after {key}");
            (key, value(rest))
        }));
    }
    if eat(rest, '"') {
        let (text, after) = rest.split_once('"').expect("a closing quote");
        *rest = after;
        return Json::Text(text.to_owned());
    }
    let (word, after) = rest.split_at(rest.find([',', ']', '}']).unwrap_or(rest.len()));
    *rest = after;
    match word.trim() {
        "null" => Json::Null,
        "true" => Json::Bool(true),
        "false" => Json::Bool(false),
        number => Json::Number(number.parse().expect("a number")),
    }
}

fn sequence<T>(rest: &mut &str, close: char, item: fn(&mut &str) -> T) -> Vec<T> {
    let mut items = Vec::new();
    while !eat(rest, close) {
        assert!(items.is_empty() || eat(rest, ','), "no comma before {rest:.20}");
        items.push(item(rest));
    }
    items
}

fn eat(rest: &mut &str, symbol: char) -> bool {
    let after = rest.trim_start().strip_prefix(symbol);
    after.inspect(|after| *rest = after).is_some()
}
