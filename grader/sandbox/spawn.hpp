#pragma once

#include <string>

#include <sys/types.h>

namespace grader::sandbox {

/// Starts `program` in a session of its own, with every signal blocked, no environment, and no
/// descriptor but `socket`, which it finds as supervisor_socket. The caller must wait for it.
pid_t spawn_supervisor(const std::string& program, int socket);

}  // namespace grader::sandbox
