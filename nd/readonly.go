package nd

import (
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A lock is the reason why an array is read-only. Views inherit it.
type lock uint8

const (
	unlocked lock = iota
	lockBroadcast
	lockWindows
	lockLayout
	lockReshaped
	lockRequested
)

var lockReasons = [...]string{
	lockBroadcast: "it comes from a broadcast, which repeats elements; write to the original, or to a Clone",
	lockWindows:   "it comes from windows that overlap; write to the original, or to a Clone",
	lockLayout:    "it comes from a layout in which two indices may name one element; write to a Clone",
	lockReshaped: "it comes from a Reshape that had to copy, so the original would not see the write; " +
		"write to the original, or call Clone before Reshape",
	lockRequested: "it comes from a mapped file or from AsReadOnly; write to a Clone",
}

// ReadOnly reports whether writing to a panics with [ErrReadOnly].
func (a Array[T]) ReadOnly() bool { return a.lock != unlocked }

// AsReadOnly returns a view that refuses writes. It still shows those made through a.
func (a Array[T]) AsReadOnly() Array[T] {
	if a.lock == unlocked {
		a.lock = lockRequested
	}
	return a
}

// mustWrite panics unless a is writable.
func (a *Array[T]) mustWrite(op string) {
	if a.lock != unlocked {
		a.lock.refuse(op, &a.layout)
	}
}

func (why lock) refuse(op string, l *strided.Layout) {
	fail(op, errs.ReadOnly, "the array of shape %s is read-only: %s", strided.Tuple(l.Dims()), lockReasons[why])
}

// lockIfOverlapping makes a read-only if two of its indices may name one element.
func (a *Array[T]) lockIfOverlapping(why lock) {
	if a.lock == unlocked && a.layout.MayOverlap() {
		a.lock = why
	}
}
