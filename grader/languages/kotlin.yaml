order: 100
name: Kotlin
extensions: [.kt]
package: kotlin
startup: 300 ms
variables:
  java: /usr/bin/java
  # Where JetBrains' archive and Debian's package keep it. The first that exists counts.
  library: "{prefix}/lib/kotlin-stdlib.jar:{prefix}/share/kotlin/kotlinc/lib/kotlin-stdlib.jar"
version: "{prefix}/bin/kotlinc -version"
compile: "{prefix}/bin/kotlinc -Djava.io.tmpdir=.tmp -nowarn -no-reflect -d . {sources}"
entry: class
main_class: MainKt
run: "{java} -XX:+UseSerialGC -XX:-UsePerfData -XX:+DisableAttachMechanism
  -XX:ActiveProcessorCount=2 -Xms16m -Xmn8m -Xmx{memory_mib}m -Xss{stack_kib}k
  -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -cp {library}:. {main}"
# kotlinc is a script, which reads the last two.
environment:
  - LC_ALL=C.UTF-8
  - JAVACMD={java}
  - JAVA_OPTS=-XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:-PrintWarnings -Xss64m
    -Xmx{heap_mib}m
readable: [/etc/java*]
exception: "^(Exception in thread \"[^\"]*\"|Caused by:) (.*)$"
out_of_memory: [OutOfMemoryError]
compile_errors:
  source: ":[0-9]+: error: "
  memory: "^(exception: )?java.lang.OutOfMemoryError"
  files: File too large
sources:
  comments: '//.*|/\*([^*]|[[:space:]]|\*+([^*/]|[[:space:]]))*(\*+/)?|"([^"\\]|\\.)*"?|''([^''\\]|\\.)'''
  starts: '\<fun +main *\('
  tests: '^import +(org\.junit|kotlin\.test)\.'
self_test: fun main() = println(readLine()!!.trim().toInt() + 1)
diagnosis: [diagnosis/kotlin.yaml, diagnosis/java.yaml]
