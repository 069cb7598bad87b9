package conversation

import "testing"

func TestKnownSecretsAreMaskedAndNothingElse(t *testing.T) {
	secrets := collectSecrets(nil, make([]Event, 1), []finding{{"k9x2", "s3cret!", "48219934", "postgres"}}, "")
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
