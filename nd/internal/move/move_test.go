package move

import (
	"bytes"
	"math/rand/v2"
	"runtime/debug"
	"testing"

	"github.com/ndarray/ndarray/nd/internal/fenced"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// lay gives one side of axes the strides of an array in any order, now and then with
// steps. It returns where its first element is, and the bytes that it spans.
func lay(r *rand.Rand, axes []Axis, size int, stride func(*Axis) *int, steps []int) (first, span int) {
	span = size
	dense := size
	for _, i := range r.Perm(len(axes)) {
		a, step := &axes[i], steps[r.IntN(len(steps))]
		*stride(a) = dense * step
		dense *= max(a.Len*step, -a.Len*step, 1)
		reach := (a.Len - 1) * *stride(a)
		first, span = first+max(-reach, 0), span+max(reach, -reach)
	}
	return first, span
}

func copyNaively(size int, axes []Axis, dst []byte, to int, src []byte, from int) {
	if len(axes) == 0 {
		copy(dst[to:to+size], src[from:])
		return
	}
	for i := range axes[0].Len {
		copyNaively(size, axes[1:], dst, to+i*axes[0].Dst, src, from+i*axes[0].Src)
	}
}

// The kernels each suit a narrow range of shapes, which the properties of whole arrays seldom draw.
func TestMoversCopyJustTheirElements(t *testing.T) {
	const room, mostElements = 1 << 20, 3000
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	r, trials := rand.New(rand.NewPCG(1, 2)), 20_000
	if testing.Short() {
		trials /= 10
	}
	noise, here, there := make([]byte, 2*room), fenced.New(t, room), fenced.New(t, room)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	var m Mover
	for trial := range trials {
		size, axes, left := []int{1, 2, 4, 8, 1, 2, 4, 8, 3, 16}[r.IntN(10)], make([]Axis, 1+r.IntN(5)), mostElements
		for i := range axes {
			axes[i].Len = 1 + r.IntN(min([]int{4, 9, 20, 100}[r.IntN(4)], left))
			left /= axes[i].Len
		}
		to, dstSpan := lay(r, axes, size, func(a *Axis) *int { return &a.Dst }, []int{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, 2})
		from, srcSpan := lay(r, axes, size, func(a *Axis) *int { return &a.Src }, []int{1, 1, 1, 1, 1, 1, 1, 1, -1, 0, 2, -3})
		if max(dstSpan, srcSpan) > room {
			continue
		}
		want := bytes.Clone(noise[room:][:dstSpan])
		dst, src := fenced.Place(here, want, trial%2 == 0), fenced.Place(there, noise[:srcSpan], trial%4 < 2)
		copyNaively(size, axes, want, to, src, from)
		if m.Copy(size, raw.Start(dst[to:]), raw.Start(src[from:]), axes...); !bytes.Equal(dst, want) {
			t.Fatalf("elements of %d bytes along %v were copied wrongly", size, axes)
		}
	}
}
