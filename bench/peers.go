package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/npy"
)

//go:embed peers.py
var peerScript string

// peers is the Python process that times the other libraries.
type peers struct {
	versions string
	folder   string
	requests *json.Encoder
	replies  *json.Decoder
}

func startPeers(python, folder string) (*peers, error) {
	cmd := exec.Command(python, "-c", peerScript)
	// These would hold OpenBLAS to slower kernels.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "OPENBLAS_") })
	cmd.Stderr = os.Stderr
	in, errIn := cmd.StdinPipe()
	out, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut, cmd.Start()); err != nil {
		return nil, err
	}
	p := &peers{folder: folder, requests: json.NewEncoder(in), replies: json.NewDecoder(out)}
	if err := p.replies.Decode(&p.versions); err != nil {
		return nil, fmt.Errorf("%s needs numpy, torch, numexpr and safetensors: %w", python, err)
	}
	return p, nil
}

// time returns the seconds of each peer, or an error if NumPy's result is not ours.
func (p *peers) time(c benchCase, bases []nd.AnyArray, ours nd.AnyArray) (map[string]float64, error) {
	type file struct {
		File        string
		Axes, Steps []int
	}
	request := struct {
		Inputs        []file
		Result, Check string
		Statements    map[string]string
	}{Result: filepath.Join(p.folder, "ours.npy"), Check: c.check(), Statements: c.statements()}
	err := npy.Save(request.Result, ours)
	for i, in := range c.inputs {
		request.Inputs = append(request.Inputs, file{filepath.Join(p.folder, fmt.Sprint(i, ".npy")), in.axes(), in.steps})
		err = errors.Join(err, npy.Save(request.Inputs[i].File, bases[i]))
	}
	var reply struct {
		Wrong   string
		Seconds map[string]float64
	}
	if err := errors.Join(err, p.requests.Encode(request), p.replies.Decode(&reply)); err != nil {
		return nil, err
	}
	if reply.Wrong != "" {
		return nil, errors.New(reply.Wrong)
	}
	return reply.Seconds, nil
}
