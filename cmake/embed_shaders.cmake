# Writes OUTPUT, a C table of every .wgsl file under ROOT by its path from there. The hashes are for
# compiler caches, which may not notice that an embedded file has changed.

file(GLOB_RECURSE names RELATIVE ${ROOT} ${ROOT}/*.wgsl)
set(rows "")
foreach(name ${names})
  file(SHA1 ${ROOT}/${name} hash)
  string(APPEND rows "{\"${name}\", (const char *)(const unsigned char[]){ // ${hash}\n"
    "#embed \"${ROOT}/${name}\" suffix(,)\n0}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"gpu/shader_files.h\"\n"
  "const cadre_shader_file cadre_shader_files[] = {\n${rows}{}};\n")
