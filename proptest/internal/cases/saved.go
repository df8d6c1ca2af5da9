package cases

import (
	"errors"
	"fmt"

	"github.com/ndarray/ndarray/proptest/internal/gen"
	"github.com/ndarray/ndarray/proptest/naive"
)

// Expect completes a case that was read from a file with its right answer, and
// says why if the two make no sense.
func (c *Case) Expect(right Answer) error {
	for _, o := range c.operands() {
		if o.Buffer < 0 || o.Buffer >= len(c.Buffers) || len(o.Shape) != len(o.Strides) || !gen.SaneShape(o.Shape) {
			return fmt.Errorf("the operand %+v has a bad buffer, shape or strides", o)
		}
		if _, ok := attempt(func() naive.Tensor { return c.Read(o) }); !ok {
			return fmt.Errorf("the operand %+v reaches outside its buffer", o)
		}
	}
	if c.Refusal != "" {
		return nil //nolint:nilerr // a refusal is an answer
	}
	if problem := c.judgeBufferSizes(right.Buffers); problem != "" {
		return errors.New(problem)
	}
	c.Want = *c.result(right)
	if !gen.SaneShape(c.Want.Shape) || naive.Size(c.Want.Shape) != len(c.Want.Data) {
		return fmt.Errorf("the right answer has %d elements for shape %v", len(c.Want.Data), c.Want.Shape)
	}
	return nil
}
