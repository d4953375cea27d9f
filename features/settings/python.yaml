settings:
  python_bin_path:
    detect: python
    env: PYTHON_BIN_PATH
    bazel: build --action_env=PYTHON_BIN_PATH=${value} --python_path=${value}
  use_default_python_lib_path:
    help: 1 to take Python's library folder without a question
    env: USE_DEFAULT_PYTHON_LIB_PATH
    ask: false
  python_lib_path:
    detect: python_library
    env: PYTHON_LIB_PATH
    ask: use_default_python_lib_path != 1
    bazel:
      - build --action_env=PYTHON_LIB_PATH=${value}
      - build --action_env=PYTHONPATH=${value.pythonpath}
  hermetic_python_version:
    if: hermetic_python
    help: The version of Python that Bazel downloads, and builds for
    detect: download
    env: [HERMETIC_PYTHON_VERSION, TF_PYTHON_VERSION]
    inputs: {of: Python, among: "${tree.python_versions}", parts: 2}
    default: ${python_bin_path.version}
    hint: or choose one of those with PYTHON_BIN_PATH
    needed_when: python_bin_path
    ask: false
    bazel:
      if: old_python_variable
      then: build --repo_env=TF_PYTHON_VERSION=${value}
      else: build --repo_env=HERMETIC_PYTHON_VERSION=${value}

configure:
  limits:
    - require: not python_bin_path.has_space
      severity: warning
      message: ${python_bin_path} has a space in it, which some of TensorFlow's own scripts break on
      hint: if the build fails there, use a Python in a folder without one
  effects:
    - if: python_script
      scripts:
        tools/python_bin_path.sh: export PYTHON_BIN_PATH=${python_bin_path}
    - when: python_bin_path.version == 2
      bazel: build --host_force_python=PY2
