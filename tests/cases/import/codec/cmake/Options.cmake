#[[ Declares CODEC_ENABLE_<name>.
]]
macro(codec_option name help default)
  option(CODEC_ENABLE_${name} "${help}" ${default})
endmacro()
