package lessons

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"holdfast/core/text"
)

// A runner is a program whose targets can be read from the project's files.
type runner struct {
	calls   []string // what stands before a target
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
	for _, rule := range makeRule().FindAllStringSubmatch(strings.NewReplacer("\\\n", " ", `\:`, "?").Replace(makefile), -1) {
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
	return slices.Concat(slices.Collect(maps.Keys(declared.Scripts)), slices.Collect(maps.Keys(declared.Dependencies)), slices.Collect(maps.Keys(declared.DevDependencies)))
}

func matchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		ok, _ := path.Match(glob, name)
		return ok
	})
}

func (t *Tree) readTasks(name string) {
	for _, r := range runners {
		if !matchesAny(r.files, path.Base(name)) {
			continue
		}
		targets := []string{anyTarget}
		if content := t.read(name); content != "" {
			targets = r.targets(content)
		}
		t.tasks[r] = append(t.tasks[r], targets...)
	}
}

// lostTarget says why a command such as "make deploy" cannot work here, or returns "".
// A project that never had the runner's file gives no evidence: the lesson may be about another.
func (t *Tree) lostTarget(words []string) string {
	for _, r := range runners {
		for n := 1; n < min(len(words), 3); n++ {
			if !slices.Contains(r.calls, strings.Join(words[:n], " ")) || !targetName().MatchString(words[n]) || isPlaceholder(words[n]) {
				continue
			}
			targets, known := t.tasks[r]
			if (known || t.deleted.holds(r.files[0])) && !matchesAny(targets, words[n]) {
				return "`" + strings.Join(words[:n+1], " ") + "`: no " + r.files[0] + " in the project defines " + words[n]
			}
		}
	}
	return ""
}
