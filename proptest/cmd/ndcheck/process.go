package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
	"unicode"
)

// mostLineBytes bounds a line from a driver or a file.
const mostLineBytes = 1 << 30

// process is one run of a driver.
type process struct {
	stdin  io.WriteCloser
	stdout *os.File
	lines  *bufio.Scanner
	stderr tail
	kill   context.CancelFunc
	exited chan struct{}
	state  *os.ProcessState // set before exited is closed
}

func startProcess(ctx context.Context, command []string) (*process, error) {
	ctx, kill := context.WithCancel(ctx)
	p := &process{kill: kill, exited: make(chan struct{})}
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	killWithChildren(cmd)
	// Not StdoutPipe, which Wait closes before the last lines are read.
	stdout, childStdout, err := os.Pipe()
	if err == nil {
		defer func() { _ = childStdout.Close() }()
		p.stdout, p.lines = stdout, newLineScanner(stdout)
		cmd.Stdout, cmd.Stderr, cmd.WaitDelay = childStdout, &p.stderr, time.Second
		p.stdin, err = cmd.StdinPipe()
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		kill()
		_ = stdout.Close()
		return nil, fmt.Errorf("cannot start the driver: %w", err)
	}
	go func() {
		_ = cmd.Wait() // the state tells all
		p.state = cmd.ProcessState
		close(p.exited)
	}()
	return p, nil
}

func newLineScanner(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), mostLineBytes)
	return lines
}

var errHung = errors.New("the driver hung")

// exchange sends a line, unless it is empty, and returns the next one from the
// driver. After an error the process has been stopped.
func (p *process) exchange(line []byte, timeout time.Duration) ([]byte, error) {
	scanned := make(chan bool, 1)
	go func() {
		if len(line) > 0 {
			_, _ = p.stdin.Write(line) // a driver that has gone is found out by reading
		}
		scanned <- p.lines.Scan()
	}()
	select {
	case ok := <-scanned:
		if ok {
			return p.lines.Bytes(), nil
		}
		if p.stop(time.Second); p.lines.Err() != nil {
			return nil, fmt.Errorf("cannot read the driver's line: %w", p.lines.Err())
		}
		return nil, fmt.Errorf("the driver ended without answering: %v", p.state)
	case <-time.After(timeout):
		p.stop(0)
		return nil, fmt.Errorf("%w: no line within %v (does it flush after each one?)", errHung, timeout)
	}
}

// stop closes the driver's input, and kills it if it outlasts grace.
func (p *process) stop(grace time.Duration) {
	_ = p.stdin.Close()
	select {
	case <-p.exited:
	case <-time.After(grace):
	}
	p.kill()
	<-p.exited
	_ = p.stdout.Close()
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(b []byte) (int, error) {
	const most = 4 << 10
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, b...)
	t.text = t.text[max(0, len(t.text)-most):]
	return len(b), nil
}

// take returns what was written since the last call, set out for a report.
func (t *tail) take() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.TrimSpace(printable(string(t.text)))
	if t.text = t.text[:0]; text == "" {
		return ""
	}
	return "\nits standard error:\n  | " + strings.ReplaceAll(text, "\n", "\n  | ")
}

// printable drops the characters with which a driver's text could steer a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
