package engine

import (
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// An Operand is an array without its element type. It borrows its layout, so it
// must stay on the stack, and the engine keeps none past a call.
type Operand struct {
	data    raw.Pointer // borrowed too, for a constant
	layout  *strided.Layout
	size    int
	storage int // bytes from data on, within which the elements lie; 0 for a constant, which overlaps nothing
}

const maxConstant = 16

// rankZero is the layout of constants, and of nothing else.
var rankZero = func() (l strided.Layout) {
	l.SetDense(nil)
	return l
}()

// Array returns the operand whose elements l places in data.
func Array[T any](data []T, l *strided.Layout) Operand {
	return Operand{data: raw.Start(data), layout: raw.Borrow(l), size: mem.SizeOf[T](), storage: len(data) * mem.SizeOf[T]()}
}

// Bytes is Array for elements of size bytes.
func Bytes(data []byte, l *strided.Layout, size int) Operand {
	return Operand{data: raw.Start(data), layout: raw.Borrow(l), size: size, storage: len(data)}
}

// A Constant holds one element, so that an operand of rank 0 needs no allocation.
type Constant struct {
	_     [0]uint64
	bytes [maxConstant]byte
}

// Hold stores v, which is no larger than a complex128, in c and returns it as an operand.
func Hold[T any](c *Constant, v T) Operand {
	bytes := raw.Borrow(&c.bytes)
	_ = bytes[mem.SizeOf[T]()-1]
	*raw.As[T](raw.To(bytes)) = v
	return Operand{data: raw.To(bytes), layout: &rankZero, size: mem.SizeOf[T]()}
}

// Unchanging is Hold for a constant that outlives the call, given its bytes.
func Unchanging(bytes []byte) Operand {
	c := new(Constant)
	copy(c.bytes[:], bytes)
	return Operand{data: raw.To(&c.bytes), layout: &rankZero, size: len(bytes)}
}

func (o *Operand) isConstant() bool { return o.layout == &rankZero }

// First returns the element whose index is all zeros. A constant's may be on
// the stack, so the result must not be stored in the heap.
func (o *Operand) First() raw.Pointer { return o.data.Add(o.layout.Offset() * o.size) }

// Layout returns where the elements lie, counted in elements from Data.
func (o *Operand) Layout() *strided.Layout { return o.layout }

// Data returns the start of an array's storage.
func (o *Operand) Data() raw.Pointer { return o.data }

// Relaid returns other elements of the same storage.
func (o *Operand) Relaid(l *strided.Layout) Operand {
	return Operand{data: o.data, layout: raw.Borrow(l), size: o.size, storage: o.storage}
}

// scratchLike returns a new row-major operand, laid out by l, of o's shape.
func (o *Operand) scratchLike(l *strided.Layout) Operand {
	l.SetDense(o.layout.Dims())
	return Bytes(mem.Raw[byte](l.Size()*o.size), l, o.size)
}
