# Writes OUTPUT, a C table of every .wgsl file under ROOT by its path from there.

file(GLOB_RECURSE names RELATIVE ${ROOT} ${ROOT}/*.wgsl)
set(texts "")
set(rows "")
foreach(name ${names})
  string(MAKE_C_IDENTIFIER ${name} symbol)
  file(READ ${ROOT}/${name} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND texts "static const unsigned char ${symbol}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${name}\", (const char *)${symbol}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"gpu/shader_files.h\"\n${texts}"
  "const cadre_shader_file cadre_shader_files[] = {\n${rows}    {0}};\n")
