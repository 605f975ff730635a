// What the drivers for C and C++ tell the judge. docs/extending.md gives the format.
#ifndef GRADER_REPORT_H
#define GRADER_REPORT_H

#ifdef __cplusplus
extern "C" {
#endif

// A test's `key` is any text that tells it from the others.
int grader_is_listing(void);
void grader_list(const char* key, const char* file, int line, const char* suite, const char* name);
int grader_wants(const char* key);
void grader_start(const char* key);
// The first of these in a test counts. `status` is "failed", "error" or "skipped".
void grader_note(const char* status, const char* message, const char* file, int line);
// Takes back the note, for a test that is meant to fail.
void grader_forgive(void);
void grader_end(void);
__attribute__((noreturn)) void grader_done(void);

// Stands for the body of a test that does not compile with this solution.
__attribute__((noreturn)) void grader_missing(const char* message);

// Each driver defines it. It is called in the place of main.
int grader_run(void);

#ifdef __cplusplus
}
#endif

#endif
