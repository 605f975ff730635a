// A plugin for GCC, which is loaded only while headers are precompiled.
//
// GCC puts off instantiating the templates that a header's inline functions use until the end of
// the file, and writes a precompiled header before that. So every build would instantiate the same
// ones again. `#pragma grader instantiate` does it at once, as Clang's -fpch-instantiate-templates
// does.

#include <cstdlib>

// GCC's own, declared here so that the build needs no package of its headers. A compiler that lacks
// one of them refuses the plugin.
struct cpp_reader;
void c_register_pragma(const char* space, const char* name, void (*handler)(cpp_reader*));
void instantiate_pending_templates(int retries);

extern "C" {

// NOLINTNEXTLINE(readability-identifier-naming): GCC looks for this name.
int plugin_is_GPL_compatible;

/// `version` starts with a text such as "12.2.0". The tests compare the code that GCC 12 generates
/// with and without the plugin. GCC 14 crashes on such headers, so other versions ignore the
/// pragma.
int plugin_init(void* /*arguments*/, const char* const* version) {
  if (std::strtol(*version, nullptr, 10) != 12) return 0;
  c_register_pragma("grader", "instantiate", [](cpp_reader*) { instantiate_pending_templates(0); });
  return 0;
}
}
