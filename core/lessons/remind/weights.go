package remind

// These weights say how much each kind of evidence counts. The unit is one rare word that only one lesson has.
// They were fitted to model-labelled prompts and tool calls; docs/measurements.md has the method and the results.
const (
	// A word counts for less if it is a common one, such as "server", or an everyday one, such as "file".
	commonWeight   = 0.5
	everydayWeight = 0.35
	// A word of Chinese or Japanese gives several pairs of characters, and an identifier also gives its parts.
	overlapWeight = 0.75
	// The folders of a path are shared with many other files. The file in an error's "cart.go:41" counts the same.
	locationWeight = 0.5
	// The parts of one path or identifier are not independent evidence. Only the best one counts in full.
	extraPartWeight = 0.65
	// One shared word or path is often an accident, so the strongest one loses this share.
	loneGroupDiscount = 0.3

	// A word counts for more if the lesson has it in its title, or in a code span that the text repeats.
	titleBonus = 0.95
	codeBonus  = 1.0
	// The words after a heading usually give the symptom, which is what a prompt or an error has too.
	openingBonus = 0.35
	// A word of a heading above the lesson counts a little, even if the lesson does not repeat it.
	aboveBonus = 0.2
	// Two words count for more if they follow each other in the lesson too.
	orderBonus = 0.7
	// The lesson names the same file, folder, flag or package.
	nameBonus = 0.5

	// Lessons are short, so repeats and length mean less than in a search. BM25's weight is raised to this power.
	bm25Power = 0.25
	// A longer text has more chances to match by accident, and so has a file with more lessons.
	longTextPenalty  = 0.65
	manyLessonsPower = 0.1

	// A lesson matches if it reaches minScore and is not far behind the best lesson.
	minScore       = 1.55
	minShareOfBest = 0.7
)

const (
	// A file counts as having at least fewLessons, since a smaller one says nothing about which words are rare.
	// Above manyLessons, the penalty for a large file stops growing.
	fewLessons  = 8
	manyLessons = 200
	// windowWords is how many words of a text are compared at a time: about one sentence, or one line of an error.
	windowWords = 16
	// minRun is how many terms must follow each other in both texts to count as a quotation.
	minRun = 3
	// leadBytes is how much of its start stands for the title of a lesson that has no heading.
	leadBytes = 90
	// subjectBytes is how far into a lesson a file's name, without its folder, can still be its subject.
	subjectBytes = 500
	// holderBytes is how much counts of a heading or an item above a lesson. Each lesson in it pays for that again.
	holderBytes = 300
	// openingWords is how many words after a heading get openingBonus.
	openingWords = 30
)
