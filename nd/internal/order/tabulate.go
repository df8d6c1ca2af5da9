package order

import (
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/nd/internal/loops"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/internal/raw"
)

// tabulate works out all the answers of a table of integers in a narrow range,
// such as labels, if so many values repay that. They last until the loan is returned.
func tabulate[T dtype.Integer](t *Table, values int) (loan *mem.Loan) {
	const widest = 1 << 16
	least, greatest := entry[T](t, 0), entry[T](t, t.length-1)
	span := uint64(greatest) - uint64(least)
	if greatest < least || span > uint64(min(values, widest)) || t.length > values {
		return nil
	}
	t.answers, loan = mem.Borrow[int](int(span) + 3)
	t.answers[0], t.answers[span+2] = 0, t.length*loops.OneIf(t.question != Member)
	for i, atMost := 0, 0; i <= int(span); i++ {
		below := atMost
		for atMost < t.length && entry[T](t, atMost) <= least+T(i) {
			atMost++
		}
		t.answers[1+i] = [...]int{Below: below, AtMost: atMost, Member: atMost - below}[t.question]
	}
	return loan
}

// lookUp is search for a table that has its answers.
func lookUp[T dtype.Integer](t *Table, dst, first raw.Pointer, n int) {
	least, greatest, answers := entry[T](t, 0), entry[T](t, t.length-1), t.answers
	answer := func(v T) int {
		within := min(max(v, least), greatest)
		return answers[1+int(uint64(within)-uint64(least))+loops.OneIf(v > greatest)-loops.OneIf(v < least)]
	}
	if t.question == Member {
		for i, v := range raw.Slice[T](first, n) {
			*raw.As[bool](dst.Add(i)) = answer(v) != 0
		}
		return
	}
	for i, v := range raw.Slice[T](first, n) {
		*raw.As[int](dst.Add(i * mem.SizeOf[int]())) = answer(v)
	}
}
