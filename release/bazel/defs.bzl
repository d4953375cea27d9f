"""What a project loads from the tfconfig module."""

load(":launcher.bzl", "launcher_test")

def tfconfig_test(name, catalogue = "tfconfig.yaml", args = ["generate", "--check"], **kwargs):
    """A test that fails when the generated files are stale.

    It reads the checkout itself, since a catalogue may name any file there as its input or its
    output. So it runs outside the sandbox, and its result is never cached.

    Args:
      name: The name of the test.
      catalogue: The catalogue, which may lie anywhere in the workspace.
      args: Another command to run, such as ["lint", "--strict"].
      **kwargs: The attributes that every test has.
    """
    launcher_test(
        name = name,
        catalogue = catalogue,
        args = args,
        size = kwargs.pop("size", "small"),
        tags = kwargs.pop("tags", []) + ["external", "local"],
        **kwargs
    )
