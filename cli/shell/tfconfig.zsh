#compdef tfconfig
# Completion for zsh. tfconfig works out the candidates: see cli/complete.h.

local line paths result=1
local -a parts whole unfinished
for line in ${(f)"$(${~words[1]} __complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"}; do
  parts=("${(@ps:\t:)line}")
  case $parts[1] in
    :file | :folder) paths=$line ;;
    *=) unfinished+=("${parts[1]//:/\\:}${parts[2]:+:$parts[2]}") ;;
    *) whole+=("${parts[1]//:/\\:}${parts[2]:+:$parts[2]}") ;;
  esac
done

_describe tfconfig whole -- unfinished -S '' && result=0
if [[ -n $paths ]]; then
  compset -P '--[^=]#='
  if [[ $paths == :folder ]]; then _files -/ && result=0; else _files && result=0; fi
fi
return result
