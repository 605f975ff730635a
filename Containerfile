# The grader with C, C++ and Python. docs/installing.md says how to use this, and how far it was tried.
FROM debian:13

COPY . /src
# scripts/grader installs the packages and builds both programs, since only the second has --help.
RUN /src/scripts/grader --help && cmake --install /src/build && rm -rf /src /var/lib/apt/lists/*

# More languages' packages, such as "default-jdk-headless golang-go".
ARG LANGUAGES=""
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $LANGUAGES && rm -rf /var/lib/apt/lists/*

RUN useradd --system --user-group --home-dir /var/lib/grader grader && install -d -m 700 -o grader -g grader /var/lib/grader
USER grader
WORKDIR /var/lib/grader
VOLUME /var/lib/grader
EXPOSE 8080
ENTRYPOINT ["grader", "--data", "/var/lib/grader"]
CMD ["serve", "--listen", "0.0.0.0:8080"]
