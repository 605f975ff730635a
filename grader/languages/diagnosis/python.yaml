signs:
  Python: "^(def [A-Za-z_0-9]+\\(.*\\).*: *$|for .+ in .+: *$|from [a-z.]+ import |import (sys|math) *$|print\\(.*\\) *$|[A-Za-z_, ]+= *[a-z(, ]*input\\(\\)[^;]*$)"
edits: [../edits/python.yaml, ../edits/common.yaml]
report: ^Traceback \(most recent call last\)
uncaught: ^Exception in thread
frame: ^  File "([^"]*)", line ([0-9]+)
innermost: last
reading: <reading>
writing: <writing>
faults:
  - kind: recursion
    match: ^@trace recursion
    say: the stack outgrew the memory limit, as the calls made here never end or go too deep
  - kind: heap
    match: ^@trace heap|^MemoryError
    say: the heap, not the stack, passed the memory limit while this line ran
  - kind: recursion
    match: ^RecursionError
    say: "RecursionError: the calls made here never end, or go deeper than sys.setrecursionlimit() allows"
  - { kind: index, match: "^((Index|Key)Error: .*)", say: "{1}" }
  - { kind: division, match: ^ZeroDivisionError, say: "ZeroDivisionError: division by zero" }
  - kind: import
    match: "^ModuleNotFoundError: No module named '([^']*)'"
    say: the module {1} is neither installed here nor among the submitted files
  - kind: file
    match: "^(FileNotFoundError|PermissionError|OSError): \\[Errno (2|13|30)\\] .*: '(.*)'"
    say: the program tries to open the file "{3}", but there are no files here; use standard input and output
  - { kind: input, match: ^EOFError, say: "EOFError: the program reads more lines than the input has" }
  - kind: input
    match: "^ValueError: invalid literal for int\\(\\) with base 10: ('.*[0-9] +-?[0-9].*)"
    say: "ValueError: int() is given several numbers at once, {1}; split() the line first"
  - { kind: unset, match: "^((UnboundLocal|Name)Error: .*)", say: "{1}" }
  - kind: pointer
    match: "^((Type|Attribute)Error: .*NoneType.*)"
    say: "a value here is None, which is also what a function without a return gives ({1})"
  - { kind: assertion, match: "^(AssertionError.*)", say: "{1}" }
  - { kind: exception, match: "^  .*\n([A-Za-z_][A-Za-z_0-9.]*(: .*)?)$", say: "{1}" }
