#!/usr/bin/env python3
"""Stands in for a project's configure script, which ends by listing the configs."""


def main() -> None:
    # tfconfig: begin help
    # Generated with tfconfig 0.2.0 from tfconfig.yaml as configure.py. Do not edit.
    print("Add any of these to a Bazel command to turn off a default:")
    print("  --config=nohdfs  # Disable HDFS support")
    # tfconfig: end help


if __name__ == "__main__":
    main()
