package pixels_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/pixels"
)

func TestHeatMap(t *testing.T) {
	nan, inf, most := math.NaN(), math.Inf(1), math.MaxFloat64
	for want, values := range map[string][]float64{
		"[1 128 255 0 1 255]": {-2, 0, 2, nan, -inf, inf},
		"[1 1]":               {7, 7},
		"[0 255]":             {nan, inf},
		"[1 128 255]":         {-most, 0, most},
	} {
		if got := fmt.Sprint(pixels.HeatMap(nd.Of(values...).Unsqueeze(1)).Pix); got != want {
			t.Errorf("%v has the shades %s, want %s", values, got, want)
		}
	}
	ramp, lightest := pixels.HeatMap(nd.Arange(0, 50, 1).Unsqueeze(0)), uint16(0)
	for x := range 50 {
		grey := color.Gray16Model.Convert(ramp.At(x, 0)).(color.Gray16).Y
		if grey <= lightest {
			t.Errorf("pixel %d is no lighter than the one before", x)
		}
		lightest = grey
	}
}
