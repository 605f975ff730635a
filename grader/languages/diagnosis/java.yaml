signs:
  Java: ^ *import java\.|static +void +main *\(
edits: [../edits/java.yaml, ../edits/braces.yaml, ../edits/common.yaml]
position: "^([^:]+):([0-9]+): "
report: ^(Exception in thread "[^"]*"|Caused by:)
uncaught: ^Exception in thread
frame: ^[[:space:]]+at [^/(]*\(([^:)]*):([0-9]+)\)
reading: <java\.(util\.Scanner|io\.[A-Za-z]*(Reader|InputStream|Tokenizer))
writing: <java\.io\.[A-Za-z]*(Writer|OutputStream|PrintStream)
faults:
  - kind: recursion
    match: java\.lang\.StackOverflowError
    say: the stack outgrew the memory limit, as the calls made here never end or go too deep
  - kind: heap
    match: java\.lang\.OutOfMemoryError
    say: the heap, not the stack, passed the memory limit while this line ran
  - kind: index
    match: "IndexOutOfBoundsException: Index (-?[0-9]+) out of bounds for length ([0-9]+)"
    say: index {1} is outside an array or list of {2} elements
  - { kind: index, match: "java\\.lang\\.([A-Za-z]*IndexOutOfBoundsException.*)", say: "{1}" }
  - { kind: division, match: "ArithmeticException: .*by zero", say: division by zero }
  - { kind: overflow, match: "java\\.lang\\.(ArithmeticException: .*overflow)", say: "{1}" }
  - { kind: pointer, match: "java\\.lang\\.(NullPointerException.*)", say: "{1}" }
  - kind: file
    match: "(FileNotFound|NoSuchFile)Exception: ([^ ]*)"
    say: the program tries to open the file "{2}", but there are no files here; use standard input and output
  - kind: input
    match: InputMismatchException
    say: "InputMismatchException: the next word of the input is not of this type, or is too large for it"
  - kind: input
    match: "NoSuchElementException.*\n.*java\\.util\\.Scanner"
    say: "NoSuchElementException: this Scanner has no more input to read"
  - { kind: input, match: "java\\.lang\\.(NumberFormatException.*)", say: "{1}" }
  - { kind: format, match: "java\\.util\\.([A-Za-z]*Format[A-Za-z]*Exception.*)", say: "the format does not fit its arguments ({1})" }
  - { kind: exception, match: "^(Exception in thread \"[^\"]*\"|Caused by:) (.*)", say: "{2}" }
compile_errors:
  - kind: import
    match: "error: package ((com|org|net|edu|javafx)\\.[^ ]*) does not exist"
    say: the package {1} is neither installed here nor among the submitted files
