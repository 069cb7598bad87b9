package rank

import (
	"strings"
	"sync"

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
	completion
	openPoint
	proposal
	narration
	hedge
	backReference
	intention
	passingState
	statement
	recommendation
	negation
	whichOne
	errand
	pointing
)

// openingCues say something about a whole message only when its first sentence has them.
const openingCues = assent | backReference | intention | errand

// cueWords are split at commas. English matches whole words; ^ and $ tie a phrase to an end, and * lets a word go on.
var cueWords = map[cue]string{
	firmRule: "never,always,must,don't,dont,do not,no need,can't,cannot,mustn't,not allowed,ask me,hands off,refrain,be sure,no more,forbidden,off limits,avoid,^only,from now on,going forward,remember,make sure,important,^stop,stick to," +
		"るな$,るな。,わない$,しない$,先に確認,必ず,絶対,禁止,ないで$,ないで。,ないで、,ないでく,ないでね,ないでほ,ないで下,ないよう,しないこと,常に,今後,以後,ルール,不要,だめ,ダメ,厳守,のみ,べき,こと。," +
		"必须,不要,不能,不准,不许,不得,禁止,务必,一定,始终,永远,以后,记住,千万,只能,只用,^别,，别,也别,先别,就别,先问",
	preference: "only,without,should,shouldn't,instead,prefer*,rather,let's,lets,keep,leave,use,want,go with,need,later,for now,first," +
		"にして,でいい,で良い,ほしい,欲しい,したい,たいです,代わり,使って,ほうが,方が,あとで,後で," +
		"应该,改用,改成,使用,希望,保持,保留,统一,暂时,优先,需要,我想",
	assent: "^yes,^y,^yep,^yeah,^yup,^ok,^okay,^sure,^go,^do it,^do that,^please do,^agree*,^sounds good,^looks good,^lgtm,^proceed,^continue,^let's do,^both,^correct,^right," +
		"^はい,^うん,^ええ,^いいよ,^いいね,^いいです,^お願い,^おねがい,^よろしく,^それで,^そうして,^進めて,^続けて,^やって,^了解,^両方," +
		"^好,^是的,^是$,^对$,^对的,^对，,^可以,^行$,^行，,^行吧,^嗯,^同意,^继续,^没问题,^就这",
	objection: "^no,^nope,^nah,^not,^wait,^but,^hmm*,^actually,^hang on,wrong,still,doesn't work,didn't work,not what,are you sure,i don't think,don't like,revert,undo," +
		"^いいえ,^いや,^待って,違う,違い,ちがう,まだ,直って,おかしい,戻して,ではなく,じゃなく," +
		"^不,^等等,^但是,不对,错了,还是,仍然,没有解决,撤销,回滚",
	finding: "root cause,the cause,caused by,because,the issue,the problem,the bug,turns out,confirm*,due to,that's why,which is why,the reason,found,requires,workaround," +
		"原因,判明,ため,によるもの,制約,分かり,わかり,必要,バグ," +
		"因为,由于,导致,问题是,问题在,发现,根因,确认",
	decision: "instead of,rather than,chose,going with,we'll use,will use,keep*,stays,now,no longer,defer*,by design,intentional*,going forward," +
		"ことにし,廃止,統一,維持,戻し,代わりに,ではなく,意図的," +
		"改为,改用,选择,统一,保持,不再,而不是",
	completion: "added,removed,renamed,moved,replaced,fixed,updated,created,implemented,merged,committed,pushed,saved,released,complete*,done," +
		"完了,しました,済み,追加,修正,削除,変更," +
		"完成,已,新增,添加,修复,删除,修改",
	openPoint: "todo,not yet,still,pending,blocked,left to,need to,needs,follow-up,follow up,next,unresolved,untested,ready to,ready for,manually," +
		"未,残り,残って,まだ,次の,次は,保留,手動,してください," +
		"尚未,还需,还没,待办,剩余,接下来,手动",
	proposal: "want me to,shall i,should i,would you like,do you want,i suggest,i recommend,i'd recommend,i propose,i can,let me know," +
		"ましょうか,ますか,でしょうか,おすすめ,推奨,提案," +
		"要不要,是否,需要我,要我,建议,推荐",
	narration: "let me,let's,i'll,i will,i'm going to,^now i,^checking,^running,^looking,^reading,^good catch,^good point,^good question,you're right,you're absolutely,^here's,^here is," +
		"確認します,見てみ,調べます,読みます,実行します,進めます,開始します,ていきます,承知,了解," +
		"让我,我来,我先,我将,现在我,看看,看一下",
	hedge: "might,maybe,perhaps,probably,likely,could,would,possibl*,suspect,i think,i'd,seems,option,alternative*,currently," +
		"かもしれ,可能性,おそらく,と思い,ようです,現在,現状," +
		"可能,也许,或许,似乎,目前,当前",
	intention: "^now,^next,^first,^then,:$,：$,します。$,します$,ます:$,ましょう。$,みます。$,きます。$,ります。$,べます。$,めます。$,見ます。$,^现在,^接下来,^先,一下。$",
	// These hold a word of firmRule, and are none.
	statement: "i can't,i cannot,it can't,it cannot,i don't,i dont,i do not,we don't,they don't,you don't,i never,i always,i must,never mind,i remember,it always,it never," +
		"不一定,要不要,能不能",
	recommendation: "recommend*,my take,i suggest,i'd go,i lean,i'd lean,おすすめ,お勧め,推奨,建议,推荐,倾向",
	negation: "no,not,don't,dont,except,anything but,all but,without,skip,instead,rather,neither,doesn't,won't,isn't," +
		"以外,ではなく,じゃなく,ない,なし,やめ,除い,不,别,除了",
	pointing: "this,that,it,these,those,them,both,same,again,これ,それ,その,この,そっち,こっち,这个,那个,这样,這個,這樣",
	whichOne: "which,prefer,choose,pick,option*,どちら,どれ,どの,哪,选",
	errand: "^add,^fix,^rename,^update,^create,^run,^rerun,^check,^commit,^push,^show,^move,^tidy,^format,^refactor,^look,^have a look,^now,^debug," +
		"確認して,追加して,修正して,更新して,作成して,実行して,コミットして,^帮我,^看看,^看一下,^运行,^提交,^修复,^添加,^更新",
	passingState: "yet,waiting,currently,right now,so far,at the moment,is ready,are ready,pass,passes,passed,passing,failing,green,is open,coverage,in progress," +
		"待ち,現在,現状,まだ,未,中です,パス,通過,成功,見つかりません,ありません," +
		"目前,当前,等待,尚未,还没,通过,正在,成功",
	backReference: "^this,^that,^it,^its,^these,^those,^they,^so,^but,^however,^otherwise,^then,^which,^instead," +
		"^これ,^それ,^この,^その,^ただし,^しかし,^つまり," +
		"^这,^那,^它,^但,^所以,^因此,^不过",
}

var (
	// optionWords stand before an option's label.
	optionWords   = strings.Fields("option approach plan choice number task issue 案 方案 選択肢 选项 方法 パターン")
	choosingWords = []string{"go with", "do", "take", "pick", "use", "think", "prefer", "用", "选", "では", "じゃあ"}
	joiningWords  = []string{"and", "&", "+", ",", "と", "和", "、"}
	// afterLabels can follow a label. Any other word makes it a quantity.
	afterLabels = strings.Split("and |or |please|is |then|first|too|for |sounds|looks|works|seems|because|since|but |で|に|を|が|は|か|と|の|も|案|番|吧|和|号|就", "|")
	// bareWords agree and say no more. They are matched without spaces or punctuation.
	bareWords = strings.Fields("yes y yep yeah yup ok okay sure go ahead on doit dothat do agree agreed soundsgood looksgood lgtm proceed continue correct right " +
		"please thanks great good はい うん ええ いいよ いいね いいです お願い おねがい よろしく します それで そうして 進めて 続けて やって 了解 です ください " +
		"好 是 对 可以 行 嗯 同意 继续 没问题 的 吧")
)

// ordinals name the first, second and third option. The first of each counts only as a whole answer.
var ordinals = [][]string{
	{"first", "first one", "first option", "the former", "前者", "最初の案", "1つ目", "一つ目", "第一个", "第一种"},
	{"second", "second one", "second option", "the latter", "後者", "2つ目", "二つ目", "后者", "第二个", "第二种"},
	{"third", "third one", "third option", "3つ目", "三つ目", "第三个", "第三种"},
}

type phrase struct {
	cue                    cue
	atStart, atEnd, goesOn bool
}

type cueTable struct {
	words   []string
	phrases []phrase
	finder  *text.Phrases
}

var cueVocabulary = sync.OnceValue(func() (v cueTable) {
	for c, words := range cueWords {
		for entry := range strings.SplitSeq(words, ",") {
			word, atStart := strings.CutPrefix(entry, "^")
			word, atEnd := strings.CutSuffix(word, "$")
			word, goesOn := strings.CutSuffix(word, "*")
			v.words, v.phrases = append(v.words, word), append(v.phrases, phrase{c, atStart, atEnd, goesOn})
		}
	}
	v.finder = text.NewPhrases(v.words)
	return v
})

// cuesIn finds the kinds of wording in s.
func cuesIn(s string) (found cue) {
	v, lower := cueVocabulary(), text.LowerASCII(strings.ReplaceAll(s, "’", "'"))
	inWord := func(at int) bool {
		return at > 0 && at < len(lower) && text.IsWordByte(lower[at-1]) && text.IsWordByte(lower[at])
	}
	stated := 0 // where the last statement ends
	v.finder.Find(lower, func(i, at int) {
		p, end := v.phrases[i], at+len(v.words[i])
		if (at == 0 || !p.atStart) && (end == len(lower) || !p.atEnd) && !inWord(at) && (p.goesOn || !inWord(end)) {
			if p.cue == statement {
				stated = end
			} else if p.cue == firmRule && at < stated {
				return
			}
			found |= p.cue
		}
	})
	return found
}
