package nd_test

import (
	"runtime/debug"
	"sync"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/fenced"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/proptest"
)

// A fencing moves the operands of a trial up against pages that fault. Guard
// values show a stray write, but only this shows a stray read whose value is dropped.
type fencing struct {
	regions  []fenced.Region
	used     int
	atEnd    bool
	copyBack func()
}

var fencings sync.Map // by *proptest.Trial

// checkFenced runs a property on such operands.
func (p property) checkFenced(t *testing.T, options []proptest.Option) {
	f := new(fencing)
	target := proptest.Target{Op: p.op, Type: p.typ, To: p.to, Into: p.into != nil}
	run := refusing(map[bool]func(*proptest.Trial){false: p.returning, true: p.into}[target.Into])
	target.Run = func(trial *proptest.Trial) error {
		defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
		defer fencings.Delete(trial)
		fencings.Store(trial, f)
		for len(f.regions) < 2*trial.NumInputs+2 {
			f.regions = append(f.regions, fenced.New(t, 1<<20))
		}
		f.used, f.atEnd, f.copyBack = 0, !f.atEnd, func() {}
		defer func() { f.copyBack() }()
		return run(trial)
	}
	proptest.Check(t, target, append(options, proptest.MaxSize(700), proptest.Without(proptest.InPlace, proptest.Overlap))...)
}

// arrayOf returns an operand of a trial, fenced if the trial is.
func arrayOf[T any](t *proptest.Trial, s proptest.Strided[T], isOutput bool) nd.Array[T] {
	stored, isFenced := fencings.Load(t)
	if !isFenced || s.Size() == 0 || dtype.Of[T]() == dtype.Other {
		return s.Array()
	}
	f, span := stored.(*fencing), s.Span()
	if f.used == len(f.regions) || len(mem.Bytes(span)) > len(f.regions[0]) {
		return s.Array()
	}
	s.Offset -= cap(s.Data) - cap(span)
	s.Data = fenced.Place(f.regions[f.used], span, f.atEnd)
	if f.used++; isOutput {
		f.copyBack = func() { copy(span, s.Data) }
	}
	return s.Array()
}
