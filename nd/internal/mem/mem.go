// Package mem reinterprets and allocates array storage. It holds the unsafe
// code that the rest of the library relies on.
//
// One invariant covers all of it: memory is viewed as another type only when
// neither type holds pointers or both are strings, so the collector never misses one.
package mem

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/ndarray/ndarray/nd/dtype"
)

// SizeOf returns the bytes in one T.
func SizeOf[T any]() int {
	var v T
	return int(unsafe.Sizeof(v))
}

// Bytes returns the memory of s. T must hold no pointers.
func Bytes[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*SizeOf[T]())
}

// FromBytes returns the whole elements that b holds, sharing its memory. T must
// hold no pointers and have a size, and b must be [Aligned] for it.
func FromBytes[T any](b []byte) []T {
	n := len(b) / SizeOf[T]()
	if n == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b))), n)
}

// IsString reports whether T is string or a named type over it.
func IsString[T any]() bool { return reflect.TypeFor[T]().Kind() == reflect.String }

// Strings returns s as another string type, sharing its memory.
func Strings[To, From any](s []From) []To {
	if !IsString[To]() || !IsString[From]() {
		panic("mem.Strings: not a string type")
	}
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), len(s))
}

// Address returns where s starts, for tests of alignment and overlap.
func Address[T any](s []T) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(s))) }

// Overlap reports whether two slices share a byte.
func Overlap[A, B any](a []A, b []B) bool {
	from, to := uintptr(unsafe.Pointer(unsafe.SliceData(a))), uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	return from-to < uintptr(len(b))*unsafe.Sizeof(b[0]) || to-from < uintptr(len(a))*unsafe.Sizeof(a[0])
}

// HasPointers reports whether the collector must see the contents of a T.
func HasPointers[T any]() bool {
	return dtype.Of[T]() == dtype.Other && cachedHasPointers(reflect.TypeFor[T]())
}

var pointerCache sync.Map // reflect.Type to bool

func cachedHasPointers(t reflect.Type) bool {
	has, ok := pointerCache.Load(t)
	if !ok {
		has = hasPointers(t)
		pointerCache.Store(t, has)
	}
	return has == true
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && hasPointers(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if hasPointers(field.Type) {
				return true
			}
		}
		return false
	default:
		return t.Kind() > reflect.Complex128 // the kinds up to here are bool and the numbers
	}
}
