# Bash completion for compactprof and compactprof-convert.  Commands and options come from --help.
# SPDX-License-Identifier: GPL-3.0-or-later

# _compactprof_offer COMPGEN-OPTION...: offer what compgen finds for the current word.
_compactprof_offer () {
  mapfile -t COMPREPLY < <(compgen "$@" -- "$current")
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null || true
}

_compactprof () {
  local current=$2 previous=$3 command=("$1") word
  # Bash splits --option=value at the equals sign.
  if [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  elif [[ $current == = ]]; then
    current=
  fi
  COMPREPLY=()

  if [[ $1 != *-convert ]]; then
    if ((COMP_CWORD > 1)); then
      command+=("${COMP_WORDS[1]}")
    elif [[ $current != -* ]]; then
      _compactprof_offer -W "$("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')"
      return
    fi
  fi
  # After "run -- COMMAND", the words are that command's.
  for word in "${COMP_WORDS[@]:0:COMP_CWORD-1}"; do
    [[ $word != -- ]] || return 0
  done

  case ${command[1]-}:$previous:$current in
    order:-f:* | order:--format:*) _compactprof_offer -W 'lld gold mold script' ;;
    report:-f:* | report:--format:*) _compactprof_offer -W 'text lcov cobertura json html' ;;
    tests:-f:* | tests:--format:*) _compactprof_offer -W 'lines ctest gtest' ;;
    flags:--cc:* | run:--:*) _compactprof_offer -c ;;
    *:*:-*)
      _compactprof_offer -W "$("${command[@]}" --help 2>/dev/null |
        sed -n 's/^  \(-.,\|   \) \(--[a-z-]*=\?\).*/\2/p')"
      ;;
  esac
}

complete -o default -F _compactprof compactprof compactprof-convert
