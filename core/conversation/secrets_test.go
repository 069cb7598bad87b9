package conversation

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestKnownSecretsAreMaskedAndNothingElse(t *testing.T) {
	secrets := collectSecrets(nil, Events{{}}, []finding{{"k9x2", "s3cret!", "48219934", "postgres"}}, "")
	for in, want := range map[string]string{
		"try k9x2, or -pk9x2":         "try [masked], or -p[masked]",
		"in chunk-ak9x2f.js":          "in chunk-ak9x2f.js",
		"order 148219934 or 48219934": "order 148219934 or [masked]",
		"app:s3cret%21 is the login":  "app:[masked] is the login",
		"DB_PASSWORD=s3cret!and-more": "DB_PASSWORD=[masked]",
		"restart postgres":            "restart postgres",
	} {
		if got := secrets.Mask(in).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestManySecretsThatStartAlikeAreAllMasked(t *testing.T) {
	const count = 70_000 // more than 16 bits can number
	var values []string
	for i := range count {
		values = append(values, fmt.Sprint("Zq!x", i))
	}
	got := newSecrets(slices.Clone(values)).Mask(strings.Join(values, " ")).String()
	if got != strings.TrimSpace(strings.Repeat("[masked] ", count)) {
		t.Errorf("%d are left", strings.Count(got, "Zq!x"))
	}
}
