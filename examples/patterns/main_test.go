package main

import (
	"testing"

	"github.com/ndarray/ndarray/nd"
)

func TestThePatternSpreadsAndStaysBounded(t *testing.T) {
	v := simulate(64, 1500)
	if covered := nd.CountNonzero(nd.GreaterScalar(v, 0.1)).Item(); covered < 2*16*16 || !(nd.Max(v).Item() < 1) {
		t.Errorf("it covers %d cells, and peaks at %v", covered, nd.Max(v))
	}
}
