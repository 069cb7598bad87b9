# The first five minutes, on the demo project. From a clone: vhs demo.tape
# It needs ttyd, ffmpeg and Chromium. As root, set VHS_NO_SANDBOX=true.
Output docs/demo.gif
Require go

Set Shell bash
Set FontFamily "DejaVu Sans Mono,Noto Sans Mono CJK JP,Noto Color Emoji"
Set FontSize 15
Set LetterSpacing 0
Set Width 1200
Set Height 620
Set Padding 12
Set Framerate 12
Set TypingSpeed 25ms
Set Theme "Catppuccin Mocha"

Hide
Type@1ms `bin=$(mktemp -d); trap 'rm -r "$bin"' EXIT; go build -o "$bin" ./cmd/holdfast && export PATH="$bin:$PATH" COLORTERM=truecolor && clear`
Enter
Wait@5m
Type@1ms "holdfast demo"
Enter
Wait+Screen /Where the work stands/
Type "4"
Wait+Screen /billing tables/
Sleep 500ms
Show

# Read two of the proposals that /find-lessons left, each beside its quotations, and accept one.
Sleep 4s
Type "j"
Sleep 3s
Type "a"
Sleep 3s

Hide
Type "q"
Wait
Type@1ms "clear"
Enter
Show
Type "holdfast demo --compact   # the page that opens when you type /compact"
Sleep 1.5s
Enter
Wait+Screen /Left out of your own words/
Sleep 4s

# Open the review, list what is left out, and keep the rule.
Tab
Sleep 2s
Type "o"
Sleep 3s
Type "p"
Sleep 2.5s

# Back on the page, only the aside about lunch is left out.
Type "q"
Sleep 4s
