# Edits for Java, and how they go behind a switch.
terms:
  # javac takes too long over more.
  most: 300
  # A JVM takes longer to start than to try a few edits on every test.
  inputs_in_a_run: 32
  switch: graderswitch.Switch.
  unreached: throw new Error();
  printing: '((?:System\.)?(?:out|pw|writer))\.(?:print|println|printf|format)\s*\('
  reading: '\w+\.(?:next\w*|readLine|close)\('
  mark: '\1.print(graderswitch.Switch.mark(PLACE));'
  replaced: '\bSystem\.exit\b'
  replacement: graderswitch.Switch.exit
  fixed: '\b(?:super|this)\s*\(|^\s*(?!default)\w+\s*:(?!:)'
  # javac would blame another line for the loss of one of these, or of a variable's first value.
  kept: '\b(?:return|throw|else)\b'
  checks_flow: ''

edits:
  - { mistake: a wrong comparison, rank: 1, match: '($operand)\s*==\s*("\x01*")', to: [$1.equals($2)] }
  - { mistake: a wrong comparison, rank: 1, match: '($operand)\s*!=\s*("\x01*")', to: ['!$1.equals($2)'] }
  - { mistake: a wrong comparison, rank: 2, match: '((?P<variable>$name))\s*==\s*($name)(?=\s*\))', to: [$1.equals($3)] }
  - { mistake: a wrong way to read, rank: 1, match: '\.next(?:Line)?\(\)', to: [.next(), .nextLine()] }
  - { mistake: missing brackets, rank: 1, match: '("\s*\+\s*)($operand\s*\+\s*$operand)', to: [$1($2)] }
  - { mistake: the wrong spacing, kind: printed_text, rank: 1, match: '\.print(?:ln)?(?=\(\s*[^\s)])', to: [.print, .println] }
  - { mistake: a type that is too small, mutant: yes, match: '\blong(?=\s+\w+\s*=\s*\d+;)', to: [int] }
