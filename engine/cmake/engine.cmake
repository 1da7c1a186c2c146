# One static library per folder of the engine. A folder may use those before it in this list.
set(engine_folders base library syntax ir externals vm runtime instance symbolic flat structure codegen service)

set(library_dir ${PROJECT_SOURCE_DIR}/engine/library)
set(embedded ${PROJECT_BINARY_DIR}/embedded.cpp)
file(GLOB_RECURSE models CONFIGURE_DEPENDS ${library_dir}/*.mo ${library_dir}/*.mos ${library_dir}/*.jl
  ${library_dir}/package.order)
file(CONFIGURE OUTPUT embedded.txt CONTENT "${models}")  # so that removing a file rebuilds, too
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DROOT=${library_dir} -DLIST=embedded.txt -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
  DEPENDS ${models} ${PROJECT_BINARY_DIR}/embedded.txt ${CMAKE_CURRENT_LIST_DIR}/embed.cmake)

set(above orrery_options fmt fast_float robin_map eigen)
foreach(folder IN LISTS engine_folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS engine/${folder}/*.cpp)
  if(folder STREQUAL runtime)
    list(APPEND above sundials)
  elseif(folder STREQUAL service)
    list(APPEND above json)
  endif()
  add_library(orrery_${folder} STATIC ${sources})
  target_link_libraries(orrery_${folder} PUBLIC ${above})
  set_target_properties(orrery_${folder} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
  group_by_folder(orrery_${folder} ${sources})
  set(above orrery_${folder})
endforeach()
target_sources(orrery_library PRIVATE ${embedded})
target_link_libraries(orrery_externals PRIVATE zlib klu)
target_link_libraries(orrery_service PRIVATE kissfft)
