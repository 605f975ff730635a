order: 110
name: "C#"
extensions: [.cs]
package: mono-mcs
startup: 100 ms
needs: "{prefix}/lib/mono/4.5/mcs.exe"
version: "{prefix}/bin/mono {prefix}/lib/mono/4.5/mcs.exe --version"
compile: "{prefix}/bin/mono {prefix}/lib/mono/4.5/mcs.exe -optimize+ -debug -unsafe
  -langversion:latest -codepage:utf8 -define:ONLINE_JUDGE -r:System.Numerics -out:program.exe
  {sources}"
run: "{prefix}/bin/mono --debug program.exe"
environment: LC_ALL=C.UTF-8 MONO_DISABLE_SHARED_AREA=1 MONO_DEBUG=no-gdb-backtrace
  MONO_GC_PARAMS=major=marksweep,soft-heap-limit={heap_mib}m
  LD_LIBRARY_PATH={tracers} LD_PRELOAD=mono_threads.so
readable: [/etc/mono]
exception: "FATAL UNHANDLED EXCEPTION: (.*)$"
out_of_memory: [OutOfMemoryException, StackOverflowException]
sources:
  comments: '//.*|/\*([^*]|[[:space:]]|\*+([^*/]|[[:space:]]))*(\*+/)?|"([^"\\]|\\.)*"?|''([^''\\]|\\.)'''
  starts: '\<(void|int|Task(<int>)?) +Main *\('
  tests: '^using +(NUnit|Xunit|Microsoft\.VisualStudio\.TestTools)\>'
self_test: |
  class Next { static void Main() {
    System.Console.WriteLine(int.Parse(System.Console.ReadLine()) + 1); } }
diagnosis: diagnosis/csharp.yaml
