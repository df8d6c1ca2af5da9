module github.com/ndarray/ndarray/ndbeam

go 1.26

replace github.com/ndarray/ndarray => ../

require github.com/ndarray/ndarray v0.0.0
