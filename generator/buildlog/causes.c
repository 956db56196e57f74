#include "buildlog/causes.h"

Ini causes_table(void)
{
    static Ini table;
    if (!table.count)
        table = ini_embedded("generator/data/causes.ini");
    return table;
}

const char *cause_of(const char *kind)
{
    return ini_paragraph(causes_table(), kind, "cause");
}

const char *fix_of(const char *kind)
{
    return ini_paragraph(causes_table(), kind, "fix");
}
