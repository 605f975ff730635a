# Edits for C, C++ and Java, and how their statements are read.
terms:
  comment: '//.*|/\*[\s\S]*?\*/'
  string: '"""[\s\S]*?"""|R"\([\s\S]*?\)"|"(?:\\.|[^"\\\n])*"|''(?:\\[^\n][^''\n]{0,5}|[^''\\\n])'''
  keyword: '(?:if|else|for|while|do|switch|case|return|new|delete|goto|throw|throws|using|namespace|typedef|class|import|package|sizeof)\b'
  statement_end: ;
  nothing: ;
  print: '\b(?:printf|puts|print|println|format)'
  length: '\bstrlen\s*\($inside\)|$name\.(?:size\(\)|length\b(?:\(\))?)'
  directive: '^[ \t]*#(?:.*\\\n)*.*'
  arguments_of_type: '<[\w\s,:<>*?\[\]]*>'
  opaque: '^[ \t]*(?:#[ \t]*(?!define)\w|import\b|package\b).*|(?<=[A-Za-z]{3})$arguments_of_type(?![\w ]*\))|\breturn\s+0\s*;\s*\}\s*\Z'
  # The first group is the type.
  declaration: '(?:^|(?<=[;{}(,]))\s*(?:(?:static|public|private|protected|register)\s+)*((?!$keyword)(?:(?:const|constexpr|final|unsigned|signed|struct|long|short)\s+)*(?:long\b|short\b|unsigned\b|[A-Za-z_][\w:.]*\b(?:\s*$arguments_of_type)?)(?:\s*\[\s*\])*)(?=$declarator)'
  declarator: '(?:\s*[*&]+\s*|\s*)(?P<name>[A-Za-z_]\w*)(?:\s*$index)*\s*(?P<next>[=;,:(){])(?<!::)(?![:=])'
  definition: '(?:typedef|using|struct|class|enum|union|static|const|constexpr|final|auto|extern)\b'
  constant_type: '(?:static|const|constexpr|final|auto)\b'
  number_type: '(?:(?:const|unsigned|signed|long|short) )*(?:int|long|short|unsigned|char|float|double|ll|size_t|u?int\d+_t)'
  body: '\)\s*(?:(?:const|noexcept|override|mutable|throws\s[\w\s,.]+?|->[\w\s:<>]*?)\s*)*\{'
  fixed_value: '^\s*true\s*$|\binstanceof\b|^\s*(?:auto|int)\s|^\s*"\x01*"\s*$'
  loop_condition: '\bwhile\s*\((?!\s*true\s*\))($inside)\)|\bfor\s*\([^;{}]*;([^;]*[^;\s][^;]*);'
  head: '\b(?:if|for|while)\s*\($inside\)'
  # A statement with no block that declares nothing.
  simple: '(?!$keyword|[\w:<>,]+[\s*&]+[A-Za-z_]|\w+\s*<[^<]|\w+\[\])(?:\w|\*\w|\+\+|--)[^;{}\n]*;(?![^;(\n]*\))'
  starts: '(?:(?<=[;{}])|(?<=\))(?=\s*\w)|(?<=\belse)\b)\s*'
  block: '\{[^{}]*(?:\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}[^{}]*)*\}'
  clause: '(?:[^()&|;\n]|\($inside\))+'

edits:
  # Conditions
  - { mistake: a wrong logical operator, rank: 1, mutant: yes, repeated: yes, match: '&&|\|\|', to: ['&&', '||'] }
  - { mistake: a wrong comparison, rank: 1, match: '(?<=[(|&])(?<!for\()(?<!for \()(\s*$operand\s*)=(?!=)', to: [$1==] }
  - { mistake: a wrong assignment, rank: 1, match: '($starts$operand\s*)==', to: [$1=] }
  - mistake: a wrong comparison
    rank: 1
    match: '(?:(?<=[(&|])|(?<=[(&|] ))($operand *[<>=]=? *)($operand)( *[<>=]=? *$operand)'
    to: ['$1$2 && $2$3']
  - mistake: a wrong comparison
    rank: 1
    match: '($operand *[=!]= *)([\w''\x01]+ *(?:&&|\|\|) *)(?=[\w''\x01]+ *\))'
    to: [$1$2$1]
  - mistake: missing brackets
    rank: 1
    match: '(?<=\()(\s*\w+\s*=(?!=)\s*\w+\($inside\))(?=\s*[=!]=)'
    to: [($1)]
  - { mistake: a wrong condition, rank: 2, match: '(?<=if\()$inside(?=\))|(?<=if \()$inside(?=\))', to: ['!($0)'] }
  - { mistake: a wrong condition, rank: 3, mutant: yes, match: '(?:&&|\|\|)$clause', to: [''] }
  - { mistake: a wrong condition, rank: 3, mutant: yes, match: '(?<=[(;])$clause(?:&&|\|\|)', to: [''] }
  - { mistake: a wrong value, rank: 1, mutant: yes, match: '\b(?:true|false)\b(?!\))', to: ['true', 'false'] }
  - { mistake: a loop that is off by one, rank: 1, match: '(= *)0( *; *\w+ *)<(?!=)', to: [$11$2<=] }
  - { mistake: a loop that is off by one, rank: 1, match: '(= *)1( *; *\w+ *)<=', to: [$10$2<] }

  # Arithmetic
  - { mistake: a wrong operator, rank: 1, match: '\+\+|--', to: [++, --] }
  - { mistake: a wrong operator, rank: 2, match: '(?<=[\[(= ,])(\w+)(\+\+|--)(?=\s*[\],<>=])', to: [$2$1, $1] }
  - { mistake: a wrong operator, rank: 2, match: '(?<=[\[=,])(\s*)(\+\+|--)(\w+)', to: [$1$3$2, $1$3] }
  - { mistake: a division of whole numbers, rank: 1, match: '$operand(?= */)', to: ['(double) $0'] }
  - { mistake: a type that is too small, rank: 2, match: '(?<!\* )(?<!\*)(?P<number>$name)(?= *\*)', to: ['1L * $0'] }
  - { mistake: a wrong character, rank: 2, match: '(?<![\w.])[09](?![\w.])(?<=[<>=-] .)|(?<=[<>=-])[09](?![\w.])', to: ["'$0'"] }
  - { mistake: a character in place of its digit, rank: 2, match: '(?<=[-+*=] )(?P<number>$name)$index?(?=\s*;)', to: ["($0 - '0')"] }

  # Declarations
  - mistake: a variable with no value
    rank: 1
    match: '(\b(?:int|long|float|double|char)\s(?:[^;(){}]*,)?\s*\w+)(?=\s*[,;](?![^;{}]*\)\s*\{))'
    to: [$1 = 0, $1 = 1]
  - { mistake: an array that is too small, rank: 1, match: '(?:\w\s+\w+\[|define\s+\w+\s+)\d\d+\b', to: [$000] }
  - { mistake: a wrong type, rank: 2, match: '(?<!long )(?<!\()\b(?:int|char)(?=\s+\w+\s*[=,;])', to: [long] }
  - { mistake: a wrong type, rank: 2, match: '(?<!long )(?<!\()\b(?:int(?![^}]*[\[%])|float)(?=\s+\w+\s*[=,;])', to: [double] }

  # Statements
  - { mistake: a stray semicolon, rank: 1, match: '($head)\s*;(\s*[^\s}])', to: [$1$2] }
  - { mistake: a statement too many, kind: printed_text, rank: 1, match: '($starts)(?=$printing)$simple', to: [$1;] }
  - { mistake: a statement too many, rank: 2, match: '($starts)$simple', to: [$1;] }
  - { mistake: a statement too few, mutant: yes, match: '($starts)(?!$printing|$reading)$simple', to: [$1;] }
  - { mistake: a missing else, rank: 1, match: '(\bif\s*\($inside\)\s*(?:$block|$simple)\s*)(if\b|$simple)', to: [$1else $2] }
  - { mistake: an else too many, rank: 2, match: '\belse\s+(?=if\b)', to: [''] }
  - { mistake: an if in place of a loop, rank: 2, match: '\bif(\s*\($inside\)\s*(?:$block|$simple))(?!\s*else)', to: [while$1] }
  - { mistake: a loop in place of an if, rank: 3, match: '\bwhile(?=\s*\($inside\)\s*[^\s;])', to: [if] }
  - { mistake: missing braces, rank: 1, match: '($head|\belse\b)(\s*$simple\s*$simple)', to: ['$1 {$2 }'] }
  - { mistake: a missing break, rank: 1, match: '($simple)(?<!break;)(\s*(?:case\b|default\b))', to: [$1 break;$2] }
  - { mistake: a statement in the wrong place, rank: 2, match: '((?<=[;{}])\s*)($simple)(\s*)($simple)', to: [$1$4$3$2] }
  - { mistake: a statement in the wrong place, rank: 2, match: '(?<=[;}])(\s*)($simple)(\s*\})(?!\s*(?:else|while|\Z))(\s*\S)', to: [$1$3 $2$4] }
