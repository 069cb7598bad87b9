package core_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// order lists the packages of core from the top down. A package imports only those that come after it.
var order = strings.Fields(`
	internal/testhome hook stats proposals lessons/evidence
	setup/doctor setup search/recall search session project project/state
	lessons/remind snapshot/audit brief snapshot snapshot/rank snapshot/work lessons/handoff lessons/stale lessons
	text/terms claude/fake project/config conversation/load conversation claude claude/decode
	sys/git sys/watch sys/editor sys/jsonedit sys/safefile
	claude/transcript conversation/redact text sys/parallel sys/hint`)

// pure lists the packages that do no I/O, and that import nothing of holdfast's that does.
var pure = strings.Fields(`
	lessons/evidence
	lessons/remind snapshot/audit brief snapshot snapshot/rank snapshot/work lessons/handoff lessons text/terms
	sys/jsonedit conversation claude/transcript conversation/redact text sys/parallel sys/hint`)

var (
	ioPackages = []string{"os", "os/exec", "io/fs", "net", "net/http", "syscall"}
	uiPrefixes = []string{"charm.land/", "github.com/charmbracelet/", "holdfast/tui", "holdfast/cmd"}
)

type listedPackage struct {
	ImportPath string
	Imports    []string
}

func list(t *testing.T, pattern string) []listedPackage {
	t.Helper()
	output, err := exec.Command("go", "list", "-json=ImportPath,Imports", pattern).Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	var packages []listedPackage
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

func TestImportsRunDownwards(t *testing.T) {
	var seen []string
	for _, p := range list(t, "./...") {
		name, isBelowCore := strings.CutPrefix(p.ImportPath, "holdfast/core/")
		if !isBelowCore {
			continue
		}
		seen = append(seen, name)
		for _, path := range p.Imports {
			imported, isOurs := strings.CutPrefix(path, "holdfast/core/")
			if isOurs && slices.Index(order, imported) <= slices.Index(order, name) {
				t.Errorf("%s imports %s, which is not below it", name, imported)
			}
			doesIO := slices.Contains(ioPackages, path) || isOurs && !slices.Contains(pure, imported)
			if doesIO && slices.Contains(pure, name) {
				t.Errorf("%s is pure, and imports %s", name, imported)
			}
			if slices.ContainsFunc(uiPrefixes, func(prefix string) bool { return strings.HasPrefix(path, prefix) }) {
				t.Errorf("%s imports %s, which belongs to the UI or the commands", name, path)
			}
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(seen)), slices.Sorted(slices.Values(order))) {
		t.Errorf("core has the packages %v, and each must have its place in order", seen)
	}
}

// Package conversation masks what it is given, which is worth nothing if another package can read the same file.
func TestOnlyTheLoaderDecodesTranscripts(t *testing.T) {
	allowed := []string{"holdfast/core/claude", "holdfast/core/conversation/load"}
	for _, p := range list(t, "holdfast/...") {
		if slices.Contains(p.Imports, "holdfast/core/claude/decode") && !slices.Contains(allowed, p.ImportPath) {
			t.Errorf("%s imports the decoder, whose text is not masked", p.ImportPath)
		}
	}
}

func TestWidgetsKnowNoDomainType(t *testing.T) {
	for _, path := range list(t, "holdfast/tui/widget")[0].Imports {
		if strings.HasPrefix(path, "holdfast/") && path != "holdfast/core/text" {
			t.Errorf("tui/widget imports %s", path)
		}
	}
}
