package npy_test

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/npy"
)

func ExampleSave() {
	dir := nd.Must(os.MkdirTemp("", "example"))
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "a.npy")

	if err := npy.Save(path, nd.Of[float32](1, 2, 3).Flip()); err != nil {
		log.Panic(err)
	}
	fmt.Println(npy.Load[float32](path))

	mapped, file, err := npy.Map[float32](path)
	if err != nil {
		log.Panic(err)
	}
	defer file.Close()
	fmt.Println(mapped, mapped.ReadOnly())
	// Output:
	// [3. 2. 1.] <nil>
	// [3. 2. 1.] true
}

func ExampleReadAny() {
	var stream bytes.Buffer
	if err := npy.Write(&stream, nd.Of[int16](1, 2)); err != nil {
		log.Panic(err)
	}
	a, err := npy.ReadAny(&stream)
	fmt.Println(a, a.DType(), err)
	// Output: [1 2] int16 <nil>
}
