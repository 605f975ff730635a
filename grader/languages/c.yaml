extends: _c_family
order: 10
name: C17
extensions: [.c]
package: gcc
version: "{prefix}/bin/gcc --version"
compile: "{prefix}/bin/gcc -std=gnu17 -O2 -DONLINE_JUDGE -static -s -pipe -fmax-errors=5
  {linker} -o program {sources} -lm"
# A second thread shortens a link by a third, for no more CPU time.
linkers:
  - { program: /usr/bin/mold, flags: "-fuse-ld=mold -Wl,--no-fork,--thread-count=2,--build-id=none" }
  - { program: /usr/bin/ld.gold, flags: -fuse-ld=gold }
run: ./program
sources:
  comments: '//.*|/\*([^*]|[[:space:]]|\*+([^*/]|[[:space:]]))*(\*+/)?|"([^"\\]|\\.)*"?|''([^''\\]|\\.)'''
  starts: '(^|\<(int|void|auto|signed|int32_t)[[:space:]]+)main[[:space:]]*\('
  tests: '^ *# *include *[<"].*\<(gtest|catch2?|doctest|unity|criterion|CUnit|cmocka)\>'
  header_flags: -iquote ./{headers} -idirafter {forwarded}/{headers}
exception: Assertion .* failed
self_test: |
  #include <stdio.h>
  int main() { int n; if (scanf("%d", &n) == 1) printf("%d\n", n + 1); }
diagnosis: [diagnosis/c.yaml, diagnosis/native.yaml]
variables: { compiler: gcc, standard: gnu17 }
profiles:
  checked:
    compile: "{prefix}/bin/{compiler} -std={standard} -O0 -g1 -DONLINE_JUDGE -D_GLIBCXX_ASSERTIONS
      -fsanitize=address,bounds,null,return,signed-integer-overflow,integer-divide-by-zero,shift-exponent,vla-bound
      -fno-sanitize-recover=all -fno-sanitize-address-use-after-scope -ftrivial-auto-var-init=pattern
      -fstack-clash-protection -Wuninitialized -Wformat -fno-pie -no-pie -pipe {linker}
      -Xlinker {tracers}/native.o -o program {sources} -lm"
  # For `check_memory`.
  memory:
    compile: "{prefix}/bin/{compiler} -std={standard} -O0 -g1 -DONLINE_JUDGE -D_GLIBCXX_ASSERTIONS
      -fsanitize=address -fno-pie -no-pie -pipe {linker} -Xlinker {tracers}/memory.o -o program
      {sources} -lm"
  traced:
    compile: "{prefix}/bin/{compiler} -std={standard} -O2 -g1 -DONLINE_JUDGE
      -fno-optimize-sibling-calls -fstack-clash-protection
      -pipe {linker} -Xlinker {tracers}/native.o -o program {sources} -lm"
  # With more optimisation than this, a warning names where an unset value ends up, not its first use.
  warned:
    compile: "{prefix}/bin/{compiler} -std={standard} -O1 -fno-tree-ch -DONLINE_JUDGE
      -Wmaybe-uninitialized -Wreturn-type -pipe {linker} -o program {sources} -lm"
  # An edit that calls a function which is not there must not fail the whole build. GCC 14 takes
  # that and some conversions for errors, in spite of -w.
  switched:
    compile: "{prefix}/bin/{compiler} -std={standard} -O0 -DONLINE_JUDGE -w -static -s
      -Wno-implicit-function-declaration -Wno-int-conversion -Wno-incompatible-pointer-types
      -ftrivial-auto-var-init=pattern -fno-diagnostics-show-caret -fno-asynchronous-unwind-tables
      -pipe {linker} -Wl,--unresolved-symbols=ignore-all -Xlinker {tracers}/switch.o
      -o program {sources} -lm"
