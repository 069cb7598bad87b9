package redact

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"holdfast/core/text"

	"pgregory.net/rapid"
)

// The fake keys are put together here, so that no scanner takes them for real ones.
const (
	fakeKey = "q7Zr2Lx9" + "Vb4Nc8Km" + "3Td6Wf1H" + "j5Ps0GyE"
	fakeHex = "8c1f04be" + "7a92d35e" + "60bb41c7" + "f3a9e20d"
	pemHead = "-----BEGIN RSA " + "PRIVATE KEY-----"
	pemFoot = "-----END RSA " + "PRIVATE KEY-----"
)

// An example is a text and what it must become.
type example struct {
	in, want string
	secrets  []string
}

// newExample reads a text in which ⟦ and ⟧ enclose each secret.
func newExample(marked string) (e example) {
	for {
		before, rest, found := strings.Cut(strings.ReplaceAll(marked, "⏎", "\n"), "⟦")
		e.in += before
		e.want += before
		if !found {
			return e
		}
		var secret string
		secret, marked, _ = strings.Cut(rest, "⟧")
		secret = strings.NewReplacer("KEY-", "KEY-", "KEY", fakeKey, "HEX", fakeHex).Replace(secret)
		e.in += secret
		e.want += Masked
		e.secrets = append(e.secrets, secret)
	}
}

func readExamples(t testing.TB, file string) (examples []example) {
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		line = strings.TrimRight(line, "\r\n")
		if line != "" && !strings.HasPrefix(line, "# ") {
			examples = append(examples, newExample(line))
		}
	}
	return examples
}

func (e example) check(t *testing.T, mask func(string) string) {
	t.Helper()
	if got := mask(e.in); got != e.want {
		t.Errorf("got %q, want %q", got, e.want)
	}
}

func TestMaskHidesTheValueAndNothingElse(t *testing.T) {
	for _, e := range readExamples(t, "secrets.txt") {
		e.check(t, Mask)
	}
}

func TestMaskLeavesOrdinaryText(t *testing.T) {
	for _, e := range readExamples(t, "ordinary.txt") {
		e.check(t, Mask)
	}
}

func TestMaskWorksInsideALongerTextWithEitherLineEnd(t *testing.T) {
	const lead, tail = "First, some notes.\n\n", "\n\nThat is all for now.\n"
	for _, e := range append(readExamples(t, "secrets.txt"), readExamples(t, "ordinary.txt")...) {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			wrap := func(s string) string { return strings.ReplaceAll(lead+s+tail, "\n", lineEnd) }
			example{in: wrap(e.in), want: wrap(e.want)}.check(t, Mask)
		}
	}
}

func TestMaskKnowsProvidersFormats(t *testing.T) {
	for prefix := range strings.FieldsSeq(tokenPrefixes) {
		newExample("use ⟦"+prefix+"HEX⟧.").check(t, Mask)
	}
	for _, marked := range []string{
		"(⟦sk-" + "ant-api03-KEY⟧).",
		`{"a":"x\n⟦xoxb` + `-1234567890-KEY⟧"}`,
		"https://x.test/?a=1&b=⟦AIza" + "KEY⟧&c=2",
		"jwt=⟦eyJKEY.eyJKEY.KEY⟧",
		"これを⟦github" + "_pat_KEY⟧使って",
		"⟦ABSK" + "KEY+KEY/KEY==⟧ works",
		"https://hooks.slack.com/" + "services/⟦T000/B000/KEY⟧",
		"key:⏎⟦" + pemHead + "⏎KEY⏎KEY⏎Ab1=⏎" + pemFoot + "⟧⏎done",
		`{"k": "⟦` + pemHead + `\nKEY\nKEY\n` + pemFoot + `⟧\n"}`,
		"⟦" + pemHead + "⏎  KEY⏎  Ab1x9=⟧⏎and never touch billing",
		"⟦" + pemHead + "⏎  MIIEowIBAAKCAQEA7x⏎  Qm9n⏎  " + pemFoot + "⟧",
		"SESSION_TOKEN=⟦" + strings.Repeat("KEY", 50) + "⟧ make",
		"1\t⟦" + pemHead + "⏎2\tKEY⏎3\tKEY⟧⏎and never touch billing",
	} {
		newExample(marked).check(t, Mask)
	}
}

func TestEveryRowOfALongInsertIsMasked(t *testing.T) {
	const rows = 1000
	dump := "INSERT INTO staff (id, password) VALUES\n" + strings.Repeat("(7, 'maple442'),\n", rows-1) + "(7, 'maple442');"
	if got := strings.Count(Mask(dump), Masked); got != rows {
		t.Errorf("%d of %d rows are masked", got, rows)
	}
}

func TestFindGivesByteRanges(t *testing.T) {
	e := newExample("鍵 API_KEY=⟦ghp" + "_KEY⟧⏎password: ⟦maple442⟧")
	spans := Find(e.in)
	if len(spans) != len(e.secrets) {
		t.Fatalf("got %v", spans)
	}
	for i, span := range spans {
		if got := e.in[span.Start:span.End]; got != e.secrets[i] {
			t.Errorf("got %q, want %q", got, e.secrets[i])
		}
	}
}

func TestNoCutLeavesHalfASecret(t *testing.T) {
	for _, e := range readExamples(t, "secrets.txt") {
		for _, lead := range []string{"", strings.Repeat("~", maxValueBytes) + ","} {
			in := lead + e.in
			start := e.secrets[0][:4]
			if strings.Contains(Mask(in), start) {
				continue // These letters are also outside the secret.
			}
			for limit := len(lead); limit <= len(in); limit++ {
				if got := Safe(Head(in, limit)); strings.Contains(got, start) {
					t.Errorf("%q cut at %d leaves %q", e.in, limit, strings.TrimLeft(got, "~"))
					break
				}
			}
		}
	}
}

func TestMaskIsIdempotent(t *testing.T) {
	pieces := []string{" ", "\n", `"`, "=", ":", "@", "://", Masked, pemHead, "eyJ" + strings.Repeat(fakeKey, 9)}
	for _, e := range readExamples(t, "secrets.txt") {
		pieces = append(pieces, e.secrets...)
		pieces = append(pieces, strings.Split(e.want, Masked)...)
	}
	rapid.Check(t, func(t *rapid.T) {
		once := Safe(strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), ""))
		if twice := Safe(once); twice != once {
			t.Fatalf("%q became %q", once, twice)
		}
	})
}

func BenchmarkMaskProse(b *testing.B) {
	in := strings.Repeat("The importer reads each row, checks it, and writes it to the queue. ", 12) +
		"When the token expires we ask for a new one, and all the tests pass.\n"
	b.SetBytes(int64(len(in)))
	for b.Loop() {
		Mask(in)
	}
}

// BenchmarkMaskRepetitive should give each input the same speed at both sizes.
func BenchmarkMaskRepetitive(b *testing.B) {
	units := []string{
		"token", "token:", "password=", `token: \"`, "secret ", "://a:@", "mysql ", "sk-", "-key", " -u ", pemHead,
		"キー", "cookie:a=b;", "a,password\n", "|password|\n|-|\n", "(password) values (1),",
		"password: maple442 ", "login a/", "(7, 'u7@shop.test', 'Pw7x!k9'),\n",
	}
	for _, unit := range units {
		for name, size := range map[string]int{"100kB": 100_000, "1MB": 1_000_000} {
			in := strings.Repeat(unit, size/len(unit))
			b.Run(unit+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(in)))
				for b.Loop() {
					Mask(in)
				}
			})
		}
	}
}

func FuzzMask(f *testing.F) {
	for _, e := range readExamples(f, "secrets.txt") {
		f.Add(e.in)
	}
	f.Fuzz(func(t *testing.T, in string) {
		token := "ghp" + "_" + fakeKey[1:] + "zz"
		got := Safe(text.Clean(in) + " " + token)
		if strings.Contains(got, token) && !strings.Contains(in, token) || Safe(got) != got {
			t.Fatalf("%q gives %q", in, got)
		}
		// These must not panic on invalid UTF-8 or on a cut in any place.
		Given(in, in, in)
		Printed(in, in)
		Shared(in)
		Defang(Mask(Head(in, len(in)/2)))
	})
}

// The test for randomness is statistical, so this one allows 1% of misses.
func TestGeneratedSecretsAreMasked(t *testing.T) {
	const lower, digits, tries = "abcdefghijklmnopqrstuvwxyz", "0123456789", 1000
	base62 := lower + strings.ToUpper(lower) + digits
	source := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		form, alphabet string
		length         int
	}{
		{"DB_PASSWORD=%s", base62 + "!#$%&()*+-./:<=>?@[]^_{|}~", 16},
		{`"password": "%s"`, base62 + "!#$%&()*+,-./:;<=>?@[]^_{|}~", 16},
		{"the password is %s for now", base62 + "!#$%&*@^", 12},
		{"password: %s", base62 + "!#$%&()*+-./:<=>?@[]^_{|}~", 20},
		{"aws_secret_access_key = %s", base62 + "+/", 40},
		{"here is the token you wanted %s", base62, 24},
		{"here is the token you wanted %s", lower + digits, 32},
		{"here is the token you wanted %s", base62 + "-_", 43},
		{"the key is %s", digits + "abcdef", 32},
	} {
		var missed []string
		for range tries {
			secret := make([]byte, c.length)
			for i := range secret {
				secret[i] = c.alphabet[source.IntN(len(c.alphabet))]
			}
			if strings.Contains(Mask(fmt.Sprintf(c.form, secret)), string(secret[3:9])) {
				missed = append(missed, string(secret))
			}
		}
		if len(missed) > tries/100 {
			t.Errorf("%q: %d of %d missed, such as %q", c.form, len(missed), tries, missed[:min(8, len(missed))])
		}
	}
}
