#include "doctor/list.h"

#include "project/list_faults.h"
#include "project/source_list.h"

void check_source_list(Exam *exam)
{
    const char *build = exam->project.build;
    if (!list_is_present(exam->root, build))
        return;
    SourceList list = source_list_load(build, exam->root);
    ListFaults faults =
        list_faults(exam->root, build, &list, project_skip_patterns(&exam->project));
    EACH (ListFault, fault, faults)
        exam_fail(exam, "Source list", fault->text, fault->kind, fault->text, fault->remedy);
    if (!faults.count)
        exam_tell(exam, "Source list", STATUS_OK, source_list_name(build));
}
