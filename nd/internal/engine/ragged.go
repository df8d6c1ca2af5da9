package engine

import "github.com/ndarray/ndarray/nd/internal/raw"

// A chain is slow over the ragged end of a row, and no kernel can stream a ragged
// row. So it may pay to pack operands, only to take several rows as one.

// ampleRow is the bytes from which a row's end matters little.
const ampleRow = 2 * raw.ChainBytes

// leastRow returns the bytes below which rows do better packed together than as they lie.
func (j *job) leastRow() int {
	const shortPass = raw.ChainBytes / 4
	if len(j.plan.Dims) < 2 {
		return wideRow
	}
	switch {
	case (j.stream || j.chainsAreRagged(raw.ChainBytes)) && j.packsOnce(0):
		return ampleRow
	case j.chainsAreRagged(shortPass):
		return 2 * shortPass
	}
	return wideRow
}

// joinRows has the steps of a reduction take each tile as one row, if that pays.
// The fold still sees rows, so its input must fill its temporary.
func (j *job) joinRows() {
	wholeRows := j.packsOnce(1) && j.split == 1 && j.count[1] == 1
	if !wholeRows || j.rowBytes() >= ampleRow {
		return
	}
	j.joined = true
	for k := 1; k < len(j.operands); k++ {
		if o := &j.operands[k]; o.oneRow && !o.splats {
			o.direct, o.oneRow = false, false // pack it to a whole tile
		}
	}
}

func (j *job) rowBytes() int { return j.plan.Dims[len(j.plan.Dims)-1] * j.widest }

// chainsAreRagged reports whether there are chains, and rows end within a pass of that many bytes.
func (j *job) chainsAreRagged(pass int) bool {
	return len(j.program.Links) > 0 && j.rowBytes()%pass != 0
}

// packsOnce reports whether each operand from first on is a dense table or one
// repeated row, which stays packed from tile to tile.
func (j *job) packsOnce(first int) bool {
	if len(j.plan.Dims) != 2 {
		return false
	}
	for k := first; k < len(j.operands); k++ {
		if down := j.plan.Stride(0, k); down != 0 && (down != j.plan.Dims[1] || j.plan.Stride(1, k) != 1) {
			return false
		}
	}
	return true
}
