// The time and the peak memory that loading a model takes, to be compared across sizes.
#include "glb.h"
#include "runs.h"

#include <cadre/model.h>

#include <sys/stat.h>
#include <unistd.h>

void run_load(const bench_job *job) {
    cadre_context *context = create_context(job);
    report_text(job, "adapter", cadre_context_adapter(context).name);
    const char *path = job->options->model;
    glb_path generated;
    if (!path) {
        if (job->count > 4000) quit(2, "a GLB file holds at most 4 GiB, and COUNT is in MiB");
        generated = glb_write_parts(job->count, 128, 100); // A part is about 1 MiB.
        path = generated.text;
    }
    struct stat facts = {};
    stat(path, &facts);
    const double mebibytes = (double)facts.st_size / MEBIBYTE;

    const double resident = resident_bytes(), start = now_ms();
    cadre_model_file *file = cadre_model_file_load(path, nullptr);
    const double read_ms = now_ms() - start;
    if (!job->options->model) unlink(path);
    cadre_model *model = made(cadre_model_create(context, made(file)));
    const double cpu_ms = now_ms() - start;
    check(cadre_context_wait(context));
    const double load_ms = now_ms() - start;
    const double peak = (peak_resident_bytes() - resident) / MEBIBYTE;

    report_number(job, "file_mib", mebibytes);
    report_count(job, "triangles", cadre_model_get_info(model)->triangle_count);
    report_number(job, "read_ms", read_ms);
    report_number(job, "cpu_ms", cpu_ms);
    report_number(job, "frame_ms", load_ms);
    report_number(job, "ms_per_file_mib", load_ms / mebibytes);
    report_number(job, "peak_growth_mib", peak);
    report_number(job, "peak_mib_per_file_mib", peak / mebibytes);
    cadre_model_file_release(file);
    cadre_model_release(model);
    cadre_context_release(context);
}
