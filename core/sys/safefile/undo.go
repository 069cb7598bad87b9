package safefile

import (
	"bytes"
	"slices"
)

// Undo takes changes back, the last first. Where a file was edited since, it finds the changed
// lines by their content and keeps the other edit; if they are gone it returns ErrChanged.
func Undo(changes []Change) error {
	for _, change := range slices.Backward(changes) {
		if _, err := Update(change.Path, Shared, change.revert); err != nil {
			return err
		}
	}
	return nil
}

func (c Change) revert(now []byte) ([]byte, error) {
	if same(now, c.After) {
		return c.Before, nil
	}
	before := slices.Collect(bytes.Lines(c.Before))
	after := slices.Collect(bytes.Lines(c.After))
	head, tail := commonEnds(before, after)
	// The changed lines are looked for with a neighbour on both sides, then on one side, then alone.
	for _, neighbours := range []struct{ above, below int }{{1, 1}, {1, 0}, {0, 1}, {0, 0}} {
		skipHead := max(0, head-neighbours.above)
		skipTail := max(0, tail-neighbours.below)
		written := bytes.Join(after[skipHead:len(after)-skipTail], nil)
		if len(written) == 0 || bytes.Count(now, written) != 1 {
			continue
		}
		at := bytes.Index(now, written)
		if at == 0 || now[at-1] == '\n' {
			original := bytes.Join(before[skipHead:len(before)-skipTail], nil)
			return slices.Concat(now[:at], original, now[at+len(written):]), nil
		}
	}
	return nil, ErrChanged
}

// commonEnds counts the lines that a and b share at their start, and then at their end.
func commonEnds(a, b [][]byte) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && bytes.Equal(a[head], b[head]) {
		head++
	}
	for head+tail < shorter && bytes.Equal(a[len(a)-1-tail], b[len(b)-1-tail]) {
		tail++
	}
	return head, tail
}
