// Patterns simulates two chemicals that react and diffuse (the Gray-Scott
// model), and draws where one of them ends up.
//
//	go run ./examples/patterns OUT.png
package main

import (
	"bytes"
	"cmp"
	"image/png"
	"log"
	"os"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/fuse"
	"github.com/ndarray/ndarray/nd/pixels"
	"github.com/ndarray/ndarray/nd/random"
	"github.com/ndarray/ndarray/nd/view"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: patterns OUT.png")
	}
	var file bytes.Buffer
	if err := cmp.Or(png.Encode(&file, pixels.HeatMap(simulate(256, 5000))), os.WriteFile(os.Args[1], file.Bytes(), 0o666)); err != nil {
		log.Fatal(err)
	}
}

type (
	grid = nd.Array[float32]
	expr = fuse.Expr[float32]
)

const inside = "1:-1, 1:-1" // the border stays as it starts

// diffused is a grid after it has leaked to its four neighbours at that rate.
func diffused(a grid, rate float32) expr {
	at := func(notation string) expr { return fuse.In(a.View(notation)) }
	neighbours := at(":-2, 1:-1").Add(at("2:, 1:-1")).Add(at("1:-1, :-2")).Add(at("1:-1, 2:"))
	return neighbours.MulScalar(rate).Add(at(inside).MulScalar(1 - 4*rate))
}

// stepper returns a function that writes the next state of u and v. Its formulas
// are built once, and read the grids anew each time.
func stepper(nextU, nextV, u, v grid) func() {
	const feed, kill = 0.037, 0.06
	x, y := fuse.In(u.View(inside)), fuse.In(v.View(inside))
	// A trace of v everywhere keeps it out of the slow subnormal numbers.
	reaction := x.Mul(y).Mul(y.AddScalar(1e-6))
	newU := diffused(u, 0.2).Sub(reaction).Sub(x.SubScalar(1).MulScalar(feed))
	newV := diffused(v, 0.1).Add(reaction).Sub(y.MulScalar(feed + kill)).MaximumScalar(1e-12)
	return func() {
		newU.EvalInto(nextU.View(inside))
		newV.EvalInto(nextV.View(inside))
	}
}

func simulate(side, steps int) grid {
	u, v := nd.Ones[float32](side, side), nd.Zeros[float32](side, side)
	seed := view.Range(side/2-8, side/2+8)
	random.UniformInto(v.Slice(seed, seed), random.New(1), 0.2, 0.6)
	otherU, otherV := u.Clone(), v.Clone()
	forth, back := stepper(otherU, otherV, u, v), stepper(u, v, otherU, otherV)
	for range steps / 2 {
		forth()
		back()
	}
	return v
}
