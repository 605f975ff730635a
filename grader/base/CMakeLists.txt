grader_library(base USES fmt::fmt Threads::Threads PRIVATE lib::sodium lib::uchardet lib::utf8proc)
