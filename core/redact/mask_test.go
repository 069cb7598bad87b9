package redact

import (
	"strings"
	"testing"

	"holdfast/core/text"

	"pgregory.net/rapid"
)

// random is the body of every fake token. They are put together here so that no scanner takes them for real.
const random = "q7Zr2Lx9" + "Vb4Nc8Km" + "3Td6Wf1H" + "j5Ps0GyE"

var privateKey = "-----BEGIN RSA " + "PRIVATE KEY-----\n" + random + "\n" + random + "\n-----END RSA " + "PRIVATE KEY-----"

// hidden are texts in which § stands for the secret.
var hidden = []struct{ form, secret string }{
	{"DB_PASSWORD_PROD=§ make", "swordfish"},
	{"API_TOKEN_STAGING=§", random},
	{"DB_PASSWORD: § # prod", "s3cret"},
	{"password:\t§", "swordfish"},
	{"<password>§</password>", "swordfish"},
	{"the password for admin is §", "hunter2x"},
	{"数据库密码改成 §", "hunter2x"},
	{"API key:\n\n§", random},
	{"docker login -u me -p § registry", "swordfish"},
	{"redis-cli -a § ping", "swordfish"},
	{"postgres://u:§@h", "pa/ss1"},
	{"use § now", "ghp" + "_" + random},
	{"(§).", "sk-" + "ant-api03-" + random},
	{"id: §", "AKIA" + strings.ToUpper(random[:16])},
	{`{"a":"x\n§"}`, "xoxb" + "-1234567890-" + random},
	{"https://x.test/?a=1&b=§&c=2", "AIza" + random},
	{"jwt=§", "eyJ" + random + ".eyJ" + random + "." + random},
	{"これを§使って", "github" + "_pat_" + random},
	{"key:\n§\ndone", privateKey},
	{"postgres://app:§@db/main", "swordfish"},
	{"redis://:§@cache:6379", "p@ss:word"},
	{"smtp://me@mail.test:§@smtp.test", "swordfish"},
	{"https://hooks.slack.com/" + "services/§", "T000/B000/" + random},
	{"https://x.test/blob?sv=1&sig=§&se=2", random + "%3D"},
	{"curl -H 'Authorization: Bearer §' x", random},
	{`{"Authorization": "Basic §"}`, "dXNlcjpwYXNz"},
	{"X-Api-Key: §", random},
	{"Cookie: §", "sid=abc; theme=dark"},
	{"curl -u admin:§ x", "swordfish"},
	{"mysql -u root -p§ shop", "swordfish"},
	{"sshpass -p '§' ssh x", "blue marlin"},
	{"login --password § --verbose", "swordfish"},
	{`login --password "§"`, "blue marlin"},
	{"login --password=§", "swordfish"},
	{"login --token §", random},
	{`{"password": "§", "user": "me"}`, `blue \" marlin`},
	{`{"user":"me","pass":"§"}`, "swordfish"},
	{`curl -d "{\"password\":\"§\",\"user\":\"me\"}"`, "swordfish"},
	{`sh -c "PASSWORD=\"§\" run"`, "swordfish"},
	{`{"client_secret":"§"}`, "swordfish"},
	{`password = "§"`, "correct horse battery staple"},
	{"db:\n  password: §\n  port: 5432", "sword-fish!"},
	{"password: §", "123456"},
	{"DB_PASS: §", "swordfish"},
	{"[client]\npassword = §\n", "swordfish"},
	{"export PGPASSWORD=§", "swordfish"},
	{"API_KEY=§ make", "swordfish"},
	{"ENCRYPTION_KEY=§", random},
	{"aws_secret_access_key = §", "/" + random},
	{"the password is §", "hunter2x"},
	{`my token is "§"`, random},
	{"the password:\n§", "hunter2x"},
	{"パスワードは§です", "hunter2x"},
	{"パスワードは「§」です", "swordfish"},
	{"APIキー：§", random},
	{"密码是§，别提交", "123456"},
	{"密钥为 §", random},
}

var harmless = []string{
	"キーは user_id2 にして", "max_token=100000", "use token base64url everywhere", "the password is argon2id hashed", "http://localhost:3000/users/@me", "login -p",
	"commit 9fceb02d0ae598e95dc970b74767f19372d61af8 and 9fceb02",
	"session 550e8400-e29b-41d4-a716-446655440000",
	"the token is refreshed and the password is hashed",
	"Bearer authentication needs an Authorization: header",
	"curl -H \"Authorization: Bearer $TOKEN\" https://x.test:8443/a@b",
	`{"url":"http://x.test:80","mail":"me@x.test"}`,
	"PASSWORD=$DB_PASSWORD API_KEY=<yours> TOKEN=${{ secrets.TOKEN }} SECRET=xxxxxxxx",
	"connect(password=password, token=token)",
	`Client(api_key=os.environ["API_KEY"])`,
	"login(password=self.password)",
	"password = request.form.get('password')",
	"password: string;",
	"password: |",
	"if password == other {",
	"max_tokens=4096 primary_key=True",
	`sort_key="created_at" --sort-key=modified data-key="sidebar"`,
	"PWD=/home/dev2/app OLDPWD=/Users/dev",
	"docker run -u 1000:1000 app && git push -u origin main",
	"mysql -u root -p shop",
	"login --password --verbose",
	"npm_config_registry_url and sk-learn-compatible-models and task-1234567890abcdef1234",
	"see token auth2/token.go:12 and jsonwebtoken v9.0.2-beta",
	"パスワードは bcrypt でハッシュする。キーワード: ES2024next",
	"-----BEGIN CERTIFICATE-----",
}

func TestMaskHidesSecrets(t *testing.T) {
	for _, c := range hidden {
		in, want := strings.Replace(c.form, "§", c.secret, 1), strings.Replace(c.form, "§", Masked, 1)
		if got := Mask(in); got != want {
			t.Errorf("Mask(%q) = %q, want %q", in, got, want)
		}
	}
	for _, prefix := range tokenPrefixes {
		if got := Mask("a " + prefix + random + "."); got != "a "+Masked+"." {
			t.Errorf("a token that starts with %s gives %q", prefix, got)
		}
	}
}

func TestMaskLeavesProseAndCode(t *testing.T) {
	for _, in := range harmless {
		if got := Mask(in); got != in {
			t.Errorf("Mask(%q) = %q", in, got)
		}
	}
}

func TestNoCutLeavesHalfASecret(t *testing.T) {
	for _, c := range hidden {
		for _, lead := range []string{"", strings.Repeat("~", longestSecret) + ","} {
			before, after, _ := strings.Cut(lead+c.form, "§")
			in, half := before+c.secret+after, c.secret[:6]
			for limit := len(before); limit <= len(before)+len(c.secret); limit++ {
				if got := Safe(Head(in, limit)); strings.Contains(got, half) && c.secret != privateKey || strings.Contains(got, random[:6]) {
					t.Fatalf("%q cut at %d leaves %q", c.form, limit, strings.TrimLeft(got, "~"))
				}
				if got := Excerpt(in, limit); strings.Contains(got, half) {
					t.Fatalf("an excerpt of %q leaves %q", c.form, strings.TrimLeft(got, "~"))
				}
			}
		}
	}
}

func TestMaskIsIdempotent(t *testing.T) {
	pieces := append([]string{" ", "\n", `"`, "=", ":", "@", "://", Masked, "eyJ" + strings.Repeat(random, 9)}, harmless...)
	for _, c := range hidden {
		pieces = append(append(pieces, c.secret), strings.Split(c.form, "§")...)
	}
	rapid.Check(t, func(t *rapid.T) {
		once := Safe(strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), ""))
		if twice := Safe(once); twice != once {
			t.Fatalf("%q became %q", once, twice)
		}
	})
}

// BenchmarkMaskRepetitive should give each input the same speed at both sizes.
func BenchmarkMaskRepetitive(b *testing.B) {
	for _, unit := range []string{"plain words ", "token", "token:", "password=", `token: \"`, "secret ", "://a:", "mysql ", "sk-", "-key", " -u ", "-----BEGIN ", "キー", "cookie:"} {
		for name, size := range map[string]int{"100kB": 100_000, "1MB": 1_000_000} {
			in := strings.Repeat(unit, size/len(unit))
			b.Run(name+"/"+unit, func(b *testing.B) {
				b.SetBytes(int64(len(in)))
				for b.Loop() {
					Mask(in)
				}
			})
		}
	}
}

func FuzzMask(f *testing.F) {
	for _, c := range hidden {
		f.Add(strings.Replace(c.form, "§", c.secret, 1))
	}
	f.Fuzz(func(t *testing.T, in string) {
		token := "ghp" + "_" + random[1:] + "zz"
		if got := Safe(text.Clean(in) + " " + token); strings.Contains(got, token) && !strings.Contains(in, token) || Safe(got) != got {
			t.Fatalf("%q gives %q", in, got)
		}
	})
}
