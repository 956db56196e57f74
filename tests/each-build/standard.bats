#!/usr/bin/env bats
# Each build system's standard settings, where only a real build shows their meaning.
load ../helpers

@test "the GNU directory variables place each file, and the package files follow" {
    [[ $SYSTEM != autotools ]] || need_in_ci libtoolize
    project p --bare --kind=library
    printing src/tool.c 1
    gvgen add source src/tool.c
    case $SYSTEM in
    cmake) folders=(-DCMAKE_INSTALL_LIBDIR=arch/lib64 "-DCMAKE_INSTALL_BINDIR=$HOME/tools" -DCMAKE_INSTALL_INCLUDEDIR=headers) ;;
    make) folders=("exec_prefix=$HOME/usr/arch" "libdir=\$(exec_prefix)/lib64" "bindir=$HOME/tools" "includedir=$HOME/usr/headers") ;;
    autotools) folders=("--exec-prefix=\${prefix}/arch" "--libdir=\${exec_prefix}/lib64" "--bindir=$HOME/tools" "--includedir=$HOME/usr/headers") ;;
    esac
    build cuda=0 prefix="$HOME/usr" "${folders[@]}"

    put ~/tools/tool mine
    run ! target install
    says "tools/tool is yours"
    rm ~/tools/tool

    target install
    [ -x ~/tools/tool ]
    [ "$(cd ~/usr && echo *)" = "arch headers" ]
    read -ra flags < <(PKG_CONFIG_PATH=~/usr/arch/lib64/pkgconfig pkg-config --cflags --libs p)
    put ~/use.c '#include <p/device.h>' 'int main(void) { return !p_device_error(); }'
    cc ~/use.c "${flags[@]}" -o ~/use
    [[ $SYSTEM != cmake ]] || return 0
    target uninstall
    [ -z "$(find ~/usr ~/tools ! -type d)" ]
}

@test "a source that leaves the list leaves the library" {
    project p --bare
    put src/gone.c 'int gone(void) { return 1; }'
    enter_in_list source src/gone.c
    build cuda=0
    nm build/libp.a | grep -w gone
    sleep 1
    rm src/gone.c
    sed -i /gone.c/d sources.*
    target all
    run -0 nm build/libp.a
    never_says gone
}
