#!/usr/bin/env bats
# shellcheck disable=SC2016
load helpers

# Usage: template PATH TEXT [PATH TEXT]...
template() {
    while (($#)); do
        mkdir -p "$(dirname "team/$1")"
        printf '%b' "$2" >"team/$1"
        shift 2
    done
}

refused() {
    local status=$1 message=$2
    shift 2
    run "-$status" gvgen new p --template=team "$@"
    says "$message"
    [ ! -e p ]
    rm -rf team
}

@test "the example template works, and its variables can change" {
    run -2 gvgen new p --template="$ROOT/examples/team-template"
    says "--set team=VALUE. The team that owns"
    project p --template="$ROOT/examples/team-template" --set team=Imaging
    holds CONTRIBUTING.md "The Imaging team"
    holds .gitignore /slurm-
    holds .gitignore /local.mk
    [ -x scripts/before-push ]
    [ ! -e p.slurm ]
    gvgen update --set cluster=true
    holds p.slurm "srun build/p"
    holds CONTRIBUTING.md Imaging
    gvgen update --template=none
    [ ! -e CONTRIBUTING.md ]
    [ -e CHANGELOG.md ]
}

@test "files are dropped, written once, copied as they are, and entered in the list" {
    template template.ini '\xef\xbb\xbf[Files]\r\nDrop = .clangd\r\nonce = {{name}}.cfg\r\n' \
        '{{name}}.cfg' 1 logo.bin '\0{{x}}\xff' run.sh a src/extra.c 'int extra;\n'
    project p --template=team
    cmp logo.bin ../team/logo.bin
    [ ! -e .clangd ]
    holds sources.mk src/extra.c
    cd .. && template '{{name}}.cfg' 2 src/later.c 'int later;\n' && chmod +x team/run.sh && cd p
    gvgen update
    holds p.cfg 1
    holds sources.mk src/later.c
    [ -x run.sh ]
}

@test "values stay text, through gvgen.ini and back" {
    value=$' "a" {{name}} #; $(x)\n张 '
    template 'v.mustache' '{{V}}|{{v}}|{{name}}|{{^off}}no{{/off}}'
    project p --template=team --set "V=$value" --set v=2 --set name=mine --set off=false
    [ "$(cat v)" = "$value|2|mine|no" ]
    holds Makefile "NAME := p"
    gvgen update --check
}

@test "a git template follows its branch, stays at its tag, and is missed by name" {
    template a.txt 'one\n' run.sh x
    chmod +x team/run.sh
    (cd team && git init -qb main && git add . && git commit -qm 1 && git tag v1)
    first=$(git -C team rev-parse HEAD)
    gvgen new moving --template="file://$PWD/team"
    holds moving/gvgen.ini "commit = $first"
    [ -x moving/run.sh ]
    echo two >team/a.txt
    git -C team commit -qam 2
    gvgen new tagged --template=team#v1
    gvgen new pinned --template="file://$PWD/team#${first:0:8}"
    for name in moving tagged pinned; do (cd $name && gvgen update); done
    [ "$(cat {moving,tagged,pinned}/a.txt | xargs)" = "two one one" ]
    holds moving/gvgen.ini "commit = $(git -C team rev-parse HEAD)"
    run -1 gvgen new other --template=team#v9
    says "no branch, tag or commit 'v9'"
    mv team gone
    cd moving && run -1 gvgen update
    says "cannot fetch the template 'file://"
    cd ../tagged && run -1 gvgen update
    says "team' is missing"
    gvgen add module still_works
}

@test "a git template is fetched and pinned whichever hash it uses, and whichever is git's default" {
    for hashes in sha256:sha1 sha1:sha256; do
        mkdir "$HOME/${hashes%:*}" && cd "$HOME/${hashes%:*}"
        template a.txt.mustache 'one\n'
        (cd team && git init -q "--object-format=${hashes%:*}" && git add . && git commit -qm 1)
        first=$(git -C team rev-parse HEAD)
        export GIT_DEFAULT_HASH=${hashes#*:}
        git config --global init.defaultObjectFormat "$GIT_DEFAULT_HASH"
        gvgen new moving --template="file://$PWD/team"
        holds moving/gvgen.ini "commit = $first"
        gvgen new pinned --template="team#$first"
        gvgen new short --template="team#${first:0:8}"
        echo two >team/a.txt.mustache
        git -C team commit -qam 2
        unset GIT_DEFAULT_HASH
        (cd moving && gvgen add module at_its_commit)
        for name in moving pinned short; do (cd $name && gvgen update); done
        [ "$(cat {moving,pinned,short}/a.txt | xargs)" = "two one one" ]
        run -1 gvgen new other --template=team#v9
        says "no branch, tag or commit 'v9'"
    done
}

@test "errors give the file, line and a caret" {
    template a.mustache 'x\n  {{nmae}}\n'
    refused 1 $'team/a.mustache:2: unknown name \'nmae\'\n  |   {{nmae}}\n  |   ^\n  Did you mean \'name\''
    template template.ini '[variable x]\ndefualt = 1\n'
    refused 1 "template.ini:2: there is no key 'defualt'"
    template template.ini '[variable x]\nchoices = a b\n'
    refused 2 "Choose from: a, b" --set x=c
    template template.ini '[variable size]\ndefault = 1\n'
    refused 2 "Did you mean 'size'" --set szie=2
    run -2 gvgen new p --set a=b
    says "there is none"
}

@test "a template stays inside itself and the project, and runs nothing" {
    for path in ../x /tmp/x .git/config a/.GIT/x .gvgen/once gvgen.ini ''; do
        template '{{to}}' text
        refused 1 "cannot be written to" --set "to=$path"
    done
    template a.mustache '{{> ../../secret}}'
    refused 1 "there is no partial"
    template src text
    refused 1 "both a file and the folder"
    mkdir team && ln -s .. team/link
    (cd team && git init -qb main && git add . && git commit -qm 1)
    run -1 gvgen new p --template=team#main
    says "is a link"
    refused 1 "is a link"
    run -1 gvgen new p --template="ext::touch ran"
    [ ! -e ran ]
}

@test "a template beyond the limits is refused quickly, in little memory" {
    capped
    template a.mustache '{{>a}}' partials/a.mustache '{{>a}}'
    refused 1 "nest more than 64"
    template a.mustache '{{>p0}}' partials/p40.mustache '{{name.c}}'
    for n in {0..39}; do template "partials/p$n.mustache" "{{>p$((n + 1))}}{{>p$((n + 1))}}"; done
    refused 1 "steps"
    template "$(printf 'd/%.0s' {1..40})f" x
    refused 1 "more than 32 deep"
    mkdir team && truncate -s 1G team/huge
    refused 1 "larger than 16 MB"
    mkdir team && (cd team && seq 20001 | xargs touch)
    refused 1 "more than 20000 files"
}
