# The grader's defaults. A config.yaml of your own needs only the keys that it changes.
# docs/configuration.md describes each key. Paths are relative to the file that names them.

data: auto              # data/ in a checkout; ~/.local/share/grader in an installed copy
problems: [bundled]     # and any folders; problems/ in the data folder is always read first
workers: auto           # one for each core
isolation: auto         # or both, namespaces, landlock
search_time: 2 s        # for the smallest failing input; 0 s turns the search off
build_cache: 1 GiB

limits:
  source: 256 KiB
  output: 64 MiB
  standard_error: 64 KiB  # the rest is dropped
  wall_time_factor: 3     # times the CPU limit
  threads: 64
  compile: { time: 20 s, memory: 2 GiB, files: 128 MiB }
  helpers: { time: 60 s, memory: 2 GiB, output: 512 MiB }  # generators, validators, checkers
  archive: { size: 4 GiB, files: 50000 }                   # unpacked

server:
  listen: 127.0.0.1:8080
  public_url: ""          # the https:// address of a reverse proxy, if there is one
  registration: false
  unfinished_submissions: 100  # for one user
  requests_per_second: 200     # for one user
  request_time: 30 s

# docs/languages.md describes these keys and the {placeholders}.
languages:
  c:
    name: C17
    extensions: [.c]
    package: gcc
    version: "{prefix}/bin/gcc --version"
    compile: "{prefix}/bin/gcc -std=gnu17 -O2 -DONLINE_JUDGE -static -s -pipe -fmax-errors=5
      {linker} -o program {sources} -lm"
    linkers: &linkers
      - { program: /usr/bin/mold, flags: "-fuse-ld=mold -Wl,--no-fork,--no-threads" }
      - { program: /usr/bin/ld.gold, flags: -fuse-ld=gold }
    run: ./program
    exception: Assertion .* failed
    self_test: &c_test |
      #include <stdio.h>
      int main() { int n; if (scanf("%d", &n) == 1) printf("%d\n", n + 1); }
  cpp:
    name: C++20
    extensions: &cpp_extensions [.cpp, .cc, .cxx, .c++]
    package: g++
    version: "{prefix}/bin/g++ --version"
    compile: "{prefix}/bin/g++ -std=gnu++20 -O2 -DONLINE_JUDGE -static -s -pipe -fmax-errors=5
      {linker} -o program {sources}"
    linkers: *linkers
    precompiled_header: bits/stdc++.h
    run: ./program
    exception: &cpp_exception "Assertion .* failed|throwing an instance of .*(\n +what.*)?"
    out_of_memory: [bad_alloc]
    self_test: *c_test
  cpp17:
    name: C++17
    extensions: *cpp_extensions
    package: g++
    version: "{prefix}/bin/g++ --version"
    compile: "{prefix}/bin/g++ -std=gnu++17 -O2 -DONLINE_JUDGE -static -s -pipe -fmax-errors=5
      {linker} -o program {sources}"
    linkers: *linkers
    precompiled_header: bits/stdc++.h
    run: ./program
    exception: *cpp_exception
    out_of_memory: [bad_alloc]
    self_test: *c_test
  python3:
    name: Python 3
    extensions: [.py, .py3]
    package: python3
    version: "{prefix}/bin/python3 --version"
    # Checks every file, and keeps the first, which is the main one, compiled.
    compile:
      - "{prefix}/bin/python3"
      - -ISc
      - &python_check
        |
        import marshal, sys
        sys.tracebacklimit = 0
        for name in sys.argv[:0:-1]:
            code = compile(open(name, encoding="utf-8").read(), name, "exec")
        with open("program", "wb") as kept:
            marshal.dump(code, kept)
      - "{sources}"
    # Without the site module Python starts much sooner, but lacks exit() and quit().
    run:
      - "{prefix}/bin/python3"
      - -BSc
      - &python_start
        |
        import builtins, marshal, sys
        builtins.exit = builtins.quit = sys.exit
        del sys.argv[0]
        __file__ = sys.argv[0]
        sys.path[0] = __file__.rpartition("/")[0]
        with open("program", "rb") as kept:
            code = marshal.loads(kept.read())
        del builtins, marshal, sys, kept
        exec(globals().pop("code"))
      - "{main}"
    environment: PYTHONUTF8=1 PYTHONCOERCECLOCALE=0 PYTHONHASHSEED=0
    exception: &python_exception "^  File .*\n(  .*\n)*([^ ].*)$"
    out_of_memory: [MemoryError]
    self_test: print(int(input()) + 1)
  pypy3:
    name: PyPy 3
    extensions: [.py, .py3]
    package: pypy3
    version: "{prefix}/bin/pypy3 --version"
    compile: ["{prefix}/bin/pypy3", -ISc, *python_check, "{sources}"]
    run: ["{prefix}/bin/pypy3", -BSc, *python_start, "{main}"]
    environment: LC_ALL=C.UTF-8 PYTHONHASHSEED=0 PYPY_GC_NURSERY=4MB PYPY_GC_MAX_DELTA=32MB
    exception: *python_exception
    out_of_memory: [MemoryError]
    self_test: print(int(input()) + 1)
  java:
    name: Java
    extensions: [.java]
    package: default-jdk-headless
    version: "{prefix}/bin/javac -J-XX:+UseSerialGC -J-XX:-UsePerfData -version"
    compile: "{prefix}/bin/javac -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1
      -J-Xss64m -J-Xmx{heap_mib}m -encoding UTF-8 -proc:none -Xmaxerrs 5 -XDstringConcat=inline
      -d . {sources}"
    entry: class
    # A heap that starts small is collected before garbage can pass the memory limit.
    run: "{prefix}/bin/java -XX:+UseSerialGC -XX:-UsePerfData -XX:+DisableAttachMechanism
      -XX:ActiveProcessorCount=2 -Xms16m -Xmn8m -Xmx{memory_mib}m -Xss{stack_kib}k
      -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -cp . {main}"
    environment: LC_ALL=C.UTF-8
    readable: [/etc/java*]
    exception: "^(Exception in thread \"[^\"]*\"|Caused by:) (.*)$"
    out_of_memory: [OutOfMemoryError]
    self_test: |
      class Next { public static void main(String[] arguments) {
        System.out.println(new java.util.Scanner(System.in).nextInt() + 1); } }
  rust:
    name: Rust
    extensions: [.rs]
    package: rustc
    version: "{prefix}/bin/rustc --version"
    compile: "{prefix}/bin/rustc --edition 2021 -O --cfg ONLINE_JUDGE --crate-name solution
      -C target-feature=+crt-static -C strip=symbols -o program {main}"
    run: ./program
    exception: "panicked at .*(:\n.*)?|memory allocation of .* failed"
    out_of_memory: [memory allocation of]
    self_test: |
      fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();
        println!("{}", line.parse::<i32>().unwrap() + 1); }
  go:
    name: Go
    extensions: [.go]
    package: golang-go
    version: "{prefix}/bin/go version"
    compile: "{prefix}/bin/go build -ldflags=-s -o program {main_folder_sources}"
    run: ./program
    environment: GOCACHE={folder}/.tmp/cache GOPATH={folder}/.tmp/go GO111MODULE=auto GOPROXY=off
      GOTOOLCHAIN=local GOFLAGS=-buildvcs=false CGO_ENABLED=0 GOMAXPROCS=2 GOMEMLIMIT={heap_mib}MiB
    exception: "^(panic|fatal error): .*"
    out_of_memory: [out of memory, cannot allocate memory]
    self_test: |
      package main
      import "fmt"
      func main() { var n int; fmt.Scan(&n); fmt.Println(n + 1) }
  javascript:
    name: JavaScript
    extensions: [.js, .mjs, .cjs]
    package: nodejs
    version: "{prefix}/bin/node --version"
    compile: "{prefix}/bin/node --check {each_source}"
    run: "{prefix}/bin/node --max-old-space-size={heap_mib} --max-semi-space-size=8
      --stack-size={stack_kib} --v8-pool-size=1 {main}"
    environment: OPENSSL_CONF=/dev/null
    exception: "^([A-Za-z]*Error|FATAL ERROR)( \\[.*\\])?: .*"
    out_of_memory: [out of memory, allocation failed]
    self_test: console.log(Number(require("fs").readFileSync(0, "utf8")) + 1)
