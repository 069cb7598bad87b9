package setup

import (
	"strings"
	"testing"
)

func TestTheModLooksWhereTheHooksLook(t *testing.T) {
	if want := `PATH="$PATH:` + strings.Join(usualFolders, ":") + `"`; !strings.Contains(modScript, want) {
		t.Errorf("review.js lacks %s", want)
	}
}
