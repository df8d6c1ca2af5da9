// Package pixels converts between images and arrays of shape (height, width,
// channel), and draws heat maps.
//
// Colours in arrays are never premultiplied by alpha, as in PNG files and in
// other array libraries. Row 0 and column 0 are the corner of the image's bounds.
//
// An array and an image share memory where their forms agree, which takes 8-bit
// samples, since Go's 16-bit images are big-endian. Clone an array that must be
// independent of its image.
package pixels

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/view"
)

// Sample is the type of one channel of a pixel. Its largest value is full intensity.
type Sample interface{ uint8 | uint16 }

// RGBA returns the red, green, blue and alpha of img, with shape (height, width,
// 4). In uint8 it shares an [image.NRGBA], or an [image.RGBA] that is opaque. It
// fails with [nd.ErrTooLarge] past [nd.SetMaxAlloc].
func RGBA[T Sample](img image.Image) (nd.Array[T], error) { return fromImage[T]("pixels.RGBA", img, 4) }

// RGB is [RGBA] without the alpha channel, which it ignores. An array that shares
// the image's memory is not contiguous.
func RGB[T Sample](img image.Image) (nd.Array[T], error) { return fromImage[T]("pixels.RGB", img, 3) }

// Gray returns the luma of img, with shape (height, width, 1), ignoring alpha. In
// uint8 it shares an [image.Gray], or the Y plane of an [image.YCbCr].
func Gray[T Sample](img image.Image) (nd.Array[T], error) { return fromImage[T]("pixels.Gray", img, 1) }

func fromImage[T Sample](op string, img image.Image, channels int) (a nd.Array[T], err error) {
	err = nd.Try(func() {
		if mem.SizeOf[T]() == 1 {
			if bytes, ok := wholeBytes(img, channels); ok {
				a, _ = any(bytes).(nd.Array[T])
				return
			}
		}
		a = pixelByPixel[T](img, channels)
	})
	return a, errs.In(op, err)
}

// wholeBytes converts the images that need not be asked for each pixel.
func wholeBytes(img image.Image, channels int) (_ nd.Array[uint8], ok bool) {
	bounds := img.Bounds()
	if bounds.Empty() {
		return nd.Array[uint8]{}, false
	}
	share := func(pix []uint8, rowStride, pixelStride int) (nd.Array[uint8], bool) {
		shape := []int{bounds.Dy(), bounds.Dx(), channels}
		return nd.Must(nd.FromLayout(pix, nd.Must(view.NewLayout(shape, []int{rowStride, pixelStride, 1}, 0)))), true
	}
	if channels == 1 {
		switch img := img.(type) {
		case *image.Gray:
			return share(img.Pix, img.Stride, 1)
		case *image.YCbCr:
			return share(img.Y, img.YStride, 1)
		}
		return nd.Array[uint8]{}, false
	}
	switch img := img.(type) {
	case *image.NRGBA:
		return share(img.Pix, img.Stride, 4)
	case *image.RGBA:
		if img.Opaque() {
			return share(img.Pix, img.Stride, 4)
		}
	case *image.YCbCr, *image.Gray, *image.CMYK: // opaque, and package draw has fast loops for them
		a := nd.Zeros[uint8](bounds.Dy(), bounds.Dx(), 4)
		pix, _ := a.Data()
		draw.Draw(&image.RGBA{Pix: pix, Stride: 4 * bounds.Dx(), Rect: bounds}, bounds, img, bounds.Min, draw.Src)
		return a.Slice(view.Ellipsis(), view.To(channels)).Contiguous(), true
	}
	return nd.Array[uint8]{}, false
}

func pixelByPixel[T Sample](img image.Image, channels int) nd.Array[T] {
	bounds := img.Bounds()
	a := nd.Zeros[T](max(bounds.Dy(), 0), max(bounds.Dx(), 0), channels)
	rest, _ := a.Data()
	drop := 16 - 8*mem.SizeOf[T]()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			pixel := straight(img.At(x, y), channels == 1)
			for k := range channels {
				rest[k] = T(pixel[k] >> drop)
			}
			rest = rest[channels:]
		}
	}
	return a
}

// straight returns c in 16 bits, not premultiplied, or else its luma first. The
// colours that are so already avoid their RGBA method, which would round away
// what a faint pixel holds.
func straight(c color.Color, luma bool) [4]uint16 {
	const widen = 0x101
	var n color.NRGBA64
	switch c := c.(type) {
	case color.NRGBA:
		n = color.NRGBA64{R: uint16(c.R) * widen, G: uint16(c.G) * widen, B: uint16(c.B) * widen, A: uint16(c.A) * widen}
	case color.NYCbCrA:
		pixel := straight(c.YCbCr, luma)
		pixel[3] = uint16(c.A) * widen
		return pixel
	default:
		if c, ok := c.(color.YCbCr); ok && luma {
			return [4]uint16{uint16(c.Y) * widen}
		}
		n, _ = color.NRGBA64Model.Convert(c).(color.NRGBA64)
	}
	if luma {
		gray, _ := color.Gray16Model.Convert(color.RGBA64{R: n.R, G: n.G, B: n.B, A: 0xffff}).(color.Gray16)
		return [4]uint16{gray.Y}
	}
	return [4]uint16{n.R, n.G, n.B, n.A}
}
