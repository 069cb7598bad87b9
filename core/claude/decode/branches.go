package decode

// This file links each record to its parent. Package conversation follows the links to find the live branch.

import "holdfast/core/claude/transcript"

type node = transcript.RecordIndex

// A tree is a transcript.Tree that is still growing.
type tree struct {
	transcript.Tree
	facts     []nodeFacts // one for each record
	byID      map[key]node
	pastStart bool // the first prompt can no longer be rewound: a compaction hides it, or the links are broken
}

type nodeFacts struct {
	compactions int32 // how many lie on the way from the root, this record included
	missing     bool  // a child has named the record, but the record itself has not come
}

// newTree returns a tree that holds only the root, with room for that many records.
func newTree(records int) tree {
	t := tree{facts: make([]nodeFacts, 1, 1+records), byID: make(map[key]node, records)}
	t.Records = make([]transcript.Record, 1, 1+records)
	return t
}

// add places a record. It reports whether the record is a copy: Claude Code sometimes appends old records again.
// Wherever a link is broken, the record goes after the tip, so a gap is never taken for a fork.
func (t *tree) add(record *entry) (at node, isCopy bool) {
	if record.id == 0 {
		return t.Tip, false
	}
	if known, found := t.byID[record.id]; found {
		if t.facts[known].missing {
			t.facts[known].missing = false
			return known, false
		}
		t.byID[record.id] = t.Tip
		return t.Tip, true
	}
	if record.role == unchainedRecord {
		t.byID[record.id] = t.Tip
		return t.Tip, false
	}
	return t.insert(record.id, t.parentOf(record)), false
}

func (t *tree) parentOf(record *entry) node {
	parent, found := t.byID[record.parent]
	crossed := t.facts[t.Tip].compactions - t.facts[parent].compactions
	if record.role == boundaryRecord {
		t.pastStart = true
		crossed++
	}
	switch {
	case found && crossed < 2:
		return parent
	case found: // Nobody rewinds past two compactions, but Claude Code can name a parent that far back.
		return t.Tip
	case record.parent != 0 && record.role != boundaryRecord:
		at := t.insert(record.parent, t.Tip)
		t.facts[at].missing = true
		return at
	case t.pastStart:
		return t.Tip
	}
	return transcript.Root
}

func (t *tree) insert(id key, parent node) node {
	at := node(len(t.Records))
	t.Records = append(t.Records, transcript.Record{Parent: parent})
	t.facts = append(t.facts, nodeFacts{compactions: t.facts[parent].compactions})
	t.byID[id] = at
	return at
}

// find returns the node of the record with that id, or the fallback.
func (t *tree) find(id key, fallback node) node {
	if at, found := t.byID[id]; found {
		return at
	}
	return fallback
}
