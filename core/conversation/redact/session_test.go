package redact

import (
	"slices"
	"strings"
	"testing"
)

func TestRepeatable(t *testing.T) {
	for want, list := range map[bool]string{
		true: "s3cret!,hunter2,k9x!,p@ss,pw123,p4ss,Maple#442,Admin@12,summer-2031,48219934,blue marlin,otter-lamp-violin," +
			"correcthorsebattery,さくらんぼ,Ромашка77,john.doe99,Hello.World1,$ummer2020,p4ss/w0rd," + fakeKey + "," + fakeHex,
		false: "postgres,admin,changeme,p,4821,100000,user1,expired-token,test-secret-token,hashedPassword,my_db_pw," +
			"the password,sha256,密码,$DB_PASSWORD,prod-db-2,солнышко,администратор,app.yml",
	} {
		for secret := range strings.SplitSeq(list, ",") {
			if Repeatable(secret) != want {
				t.Errorf("Repeatable(%q) is not %v", secret, want)
			}
		}
	}
}

func TestPrinted(t *testing.T) {
	for _, c := range []struct{ call, marked string }{
		{"cat .env", "DB_HOST=db01prod⏎DB_PASSWORD=⟦maple442⟧⏎MAPS=⟦KEY⟧⏎CLIENT_ID=" + fakeHex},
		{"/srv/shop/.env.production", "     1\tREGION=eu-west-1⏎     2\tMAPS=\"⟦KEY⟧\""},
		{`C:\shop\.env`, "SMTP_PASS=⟦k9x!⟧\r⏎"},
		{"env | sort", "HOME=/home/dev⏎GH_TOKEN=⟦KEY⟧⏎TERM=xterm-256color"},
		{"echo $DB_PASSWORD", "⟦marmot⟧⏎"},
		{"echo $DB_PASSWORD", "⟦blue marlin 9⟧⏎"},
		{"echo $DB_PASSWORD", "⟦さくらんぼ⟧"},
		{"echo $DB_PW", "⟦marmot⟧"},
		{"echo $WALLET_SEED", "⟦KEY⟧"},
		{`cd app && echo "$STRIPE_KEY"`, "⟦KEY⟧"},
		{"printenv API_TOKEN", "⟦0f8b2c1e-7a44-4d19-9c3e-52be61a0d7f3⟧"},
		{"gh auth token", "⟦9fceb02d0ae598e95dc970b74767f19372d61af8⟧"},
		{"gcloud auth print-access-token", "WARNING: this is slow⏎⟦KEY⟧"},
		{"grep DB_PASSWORD .env | cut -d= -f2", "⟦maple442⟧"},
		{"kubectl get secret db -o jsonpath='{.data.url}' | base64 -d", "⟦Maple#442⟧"},
		{"kubectl get secret db -o yaml", "data:⏎  db: ⟦bWFwbGU0NDJtYXBsZTQ0Mg==⟧⏎kind: Secret⏎type: Opaque"},
		{"aws secretsmanager get-secret-value --secret-id db --query SecretString", `"⟦Maple#442⟧"`},
		{"security find-generic-password -s shop -w", "⟦maple442⟧"},
		{"terraform output -raw db_password", "⟦x=9(Kq;Lm2#⟧"},
		{"op read op://shop/db/main", "⟦maple442⟧"},
		{"cat /run/secrets/db", "⟦maple442⟧"},
		{"/home/dev/db_password.txt", "     1→⟦maple442⟧"},
		{"/home/dev/.pgpass", "     1\tdb.test:5432:shop:app:⟦marmot⟧⏎     2\t*:*:*:ops:⟦maple442⟧"},
		{"cat ~/.netrc", "machine git.test⏎  login bob⏎  password ⟦marmot⟧"},
		{"cat ~/.aws/credentials", "[default]⏎aws_secret_access_key = ⟦KEY⟧⏎region = eu-west-1"},
		{"cat ~/.git-credentials", "https://bob:⟦maple442⟧@git.test"},
		{"echo $DATABASE_URL", "postgres://app:⟦maple442⟧@db/main"},
		{"cat config/database.yml", "host: db01prod⏎password: ⟦maple442⟧"},
		{"git credential fill", "username=bob⏎password=⟦maple442⟧"},
		{"grep -rn password config/", "config/db.yml:3:password: ⟦maple442⟧"},

		{"cat .env", "POSTGRES_USER=postgres⏎POSTGRES_PASSWORD=postgres"},
		{"echo $DB_PASSWORD", "⏎"},
		{"echo $DB_PASSWORD", "(Bash completed with no output)"},
		{"echo $DB_PASSWORD", "Permission denied"},
		{`[ -n "$DB_PASSWORD" ] && echo configured2`, "configured2"},
		{"echo $DB_PASSWORD | wc -c", "24"},
		{"grep -rl password .", "src/login2.go⏎Makefile2"},
		{"grep -o 'token[A-Za-z0-9]*' a.js", "tokenV2Store"},
		{"PGPASSWORD=$PW psql -tAc 'select name from shops'", "lisbon01"},
		{"API_TOKEN=$T ./deploy.sh", "release42"},
		{`curl -H "Authorization: Bearer $TOKEN" x.test/id`, "order7731"},
		{"kubectl get secrets -o name", "secret/db-main2"},
		{"gh secret list", "DEPLOY_KEY2"},
		{"./reset-password.sh bob", "Done"},
		{"./rotate-token.sh && git rev-parse --short HEAD", "9fceb02"},
		{"source .env && git rev-parse HEAD", "9fceb02d0ae598e95dc970b74767f19372d61af8"},
	} {
		e := newExample(c.marked)
		got := slices.Compact(Printed(c.call, e.in))
		if !slices.Equal(got, e.secrets) || e.secrets != nil && !Reveals(c.call) {
			t.Errorf("%s: got %q, want %q; Reveals is %v", c.call, got, e.secrets, Reveals(c.call))
		}
	}
}

func TestFewCallsReveal(t *testing.T) {
	for _, call := range []string{
		"", "pat", "cat .env.example", "/shop/src/auth/token.go", "/shop/token/lexer.rs",
		"go test ./... -run TestPassword",
		`git commit -m "Reset the password"`, "git checkout -b fix-token", "python -m venv .venv", "ls secrets",
		"grep -rn process.env src", "cat > a.py <<EOF\npassword = 1\nEOF", "env GOOS=linux go build",
	} {
		if Reveals(call) {
			t.Errorf("%q reveals", call)
		}
	}
}
