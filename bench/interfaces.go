package main

import (
	"path/filepath"
	"slices"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/npy"
	"github.com/ndarray/ndarray/nd/random"
	"github.com/ndarray/ndarray/nd/safetensors"
)

func onFloats(name, numpy, torch string, f func(floats) floats) *operation {
	return &operation{name: name, numpy: numpy, torch: torch, bind: unary(f, nil)}
}

// loops run Go for each element, against the same in Python, so they take only 64 rows.
func loops() []*operation {
	loop := func(name, numpy string, f func(floats) floats) *operation {
		return onFloats(name, "x = a[:64]; "+numpy, "", func(a floats) floats { return f(a.View(":64")) })
	}
	total := func(name, terms string, sum func(a floats) float64) *operation {
		return loop("range over "+name, "sum("+terms+")", func(a floats) floats { return nd.Scalar(float32(sum(a))) })
	}
	return []*operation{
		total("Values", "x.ravel().tolist()", func(a floats) (sum float64) {
			for v := range a.Values() {
				sum += float64(v)
			}
			return sum
		}),
		total("Zip", "p * q for p, q in zip(*[x.ravel().tolist()] * 2)", func(a floats) (sum float64) {
			for p, q := range nd.Zip(a, a) {
				sum += float64(p * q)
			}
			return sum
		}),
		total("ZipN", "p * q + r for p, q, r in zip(*[x.ravel().tolist()] * 3)", func(a floats) (sum float64) {
			for v := range nd.ZipN(a, a, a) {
				sum += float64(v[0]*v[1] + v[2])
			}
			return sum
		}),
		loop("Map", "np.frompyfunc(lambda p: p * p + 1, 1, 1)(x).astype(np.float32)",
			func(a floats) floats { return nd.Map(a, func(p float32) float32 { return p*p + 1 }) }),
		loop("Map2", "np.frompyfunc(lambda p, q: p * q + 1, 2, 1)(x, x).astype(np.float32)",
			func(a floats) floats { return nd.Map2(a, a, func(p, q float32) float32 { return p*q + 1 }) }),
		loop("Map3", "np.frompyfunc(lambda p, q, r: p * q + r, 3, 1)(x, x, x).astype(np.float32)",
			func(a floats) floats { return nd.Map3(a, a, a, func(p, q, r float32) float32 { return p*q + r }) }),
		loop("MapN", "np.frompyfunc(lambda *v: v[0] * v[1] + v[2] * v[3], 4, 1)(x, x, x, x).astype(np.float32)", func(a floats) floats {
			return nd.MapN([]floats{a, a, a, a}, func(v []float32) float32 { return v[0]*v[1] + v[2]*v[3] })
		}),
		loop("Reduce", "np.frompyfunc(lambda s, p: s + p * p, 2, 1).reduce(x, 1, initial=0).astype(np.float32)",
			func(a floats) floats { return nd.Reduce(a, 0, func(s, p float32) float32 { return s + p*p }, 1) }),
		loop("FromFunc", "np.fromfunction(np.frompyfunc(lambda i, j: i + j, 2, 1), x.shape).astype(np.float32)",
			func(a floats) floats {
				return nd.FromFunc(func(i []int) float32 { return float32(i[0] + i[1]) }, a.Shape()...)
			}),
		loop("ToRows and FromRows", "np.array(x.tolist(), np.float32)", func(a floats) floats { return nd.Must(nd.FromRows(a.ToRows())) }),
	}
}

func files() []*operation {
	path := filepath.Join(workFolder, "timed")
	return []*operation{
		onFloats("save and load .npy", "np.save(path, a); np.load(path)", "", func(a floats) floats {
			return nd.Must(npy.Load[float32](nd.Must(path, npy.Save(path, a))))
		}),
		onFloats("save and load .npz", "np.savez(path + '.npz', a=a); np.load(path + '.npz')['a']", "", func(a floats) floats {
			return typed[float32](nd.Must(npy.LoadArchive(nd.Must(path, npy.SaveArchive(path, map[string]nd.AnyArray{"a": a}))))["a"])
		}),
		onFloats("save and load safetensors", "safetensors.save_file({'a': np.ascontiguousarray(a)}, path); safetensors.load_file(path)['a']", "", func(a floats) floats {
			tensors, _, err := safetensors.Load(nd.Must(path, safetensors.Save(path, map[string]nd.AnyArray{"a": a}, nil)))
			return typed[float32](nd.Must(tensors, err)["a"])
		}),
	}
}

func randomNumbers() []*operation {
	r := random.New(1)
	all := []*operation{
		onFloats("uniform", "rng.random(a.shape, np.float32)", "torch.rand(a.shape)",
			func(a floats) floats { return random.Uniform[float32](r, 0, 1, a.Shape()...) }),
		onFloats("normal", "rng.standard_normal(a.shape, np.float32)", "torch.randn(a.shape)",
			func(a floats) floats { return random.Normal[float32](r, 0, 1, a.Shape()...) }),
	}
	for _, op := range all {
		op.unchecked = true
	}
	return all
}

// throughInterface draws the ways of using an array other than its operations.
func (d drawer) throughInterface() benchCase {
	a := of(f32, d.shape(d.between(10_000, 4_000_000), 2)...)
	return inTurn(d, slices.Concat(files(), randomNumbers(), loops())...).on(pick(d, a, a.inOrder(1, 0), a.stepped(1, 2))).fresh()
}
