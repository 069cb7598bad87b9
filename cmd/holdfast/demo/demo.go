// Package demo is a small invented project, with an English and a Japanese session.
package demo

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"holdfast/core/claude"
	"holdfast/core/claude/fake"
	"holdfast/core/hook"
	"holdfast/core/project"
	"holdfast/core/sys/safefile"
)

//go:embed project
var files embed.FS

const (
	englishID  = "7c9a51f0-2b6e-4d17-8c44-e93b0a5d1268"
	japaneseID = "b41e07d2-55c8-4f0a-9a31-7d20c6e8f413"
)

// Create writes the project below dir, with a home of its own, and returns the transcript to open.
func Create(dir string, now time.Time) (env claude.Env, path string, err error) {
	dir = safefile.Resolve(dir)
	env = claude.Env{
		Home:      dir,
		ConfigDir: filepath.Join(dir, ".claude"),
		StateDir:  filepath.Join(dir, "state"),
		WorkDir:   filepath.Join(dir, "parcel"),
	}
	projectFiles, err := fs.Sub(files, "project")
	if err != nil {
		return env, "", err
	}
	if err := os.CopyFS(env.WorkDir, projectFiles); err != nil {
		return env, "", err
	}
	reminder, err := reminderFor(env, crashFixture)
	save := func(id string, age time.Duration, tell func(*fake.Session)) {
		s := fake.New(id, env.WorkDir)
		s.Clock = now.Add(-age - time.Hour)
		tell(s)
		path = env.TranscriptPath(s.Dir, id)
		err = errors.Join(err, s.Save(path), os.Chtimes(path, now, now.Add(-age)))
	}
	save(japaneseID, 26*time.Hour, japanese)
	save(englishID, 2*time.Minute, func(s *fake.Session) { english(s, reminder) })
	return env, path, errors.Join(err, propose(env))
}

// ShrinkBudget makes the demo's short session lose some of the user's words, as a long one does at the default budget.
func ShrinkBudget(env claude.Env) error {
	return os.WriteFile(filepath.Join(env.ConfigDir, "holdfast.json"), []byte(`{"budget": 2000}`), 0o600)
}

// reminderFor returns what the hook gives when Claude reads that file of the demo project.
func reminderFor(env claude.Env, file string) (string, error) {
	p, err := project.Open(env, env.WorkDir)
	if err != nil {
		return "", err
	}
	lessons, err := p.Lessons()
	return hook.Remind(p, lessons, file).Text, err
}
