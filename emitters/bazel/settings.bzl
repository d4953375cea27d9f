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
