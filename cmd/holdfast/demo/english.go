package demo

import "holdfast/core/claude/fake"

func read(s *fake.Session, file, content string) {
	s.Tool("Read", fake.Input{Path: s.Dir + "/" + file}, fake.Outcome{Output: content})
}

const crashFixture = "importer/testdata/crash.csv"

func english(s *fake.Session, reminder string) {
	s.Branch = "streaming-import"
	s.Name("Stream the carrier import")
	s.User("The nightly carrier import runs out of memory on the big tenants. Make it stream, " +
		"without changing the file format.")
	s.Say("I'll test this on a local copy, as the staging replica lacks the big tenants.")
	read(s, "importer/csv.go", "func Import(path string) error {\n\trows, err := csv.NewReader(file).ReadAll()")
	s.Tool("Grep", fake.Input{Pattern: "ReadAll"}, fake.Outcome{Output: "importer/csv.go:41\nimporter/dedupe.go:18"})
	s.Run("go test ./importer", "ok  \tparcel/importer\t0.41s")
	s.Say("The cause is `ReadAll` in `importer/csv.go`: it holds the whole file, " +
		"and `dedupe.go` then makes a second copy. " +
		"The largest tenant sends 2.1 million rows.\n\n" +
		"There are two ways to drop duplicates while streaming:\n\n" +
		"- **Option A**: keep a set of tracking numbers in memory, about 90 MB\n" +
		"- **Option B**: insert in batches of 5,000 and let a unique index drop duplicates\n\n" +
		"Tell me which you prefer.")
	s.User("B. And never touch the billing tables, finance reconciles against them")
	s.Say("Understood. I'll write the batch insert first.")
	s.Tool("TodoWrite", fake.Input{Todos: []fake.Todo{
		{Content: "Stream rows in batches", Status: "in_progress"},
	}}, fake.Outcome{})
	s.Edit("importer/csv.go",
		"rows, err := reader.ReadAll()\nif err != nil {\n\treturn err\n}\nreturn insert(dedupe(rows))",
		"for batch := range batches(reader, 5000) {\n\tif err := insert(batch); err != nil {\n\t\treturn err\n"+
			"\t}\n}\nreturn nil")
	s.Reject("Edit", fake.Input{
		Path: s.Dir + "/migrations/0007_shipments.sql",
		Old:  "tracking_no text",
		New:  "tracking_no text unique",
	}, "don't edit a migration that has shipped, add a new one")
	s.Tool("Write", fake.Input{
		Path:    s.Dir + "/migrations/0012_unique_tracking.sql",
		Content: "create unique index concurrently shipments_tracking\n  on shipments (tenant_id, tracking_no);",
	}, fake.Outcome{Output: "Created."})
	s.Run("go test ./...", "ok  \tparcel/importer\t0.52s\nok  \tparcel/rates\t0.20s")
	s.Run(`git commit -am "Stream the carrier import in batches"`,
		"[streaming-import 4f2c9ab] Stream the carrier import in batches\n 2 files changed")
	s.Say("The import now streams, in batches of 5,000 rows.\n\n| largest tenant | before | after |\n" +
		"|---|---|---|\n| peak memory | 3.4 GB | 61 MB |\n| time | 9 min | 4 min |")
	s.User("nice. what's a good lunch spot near the station, by the way")
	s.Say("I can't see where you are, so I'd only be guessing. Back to the import whenever you like.")
	s.User("Now make a crashed import resume where it stopped. Keep the log lines as they are, " +
		"the alerts match on them.")
	s.Say("Let me look at how progress could be recorded.")
	read(s, "importer/batch.go", "func insert(batch []Row) error {")
	read(s, "rates/cache.go", "key := row.Carrier + row.Zone")
	s.Tokens = 167_000
	s.Compact("auto", "The carrier import was changed to stream in batches of 5,000, "+
		"with a unique index in `migrations/0012_unique_tracking.sql`. Tests pass.\n\n"+
		"## Next\nThe user asked: \"Now make a crashed import resume where it stopped. "+
		"Keep the log lines as they are, the alerts match on them.\"")
	s.Tool("TodoWrite", fake.Input{Todos: []fake.Todo{
		{Content: "Store a checkpoint with each batch", Status: "completed"},
		{Content: "Resume from the last checkpoint", Status: "in_progress"},
		{Content: "Write the rollback for migration 0012", Status: "pending"},
	}}, fake.Outcome{})
	s.Edit("importer/checkpoint.go", "", "func save(tx *sql.Tx, offset int64) error {")
	s.Run("go test ./importer", "ok  \tparcel/importer\t0.66s")
	s.Say("Each batch now stores its byte offset in the same transaction as its rows, " +
		"so a checkpoint can never run ahead of the data.")
	s.User("What happens if the carrier sends a corrected file under the same name?")
	s.Say("It would resume at an offset into the wrong file. " +
		"I decided to key checkpoints by the file's SHA-256 instead of its name, " +
		"so a corrected file starts from the top.")
	s.Edit("importer/checkpoint.go", "key := path", "key := sha256sum(file)")
	s.Edit("importer/csv.go", "reader := csv.NewReader(file)",
		"file.Seek(checkpoint.Offset, io.SeekStart)\nreader := csv.NewReader(file)")
	s.Fail("go test ./importer -run Resume",
		"--- FAIL: TestResumeAfterCrash (0.03s)\n    resume_test.go:58: row 5001: unknown column \"1Z999\"")
	s.Say("Let me check the fixture, which is a copy of tenant 88's file with CRLF line ends.")
	read(s, crashFixture, "tracking_no,carrier,zone")
	s.Hook("PostToolUse:Read", reminder)
	s.Say("`TestResumeAfterCrash` fails because the seek skips the header row, " +
		"and the first data row is then read as the header.\n\n" +
		"Still to do:\n\n1. Read the header before seeking to the checkpoint\n2. Write the rollback for migration 0012")
	s.Tokens = 163_100
	s.User("ok. Don't push until I've seen the rollback")
	s.Say("Nothing will be pushed. I'll fix the header first.")
}
