package nd

import (
	"slices"

	"github.com/ndarray/ndarray/nd/internal/engine"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// Map returns a new array of f applied to each element of a. Throughout the Map
// family, f runs on the calling goroutine, in row-major order.
func Map[T, U any](a Array[T], f func(T) U) (dst Array[U]) {
	dst.allocateLike("nd.Map", &a.layout)
	map1(&dst, &a, f)
	return dst
}

// MapInto is [Map] into dst. It panics with [ErrShape] or [ErrReadOnly].
func MapInto[T, U any](dst Array[U], a Array[T], f func(T) U) {
	const op = "nd.MapInto"
	dst.receiveBroadcast(op, given, &a.layout)
	detach(op, &dst, &a)
	map1(&dst, &a, f)
}

func map1[T, U any](dst *Array[U], a *Array[T], f func(T) U) {
	w := startWalk(&dst.layout, &a.layout, &dst.layout)
	n, steps := w.InnerSize(), w.InnerStrides()
	for w.Next() {
		i, to := w.Offsets()[0], w.Offsets()[1]
		if steps[0] == 1 && steps[1] == 1 {
			out := dst.data[to:][:n]
			for k, v := range a.data[i:][:n] {
				out[k] = f(v)
			}
			continue
		}
		for range n {
			dst.data[to] = f(a.data[i])
			i, to = i+steps[0], to+steps[1]
		}
	}
	w.release()
}

// Map2 returns a new array of f applied to matching elements of a and b. It
// panics with [ErrShape] if they do not broadcast.
func Map2[A, B, U any](a Array[A], b Array[B], f func(A, B) U) (dst Array[U]) {
	dst.receiveBroadcast("nd.Map2", fresh, &a.layout, &b.layout)
	map2(&dst, &a, &b, f)
	return dst
}

// Map2Into is [Map2] into dst. It panics with [ErrShape] or [ErrReadOnly].
func Map2Into[A, B, U any](dst Array[U], a Array[A], b Array[B], f func(A, B) U) {
	const op = "nd.Map2Into"
	dst.receiveBroadcast(op, given, &a.layout, &b.layout)
	detach(op, &dst, &a)
	detach(op, &dst, &b)
	map2(&dst, &a, &b, f)
}

func map2[A, B, U any](dst *Array[U], a *Array[A], b *Array[B], f func(A, B) U) {
	w := startWalk(&dst.layout, &a.layout, &b.layout, &dst.layout)
	n, steps := w.InnerSize(), [3]int(w.InnerStrides())
	for w.Next() {
		at := w.Offsets()
		i, j, to := at[0], at[1], at[2]
		for range n {
			dst.data[to] = f(a.data[i], b.data[j])
			i, j, to = i+steps[0], j+steps[1], to+steps[2]
		}
	}
	w.release()
}

// Map3 is [Map2] for three arrays.
func Map3[A, B, C, U any](a Array[A], b Array[B], c Array[C], f func(A, B, C) U) (dst Array[U]) {
	dst.receiveBroadcast("nd.Map3", fresh, &a.layout, &b.layout, &c.layout)
	map3(&dst, &a, &b, &c, f)
	return dst
}

// Map3Into is [Map3] into dst. It panics with [ErrShape] or [ErrReadOnly].
func Map3Into[A, B, C, U any](dst Array[U], a Array[A], b Array[B], c Array[C], f func(A, B, C) U) {
	const op = "nd.Map3Into"
	dst.receiveBroadcast(op, given, &a.layout, &b.layout, &c.layout)
	detach(op, &dst, &a)
	detach(op, &dst, &b)
	detach(op, &dst, &c)
	map3(&dst, &a, &b, &c, f)
}

func map3[A, B, C, U any](dst *Array[U], a *Array[A], b *Array[B], c *Array[C], f func(A, B, C) U) {
	w := startWalk(&dst.layout, &a.layout, &b.layout, &c.layout, &dst.layout)
	n, steps := w.InnerSize(), [4]int(w.InnerStrides())
	for w.Next() {
		at := w.Offsets()
		i, j, k, to := at[0], at[1], at[2], at[3]
		for range n {
			dst.data[to] = f(a.data[i], b.data[j], c.data[k])
			i, j, k, to = i+steps[0], j+steps[1], k+steps[2], to+steps[3]
		}
	}
	w.release()
}

// MapN is [Map2] for any number of arrays of one type; none give rank 0. f must
// not keep its slice.
func MapN[T, U any](arrays []Array[T], f func([]T) U) (dst Array[U]) {
	var shape strided.Layout
	setBroadcastOf("nd.MapN", &shape, arrays)
	dst.allocateLike("nd.MapN", &shape)
	mapN(&dst, arrays, f)
	return dst
}

// MapNInto is [MapN] into dst. It panics with [ErrShape] or [ErrReadOnly].
func MapNInto[T, U any](dst Array[U], arrays []Array[T], f func([]T) U) {
	const op = "nd.MapNInto"
	var shape strided.Layout
	setBroadcastOf(op, &shape, arrays)
	dst.receive(op, given, shape.Dims())
	for k := range arrays {
		if sharing(&dst, &arrays[k]) == engine.Tangled {
			arrays = slices.Clone(arrays) // the caller's handles must stay as they are
			arrays[k] = arrays[k].clone(op)
		}
	}
	mapN(&dst, arrays, f)
}

func mapN[T, U any](dst *Array[U], arrays []Array[T], f func([]T) U) {
	w := startWalkOf(&dst.layout, arrays)
	values, ok := w.values.([]T)
	if !ok || len(values) != len(arrays) {
		values = make([]T, len(arrays))
		w.values = values
	}
	for last := len(arrays); w.Next(); {
		to, step := w.Offsets()[last], w.InnerStrides()[last]
		for i := range w.InnerSize() {
			readEach(values, arrays, w, i)
			dst.data[to+i*step] = f(values)
		}
	}
	clear(values)
	w.release()
}
