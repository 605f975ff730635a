// The system calls that sandboxed programs may make. This runs during the build, and writes the
// filters as C++ arrays for the supervisor.
//
// A call that is not listed fails with ENOSYS, the one error on which libraries fall back to an
// older call. That covers, among others: ptrace and process_vm_* (other processes); keyrings,
// System V and POSIX IPC, inotify and mincore (channels between runs); memfd_create (memory that
// the resident size misses); io_uring, clone3 and openat2 (arguments that a filter cannot see);
// setsid and setpgid (leaving the group that is killed); mount, chroot and unshare; and chown,
// truncate and extended attributes, which Landlock does not always cover.

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

#include <fcntl.h>
#include <linux/filter.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

namespace {

using Names = std::initializer_list<const char*>;

void require(bool done, const char* what) {
  if (done) return;
  std::fprintf(stderr, "cannot build the seccomp filter: %s\n", what);
  std::exit(EXIT_FAILURE);
}

/// Holds if the bits of an argument under `mask` are `value`.
scmp_arg_cmp bits(unsigned argument, std::uint64_t mask, std::uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

/// The kernel reads only the low half of an int.
scmp_arg_cmp equals(unsigned argument, std::uint64_t value) {
  return bits(argument, UINT32_MAX, value);
}

class Filter {
 public:
  Filter() {
    require(seccomp_attr_set(context_, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS) == 0 &&
                seccomp_attr_set(context_, SCMP_FLTATR_CTL_OPTIMIZE, 2) == 0,
            "attributes");
  }
  Filter(const Filter&) = delete;
  ~Filter() { seccomp_release(context_); }

  void add(std::uint32_t action, Names names, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    for (const char* name : names) {
      const int number = seccomp_syscall_resolve_name(name);
      require(number != __NR_SCMP_ERROR, name);
      if (number < 0) continue;  // Not on this architecture.
      const auto count = static_cast<unsigned>(conditions.size());
      require(seccomp_rule_add_array(context_, action, number, count, conditions.begin()) == 0,
              name);
    }
  }
  void allow(Names names) { add(SCMP_ACT_ALLOW, names); }
  void allow_if(const char* name, scmp_arg_cmp condition) {
    add(SCMP_ACT_ALLOW, {name}, {condition});
  }

  void print(std::FILE* out, const char* name) const {
    std::FILE* code = std::tmpfile();
    require(code != nullptr && seccomp_export_bpf(context_, fileno(code)) == 0, "export");
    std::rewind(code);
    std::fprintf(out, "constexpr sock_filter %s[] = {\n", name);
    for (sock_filter step{}; std::fread(&step, sizeof step, 1, code) == 1;) {
      std::fprintf(out, "    {%u, %u, %u, %uU},\n", step.code, step.jt, step.jf, step.k);
    }
    std::fprintf(out, "};\n");
    std::fclose(code);
  }

 private:
  scmp_filter_ctx context_ = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
};

constexpr std::uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
constexpr std::uint32_t pretend = SCMP_ACT_ERRNO(0);
constexpr std::uint32_t ask_supervisor = SCMP_ACT_NOTIFY;

constexpr std::uint64_t escaping_clone_flags = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS |
                                               CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID |
                                               CLONE_NEWNET | CLONE_PARENT;

void allow_own_state(Filter& filter) {
  filter.allow({"brk", "munmap", "mremap", "mprotect", "madvise", "msync", "membarrier"});
  // Shared anonymous memory and huge pages are not all in the resident size.
  filter.allow_if("mmap", bits(3, MAP_SHARED | MAP_HUGETLB, 0));
  filter.allow_if("mmap", bits(3, MAP_ANONYMOUS | MAP_HUGETLB, 0));
  filter.allow({"execve", "exit", "exit_group", "wait4", "waitid", "arch_prctl", "futex", "rseq",
                "set_robust_list", "set_tid_address", "sched_yield", "restart_syscall"});
  filter.allow({"rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "rt_sigpending", "rt_sigsuspend",
                "rt_sigtimedwait", "sigaltstack", "pause"});
  filter.allow({"clock_gettime", "clock_getres", "clock_nanosleep", "nanosleep", "gettimeofday",
                "time", "times", "alarm", "getitimer", "setitimer", "timer_create", "timer_settime",
                "timer_gettime", "timer_delete", "timerfd_create", "timerfd_settime"});
  filter.allow({"getpid",
                "gettid",
                "getppid",
                "getpgrp",
                "getuid",
                "geteuid",
                "getgid",
                "getegid",
                "getresuid",
                "getresgid",
                "getgroups",
                "getrusage",
                "getrlimit",
                "setrlimit",
                "getcpu",
                "getrandom",
                "sched_getaffinity",
                "sysinfo",
                "uname",
                "umask"});
  filter.allow_if("prlimit64", equals(0, 0));
  for (const int option : {PR_SET_NAME, PR_GET_NAME}) filter.allow_if("prctl", equals(0, option));
}

void allow_descriptors(Filter& filter) {
  filter.allow({"read",    "readv", "pread64",  "preadv",   "write",       "writev",   "pwrite64",
                "pwritev", "lseek", "sendfile", "close",    "close_range", "dup",      "dup2",
                "dup3",    "pipe",  "pipe2",    "eventfd2", "fsync",       "fdatasync"});
  filter.allow({"poll", "ppoll", "select", "pselect6", "epoll_create", "epoll_create1", "epoll_ctl",
                "epoll_wait", "epoll_pwait"});
  // Not F_SETOWN, which sends signals, nor F_SETPIPE_SZ, which hides memory.
  for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL}) {
    filter.allow_if("fcntl", equals(1, command));
  }
  for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    filter.allow_if("ioctl", equals(1, request));
  }
  // A real lock would be a channel to other runs, and could hold up the grader.
  filter.add(pretend, {"flock", "fadvise64"});
  for (const int command : {F_SETLK, F_SETLKW})
    filter.add(pretend, {"fcntl"}, {equals(1, command)});
  // Java and Rust need a pair of sockets. A datagram pair could also send to a named socket.
  for (const int type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    filter.add(SCMP_ACT_ALLOW, {"socketpair"}, {equals(0, AF_UNIX), bits(1, 0xf, type)});
  }
  filter.allow({"recvfrom"});
  filter.add(refuse, {"socket"});
}

void allow_opening(Filter& filter, const char* name, unsigned flags) {
  // Before its third version, Landlock lets O_RDONLY | O_TRUNC empty a file.
  filter.allow_if(name, bits(flags, O_TRUNC, 0));
  filter.allow_if(name, bits(flags, O_ACCMODE, O_WRONLY));
  filter.allow_if(name, bits(flags, O_ACCMODE, O_RDWR));
}

/// Which files these reach is up to Landlock and the mounts.
void allow_paths(Filter& filter) {
  allow_opening(filter, "open", 1);
  allow_opening(filter, "openat", 2);
  filter.allow({"creat", "stat", "lstat", "fstat", "newfstatat", "statx", "statfs", "fstatfs",
                "access", "faccessat", "faccessat2", "readlink", "readlinkat", "getdents64",
                "getcwd", "chdir", "fchdir"});
}

void add_program_rules(Filter& filter) {
  // A parent that CLONE_VFORK suspends would look as if the host kept it waiting.
  filter.add(ask_supervisor, {"clone"},
             {bits(0, CLONE_THREAD | CLONE_VFORK | escaping_clone_flags, CLONE_THREAD)});
  filter.add(refuse, {"clone"}, {bits(0, CLONE_THREAD, 0)});
  filter.add(refuse, {"fork", "vfork"});
}

void add_tool_rules(Filter& filter) {
  filter.allow_if("clone", bits(0, escaping_clone_flags, 0));
  filter.allow({"fork", "vfork", "mkdir", "mkdirat", "rmdir", "unlink", "unlinkat", "rename",
                "renameat", "renameat2", "ftruncate"});
  // posix_spawn may reset the ids. Without privilege that changes nothing.
  filter.allow({"setresuid", "setresgid"});
  // Landlock does not cover these, and linkers give up if they fail.
  filter.add(pretend, {"chmod", "fchmod", "fchmodat", "utimensat"});
  // It can reserve space past the limit on a file's size.
  filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), {"fallocate"});
}

void print_filter(std::FILE* out, const char* name, void (*add_role_rules)(Filter&),
                  std::uint32_t on_signal) {
  Filter filter;
  allow_own_state(filter);
  allow_descriptors(filter);
  allow_paths(filter);
  add_role_rules(filter);
  filter.add(on_signal, {"kill", "tkill", "tgkill"});
  filter.print(out, name);
}

}  // namespace

int main(int argc, char** argv) {
  require(argc == 2, "name the file to write");
  // The machine that builds need not be able to run the filters.
  require(seccomp_api_set(5) == 0, "libseccomp is too old");
  std::FILE* out = std::fopen(argv[1], "w");
  require(out != nullptr, argv[1]);
  // In a pid namespace there is nobody else to signal.
  print_filter(out, "program_in_namespace", add_program_rules, SCMP_ACT_ALLOW);
  print_filter(out, "program_on_host", add_program_rules, ask_supervisor);
  print_filter(out, "tool_in_namespace", add_tool_rules, SCMP_ACT_ALLOW);
  print_filter(out, "tool_on_host", add_tool_rules, ask_supervisor);
  require(std::fclose(out) == 0, argv[1]);
}
