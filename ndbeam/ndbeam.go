// Package ndbeam runs array code on data larger than one machine, with Apache Beam.
//
// [Read] cuts .npy files along their first axis into blocks, [Map] transforms
// each, and [Write] saves them. [Sum], [Mean], [Var], [Min] and [Max] reduce all
// blocks along that axis. Paths must mean the same on every worker, as on a
// network file system or a mounted bucket.
package ndbeam

import (
	"encoding"
	"reflect"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/core/util/reflectx"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
)

// A Span says where a block comes from. Collections of blocks are KV<Span, nd.Array[T]>.
type Span struct {
	Path        string
	File        int // its number among the sorted paths
	Start, Stop int // along the first axis
}

func init() {
	beam.RegisterType(reflect.TypeFor[Span]())
	register.Emitter1[Span]()
	register.DoFn2x1[[]byte, func(Span), error](&listFn{})
	register.DoFn2x1[Span, func(Span), error](&cutFn{})
	Register[float64]()
}

// Register lets pipelines carry arrays of T, coded as .npy files. Call it from
// an init function for each element type other than float64.
func Register[T dtype.Real]() {
	beam.RegisterCoder(reflect.TypeFor[nd.Array[T]](), encode, decode)
	beam.RegisterDoFn(&loadFn[T]{})
	beam.RegisterDoFn(&saveFn[T]{})
	beam.RegisterDoFn(&foldFn[T]{})
	beam.RegisterDoFn(&momentsFn[T]{})
}

// Beam finds coders by their functions' names, which instances of a generic
// function share. So these two take the type at run time.

func encode(a beam.T) ([]byte, error) { return a.(encoding.BinaryMarshaler).MarshalBinary() }

func decode(t reflect.Type, data []byte) (beam.T, error) {
	a := reflect.New(t)
	err := a.Interface().(encoding.BinaryUnmarshaler).UnmarshalBinary(data)
	return a.Elem().Interface(), err
}

// Map applies f, a func(nd.Array[T]) nd.Array[U], to each block. It must be a
// top-level function, registered with register.Function1x1.
func Map[T, U dtype.Real](s beam.Scope, f func(nd.Array[T]) nd.Array[U], blocks beam.PCollection) beam.PCollection {
	result := beam.TypeDefinition{Var: beam.YType, T: reflect.TypeFor[nd.Array[U]]()}
	return beam.ParDo(s.Scope("ndbeam.Map"), &mapFn{beam.EncodedFunc{Fn: reflectx.MakeFunc(f)}}, blocks, result)
}

type mapFn struct{ F beam.EncodedFunc }

func init() { register.DoFn2x2[Span, beam.X, Span, beam.Y](&mapFn{}) }

func (m *mapFn) ProcessElement(span Span, block beam.X) (Span, beam.Y) {
	return span, m.F.Fn.Call([]any{block})[0]
}
