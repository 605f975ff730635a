# shellcheck shell=sh
# Builds tests in C and C++, in the sandbox. docs/extending.md describes the steps.
#   build.sh FRAMEWORK COMPILER check|prepare
#   build.sh FRAMEWORK COMPILER solution|tests|helper KIT SOURCE
#   build.sh FRAMEWORK COMPILER link KIT FLAG_OR_OBJECT...
set -eu
framework=$1 compiler=$2 step=$3
shift 3
support=$(dirname "$0")
PATH=$(dirname "$compiler"):/usr/bin:/bin
export PATH

if [ "$framework" = unity ]; then
  language=c
  flags="-std=gnu17 -Werror=implicit-function-declaration"
else
  language=c++
  flags="-std=gnu++20 -w"
fi
flags="$flags -O0 -g1 -pipe -fno-pie -pthread -DONLINE_JUDGE -DEXERCISM_RUN_ALL_TESTS"

case $framework in
  googletest) libraries="-lgtest -lgmock" ;;
  catch2)
    libraries=-lCatch2WithMain
    [ ! -e /usr/include/catch2/catch_all.hpp ] || libraries="-lCatch2Main -lCatch2"
    ;;
  *) libraries= ;;
esac

# Compiles with every folder here searched for headers, as projects keep theirs anywhere.
compile() {
  find . -type d ! -name .tmp | sort | sed 's/[^A-Za-z0-9]/\\&/g; s/.*/-iquote & -idirafter &/' \
    >.tmp/folders
  # shellcheck disable=SC2086
  "$compiler" $flags @.tmp/folders "$@"
}

prepare() {
  mkdir kit
  cp "$support/report.h" kit/
  cp "$support/${framework}_prelude.h" kit/grader_framework.h
  # A copy of the framework that came with the problem takes the place of Debian's.
  own=$(find . -name catch.hpp -o -name catch_amalgamated.hpp -o -name doctest.h -o -name unity.h |
    sort | head -n 1)
  if [ -n "$own" ]; then
    cp "$(dirname "$own")"/*.h* kit/
    echo "#define GRADER_OWN_HEADER \"$(basename "$own")\"" |
      cat - "$support/${framework}_prelude.h" >kit/grader_framework.h
  fi
  "$compiler" -x c -O1 -fno-pie -c "$support/report.c" -o kit/report.o
  compile -x "$language-header" kit/grader_framework.h -o kit/grader_framework.h.gch
  compile -x "$language" -dM -E -DGRADER_ALL_MACROS kit/grader_framework.h |
    grep -E '^#define (INTERNAL_)?(ADD_FAILURE|ASSERT|CATCH|CHECK|DOCTEST|EXPECT|FAIL|GTEST|REQUIRE|RUN_TEST|TEST|UNITY_TEST)[A-Za-z0-9_]*\(' |
    sed 's/^#define \([A-Za-z0-9_]*\).*/#undef \1\n&/' >kit/grader_assertions.h
  case $framework in
    googletest) compile -iquote kit -c "$support/googletest.cpp" -o kit/driver.o ;;
    doctest) compile -iquote kit -DGRADER_DRIVER -c "$support/doctest.cpp" -o kit/driver.o ;;
    catch2)
      if [ -n "$own" ]; then
        libraries=
        compile -g0 -iquote kit -DCATCH_CONFIG_MAIN -c "$support/catch2.cpp" -o kit/driver.o
        find . -name catch_amalgamated.cpp | head -n 1 | while read -r source; do
          compile -g0 -c "$source" -o kit/framework.o
        done
      else
        compile -g0 -iquote kit -DCATCH_CONFIG_EXTERNAL_INTERFACES -c "$support/catch2.cpp" \
          -o kit/driver.o
      fi
      ;;
    unity)
      compile -iquote kit -c "$support/unity.c" -o kit/driver.o
      compile -include kit/grader_framework.h -c "$(dirname "$own")/unity.c" -o kit/framework.o
      ;;
  esac
  echo "$libraries" >kit/libraries
}

# Each file of Unity's tests is written as a program of its own, with or without a main.
unity_program() {
  echo "#include \"$1\""
  if ! grep -q '^[^/]*RUN_TEST *(' "$1"; then
    echo 'static int grader_main(void) {'
    sed -n 's/^\(static \)\{0,1\} *void  *\(test[A-Za-z0-9_]*\) *( *\(void\)\{0,1\} *)[^;]*\({.*\)\{0,1\}$/\2/p' "$1" |
      while read -r name; do echo "grader_run_test($name, \"$name\", \"$1\");"; done
    echo 'return 0; }'
    echo '#define main grader_main'
  fi
  for hook in setUp tearDown; do
    grep -q "void  *$hook *([^;]*\({.*\)\{0,1\}\$" "$1" || echo "void $hook(void) {}"
  done
  echo '__attribute__((constructor)) static void grader_add(void) {'
  echo '  grader_add_file((int (*)(int, char**))main, setUp, tearDown); }'
}

compile_tests() {
  kit=$1/kit source=$2
  if [ "$framework $step" = "unity tests" ]; then
    unity_program "$source" >grader_program.c
    source=grader_program.c
  fi
  if ! compile -iquote "$kit" -include "$kit/grader_framework.h" -ftrack-macro-expansion=0 \
    -fno-diagnostics-show-caret -x "$language" -c "$source" -o object.o 2>.tmp/log; then
    grep -E 'error: |required from here|out of memory|memory exhausted' .tmp/log | cut -c 1-400 >&2
    exit 1
  fi
  case "$framework $step" in
    "unity tests") objcopy -w -L main -L setUp -L tearDown -L 'test*' object.o ;;
    googletest*) objcopy --redefine-sym main=grader_teachers_main -W grader_teachers_main object.o ;;
    *) objcopy -L main object.o ;;
  esac
}

link_with() {
  # The whole of each library, so that a solution which defines a part of it is refused.
  # shellcheck disable=SC2046
  "$compiler" -no-pie -pthread -o program "$kit"/*.o -Wl,--whole-archive $(cat "$kit/libraries") \
    -Wl,--no-whole-archive -Wl,--wrap=main,--wrap=sigaction,--wrap=__cxa_throw "$@" -lm
}

# What nobody defines gets an address that cannot be read, by which report.c knows its name.
link() {
  kit=$1/kit
  shift
  link_with "$@" -Wl,--no-demangle 2>.tmp/log && return
  sed -n "s/.*undefined \(reference to .\|symbol: \)\([A-Za-z0-9_]*\).*/\2/p" .tmp/log |
    sort -u | head -n 4000 >.tmp/missing
  c++filt <.tmp/missing | sed 's/\[abi:cxx11\]//g; s/std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >/std::string/g' >.tmp/names
  {
    awk '{ printf "__asm__(\".globl %s\\n.set %s, %d\");\n", $0, $0, 1048576 + 256 * (NR - 1) }' \
      .tmp/missing
    echo 'const char* const grader_missing_names[] = {'
    sed 's/["\\]/\\&/g; s/.*/"&",/' .tmp/names
    echo '0};'
  } | "$compiler" -x c -fno-pie -c - -o .tmp/missing.o
  link_with "$@" .tmp/missing.o
  sed 's/$/ is missing: it is declared, but the solution does not define it/' .tmp/names
}

case $step in
  check)
    compile -x "$language" -E -DGRADER_ALL_MACROS "$support/${framework}_prelude.h" -o .tmp/text
    # shellcheck disable=SC2086
    echo 'int main(void) {}' | "$compiler" -x c - $libraries -o program
    ;;
  prepare) prepare ;;
  solution)
    compile -fmax-errors=5 -x "$language" -c "$2" -o object.o
    # Students keep a main for their own trials.
    objcopy -L main object.o
    ;;
  tests | helper) compile_tests "$@" ;;
  link) link "$@" ;;
esac
