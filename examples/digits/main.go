// Digits classifies pictures of digits by their nearest neighbour, and finds their
// principal components by power iteration, with no loop over elements.
//
//	go run ./examples/digits [FOLDER]
//
// The folder holds images.npy and labels.npy, such as those of "Optical Recognition
// of Handwritten Digits" (E. Alpaydin and C. Kaynak, UCI Machine Learning Repository).
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/ndarray/ndarray/examples/internal/digits"
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/fuse"
	"github.com/ndarray/ndarray/nd/view"
)

func main() {
	images, labels, err := digits.Load(os.Args[1:])
	if err != nil {
		log.Fatal(err)
	}
	points := nd.Cast[float64](images).Reshape(images.Dim(0), -1)
	right, tested := nearestNeighbour(points, labels, 1000)
	fmt.Printf("nearest neighbour: %d of %d right\n", right, tested)
	fmt.Printf("variances of the first components: %.6f\n", largestVariances(points, 3))
}

// nearestNeighbour labels the later points as the closest of the first few.
func nearestNeighbour(points nd.Array[float64], labels nd.Array[int], known int) (right, tested int) {
	train, test := points.Slice(view.To(known)), points.Slice(view.From(known))
	distances := fuse.In(test.Unsqueeze(1)).Sub(fuse.In(train)).Square().Sum(-1)
	guesses := nd.Take(labels, nd.ArgMin(distances, 1), 0)
	return nd.CountNonzero(nd.Equal(guesses, labels.Slice(view.From(known)))).Item(), test.Dim(0)
}

// largestVariances returns the n largest eigenvalues of the sample covariance.
func largestVariances(points nd.Array[float64], n int) (variances []float64) {
	centred := nd.Sub(points, nd.Mean(points, 0))
	covariance := nd.DivScalar(nd.MatMul(centred.T(), centred), float64(points.Dim(0)-1))
	for range n {
		direction := nd.Ones[float64](points.Dim(1))
		for range 1000 {
			direction = nd.MatMul(covariance, direction)
			nd.DivInto(direction, direction, nd.VectorNorm(direction, 2))
		}
		variance := nd.Einsum("i,ij,j", direction, covariance, direction).Item()
		nd.SubInto(covariance, covariance, nd.MulScalar(nd.Outer(direction, direction), variance))
		variances = append(variances, variance)
	}
	return variances
}
