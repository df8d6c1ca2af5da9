// Command bench times the library beside NumPy, PyTorch and numexpr, and fails
// if NumPy's result differs from ours. docs/performance.md gives the method.
//
//	go run . -python PATH            the fixed table
//	go run . -python PATH -sweep 48  that many fresh cases of each family, worst first
//	go run . -go                     beside other Go code, and the machine's limits
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"sync"
	"time"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/kernels"
	"github.com/ndarray/ndarray/nd/random"
)

var (
	python    = flag.String("python", "python3", "a Python with numpy, torch, numexpr and safetensors")
	perFamily = flag.Int("sweep", 0, "draw this many cases of each family")
	seed      = flag.Uint64("seed", uint64(rand.Uint32()), "of the sweep; fresh by default")
	only      = flag.String("run", "", "time only the cases whose family and name match this regular expression")
	saved     = flag.String("saved", "", "keep the peers' times in this file, and use those that it has: for quick turns of tuning")
	chartPath = flag.String("chart", "", "write an SVG chart to this file")
	profile   = flag.String("cpuprofile", "", "write a CPU profile to this file")
	limits    = flag.Bool("limits", true, "also time what bounds each case; turn it off for a profile")
	goOnly    = flag.Bool("go", false, "compare with Go libraries and plain loops, and measure the machine")

	workFolder string
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	if workFolder, err = os.MkdirTemp("", "ndarray-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(workFolder)
	if *profile != "" {
		file, err := os.Create(*profile)
		if err = cmp.Or(err, pprof.StartCPUProfile(file)); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	fmt.Printf("%s, %s, %d threads\n", runtime.Version(), kernels.Tier(), runtime.GOMAXPROCS(0))
	if *goOnly {
		compareWithGo()
		return nil
	}
	cases := table()
	if *perFamily > 0 {
		fmt.Println("seed", *seed)
		cases = sweep(*seed, *perFamily)
	}
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	results, err := timeAll(slices.DeleteFunc(cases, func(c benchCase) bool { return !wanted.MatchString(c.family + " " + c.String()) }))
	if *perFamily > 0 {
		slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.ratio(), b.ratio()) })
	}
	printCases(results)
	printFamilies(summarise(results))
	printLimits(results)
	if *chartPath != "" {
		err = errors.Join(err, os.WriteFile(*chartPath, chart(summarise(results)), 0o644))
	}
	return err
}

// timeAll returns the results of the cases that did not fail, and the errors of the others.
func timeAll(cases []benchCase) (results []result, failures error) {
	known := map[string]map[string]float64{}
	if data, err := os.ReadFile(*saved); err == nil {
		failures = json.Unmarshal(data, &known)
	}
	start := sync.OnceValues(func() (*peers, error) {
		p, err := startPeers(*python, workFolder)
		if err == nil {
			fmt.Println(p.versions)
		}
		return p, err
	})
	for _, c := range cases {
		c, bases, ours := prepare(c)
		r := result{Family: c.family, Case: c.String(), Peers: known[c.String()]}
		if r.Peers == nil {
			p, err := start()
			if err != nil {
				return nil, err
			}
			ours.run()
			if r.Peers, err = p.time(c, bases, ours.result()); err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s: %w", c, err))
				continue
			}
			time.Sleep(settle)
		}
		r.Ours, known[r.Case] = measure(ours.run), r.Peers
		if *limits {
			r.Limit = min(limitOf(c, ours), r.Ours)
		}
		results = append(results, r)
	}
	if *saved != "" {
		data, err := json.Marshal(known)
		failures = errors.Join(failures, err, os.WriteFile(*saved, data, 0o644))
	}
	return results, failures
}

// A prepared case is ready to time.
type prepared struct {
	run    func()
	result func() nd.AnyArray
}

// prepare makes a case's inputs. One without an Into form becomes allocating.
func prepare(c benchCase) (_ benchCase, bases []nd.AnyArray, ours prepared) {
	r, inputs := random.New(1), []nd.AnyArray(nil)
	for _, in := range c.inputs {
		base, viewed := in.make(r)
		bases, inputs = append(bases, base), append(inputs, viewed)
	}
	b := c.bind(inputs)
	runtime.GC() // of the case before
	if c.allocating = c.allocating || b.into == nil; c.allocating {
		return c, bases, prepared{b.fresh, b.result}
	}
	return c, bases, prepared{b.into, b.result}
}
