signs:
  Kotlin: ^ *fun +main *\(
edits: []
position: "^([^:]+):([0-9]+):[0-9]+: "
faults:
  - { kind: input, match: ReadAfterEOFException, say: the program reads more lines than the input has }
compile_errors:
  - kind: import
    match: "error: unresolved reference: (readln|readlnOrNull|sumOf|maxOrNull|minOrNull|ArrayDeque)$"
    say: "{1} is newer than this judge's Kotlin, or is not imported"
