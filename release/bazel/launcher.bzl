"""Rules that start the program for the machine that Bazel runs on, whatever it builds for."""

def _launcher(ctx):
    is_windows = ctx.configuration.host_path_separator == ";"
    if is_windows:
        template, sources = ctx.file._batch_file, ctx.files._windows_programs
    else:
        template, sources = ctx.file._shell_script, ctx.files._linux_programs

    # Beside the launcher they are found without runfiles, which Windows may lack.
    programs = []
    for source in sources:
        platform = source.dirname.rpartition("/")[2]
        program = ctx.actions.declare_file("/".join([ctx.label.name + ".programs", platform, source.basename]))
        ctx.actions.symlink(output = program, target_file = source, is_executable = True)
        programs.append(program)

    catalogues = getattr(ctx.files, "catalogue", [])
    launcher = ctx.actions.declare_file(ctx.label.name + "." + template.extension)
    ctx.actions.expand_template(template = template, output = launcher, substitutions = {}, is_executable = True)
    providers = [DefaultInfo(
        executable = launcher,
        files = depset([launcher] + programs),
        runfiles = ctx.runfiles(programs + catalogues),
    )]
    for catalogue in catalogues:
        if not catalogue.is_source or catalogue.owner.workspace_name:
            fail("the catalogue must be a file of the checkout, and %s is not" % catalogue.short_path)
        providers.append(testing.TestEnvironment({
            "TFCONFIG_CATALOGUE": catalogue.short_path,
            "TFCONFIG_WAY_UP": "../" * catalogue.short_path.count("/") + ".",
        }))
    return providers

_ATTRIBUTES = {
    "_batch_file": attr.label(default = ":launcher.bat", allow_single_file = True),
    "_linux_programs": attr.label_list(
        default = [":programs/linux-arm64/tfconfig", ":programs/linux-x86_64/tfconfig"],
        allow_files = True,
    ),
    "_shell_script": attr.label(default = ":launcher.sh", allow_single_file = True),
    "_windows_programs": attr.label_list(
        default = [":programs/windows-x86_64/tfconfig.exe"],
        allow_files = True,
    ),
}

tfconfig_binary = rule(_launcher, attrs = _ATTRIBUTES, executable = True)

launcher_test = rule(
    _launcher,
    attrs = dict(_ATTRIBUTES, catalogue = attr.label(mandatory = True, allow_single_file = True)),
    test = True,
)
