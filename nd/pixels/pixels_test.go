package pixels_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/color/palette"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/internal/filetest"
	"github.com/ndarray/ndarray/nd/pixels"
	"github.com/ndarray/ndarray/nd/view"
)

// images returns a sub-image of every type, with random pixels and an odd corner.
func images() []image.Image {
	whole, part := image.Rect(0, 0, 9, 8), image.Rect(1, 3, 8, 7)
	random := rand.NewChaCha8([32]byte{})
	noise := func(planes ...[]uint8) {
		for _, plane := range planes {
			nd.Must(random.Read(plane))
		}
	}
	nrgba, nrgba64, gray, gray16 := image.NewNRGBA(whole), image.NewNRGBA64(whole), image.NewGray(whole), image.NewGray16(whole)
	cmyk, paletted := image.NewCMYK(whole), image.NewPaletted(whole, palette.Plan9)
	ycc := image.NewNYCbCrA(whole, image.YCbCrSubsampleRatio420)
	noise(nrgba.Pix, nrgba64.Pix, gray.Pix, gray16.Pix, cmyk.Pix, paletted.Pix, ycc.Y, ycc.Cb, ycc.Cr, ycc.A)
	rgba, opaque, rgba64 := image.NewRGBA(whole), image.NewRGBA(whole), image.NewRGBA64(whole)
	for y := range whole.Dy() {
		for x := range whole.Dx() {
			rgba.Set(x, y, nrgba.At(x, y))
			rgba64.Set(x, y, nrgba64.At(x, y))
			opaque.Set(x, y, cmyk.At(x, y))
		}
	}
	return []image.Image{
		nrgba.SubImage(part), nrgba64.SubImage(part), gray.SubImage(part), gray16.SubImage(part), cmyk.SubImage(part),
		paletted.SubImage(part), ycc.SubImage(part), ycc.YCbCr.SubImage(part), rgba.SubImage(part), opaque.SubImage(part),
		rgba64.SubImage(part), nrgba.SubImage(image.Rectangle{}),
	}
}

func TestEveryImageTypeGivesItsColours(t *testing.T) {
	for _, img := range images() {
		name, bounds := fmt.Sprintf("%T", img), img.Bounds()
		wide := nd.Must(pixels.RGBA[uint16](img))
		if !slices.Equal(wide.Shape(), view.Shape{bounds.Dy(), bounds.Dx(), 4}) {
			t.Fatalf("%s has shape %v", name, wide.Shape())
		}
		for i, alpha := range wide.View("..., 3").All() {
			v := wide.Slice(view.Index(i[0]), view.Index(i[1])).ToSlice()
			got := color.RGBA64Model.Convert(color.NRGBA64{R: v[0], G: v[1], B: v[2], A: alpha}).(color.RGBA64)
			want := color.RGBA64Model.Convert(img.At(bounds.Min.X+i[1], bounds.Min.Y+i[0])).(color.RGBA64)
			if want.R-got.R > 1 || want.G-got.G > 1 || want.B-got.B > 1 || want.A != got.A { // dividing by alpha rounds down
				t.Fatalf("%s at %v premultiplies to %v, want %v", name, i, got, want)
			}
		}
		highByte := func(v uint16) uint8 { return uint8(v >> 8) }
		filetest.Same(t, name, nd.Must(pixels.RGBA[uint8](img)), nd.Map(wide, highByte))
		filetest.Same(t, name, nd.Must(pixels.RGB[uint8](img)), nd.Map(wide.View("..., :3"), highByte))
		filetest.Same(t, name, nd.Must(pixels.RGB[uint16](img)), wide.View("..., :3"))
		filetest.Same(t, name, nd.Must(pixels.Gray[uint8](img)), nd.Map(nd.Must(pixels.Gray[uint16](img)), highByte))
	}
}

func TestColoursAreNotPremultiplied(t *testing.T) {
	half := &image.RGBA{Pix: []uint8{100, 50, 0, 128}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	filetest.Same(t, "half", nd.Must(pixels.RGBA[uint8](half)).Squeeze(), nd.Of[uint8](199, 99, 0, 128))
	invisible := &image.NRGBA{Pix: []uint8{0, 255, 0, 0}, Stride: 4, Rect: half.Rect}
	filetest.Same(t, "invisible", nd.Must(pixels.RGB[uint16](invisible)).Squeeze(), nd.Of[uint16](0, 0xffff, 0))
	filetest.Same(t, "luma", nd.Must(pixels.Gray[uint8](invisible)).Squeeze(), nd.Scalar[uint8](150))
}

func TestSharing(t *testing.T) {
	a := nd.Zeros[uint8](4, 5, 4)
	img := pixels.ToImage(a.View("1:, 2:4"))
	nd.Must(pixels.RGB[uint8](img)).Set(9, 2, 1, 0)
	if a.At(3, 3, 0) != 9 {
		t.Error("a write did not reach the first array")
	}
	pixels.ToImage(a.AsReadOnly()).(*image.NRGBA).Pix[0] = 1
	if a.At(0, 0, 0) != 0 {
		t.Error("an image shares a read-only array")
	}
}

func checkThroughPNG[T pixels.Sample](t *testing.T) {
	a := nd.Arange[T](0, 120, 1).Reshape(5, 6, 4)
	a = nd.Map(a, func(v T) T { return v * 251 })
	for _, notation := range []string{"", "1:, 2:5", "::-1", "::2", ":1", ":, ::-1", "..., :3", "..., 2::-1", "..., :1", ":, 0, :, None"} {
		want := a.View(notation)
		var file bytes.Buffer
		filetest.Check(t, png.Encode(&file, pixels.ToImage(want)))
		read := map[int]func(image.Image) (nd.Array[T], error){1: pixels.Gray[T], 3: pixels.RGB[T], 4: pixels.RGBA[T]}[want.Dim(2)]
		filetest.Same(t, notation, nd.Must(read(nd.Must(png.Decode(&file)))), want)
	}
}

func TestViewsSurvivePNG(t *testing.T) {
	checkThroughPNG[uint8](t)
	checkThroughPNG[uint16](t)
}

func TestRefusals(t *testing.T) {
	filetest.Refused(t, nd.Try(func() { pixels.ToImage(nd.Zeros[uint8](3, 8, 8)) }), nd.ErrShape, "(3, 8, 8)")
	_, err := pixels.RGB[uint8](image.Black) // its bounds are all but infinite
	filetest.Refused(t, err, nd.ErrTooLarge, "pixels.RGB")
}

func ExampleRGB() {
	img := image.NewNRGBA(image.Rect(0, 0, 3, 2))
	a := nd.Must(pixels.RGB[uint8](img))
	a.View("..., 0").Fill(255) // the array shares the image's pixels
	fmt.Println(a.Shape(), img.At(2, 1))
	// Output: (2, 3, 3) {255 0 0 0}
}
