#include "model/catalog.h"

#include <string.h>

#include "base/embedded.h"

Ini layer_ini(const char *folder)
{
    return ini_embedded(format("templates/%s/template.ini", folder));
}

Strings layer_names(const char *group)
{
    Strings names = {0};
    const char *prefix = format("templates/%s/", group);
    for (const EmbeddedFile *each = embedded_files; each->path; each++) {
        if (starts_with(each->path, prefix)) {
            const char *name = each->path + strlen(prefix);
            push_unique(&names, substring(name, strcspn(name, "/")));
        }
    }
    return names;
}
