# Third-party code, as plain targets. It is always optimised, and never sanitized.
include(${CMAKE_CURRENT_LIST_DIR}/download.cmake)

download_sources(fmt KEEP include src LICENSE.rst
  POOL f/fmtlib/fmtlib_9.1.0%2bds1.orig.tar.gz
  UPSTREAM https://github.com/fmtlib/fmt/archive/refs/tags/9.1.0.tar.gz
  SHA256 0eec3d48677a14b659efa55bc0fd2fc172e32954ff39dc9fefafaf41fa8985bb)
download_sources(fast_float KEEP include LICENSE-MIT
  POOL f/fast-float/fast-float_8.0.0.orig.tar.gz
  UPSTREAM https://github.com/fastfloat/fast_float/archive/refs/tags/v8.0.0.tar.gz
  SHA256 92abbcca5d393477327693d3dfc235051f8b8bee8410dcea01c3734a72307bb8)
download_sources(robin_map KEEP include
  POOL r/robin-map/robin-map-dev_1.2.1-1_all.deb
  UPSTREAM https://github.com/Tessil/robin-map/archive/refs/tags/v1.2.1.tar.gz
  SHA256 37ea9fba91a8603fdc8388ce751a875fe48e1d6d5dc5670c67b4b7461383f75f)
download_sources(eigen
  KEEP Eigen COPYING.MINPACK COPYING.MPL2 unsupported/Eigen/LevenbergMarquardt unsupported/Eigen/NumericalDiff
       unsupported/Eigen/src/LevenbergMarquardt unsupported/Eigen/src/NumericalDiff
  POOL e/eigen3/eigen3_3.4.0.orig.tar.bz2
  UPSTREAM https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.bz2
  SHA256 b1031da3b8221b03b5262fd188f24a0ab7d88e060a68b00b4acda8aa5d0b5b19)
download_sources(json KEEP include LICENSE.MIT
  POOL n/nlohmann-json3/nlohmann-json3_3.11.2.orig.tar.gz
  UPSTREAM https://github.com/nlohmann/json/archive/refs/tags/v3.11.2.tar.gz
  SHA256 97f88ff19f8516695495e918e8a911f39b10c4a49a76b4b2194d99f67a0012c4)
download_sources(zlib
  KEEP LICENSE adler32.c gzguts.h inffast.c inffast.h inffixed.h inflate.c inflate.h inftrees.c inftrees.h uncompr.c
       zconf.h zlib.h zutil.c zutil.h
  POOL z/zlib/zlib_1.2.13.dfsg.orig.tar.bz2
  UPSTREAM https://github.com/madler/zlib/archive/refs/tags/v1.2.13.tar.gz
  SHA256 972731349280bf7a75297fda9f6b26a4ffb38e50e908303dba79fc98b8bb7981)
download_sources(kissfft
  KEEP COPYING LICENSES/BSD-3-Clause _kiss_fft_guts.h kiss_fft.c kiss_fft.h kiss_fft_log.h kiss_fftr.c kiss_fftr.h
  POOL k/kissfft/kissfft_131.1.0.orig.tar.gz
  UPSTREAM https://github.com/mborgerding/kissfft/archive/refs/tags/131.1.0.tar.gz
  SHA256 cc8e352c0404514d9ebf218ad9712181d3d4b05edd72d6f889251d5b2aaae341)
download_sources(googletest KEEP googletest/include googletest/src googlemock/include googlemock/src
  POOL g/googletest/googletest_1.12.1.orig.tar.gz
  UPSTREAM https://github.com/google/googletest/archive/refs/tags/release-1.12.1.tar.gz
  SHA256 f8a0e244323d8b1e4afdc26cf3d61febf23c79c9bf511643911479561c7060f7)
download_sources(sundials KEEP include src LICENSE NOTICE
  POOL s/sundials/sundials_7.1.1%2bdfsg1.orig.tar.xz
  UPSTREAM https://github.com/LLNL/sundials/archive/refs/tags/v7.1.1.tar.gz
  SHA256 17803a8c4f26cfb73ada1877a12d6518f0408f15c6ca6324b525a95cf4b97d97)
download_sources(suitesparse
  KEEP AMD/Include AMD/Source AMD/Doc/License.txt BTF/Include BTF/Source BTF/Doc/License.txt
       COLAMD/Include COLAMD/Source COLAMD/Doc/License.txt KLU/Include KLU/Source KLU/Doc/License.txt
       KLU/Doc/lesser.txt SuiteSparse_config/SuiteSparse_config.c SuiteSparse_config/SuiteSparse_config.h
  POOL s/suitesparse/suitesparse_7.10.1%2bdfsg.orig.tar.xz
  UPSTREAM https://github.com/DrTimothyAldenDavis/SuiteSparse/archive/refs/tags/v7.10.1.tar.gz
  SHA256 3dfb31ab7c177bee7a3e65679e907e4621211372883de13fd53907d9ed7da852)

function(add_third_party name)
  cmake_parse_arguments(arg "" "" "SOURCES;INCLUDE" ${ARGN})
  if(arg_SOURCES)
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${arg_SOURCES})
    target_include_directories(${name} SYSTEM PUBLIC ${arg_INCLUDE})
    target_compile_options(${name} PRIVATE -O2 -w -DNDEBUG)
    set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
  else()
    add_library(${name} INTERFACE)
    target_include_directories(${name} SYSTEM INTERFACE ${arg_INCLUDE})
  endif()
endfunction()

# For those of the sources that match: the product's first download counts for more than their speed.
function(optimise_for_size pattern)
  list(FILTER ARGN INCLUDE REGEX ${pattern})
  if(ORRERY_COMPACT)
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -Oz)
  endif()
endfunction()

add_third_party(fast_float INCLUDE ${fast_float_DIR}/include)
add_third_party(robin_map INCLUDE ${robin_map_DIR}/include)
add_third_party(eigen INCLUDE ${eigen_DIR})
target_compile_definitions(eigen INTERFACE EIGEN_MPL2_ONLY EIGEN_NO_IO)
if(EMSCRIPTEN)
  # Eigen needlessly includes this header, which Emscripten lacks. Ours also keeps Eigen from using x86 assembly to
  # work around a fault of old GCCs, one of which Clang claims to be.
  file(CONFIGURE OUTPUT eigen/mmintrin.h CONTENT "#undef EIGEN_COMP_GNUC\n#define EIGEN_COMP_GNUC 63\n")
  target_include_directories(eigen SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/eigen)
endif()
add_third_party(json INCLUDE ${json_DIR}/include)
target_compile_definitions(json INTERFACE JSON_NO_IO)

add_third_party(fmt SOURCES ${fmt_DIR}/src/format.cc INCLUDE ${fmt_DIR}/include)
# Without locales, numbers read the same everywhere and the module is smaller. Recent Clang rejects this release's
# own consteval checks.
target_compile_definitions(fmt PUBLIC "FMT_STATIC_THOUSANDS_SEPARATOR=','" FMT_CONSTEVAL=)

file(GLOB sources ${zlib_DIR}/*.c)
optimise_for_size("inflate|inftrees" ${sources})
add_third_party(zlib SOURCES ${sources} INCLUDE ${zlib_DIR})
target_compile_definitions(zlib PRIVATE NO_GZIP)

add_third_party(kissfft SOURCES ${kissfft_DIR}/kiss_fft.c ${kissfft_DIR}/kiss_fftr.c INCLUDE ${kissfft_DIR})
target_compile_definitions(kissfft PUBLIC kiss_fft_scalar=double)

add_third_party(googletest
  SOURCES ${googletest_DIR}/googletest/src/gtest-all.cc ${googletest_DIR}/googlemock/src/gmock-all.cc
          ${googletest_DIR}/googlemock/src/gmock_main.cc
  INCLUDE ${googletest_DIR}/googletest/include ${googletest_DIR}/googlemock/include)
target_include_directories(googletest PRIVATE ${googletest_DIR}/googletest ${googletest_DIR}/googlemock)

file(GLOB sources ${suitesparse_DIR}/*/Source/*.c ${suitesparse_DIR}/SuiteSparse_config/*.c)
list(FILTER sources EXCLUDE REGEX "_(l|l1|l2|zl)(_[a-z_]+)?\\.c$")  # 64-bit indices
file(GLOB headers ${suitesparse_DIR}/*/Include)
optimise_for_size("/(AMD|BTF|COLAMD)/|analyze" ${sources})
add_third_party(klu SOURCES ${sources} INCLUDE ${headers} ${suitesparse_DIR}/SuiteSparse_config)

set(sources "")
foreach(module sundials arkode cvode ida nvector/serial sunmemory/system sunmatrix/band sunmatrix/dense
        sunmatrix/sparse sunlinsol/band sunlinsol/dense sunlinsol/klu sunlinsol/spgmr
        sunnonlinsol/newton sunnonlinsol/fixedpoint sunadaptcontroller/soderlind sunadaptcontroller/imexgus)
  file(GLOB found ${sundials_DIR}/src/${module}/*.c)
  list(APPEND sources ${found})
endforeach()
list(FILTER sources EXCLUDE REGEX "(xbraid|mpi_errors|profiler|futils|fused_stubs|bbdpre)\\.c$")
optimise_for_size("/(ida|arkode|band|sparse|spgmr|sunadaptcontroller)/|_(io|diag|proj|band|iterative)\\.c$" ${sources})
add_third_party(sundials SOURCES ${sources} INCLUDE ${sundials_DIR}/include ${PROJECT_BINARY_DIR}/sundials)
target_include_directories(sundials PRIVATE ${sundials_DIR}/src ${sundials_DIR}/src/sundials)
target_link_libraries(sundials PUBLIC klu)

# What SUNDIALS' own build would configure.
block()
  set(PACKAGE_VERSION 7.1.1)
  set(PACKAGE_VERSION_MAJOR 7)
  set(PACKAGE_VERSION_MINOR 1)
  set(PACKAGE_VERSION_PATCH 1)
  set(PRECISION_LEVEL "#define SUNDIALS_DOUBLE_PRECISION 1")
  set(INDEX_TYPE "#define SUNDIALS_INT32_T 1")
  set(SUNDIALS_CINDEX_TYPE int32_t)
  set(SUNDIALS_LOGGING_LEVEL 0)
  set(SUNDIALS_KLU_ENABLED ON)
  set(SUNDIALS_C_COMPILER_HAS_BUILTIN_EXPECT ON)
  set(SUNDIALS_C_COMPILER_HAS_ATTRIBUTE_UNUSED ON)
  configure_file(${sundials_DIR}/include/sundials/sundials_config.in sundials/sundials/sundials_config.h)
  file(CONFIGURE OUTPUT sundials/sundials/sundials_export.h CONTENT [[
#define SUNDIALS_EXPORT
#define SUNDIALS_NO_EXPORT
#define SUNDIALS_DEPRECATED
#define SUNDIALS_DEPRECATED_EXPORT
]])
endblock()
