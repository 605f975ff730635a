order: 40
name: Python 3
extensions: [.py, .py3]
package: python3
startup: 30 ms
variables: { interpreter: python3, site: S }
version: "{prefix}/bin/{interpreter} --version"
# Checks every file, and keeps the first, which is the main one, compiled.
compile:
  - "{prefix}/bin/{interpreter}"
  - -Xint_max_str_digits=0
  - -ISc
  - |
    import marshal, sys
    sys.tracebacklimit = 0
    for name in sys.argv[:0:-1]:
        code = compile(open(name, encoding="utf-8").read(), name, "exec")
    with open("program", "wb") as kept:
        marshal.dump(code, kept)
  - "{sources}"
# Without the site module Python starts much sooner, but lacks exit() and quit().
run:
  - "{prefix}/bin/{interpreter}"
  - -B{site}c
  - |
    import builtins, marshal, sys
    builtins.exit = builtins.quit = sys.exit
    del sys.argv[0]
    __file__ = sys.argv[0]
    sys.path[0] = __file__.rpartition("/")[0]
    if sys.path[0]:
        __package__ = sys.path[0].replace("/", ".")
        sys.path += ["", *(__file__[:end] for end, c in enumerate(__file__) if c == "/")]
    with open("program", "rb") as kept:
        code = marshal.loads(kept.read())
    # A traceback starts at the solution's first frame, not at this one.
    sys.excepthook = lambda kind, error, trace, show=sys.excepthook: show(
        kind, error.with_traceback(trace and trace.tb_next), trace and trace.tb_next)
    del builtins, marshal, sys, kept
    exec(globals().pop("code"))
  - "{main}"
environment: PYTHONUTF8=1 PYTHONCOERCECLOCALE=0 PYTHONHASHSEED=0 PYTHONINTMAXSTRDIGITS=0
exception: "^  File .*\n(  .*\n)*([^ ].*)$"
out_of_memory: [MemoryError]
sources:
  main: [main, __main__]
  not_main: [__init__]
  imports: [import, from]
  leftovers: [__pycache__]
  comments: '^ *#.*'
  # A statement at the left margin that does more than define a name.
  starts: '^((if|for|while|with|try)\>|[[:alpha:]_([*][^ ]*\(|[[:alpha:]_*][[:alnum:]_., *]*=.*\(|(import|from) .*;)'
  tests: '^(import|from) +(unittest|pytest)\>'
  package: '^[[:blank:]]*from +\.'
compile_errors: { files: File too large }
self_test: print(int(input()) + 1)
diagnosis: diagnosis/python.yaml
profiles:
  traced: { run: "{prefix}/bin/{interpreter} -B{site} {tracers}/tracer.py {main}" }
  switched: { run: "{prefix}/bin/{interpreter} -B{site} {tracers}/switch.py {main}" }
