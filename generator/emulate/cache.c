#include "emulate/cache.h"

#include <inttypes.h>
#include <string.h>

#include "base/disk.h"
#include "base/map.h"
#include "base/scratch.h"

static const char *hash_of(const char *text)
{
    return format("%016" PRIx64, hash_bytes(text, strlen(text)));
}

const char *cache_key(Strings ingredients)
{
    Buffer hashes = {0};
    EACH (String, ingredient, ingredients)
        buffer_text(&hashes, hash_of(*ingredient));
    return hash_of(buffer_string(&hashes));
}

static const char *key_path(const char *path)
{
    return format("%s.key", path);
}

bool cache_has(const char *path, const char *key)
{
    if (disk_kind(path) != KIND_MISSING && equal(disk_head(key_path(path)), key))
        return true;
    scratch_remove(key_path(path));
    scratch_remove(path);
    return false;
}

void cache_keep(const char *path, const char *key)
{
    scratch_write(key_path(path), buffer_of(key));
}
