package decode

// This file finds the turns that a session gave up. Each record names its parent, so a rewind, or a second terminal
// on the same session, makes a fork. The branch that the session ends on is the live one.

// A node is a record's place in the tree. A parent's node is always lower than its child's.
type node int32

const rootNode node = 0

// A tree holds the records of the main conversation.
type tree struct {
	nodes     []treeNode
	byID      map[key]node
	tip       node // This is the last record in which the conversation went on.
	pastStart bool // The first prompt can no longer be rewound: a compaction hides it, or the links are broken.
}

type treeNode struct {
	parent     node
	startsTurn bool
	missing    bool // A child has named this record, but the record itself has not come.
}

// newTree returns a tree that holds only the root, with room for that many records.
func newTree(records int) tree {
	return tree{nodes: make([]treeNode, 1, 1+records), byID: make(map[key]node, records)}
}

// add places a record. It reports whether the record is a copy: Claude Code sometimes appends old records again.
// Wherever a link is broken, the record goes after the tip, so a gap is never taken for a fork.
func (t *tree) add(record *entry) (at node, isCopy bool) {
	if record.id == 0 {
		return t.tip, false
	}
	if known, found := t.byID[record.id]; found {
		if t.nodes[known].missing {
			t.nodes[known].missing = false
			return known, false
		}
		t.byID[record.id] = t.tip
		return t.tip, true
	}
	if record.role == unchainedRecord {
		t.byID[record.id] = t.tip
		return t.tip, false
	}
	return t.insert(record.id, treeNode{parent: t.parentOf(record)}), false
}

func (t *tree) parentOf(record *entry) node {
	if record.role == boundaryRecord {
		t.pastStart = true
		return t.find(record.parent, t.tip)
	}
	parent, found := t.byID[record.parent]
	switch {
	case found:
		return parent
	case record.parent != 0:
		return t.insert(record.parent, treeNode{parent: t.tip, missing: true})
	case t.pastStart:
		return t.tip
	}
	return rootNode
}

func (t *tree) insert(id key, n treeNode) node {
	at := node(len(t.nodes))
	t.nodes = append(t.nodes, n)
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

// abandoned reports for each node whether it is in a turn off the live branch. Other records hang off the live branch
// too, such as the results of parallel calls, but they start no turn.
func (t *tree) abandoned() []bool {
	live := make([]bool, len(t.nodes))
	for at := t.tip; at != rootNode; at = t.nodes[at].parent {
		live[at] = true
	}
	abandoned := make([]bool, len(t.nodes))
	for at, n := range t.nodes {
		abandoned[at] = !live[at] && (n.startsTurn || abandoned[n.parent])
	}
	return abandoned
}
