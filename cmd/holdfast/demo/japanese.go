package demo

import "holdfast/core/claude/fake"

func japanese(s *fake.Session) {
	s.Branch = "header-auth"
	s.Name("追跡 API の認証を見直す")
	s.User("モバイルアプリから追跡 API を呼ぶと、ときどき 401 になります。原因を調べて直してください。")
	s.Say("認証ミドルウェアを確認します。")
	read(s, "api/auth.go", "cookie, err := r.Cookie(\"session\")")
	s.Run("go test ./api", "ok  \tparcel/api\t0.31s")
	s.Say("原因は Cookie です。アプリ内の WebView はクロスサイトの Cookie を送らないため、再起動のあとに 401 になります。\n\n" +
		"- 案A: Cookie のまま SameSite=None を付ける\n- 案B: Authorization ヘッダーに統一する\n\nどちらにしますか？")
	s.User("Bで")
	const question = "古い Cookie 認証はいつ止めますか？"
	s.Tool("AskUserQuestion", fake.Input{}, fake.Outcome{Answers: map[string]string{question: "次のメジャーリリースまで残す"}})
	s.Edit("api/auth.go", "cookie, err := r.Cookie(\"session\")", "credential, err := bearerOrCookie(r)")
	s.Run("go test ./api", "ok  \tparcel/api\t0.35s")
	s.Say("方針どおり、ヘッダーを優先し、無いときだけ Cookie を見るようにしました。")
	s.User("テスト名は必ず日本語で書いて。あと、本番の設定ファイルは触らないでください。")
	s.Edit("api/auth_test.go", `t.Run("prefers the header"`, `t.Run("ヘッダーを優先する"`)
	s.Say("テスト名を日本語に変更しました。")
	s.Tokens = 152_000
	s.Compact("manual", "追跡 API の 401 は WebView が Cookie を送らないことが原因。認証をヘッダー方式に移行中で、`api/auth.go` を変更済み。")
	s.User("期限切れのときのエラーメッセージも整えたいです")
	s.Edit("api/errors.go", `"unauthorized"`, `"credential_expired"`)
	s.Fail("go test ./api", "--- FAIL: TestAuth/期限切れは401を返す (0.00s)")
	s.Say("期限切れと署名の不一致を、別のエラーコードに分けました。\n\nやり残し:\n\n- 期限切れのテストが、古いメッセージを期待したまま失敗しています\n- クライアント SDK の README が未更新です")
}
