package random

import (
	"math/rand/v2"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/output"
	"github.com/ndarray/ndarray/nd/internal/parallel"
	"github.com/ndarray/ndarray/nd/internal/raw"
	"github.com/ndarray/ndarray/nd/internal/strided"
)

// A distribution draws values of 8 bytes, which are then cast to the element type.
type distribution struct {
	draw         func(d *distribution, s *stream, values []byte)
	from         dtype.DType
	shift, scale float64
	low, count   uint64
}

// A stream is one thread's generator.
type stream struct {
	pcg    rand.PCG
	rand   *rand.Rand
	values [blockLength]uint64
}

const blockLength = 2 << 10

type job struct {
	distribution
	seed         [2]uint64
	cast         raw.Kernel
	dst          raw.Pointer
	length, size int
	streams      []*stream
}

var jobs mem.Pool[job]

func fill[T dtype.Real](op string, dst nd.Array[T], r *rand.Rand, d distribution) {
	output.MustWrite(op, &dst)
	data, dense := dst.Data()
	if !dense {
		var loan *mem.Loan
		data, loan = mem.Borrow[T](dst.Size())
		defer loan.Return()
	}
	j := jobs.Get()
	j.distribution, j.seed, j.cast = d, [...]uint64{r.Uint64(), r.Uint64()}, loops.CastTo(dst.DType()).For(d.from)
	j.dst, j.length, j.size = raw.Start(data), len(data), mem.SizeOf[T]()
	threads := parallel.Threads(strided.MulOrMax(len(data), 64))
	for len(j.streams) < threads {
		s := new(stream)
		s.rand, j.streams = rand.New(&s.pcg), append(j.streams, s)
	}
	parallel.Run(j, (len(data)+blockLength-1)/blockLength, threads)
	j.dst = raw.Pointer{}
	jobs.Put(j)
	if !dense {
		layout := strided.Layout(dst.Layout())
		nd.Copy(dst, nd.Must(nd.FromSlice(data, layout.Dims()...)))
	}
}

func (j *job) Do(worker, block int) {
	s, from := j.streams[worker], block*blockLength
	n := min(blockLength, j.length-from)
	s.pcg.Seed(j.seed[0]+uint64(block), j.seed[1])
	s.pcg.Seed(s.pcg.Uint64(), s.pcg.Uint64()) // so that neighbours start far apart
	j.draw(&j.distribution, s, mem.Bytes(s.values[:n]))
	j.cast.Over(1, n, raw.Rows{First: j.dst.Add(from * j.size)}, raw.Rows{First: raw.To(&s.values)})
}

// uniformDouble takes 53 bits for each value.
func uniformDouble(d *distribution, s *stream, bytes []byte) {
	values, pcg, scale := mem.FromBytes[float64](bytes), s.pcg, d.scale*0x1p-53
	for i := range values {
		values[i] = d.shift + float64(scale*float64(int64(pcg.Uint64()>>11)))
	}
}

// uniformSingle takes 24, which is two values from each number.
func uniformSingle(d *distribution, s *stream, bytes []byte) {
	values, pcg, scale := mem.FromBytes[float64](mem.Bytes(s.values[:])), s.pcg, d.scale*0x1p-24
	for i := 0; i < len(bytes)/8; i += 2 {
		u := pcg.Uint64()
		values[i], values[i+1] = d.shift+float64(scale*float64(int64(u>>40))), d.shift+float64(scale*float64(int64(u&(1<<24-1))))
	}
}

func normal(d *distribution, s *stream, bytes []byte) {
	values := mem.FromBytes[float64](bytes)
	for i := range values {
		values[i] = d.shift + float64(d.scale*s.rand.NormFloat64())
	}
}

func bounded(d *distribution, s *stream, bytes []byte) {
	values := mem.FromBytes[uint64](bytes)
	for i := range values {
		values[i] = d.low + s.rand.Uint64N(d.count)
	}
}
