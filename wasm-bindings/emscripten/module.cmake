# engine.js and engine.wasm, which the page, the API and the command all load.
set(ORRERY_LINK_FLAGS "-O1" CACHE STRING "Flags that link the WebAssembly module")
separate_arguments(link_flags UNIX_COMMAND "${ORRERY_LINK_FLAGS}")

add_executable(engine ${CMAKE_CURRENT_LIST_DIR}/bindings.cpp ${CMAKE_CURRENT_LIST_DIR}/module_loader.cpp
               ${CMAKE_CURRENT_LIST_DIR}/c_host.cpp)
set_target_properties(engine PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/host.js)
# Given as a library, the flags come last on the command line and override those that compile.
target_link_libraries(engine orrery_service ${link_flags})
target_link_options(engine PRIVATE
  --no-entry -sEXPORTED_FUNCTIONS=_orreryRequest,_orreryServeC --js-library=${CMAKE_CURRENT_LIST_DIR}/host.js
  -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=instantiateWasm
  # The API loads the module itself, so the glue needs nothing that is particular to Node.
  -sENVIRONMENT=web,worker
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sMAXIMUM_MEMORY=4GB -sABORTING_MALLOC=0 -sALLOW_TABLE_GROWTH
  # At the bottom of memory, a stack that overflows traps and overwrites nothing.
  -sSTACK_SIZE=8MB -Wl,--stack-first)
if(ORRERY_COMPACT)
  # Linking at -Oz would take minutes, and its inlining makes the gzipped module larger. Sorting by name puts similar
  # functions side by side, which saves 8 % after gzip; the symbol map keeps the names until then.
  set(passes duplicate-function-elimination -Oz --one-caller-inline-max-function-size=30
      --always-inline-max-function-size=6 --low-memory-unused reorder-functions-by-name)
  list(JOIN passes , passes)
  target_link_options(engine PRIVATE --emit-symbol-map -sBINARYEN_EXTRA_PASSES=${passes})
endif()

# Native builds run these tests on the interpreter. This runs them on generated WebAssembly, under Node.
file(GLOB sources CONFIGURE_DEPENDS engine/tests/codegen/code_*.cpp)
add_executable(executor_test EXCLUDE_FROM_ALL ${sources} ${CMAKE_CURRENT_LIST_DIR}/module_loader.cpp)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
set_target_properties(executor_test PROPERTIES SUFFIX .cjs)
target_link_libraries(executor_test orrery_codegen googletest -O1)
target_link_options(executor_test PRIVATE -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=8MB -sEXIT_RUNTIME)

# The licence of everything that is linked in.
file(GLOB licences ${sundials_DIR}/LICENSE ${sundials_DIR}/NOTICE ${suitesparse_DIR}/*/Doc/*.txt ${eigen_DIR}/COPYING.*
     ${fmt_DIR}/LICENSE* ${fast_float_DIR}/LICENSE* ${json_DIR}/LICENSE* ${zlib_DIR}/LICENSE
     ${kissfft_DIR}/COPYING ${kissfft_DIR}/LICENSES/* ${EMSCRIPTEN_ROOT_PATH}/LICENSE
     ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT)
file(WRITE ${PROJECT_BINARY_DIR}/engine-licences.txt "")
foreach(licence IN LISTS licences)
  file(READ ${licence} text)
  string(REPLACE ${EMSCRIPTEN_ROOT_PATH} emscripten title ${licence})
  string(REPLACE ${orrery_cache}/sources/ "" title ${title})
  file(APPEND ${PROJECT_BINARY_DIR}/engine-licences.txt "\n\n======== ${title}\n\n${text}")
endforeach()
# This licence stands at the head of each header.
file(READ ${robin_map_DIR}/include/tsl/robin_map.h text)
string(FIND "${text}" "*/" end)
string(SUBSTRING "${text}" 0 ${end} text)
file(APPEND ${PROJECT_BINARY_DIR}/engine-licences.txt "\n\n======== robin-map\n\n${text}*/\n")

# Most of the module is code that no inner loop of a run reaches, and there size counts for more than speed.
add_library(small INTERFACE)
target_compile_options(small INTERFACE -Os)
foreach(folder syntax instance flat service)
  target_link_libraries(orrery_${folder} PRIVATE small)
endforeach()
file(GLOB sources CONFIGURE_DEPENDS engine/*/parts/*.cpp)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -Oz)
