# yaml-language-server: $schema=../../docs/tfconfig.schema.json
format: 1
project: greeter
bazel: {version: 5.4.1}  # The oldest release that the example is built with.
cmake: {prefix: GREETER_ENABLE_}
outputs: {markdown: README.md}

features:
  unicode:
    help: Characters beyond ASCII
    platforms: not windows
  frame:
    help: A frame around the greeting
    requires: unicode
  shout:
    help: Capital letters
    conflicts: [polite]
  polite:
    help: A closing courtesy
    default: true
