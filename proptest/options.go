package proptest

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"sync"

	"github.com/ndarray/ndarray/proptest/internal/cases"
	"github.com/ndarray/ndarray/proptest/internal/gen"
	"github.com/ndarray/ndarray/proptest/naive"
)

// Option tells a check or a generator what the code under test supports.
// With none, it is taken to support everything. Options that contradict
// themselves, such as Ranks(3, 2), make the check or the generator panic.
type Option func(*config)

type config struct {
	cases.Plan
	domain *naive.Domain
	codec  any // the codec[T] that [Elements] made
}

// Feature is something about an input that not all code supports. See [Without].
type Feature = gen.Feature

// The features.
const (
	NegativeStrides Feature = gen.NegativeStrides // an axis runs backward in memory
	ZeroStrides     Feature = gen.ZeroStrides     // an axis of an input repeats one element
	Permuted        Feature = gen.Permuted        // axes lie in memory in another order, such as column-major
	Steps           Feature = gen.Steps           // an axis takes every k-th element
	Padding         Feature = gen.Padding         // gaps between rows
	SelfOverlap     Feature = gen.SelfOverlap     // rows of an input overlap, as sliding windows do
	Offsets         Feature = gen.Offsets         // the buffer starts before the array does
	Broadcasting    Feature = gen.Broadcasting    // inputs differ in shape, by NumPy's rule
	Empty           Feature = gen.Empty           // an axis has length 0
	UnitAxes        Feature = gen.UnitAxes        // an axis has length 1
	NaN             Feature = gen.NaN             // an input holds a NaN
	Inf             Feature = gen.Inf             // an input holds an infinity
	InPlace         Feature = gen.InPlace         // the destination is exactly one of the inputs
	Overlap         Feature = gen.Overlap         // the destination shares a buffer with an input in any other way
	Errors          Feature = gen.Errors          // the right answer is an error; only [Check] draws these
)

// Without leaves out inputs that have any of the features, and views that would bring them about.
func Without(features ...Feature) Option {
	return func(c *config) { c.Without = append(c.Without, features...) }
}

// RowMajor allows only layouts whose last axis has stride 1, and whose rows
// follow each other with or without gaps, as in BLAS.
func RowMajor() Option {
	return func(c *config) {
		c.Unlaid = append(c.Unlaid, NegativeStrides, ZeroStrides, Permuted, Steps, SelfOverlap)
	}
}

// Contiguous allows only dense row-major layouts, at any offset.
func Contiguous() Option {
	return func(c *config) { RowMajor()(c); c.Unlaid = append(c.Unlaid, Padding) }
}

// Ranks allows only arrays with least to most axes. The default is 0 to 6, and the limit 64.
func Ranks(least, most int) Option { return func(c *config) { c.MinRank, c.MaxRank = least, most } }

// MaxSize sets the most elements in an input; one case in twenty comes near it.
// Set it above the largest block or threshold in the code under test. The
// default is 4096, and the limit 2^24.
func MaxSize(elements int) Option { return func(c *config) { c.MaxSize = elements } }

// OnlyViews limits chains of views to the given kinds.
func OnlyViews(kinds ...naive.View) Option { return func(c *config) { c.Views = kinds } }

// From draws the values of all inputs from d.
func From(d naive.Domain) Option { return func(c *config) { c.domain = &d } }

// Within sets how far a float result may be from the reference's.
func Within(t Tolerance) Option { return func(c *config) { c.Tolerance = t.internal() } }

// Cases sets how many cases a check runs. The default is 1000. The environment
// variable PROPTEST_SCALE multiplies it.
func Cases(n int) Option { return func(c *config) { c.Count = n } }

// Seed sets the seed of a check. The default is 1. The environment variable
// PROPTEST_SEED, a number or "random", overrides it.
func Seed(seed uint64) Option { return func(c *config) { c.Seed = seed } }

var randomSeed = sync.OnceValue(func() uint64 { return uint64(rand.Uint32()) })

func configure(options []Option) *config {
	c := &config{Limits: gen.DefaultLimits(), Count: 1000, Seed: 1}
	for _, option := range options {
		option(c)
	}
	if err := c.Validate(); err != nil {
		panic("proptest: " + err.Error())
	}
	if os.Getenv("PROPTEST_SEED") == "random" {
		c.Seed = randomSeed()
	} else {
		c.Seed = numberFromEnv("PROPTEST_SEED", c.Seed, 64)
	}
	c.Count *= int(numberFromEnv("PROPTEST_SCALE", 1, 16))
	return c
}

// SeedRapid makes your own rapid.Check calls repeat as the checks here do, and obey
// the same environment variables. Call it from init; rapid's flags still override it.
func SeedRapid() {
	c := configure([]Option{Cases(100)})
	if err := errors.Join(flag.Set("rapid.seed", fmt.Sprint(c.Seed)), flag.Set("rapid.checks", fmt.Sprint(c.Count))); err != nil {
		panic(err)
	}
}

func numberFromEnv(name string, unset uint64, bits int) uint64 {
	text := os.Getenv(name)
	if text == "" {
		return unset
	}
	n, err := strconv.ParseUint(text, 10, bits)
	if err != nil {
		panic(fmt.Sprintf("proptest: %s=%q is not a whole number below 2^%d", name, text, bits))
	}
	return n
}
