# Generated with tfconfig 0.2.0 from tfconfig.yaml as tfconfig/tfconfig_runtime.bzl. Do not edit.

"""Makes targets from the table of features in this package's BUILD file.

This file holds nothing that is particular to the project, and only that BUILD file loads it.
"""

_PUBLIC = ["//visibility:public"]
_PRIVATE = ["//visibility:private"]
_SIDES = {"disable": False, "enable": True}
_TRUTH = {"0": False, "1": True, "false": False, "no": False, "off": False, "on": True, "true": True, "yes": True}

# Old releases of @platforms lack this CPU, so it is looked up only if none of these matches.
_POWER = "@platforms//cpu:ppc64le"
_NOT_POWER = [
    ["@platforms//cpu:" + cpu for cpu in ("aarch64", "arm", "armv7", "i386", "ppc", "s390x", "wasm32", "x86_32", "x86_64")],
    ["@platforms//cpu:arm64"],  # In newer releases it is aarch64, and would match twice.
    ["@platforms//os:" + system for system in ("android", "ios", "none", "osx", "windows")],
]

_WordsInfo = provider("What has been worked out, as a word for each name, and what is true.", fields = ["words", "facts"])

# Doubled parentheses let each argument of a function be a group of its own.
def _tokens(condition):
    return condition.replace("(", "( ( ").replace(")", " ) )").replace(",", " ) (").split(" ")

def _combine(group):
    values = [item for item in group if type(item) == "bool"]
    count = len([value for value in values if value])
    if "at_most_one(" in group or "exactly_one(" in group:
        return count == 1 or (count == 0 and "at_most_one(" in group)
    if "implies" in group:
        return not values[0] or values[1]
    return count == len(values) if "and" in group else count > 0

# Each pair of parentheses holds one kind of operator, so there is no precedence.
def _holds(condition, facts):
    groups = [["("]]
    for token in _tokens(condition):
        if token.endswith("("):
            groups.append([token])
        elif token == "not" and groups[-1][-1] == "not":
            groups[-1].pop()
        elif token in ("not", "and", "or", "implies"):
            groups[-1].append(token)
        else:
            value = _combine(groups.pop()) if token == ")" else facts.get(token, False)
            if groups[-1][-1] == "not":
                groups[-1][-1] = not value
            else:
                groups[-1].append(value)
    return _combine(groups[0])

def _stop(message):
    fail("\n\ntfconfig: %s\n" % message)

def _option(ctx, key, value):
    start = {"/": "", ":": "//" + ctx.label.package, "@": ""}.get(key[0], "define=")
    return "--%s%s=%s" % (start, key, value)

# By define or flag: whether each of its values means on.
def _meanings(feature):
    meanings = {}
    for names in [feature] + feature.get("former", []):
        for side, is_on in _SIDES.items():
            key, _, value = names[side][1].partition("=")
            meanings.setdefault(key, {})[value] = is_on
    return meanings

# True for on, False for off, None for auto, and else the words that it could have been.
def _meaning(given, meanings):
    if given in meanings:
        return meanings[given]
    if given == None or given.lower() == "auto" or given.startswith("auto_"):
        return None
    truth = _TRUTH.get(given.lower())
    value, is_on = meanings.items()[0]
    is_boolean = all([word.lower() in _TRUTH for word in meanings])
    if truth != None and is_boolean:
        return is_on == (truth == _TRUTH[value.lower()])
    if truth == False and (not is_on) not in meanings.values():
        return not is_on
    return ["true", "false"] if is_boolean and len(meanings) == 1 else meanings.keys()

# An existing flag has no auto, so its default counts as that. A config can name another value that does.
def _read_own_flags(ctx, table, inputs):
    for flag, (label, name) in zip(ctx.attr.own_flags, table["own_flags"]):
        words = flag[_WordsInfo].words
        inputs[label + "~default"] = words["default"]
        if words["value"] != ctx.var.get("%stfconfig_auto_%s" % (table["prefix"], name), words["default"]):
            inputs[label] = words["value"]

def _check_own_default(name, key, inputs, is_same):
    if not is_same:
        _stop("%s is declared with the default %s, which is not the default of %s in the catalogue: make the two agree" %
              (key, inputs[key + "~default"], name))

def _read_switch(ctx, feature, inputs, notices):
    switch, is_lenient = None, "lenient" in feature
    for key, meanings in _meanings(feature).items():
        declared, default = _meaning(inputs.get(key + "~default"), meanings), feature.get("default", "false")
        if type(declared) == "bool" and default in ("true", "false"):
            _check_own_default(feature["name"], key, inputs, declared == (default == "true"))
        said = meanings.get(inputs.get(key)) if is_lenient else _meaning(inputs.get(key), meanings)
        if said == None or (is_lenient and switch):
            continue
        if type(said) == "list":
            _stop("%s is not understood: it takes %s or auto" % (_option(ctx, key, inputs[key]), ", ".join(said)))
        if switch == (not said) and not is_lenient:
            cure = "use --config=%s or --config=%s, which each clear the other" % (feature["enable"][0], feature["disable"][0])
            _stop("%s is switched both on and off: %s" % (feature["name"], "pass only one of its switches" if ctx.label.workspace_name else cure))
        switch = said
        side = "enable" if said else "disable"
        for names in feature.get("former", []):
            if names[side][1].startswith(key + "=") and not feature[side][1].startswith(key + "="):
                config = "" if names[side][0] == feature[side][0] else "--config=%s or " % names[side][0]
                new_key, _, new_value = feature[side][1].partition("=")

                # Another repository's users do not have its configs.
                new = _option(ctx, new_key, new_value) if ctx.label.workspace_name else "--config=" + feature[side][0]
                notices["%s%s is an old name: use %s" % (config, _option(ctx, key, inputs[key]), new)] = True
    if switch == False and "retired" in feature:
        notices[feature["retired"]] = True
    return switch

def _options(feature, is_on):
    return feature.get("enable_options" if is_on else "disable_options", [])

# An rc file has no conditions and cannot take an option back, so a config with options leaves a mark.
def _check_options(ctx, marks, feature, is_on, is_auto, defines, wanted):
    side, other = ("enable", "disable") if is_on else ("disable", "enable")
    state = "%s is %s" % (feature["name"], "on" if is_on else "off")
    options = _options(feature, is_on)
    mark = marks + feature[side][0]
    if ctx.var.get(mark) != "true" and not all([option in defines for option in options]):
        _stop(("%s%s, but the build lacks the options that go with that: add --config=%s, or save it with `tfconfig %s %s`.\n" +
               "Without the project's rc file, pass %s --define=%s=true") %
              (state, " by default" if is_auto and is_on else "", feature[side][0], side, feature["name"], " ".join(options), mark))
    if ctx.var.get(marks + feature[other][0]) == "true":
        _stop(("%s, but the build has the options of --config=%s, which cannot be taken back: leave that config out.\n" +
               "If it is in .tf_configure.bazelrc, run `tfconfig %s %s`") % (state, feature[other][0], side, feature["name"]))
    overridden = [option.rpartition("=")[0] for option in options]
    for option in _options(feature, not is_on):
        if option in defines and option not in wanted and option.rpartition("=")[0] in overridden:
            _stop("%s, but the build has %s: use --config=%s instead" % (state, option, feature[other][0]))

def _platform_facts(table, matches, parts):
    facts = {}
    for kind in ("systems", "cpus"):
        own = [name for name in table.get(kind, {}) if name in table.get("settings", {})]
        is_taken = any([name + ":setting" in matches for name in own])
        for name in table.get(kind, {}):
            facts[name] = name + ":setting" in matches if name in own else name in parts and not is_taken
    for name, condition in table.get("rows", {}).items():
        facts[name] = _holds(condition, facts) if condition else name + ":setting" in matches
    return facts

# Such as k8-fastbuild, or k8-opt-exec for a tool.
def _output_folder(ctx):
    return ctx.bin_dir.path.split("/")[-2]

def _is_tool(ctx):
    return _output_folder(ctx) == "host" or "-%s-exec-" % ctx.var["COMPILATION_MODE"] in _output_folder(ctx) + "-"

def _cpu_flag(ctx):
    cc = cc_common  # buildifier: disable=native-cc-common
    if hasattr(cc, "is_cc_toolchain_resolution_enabled_do_not_use"):
        return ctx.var["TARGET_CPU"], not cc.is_cc_toolchain_resolution_enabled_do_not_use(ctx = ctx)

    # Bazel 9 shows --cpu only here.
    return _output_folder(ctx).split("-" + ctx.var["COMPILATION_MODE"])[0], False

def _host_impl(ctx):
    return [_WordsInfo(words = {"cpu": _cpu_flag(ctx)[0]})]

_host = rule(_host_impl, fragments = ["cpp"])

# --cpu and --platforms are independent, and which one the C++ compiler follows depends on the release.
def _read_platform(ctx, table, is_tool):
    matches = {name: True for name in ctx.attr.matches}
    facts = _platform_facts(table, matches, matches)
    if is_tool or not ctx.attr.host:
        return facts
    cpu, compiler_follows_cpu = _cpu_flag(ctx)
    if cpu == ctx.attr.host[_WordsInfo].words["cpu"]:
        return facts
    parts = table["cpu_flags"].get(cpu, "").split(" ")
    by_flag = _platform_facts(table, matches, parts)
    is_known = cpu in table["cpu_flags"]
    if ctx.fragments.platform.platform != ctx.fragments.platform.host_platform:
        if compiler_follows_cpu and is_known and any([facts[name] != by_flag[name] for name in table.get("cpus", {})]):
            _stop("the compiler follows --cpu=%s, but --platforms has another CPU: make the two agree" % cpu)
    elif not compiler_follows_cpu:
        if is_known and by_flag != facts:
            _stop("--cpu=%s asks for %s, but this Bazel builds for the host unless --platforms says otherwise: pass --platforms" %
                  (cpu, "_".join(parts)))
    elif is_known:
        return by_flag
    elif by_flag != _platform_facts(table, matches, facts):
        _stop("it is not known what --cpu=%s builds for: pass --platforms too, or add it to a row's bazel_cpus in the catalogue" % cpu)
    return facts

def _read_probes(ctx, table):
    compiler = ctx.attr.compiler[config_common.FeatureFlagInfo].value if ctx.attr.compiler else ""
    found = {"false": False, "top_level": not ctx.label.workspace_name, "true": True}
    facts = {name: compiler in spellings for name, spellings in table["compilers"].items()}
    for name, test in table["probes"].items():
        is_hidden = _TRUTH.get(ctx.var.get("%stfconfig_without_%s" % (table["prefix"], name), "").lower())
        facts[name] = found.get(test, name + ":probe" in ctx.attr.matches) and not is_hidden
    return facts

def _resolve_feature(feature, switch, facts, is_excused, notices):
    broken = [limit for limit in feature.get("limits", []) if not _holds(limit[0], facts)]
    for condition, message in broken if switch else []:
        if feature.get("soft"):
            notices[message] = True
            break
        if not is_excused(condition):
            _stop(message)
    return not broken and (_holds(feature.get("default", "false"), facts) if switch == None else switch)

def _check_impl(ctx):
    table = json.decode(ctx.attr.table)
    features = [feature for feature in table["features"] if "type" not in feature]
    inputs = dict(ctx.var)
    for flag in ctx.attr.flags:
        inputs.update(flag[_WordsInfo].words)
    _read_own_flags(ctx, table, inputs)

    # Switches also reach the tools of a cross-build, so what the platform forbids is there only off.
    is_tool = _is_tool(ctx)
    facts = _read_platform(ctx, table["platforms"], is_tool)
    if "-m32" in ctx.fragments.cpp.copts and (facts.get("x86_64") or facts.get("x86") == False) and not (is_tool or "lenient" in table["platforms"]):
        _stop("--copt=-m32 makes the compiler build for x86, but the platform has another CPU: pass --platforms too")
    probes = _read_probes(ctx, table)
    facts.update(probes)
    excused = dict(facts) if is_tool else {}
    facts["true"] = True

    notices = {}
    switches = {feature["name"]: _read_switch(ctx, feature, inputs, notices) for feature in features}
    facts.update({name + ":on": True for name, switch in switches.items() if switch})
    is_excused = lambda condition: any([token in excused for token in _tokens(condition)])
    words = {name: "on" if holds else "off" for name, holds in probes.items()}
    for feature in table["features"]:
        name = feature["name"]
        if "type" in feature:
            words[name], own_facts = _resolve_setting(ctx, feature, inputs, facts, is_excused, notices)
            facts.update(own_facts)
            if is_tool and is_excused(_conditions_of_setting(feature)):
                excused.update(own_facts)
            continue
        facts[name] = _resolve_feature(feature, switches[name], facts, is_excused, notices)
        if is_tool and is_excused(" ".join([feature.get("default", "")] + [limit[0] for limit in feature.get("limits", [])])):
            excused[name] = True
        words[name] = "on" if facts[name] else "off"
        side = "enable" if switches[name] else "disable"
        key, _, value = feature[side][1].partition("=")
        words[name + "~respelled"] = side if switches[name] != None and inputs.get(key) != value else ""
    for condition, message in table["rules"]:
        if not _holds(condition, facts) and not is_excused(condition):
            _stop(message)
    if not is_tool:
        defines = {"--define=%s=%s" % pair: True for pair in ctx.var.items()}
        wanted = {option: True for feature in features for option in _options(feature, facts[feature["name"]])}
        for feature in features:
            name = feature["name"]
            _check_options(ctx, table["prefix"] + "tfconfig_options_", feature, facts[name], switches[name] == None, defines, wanted)
        for notice in notices:
            print(notice)  # buildifier: disable=print
    return [_WordsInfo(facts = facts, words = words)]

def _own_flag_impl(_target, ctx):
    as_word = lambda value: str(value).lower() if type(value) == "bool" else str(value)
    return [_WordsInfo(words = {"default": as_word(ctx.rule.attr.build_setting_default), "value": as_word(ctx.build_setting_value)})]

_own_flag = aspect(_own_flag_impl)

_check = rule(
    _check_impl,
    attrs = {
        "compiler": attr.label(),
        "flags": attr.label_list(),
        "host": attr.label(cfg = "exec"),
        "matches": attr.string_list(),
        "own_flags": attr.label_list(aspects = [_own_flag]),
        "table": attr.string(),
    },
    fragments = ["cpp", "platform"],
)

def _word_impl(ctx):
    return [config_common.FeatureFlagInfo(value = ctx.attr.check[_WordsInfo].words[ctx.attr.key])]

_word = rule(_word_impl, attrs = {"check": attr.label(), "key": attr.string()})

def _flag_impl(ctx):
    return [_WordsInfo(words = {":" + ctx.label.name: ctx.build_setting_value})]

_flag = rule(_flag_impl, attrs = {"scope": attr.string()}, build_setting = config.string(flag = True))

def _helper(kind, name, **attributes):
    kind(name = name, tags = ["manual"], visibility = _PRIVATE, **attributes)
    return ":" + name

# It leads to the plain test of the define or flag if it can, so that a narrower setting still wins.
def _switch_setting(names, side, respelled):
    key, _, value = names[1].partition("=")
    test = {"flag_values" if key[0] in ":/@" else "define_values": {key: value}}
    plain, other = ":%s~plain" % names[2], ":%s~other" % names[2]

    # Bazel refuses a key that leads to a setting marked private, even through a public alias.
    native.config_setting(name = plain[1:], **test)
    native.config_setting(name = other[1:], flag_values = {respelled: side})
    native.alias(name = names[2], actual = select({other: other, "//conditions:default": plain}), tags = ["manual"], visibility = _PUBLIC)

def _feature_targets(feature, check):
    name = feature["name"]
    condition = feature.get("condition", name)
    word = _helper(_word, name + "~word", check = check, key = name)
    native.config_setting(name = condition, flag_values = {word: "on"}, visibility = _PUBLIC)
    if "condition_off" in feature:
        native.config_setting(name = feature["condition_off"], flag_values = {word: "off"}, visibility = _PUBLIC)
    respelled = _helper(_word, name + "~respelled", check = check, key = name + "~respelled")
    for side in _SIDES:
        _switch_setting(feature[side], side, respelled)
    renamed = {}
    for names in feature.get("former", []):
        renamed.update({names["condition"]: condition, names["enable"][2]: feature["enable"][2], names["disable"][2]: feature["disable"][2]})
    for old, new in renamed.items():
        if old != new:
            notice = "//{0}:{1} is now called //{0}:{2}".format(native.package_name(), old, new)
            native.alias(name = old, actual = ":" + new, deprecation = notice, tags = ["manual"], visibility = _PUBLIC)
    return _meanings(feature).keys()

def _matches(name, platforms, probes):
    keys = [(label, part + ":setting") for part, label in platforms.get("settings", {}).items()]
    keys += [(test, probe + ":probe") for probe, test in probes.items() if test[0] in "/@"]
    for kind in ("systems", "cpus"):
        keys += [(label, part) for part, labels in platforms.get(kind, {}).items() for label in labels]
    matches = []
    for label, part in keys:
        for index, others in enumerate(_NOT_POWER if label == _POWER else []):
            branches = {other: "@platforms//cpu:ppc" for other in others}
            branches["//conditions:default"] = label
            label = _helper(native.alias, "%s~%s%d" % (name, part, index), actual = select(branches))
        matches += select({label: [part], "//conditions:default": []})
    return matches

def tfconfig_features(name, features = [], rules = [], probes = {}, compilers = {}, prefix = "", **platforms):
    """Declares the switches and the conditions of each feature and setting.

    Args:
      name: The target that works all features out. Every condition depends on it.
      features: Each after those that it names. `enable` and `disable` hold a config, a switch and
        the setting that tests it. `limits` pairs what must hold with the error if it does not.
        An entry with a `type` is a setting.
      rules: More such pairs.
      probes: How to find each out.
      compilers: What toolchains call each family that a condition names.
      prefix: What the defines that tfconfig keeps for itself start with.
      **platforms: How to recognise each platform that a condition names.
    """
    check = ":" + name
    flags, own_flags = [], []
    for feature in features:
        is_setting = "type" in feature
        for key in _setting_targets(feature, check) if is_setting else _feature_targets(feature, check):
            if key[0] == ":":
                _flag(name = key[1:], build_setting_default = _AUTO if is_setting else "auto", scope = "universal", visibility = _PUBLIC)
                flags.append(key)
            elif key[0] in "/@":
                own_flags.append((key, feature["name"]))
    for probe, test in probes.items():
        if test != "top_level":
            native.config_setting(name = probe, flag_values = {_helper(_word, probe + "~word", check = check, key = probe): "on"}, visibility = _PUBLIC)
    _check(
        name = name,
        compiler = "@bazel_tools//tools/cpp:compiler" if compilers else None,
        flags = flags,
        host = _helper(_host, name + "~host") if "cpu_flags" in platforms else None,
        matches = _matches(name, platforms, probes),
        own_flags = [label for label, _ in own_flags],
        table = json.encode({"compilers": compilers, "features": features, "own_flags": own_flags, "platforms": platforms, "prefix": prefix, "probes": probes, "rules": rules}),
        visibility = _PUBLIC,
    )

# What a setting's switch holds while it is not set. Even empty text is a value.
_AUTO = "<auto>"

def _choice_spelled(setting, word):
    names = [name for name, spellings in setting.get("choices", {}).items() if word in spellings]
    return names[0] if names else None

# Its value in the one form that CMake has too, or None for auto.
def _read_value(ctx, setting, inputs):
    key, kind = setting["switch"], setting["type"]
    given = inputs.get(key, _AUTO)
    if _choice_spelled(setting, given):
        return _choice_spelled(setting, given)
    if given != _AUTO and "lenient" in setting and "range" not in setting:
        return "<other>" if given in setting.get("choices", {}) else given
    if given == _AUTO or (kind != "text" and given.lower() in ("", "auto")):
        return None
    if kind == "text" and "\n" not in given and "\r" not in given:
        return given
    if kind == "number" and (given[1:] if given[0] == "-" else given).isdigit():
        if "range" not in setting:
            return given
        if setting["range"][0] <= int(given, 10) and int(given, 10) <= setting["range"][1]:
            return str(int(given, 10))
    return _stop("%s cannot be '%s': it takes %s\n  (it is set by %s)" % (setting["name"], given, setting["takes"], _option(ctx, key, given)))

def _conditions_of_setting(setting):
    limits = [limit for some in setting.get("limits", {}).values() for limit in some]
    return " ".join([setting.get("when", "")] + [pair[0] for pair in setting["defaults"] + limits])

# Whether the value is within its limits. If it is not, only a tool goes on.
def _check_limits(setting, value, facts, is_excused):
    broken = [limit for limit in setting.get("limits", {}).get(value, []) if not _holds(limit[0], facts)]
    for condition, message in broken:
        if not is_excused(condition):
            _stop(message)
    return not broken

# Gives its value, and the truth of all that conditions can say of it.
def _resolve_setting(ctx, setting, inputs, facts, is_excused, notices):
    name, key, defaults = setting["name"], setting["switch"], setting["defaults"]
    declared = inputs.get(key + "~default", "")
    if setting["type"] == "choice":
        declared = _choice_spelled(setting, declared)
    if declared and len(defaults) == 1:
        _check_own_default(name, key, inputs, declared == defaults[0][1])
    value = None if setting["type"] == "label" else _read_value(ctx, setting, inputs)
    applies = _holds(setting.get("when", "true"), facts)
    if not applies and value != None:
        notices[setting["ignored"]] = True
    if not applies and setting["type"] != "label":
        value = ""
    elif value == None or not _check_limits(setting, value, facts, is_excused):
        value = [text for condition, text in defaults if _holds(condition, facts)][0]
        _check_limits(setting, value, facts, is_excused)
    own_facts = {"%s==%s" % (name, choice): choice == value for choice in setting.get("choices", {})}
    own_facts[name] = applies
    for relation, number in setting.get("thresholds", []):
        is_less, is_equal = (int(value) < number, int(value) == number) if applies else (False, False)
        holds = {"<": is_less, "<=": is_less or is_equal, "==": is_equal, ">": not (is_less or is_equal), ">=": not is_less}
        own_facts["%s%s%d" % (name, relation, number)] = applies and holds[relation]
    return value, own_facts

def _value_impl(ctx):
    value = ctx.attr.check[_WordsInfo].words[ctx.attr.key]
    variables = platform_common.TemplateVariableInfo({ctx.label.name: value.replace("$", "$$")})
    return [config_common.FeatureFlagInfo(value = value), variables]

_value = rule(_value_impl, attrs = {"check": attr.label(), "key": attr.string()})

# The target behind a label may use the configuration itself, so `check` never depends on it.
def _label_targets(setting, check):
    name, flag = setting["target"], setting["switch"]
    if flag != ":" + name:
        native.alias(name = name, actual = flag, tags = ["manual"], visibility = _PUBLIC)
    if flag[0] != ":":
        return
    word = _helper(_word, name + "~word", check = check, key = setting["name"])
    branches = {}
    for index, label in enumerate({label: True for _, label in setting["defaults"]}):
        native.config_setting(name = "%s~%d" % (name, index), flag_values = {word: label})
        branches[":%s~%d" % (name, index)] = label
    native.alias(name = name + "~default", actual = select(branches), tags = ["manual"], visibility = _PUBLIC)
    native.label_flag(name = flag[1:], build_setting_default = ":%s~default" % name, tags = ["manual"], visibility = _PUBLIC)

def _setting_targets(setting, check):
    if setting["type"] == "label":
        _label_targets(setting, check)
        return []
    _value(name = setting["target"], check = check, key = setting["name"], tags = ["manual"], visibility = _PUBLIC)
    for choice in setting.get("choices", {}):
        name = "%s_%s" % (setting["target"].rpartition("_")[0], choice)
        native.config_setting(name = name, flag_values = {":" + setting["target"]: choice}, visibility = _PUBLIC)
    return [setting["switch"]]

# As CMake's #cmakedefine has it.
def _is_false(text):
    return text.upper() in ("", "0", "FALSE", "IGNORE", "N", "NO", "OFF") or text == "NOTFOUND" or text.endswith("-NOTFOUND")

def _macro_text(macro, state):
    if len(macro) == 4:
        return macro[2] if state.facts.get(macro[1]) else macro[3]
    value = state.words[macro[1]]
    if macro[2] == "quoted" and state.facts[macro[1]]:
        return "\"%s\"" % value.replace("\\", "\\\\").replace("\"", "\\\"")
    return value or None

def _header_impl(ctx):
    table = json.decode(ctx.attr.table)
    texts = {}
    for macro in table["macros"]:
        if texts.get(macro[0]) == None:
            texts[macro[0]] = _macro_text(macro, ctx.attr.check[_WordsInfo])
    if table["guard"]:
        lines = ["/* #undef %s */" % name if text == None else "#define %s %s" % (name, text) for name, text in texts.items()]
        lines = ["/* The build writes this file. */", "#ifndef " + table["guard"], "#define " + table["guard"]] + lines + ["#endif"]
        content = "".join([line + "\n" for line in lines])
    else:
        texts = {name: text or "" for name, text in texts.items()}
        lines = [line if type(line) == "string" else line[2 if _is_false(texts[line[0]]) else 1] for line in table["template"]]
        content = "".join([line + "\n" for line in lines]).format(**texts)
    ctx.actions.write(ctx.outputs.out, content)

_header = rule(_header_impl, attrs = {"check": attr.label(), "out": attr.output(), "table": attr.string()})

def tfconfig_header(name, check, out, guard = "", macros = [], template = []):
    """Writes the config header, with the same bytes as CMake does.

    Args:
      name: The name of the target.
      check: The target of tfconfig_features().
      out: The file.
      guard: Its include guard, if it has no template.
      macros: Each is a name, a fact, and its text while that is true and while it is false; or a
        name, a setting whose value it carries, and "bare" or "quoted".
      template: The lines of the project's template, in which {NAME} is a macro. A #cmakedefine is a
        macro, and the line while that is true and while it is false.
    """
    table = json.encode({"guard": guard, "macros": macros, "template": template})
    _header(name = name, check = check, out = out, table = table, tags = ["manual"], visibility = _PUBLIC)
