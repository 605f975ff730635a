# Edits for C and C++, and how they go behind a switch.
terms:
  switch: grader_
  prologue_after: '\A(?:\s*#[ \t]*include.*\n)*'
  prologue: 'int grader_at(int) __asm__("grader_at"); int grader_is(int) __asm__("grader_is");
    void grader_mark(int) __asm__("grader_mark");'
  unreached: __builtin_trap();
  printing: '(?:(?:std::)?(?:printf|puts|putchar|cout)\b|(?:fprintf|fputs|fputc|putc)\b[^;]*\bstdout\b)'
  reading: '(?:std::)?(?:scanf|cin|getchar|ios\w*)\b'
  mark: grader_mark(PLACE);
  # Marks and the program's own output must share a buffer.
  replaced: 'sync_with_stdio\s*\(\s*\w+\s*\)'
  replacement: sync_with_stdio(true)
  constant: '^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+\(?\d+\b(?!\.)'
  fixed: '#|\b(?:goto|constexpr|consteval)\b|^\s*(?!default)\w+\s*:(?!:)'
  kept: '(?!)'
  checks_flow: '(?!)'
  scan: '\bscanf\s*\(\s*"[^"\n]*"'

edits:
  - { mistake: a wrong input format, rank: 1, match: $scan, each: '(^scanf\s*\(\s*"|%[\d.]*l*[dfsciu])[^%"]*', to: [$1] }
  - { mistake: a wrong input format, rank: 1, match: $scan, each: '%[\d.]*l*[dfi]', to: ['%d', '%ld', '%f', '%lf'] }
  - { mistake: a wrong input format, rank: 1, match: $scan, each: ' ?%c', to: ['%c', ' %c'] }
  - { mistake: a wrong input format, rank: 2, match: $scan, each: '%\d*s', to: ['%[^\n]'] }
  - { mistake: a wrong comparison, rank: 1, match: '($operand)\s*([=!]=)\s*("\x01*")', to: ['strcmp($1, $3) $2 0'] }
  - { mistake: a missing &, rank: 1, match: '($scan[^;]*?,\s*)(?=\w)', to: [$1&] }
  - mistake: a wrong format
    kind: printed_text
    rank: 1
    match: $format
    each: '%[\d.]*l*[dfciux]'
    to: ['%d', '%ld', '%f', '%.2f', '%c']
  - mistake: a wrong end of input
    rank: 1
    match: '(\((\w+)\s*=\s*getchar\(\)\s*\)|(?<![\w.])(\w+))\s*!=\s*(?:EOF|''\x01+'')'
    to: [$1 != EOF, $0 && $2$3 != EOF, '$0 && $2$3 != ''\n''', "$0 && $2$3 != ' '"]
  - { mistake: a variable with no value, rank: 1, match: '(\b(?:int|long|float|double|char)\s(?:[^;(){}]*,)?\s*\w+\s*$index+)(?=\s*[,;](?![^;{}]*\)\s*\{))', to: ['$1 = {0}'] }
  - { mistake: a type that is too small, mutant: yes, match: '\b(?:long long|int64_t|ll)(?=\s+\w+\s*[=,;])', to: [int] }
  - { mistake: the wrong spacing, kind: printed_text, rank: 1, match: '\bcout\b[^;]*?(?=\s*;)', to: ['$0 << "\n"', '$0 << " "'] }
