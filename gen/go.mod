module github.com/ndarray/ndarray/gen

go 1.27.0

require (
	github.com/mmcloughlin/avo v0.6.0
	github.com/ndarray/ndarray v0.0.0
	golang.org/x/sync v0.25.0
	golang.org/x/tools v0.54.0
)

require (
	github.com/KimMachineGun/automemlimit v1.0.2 // indirect
	github.com/pbnjay/memory v0.0.0-20210728143218-7b4eea64cf58 // indirect
	github.com/x448/float16 v0.8.4 // indirect
	golang.org/x/exp v0.0.0-20261211212107-2c960c75c82f // indirect
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
)

replace github.com/ndarray/ndarray => ../
