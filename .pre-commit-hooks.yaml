# Both hooks run the tfconfig on PATH. docs/pinning.md has them in a form that installs it.
#
# They always run, and on the whole workspace: deleting a config_setting breaks files that did not
# change, and pre-commit passes no hook the name of a deleted file.
#
# `commit` is the name of the stage that every release of pre-commit knows.
- id: tfconfig-lint
  name: tfconfig lint
  description: Finds what fails in some configuration of Bazel or CMake.
  entry: tfconfig lint
  language: system
  pass_filenames: false
  always_run: true
  stages: [commit]

- id: tfconfig-generate
  name: tfconfig generate
  description: Keeps the generated Bazel and CMake files in step with tfconfig.yaml.
  entry: tfconfig generate --fail-if-created
  language: system
  pass_filenames: false
  always_run: true
  stages: [commit]
