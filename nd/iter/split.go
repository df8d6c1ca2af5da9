package iter

// mostParts is more than any machine has cores.
const mostParts = 1 << 16

// Split divides the runs that are left into at most n iterators of about equal
// work, which may be used concurrently. Together they visit each element once.
// When the runs are too few to share out evenly, every part takes a piece of each
// run instead, so parts may differ in [Iter.InnerSize].
//
// No part is empty, and an n below 1 counts as 1. The receiver does not move.
func (it *Iter) Split(n int) []*Iter {
	rest := it.part
	rest.firstRun, rest.runs = rest.firstRun+rest.runs-it.Len(), it.Len()
	if rest.runs == 0 {
		return nil
	}
	n = min(max(n, 1), mostParts)

	// With this many runs each, one more or less hardly matters.
	const plenty = 8
	first, count := &rest.firstElement, &rest.innerSize
	if rest.runs%n == 0 || rest.runs/n >= plenty || rest.runs >= rest.innerSize {
		first, count = &rest.firstRun, &rest.runs
	}
	total := *count
	parts := make([]*Iter, min(n, total))
	for k := range parts {
		*count = total / len(parts)
		if k < total%len(parts) {
			*count++
		}
		parts[k] = &Iter{plan: it.plan.Clone()}
		parts[k].begin(rest)
		*first += *count
	}
	return parts
}
