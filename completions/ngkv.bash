# ngkv's completion for bash 3.2 and later. In ~/.bashrc: eval "$(ngkv completion bash)"
# ngkv prints the kind of answer, then the offers, already quoted. Nothing is evaluated here.
_ngkv() {
  local kind offer
  COMPREPLY=()
  {
    read -r kind
    while IFS= read -r offer; do COMPREPLY+=("$offer"); done
  } < <(command ngkv __complete bash "${COMP_LINE:0:COMP_POINT}" "$COMP_LINE" ${2+"$2"} 2>/dev/null </dev/null)
  # bash 3.2 has no compopt, and so offers files whenever there is nothing else.
  if [[ $kind == files ]]; then compopt +o nospace; else compopt +o default; fi 2>/dev/null
  return 0
}
complete -o default -o nospace -F _ngkv ngkv
