package redact

import (
	"slices"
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
	// A key has a random run, unlike a name such as npm_config_registry_url.
	isKey := func(run string) bool { return len(run) >= minBytes/2 && hasDigit(run) || isRandom(run) }
	if len(prefix)+len(sample) < minBytes || !isRandom(sample) && !slices.ContainsFunc(runsOf(sample), isKey) {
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

// runsOf returns the runs of letters and digits in s.
func runsOf(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return !text.IsWordByte(byte(r)) })
}

func isBase64Byte(c byte) bool { return text.IsWordByte(c) || c == '+' || c == '/' || c == '=' }

// keyLine is a line of base64 that cannot be a word.
const keyLine = `(?:[A-Za-z\d+/=]{32,}|[A-Za-z\d+/]{15,}\d[A-Za-z\d+/=]*|[A-Za-z+/]*\d[A-Za-z\d+/=]{15,})`

// pemBlock follows the lines of base64, whatever stands between them, so that a block may be cut short, quoted or
// numbered. It ends with a footer or a short last line. A header with no such lines is only a mention.
var pemBlock = text.Pattern(`(?s)^-----BEGIN[A-Z0-9 ]{0,20} PRIVATE KEY[A-Z ]{0,10}-----.{0,120}?` + keyLine +
	`(?:.{1,24}?` + keyLine + `)*(?:.{0,60}?-----END[A-Z0-9 ]*-----|` +
	`\s*\n[ \t]*(?:[A-Za-z0-9+/]+=+|[A-Za-z+/]*\d[A-Za-z0-9+/]*(?m:$)))?`)

func (f *finder) privateKey(header Span) {
	if block := pemBlock().FindString(f.s[header.Start:]); block != "" {
		f.add(Span{header.Start, header.Start + len(block)})
	}
}

var (
	longRun         = text.Pattern(`[\w+/-]{20,}={0,2}`)
	isChecksumLabel = wordSet(`sha md checksum digest hash commit integrity etag`)
)

// Shared is Safe for text that goes into a committed file. It also masks long random strings that have no name.
// Commit hashes, UUIDs and labelled checksums stay.
func Shared(s string) string {
	s = Safe(s)
	var spans []Span
	for _, run := range longRun().FindAllStringIndex(s, -1) {
		// A slash may be part of base64, or of a path.
		start, parts := run[0], []string{s[run[0]:run[1]]}
		if strings.ContainsAny(parts[0], "-_") || folderName().MatchString(parts[0]) || !isUnnamedSecret(parts[0]) {
			parts = strings.Split(parts[0], "/")
		}
		for _, part := range parts {
			if isUnnamedSecret(part) && !containsWord(behind(s, start, len("integrity: sha1-")), isChecksumLabel) {
				spans = append(spans, Span{start, start + len(part)})
			}
			start += len(part) + 1
		}
	}
	return Replace(s, spans)
}

func isUnnamedSecret(s string) bool {
	const minBytes = 20
	// A name may have a UUID or a short hash in it, so one case alone must be random without a break.
	isKey := func(run string) bool { return len(run) >= minBytes && isRandom(run) && !isPublicID(run) }
	isMixed := min(count(s, isLower), count(s, isUpper))*5 >= len(s) && isRandom(s)
	return len(s) >= minBytes && !isPublicID(s) && (isMixed || slices.ContainsFunc(runsOf(s), isKey))
}
