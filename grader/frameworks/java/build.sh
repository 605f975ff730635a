#!/usr/bin/env bash
# Builds and starts JUnit's tests, in the sandbox. docs/extending.md describes the steps.
#   build.sh JAVAC check|prepare
#   build.sh JAVAC tests KIT SOURCE...
#   build.sh JAVAC run KIT PROGRAM TESTS JAVA_FLAG...
set -eu
tools=${1%/*} step=$2
shift 2

jars=
for name in junit-jupiter-{api,engine,params} junit-platform-{commons,engine,launcher} \
  junit-vintage-engine junit4 opentest4j apiguardian-api univocity-parsers hamcrest assertj-core \
  byte-buddy; do
  [[ ! -e /usr/share/java/$name.jar ]] || jars+=/usr/share/java/$name.jar:
done
jvm=(-XX:+UseSerialGC -XX:-UsePerfData -XX:+DisableAttachMechanism -XX:ActiveProcessorCount=2
  -Xlog:disable)
javac=("$tools/javac" "${jvm[@]/#/-J}" -J-XX:TieredStopAtLevel=1 -J-Xss64m -J-Xmx1g -encoding UTF-8
  -proc:none -implicit:none -nowarn -parameters -XDstringConcat=inline)

case $step in
  check) exec "${javac[@]}" -cp "$jars" -d driver "${0%/*}"/*.java ;;
  prepare)
    # The archives hold the classes of javac and of JUnit, parsed and verified.
    "${javac[@]}" -J-XX:ArchiveClassesAtExit=javac.jsa -cp "$jars" -d driver "${0%/*}"/*.java
    "$tools/java" "${jvm[@]}" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList=.tmp/all \
      -cp "${jars}driver" grader.Rehearsal
    grep -v 'grader/' .tmp/all >.tmp/classes
    "$tools/java" "${jvm[@]}" -Xmx256m -Xshare:dump -XX:SharedClassListFile=.tmp/classes \
      -XX:SharedArchiveFile=junit.jsa -cp "${jars%:}" >/dev/null
    ;;
  tests)
    exec "${javac[@]}" "-J-XX:SharedArchiveFile=$1/javac.jsa" -J-XX:CompileThresholdScaling=4 \
      -cp "$jars$1/driver" -d program "${@:2}"
    ;;
  run)
    # The framework comes first, so that no class of the solution can stand in for one of its own.
    # Java has no way to open a descriptor, so the plan and the events take the standard ones.
    exec "$tools/java" "${jvm[@]}" "-XX:SharedArchiveFile=$1/junit.jsa" "${@:4}" -ea \
      -Djava.io.tmpdir=. -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true \
      -cp "$jars$1/driver:$2:$3/src/test/resources:$3/src/main/resources:$3" \
      grader.Driver "$2" "$3" <&101 >&100 101<&- 100>&-
    ;;
esac
