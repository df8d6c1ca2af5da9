package pixels_test

import (
	"fmt"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/pixels"
)

func ExampleToImage() {
	img := pixels.ToImage(nd.Full[uint8](200, 480, 640))
	fmt.Println(img.Bounds(), img.At(0, 0))
	// Output: (0,0)-(640,480) {200}
}

func ExampleHeatMap() {
	img := pixels.HeatMap(nd.Of(-1.0, 0, 7).Unsqueeze(0)) // ready for png.Encode
	fmt.Println(img.Bounds(), img.ColorIndexAt(0, 0) < img.ColorIndexAt(2, 0))
	// Output: (0,0)-(3,1) true
}
