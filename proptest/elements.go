package proptest

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"sync"

	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/proptest/internal/raw"
	"github.com/ndarray/ndarray/proptest/naive"
)

// TypeOf returns the reference's type for T. Strings, structs and other types
// without arithmetic stand in the reference as the [naive.Uint16] ids of [Elements].
func TypeOf[T any]() naive.Type { return referenceType(dtype.Of[T]()) }

func referenceType(d dtype.DType) naive.Type {
	var t naive.Type
	if t.UnmarshalText([]byte(d.String())) != nil {
		return naive.Uint16
	}
	return t
}

// Elements lets checks and generators move elements of a type that is neither a
// number, a bool nor a string. element must make a different value for each id
// from 1 to 65535; id 0 is the zero value. Failures show the ids.
func Elements[T comparable](element func(id int) T) Option {
	c := tabulate(element)
	return func(cfg *config) { cfg.codec = c }
}

// codec converts between a Go type and the reference's values.
type codec[T any] struct {
	encode func(dst []T, values []naive.Value)
	decode func(src []T) []naive.Value
}

var stringCodec = tabulate(strconv.Itoa)

func codecFor[T any](c *config) codec[T] {
	if d := dtype.Of[T](); d != dtype.Other {
		t := referenceType(d)
		return codec[T]{
			func(dst []T, values []naive.Value) { raw.Encode(raw.Bytes(dst), binary.NativeEndian, t, values) },
			func(src []T) []naive.Value { return raw.Decode(raw.Bytes(src), binary.NativeEndian, t) },
		}
	}
	for _, candidate := range []any{c.codec, stringCodec} {
		if found, ok := candidate.(codec[T]); ok {
			return found
		}
	}
	panic(fmt.Sprintf("proptest: cannot make elements of type %v: pass the option proptest.Elements", reflect.TypeFor[T]()))
}

func tabulate[T comparable](element func(id int) T) codec[T] {
	tables := sync.OnceValues(func() ([]T, map[T]int64) {
		elements, ids := make([]T, math.MaxUint16+1), make(map[T]int64, math.MaxUint16+1)
		for id := range elements {
			if id > 0 {
				elements[id] = element(id)
			}
			if other, taken := ids[elements[id]]; taken {
				panic(fmt.Sprintf("proptest.Elements: ids %d and %d give the same element %v", other, id, elements[id]))
			}
			ids[elements[id]] = int64(id)
		}
		return elements, ids
	})
	return codec[T]{
		encode: func(dst []T, values []naive.Value) {
			elements, _ := tables()
			for i, v := range values {
				dst[i] = elements[v.Int]
			}
		},
		decode: func(src []T) []naive.Value {
			_, ids := tables()
			values := make([]naive.Value, len(src))
			for i, e := range src {
				id, known := ids[e]
				if values[i].Int = id; !known {
					values[i].Int = math.MaxInt64 // a mangled element
				}
			}
			return values
		},
	}
}

func (c codec[T]) slice(values []naive.Value) []T {
	// Code that runs past a buffer without bounds checks should find spare
	// memory there, and not the test's own.
	const spare = 64
	s := make([]T, len(values)+2*spare)[spare : spare+len(values) : spare+len(values)]
	c.encode(s, values)
	return s
}
