/* NVTX's marks and ranges, which do nothing, as on a GPU when no profiler is attached. */
#ifndef NVTX_VERSION
#define NVTX_VERSION 3

#include <stddef.h>
#include <stdint.h>

#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;

enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_UNICODE };

typedef struct {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t messageType;
    union {
        const char *ascii;
        const wchar_t *unicode;
    } message;
} nvtxEventAttributes_t;

#define GVGEN_NVTX(Text, mark, push, start)                                                        \
    static inline void mark(const Text *text)                                                      \
    {                                                                                              \
        (void)text;                                                                                \
    }                                                                                              \
    static inline int push(const Text *text)                                                       \
    {                                                                                              \
        (void)text;                                                                                \
        return NVTX_NO_PUSH_POP_TRACKING;                                                          \
    }                                                                                              \
    static inline nvtxRangeId_t start(const Text *text)                                            \
    {                                                                                              \
        (void)text;                                                                                \
        return 0;                                                                                  \
    }

GVGEN_NVTX(char, nvtxMarkA, nvtxRangePushA, nvtxRangeStartA)
GVGEN_NVTX(wchar_t, nvtxMarkW, nvtxRangePushW, nvtxRangeStartW)
GVGEN_NVTX(nvtxEventAttributes_t, nvtxMarkEx, nvtxRangePushEx, nvtxRangeStartEx)
#undef GVGEN_NVTX

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA

static inline int nvtxRangePop(void)
{
    return NVTX_NO_PUSH_POP_TRACKING;
}

static inline void nvtxRangeEnd(nvtxRangeId_t range)
{
    (void)range;
}

#endif
