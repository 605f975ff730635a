# Edits for Python. Each is compiled by itself, so none needs a switch.
terms:
  comment: '#.*'
  string: '(?:\b[rbfRBF]{1,2})?(?:"""[\s\S]*?"""|''''''[\s\S]*?''''''|"(?:\\.|[^"\\\n])*"|''(?:\\.|[^''\\\n])*'')'
  shown_in_string: '(?<=\{)[^{}:!''"]+'
  keyword: '(?:if|elif|else|for|while|in|is|not|and|or|return|def|lambda|import|from|pass|break|continue)\b'
  statement_end: "\n"
  nothing: pass
  print: '\bprint'
  length: '\blen\($inside\)'
  opaque: '^[ \t]*(?:import|from|def|class)\b.*'
  function: '^def .*\n(?:(?:[ \t].*)?\n)*(?:[ \t].*)?'
  # The last group that matches has the names.
  assigned: '^[ \t]*(\w[\w, ]*?) *[-+*/%]*=(?!=)|\bfor +([\w, ()]+?) +in\b|\bdef +\w+\(([\w, ]*)'
  indent: '^[ \t]*(?=\S)'
  simple: '(?!(?:if|elif|else|for|while|def|class|try|except|with|import|from)\b)\w.*'
  condition: '\b(if|elif|while)\b *(.+?)(?=:)'
  value: '(?:(?<=return )|(?<=[^=!<>]= ))\S(?:.*\S)?'

edits:
  # Conditions
  - { mistake: a wrong logical operator, rank: 1, mutant: yes, repeated: yes, match: '\b(?:and|or)\b', to: [and, or] }
  - { mistake: a wrong comparison, rank: 1, match: '\b(?:not in|(?<!not )in|is not|is(?! not))\b(?<!for . in)', to: [in, not in, ==, '!='] }
  - { mistake: a wrong comparison, rank: 2, match: '(?<= )[=!]=(?= )', to: [in, not in] }
  - { mistake: a wrong comparison, rank: 1, match: '($operand *[=!]= *)(\S+ (?:and|or) )(?=\S+ *:)', to: [$1$2$1] }
  - { mistake: a wrong condition, rank: 2, match: $condition, to: [$1 not ($2)] }
  - { mistake: a wrong condition, rank: 3, mutant: yes, match: ' (?:and|or) .+?(?= and | or |:)', to: [''] }
  - { mistake: a wrong condition, rank: 3, mutant: yes, match: '(?<=if ).+? (?:and|or) ', to: [''] }
  - mistake: a wrong test for emptiness
    rank: 1
    match: '($operand) *(?:==|is) *(?:\(\)|\[\]|None|False|""|0)'
    to: [not $1]
  - { mistake: a missing test for emptiness, rank: 2, match: '\b(if|elif|while) +(?=.*?(?P<variable>\w+)\[)', to: ['$1 not $2 or ', '$1 $2 and '] }
  - { mistake: a wrong value, rank: 1, mutant: yes, match: '\b(?:True|False)\b', to: ['True', 'False'] }
  - { mistake: a wrong assignment, rank: 1, match: '^([ \t]*$operand *)==', to: [$1=, $1+=] }

  # Values
  - { mistake: a wrong operator, rank: 1, match: '//?|\^', to: [/, //, '**'] }
  - { mistake: a wrong type, rank: 1, match: '\b(?:int|float)\b', to: [int, float] }
  - { mistake: a wrong type, rank: 1, match: '\binput\($inside\)', to: [int($0), float($0), $0.strip(), $0.split()] }
  - { mistake: a wrong type, rank: 2, match: $value, to: [list($0), tuple($0), int($0), str($0)] }
  - { mistake: a wrong type, rank: 1, match: '(?<![\w)\]])(?:\(\)|\[\])', to: [(), '[]'] }
  - { mistake: a wrong type, rank: 2, match: '(\+=? *)($operand)[ \t]*$', to: ['$1[$2]', '$1($2,)', $1str($2)] }
  - { mistake: the wrong brackets, rank: 1, match: '(?<=\w)\[($inside)\]', to: [($1)] }
  - { mistake: the wrong brackets, rank: 1, match: '((?P<variable>$name))\(($inside)\)', to: ['$1[$3]'] }
  - { mistake: a missing call, rank: 1, match: '\.\w+\b(?!\()', to: [$0()] }
  - { mistake: a wrong name, rank: 2, repeated: yes, match: '(?!$keyword)$name(?![\w(])', to: [$variable] }
  - { mistake: a wrong function, rank: 1, match: '\.(?:append|extend)\b', to: [.append, .extend] }
  - { mistake: a wrong function, rank: 1, match: '\.(?:pop|remove)\b', to: [.pop, .remove] }
  - { mistake: a wrong order, rank: 1, match: '(\b(?:sorted|sort)\((?=[^)])$inside)\)', to: ['$1, reverse=True)'] }
  - { mistake: a wrong order, rank: 1, match: '\.sort\(\)', to: [.sort(reverse=True)] }
  - { mistake: a wrong order, rank: 3, match: $value, to: ['$0[::-1]'] }
  - { mistake: a result that is lost, rank: 1, match: '\b(\w+) *\+?= *(?=\1\.\w+\()', to: [''] }
  - { mistake: a result that is lost, rank: 1, match: '^([ \t]*)(?=(?:\w+\()?(?P<variable>\w+)[.,)])', to: ['$1$2 = '] }
  - { mistake: a result that is lost, rank: 1, match: '\breturn +((\w+)\.\w+\($inside\))', to: [$1; return $2] }
  - { mistake: a missing return, rank: 1, match: '^([ \t]+)(?:print *(?=\()|(?=[\w.]+\($inside\) *$))', to: ['$1return '] }
  - { mistake: a wrong value, rank: 2, match: '(?<=return ).+', to: [$variable, '0', len($variable), 'True', 'False', '[]'] }
  - { mistake: a list that changes under its loop, rank: 2, match: '(?<= in )\w+(?= *:)|(?<== )(?P<variable>\w+)[ \t]*$', to: ['$0[:]'] }
  - { mistake: a wrong loop, rank: 1, match: '(?<= in )(?:\w+|len\(\w+\))(?= *:)', to: [range($0), range(len($0)), 'list($0)', enumerate($0)] }
  - { mistake: a wrong loop, rank: 2, match: '\brange\((?=[^,\n]*\):)', to: ['range(1, '] }
  - { mistake: a loop that is off by one, rank: 1, match: '\brange\((?:[01], *)?([^,()\n]+|len\(\w+\))\)', to: ['range(1, $1 + 1)'] }

  # Statements
  - { mistake: a statement too many, kind: printed_text, rank: 1, match: '\bprint\($inside\)', to: [pass] }
  - { mistake: a statement too many, rank: 2, mutant: yes, match: '^([ \t]*)(?!print\b)$simple', to: [$1pass] }
  - { mistake: wrong indentation, rank: 1, match: '^[ \t]*($simple)', to: [$indent$1] }
  - { mistake: wrong indentation, rank: 1, match: '^[ \t]+else *:\s*(return\b.*)', to: [$indent$1] }
  - { mistake: a missing else, rank: 1, match: '^([ \t]*)(?:el)?if\b', to: [$1if, $1elif] }
  - { mistake: an if in place of a loop, rank: 2, match: '^([ \t]*)(?:if|while)\b', to: [$1if, $1while] }
  - { mistake: a statement in the wrong place, rank: 2, match: '^([ \t]*)($simple)(\n+\1)($simple)', to: [$1$4$3$2] }

  # Printed text
  - mistake: the wrong spacing
    kind: printed_text
    rank: 1
    match: '(\bprint\((?=[^)])$inside)\)'
    to: ['$1, end=" ")', '$1, end="")', '$1, sep="")']
  - { mistake: a wrong format, kind: printed_text, rank: 1, match: '\bprint\((?=\w+\))', to: [print(*] }
  - { mistake: a wrong format, kind: printed_text, rank: 1, match: $format, each: '(\{[^{}:]*)[^{}]*\}', to: ['$1}', '$1:.1f}', '$1:.2f}', '$1:02}'] }
