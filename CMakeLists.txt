# Builds the engine natively (tests, sanitizers, gdb) or, under Emscripten, to WebAssembly (the product).
cmake_minimum_required(VERSION 3.25)
project(Orrery LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(engine/cmake/toolchain.cmake)
include(engine/cmake/dependencies.cmake)
include(engine/cmake/engine.cmake)

if(EMSCRIPTEN)
  include(wasm-bindings/emscripten/module.cmake)
else()
  include(engine/cmake/tests.cmake)
endif()
