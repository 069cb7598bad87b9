package rank

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"holdfast/core/text"
)

// A cue is a kind of wording. All that ranking knows of a language is in the lists below.
type cue uint32

const (
	firmRule cue = 1 << iota
	preference
	assent
	objection
	finding
	decision
	openPoint
	proposal
	narration
	backReference
	intention
	statement
	recommendation
	negation
	whichOne
	errand
	pointing
	retraction
	limitation
	consequence
	omission
	contrast
	delivery
	condition
	pleasantry
	codeDetail
	otherOption
	continuation
)

// openingCues say something about a whole message only when its first sentence has them.
const openingCues = assent | backReference | intention | errand

// cueWords are split at commas. English matches whole words.
// The signs ^ and $ tie a phrase to an end, and * lets a word go on.
var cueWords = map[cue]string{
	firmRule: "never,always,must,don't,dont,do not,no need,can't,cannot,mustn't,not allowed,ask me,hands off," +
		"refrain,be sure,no more,forbidden,off limits,avoid,^only,from now on,going forward,remember,make sure," +
		"important,^stop,stick to," +
		"るな$,るな。,わない$,しない$,先に確認,必ず,絶対,禁止,ないで$,ないで。,ないで、,ないでく,ないでね," +
		"ないでほ,ないで下,ないよう,しないこと,常に,今後,以後,ルール,不要,だめ,ダメ,厳守,のみ,べき,こと。," +
		"必须,不要,不能,不准,不许,不得,禁止,务必,一定,始终,永远,以后,记住,千万,只能,只用,^别,，别,也别,先别,就别," +
		"先问",
	preference: "only,without,should,shouldn't,instead,prefer*,rather,let's,lets,keep,leave,use,want,go with," +
		"need,later,for now,first," +
		"にして,でいい,で良い,ほしい,欲しい,したい,たいです,代わり,使って,ほうが,方が,あとで,後で," +
		"应该,改用,改成,使用,希望,保持,保留,统一,暂时,优先,需要,我想",
	assent: "^yes,^y,^yep,^yeah,^yup,^ok,^okay,^sure,^go,^do it,^do that,^please do,^agree*,^sounds good," +
		"^looks good,^lgtm,^proceed,^continue,^let's do,^both,^correct,^right," +
		"^はい,^うん,^ええ,^いいよ,^いいね,^いいです,^お願い,^おねがい,^よろしく,^それで,^そうして,^進めて," +
		"^続けて,^やって,^了解,^両方," +
		"^好,^是的,^是$,^对$,^对的,^对，,^可以,^行$,^行，,^行吧,^嗯,^同意,^继续,^没问题,^就这",
	objection: "^no,^nope,^nah,^not,^wait,^but,^hmm*,^actually,^hang on,wrong,still,doesn't work,didn't work," +
		"not what,are you sure,i don't think,don't like,revert,undo," +
		"^いいえ,^いや,^待って,違う,違い,ちがう,まだ,直って,おかしい,戻して,ではなく,じゃなく," +
		"^不,^等等,^但是,不对,错了,还是,仍然,没有解决,撤销,回滚",
	finding: "root cause,the cause,caused by,because,the issue,the problem,the bug,turns out,confirm*,due to," +
		"that's why,which is why,the reason,found,requires,workaround," +
		"原因,判明,ため,によるもの,制約,分かり,わかり,必要,バグ," +
		"因为,由于,导致,问题是,问题在,发现,根因,确认",
	decision: "instead of,rather than,chose,going with,we'll use,will use,keep*,stays,now,no longer,defer*," +
		"by design,intentional*,going forward," +
		"ことにし,廃止,統一,維持,戻し,代わりに,ではなく,意図的," +
		"改为,改用,选择,统一,保持,不再,而不是",
	openPoint: "todo,not yet,still,pending,blocked,left to,need to,needs,follow-up,follow up,next,unresolved," +
		"untested,ready to,ready for,manually," +
		"未,残り,残って,まだ,次の,次は,保留,手動,してください," +
		"尚未,还需,还没,待办,剩余,接下来,手动",
	proposal: "want me to,shall i,should i,would you like,do you want,i suggest,i recommend,i'd recommend," +
		"i propose,i can,let me know," +
		"ましょうか,ますか,でしょうか,おすすめ,推奨,提案," +
		"要不要,是否,需要我,要我,建议,推荐",
	narration: "let me,let's,i'll,i will,i'm going to,^now i,^checking,^running,^looking,^reading,^good catch," +
		"^good point,^good question,you're right,you're absolutely,^here's,^here is," +
		"確認します,見てみ,調べます,読みます,実行します,進めます,開始します,ていきます,承知,了解," +
		"让我,我来,我先,我将,现在我,看看,看一下",
	intention: "^now,^next,^first,^then,します。$,します$,ます:$,ましょう。$,みます。$,きます。$,ります。$," +
		"べます。$,めます。$,見ます。$,^现在,^接下来,^先,一下。$",
	// Phrases such as "never mind" contain a rule word but state no rule.
	statement: "i can't,i cannot,it can't,it cannot,i don't,i dont,i do not,we don't,they don't,you don't," +
		"i never,i always,i must,never mind,i remember,it always,it never," +
		"不一定,要不要,能不能",
	recommendation: "recommend*,my take,i suggest,i'd go,i lean,i'd lean,おすすめ,お勧め,推奨,建议,推荐,倾向",
	negation: "no,not,don't,dont,except,anything but,all but,without,skip,instead,rather,neither,doesn't," +
		"won't,isn't," +
		"以外,ではなく,じゃなく,ない,なし,やめ,除い,不,别,除了",
	limitation: "can't,cannot,only,must,requires,required,won't,isn't,aren't,doesn't,never,always,every," +
		"not allowed,unsupported,blocked,blocks,mandatory,automatically," +
		"できません,できない,必須,のみ,だけ,必ず,しない,ません," +
		"不能,无法,無法,必须,必須,只能,只有,不会,不會",
	consequence: "so,means,therefore,hence,since,because,that's why,causing,causes,ので,ため,つまり," +
		"したがって,所以,因此,导致,導致,因为,因為",
	omission: "deliberately,intentional*,on purpose,left,leave,leaving,untouched,unchanged,pre-existing," +
		"preexisting,unrelated,out of scope,defer*,skip*,as-is,as is,stays,kept,ignor*,gitignore*,for now," +
		"follow-up," +
		"あえて,意図的,そのまま,触れて,対象外,既存,無関係,見送,スキップ,残し," +
		"刻意,故意,保留,不变,不變,无关,無關,跳过,跳過,暂不,暫不",
	contrast: "not,actually,real,really,in fact,instead,rather than,turns out,wrong,false,ではなく,実は,実際," +
		"本当,而不是,其实,其實,真正,实际,實際",
	delivery: "pushed,push,merged,merge,committed,commit,commits,pr,prs,pull request,release*,tag,tagged," +
		"branch,issue,closed,opened,filed,deployed,published,saved," +
		"コミット,プッシュ,マージ,リリース,ブランチ,提交,推送,合并,合併,发布,發布,分支",
	condition: "if,or,otherwise,unless,whether,either,e.g,for example,場合,なら,または,例えば,如果,或者,例如",
	pleasantry: "good catch,good point,good question,good call,good idea,great,perfect,excellent,you're right," +
		"fair point,agreed,got it,understood,sorry,apolog*,thanks,honest*,here's,here is,here are," +
		"承知,了解,おっしゃる,すみません,ありがとう,なるほど,好的,明白,抱歉,你说得对,你說得對",
	otherOption: "^or,^それとも,^あるいは,^还是,^還是,^或者",
	// Particles that join a line to the quotation, list or code above it.
	continuation: "^と書,^と言,^という,^とある,^と出,^の,^を,^まで,^が,^って,^みたい",
	codeDetail:   "line,lines,function,method,variable,import,imports,section,行目,関数,函数",
	retraction: "^no,^nope,^nah,revert,undo,nevermind,never mind,scratch that,forget that,that's wrong," +
		"not what,misunderstood,didn't work,doesn't work,still fail*,still broken," +
		"^いいえ,^いや,違う,違います,戻して,やっぱり,直っていない,直ってない," +
		"^不对,^不對,错了,錯了,撤销,回滚,算了,还是不行,還是不行",
	pointing: "this,that,it,these,those,them,both,same,again,これ,それ,その,この,そっち,こっち,这个,那个,这样," +
		"這個,這樣",
	whichOne: "which,prefer,choose,pick,option*,ways,approaches,alternatives,どちら,どれ,どの,哪,选",
	errand: "^add,^fix,^rename,^update,^create,^run,^rerun,^check,^commit,^push,^show,^move,^tidy,^format," +
		"^refactor,^look,^have a look,^now,^debug," +
		"確認して,追加して,修正して,更新して,作成して,実行して,コミットして,^帮我,^看看,^看一下,^运行,^提交," +
		"^修复,^添加,^更新",
	backReference: "^this,^that,^it,^its,^these,^those,^they,^so,^but,^however,^otherwise,^then,^which," +
		"^instead,^or," +
		"^これ,^それ,^この,^その,^ただし,^しかし,^つまり," +
		"^这,^那,^它,^但,^所以,^因此,^不过",
}

var (
	// optionWords stand before an option's label.
	optionWords = strings.Fields("option approach path solution variant alternative plan choice number task issue " +
		"案 方案 選択肢 选项 方法 パターン")
	choosingWords = []string{
		"go with", "do", "fix", "address", "apply", "implement", "take", "pick", "use", "think", "prefer",
		"用", "选", "では", "じゃあ",
	}
	joiningWords = []string{"and", "&", "+", ",", "と", "和", "、"}
	// afterLabels can follow a label. Any other word makes it a quantity.
	afterLabels = strings.Split("and |or |please|is |then|first|too|for |sounds|looks|works|seems|because|since|but |"+
		"で|に|を|が|は|か|と|の|も|案|番|吧|和|号|就", "|")
	// bareWords agree and say no more. They are matched without spaces or punctuation.
	bareWords = strings.Fields("yes y yep yeah yup ok okay sure go ahead on doit dothat do agree agreed " +
		"soundsgood looksgood lgtm proceed continue correct right " +
		"please thanks great good " +
		"はい うん ええ いいよ いいね いいです お願い おねがい よろしく します それで そうして 進めて 続けて やって " +
		"了解 です ください " +
		"好 是 对 可以 行 嗯 同意 继续 没问题 的 吧")
)

// ordinals name the first four options. The first of each counts only as a whole answer.
var ordinals = [][]string{
	{"first", "first one", "first option", "the former", "前者", "最初の案", "1つ目", "一つ目", "第一个", "第一种"},
	{"second", "second one", "second option", "the latter", "後者", "2つ目", "二つ目", "后者", "第二个", "第二种"},
	{"third", "third one", "third option", "3つ目", "三つ目", "第三个", "第三种"},
	{"fourth", "fourth one", "fourth option", "4つ目", "四つ目", "第四个", "第四种"},
}

// A phrase is one entry of cueWords.
type phrase struct {
	text                   string
	cue                    cue
	atStart, atEnd, goesOn bool
}

// A cueTable finds the phrases by how they start.
type cueTable struct {
	byWord map[string][]phrase // English phrases, by lookupKey
	others []phrase            // phrases in scripts without spaces
	finder *text.Phrases       // finds the others
}

var cues = sync.OnceValue(func() *cueTable {
	table := &cueTable{byWord: map[string][]phrase{}}
	var texts []string
	// A statement is listed before the rule word that it starts with, so that it is matched first.
	for _, kind := range slices.Backward(slices.Sorted(maps.Keys(cueWords))) {
		for entry := range strings.SplitSeq(cueWords[kind], ",") {
			p := phrase{cue: kind}
			entry, p.atStart = strings.CutPrefix(entry, "^")
			entry, p.atEnd = strings.CutSuffix(entry, "$")
			p.text, p.goesOn = strings.CutSuffix(entry, "*")
			if text.IsWordByte(p.text[0]) {
				key := lookupKey(p.text)
				table.byWord[key] = append(table.byWord[key], p)
			} else {
				table.others = append(table.others, p)
				texts = append(texts, p.text)
			}
		}
	}
	table.finder = text.NewPhrases(texts)
	return table
})

// lookupKey is the first word of s, or as much of it as every word with a * has.
func lookupKey(s string) string {
	const longest = 3
	end := 0
	for end < min(len(s), longest) && text.IsWordByte(s[end]) {
		end++
	}
	return s[:end]
}

// cuesIn finds the kinds of wording in s.
func cuesIn(s string) cue {
	table := cues()
	lower := text.LowerASCII(strings.ReplaceAll(s, "’", "'"))
	var found cue
	// A rule word inside a statement, such as "I never", is no rule.
	statementEnd := 0
	match := func(p *phrase, at int) {
		end := at + len(p.text)
		endsInWord := end < len(lower) && text.IsWordByte(lower[end]) && text.IsWordByte(lower[end-1])
		if p.atStart && at > 0 || p.atEnd && end < len(lower) || endsInWord && !p.goesOn {
			return
		}
		if p.cue == statement {
			statementEnd = end
		}
		if p.cue != firmRule || at >= statementEnd {
			found |= p.cue
		}
	}
	isASCII := true
	for at := 0; at < len(lower); at++ {
		isASCII = isASCII && lower[at] < utf8.RuneSelf
		if !text.IsWordByte(lower[at]) {
			continue
		}
		candidates := table.byWord[lookupKey(lower[at:])]
		for i := range candidates {
			if strings.HasPrefix(lower[at:], candidates[i].text) {
				match(&candidates[i], at)
			}
		}
		for at+1 < len(lower) && text.IsWordByte(lower[at+1]) {
			at++
		}
	}
	if !isASCII {
		statementEnd = 0
		table.finder.Find(lower, func(i, at int) { match(&table.others[i], at) })
	}
	return found
}
