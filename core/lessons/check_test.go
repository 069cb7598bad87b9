package lessons

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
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
	for _, finding := range mustParse(t, src).Check(tree, 100) {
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
	for want, lessons := range map[string][]string{
		"1 missing-path": {
			"`scripts/deploy.sh`", "see docs/setup.md.", "設定はconfig/app.ymlにある", "[guide](docs/guide.md#top)", "`src/gone.ts:12`", "`./gone.sh`",
			"`old.yaml`", "`migrations/001.sql`", "`pipeline/`", "`docs/旧.md`", "`web/old/`", "`bash scripts/gone.sh -x`", "`config/kept.local.json`",
		},
		"1 missing-command": {"`make deploy`", "`CI=1 npm run lint -- x`", "`cd web && just ship`", "`./scripts/gone --now`", "`migrate up`"},
		"3 missing-command": {"run:\n  ```sh\n  $ make deploy # now\n  ```"},
		"": {
			"`scripts/release.sh`, `src/app.ts`, `app.ts`, `docs/設計.md`, `./web/`",
			"`out/bin/app.js`, `config/dev.local.json`, `src/gen/api.ts`, `node_modules/x/y.js`, `lib/vendored/a.c`",
			"`src/<name>.ts`, `docs/*.md`, `$HOME/a.sh`, `path/to/file.go`, `src/foo.ts`, `docs/YYYY-MM-DD.md`, `src/{a,b}.ts`",
			"https://example.com/docs/a.md, `github.com/a/b/c.go`, `net/http`, `lodash/fp.js`, `@scope/pkg/a.js`, `sys/stat.h`",
			"`origin/main`, `docs/fix-typo`, and/or, Node.js/Deno, `json.Unmarshal`, `package-lock.json`, `1/2`",
			"`/etc/app.conf`, `~/notes/a.md`, `../other/a.md`, `C:\\a\\b.txt`",
			"`make test`, `make image-api`, `make -C x y`, `make api-docs`, `npm run test:e2e`, `just f`, `just fmt`, make sure",
			"`terraform apply`, `go build -o tools/x.sh ./...`, `touch docs/new.md`, `cd /opt/x && make install`",
			"~~`scripts/deploy.sh`~~", "never add `config/prod.yml` " + NoCheck, "<!-- docs/a.md --> text",
			"a sample:\n  ```js\n  make deploy\n  ```",
		},
	} {
		for _, lesson := range lessons {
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

func TestFindingsInTheFileItself(t *testing.T) {
	for src, want := range map[string]string{
		"- Never run migrations against production without a backup\n- quote globs\n* 🔴 never run the migration against production without backup first.\n": "3 duplicate",
		"- 未追跡ファイルは削除すると二度と戻せない。\n- 未追跡のファイルは削除すると二度と戻せない\n":                                                                                                "2 duplicate",
		"- Never run migrations without a backup\n- Never run deploys without a review\n- 本番では必ずバックアップを取る\n- 本番では必ずレビューを受ける\n":                              "",
		"## A\n**Status**: checked and works now\n## B\n**Status**: checked and works now\n":                                                                "",
		"- read https://example.com/docs/guide/v2/en/build\n- read https://example.com/docs/guide/v2/en/test\n":                                             "",
		"- ~~pin the base image~~\n- pin the base image\n": "",

		"## A\n```\nx\n- 🔴 a\n```\n<!-- 🔴 b -->\n- the `🔴` mark\n": "4 idle-mark, 6 idle-mark",
		"- 🔴 a:\n  ```\n  🔴\n  ```\n- ~~🔴 b~~\n":                   "",
		"## ~~A~~\n- 🔴 a\n":                      "2 idle-mark",
		"text\n\n```\n## B\n":                    "3 unclosed-block",
		"- 🔴 a\n- 🔴 " + strings.Repeat("b", 100): "2 red-cost",
	} {
		if got := found(t, survey(t, nil), src); got != want {
			t.Errorf("%q: got %q, want %q", src, got, want)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, size := range []int{100 << 10, 2 << 20, 20 << 20} {
		f, tree := mustParse(b, string(generate(size))), survey(b, nil)
		b.Run(fmt.Sprint(size>>10, "KiB"), func(b *testing.B) {
			for b.Loop() {
				f.Check(tree, 8000)
			}
		})
	}
}
