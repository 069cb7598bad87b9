# A check before /compact, on the demo project. From a checkout: vhs demo.tape
Output docs/demo.gif
Require go

Set Shell bash
Set FontFamily "DejaVu Sans Mono,Noto Sans Mono CJK JP,Noto Color Emoji"
Set FontSize 14
Set LetterSpacing 0
Set Width 1200
Set Height 690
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
Sleep 3s

# List what is left out, rescue the nearest miss, and see it in the snapshot.
Type "o"
Sleep 3s
Type "p"
Sleep 1.2s
Type "o"
Sleep 2.5s

# Drop the aside and its answer.
Type "/good lunch"
Enter
Sleep 600ms
Type@500ms "Vj"
Type "x"
Sleep 2s

# Read the lesson that Claude was reminded of when it opened a file.
Type "/reminder"
Enter
Sleep 700ms
Enter
Sleep 4s
