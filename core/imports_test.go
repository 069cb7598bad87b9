package core_test

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestCoreImportsNoUI(t *testing.T) {
	deps, err := exec.Command("go", "list", "-deps", "./...").Output()
	if err != nil || !strings.Contains(string(deps), "holdfast/core/transcript") {
		t.Fatalf("go list: %v", err)
	}
	if ui := regexp.MustCompile(`(?m)^(charm\.land/|github\.com/charmbracelet/(bubble|lipgloss|glamour|ultraviolet)|holdfast/(tui|cmd)).*`).FindAll(deps, -1); ui != nil {
		t.Errorf("core imports %s", ui)
	}
}
