# The grader's defaults. A config.yaml of your own needs only the keys that it changes.
# docs/configuration.md describes each key. Paths are relative to the file that names them.

data: auto              # data/ in a checkout; ~/.local/share/grader in an installed copy
problems: [bundled]     # and any folders; problems/ in the data folder is always read first
workers: auto           # one for each core
isolation: auto         # or both, namespaces, landlock
search_time: 2 s        # for the smallest failing input; 0 s turns the search off
diagnosis_time: 5 s     # for each run that looks for the line at fault; 0 s turns diagnoses off
idle_stress_time: 0 s   # for each accepted submission, while the daemon is idle; 0 s turns that off
build_cache: 1 GiB
header_cache: 2 GiB
time_zone: auto         # for new courses and other times, such as Europe/Paris; the machine's by default

limits:
  source: 256 KiB
  output: 64 MiB
  standard_error: 64 KiB  # the rest is dropped
  wall_time_factor: 3     # times the CPU limit
  threads: 64
  compile: { time: 20 s, memory: 2 GiB, files: 128 MiB }
  helpers: { time: 60 s, memory: 2 GiB, output: 512 MiB }  # generators, validators, checkers
  archive: { size: 4 GiB, files: 50000 }                   # unpacked
  teacher: { disk: 2 GiB, time: 900 s }                    # for their problems; the time in any hour

server:
  listen: 127.0.0.1:8080
  public_url: ""          # the https:// address of a reverse proxy, if there is one
  registration: false
  scoreboard: true        # whether students see the scoreboard of practice
  unfinished_submissions: 100  # for one user
  requests_per_second: 200     # for one user
  request_time: 30 s

login:                    # see docs/campus.md
  passwords: true
  # oidc: { name: Example University, issuer: URL, client_id: ID, client_secret: SECRET }

runs:                     # of a program on inputs of its own, over HTTP: see docs/runs.md
  open_to: users          # or admins, nobody
  time: 15 s              # the most CPU time that may be asked for, for each input
  memory: 512 MiB         # likewise
  unfinished: 100         # for one user
  kept_for: 3600 s
  room: 64 MiB            # for one user's results; the oldest make way

# Changes to the languages that come with the grader, and more of your own: see docs/languages.md.
languages:
  # python3: { time_multiplier: 3 }
  # go: off
