package nd_test

import (
	"fmt"
	"slices"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/iter"
	"github.com/ndarray/ndarray/nd/view"
	"github.com/ndarray/ndarray/proptest"
	"github.com/ndarray/ndarray/proptest/naive"
)

// walkRows says that after any chain of views, every way of reading one array,
// or several together, gives the reference's elements.
func walkRows[T any]() []property {
	read := func(name string, cases int, elements func(nd.Array[T]) []T) property {
		return row[T](naive.Named("view"), func(t *proptest.Trial) {
			a := applyViews(trialInput[T](t, 0), t.Steps)
			proptest.Return(t, append([]int{}, a.Shape()...), elements(a))
		}, nil).named("view_"+name).with(proptest.Cases(cases), proptest.MaxSize(walkSize))
	}
	together := func(name string, elements func([]nd.Array[T]) []T) property {
		return row[T](zipOfViews, func(t *proptest.Trial) {
			arrays := make([]nd.Array[T], t.NumInputs)
			for i := range arrays {
				arrays[i] = applyViews(trialInput[T](t, i), t.Steps)
				arrays[i] = applyViews(arrays[i], lastView(t.Ints[i], arrays[i].Shape()))
			}
			proptest.Return(t, nil, elements(arrays))
		}, nil).named("together_"+name).with(proptest.Cases(20), proptest.MaxSize(walkSize/2))
	}
	materialised := read("Clone", 40, func(a nd.Array[T]) []T { return denseData(a.Clone()) })
	materialised.options = nil // at full size
	return []property{
		materialised,
		read("Contiguous", 30, func(a nd.Array[T]) []T { return denseData(a.Contiguous()) }),
		read("ToSlice", 30, nd.Array[T].ToSlice),
		read("Values", 30, func(a nd.Array[T]) []T { return slices.Collect(a.Values()) }),
		read("Map", 30, func(a nd.Array[T]) []T { return denseData(nd.Map(a, func(v T) T { return v })) }),
		read("All", 30, readAll[T]),
		read("At", 30, readAt[T]),
		read("Pointers", 30, readPointers[T]),
		read("Along", 30, readAlong[T]),
		read("Lanes", 30, readLanes[T]),
		read("Cursor", 30, readCursor[T]),
		together("ZipN", func(arrays []nd.Array[T]) (got []T) {
			for step := range nd.ZipN(arrays...) {
				got = append(got, step...)
			}
			return got
		}),
		together("Zip", readZip[T]),
		together("Map", readMaps[T]),
		together("Iter", readRuns[T]),
	}
}

// walkSize is enough for walks, which have no tiles or threads.
const walkSize = 1000

func applyViews[T any](a nd.Array[T], steps []naive.Step) nd.Array[T] {
	type array = nd.Array[T]
	return proptest.Views[array, T]{
		Permute: array.Permute, BroadcastTo: array.BroadcastTo, Reshape: array.Reshape, Diagonal: array.Diagonal, Subscript: array.View,
		Slice:     func(a array, axis, start, stop, step int) array { return a.Slice(spanOn(axis, start, stop, step)...) },
		Index:     func(a array, axis, i int) array { return a.Slice(specOn(axis, view.Index(i))...) },
		Flip:      func(a array, axis int) array { return a.Flip(axis) },
		Squeeze:   func(a array, axis int) array { return a.Squeeze(axis) },
		Unsqueeze: func(a array, axis int) array { return a.Unsqueeze(axis) },
		Windows:   func(a array, axis, size int) array { return a.Windows(size, axis) },
	}.Apply(a, steps...)
}

func specOn(axis int, spec view.Spec) []view.Spec {
	return append(slices.Repeat([]view.Spec{view.All()}, axis), spec)
}

func spanOn(axis, start, stop, step int) []view.Spec {
	if step < 0 {
		return specOn(axis, view.Range(start, stop).Backward(-step))
	}
	return specOn(axis, view.Range(start, stop).Step(step))
}

// zipOfViews takes one chain of views of 1 to 8 arrays of different layouts,
// then a lastView of each, and walks them together.
var zipOfViews = naive.Op{
	Name: "zip_of_views", Takes: naive.Any, Variadic: true,
	Args: func(s naive.Source, t, _ naive.Type) (c naive.Call) {
		shape := s.Shape(0)
		for range s.Int(1, 8) {
			c.Inputs, c.Ints = append(c.Inputs, s.Tensor(t, shape, naive.Domain{})), append(c.Ints, s.Int(0, 20))
		}
		c.Steps = s.Steps(shape)
		return c
	},
	Eval: func(c naive.Call) naive.Tensor {
		var views []naive.Tensor
		for i, in := range c.Inputs {
			a := in.Apply(c.Steps...)
			views = append(views, naive.Tensor{Type: in.Type, Array: a.Apply(lastView(c.Ints[i], a.Shape)...)})
		}
		return naive.Zip(views)
	},
}

// lastView makes one of a choice of views that still broadcast with shape.
func lastView(choice int, shape []int) []naive.Step {
	if choice < 8 || naive.Size(shape) == 0 || len(shape) == 0 {
		return nil
	}
	axis := choice / 3 % len(shape)
	return []naive.Step{
		{View: naive.Flip, Args: []int{axis}},
		{View: naive.Slice, Args: []int{axis, shape[axis] - 1, shape[axis], 1}},
		{View: naive.Index, Args: []int{0, 0}},
	}[choice%3:][:1]
}

func denseData[T any](a nd.Array[T]) []T {
	data, contiguous := a.Data()
	if !contiguous {
		panic("the array is not contiguous")
	}
	return data
}

func readAll[T any](a nd.Array[T]) (got []T) {
	var indices []int
	for index, v := range a.All() {
		got, indices = append(got, v), append(indices, index...)
	}
	mustBeEveryIndex(indices, a.Shape())
	return got
}

func mustBeEveryIndex(got, shape []int) {
	var want []int
	for _, index := range naive.Indices(shape) {
		want = append(want, index...)
	}
	if !slices.Equal(got, want) {
		panic(fmt.Sprintf("the indices of shape %v came as %v", shape, got))
	}
}

func readAt[T any](a nd.Array[T]) []T {
	return naive.Build(a.Shape(), func(index []int) T { return a.At(index...) }).Data
}

func readPointers[T any](a nd.Array[T]) (got []T) {
	if a.ReadOnly() {
		a = a.Clone()
	}
	for p := range a.Pointers() {
		got = append(got, *p)
	}
	return got
}

func readAlong[T any](a nd.Array[T]) (got []T) {
	if a.Rank() == 0 {
		return []T{a.Item()}
	}
	for part := range a.Along(0) {
		got = append(got, readAlong(part)...)
	}
	return got
}

func readLanes[T any](a nd.Array[T]) (got []T) {
	for lane := range a.Unsqueeze(0).Lanes(-1) {
		got = append(got, readAt(lane)...)
	}
	return got
}

func readCursor[T any](a nd.Array[T]) (got []T) {
	data, layout := a.Parts()
	var indices []int
	for c := iter.NewCursor(layout); c.Next(); {
		got, indices = append(got, data[c.Offset()]), append(indices, c.Index()...)
	}
	mustBeEveryIndex(indices, a.Shape())
	return got
}

func commonShape[T any](arrays []nd.Array[T]) (shape []int) {
	for _, a := range arrays {
		shape = naive.BroadcastShapes(shape, a.Shape())
	}
	return shape
}

// readZip pairs each array with the next, and keeps each side in turn.
func readZip[T any](arrays []nd.Array[T]) []T {
	n, shape := len(arrays), commonShape(arrays)
	got := make([]T, naive.Size(shape)*n)
	for i := 0; i < n; i += 2 {
		j, nth := min(i+1, n-1), 0
		for a, b := range nd.Zip(arrays[i].BroadcastTo(shape...), arrays[j]) {
			got[nth*n+i], got[nth*n+j] = a, b
			nth++
		}
	}
	return got
}

// readMaps relies on the function being called once for each element, in order.
func readMaps[T any](arrays []nd.Array[T]) (got []T) {
	note := func(step ...T) int { got = append(got, step...); return len(got)/len(step) - 1 }
	var order nd.Array[int]
	switch len(arrays) {
	case 2:
		order = nd.Map2(arrays[0], arrays[1], func(a, b T) int { return note(a, b) })
	case 3:
		order = nd.Map3(arrays[0], arrays[1], arrays[2], func(a, b, c T) int { return note(a, b, c) })
	default:
		order = nd.MapN(arrays, func(step []T) int { return note(step...) })
	}
	mustBeEveryIndex(denseData(order), []int{order.Size()})
	return got
}

func readRuns[T any](arrays []nd.Array[T]) (got []T) {
	data, layouts := make([][]T, len(arrays)), make([]view.Layout, len(arrays))
	for i, a := range arrays {
		data[i], layouts[i] = a.BroadcastTo(commonShape(arrays)...).Parts()
	}
	for it := nd.Must(iter.New(layouts...)); it.Next(); {
		offsets, strides := it.Offsets(), it.InnerStrides()
		for k := range it.InnerSize() {
			for i := range arrays {
				got = append(got, data[i][offsets[i]+k*strides[i]])
			}
		}
	}
	return got
}
