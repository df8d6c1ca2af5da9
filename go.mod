module github.com/ndarray/ndarray

go 1.26
