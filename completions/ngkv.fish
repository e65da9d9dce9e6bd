# ngkv's completion for fish. In ~/.config/fish/config.fish: ngkv completion fish | source
# ngkv prints the kind of answer, then the offers. Nothing is evaluated here.
function __ngkv_ask
    set -l before (commandline -cp | string collect)
    set -l line (commandline -p | string collect)
    command -q ngkv; and set -g __ngkv_answer (command ngkv __complete fish "$before" "$line" 2>/dev/null </dev/null)
    test "$__ngkv_answer[1]" != files
end
complete -c ngkv -e
complete -c ngkv -n __ngkv_ask -f -a '$__ngkv_answer[2..-1]'
