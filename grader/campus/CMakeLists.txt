find_package(CURL REQUIRED)
# cjose is not looked for: the everyday program is configured and built before it is installed.
grader_library(campus USES grader_model PRIVATE cjose CURL::libcurl lib::sodium)
