package git

// Foreign is always false on Windows, where each user has a temporary folder of their own.
func Foreign(_, _ string) bool { return false }
