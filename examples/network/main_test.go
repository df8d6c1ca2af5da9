package main

import (
	"testing"

	"github.com/ndarray/ndarray/examples/internal/digits"
)

func TestLearns(t *testing.T) {
	images, labels, _ := digits.Load(nil)
	if accuracy := trainAndTest(images, labels); accuracy < 0.9 {
		t.Errorf("the accuracy is %v", accuracy)
	}
}
