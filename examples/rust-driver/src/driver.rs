//! Answers the cases that hello.json asks for. A panic needs no handling:
//! ndcheck shows it with the case that caused it.

use crate::element::{decode, encode, Element};
use crate::json::Json;
use crate::strided::{Layout, Positions};

/// Returns the line that answers a case.
pub fn answer(case: &Json) -> String {
    let fields = match case["buffers"].list()[0]["type"].text() {
        "uint8" => run::<u8>(case),
        "int64" => run::<i64>(case),
        "float32" => run::<f32>(case),
        other => panic!("{other} is not in the hello"),
    };
    format!(r#"{{"id":{},{fields}}}"#, case["id"].int())
}

/// Returns the number of an operand's buffer, and its layout.
fn operand(json: &Json) -> (usize, Layout) {
    let layout = Layout {
        shape: json["shape"].sizes(),
        strides: json["strides"].list().iter().map(Json::int).collect(),
        offset: json["offset"].int(),
    };
    (json["buffer"].int() as usize, layout)
}

fn run<T: Element>(case: &Json) -> String {
    let buffers = case["buffers"].list().iter().map(|b| decode(b["data"].text()));
    let mut buffers: Vec<Vec<T>> = buffers.collect();
    let input = |i: usize| operand(&case["inputs"].list()[i]);
    match case["op"].text() {
        "elements" | "view" => {
            let (a, layout) = input(0);
            let layout = case["steps"].list().iter().fold(layout, view);
            let elements: Vec<T> = Positions::new([&layout]).map(|[i]| buffers[a][i]).collect();
            result(&layout.shape, &elements)
        }
        "sum" => {
            let (a, layout) = input(0);
            let (shape, sums) = sum(&buffers[a], &layout, &case["axes"].sizes());
            result(&shape, &sums)
        }
        "copy" => {
            let ((dst, to), (src, from)) = (operand(&case["out"]), input(1));
            for [i, j] in Positions::new([&to, &from.broadcast_to(&to.shape)]) {
                buffers[dst][i] = buffers[src][j];
            }
            written(&buffers)
        }
        "add" => {
            let ((dst, to), (a, left), (b, right)) = (operand(&case["out"]), input(0), input(1));
            let (left, right) = (left.broadcast_to(&to.shape), right.broadcast_to(&to.shape));
            for [i, j, k] in Positions::new([&to, &left, &right]) {
                buffers[dst][i] = buffers[a][j].plus(buffers[b][k]);
            }
            written(&buffers)
        }
        other => panic!("{other} is not in the hello"),
    }
}

fn view(layout: Layout, step: &Json) -> Layout {
    let args = step["args"].sizes();
    match step["view"].text() {
        "permute" => layout.permute(&args),
        "slice" => layout.slice(args[0], args[1], args[2], step["args"].list()[3].int()),
        "flip" => layout.flip(args[0]),
        "index" => layout.index(args[0], args[1]),
        "broadcast_to" => layout.broadcast_to(&args),
        other => panic!("{other} is not in the hello"),
    }
}

/// Adds each element into a result that is broadcast along the reduced axes.
fn sum<T: Element>(data: &[T], layout: &Layout, axes: &[usize]) -> (Vec<usize>, Vec<T>) {
    let reduced = |axis: &usize| axes.is_empty() || axes.contains(axis);
    let all = 0..layout.shape.len();
    let ones = all
        .clone()
        .map(|axis| if reduced(&axis) { 1 } else { layout.shape[axis] });
    let totals = Layout::row_major(&ones.collect::<Vec<_>>());
    let mut sums = vec![T::default(); totals.size()];
    for [i, j] in Positions::new([layout, &totals.broadcast_to(&layout.shape)]) {
        sums[j] = sums[j].plus(data[i]);
    }
    let kept = all.filter(|axis| !reduced(axis)).map(|axis| layout.shape[axis]);
    (kept.collect(), sums)
}

fn result<T: Element>(shape: &[usize], elements: &[T]) -> String {
    let (name, data) = (T::NAME, encode(elements));
    format!(r#""result":{{"type":"{name}","shape":{shape:?},"data":"{data}"}}"#)
}

fn written<T: Element>(buffers: &[Vec<T>]) -> String {
    let buffers: Vec<String> = buffers.iter().map(|buffer| encode(buffer)).collect();
    format!(r#""buffers":{buffers:?}"#)
}
