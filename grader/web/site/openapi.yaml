# The daemon adds an entry for each action of grader/actions/ as it serves this.
openapi: "3.1.0"
info:
  title: grader
  version: "1"
  description: >-
    The API of the online judge. A later release may add routes and keys, and renames or removes
    none. A key that a body does not take is refused, and null clears a setting. An admin may do all
    that a course's staff, a jury or a problem's owner may.
servers: [{ url: /api/v1 }]
security: [{ token: [] }]
tags:
  - { name: Submissions }
  - { name: Runs }
  - { name: Problems }
  - { name: Courses }
  - { name: Contests }
  - { name: Review }
  - { name: Administration }

paths:
  /submissions:
    post:
      operationId: submit
      tags: [Submissions]
      summary: Submit a solution
      description: For users.
      parameters:
        - name: Idempotency-Key
          in: header
          schema: { type: string, maxLength: 255 }
          description: The same key and submission again get the same id, and store nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: It needs one of `source`, `source_base64` and `files`.
              required: [problem, filename]
              properties:
                problem: { type: string }
                filename:
                  type: string
                  description: The name of the file, or of the folder if there are several.
                source: { type: string }
                source_base64: { type: string, description: "The bytes, in any encoding." }
                files:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: { type: string }
                      source: { type: string }
                      source_base64: { type: string, description: "The bytes, in any encoding." }
                language: { type: string, description: By default the extension decides. }
                to:
                  type: string
                  description: The assignment that it counts for, as COURSE/NAME, or the contest.
                user: { type: string, description: "For the event's staff: whose work it is." }
                at:
                  type: string
                  description: >-
                    For the event's staff: when it was handed in. ISO 8601, or `now`. With no
                    offset it is in the course's time zone, or else in the config's.
                all: { type: boolean, description: Goes on past a failed test. }
      responses:
        "202":
          description: It is on disk, and queued.
          content: { application/json: { schema: { $ref: "#/components/schemas/Accepted" } } }
        default: { $ref: "#/components/responses/Error" }
    get:
      operationId: listSubmissions
      tags: [Submissions]
      summary: List submissions, oldest first
      description: For users. Each gets their own, and an admin everyone's.
      parameters:
        - { name: problem, in: query, schema: { type: string } }
        - { name: verdict, in: query, schema: { $ref: "#/components/schemas/Verdict" } }
        - { name: user, in: query, schema: { type: string } }
        - name: to
          in: query
          schema: { type: string }
          description: An assignment or a contest, whose staff get all of its work.
        - { $ref: "#/components/parameters/section" }
        - { $ref: "#/components/parameters/after" }
        - { $ref: "#/components/parameters/limit" }
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Summary" } }
        default: { $ref: "#/components/responses/Error" }

  /submissions/{id}:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      operationId: getReport
      tags: [Submissions]
      summary: Read a report
      description: For its owner, their team mates, admins and its event's staff.
      responses:
        "200":
          description: Found.
          content: { application/json: { schema: { $ref: "#/components/schemas/Report" } } }
        default: { $ref: "#/components/responses/Error" }

  /submissions/{id}/source:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      operationId: getSource
      tags: [Submissions]
      summary: Read a source
      description: For its owner, their team mates, admins and its event's staff.
      responses:
        "200":
          description: The file, byte for byte; JSON if there are several.
          content:
            text/plain: {}
            application/octet-stream: {}
            application/json: { schema: { $ref: "#/components/schemas/Program" } }
        default: { $ref: "#/components/responses/Error" }

  /submissions/{id}/events:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      operationId: followSubmission
      tags: [Submissions]
      summary: Follow a grading
      description: For its owner, their team mates, admins and its event's staff.
      responses:
        "200":
          description: >-
            Events with one line of JSON each: `report`, at once and at each change, and `progress`,
            with `stage`, `done`, `total` and `test`. It ends after a report that is done and not
            searching.
          content: { text/event-stream: {} }
        default: { $ref: "#/components/responses/Error" }

  /scoreboard:
    get:
      operationId: getScoreboard
      tags: [Submissions]
      summary: Rank users by their best scores in practice
      description: For users.
      parameters:
        - { $ref: "#/components/parameters/after" }
        - { $ref: "#/components/parameters/limit" }
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Standing" } }
        default: { $ref: "#/components/responses/Error" }

  /languages:
    get:
      operationId: listLanguages
      tags: [Submissions]
      summary: List the languages
      description: For users.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Language" } }
        default: { $ref: "#/components/responses/Error" }

  /runs:
    post:
      operationId: run
      tags: [Runs]
      summary: Build a program, and run it on each input
      description: For those whom `runs.open_to` names.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: It needs one of `source` and `source_base64`.
              required: [language, inputs]
              properties:
                language: { type: string }
                source: { type: string }
                source_base64: { type: string, description: "The bytes, in any encoding." }
                inputs: { type: array, items: { type: string }, minItems: 1, maxItems: 100 }
                arguments: { type: array, items: { type: string } }
                time_limit_ms:
                  type: integer
                  description: CPU time for each input; 5000 by default.
                memory_limit_kib: { type: integer, description: "262144 by default." }
                output_limit_kib: { type: integer, maximum: 4096, description: "1024 by default." }
                wait: { type: boolean, default: true }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/Run" } } }
        "202":
          description: Queued, since `wait` is false.
          content:
            application/json:
              schema:
                type: object
                required: [id]
                properties: { id: { type: string, format: uuid } }
        default: { $ref: "#/components/responses/Error" }

  /runs/{run}:
    parameters: [{ $ref: "#/components/parameters/run" }]
    get:
      operationId: getRun
      tags: [Runs]
      summary: Read a run while it is kept
      description: For its author.
      responses:
        "200":
          description: Found.
          content: { application/json: { schema: { $ref: "#/components/schemas/Run" } } }
        default: { $ref: "#/components/responses/Error" }

  /problems:
    get:
      operationId: listProblems
      tags: [Problems]
      summary: List the open problems
      description: For users. Admins get hidden ones too.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Problem" } }
        default: { $ref: "#/components/responses/Error" }

  /imports:
    post:
      operationId: importProblem
      tags: [Problems]
      summary: Import a package or a folder of tests
      description: For teachers and admins. With `replace`, for the problem's owner.
      parameters:
        - name: id
          in: query
          required: true
          schema: { type: string }
          description: The problem's.
        - { name: replace, in: query, schema: { type: boolean } }
        - { name: time_limit, in: query, schema: { type: string } }
        - { name: memory_limit, in: query, schema: { type: string } }
        - name: compare
          in: query
          schema: { type: string, enum: [text, lines, words, exact, numbers] }
          description: For a folder of tests. A new problem's default is `text`.
        - { name: owner, in: query, schema: { type: string }, description: A user. }
        - { name: course, in: query, schema: { type: string }, description: Or the course that owns it. }
        - { name: ignore_prompts, in: query, schema: { type: boolean } }
        - name: source
          in: query
          schema: { type: string }
          description: Makes it a push, which any fault fails. The sender's digest of its files.
        - name: force
          in: query
          schema: { type: boolean }
          description: Lets a push replace a version that was not pushed, or another course's problem.
      requestBody:
        description: A zip.
        required: true
        content: { application/octet-stream: {} }
      responses:
        "202":
          description: Queued. `Location` has the import's address.
          content: { application/json: { schema: { $ref: "#/components/schemas/Accepted" } } }
        default: { $ref: "#/components/responses/Error" }

  /imports/{id}:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      operationId: getImport
      tags: [Problems]
      summary: See how an import or a change went
      description: For whoever sent it, and admins.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                type: object
                required: [id, status, notes]
                properties:
                  id: { type: integer }
                  status: { type: string, enum: [queued, running, done, failed] }
                  notes: { type: array, items: { type: string } }
        default: { $ref: "#/components/responses/Error" }

  /new-problem:
    post:
      operationId: addProblem
      tags: [Problems]
      summary: Make a problem from a statement and tests
      description: For teachers and admins.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ProblemForm" } } }
      responses:
        "202":
          description: Queued. `Location` has the import's address.
          content: { application/json: { schema: { $ref: "#/components/schemas/Accepted" } } }
        default: { $ref: "#/components/responses/Error" }

  /problems/{problem}/change:
    parameters: [{ $ref: "#/components/parameters/problem" }]
    post:
      operationId: changeProblem
      tags: [Problems]
      summary: Change a problem
      description: For the problem's owner.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ProblemForm" } } }
      responses:
        "202":
          description: Queued. `Location` has the import's address.
          content: { application/json: { schema: { $ref: "#/components/schemas/Accepted" } } }
        default: { $ref: "#/components/responses/Error" }

  /problems/{problem}/versions:
    parameters: [{ $ref: "#/components/parameters/problem" }]
    get:
      operationId: listVersions
      tags: [Problems]
      summary: List a problem's versions, the latest first
      description: For the problem's owner.
      parameters: [{ $ref: "#/components/parameters/after" }, { $ref: "#/components/parameters/limit" }]
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Version" } }
        default: { $ref: "#/components/responses/Error" }

  /problems/{problem}/versions/{id}:
    parameters: [{ $ref: "#/components/parameters/problem" }, { $ref: "#/components/parameters/id" }]
    get:
      operationId: getVersion
      tags: [Problems]
      summary: List a version's files, and those that differ from another's
      description: For the problem's owner.
      parameters:
        - { name: against, in: query, schema: { type: integer }, description: The version before by default. }
      responses:
        "200":
          description: Found.
          content: { application/json: { schema: { $ref: "#/components/schemas/VersionFiles" } } }
        default: { $ref: "#/components/responses/Error" }

  /problems/{problem}/versions/{id}/files/{path}:
    parameters:
      - { $ref: "#/components/parameters/problem" }
      - { $ref: "#/components/parameters/id" }
      - { name: path, in: path, required: true, schema: { type: string }, description: With %2F for each slash. }
    get:
      operationId: getVersionFile
      tags: [Problems]
      summary: Download a file of a version
      description: For the problem's owner.
      responses:
        "200": { description: Found., content: { application/octet-stream: {}, image/*: {} } }
        default: { $ref: "#/components/responses/Error" }

  /problems/{problem}/export:
    parameters: [{ $ref: "#/components/parameters/problem" }]
    get:
      operationId: exportProblem
      tags: [Problems]
      summary: Export an ICPC package, or the problem's own folder
      description: For the problem's owner.
      parameters: [{ name: format, in: query, schema: { type: string, enum: ["2025-09", legacy, folder] } }]
      responses:
        "200": { description: Found., content: { application/zip: {} } }
        default: { $ref: "#/components/responses/Error" }

  /courses:
    get:
      operationId: listCourses
      tags: [Courses]
      summary: List the caller's courses
      description: For users.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Course" } }
        default: { $ref: "#/components/responses/Error" }

  /platforms:
    get:
      operationId: listPlatforms
      tags: [Administration]
      summary: List the learning platforms
      description: For admins.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Platform" } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/lms:
    parameters: [{ $ref: "#/components/parameters/course" }]
    get:
      operationId: getDelivery
      tags: [Courses]
      summary: Tell which of its grades have reached its learning platform
      description: For its teachers and assistants.
      responses:
        "200":
          description: Found.
          content: { application/json: { schema: { $ref: "#/components/schemas/Delivery" } } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/members:
    parameters: [{ $ref: "#/components/parameters/course" }]
    get:
      operationId: listMembers
      parameters: [{ $ref: "#/components/parameters/section" }]
      tags: [Courses]
      summary: List its people
      description: For its teachers and assistants.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Member" } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/enroll:
    parameters: [{ $ref: "#/components/parameters/course" }]
    post:
      operationId: enroll
      tags: [Courses]
      summary: Enroll a class list
      description: For its teachers.
      parameters:
        - { $ref: "#/components/parameters/dry_run" }
        - { $ref: "#/components/parameters/encoding" }
        - { $ref: "#/components/parameters/column" }
        - { $ref: "#/components/parameters/namesakes" }
      requestBody:
        description: The class list.
        required: true
        content: { application/octet-stream: {} }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/Enrolment" } } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/grades:
    parameters: [{ $ref: "#/components/parameters/course" }]
    get:
      operationId: getCourseGrades
      parameters: [{ $ref: "#/components/parameters/section" }]
      tags: [Courses]
      summary: Read the gradebook
      description: For its members. Staff get every line, and a student their own.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Grade" } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/fill:
    parameters: [{ $ref: "#/components/parameters/course" }]
    post:
      operationId: fillSheet
      tags: [Courses]
      summary: Fill the grades into a learning platform's sheet
      description: For its teachers and assistants.
      parameters:
        - { name: assignment, in: query, schema: { type: string }, description: Only this one. }
        - { $ref: "#/components/parameters/column" }
        - { $ref: "#/components/parameters/encoding" }
        - name: scale
          in: query
          schema: { type: boolean }
          description: Refuse a sheet that states no maximum to scale to.
      requestBody:
        description: Moodle's worksheet or Canvas's gradebook.
        required: true
        content: { application/octet-stream: {} }
      responses:
        "200":
          description: Done.
          content:
            application/json:
              schema:
                type: object
                required: [sheet_base64, encoding, students, unmatched, notes]
                properties:
                  sheet_base64: { type: string }
                  encoding: { type: string }
                  students: { type: integer }
                  unmatched:
                    { type: array, items: { type: string }, description: All that was left unfilled. }
                  notes: { type: array, items: { type: string } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/assignments:
    parameters: [{ $ref: "#/components/parameters/course" }]
    get:
      operationId: listAssignments
      tags: [Courses]
      summary: List its assignments
      description: For its members.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Assignment" } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/assignments/{assignment}:
    parameters:
      - { $ref: "#/components/parameters/course" }
      - { $ref: "#/components/parameters/assignment" }
    get:
      operationId: getAssignment
      tags: [Courses]
      summary: Read an assignment
      description: For the course's members.
      responses:
        "200":
          description: Found.
          content: { application/json: { schema: { $ref: "#/components/schemas/Assignment" } } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/assignments/{assignment}/teams:
    parameters:
      - { $ref: "#/components/parameters/course" }
      - { $ref: "#/components/parameters/assignment" }
    get:
      operationId: getAssignmentTeams
      parameters: [{ $ref: "#/components/parameters/section" }]
      tags: [Courses]
      summary: List its teams and invitations
      description: For the course's members. Staff get all, and a student their own.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/AssignmentTeams" }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/assignments/{assignment}/sittings:
    parameters:
      - { $ref: "#/components/parameters/course" }
      - { $ref: "#/components/parameters/assignment" }
    get:
      operationId: getSittings
      parameters: [{ $ref: "#/components/parameters/section" }]
      tags: [Courses]
      summary: List where each student stands in a timed exam
      description: For the course's members. Staff get all, and a student their own.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Sitting" } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/assignments/{assignment}/cost:
    parameters:
      - { $ref: "#/components/parameters/course" }
      - { $ref: "#/components/parameters/assignment" }
    get:
      operationId: getCost
      tags: [Courses]
      summary: Say what a right solution would earn if it were handed in now
      description: For the course's members. Only staff may name a user.
      parameters:
        - { name: problem, in: query, required: true, schema: { type: string } }
        - { name: user, in: query, schema: { type: string } }
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                type: object
                required: [points, max_points, late_days, message]
                properties:
                  points: { type: number }
                  max_points: { type: number }
                  late_days: { type: integer, description: Those that it would use. }
                  message: { type: [string, "null"] }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/assignments/{assignment}/marking:
    parameters:
      - { $ref: "#/components/parameters/course" }
      - { $ref: "#/components/parameters/assignment" }
    get:
      operationId: listMarking
      tags: [Courses]
      summary: List the rubric's marks for each student or team
      description: For the course's teachers and assistants.
      parameters:
        - { name: section, in: query, schema: { type: string }, description: Only in this section. }
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/MarkingLine" } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/assignments/{assignment}/comments:
    parameters:
      - { $ref: "#/components/parameters/course" }
      - { $ref: "#/components/parameters/assignment" }
    get:
      operationId: listUsedComments
      tags: [Courses]
      summary: List its 200 most used comments
      description: For the course's teachers and assistants.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/UsedComment" } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/regrades:
    parameters:
      - { $ref: "#/components/parameters/course" }
    get:
      operationId: listRegrades
      tags: [Courses]
      summary: List requests for a regrade and replies to comments, oldest first
      description: For the course's members. Staff get their queue, and a student their own and their team's.
      parameters:
        - { name: section, in: query, schema: { type: string }, description: Only in this section. }
        - { name: waiting, in: query, schema: { type: boolean }, description: Only those with no answer. }
        - { $ref: "#/components/parameters/after" }
        - { $ref: "#/components/parameters/limit" }
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Regrade" } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/assignments/{assignment}/grades:
    parameters:
      - { $ref: "#/components/parameters/course" }
      - { $ref: "#/components/parameters/assignment" }
    get:
      operationId: getAssignmentGrades
      parameters: [{ $ref: "#/components/parameters/section" }]
      tags: [Courses]
      summary: Read its grades
      description: For the course's members. Staff get every line, and a student their own.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Grade" } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/assignments/{assignment}/download:
    parameters:
      - { $ref: "#/components/parameters/course" }
      - { $ref: "#/components/parameters/assignment" }
    get:
      operationId: getDownload
      tags: [Courses]
      summary: See what became of the latest download
      description: For the course's teachers and assistants.
      responses:
        "200":
          description: Found.
          content: { application/json: { schema: { $ref: "#/components/schemas/Download" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: gradeDownload
      tags: [Courses]
      summary: Grade a learning platform's download
      description: For the course's teachers and assistants.
      parameters:
        - { name: problem, in: query, schema: { type: string } }
        - { name: language, in: query, schema: { type: string } }
        - { $ref: "#/components/parameters/encoding" }
        - { name: at, in: query, schema: { type: string }, description: When it was handed in. }
        - name: all
          in: query
          schema: { type: boolean }
          description: Goes on past a failed test.
      requestBody:
        description: A zip, or a form with the zip and the platform's sheet.
        required: true
        content:
          application/octet-stream: {}
          multipart/form-data:
            schema:
              type: object
              required: [download]
              properties:
                download: { type: string, format: binary }
                sheet: { type: string, format: binary }
      responses:
        "202":
          description: Queued.
          content: { application/json: { schema: { $ref: "#/components/schemas/Download" } } }
        default: { $ref: "#/components/responses/Error" }

  /courses/{course}/assignments/{assignment}/work/{id}:
    parameters:
      - { $ref: "#/components/parameters/course" }
      - { $ref: "#/components/parameters/assignment" }
      - { name: id, in: path, required: true, schema: { type: integer } }
    get:
      operationId: getDownloadWork
      tags: [Courses]
      summary: Read work from a download, placed or not
      description: For the course's teachers and assistants.
      responses:
        "200":
          description: Found.
          content: { application/json: { schema: { $ref: "#/components/schemas/DownloadWork" } } }
        default: { $ref: "#/components/responses/Error" }

  /contests:
    get:
      operationId: listContests
      tags: [Contests]
      summary: List the contests that the caller may see
      description: For users.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items:
                        type: array
                        items: { $ref: "#/components/schemas/Participation" }
        default: { $ref: "#/components/responses/Error" }

  /contest-imports:
    post:
      operationId: importContest
      tags: [Contests]
      summary: Import a CLICS contest, with its teams as ghosts
      description: For admins.
      parameters:
        - name: id
          in: query
          schema: { type: string }
          description: Its name here; by default its own.
      requestBody:
        description: A zip or an event feed.
        required: true
        content: { application/octet-stream: {} }
      responses:
        "200":
          description: Done.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Contest" }
                  - type: object
                    required: [teams, submissions, notes]
                    properties:
                      teams: { type: integer }
                      submissions: { type: integer }
                      notes: { type: array, items: { type: string } }
        default: { $ref: "#/components/responses/Error" }

  /season:
    get:
      operationId: getSeason
      tags: [Contests]
      summary: Add up several contests
      description: For those who may see them.
      parameters:
        - name: contests
          in: query
          required: true
          schema: { type: string }
          description: Their names, with commas between.
        - name: best
          in: query
          schema: { type: integer }
          description: How many of each team's results count.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/SeasonRow" } }
        default: { $ref: "#/components/responses/Error" }

  /contests/{contest}:
    parameters: [{ $ref: "#/components/parameters/contest" }]
    get:
      operationId: getContest
      tags: [Contests]
      summary: Read a contest
      description: For those who may see it.
      responses:
        "200":
          description: Found.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Participation" } }
        default: { $ref: "#/components/responses/Error" }

  /contests/{contest}/scoreboard:
    parameters: [{ $ref: "#/components/parameters/contest" }]
    get:
      operationId: getBoard
      tags: [Contests]
      summary: Read its board
      description: For those who may see it.
      parameters:
        - name: public
          in: query
          schema: { type: string }
          description: With any value, the jury gets what teams see.
        - { $ref: "#/components/parameters/after" }
        - { $ref: "#/components/parameters/limit" }
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/BoardRow" } }
        default: { $ref: "#/components/responses/Error" }

  /contests/{contest}/teams:
    parameters: [{ $ref: "#/components/parameters/contest" }]
    get:
      operationId: listTeams
      tags: [Contests]
      summary: List its teams
      description: For its jury.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Team" } }
        default: { $ref: "#/components/responses/Error" }

  /contests/{contest}/jury:
    parameters: [{ $ref: "#/components/parameters/contest" }]
    get:
      operationId: listJurors
      tags: [Contests]
      summary: List its jurors
      description: For its jury.
      responses:
        "200":
          description: Found.
          content: { application/json: { schema: { $ref: "#/components/schemas/Jury" } } }
        default: { $ref: "#/components/responses/Error" }

  /contests/{contest}/clarifications:
    parameters: [{ $ref: "#/components/parameters/contest" }]
    get:
      operationId: listClarifications
      tags: [Contests]
      summary: List the questions and announcements
      description: For those who may see it.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items:
                        type: array
                        items: { $ref: "#/components/schemas/Clarification" }
        default: { $ref: "#/components/responses/Error" }

  /contests/{contest}/rejudge:
    parameters: [{ $ref: "#/components/parameters/contest" }]
    get:
      operationId: getRejudge
      tags: [Contests]
      summary: Read the preview of a rejudge
      description: For its jury.
      responses:
        "200":
          description: Found.
          content: { application/json: { schema: { $ref: "#/components/schemas/Rejudge" } } }
        default: { $ref: "#/components/responses/Error" }

  /failures:
    get:
      operationId: listFailures
      tags: [Review]
      summary: Group each student's latest failure by its cause
      description: For the staff of the event that `in` names, and admins.
      parameters:
        - name: problem
          in: query
          schema: { type: string }
          description: Needed unless the event has only one.
        - name: in
          in: query
          schema: { type: string }
          description: An assignment, as COURSE/NAME, or a contest.
        - name: all
          in: query
          schema: { type: boolean }
          description: Also those who have solved it.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/FailureGroup" } }
        default: { $ref: "#/components/responses/Error" }

  /similar:
    post:
      operationId: compare
      tags: [Review]
      summary: Look for sources that are alike
      description: For the staff of the event that `in` names, and admins.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                problem: { type: string }
                in: { type: string, description: "An assignment, as COURSE/NAME, or a contest." }
                with:
                  type: array
                  items: { type: string }
                  description: Earlier events to compare with.
                starter:
                  type: array
                  items: { type: string }
                  description: Code that everyone was given.
                min: { type: number, description: The least similarity to show; 0.5 by default. }
      responses:
        "202":
          description: Queued.
          content: { application/json: { schema: { $ref: "#/components/schemas/Accepted" } } }
        default: { $ref: "#/components/responses/Error" }

  /similar/{id}:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      operationId: getComparison
      tags: [Review]
      summary: Read a comparison
      description: For those who may start it.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Review" }
                  - type: object
                    properties:
                      items:
                        type: array
                        items:
                          type: object
                          required:
                            [a, b, similarity, cluster, problem, a_submission, b_submission, a_from,
                             b_from, a_struck, b_struck, common, short]
                          properties:
                            a: { type: string }
                            b: { type: string }
                            similarity: { type: number, description: From 0 to 1. }
                            cluster: { type: integer }
                            problem: { type: [string, "null"] }
                            a_submission: { type: [integer, "null"] }
                            b_submission: { type: [integer, "null"] }
                            a_from: { type: [string, "null"] }
                            b_from: { type: [string, "null"] }
                            a_struck: { type: boolean }
                            b_struck: { type: boolean }
                            common:
                              type: boolean
                              description: It links a group of many who have one program.
                            short: { type: boolean }
                        description: The most alike first, and the common ones last.
                      notes: { type: array, items: { type: string } }
        default: { $ref: "#/components/responses/Error" }

  /stress:
    post:
      operationId: stress
      tags: [Review]
      summary: Try a solution on fresh inputs until it fails
      description: For the staff of the event that `in` names, and admins.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [filename, source]
              properties:
                problem: { type: string, description: Needed unless the event has only one. }
                in: { type: string, description: "An assignment, as COURSE/NAME, or a contest." }
                filename: { type: string }
                source: { type: string }
                language: { type: string }
                against:
                  allOf:
                    - { $ref: "#/components/schemas/SourceFile" }
                    - { type: object, properties: { language: { type: string } } }
                  description: Writes the answers in place of the main solution.
                time: { type: string, description: How long to look; 10s by default. }
      responses:
        "202":
          description: Queued.
          content: { application/json: { schema: { $ref: "#/components/schemas/Accepted" } } }
        default: { $ref: "#/components/responses/Error" }

  /stress/{id}:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      operationId: getStress
      tags: [Review]
      summary: Read the result of a stress run
      description: For those who may start it.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Review" }
                  - type: object
                    properties:
                      verdict: { $ref: "#/components/schemas/Verdict" }
                      message: { type: string }
                      input: { type: [string, "null"], description: Null if none made it fail. }
                      output: { type: [string, "null"] }
                      errors: { type: string }
                      marks: { $ref: "#/components/schemas/Marks" }
                      expected: { type: string }
                      difference: { $ref: "#/components/schemas/Difference" }
                      group: { type: string }
                      arguments: { type: array, items: { type: string } }
                      tried: { type: integer }
                      exhausted: { type: boolean, description: The generator had no more to offer. }
                      notes: { type: array, items: { type: string } }
        default: { $ref: "#/components/responses/Error" }

  /problems/{problem}/mutants:
    parameters: [{ $ref: "#/components/parameters/problem" }]
    get:
      operationId: getMutants
      tags: [Review]
      summary: Read the latest search for changes that pass every test
      description: For those who may see the problem's tests.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Review" }
                  - type: object
                    properties:
                      solution: { type: string }
                      caught: { type: integer }
                      unchecked: { type: integer, description: The time was up before these were graded. }
                      fresh_inputs: { type: integer }
                      survivors:
                        type: array
                        items:
                          type: object
                          required: [file, line, code, change, mistake, input, arguments]
                          properties:
                            file: { type: string }
                            line: { type: integer }
                            code: { type: string }
                            change: { type: string, description: Empty if the statement is removed. }
                            mistake: { type: string }
                            input: { type: [string, "null"], description: One that catches it. }
                            arguments: { type: array, items: { type: string } }
        default: { $ref: "#/components/responses/Error" }

  /problems/{problem}/suggestions:
    parameters: [{ $ref: "#/components/parameters/problem" }]
    get:
      operationId: listSuggestions
      tags: [Review]
      summary: List the tests that accepted submissions fail
      description: For admins.
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items, status, stressed, waiting, errors]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/Suggestion" } }
                      status: { type: string, enum: [queued, done] }
                      stressed: { type: integer }
                      waiting: { type: integer }
                      errors: { type: array, items: { type: string } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: findSuggestions
      tags: [Review]
      summary: Stress the accepted submissions
      description: For admins.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: { time: { type: string, description: For each of them; 5s by default. } }
      responses:
        "202":
          description: Queued.
          content:
            application/json:
              schema:
                type: object
                required: [queued]
                properties: { queued: { type: integer } }
        default: { $ref: "#/components/responses/Error" }

  /users/import:
    post:
      operationId: importUsers
      tags: [Administration]
      summary: Make accounts from a list
      description: For admins.
      parameters:
        - { $ref: "#/components/parameters/dry_run" }
        - { $ref: "#/components/parameters/encoding" }
        - { $ref: "#/components/parameters/column" }
        - { $ref: "#/components/parameters/namesakes" }
      requestBody:
        description: The list.
        required: true
        content: { application/octet-stream: {} }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/Enrolment" } } }
        default: { $ref: "#/components/responses/Error" }

  /audit:
    get:
      operationId: listAuditEntries
      tags: [Administration]
      summary: Read the audit log, oldest first
      description: For admins.
      parameters:
        - { $ref: "#/components/parameters/after" }
        - { $ref: "#/components/parameters/limit" }
      responses:
        "200":
          description: Found.
          content:
            application/json:
              schema:
                allOf:
                  - { $ref: "#/components/schemas/Page" }
                  - type: object
                    required: [items]
                    properties:
                      items: { type: array, items: { $ref: "#/components/schemas/AuditEntry" } }
        default: { $ref: "#/components/responses/Error" }

  /openapi.yaml:
    get:
      operationId: getDescription
      tags: [Administration]
      summary: Read this file
      description: For anyone.
      responses:
        "200": { description: Found., content: { application/yaml: {} } }
        default: { $ref: "#/components/responses/Error" }
      security: []

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: From `grader user token NAME`, or the account page.
  responses:
    Error:
      description: >-
        401 for a missing or unknown token, 403 if it is not allowed, 404 if there is no such thing
        for this caller, 413 if it is too large, 422 for a mistake, 429 and 503 to try again after
        `Retry-After`, 500 for the judge's fault, and 507 for a full disk.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
  parameters:
    course: { name: course, in: path, required: true, schema: { type: string } }
    assignment: { name: assignment, in: path, required: true, schema: { type: string } }
    contest: { name: contest, in: path, required: true, schema: { type: string } }
    problem: { name: problem, in: path, required: true, schema: { type: string } }
    platform: { name: platform, in: path, required: true, schema: { type: string } }
    user: { name: user, in: path, required: true, schema: { type: string } }
    id: { name: id, in: path, required: true, schema: { type: integer } }
    run: { name: run, in: path, required: true, schema: { type: string, format: uuid } }
    section:
      name: section
      in: query
      schema: { type: string }
      description: For a course's staff; only this section.
    after:
      name: after
      in: query
      schema: { type: integer }
      description: The `next` of the page before.
    limit:
      name: limit
      in: query
      schema: { type: integer, minimum: 1, maximum: 1000, default: 100 }
    encoding:
      name: encoding
      in: query
      schema: { type: string }
      description: The file's, if it is not told rightly by itself.
    column:
      name: column
      in: query
      schema: { type: string }
      description: The heading of the column to use, if it is not found by itself.
    dry_run:
      name: dry_run
      in: query
      schema: { type: boolean }
      description: Only shows what would happen.
    namesakes:
      name: namesakes
      in: query
      schema: { type: string, enum: [same, new] }
      description: Who a person is when only the name of an account matches.
  schemas:
    Error: { type: object, required: [message], properties: { message: { type: string } } }

    Page:
      type: object
      required: [next]
      properties:
        next:
          type: [integer, "null"]
          description: While it is not null, pass it back as `after`.

    Accepted: { type: object, required: [id], properties: { id: { type: integer } } }

    Verdict:
      type: string
      enum: [AC, WA, TLE, MLE, OLE, RTE, CE, JE, SKIPPED]
      description: JE is the judge's fault. Only a test can be SKIPPED.

    Marks:
      type: object
      description: What a report draws beside the message of a checker.
      properties:
        board:
          type: object
          description: A window on a board, with one character for each square.
          required: [height, width, top, left, rows, legend]
          properties:
            height: { type: integer }
            width: { type: integer }
            top: { type: integer }
            left: { type: integer }
            rows: { type: array, items: { type: string } }
            legend:
              type: array
              items:
                type: object
                required: [square, meaning]
                properties:
                  square: { type: string }
                  meaning: { type: string }
        gauge:
          type: object
          required: [unit, used, limit]
          properties:
            unit: { type: string }
            used: { type: integer }
            limit: { type: integer }
        wrong_case:
          type: object
          required: [number, given, expected, found]
          properties:
            number: { type: integer }
            given: { type: string }
            expected: { type: string }
            found: { type: string }

    Evidence:
      type: object
      description: The start of what a run was given and what it wrote.
      required: [input, output, errors, marks]
      properties:
        input: { type: string }
        output: { type: string }
        errors: { type: string }
        marks: { $ref: "#/components/schemas/Marks" }
        expected: { type: string, description: "The start of the answer, where only one is right." }
        difference: { $ref: "#/components/schemas/Difference" }

    Difference:
      type: object
      description: Where the output first departs from the answer.
      required: [summary, expected, printed]
      properties:
        summary: { type: string }
        expected: { $ref: "#/components/schemas/Excerpt" }
        printed: { $ref: "#/components/schemas/Excerpt" }

    Excerpt:
      type: object
      description: A few lines of a text, in three pieces. The middle one differs.
      required: [first_line, before, marked, after]
      properties:
        first_line: { type: integer }
        before: { type: string }
        marked: { type: string }
        after: { type: string }

    Counterexample:
      allOf:
        - { $ref: "#/components/schemas/Evidence" }
        - type: object
          required: [verdict, message]
          properties:
            verdict: { $ref: "#/components/schemas/Verdict" }
            message: { type: string }
      description: The smallest failing input that was found.

    TestResult:
      type: object
      required: [name, group, sample, verdict, credit, cpu_ms, wall_ms, memory_kib, message]
      properties:
        name: { type: string }
        group: { type: string }
        sample: { type: boolean }
        verdict: { $ref: "#/components/schemas/Verdict" }
        credit: { type: number, description: "The share of the test's worth, from 0 to 1." }
        cpu_ms: { type: number }
        wall_ms: { type: number }
        memory_kib: { type: number }
        message: { type: string }
        evidence: { $ref: "#/components/schemas/Evidence" }
        points: { type: number, description: "Only of a unit test: its weight among the problem's tests." }

    Cause:
      type: object
      required: [kind, message, file, line, code, basis, input]
      properties:
        kind: { type: string }
        message: { type: string }
        file: { type: [string, "null"] }
        line: { type: [integer, "null"] }
        code: { type: string, description: That line of the source. }
        basis:
          type: string
          enum: [source, sample, hidden]
          description: What it was found from.
        input: { type: string }
        mistake: { type: string, description: "For staff: the sort of mistake, such as a wrong comparison." }
        change: { type: string, description: "For staff: the line as repaired, or empty if it is to go." }

    Comment:
      type: object
      required: [id, author, text, line, file, quote]
      properties:
        id: { type: integer }
        author: { type: string }
        text: { type: string }
        line: { type: [integer, "null"] }
        file: { type: string }
        quote: { type: string, description: That line of the source. }

    Summary:
      type: object
      required:
        [id, problem, user, language, filename, submitted_at, status, verdict, score, stale, late,
         struck, to, penalty]
      properties:
        id: { type: integer }
        problem: { type: string }
        user: { type: string }
        language: { type: string }
        filename: { type: string }
        submitted_at: { type: string, format: date-time }
        status: { type: string, enum: [queued, running, done] }
        verdict: { anyOf: [{ $ref: "#/components/schemas/Verdict" }, { type: "null" }] }
        score: { type: number, description: From 0 to 100. }
        stale:
          type: boolean
          description: Graded on tests, limits or a checker that have since changed.
        late: { type: boolean }
        struck: { type: boolean, description: Taken out of the scores by staff. }
        to: { type: [string, "null"], description: The assignment or contest that it counts for. }
        penalty:
          type: [number, "null"]
          description: The percentage that it loses in an assignment for lateness.

    Report:
      allOf:
        - { $ref: "#/components/schemas/Summary" }
        - type: object
          required:
            [message, compile, groups, tests, searching, counterexample, diagnosis, restricted,
             marking, history, time_limit_ms, memory_limit_kib, test_set, fingerprint, toolchain,
             graded_at]
          properties:
            message: { type: string, description: "The cause of a JE, or the limit behind a CE." }
            compile: { type: object, required: [log], properties: { log: { type: string } } }
            groups:
              type: array
              items:
                type: object
                required: [name, score, max_score]
                properties:
                  name: { type: string }
                  score: { type: number }
                  max_score: { type: number }
            tests: { type: array, items: { $ref: "#/components/schemas/TestResult" } }
            searching:
              type: boolean
              description: A counterexample or a diagnosis may still come.
            counterexample:
              anyOf: [{ $ref: "#/components/schemas/Counterexample" }, { type: "null" }]
            diagnosis:
              type: array
              items: { $ref: "#/components/schemas/Cause" }
              description: The likeliest first.
            restricted:
              type: boolean
              description: A running contest keeps the rest from this reader.
            marking:
              anyOf:
                - type: object
                  required: [released, comments, points, reason]
                  properties:
                    released: { type: boolean }
                    comments: { type: array, items: { $ref: "#/components/schemas/Comment" } }
                    points: { type: [number, "null"] }
                    reason: { type: string }
                - { type: "null" }
            history:
              type: array
              items:
                type: object
                required: [verdict, score, graded_at]
                properties:
                  verdict: { $ref: "#/components/schemas/Verdict" }
                  score: { type: number }
                  graded_at: { type: string, format: date-time }
              description: The results that rejudges replaced, oldest first.
            time_limit_ms: { type: number }
            memory_limit_kib: { type: number }
            test_set: { type: string }
            fingerprint: { type: string }
            toolchain: { type: string }
            main_file: { type: string, description: "The file that was run, if the solution has several and starts by itself." }
            graded_at: { type: [string, "null"], format: date-time }
      description: As much of it as the reader may see.

    Program:
      type: object
      required: [name, language, files]
      properties:
        name: { type: string }
        name_base64: { type: string, description: The bytes of a name that is not UTF-8. }
        language: { type: string }
        files:
          type: array
          items:
            type: object
            required: [name, source_base64]
            properties:
              name: { type: string }
              name_base64: { type: string, description: The bytes of a name that is not UTF-8. }
              source_base64: { type: string }

    Problem:
      type: object
      required:
        [id, title, credit, time_limit_ms, memory_limit_kib, points, groups, hidden, opens_at,
         deadline, assignments, contests]
      properties:
        id: { type: string }
        title: { type: string }
        credit: { type: string }
        time_limit_ms: { type: number }
        time_multipliers:
          type: object
          additionalProperties: { type: number }
          description: "By a language's id: it gets that many times the limit."
        memory_limit_kib: { type: integer }
        attachments:
          type: array
          items: { type: string }
          description: With the statement. The site serves each as `/problems/ID/files/attachments%2FNAME`.
        points: { type: number }
        groups:
          type: array
          items:
            type: object
            required: [name, max_score]
            properties:
              name: { type: string }
              max_score: { type: number }
        hidden: { type: boolean }
        opens_at: { type: [string, "null"], format: date-time }
        deadline: { type: [string, "null"], format: date-time }
        assignments: { type: array, items: { type: string } }
        contests: { type: array, items: { type: string } }

    Language:
      type: object
      required: [id, name, extensions, available]
      properties:
        id: { type: string }
        name: { type: string }
        extensions: { type: array, items: { type: string } }
        available: { type: boolean, description: Whether a worker has its toolchain. }

    Standing:
      type: object
      required: [rank, user, total, problems]
      properties:
        rank: { type: integer }
        user: { type: string }
        total: { type: number }
        problems:
          type: object
          additionalProperties:
            type: object
            required: [score, points, submission]
            properties:
              score: { type: number }
              points: { type: number }
              submission: { type: integer }
          description: By the problem's id.

    AuditEntry:
      type: object
      required: [id, at, user, action, description]
      properties:
        id: { type: integer }
        at: { type: string, format: date-time }
        user: { type: [string, "null"], description: Null for the command line. }
        action: { type: string }
        description: { type: string }

    Run:
      type: object
      required: [id, status, message, compile, runs]
      properties:
        id: { type: string, format: uuid }
        status: { type: string, enum: [queued, running, done, failed] }
        message: { type: string, description: "The judge's fault, if it failed." }
        compile:
          anyOf:
            - type: object
              required: [ok, log, message]
              properties:
                ok: { type: boolean }
                log: { type: string }
                message: { type: string }
            - { type: "null" }
        runs:
          type: array
          items:
            type: object
            required:
              [verdict, message, stdout, stderr, cpu_ms, wall_ms, memory_kib, exit_code, signal]
            properties:
              verdict: { type: string, enum: [OK, RTE, TLE, MLE, OLE, SKIPPED] }
              message: { type: string }
              stdout: { type: string }
              stdout_base64: { type: string, description: "Its bytes, if it is not UTF-8." }
              stderr: { type: string }
              stderr_base64: { type: string, description: "Its bytes, if it is not UTF-8." }
              cpu_ms: { type: number }
              wall_ms: { type: number }
              memory_kib: { type: integer }
              exit_code: { type: [integer, "null"] }
              signal: { type: [integer, "null"] }
          description: One for each input, or none if it did not compile.

    Role: { type: string, enum: [student, assistant, teacher] }

    Course:
      type: object
      required: [course, title, archived, time_zone]
      properties:
        course: { type: string }
        title: { type: string }
        archived: { type: boolean }
        time_zone: { type: string, description: Such as Europe/Paris. }
        late_days: { type: integer }
        categories:
          type: array
          items:
            type: object
            required: [name, weight, drop]
            properties:
              name: { type: string }
              weight: { type: number }
              drop: { type: integer }
        role:
          $ref: "#/components/schemas/Role"
          description: The caller's, in the list of their courses.

    Person:
      type: object
      required: [user, name, external_id, email]
      properties:
        user: { type: string }
        name: { type: string }
        external_id:
          type: [string, "null"]
          description: Their id in the course's learning platform.
        email: { type: [string, "null"] }
        sections: { type: array, items: { type: string } }

    Invite:
      type: object
      required: [url]
      properties: { url: { type: string } }

    Platform:
      type: object
      required: [platform, issuer, client_id, deployments, links]
      properties:
        platform: { type: string }
        issuer: { type: string }
        client_id: { type: string }
        deployments: { type: array, items: { type: string } }
        auth_url: { type: string }
        token_url: { type: string }
        keys_url: { type: string }
        token_audience: { type: string }
        service_urls: { type: array, items: { type: string } }
        addresses: { type: string, enum: [trusted, untrusted] }
        sync: { type: string, enum: ["on", paused] }
        outage: { type: [string, "null"] }
        links:
          type: array
          items:
            type: object
            properties: { context: { type: string }, course: { type: string } }

    Delivery:
      type: object
      required: [links, assignments, in_doubt]
      properties:
        links:
          type: array
          items:
            type: object
            properties:
              platform: { type: string }
              context: { type: string }
              title: { type: string }
              has_roster: { type: boolean }
              read_at: { type: [string, "null"], format: date-time }
              read_error: { type: [string, "null"] }
              outage: { type: [string, "null"] }
              paused: { type: boolean }
        assignments:
          type: array
          items:
            type: object
            properties:
              assignment: { type: string }
              has_column: { type: boolean }
              withheld: { type: boolean }
              withheld_because: { type: [string, "null"] }
              grades:
                type: array
                items:
                  type: object
                  properties:
                    user: { type: string }
                    points: { type: [number, "null"], description: Null erases an earlier grade. }
                    arrived_at: { type: [string, "null"], format: date-time }
                    reason: { type: [string, "null"], description: Why it has not arrived. }
        in_doubt:
          type: array
          description: People in the roster who may be the owner of an account here.
          items:
            type: object
            properties:
              subject: { type: string }
              name: { type: string }
              email: { type: string }
              user: { type: [string, "null"], description: Null if it is outside the course. }

    Member:
      allOf:
        - { $ref: "#/components/schemas/Person" }
        - type: object
          required: [role]
          properties: { role: { $ref: "#/components/schemas/Role" } }

    Grade:
      allOf:
        - { $ref: "#/components/schemas/Person" }
        - type: object
          required: [total, assignments]
          properties:
            total: { type: number }
            assignments:
              type: object
              additionalProperties: { type: number }
              description: Points, by the assignment's name.
            percent:
              type: [number, "null"]
              description: Of a whole course, after weights and drops, as if it ended now.
            percent_so_far:
              type: [number, "null"]
              description: The same, of the work that is due and marked.
            categories:
              type: object
              additionalProperties:
                type: object
                properties:
                  percent: { type: [number, "null"] }
                  percent_so_far: { type: [number, "null"] }
            dropped: { type: array, items: { type: string } }
            late_days_left: { type: integer }
            late_days_spent: { type: object, additionalProperties: { type: integer } }
            problems:
              type: object
              description: Of one assignment, like `rubric`.
              additionalProperties:
                type: object
                required: [points, submission, reason]
                properties:
                  points: { type: number }
                  submission: { type: [integer, "null"] }
                  reason: { type: string }
            rubric: { type: object, additionalProperties: { type: [number, "null"] } }

    Assignment:
      type: object
      required:
        [assignment, title, problems, opens, due, late_penalty, languages, feedback, tries,
         released]
      properties:
        assignment: { type: string, description: COURSE/NAME }
        problems:
          type: array
          items:
            type: object
            required: [id, points]
            properties:
              id: { type: string }
              points: { type: number }
        # The daemon adds each setting here.
        released: { type: boolean }

    User:
      type: object
      required: [user, name, email, admin, disabled, can_log_in, created_at]
      properties:
        user: { type: string }
        name: { type: string }
        email: { type: [string, "null"] }
        admin: { type: boolean }
        disabled: { type: boolean }
        can_log_in: { type: boolean }
        created_at: { type: string, format: date-time }

    Enrolment:
      type: object
      required: [encoding, dry_run, notes, people, passed_over]
      properties:
        encoding: { type: string }
        dry_run: { type: boolean }
        notes: { type: array, items: { type: string } }
        people:
          type: array
          items:
            allOf:
              - { $ref: "#/components/schemas/Person" }
              - type: object
                required: [row, status, note, password]
                properties:
                  row: { type: integer }
                  status: { type: string, enum: [new, existing, member] }
                  note: { type: [string, "null"] }
                  password: { type: [string, "null"], description: Shown only this once. }
        passed_over:
          type: array
          items:
            type: object
            required: [row, text, reason]
            properties:
              row: { type: integer }
              text: { type: string }
              reason: { type: string }

    Skipped:
      type: object
      required: [path, reason]
      properties:
        path: { type: string }
        reason: { type: string }

    Download:
      type: object
      description: What became of an assignment's latest download.
      required: [file, notes, submissions, waiting, skipped, not_graded, unplaced]
      properties:
        file: { type: [string, "null"] }
        notes: { type: array, items: { type: string } }
        submissions: { type: array, items: { type: integer } }
        waiting: { type: integer, description: How many are not graded yet. }
        skipped:
          type: array
          items: { $ref: "#/components/schemas/Skipped" }
          description: Files that are nobody's work.
        not_graded:
          type: array
          items: { $ref: "#/components/schemas/Skipped" }
          description: Work that cannot be graded.
        unplaced: { type: array, items: { $ref: "#/components/schemas/DownloadWork" } }
        other_work:
          type: array
          items: { $ref: "#/components/schemas/DownloadWork" }
          description: The rest of the work from all the assignment's downloads.
        placed:
          type: array
          items: { type: integer }
          description: After a placing, the submissions of that work.

    DownloadWork:
      type: object
      required: [id, state, sender, external_id, email, path, filename, user, problem, reason]
      properties:
        id: { type: integer }
        state: { type: string, enum: [waiting, placed, dropped, set_aside, not_graded] }
        sender: { type: string }
        external_id: { type: [string, "null"] }
        email: { type: [string, "null"], description: From the sheet. }
        path: { type: string }
        filename: { type: string }
        user: { type: [string, "null"] }
        problem: { type: [string, "null"] }
        reason: { type: string, description: Why it is not graded. }
        files:
          type: array
          description: Only where one piece of work is asked for.
          items:
            type: object
            required: [name, text]
            properties: { name: { type: string }, text: { type: string } }

    Contest:
      type: object
      required:
        [contest, title, rules, entry, start, end, duration_minutes, freeze_minutes,
         penalty_minutes, phase, frozen, thawed_at, problems]
      properties:
        contest: { type: string }
        title: { type: string }
        rules: { type: string, enum: [icpc, ioi] }
        entry: { type: string, enum: [invitation, open] }
        start: { type: string, format: date-time }
        end: { type: string, format: date-time }
        duration_minutes: { type: number }
        freeze_minutes: { type: number }
        penalty_minutes: { type: number }
        languages: { type: array, items: { type: string }, description: Empty if it takes any. }
        feedback: { type: [string, "null"], enum: [full, samples, verdict, null] }
        tries: { type: [integer, "null"] }
        phase: { type: string, enum: [before, running, over] }
        frozen: { type: boolean }
        thawed_at: { type: [string, "null"], format: date-time }
        problems:
          type: array
          items:
            type: object
            required: [label, problem, title]
            properties:
              label: { type: string }
              problem: { type: string }
              title: { type: string }

    Participation:
      allOf:
        - { $ref: "#/components/schemas/Contest" }
        - type: object
          required: [jury, team]
          properties:
            jury: { type: boolean, description: Whether the caller is on it. }
            team: { type: [string, "null"], description: The caller's. }
            best:
              type: [object, "null"]
              description: >-
                When one contest under IOI rules is read: by label, the best of the caller's team on
                each group of a problem, and their sum.
              additionalProperties:
                type: object
                required: [score, groups]
                properties:
                  score: { type: number }
                  groups:
                    type: array
                    items:
                      type: object
                      required: [name, score, max_score]
                      properties:
                        name: { type: string }
                        score: { type: number }
                        max_score: { type: number }

    TeamKind: { type: string, enum: [contestant, ghost, guest, virtual, disqualified] }

    Team:
      type: object
      required:
        [contest, team, kind, members, new_passwords, start, end, extension_minutes, external_id]
      properties:
        contest: { type: string }
        team: { type: string }
        kind: { $ref: "#/components/schemas/TeamKind" }
        members: { type: array, items: { type: string } }
        new_passwords:
          type: object
          additionalProperties: { type: string }
          description: Of the accounts that this request made. In a dry run each is empty.
        start: { type: string, format: date-time }
        end: { type: string, format: date-time }
        extension_minutes: { type: number }
        external_id: { type: [string, "null"] }

    Jury:
      type: object
      required: [contest, jury]
      properties:
        contest: { type: string }
        jury: { type: array, items: { type: string } }

    Totals:
      type: object
      description: Under ICPC rules `solved` and `penalty`, and under IOI rules `score`.
      required: [rank]
      properties:
        rank: { type: [integer, "null"] }
        solved: { type: integer }
        penalty: { type: integer, description: In minutes. }
        score: { type: number }

    BoardRow:
      allOf:
        - { $ref: "#/components/schemas/Totals" }
        - type: object
          required: [team, kind, external_id, problems]
          properties:
            team: { type: string }
            kind: { $ref: "#/components/schemas/TeamKind" }
            external_id: { type: [string, "null"] }
            problems:
              type: object
              additionalProperties:
                type: object
                required: [solved, tries, pending, first, upsolved, minute]
                properties:
                  solved: { type: boolean }
                  tries: { type: integer }
                  pending: { type: integer }
                  first: { type: boolean }
                  upsolved: { type: boolean }
                  minute: { type: [integer, "null"] }
                  score: { type: number }
              description: By the problem's label.

    Clarification:
      type: object
      required: [id, team, problem, question, asked_at, answer, answered_at, to_all]
      properties:
        id: { type: integer }
        team: { type: [string, "null"] }
        problem: { type: [string, "null"] }
        question: { type: [string, "null"], description: Null for an announcement. }
        asked_at: { type: string, format: date-time }
        answer: { type: [string, "null"] }
        answered_at: { type: [string, "null"], format: date-time }
        to_all: { type: boolean }
        unread: { type: boolean, description: "In a list: the caller has yet to mark it as read." }

    Unread:
      type: object
      required: [unread]
      properties:
        unread: { type: array, items: { type: integer } }

    SeasonRow:
      type: object
      required: [rank, team, total, contests]
      properties:
        rank: { type: integer }
        team: { type: string }
        total: { type: number }
        contests:
          type: object
          additionalProperties:
            type: object
            required: [rank, points, counts]
            properties:
              rank: { type: integer }
              points: { type: number }
              counts: { type: boolean }

    Result:
      type: object
      required: [verdict, score]
      properties:
        verdict: { $ref: "#/components/schemas/Verdict" }
        score: { type: number }

    Rejudge:
      type: object
      description: What new results would do to a contest.
      required: [contest, submissions, waiting, faults, results, rows]
      properties:
        contest: { type: string }
        submissions: { type: integer, description: How many are graded again. }
        waiting: { type: integer, description: How many have no new result yet. }
        faults:
          type: array
          items: { type: integer }
          description: Those whose new result is a JE, and is dropped.
        results:
          type: array
          items:
            type: object
            required: [id, team, problem, before, after]
            properties:
              id: { type: integer }
              team: { type: string }
              problem: { type: string }
              before: { $ref: "#/components/schemas/Result" }
              after: { $ref: "#/components/schemas/Result" }
        rows:
          type: array
          items:
            type: object
            required: [team, before, after]
            properties:
              team: { type: string }
              before: { $ref: "#/components/schemas/Totals" }
              after: { $ref: "#/components/schemas/Totals" }
        queued:
          type: array
          items: { type: integer }
          description: Those that had no verdict yet, whose new one counts at once.

    SourceFile:
      type: object
      required: [filename, source]
      properties:
        filename: { type: string }
        source: { type: string }

    ProblemForm:
      type: object
      properties:
        problem: { type: string, description: The id. A new problem needs one. }
        title: { type: string }
        statement: { type: string, description: In Markdown. }
        time_limit: { type: string, description: Such as 2 s. }
        memory_limit: { type: string, description: Such as 256 MiB. }
        comparison: { type: string, enum: [text, lines, words, exact, numbers] }
        checker: { $ref: "#/components/schemas/SourceFile" }
        solution: { $ref: "#/components/schemas/SourceFile" }
        ignore_prompts: { type: boolean }
        base:
          type: integer
          description: >-
            The version that the change was made to. A clash then gets 409. By default it is the
            latest, or the one in use if the latest has failed.
        values:
          type: object
          description: >-
            By `input:TEST`, `output:TEST`, `sample:TEST`, `points:TEST`, `place:TEST`, `group:TEST`,
            `remove:TEST`, `score:GROUP`, `file:PATH` and `delete:PATH`.
          additionalProperties: { type: [string, number, boolean] }
        files:
          type: array
          description: Added or replaced, by their paths.
          items:
            type: object
            required: [name]
            properties: { name: { type: string }, source: { type: string }, source_base64: { type: string } }
        write_answers: { type: boolean, description: The right solution writes every answer again. }
        owner: { type: string, description: The user who owns a new problem. }
        course: { type: string, description: Or the course that does. }
        tests:
          type: array
          items:
            type: object
            required: [input]
            properties:
              input: { type: string }
              output: { type: string, description: The right solution writes one that is missing. }
              sample: { type: boolean }
          description: They are added to those that it has.

    Visibility:
      type: object
      required: [problem, hidden]
      properties:
        problem: { type: string }
        hidden: { type: boolean }

    FailureGroup:
      type: object
      required: [group, count, users, submissions, title, verdict, kind, input, marks, message]
      properties:
        group: { type: string }
        count: { type: integer }
        users: { type: array, items: { type: string } }
        submissions: { type: array, items: { type: integer } }
        causes:
          type: array
          description: The likeliest cause of each of those submissions.
          items: { anyOf: [{ $ref: "#/components/schemas/Cause" }, { type: "null" }] }
        title: { type: string }
        verdict: { $ref: "#/components/schemas/Verdict" }
        kind: { type: [string, "null"] }
        input: { type: [string, "null"] }
        marks: { anyOf: [{ $ref: "#/components/schemas/Marks" }, { type: "null" }] }
        message: { type: string }

    Review:
      type: object
      description: Its other keys come once it is done.
      required: [id, status, error]
      properties:
        id: { type: integer }
        status: { type: string, enum: [queued, done, failed] }
        error: { type: [string, "null"] }

    Suggestion:
      allOf:
        - { $ref: "#/components/schemas/Counterexample" }
        - type: object
          required:
            [id, problem, submission, state, test, group, arguments, previewed, waiting, left_out,
             changes]
          properties:
            id: { type: integer }
            problem: { type: string }
            submission: { type: integer, description: The accepted one that fails on it. }
            state: { type: string, enum: [open, added, dismissed] }
            test: { type: string }
            group: { type: string }
            arguments: { type: array, items: { type: string }, description: The generator's. }
            previewed: { type: integer }
            waiting: { type: integer }
            left_out: { type: integer }
            changes:
              type: array
              items:
                type: object
                required: [id, user, to, verdict, score, best, new_verdict, new_score, new_best]
                properties:
                  id: { type: integer }
                  user: { type: string }
                  to: { type: [string, "null"] }
                  verdict: { $ref: "#/components/schemas/Verdict" }
                  score: { type: number }
                  best: { type: number }
                  new_verdict: { $ref: "#/components/schemas/Verdict" }
                  new_score: { type: number }
                  new_best: { type: number }
            rejudged:
              type: array
              items: { type: integer }
              description: After a decision, the submissions that are graded again.

    Version:
      type: object
      required: [version, user, made_at, summary, state, faults, source]
      properties:
        version: { type: integer }
        user: { type: string }
        made_at: { type: string, format: date-time }
        summary: { type: string }
        state: { type: string, enum: [checking, in use, passed, failed, superseded] }
        faults: { type: array, items: { type: string } }
        source: { type: [string, "null"], description: The digest of a push. }

    VersionFiles:
      type: object
      required: [version, files, changes]
      properties:
        version: { type: integer }
        files:
          type: array
          items: { type: object, properties: { path: { type: string }, size: { type: integer } } }
        changes:
          type: array
          items:
            type: object
            properties:
              path: { type: string }
              change: { type: string, enum: [added, changed, removed, moved] }

    SavedVersion:
      type: object
      required: [problem, version, id]
      properties:
        problem: { type: string }
        version: { type: integer }
        id: { type: integer, description: Its checks are at /imports/ID. }

    Removal:
      type: object
      required: [problem, submissions, kept_as]
      properties:
        problem: { type: string }
        submissions: { type: integer }
        kept_as: { type: string, description: The name under which its submissions stay. }

    Extension:
      type: object
      required: [assignment, user, due]
      properties:
        assignment: { type: string }
        user: { type: [string, "null"] }
        section: { type: string }
        opens: { type: [string, "null"], format: date-time }
        due: { type: [string, "null"], format: date-time }
        closes: { type: [string, "null"], format: date-time }

    AssignmentTeams:
      type: object
      required: [teams, invitations]
      properties:
        teams: { type: array, items: { type: array, items: { type: string } } }
        invitations:
          type: array
          items:
            type: object
            required: [from, to]
            properties:
              from: { type: string }
              to: { type: string }

    Sitting:
      type: object
      required: [user, state, started, ends, time, factor, extra]
      properties:
        user: { type: string }
        state: { type: string, enum: [not_started, sitting, finished] }
        started: { type: [string, "null"], format: date-time }
        ends: { type: [string, "null"], format: date-time }
        time: { type: string, description: "The duration times the factor, plus the extra time" }
        factor: { type: number }
        extra: { type: string }

    Accommodation:
      type: object
      required: [course, user, time]
      properties:
        course: { type: string }
        user: { type: string }
        time: { type: number }

    Mark:
      type: object
      required: [assignment, user, item, points]
      properties:
        assignment: { type: string }
        user: { type: string }
        item: { type: string }
        points: { type: [number, "null"] }

    MarkingLine:
      type: object
      required: [users, state, marks, marked_by, open_with]
      properties:
        users: { type: array, items: { type: string }, description: A student or a team. }
        state: { type: string, enum: [no_work, unmarked, new_work, marked] }
        marks: { type: object, additionalProperties: { type: [number, "null"] } }
        marked_by: { type: [string, "null"] }
        open_with: { type: array, items: { type: string }, description: Other staff who have it open. }

    NextToMark:
      type: object
      required: [next]
      properties:
        next: { anyOf: [{ $ref: "#/components/schemas/MarkingLine" }, { type: "null" }] }

    UsedComment:
      type: object
      required: [problem, text, uses]
      properties:
        problem: { type: string }
        text: { type: string }
        uses: { type: integer }

    Regrade:
      type: object
      required:
        [id, assignment, user, submission, comment, comment_text, text, asked_at, answer,
         answered_by, answered_at]
      properties:
        id: { type: integer }
        assignment: { type: string }
        user: { type: string }
        submission: { type: [integer, "null"], description: The one that has the comment. }
        comment: { type: [integer, "null"], description: "That of a reply, until it is removed." }
        comment_text: { type: [string, "null"] }
        text: { type: string }
        asked_at: { type: string, format: date-time }
        answer: { type: [string, "null"] }
        answered_by: { type: [string, "null"] }
        answered_at: { type: [string, "null"], format: date-time }

    PointsByHand:
      type: object
      required: [assignment, user, problem, points, reason]
      properties:
        assignment: { type: string }
        user: { type: string }
        problem: { type: string }
        points: { type: [number, "null"] }
        reason: { type: [string, "null"] }

    Queued:
      type: object
      required: [queued]
      properties: { queued: { type: array, items: { type: integer } } }

    Teams:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Team" } }
        notes:
          type: array
          items: { type: string }
          description: What was left out of a list, or assumed.
        dry_run: { type: boolean }

    Leaver:
      type: object
      required: [contest, user]
      properties:
        contest: { type: string }
        user: { type: string }

    Discarded:
      type: object
      required: [discarded]
      properties: { discarded: { type: integer } }

    Marked:
      type: object
      required: [submissions]
      properties: { submissions: { type: array, items: { type: integer } } }

    Merged:
      allOf:
        - { $ref: "#/components/schemas/User" }
        - type: object
          required: [merged, submissions]
          properties:
            merged: { type: string }
            submissions: { type: integer }
      description: The one who stays.

    Key:
      type: object
      required: [kid]
      properties:
        kid: { type: string }

    Deleted:
      type: object
      required: [user, submissions]
      properties:
        user: { type: string }
        submissions: { type: integer }

    ContestOrTeam:
      anyOf: [{ $ref: "#/components/schemas/Contest" }, { $ref: "#/components/schemas/Team" }]

    Credential:
      allOf:
        - { $ref: "#/components/schemas/User" }
        - { type: object, required: [password], properties: { password: { type: string } } }

    Struck:
      type: object
      required: [submissions, struck]
      properties:
        submissions: { type: array, items: { type: integer } }
        struck: { type: boolean }

    Schedule:
      type: object
      required: [problem, hidden, opens_at, deadline]
      properties:
        problem: { type: string }
        hidden: { type: boolean }
        opens_at: { type: [string, "null"], format: date-time }
        deadline: { type: [string, "null"], format: date-time }

    Holder:
      type: [object, "null"]
      description: A user or a course. A problem with no owner is the admins'.
      properties: { user: { type: string }, course: { type: string } }

    Sharing:
      type: object
      required: [problem]
      properties:
        problem: { type: string }
        owner: { $ref: "#/components/schemas/Holder" }
        shared: { type: array, items: { $ref: "#/components/schemas/Holder" } }

    Position:
      type: object
      required: [points, rank]
      properties:
        points: { type: number, description: "Under ICPC rules, the problems solved." }
        rank: { type: [integer, "null"], description: In a contest alone. }

    Preview:
      type: object
      description: The answer to `dry_run`, which changes nothing.
      required: [dry_run, falls]
      properties:
        dry_run: { type: boolean }
        falls:
          type: array
          items:
            type: object
            required: [who, in, before, after]
            properties:
              who: { type: string }
              in: { type: string }
              before: { $ref: "#/components/schemas/Position" }
              after: { $ref: "#/components/schemas/Position" }
