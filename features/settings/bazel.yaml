settings:
  bazel_path: {detect: bazel, ask: false}
  ignore_max_bazel_version:
    if: newest_bazel
    help: Accept a Bazel that is newer than ${tree.newest_bazel}
    type: presence
    env: TF_IGNORE_MAX_BAZEL_VERSION
    ask: false
  output_root:
    help: Where Bazel keeps its outputs and downloads, such as a folder on a larger disk
    type: path
    env: TF_BAZEL_OUTPUT_ROOT
    ask: false
    bazel: startup --output_user_root=${value}
  avoid_symlinks:
    help: Build without symbolic links, which need an administrator's rights
    type: bool
    when: host.os == windows
    env: TF_AVOID_SYMLINKS
    ask: false
  ld_library_path:
    if: gpus
    help: Where a GPU toolkit's programs find their libraries
    env: LD_LIBRARY_PATH
    keeps_empty: true
    ask: false
  override_eigen_strong_inline:
    help: Inline less of Eigen, which saves much compile time
    type: bool
    when: windows
    env: TF_OVERRIDE_EIGEN_STRONG_INLINE
    default: true
  visual_studio_version:
    help: The Visual Studio to use, as 2019 or 16.11
    type: version
    when: host.os == windows
    env: TF_VISUAL_STUDIO_VERSION
    ask: false
  visual_studio_toolset:
    help: The version of its C++ tools
    type: version
    when: host.os == windows
    env: BAZEL_VC_FULL_VERSION
    ask: false
  visual_studio:
    detect: visual_studio
    when: host.os == windows
    env: [BAZEL_VC, BAZEL_VS]
    inputs: {version: "${visual_studio_version}", toolset: "${visual_studio_toolset}"}
    if_missing: warning
    bazel:
      - build --action_env=BAZEL_VC=${value}
      - build --action_env=BAZEL_VC_FULL_VERSION=${value.toolset}

configure:
  bazelrc: ${tree.bazelrc}
  limits:
    - if: oldest_bazel
      require: not bazel_path.version < ${tree.oldest_bazel}
      message: Bazel ${bazel_path.version} is too old
      hint: install one from ${tree.oldest_bazel} to ${tree.newest_bazel}
    - if: newest_bazel
      require: ignore_max_bazel_version or not bazel_path.version > ${tree.newest_bazel}
      message: Bazel ${bazel_path.version} is too new for ${tree.title}
      hint: >-
        install one from ${tree.oldest_bazel} to ${tree.newest_bazel}, or set
        TF_IGNORE_MAX_BAZEL_VERSION=1
    - if: not oldest_bazel
      require: not (bazel_path.version < 2 or bazel_path.against_pin == older_major)
      message: Bazel ${bazel_path.version} is too old for this checkout
      hint: install the release that .bazelversion names, or Bazelisk
    - if: not oldest_bazel
      require: bazel_path.against_pin != other
      severity: warning
      message: this is Bazel ${bazel_path.version}, and .bazelversion names ${bazel_path.pinned}
      hint: Bazelisk would choose that one
    - when: visual_studio_version or visual_studio_toolset
      require: visual_studio
      message: the Visual Studio that was asked for is not here
  effects:
    - when: avoid_symlinks
      bazel: build --noenable_runfiles --symlink_prefix=/
    - if: windows_symlinks
      when: avoid_symlinks
      bazel: startup --nowindows_enable_symlinks
    - if: gpus
      when: (cuda or rocm) and ld_library_path != 1
      bazel: build --action_env=LD_LIBRARY_PATH=${ld_library_path}
    - when: override_eigen_strong_inline
      bazel: build --define=override_eigen_strong_inline=true
    - delete: {tensorflow/contrib/makefile/downloads: BUILD}  # Bazel would take them for packages.
