#!/bin/sed -Enf
# Takes gcc's options, one a line, and prints those that nvcc needs, quoted for a shell.
/^-(D|U|I|isystem|include)$/ {
    N
    s/\n//
}
s/^-Wp,(-[DU][^,]*)$/\1/
/^-(D|U|I|isystem|include)/ {
    # nvcc parts a value at its commas, and then hands it to a shell.
    s/[\\$`]/\\&/g
    s/[\\,"]/\\&/g
    s/[^[:alnum:]_=./-]/\\&/g
    s/^-(isystem|include)/& /
    p
}
