settings:
  bazel_path: {detect: bazel, ask: false}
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
  prefix:
    help: Where system libraries are installed
    builds: []
    env: PREFIX
    keeps_empty: true
    ask: false
    bazel: build --define=PREFIX=${value}
    cmake: {TF_SYSTEM_PREFIX: "${value}"}
  ld_library_path:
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
  limits:
    - when: visual_studio_version or visual_studio_toolset
      require: visual_studio
      message: the Visual Studio that was asked for is not here
  effects:
    - when: avoid_symlinks
      bazel: build --noenable_runfiles --symlink_prefix=/
    - when: (cuda or rocm) and ld_library_path != 1
      bazel: build --action_env=LD_LIBRARY_PATH=${ld_library_path}
    - when: override_eigen_strong_inline
      bazel: build --define=override_eigen_strong_inline=true
    - bazel: test --test_size_filters=small,medium
      delete: {tensorflow/contrib/makefile/downloads: BUILD}  # Bazel would take them for packages.
