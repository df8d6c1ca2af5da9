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
	// Output: [3. 2. 1.] <nil>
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

func ExampleMember() {
	var file bytes.Buffer
	err := npy.WriteArchive(&file, map[string]nd.AnyArray{
		"labels":  nd.Of[uint8](1, 0, 1),
		"classes": nd.Must(nd.FromSlice([]string{"cat", "dog"}, 2)),
	})
	if err != nil {
		log.Panic(err)
	}
	archive := nd.Must(npy.NewArchive(bytes.NewReader(file.Bytes()), int64(file.Len())))
	fmt.Println(archive.Names())
	fmt.Println(npy.Member[string](archive, "classes"))
	// Output:
	// [classes labels]
	// ["cat" "dog"] <nil>
}

func ExampleMap() {
	dir := nd.Must(os.MkdirTemp("", "example"))
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "a.npy")
	if err := npy.Save(path, nd.Eye[int8](1000)); err != nil {
		log.Panic(err)
	}

	a, file, err := npy.Map[int8](path)
	if err != nil {
		log.Panic(err)
	}
	defer file.Close()
	fmt.Println(a.View("-1, -3:"), a.ReadOnly())
	// Output: [0 0 1] true
}
