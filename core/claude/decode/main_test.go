package decode

import (
	"flag"
	"testing"
)

// TestMain fixes the seed, so that a run fails for a change and not by chance. -rapid.seed overrides it.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}
