# The compiler cache, the linker and the flags that every target shares.

set(ORRERY_FLAGS "-O1 -g1" CACHE STRING "Flags that compile and link our own code")
separate_arguments(orrery_flags UNIX_COMMAND "${ORRERY_FLAGS}")

# Paths are made relative so that separate checkouts share the cache.
find_program(CCACHE ccache)
if(CCACHE)
  set(launcher ${CCACHE})
  if(CMAKE_HOST_UNIX)
    set(launcher env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
  endif()
  set(CMAKE_C_COMPILER_LAUNCHER ${launcher})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${launcher})
endif()

if(EMSCRIPTEN)
  # Eigen stays scalar without -msse2.
  add_compile_options(-msimd128 -msse2 -fwasm-exceptions)
  add_link_options(-fwasm-exceptions -Wno-version-check)
else()
  # Fused multiply-adds would make native results differ from WebAssembly's.
  add_compile_options(-ffp-contract=off -fdebug-prefix-map=${PROJECT_BINARY_DIR}=.)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=lld HAVE_LLD)
  if(HAVE_LLD)
    add_link_options(-fuse-ld=lld)
  endif()
endif()

add_library(orrery_options INTERFACE)
target_include_directories(orrery_options INTERFACE ${PROJECT_SOURCE_DIR}/engine)
target_compile_options(orrery_options INTERFACE ${orrery_flags} -Wall -Wextra -Wno-missing-field-initializers)
target_link_options(orrery_options INTERFACE ${orrery_flags})

# In a unity build the sources of each folder compile as one, which takes a third of the time.
set(ORRERY_SEPARATE "" CACHE STRING "Folders, with _ for /, whose sources compile separately even in a unity build")

# The product is compiled for size, but for the inner loops of a run. What goes through every token, node or element
# keeps some inlining.
option(ORRERY_COMPACT "Make the WebAssembly module as small as it can be" OFF)
# Outside the runtime, these files have inner loops of a run. Each folder's form a unit of their own.
set(inner_loops "^engine/(externals/(interpolation|tables)|vm/machine|service/(csv|curves/(measures|waveform)|study/statistics))\\.cpp$")
# And within the runtime, these have none.
set(outer_loops "^engine/runtime/(tracer|simulation|initialization|algebra/(switch_search|root_choice)|derivatives/(linearization|sensitivity))\\.cpp$")
# These files of the compiler go through every node or instruction.
set(node_loops "instance/stamps" ir/module "symbolic/(graph|simplify|walk|node_map|linear_form|evaluate)"
  "structure/(aliases|occurrences|solve|hidden_constraints)" "codegen/(builder|system/(expressions|regions|traits))"
  vm/wasm_layout "base/(arena|hash_map)")
list(JOIN node_loops | node_loops)
set(node_loops "^engine/(${node_loops})\\.cpp$")
# And these through every instance or variable. They have many messages, which inlining would make large.
set(instance_loops "^engine/(instance/(tree|modification|inheritance|components)|flat/(variables|scalar/(system|variables|expression)))\\.cpp$")
function(compact_flags group result)
  if(group STREQUAL engine_externals_inner)
    set(flags -O2)
  elseif(group MATCHES "^engine_runtime_(live|parts)$|_outer$")
    set(flags -Oz -fno-rtti)
  elseif(group MATCHES "^engine_runtime_(confirmation|modes|surfaces)$")
    set(flags -Os -fno-rtti)
  elseif(group MATCHES "^engine_runtime|_inner$|_nodes$")
    set(flags -O2 -fno-rtti)
  elseif(group MATCHES "^engine_(base|syntax|structure_graph|vm)$|_instances$")
    set(flags -Os -fno-rtti)
  elseif(group MATCHES "^engine_externals")
    set(flags -Oz)
  else()
    set(flags -Oz -fno-rtti)
  endif()
  set(${result} ${flags} -DNDEBUG PARENT_SCOPE)
endfunction()

function(group_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    if(ORRERY_COMPACT AND path MATCHES "${inner_loops}")
      string(APPEND group _inner)
    elseif(ORRERY_COMPACT AND path MATCHES "${outer_loops}")
      string(APPEND group _outer)
    elseif(ORRERY_COMPACT AND path MATCHES "${node_loops}")
      string(APPEND group _nodes)
    elseif(ORRERY_COMPACT AND path MATCHES "${instance_loops}")
      string(APPEND group _instances)
    endif()
    set(unit ${source})
    if(CMAKE_UNITY_BUILD AND NOT group IN_LIST ORRERY_SEPARATE)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
      set(unit ${PROJECT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx)
    endif()
    if(ORRERY_COMPACT)
      compact_flags(${group} flags)
      set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS "${flags}")
    endif()
  endforeach()
endfunction()
