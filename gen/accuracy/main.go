// Command accuracy measures the worst error of each maths function, in units in
// the last place, and prints a table. It fails if one is past its bound.
//
// By default it tries every float32 input of the functions of one argument,
// which takes some minutes for each. NDARRAY_CPU picks the tier.
package main

import (
	"flag"
	"fmt"
	"log"
	"regexp"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/ndarray/ndarray/nd/kernels"
)

func main() {
	only := flag.String("run", "", "measure only the functions that match this `regexp`")
	every := flag.Bool("every", true, "try all 2^32 float32 inputs")
	points := flag.Int("points", 200_000, "float64 inputs to draw for each function; float32 gets 50 times as many")
	flag.Parse()
	selected, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Tier %s\n\n| Function | Bound | float32 | float64 |\n|---|---|---|---|\n", kernels.Tier())
	for _, f := range functions {
		if !selected.MatchString(f.name) {
			continue
		}
		single, double := f.measure(*points, *every && !f.binary)
		fmt.Printf("| %s | %v | %.2f | %.2f |\n", f.name, f.bound, single.ulp, double.ulp)
		if err = f.check(single, double); err != nil {
			log.Print(err)
			defer log.Fatal("past a bound")
		}
	}
}

func (f function) check(single, double worst) error {
	const oracleError = 1e-3
	if max(single.ulp, double.ulp) > f.bound+oracleError {
		return fmt.Errorf("%s is past %v ULP: float32 %+v, float64 %+v", f.name, f.bound, single, double)
	}
	return nil
}

func (f function) measure(points int, every bool) (single, double worst) {
	var group errgroup.Group
	var mutex sync.Mutex
	group.SetLimit(runtime.GOMAXPROCS(0))
	start := func(part func() (worst, worst)) {
		group.Go(func() error {
			s, d := part()
			mutex.Lock()
			defer mutex.Unlock()
			single.note(s)
			double.note(d)
			return nil
		})
	}
	const batch = 5000
	for seed := 0; seed*batch < points; seed++ {
		start(func() (worst, worst) { return f.sample(uint64(seed), batch) })
	}
	for block := 0; every && block < 1<<(32-blockBits); block++ {
		start(func() (worst, worst) { return f.everySingle(block), worst{} })
	}
	_ = group.Wait()
	return single, double
}
