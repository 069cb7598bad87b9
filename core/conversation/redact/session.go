package redact

import "strings"

// Repeatable reports whether a secret is too unusual to be anything else, so that it can be masked wherever it is
// repeated. A password such as "postgres" is not.
func Repeatable(secret string) bool {
	const shortest = 6
	return len(secret) >= shortest && strings.ContainsAny(secret, "0123456789!#$%&*+?@^")
}

// Reveals reports whether a command or a path names a credentials file, so that its output may hold secrets.
func Reveals(call string) bool { return strings.Contains(call, ".env") }

// Printed returns the secrets in the output of a call that Reveals them.
func Printed(_, output string) (secrets []string) {
	for _, span := range Find(output) {
		secrets = append(secrets, output[span.Start:span.End])
	}
	return secrets
}
