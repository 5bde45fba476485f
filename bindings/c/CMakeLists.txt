# Builds niblick with cargo, and offers it as niblick::static and niblick::shared. See docs/c.md.
cmake_minimum_required(VERSION 3.16)
project(niblick LANGUAGES C)

find_program(NIBLICK_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin")
if(NOT NIBLICK_CARGO)
  message(FATAL_ERROR "niblick is built with cargo, which is not on PATH: install Rust")
endif()
set(NIBLICK_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds niblick")

set(built "${NIBLICK_TARGET_DIR}/release")
set(static "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}niblick${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${built}/${CMAKE_SHARED_LIBRARY_PREFIX}niblick${CMAKE_SHARED_LIBRARY_SUFFIX}")

# cargo knows best what is out of date, so it is asked on every build.
add_custom_target(niblick_cargo
  COMMAND "${NIBLICK_CARGO}" build --locked --release --package niblick-c --target-dir "${NIBLICK_TARGET_DIR}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS "${static}" "${shared}"
  COMMENT "Building niblick with cargo"
  VERBATIM)

add_library(niblick_static STATIC IMPORTED GLOBAL)
add_library(niblick_shared SHARED IMPORTED GLOBAL)
foreach(kind static shared)
  add_dependencies(niblick_${kind} niblick_cargo)
  set_target_properties(niblick_${kind} PROPERTIES
    IMPORTED_LOCATION "${${kind}}"
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
  add_library(niblick::${kind} ALIAS niblick_${kind})
endforeach()

# A static library leaves it to the program to link what Rust's standard library needs.
if(WIN32)
  set_target_properties(niblick_static PROPERTIES INTERFACE_LINK_LIBRARIES "ntdll;userenv;ws2_32")
  set_target_properties(niblick_shared PROPERTIES IMPORTED_IMPLIB "${shared}.lib")
else()
  set_target_properties(niblick_static PROPERTIES INTERFACE_LINK_LIBRARIES "pthread;m;${CMAKE_DL_LIBS}")
  set_target_properties(niblick_shared PROPERTIES IMPORTED_NO_SONAME TRUE)
endif()
