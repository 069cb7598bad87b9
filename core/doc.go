// Package core has no code of its own. Its folders hold all that the commands, the UI and the hooks share.
//
// Start reading at package hook, which has one function for each of Claude Code's events.
package core
