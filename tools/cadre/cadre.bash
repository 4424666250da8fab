# Bash completion for cadre. The options and their values are read from --help.
# shellcheck shell=bash

# Adds the words of $1 that start with $2.
_cadre_words() {
    local word words
    read -rd '' -a words <<<"$1"
    for word in "${words[@]}"; do
        [[ $word == "$2"* ]] && COMPREPLY+=("$word")
    done
}

# Adds the folders that start with $1, and the files whose extension the expression $2 matches.
_cadre_paths() {
    local path
    compopt -o filenames 2>/dev/null
    while IFS= read -r path; do
        [[ -d ${path/#~\//$HOME/} || ${path,,} =~ \.($2)$ ]] && COMPREPLY+=("$path")
    done < <(compgen -f -- "$1")
}

# Adds what fits a form such as none|studio|FILE.hdr, in which capitals stand for the user's own.
_cadre_value() {
    local choice choices
    IFS='|' read -ra choices <<<"$1"
    for choice in "${choices[@]}"; do
        case $choice in
        DIR) _cadre_paths "$2" / ;;
        FILE.* | OUT.*) _cadre_paths "$2" "${choice#*.}" ;;
        [[:lower:]]*) _cadre_words "$choice" "$2" ;;
        esac
    done
}

_cadre() {
    local program=${1/#~\//$HOME/} current=$2 previous=$3 line names=
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _cadre_words 'view info render --help --version' "$current"
        return 0
    fi
    # Bash splits --option=value into three words.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $current == = ]] && current=

    local option='^  ((-[a-z]), )?(--[a-z-]+)( ([^ ]+))?'
    while IFS= read -r line; do
        [[ $line =~ $option ]] || continue
        local short=${BASH_REMATCH[2]} long=${BASH_REMATCH[3]} form=${BASH_REMATCH[5]}
        names+=" $short $long"
        if [[ $form && ($previous == "$long" || $previous == "$short") ]]; then
            _cadre_value "$form" "$current"
            return 0
        fi
    done < <("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)

    if [[ $current == -* ]]; then
        _cadre_words "$names" "$current"
    else
        _cadre_paths "$current" 'glb|gltf|obj|stl|ply'
    fi
    return 0
}

complete -F _cadre cadre
