package main

import (
	"bytes"
	"fmt"
	"math"
)

// chart returns an SVG with a dot for each case and a bar at each family's
// mean, on a logarithmic scale.
func chart(summaries []summary) []byte {
	const left, top, rowHeight, octave, lowest, highest = 90, 30, 26, 66, -2, 7
	x := func(ratio float64) float64 { return left + octave*(min(max(math.Log2(ratio), lowest), highest)-lowest) }
	bottom := top + rowHeight*len(summaries)
	var b bytes.Buffer
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="740" height="%d" font-family="sans-serif" font-size="13">`+"\n", bottom+30)
	b.WriteString(`<rect width="100%" height="100%" fill="white"/><text x="90" y="18">Times faster than the fastest of NumPy, PyTorch and numexpr. Each dot is a case.</text>` + "\n")
	for power := lowest; power <= highest; power++ {
		ratio, colour := math.Exp2(float64(power)), "#ddd"
		if power == 0 {
			colour = "#444"
		}
		fmt.Fprintf(&b, `<path d="M%.0f %dV%d" stroke="%s"/><text x="%.0[1]f" y="%[5]d" text-anchor="middle">%g×</text>`+"\n", x(ratio), top, bottom, colour, bottom+18, ratio)
	}
	for row, s := range summaries {
		y, mean := top+rowHeight*row+rowHeight/2, geometricMean(s.ratios)
		for _, ratio := range s.ratios {
			fmt.Fprintf(&b, `<circle cx="%.0f" cy="%d" r="4" fill="%s" opacity=".4"/>`, x(ratio), y, map[bool]string{false: "#07a", true: "#c30"}[ratio < 1])
		}
		fmt.Fprintf(&b, `<path d="M%.0f %dv20" stroke="black" stroke-width="3"/><text x="8" y="%d">%s</text><text x="696" y="%[3]d">%.1[5]f×</text>`+"\n", x(mean), y-10, y+4, s.name, mean)
	}
	return append(b.Bytes(), "</svg>\n"...)
}
