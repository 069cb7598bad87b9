package decode

import (
	"fmt"
	"strings"
	"testing"

	"holdfast/core/claude/fake"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/redact"
)

func TestAnAnsweredSecretIsMaskedEverywhere(t *testing.T) {
	const typed, picked = "vK7" + "pw93Lm2q", "Qx81" + "mmTz04Hb55Rr"
	s := fake.New("s", "/p")
	s.User("Connect to the shop")
	s.Say("What is the password for the shop's database?")
	s.User(`<pasted_content id="1">` + typed + `</pasted_content>`)
	s.Fail("./connect "+typed, "error: "+typed+" was refused")
	s.Tool(askTool, fake.Input{}, fake.Outcome{
		Output:  `"What is the API key?"="` + picked + `"`,
		Answers: map[string]string{"What is the API key?": picked},
	})
	s.Say("I will try " + picked + " next.")
	path := save(t, string(s.Bytes()))
	file, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	everything := func(read func(string) (*transcript.Transcript, error)) string {
		session, err := read(path)
		if err != nil {
			t.Fatal(err)
		}
		var all string
		for _, e := range session.Events {
			all += fmt.Sprintln(e.Text, e.Output, e.Call, e.Result)
			for _, span := range e.Pasted {
				all += "pasted " + e.Text[span.Start:span.End] + "."
			}
			if e.Call != nil {
				all += fmt.Sprintln(file.Detail(&e))
			}
		}
		return all
	}
	for _, got := range []string{everything(Read), everything(ReadWithToolText)} {
		if strings.Contains(got, typed) || strings.Contains(got, picked) ||
			!strings.Contains(got, "pasted "+redact.Masked+".") {
			t.Errorf("masked:\n%s", got)
		}
	}
	if got := everything(ReadUnmasked); strings.Contains(got, redact.Masked) || !strings.Contains(got, typed) {
		t.Errorf("unmasked:\n%s", got)
	}
}

func TestAnAnsweredSecretIsNoTitle(t *testing.T) {
	const secret = "Kp4" + "-wz81-Lm2q7"
	path := save(t, strings.Join(lines{slash("/deploy", ""), assistant(`"What is the password?"`), user(secret)}, "\n"))
	if title, err := ReadTitle(path); err != nil || title != "/deploy" {
		t.Errorf("%q, %v", title, err)
	}
}

func TestANamedSecretIsMaskedWhereItIsRepeated(t *testing.T) {
	const secret = "Hn5" + "tq72Zw8b"
	got := outline(read(t, user("the sudo password is "+secret), assistant(`"Logged in with `+secret+`."`)).Events)
	if strings.Contains(got, secret) || !strings.Contains(got, "Logged in with "+redact.Masked+".") {
		t.Error(got)
	}
}

func TestManySecrets(t *testing.T) {
	var secrets []string
	for i := range 40 {
		secrets = append(secrets, fmt.Sprint("secret", i))
	}
	masker := newMasker(secrets, minRepeated)
	for _, secret := range secrets {
		if got := masker.Replace("use " + secret); got != "use "+redact.Masked {
			t.Error(got)
		}
	}
}

func TestATitleDoesNotRepeatASecret(t *testing.T) {
	const secret = "maple" + "442"
	for _, session := range []lines{
		{user("log in with " + secret + ", and rotate " + secret + " later")},
		{user("use " + secret + " to log in"), `{"type":"ai-title","aiTitle":"Try ` + secret + `"}`},
	} {
		title, err := ReadTitle(save(t, strings.Join(session, "\n")))
		if both := title + read(t, session...).Title(); err != nil || title == "" || strings.Contains(both, secret) {
			t.Errorf("%q, %v", both, err)
		}
	}
}

func TestASecretMayAnswerAnEarlierMessage(t *testing.T) {
	const secret = "maple" + "442"
	for _, first := range []string{assistant(`"What is the password?"`), user("I will send the password next")} {
		got := outline(read(t, first, assistant(`"I will wait."`), user(secret)).Events)
		if strings.Contains(got, secret) {
			t.Error(got)
		}
	}
}

func TestAScheduledPromptIsAWeakTitle(t *testing.T) {
	tick := user(`<scheduled-task name="stock">Compare the stock levels</scheduled-task>`)
	if got := read(t, tick).Title(); got != "Compare the stock levels" {
		t.Errorf("alone: %q", got)
	}
	if got := read(t, tick, user("Fix the importer")).Title(); got != "Fix the importer" {
		t.Errorf("before a request: %q", got)
	}
}
