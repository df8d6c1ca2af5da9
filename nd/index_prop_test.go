package nd_test

import (
	"slices"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/proptest"
	"github.com/ndarray/ndarray/proptest/naive"
)

// resultRow makes the property of an operation that has no Into form.
func resultRow[T, U any](op string, f func(t *proptest.Trial, a nd.Array[T]) nd.Array[U]) property {
	return row[T](naive.Named(op), func(t *proptest.Trial) { trialResult(t, f(t, trialInput[T](t, 0))) }, nil)
}

// updateRow makes that of one that writes its last input to its first.
func updateRow[T any](op string, f func(t *proptest.Trial, a, values nd.Array[T])) property {
	return row[T](naive.Named(op), nil, func(t *proptest.Trial) { f(t, trialOutput[T](t), trialInput[T](t, t.NumInputs-1)) })
}

// twinRow makes that of both forms of an operation on one array and parameters.
func twinRow[T, U any](op string, f func(t *proptest.Trial, a nd.Array[T]) nd.Array[U], into func(t *proptest.Trial, dst nd.Array[U], a nd.Array[T])) property {
	p := resultRow(op, f)
	p.into = func(t *proptest.Trial) { into(t, trialOutput[U](t), trialInput[T](t, 0)) }
	return p
}

// partsRow makes that of one that returns several views, of which a case names one.
func partsRow[T any](op string, f func(t *proptest.Trial, a nd.Array[T]) []nd.Array[T]) property {
	return resultRow(op, func(t *proptest.Trial, a nd.Array[T]) nd.Array[T] {
		return nd.Must(nd.FromSlice(f(t, a), -1)).At(t.Ints[len(t.Ints)-1]).Clone()
	})
}

func trialInputs[T any](t *proptest.Trial, from, to int) (arrays []nd.Array[T]) {
	for i := from; i < to; i++ {
		arrays = append(arrays, trialInput[T](t, i))
	}
	return arrays
}

func indexRows[T any]() []property {
	type (
		trial = proptest.Trial
		array = nd.Array[T]
	)
	indices := func(t *trial) nd.Array[int] { return trialInput[int](t, 1) }
	return []property{
		twinRow("take", func(t *trial, a array) array { return nd.Take(a, indices(t), t.Axes[0]) },
			func(t *trial, dst, a array) { nd.TakeInto(dst, a, indices(t), t.Axes[0]) }),
		twinRow("take_along_axis", func(t *trial, a array) array { return nd.TakeAlongAxis(a, indices(t), t.Axes[0]) },
			func(t *trial, dst, a array) { nd.TakeAlongAxisInto(dst, a, indices(t), t.Axes[0]) }),
		twinRow("gather", func(t *trial, a array) array { return nd.Gather(a, trialInputs[int](t, 1, t.NumInputs)...) },
			func(t *trial, dst, a array) { nd.GatherInto(dst, a, trialInputs[int](t, 1, t.NumInputs)...) }),
		updateRow("put", func(t *trial, a, values array) { nd.Put(a, indices(t), values, t.Axes[0]) }),
		updateRow("put_along_axis", func(t *trial, a, values array) { nd.PutAlongAxis(a, indices(t), values, t.Axes[0]) }),
		updateRow("scatter", func(t *trial, a, values array) { nd.Scatter(a, values, trialInputs[int](t, 1, t.NumInputs-1)...) }),
		resultRow("mask", func(t *trial, a array) array { return nd.Mask(a, trialInput[bool](t, 1)) }),
		updateRow("set_mask", func(t *trial, a, values array) { nd.SetMask(a, trialInput[bool](t, 1), values) }),
	}
}

var padModes = map[string]nd.PadMode{"constant": nd.PadZero, "edge": nd.PadEdge, "reflect": nd.PadReflect, "wrap": nd.PadWrap}

func padWidths(t *proptest.Trial) (widths [][2]int) {
	for pair := range slices.Chunk(t.Ints, 2) {
		widths = append(widths, [2]int(pair))
	}
	return widths
}

func joinRows[T any]() []property {
	type (
		trial = proptest.Trial
		array = nd.Array[T]
	)
	all := func(t *trial) []array { return trialInputs[T](t, 0, t.NumInputs) }
	rows := []property{
		twinRow("concat", func(t *trial, _ array) array { return nd.Concat(t.Axes[0], all(t)...) },
			func(t *trial, dst, _ array) { nd.ConcatInto(dst, t.Axes[0], all(t)...) }),
		twinRow("stack", func(t *trial, _ array) array { return nd.Stack(t.Axes[0], all(t)...) },
			func(t *trial, dst, _ array) { nd.StackInto(dst, t.Axes[0], all(t)...) }),
		twinRow("tile", func(t *trial, a array) array { return nd.Tile(a, t.Ints...) },
			func(t *trial, dst, a array) { nd.TileInto(dst, a, t.Ints...) }),
		twinRow("repeat", func(t *trial, a array) array { return nd.Repeat(a, t.Ints[0], t.Axes[0]) },
			func(t *trial, dst, a array) { nd.RepeatInto(dst, a, t.Ints[0], t.Axes[0]) }),
		resultRow("repeat_each", func(t *trial, a array) array { return nd.RepeatEach(a, trialInput[int](t, 1), t.Axes[0]) }),
		twinRow("roll", func(t *trial, a array) array { return nd.Roll(a, t.Ints[0], t.Axes[0]) },
			func(t *trial, dst, a array) { nd.RollInto(dst, a, t.Ints[0], t.Axes[0]) }),
		twinRow("pad", func(t *trial, a array) array { return nd.Pad(a, padModes[t.Text], padWidths(t)...) },
			func(t *trial, dst, a array) { nd.PadInto(dst, a, padModes[t.Text], padWidths(t)...) }),
		twinRow("pad_constant", func(t *trial, a array) array { return nd.PadConstant(a, trialInput[T](t, 1).Item(), padWidths(t)...) },
			func(t *trial, dst, a array) { nd.PadConstantInto(dst, a, trialInput[T](t, 1).Item(), padWidths(t)...) }),
		resultRow("move_axis", func(t *trial, a array) array { return a.MoveAxis(t.Axes[0], t.Ints[0]).Clone() }),
		partsRow("unstack", func(t *trial, a array) []array { return nd.Unstack(a, t.Axes[0]) }),
		partsRow("split", func(t *trial, a array) []array { return nd.Split(a, t.Ints[0], t.Axes[0]) }),
		partsRow("split_at", func(t *trial, a array) []array { return nd.SplitAt(a, t.Ints[:len(t.Ints)-1], t.Axes[0]) }),
		partsRow("broadcast_arrays", func(t *trial, _ array) []array { return nd.BroadcastArrays(all(t)...) }),
		partsRow("meshgrid", func(t *trial, _ array) []array {
			if t.Text == "ij" {
				return nd.MeshgridIJ(all(t)...)
			}
			return nd.Meshgrid(all(t)...)
		}),
		twinRow("tril", func(t *trial, a array) array { return nd.Tril(a, t.Ints[0]) },
			func(t *trial, dst, a array) { nd.TrilInto(dst, a, t.Ints[0]) }),
		twinRow("triu", func(t *trial, a array) array { return nd.Triu(a, t.Ints[0]) },
			func(t *trial, dst, a array) { nd.TriuInto(dst, a, t.Ints[0]) }),
	}
	for i := range rows { // they are all made of Copy, which has its own large cases
		rows[i] = rows[i].with(proptest.MaxSize(600), proptest.Cases(30))
	}
	return rows
}

func nonzeroRows[T dtype.Element]() []property {
	return []property{resultRow("nonzero", func(_ *proptest.Trial, a nd.Array[T]) nd.Array[int] { return nd.Stack(0, nd.Nonzero(a)...) })}
}
