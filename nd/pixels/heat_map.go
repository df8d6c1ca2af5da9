package pixels

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/errs"
)

// HeatMap returns a picture of a matrix, from dark blue for its least finite
// element to yellow for its greatest. NaN is transparent. It panics with
// nd.ErrShape unless the rank is 2.
func HeatMap[T dtype.Real](a nd.Array[T]) *image.Paletted {
	if a.Rank() != 2 {
		errs.Check("pixels.HeatMap", errs.New(errs.Shape, "shape %s is not that of a matrix", a.Shape()))
	}
	shades := nd.Zeros[uint8](a.Shape()...)
	if a.Size() > 0 {
		// Halving keeps the range from overflowing.
		values := nd.MulScalar(nd.Cast[float64](a), 0.5)
		finite := nd.Where(nd.IsFinite(values), values, nd.Scalar(math.NaN()))
		low, high := nd.NanMin(finite).Item(), nd.NanMax(finite).Item()
		if math.IsNaN(low) {
			low, high = 0, 0
		}
		nd.SubScalarInto(values, values, low)
		nd.DivScalarInto(values, values, cmp.Or(high-low, 1))
		nd.CastInto(shades, nd.ClipScalar(nd.AddScalar(nd.MulScalar(values, 254), 1.5), 1, 255))
	}
	pix, _ := shades.Data()
	return &image.Paletted{Pix: pix, Stride: a.Dim(1), Rect: image.Rect(0, 0, a.Dim(1), a.Dim(0)), Palette: heatPalette()}
}

// heatPalette is transparent, and then grows steadily lighter, so that it reads the same in grey.
func heatPalette() color.Palette {
	stops := [...][3]int{{10, 10, 60}, {100, 30, 130}, {200, 60, 90}, {245, 150, 40}, {255, 250, 150}}
	palette := color.Palette{color.NRGBA{}}
	for shade := range 255 {
		stop := min(shade*4/254, 3)
		mix := func(channel int) uint8 {
			from, to := stops[stop][channel], stops[stop+1][channel]
			return uint8(from + (to-from)*(shade*4-stop*254)/254)
		}
		palette = append(palette, color.NRGBA{mix(0), mix(1), mix(2), 255})
	}
	return palette
}
