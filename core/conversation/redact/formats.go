package redact

import (
	"strings"

	"holdfast/core/text"
)

// tokenPrefixes start the keys that well-known services issue. Case matters. To bring the list up to date, compare
// it with the default rules of gitleaks, which it follows as of version 8.30.
const tokenPrefixes = `
	ghp_ gho_ ghu_ ghs_ ghr_ github_pat_
	glpat- glrt- glptt- gldt- glcbt- glft- glffct- glimt- glagent- gloas- glsoat- GR1348941
	sk- sk_ rk_ whsec_ sq0atp- sq0csp- shpat_ shpca_ shppa_ shpss_ shippo_ duffel_ EZAK EZTK FLWSECK
	xoxa- xoxb- xoxc- xoxe xoxo- xoxp- xoxr- xoxs- xapp- xkeysib- SG. EAAA EAAC EAAM
	AKIA ASIA ABIA ACCA ABSK bedrock-api-key- LTAI AKID AIza ya29. GOCSPX- 1//0
	dop_v1_ doo_v1_ dor_v1_ HRKU- fo1_ fm1a_ fm1r_ fm2_ tk-us- sha256~ pul- dapi dt0c01. nfp_
	npm_ pypi- rubygems_ CLOJARS_ dckr_pat_ AKCp cmVmd sgp_ PMAK- pnu_ rdme_ ico- p8e- fio-u- figd_
	hf_ api_org_ gsk_ xai- pplx- r8_ tvly- lsv2_ nvapi- pcsk_
	sbp_ sb_secret_ pscale_tkn_ pscale_oauth_ pscale_pw_ lin_api_ ntn_ ATATT ATBB
	hvs. hvb. dp.pt. dp.st. ops_eyJ tskey- AGE-SECRET-KEY- glsa_ glc_ sntrys_ sntryu_ NRAK-
	eyJ ZXlK`

// providerToken finds a key that starts with a known prefix at that place.
func (f *finder) providerToken(at int, prefix string) {
	const minBytes, sampleBytes, maxBytes = 20, 100, 1 << 16
	s := f.s
	if !strings.HasPrefix(s[at:], prefix) || text.IsWordByte(byteAt(s, at-1)) && !followsEscape(s, at) {
		return
	}
	isTokenByte := func(c byte) bool { return isNameByte(c) || c == '.' }
	body := at + len(prefix)
	sample := s[body:skip(s, body, sampleBytes, isTokenByte)]
	if len(prefix)+len(sample) < minBytes || !hasRandomRun(sample) {
		return
	}
	end := skip(s, body, maxBytes, isTokenByte)
	// Keys in standard base64 go on past a + or a /, but a URL's path may follow a key too.
	rest := skip(s, end, maxValueBytes, isBase64Byte)
	if isRandom(s[end:rest]) || strings.Trim(s[end:rest], "=") == "" {
		end = rest
	}
	f.add(Span{at, skipBack(s, end, end-body, func(c byte) bool { return c == '.' })})
}

// hasRandomRun tells the rest of a key from the rest of a name such as npm_config_registry_url.
func hasRandomRun(s string) bool {
	const minBytesWithDigit = 10
	for run := range strings.FieldsFuncSeq(s, func(r rune) bool { return !text.IsWordByte(byte(r)) }) {
		if len(run) >= minBytesWithDigit && hasDigit(run) || isRandom(run) {
			return true
		}
	}
	return isRandom(s)
}

func isBase64Byte(c byte) bool { return text.IsWordByte(c) || c == '+' || c == '/' || c == '=' }

// webhookPaths start the URLs whose remaining path is the secret.
var webhookPaths = []string{
	"hooks.slack.com/services/", "hooks.slack.com/workflows/", "hooks.slack.com/triggers/", "/api/webhooks/",
	"office.com/webhookb2/", "api.telegram.org/bot", "/bot/v2/hook/",
}

func (f *finder) webhook(start int) {
	end := skip(f.s, start, maxRowBytes, func(c byte) bool { return isNameByte(c) || c == '/' || c == '@' || c == ':' })
	if hasRandomRun(f.s[start:end]) {
		f.add(Span{start, end})
	}
}

var (
	keyHeader = text.Pattern(`^-----BEGIN[A-Z0-9 ]* PRIVATE KEY[A-Z ]*-----`)
	// lastKeyLine matches the short last line of a block that has no footer.
	lastKeyLine = text.Pattern(`^\s*\n[ \t]*(?:[A-Za-z0-9+/]+=+|[A-Za-z+/]*\d[A-Za-z0-9+/]*(?m:$))`)
	keyFooter   = text.Pattern(`^(?s:.{0,60}?)-----END[A-Z0-9 ]*-----`)
)

// privateKey finds a PEM block that starts at that place. It follows the lines of base64, whatever stands between
// them, so that a block may be cut short, quoted or numbered. A header with no such lines is only a mention.
func (f *finder) privateKey(at int) {
	const minLineBytes, maxHeaderGap, maxLineGap = 16, 120, 24
	s := f.s
	header := keyHeader().FindString(ahead(s, at, maxNameBytes))
	if header == "" {
		return
	}
	end := 0
	next := at + len(header)
	for limit := next + maxHeaderGap; next < min(limit, len(s)); next++ {
		lineEnd := skip(s, next, len(s), isBase64Byte)
		line := s[next:lineEnd]
		if len(line) >= 2*minLineBytes || len(line) >= minLineBytes && gradeByShape(line) >= mixed {
			end = lineEnd
			limit = end + maxLineGap
		}
		next = lineEnd
	}
	if end == 0 {
		return
	}
	if footer := keyFooter().FindString(ahead(s, end, maxHeaderGap)); footer != "" {
		end += len(footer)
	} else {
		end += len(lastKeyLine().FindString(ahead(s, end, maxHeaderGap)))
	}
	f.add(Span{at, end})
}
