// Sharpen applies an unsharp mask to a PNG or JPEG picture, or to one of its own.
//
//	go run ./examples/sharpen OUT.png [IN]
package main

import (
	"bytes"
	"cmp"
	"image"
	_ "image/jpeg"
	"image/png"
	"log"
	"os"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/fuse"
	"github.com/ndarray/ndarray/nd/pixels"
	"github.com/ndarray/ndarray/nd/random"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: sharpen OUT.png [IN]")
	}
	photo, err := load(os.Args[2:])
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := cmp.Or(png.Encode(&file, pixels.ToImage(sharpen(photo))), os.WriteFile(os.Args[1], file.Bytes(), 0o666)); err != nil {
		log.Fatal(err)
	}
}

func load(args []string) (photo nd.Array[uint8], err error) {
	if len(args) == 0 { // coloured squares
		return nd.Repeat(nd.Repeat(random.Integers[uint8](random.New(1), 60, 200, 8, 8, 3), 32, 0), 32, 1), nil
	}
	data, err := os.ReadFile(args[0])
	if err != nil {
		return photo, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return photo, err
	}
	return pixels.RGB[uint8](decoded)
}

// sharpen adds to a picture its difference from a blurred copy.
func sharpen(photo nd.Array[uint8]) nd.Array[uint8] {
	const radius, sigma = 4, 1.5
	weights := nd.Softmax(nd.DivScalar(nd.Square(nd.Arange[float32](-radius, radius+1, 1)), -2*sigma*sigma))
	margin := [2]int{radius, radius}
	blurred := nd.Pad(nd.Cast[float32](photo), nd.PadReflect, margin, margin, [2]int{})
	for axis := range 2 {
		blurred = nd.VecDot(blurred.Windows(weights.Size(), axis), weights, -1)
	}
	return nd.Cast[uint8](fuse.InAs[float32](photo).MulScalar(2).Sub(fuse.In(blurred)).Round().Eval())
}
