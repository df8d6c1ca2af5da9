package proptest

import (
	"reflect"

	"github.com/google/go-cmp/cmp"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
	"github.com/ndarray/ndarray/proptest/internal/cases"
	"github.com/ndarray/ndarray/proptest/naive"
)

// Tolerance is how far a float or a complex number may be from the right one.
// A value passes if it is within ULP, or within Abs + Rel*|want|. Any NaN equals
// any other, and an infinity is one ULP past the greatest number. The zero
// Tolerance is exact, and tells 0 from -0.
type Tolerance struct {
	ULP      float64 // units in the last place of the element type
	Rel, Abs float64
}

func (t Tolerance) internal() *cases.Tolerance {
	return &cases.Tolerance{ULP: t.ULP, Rel: t.Rel, Abs: t.Abs}
}

// Exact is Equate with no tolerance.
func Exact() cmp.Option { return Equate(Tolerance{}) }

// Equate returns a go-cmp option that compares each [nd.Array], [Strided] and
// [naive.Array] by shape and elements, whatever its layout, and compares floats,
// half floats and complex numbers, in arrays or not, within t. Since go-cmp needs
// symmetry, either value may count as the right one.
func Equate(t Tolerance) cmp.Option {
	tolerance := t.internal()
	return cmp.Options{
		cmp.Transformer("Array", func(a nd.AnyArray) contents { return contentsOf(a.Shape(), a) }),
		cmp.Transformer("Strided", func(s anyStrided) contents { return contentsOf(s.shape(), s) }),
		cmp.FilterPath(func(p cmp.Path) bool { return inexactType(p.Last().Type()) != 0 }, cmp.Comparer(func(a, b any) bool {
			typ, x, y := inexactType(reflect.TypeOf(a)), inexactValue(a), inexactValue(b)
			return tolerance.Accepts(typ, x, y) || tolerance.Accepts(typ, y, x)
		})),
	}
}

// contents is all that matters of an array.
type contents struct {
	Shape    []int
	Elements any
}

type anyStrided interface{ shape() []int }

func (s Strided[T]) shape() []int { return s.Shape }

// contentsOf uses reflection since one option serves every element type.
func contentsOf(shape []int, array any) contents {
	elements := reflect.ValueOf(array).MethodByName("ToSlice").Call(nil)[0]
	if elements.Len() == 0 {
		elements = reflect.Zero(elements.Type())
	}
	return contents{append([]int{}, shape...), elements.Interface()}
}

func inexactType(t reflect.Type) naive.Type {
	switch t {
	case nil:
		return 0
	case reflect.TypeFor[dtype.Float16]():
		return naive.Float16
	case reflect.TypeFor[dtype.BFloat16]():
		return naive.BFloat16
	}
	return inexactKinds[t.Kind()]
}

var inexactKinds = map[reflect.Kind]naive.Type{
	reflect.Float32: naive.Float32, reflect.Float64: naive.Float64,
	reflect.Complex64: naive.Complex64, reflect.Complex128: naive.Complex128,
}

func inexactValue(x any) naive.Value {
	switch v := reflect.ValueOf(x); {
	case v.CanFloat():
		return naive.Value{Re: v.Float()}
	case v.CanComplex():
		return naive.Value{Re: real(v.Complex()), Im: imag(v.Complex())}
	default:
		return naive.Value{Re: x.(interface{ Float64() float64 }).Float64()}
	}
}
