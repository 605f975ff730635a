find_package(LibXml2 REQUIRED)
pkg_check_modules(MD4C REQUIRED IMPORTED_TARGET GLOBAL md4c-html)
find_path(GRADER_KATEX_DIR katex.min.js PATHS /usr/share/javascript/katex
          DOC "The folder of KaTeX, which the daemon serves" REQUIRED)
find_path(GRADER_CODEMIRROR_DIR lib/codemirror.js PATHS /usr/share/javascript/codemirror
          DOC "The folder of CodeMirror 5, which the daemon serves" REQUIRED)

grader_library(web FOLDERS admin api auth campus contests courses http judge0 pages people problems review
                       submissions
               USES grader_actions
               PRIVATE Boost::headers LibXml2::LibXml2 PkgConfig::MD4C)
target_compile_definitions(grader_web PRIVATE GRADER_KATEX_DIR="${GRADER_KATEX_DIR}"
                           GRADER_CODEMIRROR_DIR="${GRADER_CODEMIRROR_DIR}")
# Beast is slow to compile, and these files seldom change.
grader_separate_unit(grader_web http/connection.cpp http/server.cpp)
grader_share(site)
