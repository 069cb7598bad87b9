package claude

import (
	"slices"
	"strings"

	"holdfast/core/transcript"
)

// readMeta takes from a record what it says about the session as a whole.
func (d *Decoder) readMeta(record *value) {
	meta := &d.out.meta
	switch string(record.GetStringBytes("type")) {
	case "user":
		update(&meta.Branch, record.GetStringBytes("gitBranch"))
		update(&meta.Version, record.GetStringBytes("version"))
		update(&meta.ForkedFrom, record.GetStringBytes("forkedFrom", "sessionId"))
	case "custom-title":
		meta.OfferTitle(str(record, "customTitle"), transcript.TitleFromUser)
	case "ai-title":
		meta.OfferTitle(str(record, "aiTitle"), transcript.TitleFromHost)
	case "summary":
		meta.OfferTitle(str(record, "summary"), transcript.TitleFromSummary)
	}
	if meta.LaunchDir == "" {
		meta.LaunchDir = str(record, "cwd")
	}
}

// offerTitle names the session after its first request, unless it has a better title.
func (d *Decoder) offerTitle(e *transcript.Event) {
	if (e.Kind == transcript.Prompt || e.Kind == transcript.Plan || startsWork(e)) && !e.Sidechain {
		title := e.Text
		if e.Kind == transcript.Plan {
			title, _, _ = strings.Cut(strings.TrimLeft(title, "# "), "\n")
		}
		d.out.meta.OfferTitle(title, transcript.TitleFromPrompt)
	}
}

func update(field *string, to []byte) {
	if len(to) > 0 && *field != string(to) {
		*field = string(to)
	}
}

// startsWork reports a bare slash command that is not one of the client's own.
func startsWork(e *transcript.Event) bool {
	name, _, _ := strings.Cut(e.Text, " ")
	return e.Kind == transcript.Aside && strings.HasPrefix(name, "/") && name != "/compact" && !slices.Contains(hostCommands, name)
}
