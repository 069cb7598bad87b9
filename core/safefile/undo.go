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
	before, after := slices.Collect(bytes.Lines(c.Before)), slices.Collect(bytes.Lines(c.After))
	head, tail := 0, 0
	for head < min(len(before), len(after)) && bytes.Equal(before[head], after[head]) {
		head++
	}
	for head+tail < min(len(before), len(after)) && bytes.Equal(before[len(before)-1-tail], after[len(after)-1-tail]) {
		tail++
	}
	// The changed lines with a neighbour on both sides, one side or neither: the first that is unique.
	for _, around := range [][2]int{{1, 1}, {1, 0}, {0, 1}, {0, 0}} {
		from, rest := max(0, head-around[0]), max(0, tail-around[1])
		written := bytes.Join(after[from:len(after)-rest], nil)
		if at := bytes.Index(now, written); len(written) > 0 && bytes.Count(now, written) == 1 && (at == 0 || now[at-1] == '\n') {
			return slices.Concat(now[:at], bytes.Join(before[from:len(before)-rest], nil), now[at+len(written):]), nil
		}
	}
	return nil, ErrChanged
}
