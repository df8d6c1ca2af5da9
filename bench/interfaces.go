package main

import (
	"path/filepath"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/npy"
	"github.com/ndarray/ndarray/nd/random"
)

// throughInterface draws the ways of using an array other than its operations:
// ranging, callbacks, files and random numbers.
func (d drawer) throughInterface() benchCase {
	size := d.between(10_000, 4_000_000)
	a := of(f32, d.shape(size, 2)...)
	viewed := pick(d, a, a.inOrder(1, 0), a.stepped(1, 2))
	path := filepath.Join(workFolder, "timed.npy")
	fresh := func(name, numpy, torch string, f func(floats) floats) operation {
		return operation{name: name, numpy: numpy, torch: torch, bind: unary(f, nil)}
	}
	draws := func(op operation) benchCase { op.unchecked = true; return op.on(a) }
	r := random.New(1)
	return inTurn(d,
		fresh("range over Values", "sum(map(float, a[:64].flat))", "", func(a floats) floats {
			var sum float64
			for v := range a.View(":64").Values() {
				sum += float64(v)
			}
			return nd.Scalar(float32(sum))
		}).on(viewed),
		fresh("Map", "np.frompyfunc(lambda x: x * x + 1, 1, 1)(a[:64]).astype(np.float32)", "", func(a floats) floats {
			return nd.Map(a.View(":64"), func(x float32) float32 { return x*x + 1 })
		}).on(viewed),
		fresh("save and load", "np.save(path, a); np.load(path)", "", func(a floats) floats {
			if err := npy.Save(path, a); err != nil {
				panic(err)
			}
			return nd.Must(npy.Load[float32](path))
		}).on(viewed),
		draws(fresh("uniform", "np.random.default_rng(1).random(a.shape, np.float32)", "torch.rand(a.shape)", func(a floats) floats {
			return random.Uniform[float32](r, 0, 1, a.Shape()...)
		})),
		draws(fresh("normal", "np.random.default_rng(1).standard_normal(a.shape, np.float32)", "torch.randn(a.shape)", func(a floats) floats {
			return random.Normal[float32](r, 0, 1, a.Shape()...)
		})),
	).fresh()
}
