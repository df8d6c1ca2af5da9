package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/ndarray/ndarray/examples/internal/digits"
	"github.com/ndarray/ndarray/nd"
)

// TestAgainstNumPy expects NumPy's answers for the UCI digits.
func TestAgainstNumPy(t *testing.T) {
	images, labels, err := digits.Load([]string{filepath.Join("..", "..", "..", "shared", "data", "digits")})
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the sample data is absent: ", err)
	} else if err != nil {
		t.Fatal(err)
	}
	values := nd.Cast[float64](images)
	mean, points := nd.Mean(values, 0), values.Reshape(-1, 64)
	for want, got := range map[string]string{
		"561718":                     fmt.Sprint(nd.SumAs[int](images)),
		"[5 13 15 12 8 11 14 6]":     fmt.Sprint(images.View("0").T().View("2").ToSlice()),
		"[22060 139371 111088 1596]": fmt.Sprint(nd.SumAs[int](images.View(":, ::-1, 1::2"), 0, 1).ToSlice()),
		"[0.001113 2.469672 9.091263 8.821369 9.927101 7.551475 2.317752 0.002226]": fmt.Sprintf("%.6f", mean.View("3").ToSlice()),
		"2159057.291041":                     fmt.Sprintf("%.6f", nd.Sum(nd.Square(nd.Sub(values, mean))).Item()),
		"767 797":                            fmt.Sprint(nearestNeighbour(points, labels, 1000)),
		"[179.006930 163.717747 141.788439]": fmt.Sprintf("%.6f", largestVariances(points, 3)),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOnItsOwnData(t *testing.T) {
	images, labels, _ := digits.Load(nil)
	if right, tested := nearestNeighbour(nd.Cast[float64](images).Reshape(-1, 64), labels, 1000); right < tested*8/10 {
		t.Errorf("%d of %d right", right, tested)
	}
}
