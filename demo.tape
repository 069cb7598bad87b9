# The ten-second job, on the demo project. From a checkout: vhs demo.tape
Output docs/demo.gif
Require go

Set Shell bash
Set FontFamily "DejaVu Sans Mono,Noto Sans Mono CJK JP,Noto Color Emoji"
Set FontSize 14
Set LetterSpacing 0
Set Width 1200
Set Height 620
Set Padding 12
Set Framerate 12
Set TypingSpeed 70ms
Set Theme "Catppuccin Mocha"

Hide
Type@1ms `bin=$(mktemp -d); trap 'rm -r "$bin"' EXIT; go build -o "$bin" ./cmd/holdfast && export PATH="$bin:$PATH" COLORTERM=truecolor && clear`
Enter
Wait@5m
Type@1ms "holdfast demo"
Enter
Wait+Screen /Where the work stands/
Show

# See what is carried.
Sleep 2.5s

# Pin a line that is not.
Type@200ms "kkkk"
Sleep 1.2s
Type "p"
Sleep 2s

# Drop the aside.
Type "/good lunch"
Enter
Sleep 1s
Type "x"
Sleep 2.5s
Type "q"
Sleep 300ms
