package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ndarray/ndarray/proptest/internal/cases"
)

// driver asks the user's program for answers, and starts it again after a fault.
type driver struct {
	*settings
	process *process
	id      int
	slowest time.Duration // of its answers so far
	hung    bool          // on a case of the current plan
}

// start starts the driver and returns its hello.
func (d *driver) start(ctx context.Context) ([]byte, error) {
	p, err := startProcess(ctx, d.command)
	if err != nil {
		return nil, err
	}
	line, err := p.exchange(nil, d.startup)
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	} else if err == nil {
		if err = checkVersion(line); err != nil {
			err = fmt.Errorf("%w\nthe line was: %s", err, excerpt(line))
		}
	}
	if err != nil {
		p.stop(100 * time.Millisecond)
		return nil, fmt.Errorf("no hello from the driver: %w%s", err, p.stderr.take())
	}
	d.process = p
	return slices.Clone(line), nil
}

func (d *driver) stop() {
	if d.process != nil {
		d.process.stop(time.Second)
		d.process = nil
	}
}

// ask returns the driver's answer to a case. A crash, a hang or rubbish is an
// answer too; an error means that the check cannot go on.
func (d *driver) ask(ctx context.Context, c *cases.Case) (cases.Answer, error) {
	if d.process == nil {
		if _, err := d.start(ctx); err != nil {
			return cases.Answer{}, err
		}
	}
	d.id++
	line, err := json.Marshal(newRequest(d.id, c))
	if err != nil {
		return cases.Answer{}, err
	}
	p := d.process
	p.stderr.take()
	got, fault := d.exchange(append(line, '\n'), c)
	if fault != nil {
		d.stop() // which also waits for the rest of its standard error
		got = cases.Answer{Fault: fault.Error() + p.stderr.take()}
	}
	return got, context.Cause(ctx)
}

func (d *driver) exchange(request []byte, c *cases.Case) (cases.Answer, error) {
	timeout, began := d.timeout, time.Now()
	if d.hung { // shrinking meets the hang again and again
		timeout = min(timeout, 250*time.Millisecond+10*d.slowest)
	}
	line, err := d.process.exchange(request, timeout)
	if err != nil {
		d.hung = d.hung || errors.Is(err, errHung)
		return cases.Answer{}, err
	}
	d.slowest = max(d.slowest, time.Since(began))
	var a answer
	var got cases.Answer
	if err = decodeStrictly(line, &a); err == nil && a.ID != d.id {
		err = errors.New(`its "id" is not the case's`)
	}
	if err == nil {
		got, err = a.to(c)
	}
	if err != nil {
		return got, fmt.Errorf("the driver's line is no valid answer: %w\nthe line was: %s\n(standard output is for answers; log to standard error)", err, excerpt(line))
	}
	return got, nil
}
