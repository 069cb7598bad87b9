package decode

import (
	"encoding/json"
	"io"
	"time"

	"holdfast/core/sys/safefile"
)

// Began returns the time of a transcript's first record that has one, or the zero time.
func Began(path string) time.Time {
	const enough = 4 << 20
	file, _, err := safefile.Open(path)
	if err != nil {
		return time.Time{}
	}
	defer file.Close()
	records := json.NewDecoder(io.LimitReader(file, enough))
	var record struct {
		Time time.Time `json:"timestamp"`
	}
	for record.Time.IsZero() {
		if records.Decode(&record) != nil {
			break
		}
	}
	return record.Time
}
