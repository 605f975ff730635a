# Edits that fit C, C++, Java and Python alike. grader/editor/ applies them, so the patterns are
# Python's. A pattern sees the source with its comments blanked, and with \x01 for each character of
# a string. `terms` are named patterns, which others use as $name. Each of the `edits` has:
#
#   match     What to change. A group named `variable` must match a variable in scope, and one named
#             `number` a numeric variable.
#   to        What to put there. $0 to $9 are the groups. $next and $previous are the matched number
#             plus or minus one. $variable is each nearby variable of the same type, and any other
#             $term each nearby match of that term.
#   each      A second pattern. Only its matches within the match are changed, in strings too.
#   repeated  If present, a repair may also make the change at every place on a line where it fits.
#   rank      From 1, for the likeliest mistakes, to 3. Without it, the edit is no repair. A passing
#             edit earns its line 9, 3 or 1 points, once for each sort of mistake. A line is named
#             if it has at least 3, and twice as many as any other.
#   mutant    If present, the edit makes mutants.
#   mistake, kind  As in the cause. The default kind is `repairable`.
terms:
  # How many edits are tried, the likeliest first.
  most: 1200
  name: '(?<![\w.])[A-Za-z_]\w*'
  integer: '(?<![\w.])(?:0|[1-9]\d*)(?![\w.])'
  character: '''\x01{1,2}'''
  text: '"\x01{2,}"|''\x01{3,}'''
  # What stands between two brackets, with up to two more pairs inside each other.
  inside: '[^()\n]*(?:\([^()\n]*(?:\([^()\n]*\)[^()\n]*)*\)[^()\n]*)*'
  index: '\[[^][\n]*(?:\[[^][\n]*\][^][\n]*)*\]'
  operand: '(?<![\w.)\]])(?!$keyword)(?:\w+|(?=\())(?:\.\w+|\($inside\)|$index)*(?<=[\w)\]])(?![\w.(\[])'
  target: '$name$index*'
  after_operand: '(?<=[\w)\]''"])[ \t]*'
  comparison: '(?<![<>=!-])(?:[<>]=?|[=!]=)(?![<>=])'
  assignment: '\s*(?:[-+*/%]*=(?!=)|\+\+|--)'
  # Follows a name that is only read.
  read: '(?![\w(\[.]|$assignment)'
  not_a_target: '(?<![^&]&)(?<!>>)(?<!>> )(?<!\+\+)(?<!--)'
  placeholder: '%[-+ 0#,]*[\d*]*(?:\.[\d*]*)?[hlLz]*[a-zA-Z]|\{[^{}]*\}'
  format: '$print\s*\(\s*f?(?:"[^"\n]*"|''[^''\n]*'')'

edits:
  # Comparisons
  - { mistake: a wrong comparison, rank: 1, mutant: yes, repeated: yes, match: '(?=$comparison)([<>])=?', to: [$1, $1=] }
  - { mistake: a wrong comparison, rank: 2, repeated: yes, match: $comparison, to: [<, <=, '>', '>=', ==, '!='] }
  - { mistake: a wrong comparison, mutant: yes, match: '(?=$comparison)==', to: [<=, '>='] }
  - { mistake: a wrong comparison, mutant: yes, match: '(?=$comparison)!=', to: [<, '>'] }

  # Arithmetic
  - mistake: a wrong operator
    rank: 2
    match: '(?<!")($after_operand)(?:[-+*%&^]|//?)(?![-+*/&=>]|\s*")'
    to: [$1+, $1-, $1*, $1/, $1%]
  - { mistake: a wrong operator, mutant: yes, match: '($after_operand)[-+](?![-+=>])', to: [$1+, $1-] }
  - { mistake: a wrong operator, rank: 1, match: '=([-+])(?![-+\d])', to: [$1=] }
  - mistake: a wrong assignment
    rank: 2
    match: '(?<![\w.])((?P<number>\w+)[ \t]*)[-+*/%]?=(?!=)'
    to: [$1=, $1+=, $1-=, $1*=]
  - { mistake: a wrong assignment, rank: 2, match: '(\][ \t]*)[-+]?=(?![=\s]*\{|=)', to: [$1=, $1+=] }
  - mistake: missing brackets
    rank: 1
    match: '((?:$operand *[-+] *)+$operand)(?= *[*/%])'
    to: [($1)]
  - mistake: missing brackets
    rank: 2
    match: '([*/%-] *)($operand *[-+*] *$operand)'
    to: [$1($2)]
  - mistake: values in the wrong order
    rank: 2
    match: '($operand)( *(?:[-%]|//?) *)($operand)'
    to: [$3$2$1]
  - { mistake: a missing absolute value, rank: 2, match: '$operand *- *$operand', to: ['abs($0)'] }
  - { mistake: a wrong function, rank: 1, mutant: yes, match: '\b(?:min|max)(?=\()', to: [min, max] }
  - { mistake: a wrong function, rank: 1, match: '\b(?:floor|ceil|round)(?=\()', to: [floor, ceil, round] }

  # Numbers
  - { mistake: a value that is off by one, rank: 1, match: '(?<=[\w)\]]) *[-+] *1(?= *[)\],;:])', to: [''] }
  - { mistake: a wrong number, rank: 1, mutant: yes, repeated: yes, match: $integer, to: [$next, $previous] }
  - mistake: a wrong starting value
    rank: 1
    match: '(?:(?<=[^=!<>+-]=)|(?<=[^=!<>+-]= ))-?\d+(?=[ \t]*(?:[,;]|$))(?![^\n(]*\))'
    to: ['-1000000000', '1000000000']
  - { mistake: a wrong number, rank: 2, match: $integer, to: ['0', '1', '2', '10', $integer] }
  - { mistake: a wrong number, rank: 2, match: '(?=\d\d)$integer', to: [$00, $0000] }
  - { mistake: a wrong number, rank: 2, match: '(?=\d\d)$integer', each: '0$', to: [''] }
  - { mistake: a wrong number, rank: 2, match: '(?<![\w.])\d+\.\d+', to: ['0.0', '1.0'] }
  - { mistake: a number in place of a variable, rank: 2, repeated: yes, match: $integer, to: [$variable] }
  - mistake: a value that is off by one
    rank: 2
    match: '(?=(?P<number>\w+)$read)$not_a_target$name'
    to: [($0 + 1), ($0 - 1)]
  - { mistake: a value that is off by one, rank: 1, match: $length, to: [($0 + 1), ($0 - 1)] }
  - { mistake: a wrong character, rank: 2, match: $character, to: [$character, "' '", '''\n'''] }

  # Variables
  - { mistake: a wrong variable, rank: 2, repeated: yes, match: '(?P<variable>$name)(?!\()', to: [$variable] }
  - { mistake: a wrong variable, rank: 3, match: '$not_a_target(?P<number>$name)$read', to: ['0', '1'] }
  - mistake: values in the wrong order
    rank: 1
    match: '(?<=[(, ])(&?$operand)(, *)(&?$operand)(?= *[,)])'
    to: [$3$2$1]
  - mistake: values in the wrong order
    rank: 2
    match: '(?<=[(, ])($operand)(, *$operand, *)($operand)(?= *[,)])'
    to: [$3$2$1]
  - { mistake: an assignment the wrong way round, rank: 2, match: '($target)( *= *)($target)(?=[ \t]*(?:;|$))', to: [$3$2$1] }
  - { mistake: values in the wrong order, rank: 1, match: '($index)($index)', to: [$2$1] }
  - { mistake: a wrong jump, rank: 2, match: '\b(?:break|continue)\b', to: [break, continue] }

  # Printed text
  - { mistake: the wrong text, kind: printed_text, rank: 2, match: '($print\s*\(\s*|<<\s*)$text', to: [$1$text] }
  - mistake: a wrong format
    kind: printed_text
    rank: 1
    match: $format
    each: '%[\d.]*(l?)f'
    to: ['%$1f', '%.0$1f', '%.1$1f', '%.2$1f', '%.3$1f', '%.4$1f']
  - { mistake: a wrong format, kind: printed_text, rank: 1, match: $format, each: '%[\d.]*d', to: ['%d', '%02d'] }
  - mistake: the wrong spacing
    kind: printed_text
    rank: 1
    match: $format
    each: '(?:\\[nt]| )*(["''])$'
    to: [$1, '\n$1', ' $1']
  - mistake: the wrong spacing
    kind: printed_text
    rank: 1
    match: $format
    each: '(%[\d.l]*[a-z]|\})(?:\\[nt]|[ ,])*(?=[%{])'
    to: ['$1 ', '$1\n', '$1\t']
