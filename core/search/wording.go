package search

// This file holds all that search knows of what words mean.

// synonyms lists, one group to a line, words that people who write software use for the same thing.
// Someone who half remembers a moment often picks another word of the group.
const synonyms = `remove delete drop purge erase strip discard prune wipe clean cleanup
add create introduce insert
change modify edit update alter tweak
replace swap switch substitute migrate
move relocate
revert undo rollback restore
fix repair resolve solve patch
bug issue problem defect fault
fail error crash break exception panic
stop halt abort cancel kill terminate
start begin launch startup boot
end finish complete done
keep retain preserve stay
skip ignore omit exclude bypass
defer postpone delay later
abandon drop reject
choose pick select decide
allow permit enable
block forbid deny prevent reject refuse
check verify validate confirm
show display render print
hide conceal invisible
save store persist write
fetch download retrieve load
send upload post submit
find search lookup locate detect discover
merge combine join unify consolidate
split separate divide
duplicate copy clone repeat redundant twice double
missing absent lost gone disappear vanish
wrong incorrect invalid false bad
stale outdated old obsolete legacy
slow sluggish lag latency performance
fast quick speed
hang freeze stuck stall deadlock
flaky intermittent unreliable
flicker flash blink jitter
big large huge
small tiny little
limit cap maximum max threshold
increase raise bump
reduce decrease lower shrink
truncate cut trim clip shorten
folder directory dir
repository repo
config configuration setting option preference
parameter argument param arg flag
function method func
documentation docs readme manual
database db
login signin authentication auth
password credential secret
dependency library package
release publish ship deploy
image picture photo
dialog modal popup
warning alert notice notification
color colour
environment env
temporary temp tmp
mock fake stub
order sort sequence
empty blank
circular cycle loop
parallel concurrent simultaneous
link url
mobile phone`

// Fillers frame a question without being what it is about: they ask, or speak of the conversation and of when it was.
// They are often rare in the history, so at their full weight they would outweigh the words that matter.
const (
	// These count only as they are spelt, since "conversation" has the same stem as "conversion".
	fillerWords = `actually again ago agree agreed already also anybody anyone anything anyway ask asked back because
brought came chat chatted concerning conclude concluded conclusion conversation decide decided decision discuss
discussed discussing discussion earlier end ended eventually ever exactly finally find forget forgot get go going got
happen happened happens instead just know lately made make maybe mention mentioned no not only originally please
previous previously proposed really reason recall recently regarding remember remind said say somebody someone
something somewhere spoke still stuff suggest suggested talk talked talking tell thing think today told too up vaguely
want wanted way week went while yesterday
的 了 吗 嗎 呢 是 要 把 在 我 何 왜 뭐`
	// A query's pairs and characters that overlap one of these are fillers.
	fillerPhrases = `为什么 為什麼 什么 什麼 怎么 怎麼 怎样 怎樣 如何 哪个 哪個 哪里 哪裡 是否 是不是 我们 我們 当时 當時 之前 以前
后来 後來 时候 時候 还是 還是 这个 這個 那个 那個 那件事 上次 昨天 记得 記得 讨论 討論 聊过 聊過 说过 說過 提到 最后 结论 結論
理由 について 結局 昨日 先週 前回 この前 前に の話 話した の件 思い出 覚えて 言って 教えて っけ
어떻게 무엇 이유 언제 우리 어제 지난번 얘기 이야기 기억`
)
