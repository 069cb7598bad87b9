package lessons

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	goldtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"holdfast/core/sys/hint"
)

type blockKind uint8

const (
	proseBlock blockKind = iota
	headingBlock
	itemBlock
	quoteBlock
	tableBlock // a table's header with the line under it
	rowBlock
	codeBlock
	commentBlock
	ruleBlock
	underlineBlock // turns the prose before it into a heading
	listBlock      // adds nothing to its items
)

// A block is one Markdown element. Its range ends where the next block starts, even if that one is inside it.
type block struct {
	Range
	at     int // the offset of its first character
	depth  int // how many items and quotations hold it
	level  int // of a heading
	kind   blockKind
	quoted bool
}

// An outline collects the blocks as goldmark opens them.
type outline struct {
	source
	skipped   int // the lines of front matter
	blocks    []block
	tooDeep   int // the first line nested deeper than MaxNesting
	openLines int
	unclosed  int // the line of a fence or comment that is still open
}

func readOutline(s source) (*outline, error) {
	o := &outline{source: s, skipped: s.frontMatterLines(), blocks: make([]block, 0, s.lineCount())}
	var parsers []util.PrioritizedValue
	for priority, r := range []recorder{
		{parser.NewSetextHeadingParser(), o, underlineBlock},
		{parser.NewThematicBreakParser(), o, ruleBlock},
		{parser.NewListParser(), o, listBlock},
		{parser.NewListItemParser(), o, itemBlock},
		{parser.NewCodeBlockParser(), o, codeBlock},
		{parser.NewATXHeadingParser(), o, headingBlock},
		{parser.NewFencedCodeBlockParser(), o, codeBlock},
		{parser.NewBlockquoteParser(), o, quoteBlock},
		{parser.NewHTMLBlockParser(), o, commentBlock},
		{parser.NewParagraphParser(), o, proseBlock},
	} {
		parsers = append(parsers, util.Prioritized(r, priority))
	}
	body := []byte(s.text[s.starts[o.skipped]:])
	parser.NewParser(parser.WithBlockParsers(parsers...)).Parse(goldtext.NewReader(body))
	if o.tooDeep > 0 {
		return nil, hint.Errorf("flatten that list or quotation",
			"line %d is nested deeper than the limit of %d levels", o.tooDeep, MaxNesting)
	}
	if o.openLines > maxOpenLines {
		return nil, hint.Errorf(archiveAdvice, "too long for lists that are nested so deep")
	}
	o.endLast(s.lineCount())
	return o, nil
}

// A recorder is one of goldmark's block parsers that reports to an outline.
type recorder struct {
	parser.BlockParser
	outline *outline
	kind    blockKind
}

func (r recorder) CanInterruptParagraph() bool {
	return r.kind == proseBlock || r.BlockParser.CanInterruptParagraph()
}

func (r recorder) Open(parent ast.Node, reader goldtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	o := r.outline
	line, position := reader.Position()
	line += o.skipped + 1
	b := block{Range: Range{line, line}, at: o.starts[o.skipped] + position.Start, kind: r.kind}
	for holder := parent; holder != nil; holder = holder.Parent() {
		if kind := holder.Kind(); kind == ast.KindListItem || kind == ast.KindBlockquote {
			b.depth++
			b.quoted = b.quoted || kind == ast.KindBlockquote
		}
	}
	if b.depth > MaxNesting && o.tooDeep == 0 {
		o.tooDeep = line
	}
	if b.depth > MaxNesting || !r.shouldOpen(parent, reader, pc) {
		return nil, parser.NoChildren
	}
	node, state := r.BlockParser.Open(parent, reader, pc)
	if node == nil {
		return nil, state
	}
	if parent.ChildCount() > 1 {
		// The parsers look back one node at most, so the tree need not grow with the file.
		parent.RemoveChild(parent, parent.FirstChild())
	}
	o.record(b, node)
	return node, state
}

func (r recorder) Continue(node ast.Node, reader goldtext.Reader, pc parser.Context) parser.State {
	r.outline.openLines++
	if r.outline.openLines > maxOpenLines {
		return parser.Close
	}
	state := r.BlockParser.Continue(node, reader, pc)
	if state&parser.Continue == 0 {
		r.outline.unclosed = 0
	}
	return state
}

// shouldOpen departs from CommonMark in three places where that misreads what people write.
func (r recorder) shouldOpen(parent ast.Node, reader goldtext.Reader, pc parser.Context) bool {
	line, _ := reader.PeekLine()
	open, continuing := pc.LastOpenedBlock().Node.(*ast.Paragraph)
	switch {
	case r.kind == proseBlock && continuing:
		// A bold label at the margin starts a paragraph even straight after a list item.
		startsBold := bytes.HasPrefix(bytes.TrimPrefix(line, []byte(RedMark+" ")), []byte("**"))
		return startsBold && open.Parent() != parent && parent.Parent() == nil
	case r.kind == underlineBlock && continuing:
		// Dashes under a sentence, or under several lines, are a separator.
		first := open.Lines().At(0)
		title := bytes.TrimSpace(first.Value(reader.Source()))
		isSentence := bytes.HasSuffix(title, []byte(".")) || bytes.HasSuffix(title, []byte("。"))
		return open.Lines().Len() == 1 && !isSentence
	case r.kind == commentBlock:
		// Only comments and <pre> hide Markdown; <details> and its like do not.
		line = bytes.TrimSpace(line)
		_, rest, _ := bytes.Cut(line, []byte("-->"))
		return bytes.HasPrefix(line, []byte("<!--")) && len(rest) == 0 || bytes.HasPrefix(line, []byte("<pre>"))
	}
	return true
}

func (o *outline) record(b block, node ast.Node) {
	if heading, ok := node.(*ast.Heading); ok {
		b.level = heading.Level
	}
	if b.kind == listBlock {
		return
	}
	if b.kind == underlineBlock {
		title := &o.blocks[len(o.blocks)-1]
		title.kind = headingBlock
		title.level = b.level
		return
	}
	b.at = o.skipSpace(b.at)
	o.endLast(b.Start - 1)
	o.blocks = append(o.blocks, b)
	o.unclosed = 0
	opensComment := b.kind == commentBlock && !strings.HasSuffix(strings.TrimSpace(o.line(b.Start)), ">")
	if b.depth == 0 && (opensComment || node.Kind() == ast.KindFencedCodeBlock) {
		o.unclosed = b.Start
	}
}

func (o *outline) skipSpace(offset int) int {
	return len(o.text) - len(strings.TrimLeft(o.text[offset:], " \t"))
}

// endLast ends the last block at or before a line.
func (o *outline) endLast(line int) {
	if len(o.blocks) == 0 {
		return
	}
	last := &o.blocks[len(o.blocks)-1]
	last.End = max(last.Start, o.trim(Range{last.Start, line}).End)
	if last.kind == proseBlock && last.depth == 0 {
		o.splitTables()
	}
}

// splitTables cuts the last block, a paragraph, into the prose, headers and rows that it holds.
func (o *outline) splitTables() {
	whole := o.blocks[len(o.blocks)-1].Range
	for n := whole.Start; n <= whole.End; n++ {
		last := &o.blocks[len(o.blocks)-1]
		next := block{Range: Range{n, whole.End}, at: o.skipSpace(o.starts[n-1])}
		hasCells := strings.Contains(o.line(n), "|")
		switch {
		case last.kind != proseBlock && hasCells:
			next.kind = rowBlock
		case last.kind != proseBlock:
			next.kind = proseBlock
		case hasCells && n < whole.End && isTableRule(o.line(n+1)):
			next.kind = tableBlock
			n++
		default:
			continue
		}
		last.End = next.Start - 1
		if last.End < last.Start {
			o.blocks = o.blocks[:len(o.blocks)-1]
		}
		o.blocks = append(o.blocks, next)
	}
}

func isTableRule(line string) bool {
	return strings.Trim(line, "|:- \t") == "" && strings.Contains(line, "-") && strings.Contains(line, "|")
}
