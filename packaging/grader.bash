# shellcheck shell=bash
# Completion for grader. Commands and options come from its --help, so they are never out of date.

_grader_options() {
  "$@" --help 2>/dev/null | sed -n '/^Options:$/,/^$/s/^  \(--[-a-z]\+\).*/\1/p'
  echo --json --data --config --help
}

# The program's own help has several commands on a line; a group's has one, with its summary.
_grader_commands() {
  "$@" --help 2>/dev/null |
    sed -n -e '/^Commands (.*:$/,/^$/s/^ \+\(.*:\)\?//p' -e '/^Commands:$/,/^$/s/^  \([-a-z]\+\).*/\1/p'
}

_grader() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local grader=("${COMP_WORDS[0]}") words=() choices="" i
  for ((i = 1; i < COMP_CWORD; i++)); do
    case ${COMP_WORDS[i]} in
      --config | --data) grader+=("${COMP_WORDS[i]}" "${COMP_WORDS[++i]}") ;;
      -*) ;;
      *) words+=("${COMP_WORDS[i]}") ;;
    esac
  done
  case $previous:$current:${words[*]} in
    --config:* | --data:* | --out:* | --in:*) ;;
    --verdict:*) choices="AC WA TLE MLE OLE RTE CE JE" ;;
    *:-*) choices=$(_grader_options "${grader[@]}" "${words[@]}") ;;
    *: | *:user | *:platform | *:problem | *:contest | *:course | *:assignment | *:comment | *:regrade | *:suggestion) choices=$(_grader_commands "${grader[@]}" "${words[@]}") ;;
    --problem:* | *:submit | *:run | *:check | *:stress | *:failures | *:problems | *:problem\ * | *:export | *:generate* | *:verify*)
      choices=$("${grader[@]}" problems 2>/dev/null | sed '1d; s/ .*//')
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -o default -F _grader grader
