package stale

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"holdfast/core/text"
)

// A runner is a program whose targets can be read from the project's files.
type runner struct {
	calls   []string // the words before a target
	files   []string // globs, the usual name first
	targets func(content string) []string
}

// anyTarget stands for the targets of a file that cannot be read in full.
const anyTarget = "*"

var runners = []*runner{
	{[]string{"make"}, []string{"Makefile", "makefile", "GNUmakefile", "*.mk"}, makeTargets},
	{[]string{"just"}, []string{"justfile", "Justfile", ".justfile", "*.just"}, justRecipes},
	{[]string{"npm run", "npm run-script", "pnpm run", "yarn run"}, []string{"package.json"}, packageScripts},
}

var (
	makeRule     = text.Pattern(`(?m)^([^\s#:=][^#:=\n]*):(?:[^=]|$)`)
	makeVariable = text.Pattern(`\$[({][^)}]*[)}]|%`)
	makeOpaque   = text.Pattern(`(?m)\$\(eval|^\.DEFAULT:|^-?include .*(?:\$|\.\.| /)`)
	justRecipe   = text.Pattern(`(?m)^(?:alias |mod\?? |@)?([\w-]+)`)
	targetName   = text.Pattern(`^\w[\w:-]*$`)
)

func makeTargets(makefile string) []string {
	if makeOpaque().MatchString(makefile) {
		return []string{anyTarget}
	}
	var targets []string
	makefile = strings.NewReplacer("\\\n", " ", `\:`, "?").Replace(makefile)
	for _, rule := range makeRule().FindAllStringSubmatch(makefile, -1) {
		targets = append(targets, strings.Fields(makeVariable().ReplaceAllString(rule[1], anyTarget))...)
	}
	return targets
}

func justRecipes(justfile string) []string {
	var recipes []string
	for _, recipe := range justRecipe().FindAllStringSubmatch(justfile, -1) {
		recipes = append(recipes, recipe[1], recipe[1]+"::*")
	}
	return recipes
}

func packageScripts(manifest string) []string {
	var declared struct {
		Scripts, Dependencies, DevDependencies map[string]string
	}
	if json.Unmarshal([]byte(manifest), &declared) != nil {
		return []string{anyTarget}
	}
	// Some clients also run a dependency's program by its name.
	targets := slices.Collect(maps.Keys(declared.Scripts))
	targets = slices.AppendSeq(targets, maps.Keys(declared.Dependencies))
	return slices.AppendSeq(targets, maps.Keys(declared.DevDependencies))
}

func matchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		ok, _ := path.Match(glob, name)
		return ok
	})
}

func (t *Tree) readTargets(name string) {
	for _, r := range runners {
		if !matchesAny(r.files, path.Base(name)) {
			continue
		}
		targets := []string{anyTarget}
		if content := t.read(name); content != "" {
			targets = r.targets(content)
		}
		t.targets[r] = append(t.targets[r], targets...)
	}
}

// missingTarget says why a command such as "make deploy" cannot work here, or returns "".
// A project that never had the runner's file gives no evidence: the lesson may be about another project.
func (t *Tree) missingTarget(words []string) string {
	for _, r := range runners {
		for n := 1; n < min(len(words), 3); n++ {
			call := strings.Join(words[:n], " ")
			target := words[n]
			if !slices.Contains(r.calls, call) || !targetName().MatchString(target) || isPlaceholder(target) {
				continue
			}
			targets, known := t.targets[r]
			if (known || t.deleted.has(r.files[0])) && !matchesAny(targets, target) {
				return fmt.Sprintf("`%s %s`: no %s in the project defines %s", call, target, r.files[0], target)
			}
		}
	}
	return ""
}
