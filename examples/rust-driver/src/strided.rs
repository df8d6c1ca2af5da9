//! The code under test: layouts, their views, and an iterator that merges axes.

/// Where an array's elements lie in a buffer. Strides and offset count elements.
#[derive(Clone, Debug)]
pub struct Layout {
    pub shape: Vec<usize>,
    pub strides: Vec<isize>,
    pub offset: isize,
}

impl Layout {
    pub fn row_major(shape: &[usize]) -> Layout {
        let stride = |axis: usize| shape[axis + 1..].iter().product::<usize>() as isize;
        Layout {
            shape: shape.to_vec(),
            strides: (0..shape.len()).map(stride).collect(),
            offset: 0,
        }
    }

    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn permute(self, axes: &[usize]) -> Layout {
        Layout {
            shape: axes.iter().map(|&axis| self.shape[axis]).collect(),
            strides: axes.iter().map(|&axis| self.strides[axis]).collect(),
            offset: self.offset,
        }
    }

    /// Keeps every `step`-th position of `start..stop`, from the far end if `step` is negative.
    pub fn slice(mut self, axis: usize, start: usize, stop: usize, step: isize) -> Layout {
        let first = if step < 0 { stop as isize - 1 } else { start as isize };
        self.offset += first * self.strides[axis];
        self.shape[axis] = (stop - start).div_ceil(step.unsigned_abs());
        self.strides[axis] *= step;
        self
    }

    pub fn flip(self, axis: usize) -> Layout {
        let length = self.shape[axis];
        self.slice(axis, 0, length, -1)
    }

    pub fn index(mut self, axis: usize, position: usize) -> Layout {
        self.shape.remove(axis);
        self.offset += position as isize * self.strides.remove(axis);
        self
    }

    pub fn broadcast_to(self, shape: &[usize]) -> Layout {
        let mut strides = vec![0; shape.len() - self.shape.len()];
        for (&length, &stride) in self.shape.iter().zip(&self.strides) {
            strides.push(if length == 1 { 0 } else { stride });
        }
        Layout {
            shape: shape.to_vec(),
            strides,
            offset: self.offset,
        }
    }
}

/// Walks N layouts of one shape in row-major order, and yields a position in each.
pub struct Positions<const N: usize> {
    axes: Vec<Axis<N>>, // innermost first
    positions: [isize; N],
    left: usize,
}

struct Axis<const N: usize> {
    length: usize,
    strides: [isize; N],
    at: usize,
}

impl<const N: usize> Positions<N> {
    pub fn new(layouts: [&Layout; N]) -> Self {
        let mut axes: Vec<Axis<N>> = Vec::new();
        for (axis, &length) in layouts[0].shape.iter().enumerate().rev() {
            let strides = layouts.map(|layout| layout.strides[axis]);
            match axes.last_mut() {
                _ if length == 1 => {}
                // Two axes merge only if they do in every layout.
                Some(inner) if strides == inner.strides.map(|s| s * inner.length as isize) => inner.length *= length,
                _ => axes.push(Axis { length, strides, at: 0 }),
            }
        }
        Positions {
            axes,
            positions: layouts.map(|layout| layout.offset),
            left: layouts[0].size(),
        }
    }
}

impl<const N: usize> Iterator for Positions<N> {
    type Item = [usize; N];

    fn next(&mut self) -> Option<[usize; N]> {
        self.left = self.left.checked_sub(1)?;
        let item = self.positions.map(|position| position as usize);
        for axis in &mut self.axes {
            let next = (axis.at + 1) % axis.length;
            for (position, stride) in self.positions.iter_mut().zip(axis.strides) {
                *position += (next as isize - axis.at as isize) * stride;
            }
            axis.at = next;
            if next > 0 {
                break;
            }
        }
        Some(item)
    }
}
