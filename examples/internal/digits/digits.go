// Package digits gives the examples pictures of digits, 8 by 8 pixels from 0 to 16.
package digits

import (
	"errors"
	"path/filepath"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/npy"
	"github.com/ndarray/ndarray/nd/random"
)

// Load reads images.npy (uint8) and labels.npy (integers) from the folder that
// args names. With no args it makes noisy copies of ten random patterns.
func Load(args []string) (images nd.Array[uint8], labels nd.Array[int], err error) {
	if len(args) == 0 {
		r := random.New(1)
		labels = random.Integers[int](r, 0, 10, 1800)
		clean := nd.Take(random.Uniform[float32](r, 2, 14, 10, 8, 8), labels, 0)
		return nd.Cast[uint8](nd.ClipScalar(nd.Add(clean, random.Normal[float32](r, 0, 5, 1800, 8, 8)), 0, 16)), labels, nil
	}
	images, errImages := npy.Load[uint8](filepath.Join(args[0], "images.npy"))
	stored, errLabels := npy.LoadAny(filepath.Join(args[0], "labels.npy"))
	if err := errors.Join(errImages, errLabels); err != nil {
		return images, labels, err
	}
	labels, err = nd.Convert[int](stored)
	return images, labels, err
}
