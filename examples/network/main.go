// Network trains a neural network with one hidden layer on pictures of digits.
//
//	go run ./examples/network [FOLDER]
//
// The folder is that of examples/digits.
package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"time"

	"github.com/ndarray/ndarray/examples/internal/digits"
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/random"
	"github.com/ndarray/ndarray/nd/view"
)

type matrix = nd.Array[float32]

func main() {
	images, labels, err := digits.Load(os.Args[1:])
	if err != nil {
		log.Fatal(err)
	}
	start := time.Now()
	fmt.Printf("%.1f%% of the held-out pictures right, after %v\n", 100*trainAndTest(images, labels), time.Since(start))
}

type layer struct{ weights, bias matrix }

func newLayer(r *rand.Rand, inputs, outputs int) layer {
	return layer{random.Normal[float32](r, 0, math.Sqrt(2/float64(inputs)), inputs, outputs), nd.Zeros[float32](outputs)}
}

func (l layer) forward(x matrix) matrix { return nd.Add(nd.MatMul(x, l.weights), l.bias) }

// descend takes a step against the gradient of the layer's outputs for inputs x.
func (l layer) descend(x, gradient matrix) {
	step := nd.MulScalar(gradient, 0.2/float32(x.Dim(0)))
	nd.SubInto(l.weights, l.weights, nd.MatMul(x.T(), step))
	nd.SubInto(l.bias, l.bias, nd.Sum(step, 0))
}

func trainAndTest(images nd.Array[uint8], labels nd.Array[int]) (accuracy float64) {
	const known, batch, hiddenUnits = 1000, 50, 64
	r, pixels := random.New(1), nd.DivScalar(nd.Cast[float32](images).Reshape(images.Dim(0), -1), 16)
	first, second := newLayer(r, pixels.Dim(1), hiddenUnits), newLayer(r, hiddenUnits, 10)
	oneHot := nd.Take(nd.Eye[float32](10), labels, 0)
	for range 40 {
		for rows := range random.Permutation(r, known).Reshape(-1, batch).Along(0) {
			x := nd.Take(pixels, rows, 0)
			hidden := nd.MaximumScalar(first.forward(x), 0)
			outer := nd.Sub(nd.Softmax(second.forward(hidden), 1), nd.Take(oneHot, rows, 0))
			inner := nd.Mul(nd.MatMul(outer, second.weights.T()), nd.Sign(hidden))
			second.descend(hidden, outer)
			first.descend(x, inner)
		}
	}
	guesses := nd.ArgMax(second.forward(nd.MaximumScalar(first.forward(pixels.Slice(view.From(known))), 0)), 1)
	return nd.MeanAs[float64](nd.Equal(guesses, labels.Slice(view.From(known)))).Item()
}
