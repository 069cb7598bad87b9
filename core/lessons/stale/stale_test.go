package stale

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"holdfast/core/lessons"
)

func survey(t testing.TB, files map[string]string, deleted ...string) *Tree {
	project := fstest.MapFS{}
	for name, content := range files {
		project[name] = &fstest.MapFile{Data: []byte(content)}
	}
	tree, err := Survey(project, deleted)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func found(t *testing.T, tree *Tree, src string) string {
	var got []string
	file, err := lessons.Parse([]byte(src))
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range tree.Find(file) {
		got = append(got, fmt.Sprint(finding.Line, " ", finding.Kind))
	}
	return strings.Join(got, ", ")
}

func TestMissing(t *testing.T) {
	tree := survey(t, map[string]string{
		".gitignore":         "/out/\n*.local.json\n!kept.local.json\n",
		".gitmodules":        "[submodule \"x\"]\n\tpath = lib/vendored\n",
		"Makefile":           "A := b\nbuild test: x\nimage-%:\n$(A)-docs:\n",
		"justfile":           "alias f := fmt\n@fmt arg:\n",
		"web/package.json":   `{"scripts": {"test:e2e": "x"}}`,
		"web/.gitignore":     "src/gen/\n",
		"web/src/app.ts":     "",
		"scripts/release.sh": "",
		"docs/設計.md":         "",
	}, "old.yaml", "cmd/migrate/main.go", "pipeline/run.py", "web/src/app.ts")
	for want, texts := range map[string][]string{
		"1 missing-path": {
			"`scripts/deploy.sh`", "see docs/setup.md.", "設定はconfig/app.ymlにある", "[guide](docs/guide.md#top)",
			"`src/gone.ts:12`", "`./gone.sh`",
			"`old.yaml`", "`migrations/001.sql`", "`pipeline/`", "`docs/旧.md`", "`web/old/`",
			"`bash scripts/gone.sh -x`", "`config/kept.local.json`",
		},
		"1 missing-command": {"`make deploy`", "`CI=1 npm run lint -- x`", "`cd web && just ship`",
			"`./scripts/gone --now`", "`migrate up`"},
		"3 missing-command": {"run:\n  ```sh\n  $ make deploy # now\n  ```"},
		"": {
			"`scripts/release.sh`, `src/app.ts`, `app.ts`, `docs/設計.md`, `./web/`",
			"`out/bin/app.js`, `config/dev.local.json`, `src/gen/api.ts`, `node_modules/x/y.js`, `lib/vendored/a.c`",
			"`src/<name>.ts`, `docs/*.md`, `$HOME/a.sh`, `path/to/file.go`, `src/foo.ts`",
			"`docs/YYYY-MM-DD.md`, `src/{a,b}.ts`",
			"https://example.com/docs/a.md, `github.com/a/b/c.go`, `net/http`, `lodash/fp.js`",
			"`@scope/pkg/a.js`, `sys/stat.h`",
			"`origin/main`, `docs/fix-typo`, and/or, Node.js/Deno, `json.Unmarshal`, `package-lock.json`, `1/2`",
			"`/etc/app.conf`, `~/notes/a.md`, `../other/a.md`, `C:\\a\\b.txt`",
			"`make test`, `make image-api`, `make -C x y`, `make api-docs`, `npm run test:e2e`",
			"`just f`, `just fmt`, make sure",
			"`terraform apply`, `go build -o tools/x.sh ./...`, `touch docs/new.md`, `cd /opt/x && make install`",
			"~~`scripts/deploy.sh`~~", "never add `config/prod.yml` " + lessons.NoCheck, "<!-- docs/a.md --> text",
			"a sample:\n  ```js\n  make deploy\n  ```",
		},
	} {
		for _, lesson := range texts {
			if got := found(t, tree, "- "+lesson+"\n"); got != want {
				t.Errorf("%q: got %q, want %q", lesson, got, want)
			}
		}
	}
}

func TestATargetNeedsEvidence(t *testing.T) {
	for want, trees := range map[string][]*Tree{
		"":                  {survey(t, nil), survey(t, map[string]string{"Makefile": "include $(SDK)/rules\n"})},
		"1 missing-command": {survey(t, nil, "Makefile")},
	} {
		for _, tree := range trees {
			if got := found(t, tree, "`make deploy`"); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}
