package main

import (
	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/dtype"
)

func addSorting[T dtype.Real](c catalogue, axes []int) {
	type (
		array = nd.Array[T]
		ints  = nd.Array[int]
	)
	axis := axes[0]
	c.addAlong("sort", axes, "np.sort(a, #) | np.copyto(out, a); out.sort(#)", "torch.sort(a, #) | torch.sort(a, #, out=(out, spare))", along(nd.Sort[T], nd.SortInto[T], axis))
	c.addAlong("argsort", axes, "np.argsort(a, #, kind='stable')", "torch.argsort(a, dim=#, stable=True)", along(nd.ArgSort[T], nd.ArgSortInto[T], axis))
	c.addAlong("top 2", axes, "np.flip(np.sort(np.take(np.partition(a, -2, #), [-2, -1], #), #), #)", "torch.topk(a, 2, #)",
		unary(func(a array) array { values, _ := nd.TopK(a, 2, axis); return values }, nil))
	c.add("unique", "np.unique(a)", "torch.unique(a)", unary(nd.Unique[T], nil))
	c.add("unique counts", "np.unique(a, return_counts=True)[1]", "torch.unique(a, return_counts=True)",
		unary(func(a array) ints { _, counts := nd.UniqueCounts(a); return counts }, nil))
	c.add("unique inverse", "np.unique(a, return_inverse=True)[1]", "torch.unique(a, return_inverse=True)",
		unary(func(a array) ints { _, inverse := nd.UniqueInverse(a); return inverse }, nil))
	c.add("unique all", "np.unique(a, True, True, True)[1]", "", unary(func(a array) ints { _, first, _, _ := nd.UniqueAll(a); return first }, nil))
	c.add("nonzero", "np.nonzero(a > 0.5)[0]", "torch.nonzero(a > 0.5)",
		unary(func(a array) ints { return nd.Nonzero(nd.GreaterScalar(a, dtype.From[T](0.5)))[0] }, nil))
	c.add("searchsorted", "np.searchsorted(np.sort(a[0]), a)", "torch.searchsorted(a[0].sort()[0], a.contiguous())",
		unary(func(a array) ints { return nd.SearchSorted(nd.Sort(a.View("0"), 0), a, nd.Left) }, nil))
	c.add("isin", "np.isin(a, a[0])", "torch.isin(a, a[0])", unary(func(a array) nd.Array[bool] { return nd.IsIn(a, a.View("0")) }, nil))
	c.add("histogram", "np.histogram(a, 64, (0, 128))[0]", "torch.histc(a, 64, 0, 128)", unary(func(a array) ints { return nd.Histogram(a, nd.Linspace[float64](0, 128, 65)) }, nil))
}
