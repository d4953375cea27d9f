# Your own requests: edit this file freely, and do not commit it.
format: 1
platform: linux_x86_64
requests:
  cuda: on  # The new card.
  rocm: auto
  tiny: no
settings:
  libraries: [png, curl]
  data: ""
  owner: "Zoé"
found:  # `tfconfig configure` replaces all of this.
  requests:
    tests:
      switch: off
      from: "CAFE_NEED_TESTS=0"
  settings:
    flags:
      variable: CAFE_FLAGS
      given: "-O2 '-DNAME=a b'"
    compiler:
      query: "gcc linker=true"
      value: /opt/tools/gcc
      how: "on PATH"
      facts:
        kind: gcc
        linker_version: 2.40
        version: 12.2.0
  links: ["tools/libraries"]
