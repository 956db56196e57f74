/* What a build's options mean to the host compiler, when that stands in for nvcc too. Options that
 * would undo the emulator's, or let the real toolkit in, are left out. See data/flags.ini. */
#ifndef GVGEN_HOST_FLAGS_H
#define GVGEN_HOST_FLAGS_H

#include "base/language.h"

/* Each option comes back as one word, with its value. `language` is that of the file. */
Strings host_flags_from_compiler(Strings words, Language language);
Strings host_flags_from_nvcc(Strings words);
/* What the link needs, of the options of any tool. */
Strings host_flags_for_link(Strings words);
/* For a word that one of those gave. */
bool host_flag_is_for_preprocessor(const char *flag);
bool is_toolkit_include_folder(const char *folder);

#endif
