/* What C++ leaves undefined, and in which a GPU and a CPU differ. The handlers of -fsanitize cannot
 * change arithmetic's result, and a program may not use it, so those are notes. */
#include "runtime/core.h"

void __ubsan_handle_shift_out_of_bounds(void)
{
    if (core_in_kernel())
        report_note(CALLER, "a shift by the type's width or more gives another result here than on "
                            "a GPU, where every bit is shifted out");
}

void __ubsan_handle_float_cast_overflow(void)
{
    if (core_in_kernel())
        report_note(CALLER, "a float that does not fit its integer type gives another result here "
                            "than on a GPU. Clamp it first, or use __float2int_rz");
}

_Noreturn void __ubsan_handle_builtin_unreachable(void)
{
    report_unsupported(CALLER, "code that was said to be unreachable");
}
