signs:
  C: ^ *# *include *<(stdio|stdlib|string|math)\.h>
edits: [../edits/c.yaml, ../edits/braces.yaml, ../edits/common.yaml]
address_space: any
position: "^([^:]+):([0-9]+):[0-9]+: "
reading: <[^>]*(scanf|getc|gets|fread|_ZNSi|_ZStrs|getline)|^<read>
writing: <[^>]*(printf|putc|puts|fwrite|fflush|_ZNSo|_ZStls|_ZSt4endl|ostream)|^<write>

faults:
  # The build fills each variable that is not set with bytes of 0xFE.
  - kind: unset
    match: "runtime error: .*(-16843010|-72340172838076674|4278124286|18374403900871474942)"
    say: a variable is used here before it has been given a value
  - kind: index
    match: "runtime error: index (-?[0-9]+) out of bounds for type '[^[]*\\[([0-9]+)\\]"
    say: index {1} is outside an array of {2} elements
  - kind: index
    match: "runtime error: index (-?[0-9]+) out of bounds"
    say: index {1} is outside the array
  - kind: overflow
    match: "runtime error: signed integer overflow: (.*) cannot be represented in type '([^']*)'"
    say: "{1} is too large for the type {2}"
  - kind: overflow
    match: "runtime error: (negation|division) of (.*) cannot be represented in type '([^']*)'"
    say: the {1} of {2} is too large for the type {3}
  - kind: overflow
    match: "runtime error: shift exponent ([0-9]+) is too large for ([0-9]+)-bit type"
    say: a number of {2} bits is shifted by {1} places
  - kind: overflow
    match: "runtime error: shift exponent (-[0-9]+) is negative"
    say: a number is shifted by {1} places, which is less than none
  - { kind: division, match: "runtime error: division by zero", say: division by zero }
  - kind: missing_return
    match: "runtime error: execution reached the end of a value-returning function"
    say: this function reaches its end without returning a value
  - { kind: pointer, match: "runtime error: .*null pointer", say: a null pointer is used }
  - kind: index
    match: "runtime error: variable length array bound evaluates to non-positive value (-[0-9]+)"
    say: an array is made with {1} elements
  - kind: pointer
    match: "AddressSanitizer: heap-use-after-free"
    say: memory is used after it was freed, through an old pointer, reference or iterator
  - kind: pointer
    match: "AddressSanitizer: attempting double-free"
    say: the same memory is freed twice
  - kind: pointer
    match: "AddressSanitizer: attempting free on address which was not"
    say: a pointer is freed that did not come from malloc or new
  - kind: index
    match: "AddressSanitizer: [a-z-]*buffer-(over|under)flow.*\nWRITE"
    say: the program writes outside an array or variable
  - kind: index
    match: "AddressSanitizer: [a-z-]*buffer-(over|under)flow"
    say: the program reads outside an array or variable
  - kind: heap
    match: "AddressSanitizer: (requested allocation size|allocator is out of memory|calloc parameters)"
    say: this line asks the heap for more memory than there is
  - kind: assertion
    match: "Assertion `(.*)' failed"
    say: the assertion `{1}` is false

# Only those that spoil a result. printf("%d", v.size()), for one, is wrong but works.
warnings:
  - kind: unset
    match: "warning: '([A-Za-z_][A-Za-z_0-9]*)' is used uninitialized"
    say: "`{1}` is used before it has been given a value"
  - kind: format
    match: "warning: format '(%[^']*)' expects argument of type '[^']*\\*'( \\{[^}]*\\})?, but argument [0-9]+ has type '([^'*]*)'"
    say: "{1} needs an address, but gets a value of the type {3}; is an & missing?"
  - kind: format
    match: "warning: format '(%[^']*)' expects argument of type '((unsigned )?int ?\\*?)', but argument [0-9]+ has type ('[^']*' \\{aka )?'(long long[^']*|double[^']*|float[^']*)'"
    say: "{1} is for the type {2}, but gets {5}"
  - kind: format
    match: "warning: format '(%[^']*)' expects argument of type '(long [a-z ]*int ?\\*?)', but argument [0-9]+ has type '(int ?\\*|double[^']*|float[^']*)'"
    say: "{1} is for the type {2}, but gets {3}"
  - kind: format
    match: "warning: format '(%[^']*)' expects argument of type '((float|double) ?\\*?)', but argument [0-9]+ has type ('[^']*' \\{aka )?'((long )*(int|double|float)[^']*)'"
    say: "{1} is for the type {2}, but gets {5}"
  - kind: format
    match: "warning: format '(%[^']*)' expects a matching"
    say: "{1} has no argument to go with it"

doubts:
  - kind: unset
    match: "warning: '([A-Za-z_][A-Za-z_0-9]*)' may be used uninitialized"
    say: "`{1}` may be used here before it has been given a value, and the output changes from one build to another"
  # The warning itself may point into a library.
  - kind: unset
    match: "note: '([A-Za-z_][A-Za-z_0-9]*)' was declared here"
    say: "`{1}` gets no value here and may be used before it has one, and the output changes from one build to another"
  - kind: missing_return
    match: "warning: control reaches end of non-void function"
    say: this function can reach its end without returning a value, and the output changes from one build to another

compile_errors:
  - kind: language
    match: "fatal error: (bits/stdc..\\.h|iostream|vector|algorithm|string|cstdio|cmath): No such file"
    say: <{1}> is a header of C++, but this was submitted as C
  - kind: import
    match: "fatal error: (.*): No such file or directory"
    say: the header {1} is neither installed here nor among the submitted files
