# One executable, <folder>_test, per folder of engine/tests. It links the engine down to the folder of that name; the
# library's tests, and folders with any other name, get the whole engine and tests/support.
enable_testing()

file(GLOB sources CONFIGURE_DEPENDS engine/tests/support/*.cpp)
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC orrery_service)

add_executable(orrery-dev engine/tests/support/driver/main.cpp)
target_link_libraries(orrery-dev test_support)

add_library(uninstrumented INTERFACE)
target_compile_options(uninstrumented INTERFACE -fno-sanitize=all -g0)
add_library(unoptimised INTERFACE)
target_compile_options(unoptimised INTERFACE -O0)
# The service does little of any test's work, and is the slowest part to optimise.
target_link_libraries(orrery_service PRIVATE unoptimised)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/engine/tests engine/tests/*.cpp)
list(FILTER tests EXCLUDE REGEX "^(support|fuzz)/")
foreach(test IN LISTS tests)
  string(REGEX MATCH "^[^/]+" folder ${test})
  set(target ${folder}_test)
  if(NOT TARGET ${target})
    add_executable(${target})
    if(folder IN_LIST engine_folders AND NOT folder MATCHES "^(library|service)$")
      target_link_libraries(${target} orrery_${folder} googletest)
    else()
      target_link_libraries(${target} test_support googletest)
    endif()
    # A test's own code needs no speed, and GoogleTest's macros are slow to optimise and to instrument. As flags of
    # the last libraries linked, these override the common ones.
    target_link_libraries(${target} unoptimised)
    target_link_libraries(${target} uninstrumented)
    add_test(NAME ${folder} COMMAND ${target} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
  target_sources(${target} PRIVATE engine/tests/${test})
  group_by_folder(${target} ${PROJECT_SOURCE_DIR}/engine/tests/${test})
endforeach()

# libFuzzer's targets, fuzz_<name>. Other presets only compile them, so that they are linted and do not go stale.
option(ORRERY_FUZZ "Link the fuzzers, which needs Clang" OFF)
add_library(fuzz_support OBJECT engine/tests/fuzz/checks.cpp engine/tests/fuzz/mutator.cpp)
target_link_libraries(fuzz_support orrery_syntax uninstrumented)
set_target_properties(fuzz_support PROPERTIES UNITY_BUILD OFF)
foreach(name modelica julia compiler conversion recording)
  if(ORRERY_FUZZ)
    add_executable(fuzz_${name} engine/tests/fuzz/${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT engine/tests/fuzz/${name}.cpp)
  endif()
  target_link_libraries(fuzz_${name} fuzz_support orrery_syntax unoptimised)
endforeach()
foreach(name compiler conversion recording)
  target_link_libraries(fuzz_${name} test_support)
endforeach()
if(ORRERY_FUZZ)
  # Eigen is most of this folder, and takes minutes to instrument.
  target_link_libraries(orrery_externals PRIVATE unoptimised uninstrumented)
endif()
