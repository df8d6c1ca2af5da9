package ndbeam

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/npy"
	"github.com/ndarray/ndarray/nd/view"
)

// Read returns the blocks, of at most that many rows, of the .npy files that match
// a pattern of [filepath.Glob]. The pipeline fails if there is none, or if one
// holds another type than T.
func Read[T dtype.Real](s beam.Scope, pattern string, rows int) beam.PCollection {
	s = s.Scope("ndbeam.Read")
	files := beam.ParDo(s, &listFn{pattern}, beam.Impulse(s))
	return beam.ParDo(s, &loadFn[T]{}, beam.Reshuffle(s, beam.ParDo(s, &cutFn{rows}, files)))
}

type listFn struct{ Pattern string }

func (f *listFn) ProcessElement(_ []byte, emit func(Span)) error {
	paths, err := filepath.Glob(f.Pattern)
	if len(paths) == 0 {
		return cmp.Or(err, fmt.Errorf("no file matches %q", f.Pattern))
	}
	for i, path := range paths {
		emit(Span{Path: path, File: i})
	}
	return nil
}

type cutFn struct{ Rows int }

func (f *cutFn) ProcessElement(file Span, emit func(Span)) error {
	a, mapping, err := npy.MapAny(file.Path)
	if err != nil {
		return err
	}
	defer mapping.Close()
	if a.Rank() == 0 || f.Rows < 1 {
		return fmt.Errorf("%s: cannot cut shape %v into blocks of %d rows", file.Path, a.Shape(), f.Rows)
	}
	for length := a.Shape()[0]; file.Stop < length; {
		file.Start, file.Stop = file.Stop, file.Stop+min(f.Rows, length-file.Stop)
		emit(file)
	}
	return nil
}

type loadFn[T dtype.Real] struct{}

func (*loadFn[T]) ProcessElement(span Span) (Span, nd.Array[T], error) {
	a, mapping, err := npy.Map[T](span.Path)
	if err != nil {
		return span, a, err
	}
	return span, a.Slice(view.Range(span.Start, span.Stop)).Clone(), mapping.Close()
}

// Write saves each block as a .npy file in a folder that exists. The names sort
// in the order of the input, and a retried block replaces its own file.
func Write[T dtype.Real](s beam.Scope, folder string, blocks beam.PCollection) {
	beam.ParDo0(s.Scope("ndbeam.Write"), &saveFn[T]{folder}, blocks)
}

type saveFn[T dtype.Real] struct{ Folder string }

func (f *saveFn[T]) ProcessElement(span Span, block nd.Array[T]) error {
	return npy.Save(filepath.Join(f.Folder, fmt.Sprintf("part-%08d-%016d.npy", span.File, span.Start)), block)
}
