package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
)

// A result is the seconds of one case, in each library.
type result struct {
	Family, Case string
	Ours         float64
	Limit        float64 // what the hardware allows, for the families that have limits
	Peers        map[string]float64
}

func (r result) best() (peer string, seconds float64) {
	peer = slices.MinFunc(slices.Sorted(maps.Keys(r.Peers)), func(a, b string) int { return cmp.Compare(r.Peers[a], r.Peers[b]) })
	return peer, r.Peers[peer]
}

func (r result) ratio() float64 {
	_, seconds := r.best()
	return seconds / r.Ours
}

func geometricMean(ratios []float64) float64 {
	sum := 0.0
	for _, ratio := range ratios {
		sum += math.Log(ratio)
	}
	return math.Exp(sum / float64(len(ratios)))
}

func microseconds(seconds float64) string {
	return strconv.FormatFloat(seconds*1e6, 'f', max(0, 2-int(math.Floor(math.Log10(seconds*1e6)))), 64)
}

// printCases writes a Markdown table.
func printCases(results []result) {
	fmt.Println("| Family | Case | Ours, µs | Fastest peer, µs | | Ratio | Limit |\n|---|---|--:|--:|---|--:|--:|")
	for _, r := range results {
		peer, seconds := r.best()
		limit := ""
		if r.Limit > 0 {
			limit = fmt.Sprintf("%.2f", seconds/r.Limit)
		}
		fmt.Printf("| %s | %s | %s | %s | %s | %.2f | %s |\n", r.Family, r.Case, microseconds(r.Ours), microseconds(seconds), peer, r.ratio(), limit)
	}
}

// A summary is the ratios of one family.
type summary struct {
	family
	ratios []float64
}

func summarise(results []result) (all []summary) {
	for _, f := range families {
		s := summary{family: f}
		for _, r := range results {
			if r.Family == f.name {
				s.ratios = append(s.ratios, r.ratio())
			}
		}
		if s.ratios != nil {
			all = append(all, s)
		}
	}
	return all
}

func printFamilies(summaries []summary) {
	fmt.Println("\n| Family | Cases | Goal | Geometric mean | Worst | Best |\n|---|--:|--:|--:|--:|--:|")
	var counted []float64
	for _, s := range summaries {
		goal, mean := "", geometricMean(s.ratios)
		if s.goal > 0 {
			goal, counted = fmt.Sprint(s.goal), append(counted, mean)
		}
		fmt.Printf("| %s | %d | %s | %.2f | %.2f | %.1f |\n", s.name, len(s.ratios), goal, mean, slices.Min(s.ratios), slices.Max(s.ratios))
	}
	if counted != nil {
		fmt.Printf("| **overall** | | 2.5 | **%.2f** | | |\n", geometricMean(counted))
	}
}
