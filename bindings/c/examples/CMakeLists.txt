# A project that uses niblick. Outside the checkout, give it -DNIBLICK=path/to/bindings/c.
cmake_minimum_required(VERSION 3.16)
project(niblick_examples LANGUAGES C CXX)

set(NIBLICK "${CMAKE_CURRENT_SOURCE_DIR}/.." CACHE PATH "The folder bindings/c of niblick")
add_subdirectory("${NIBLICK}" niblick)

add_executable(game game.c)
target_link_libraries(game PRIVATE niblick::static)

add_executable(states states.cpp)
target_compile_features(states PRIVATE cxx_std_17)
target_link_libraries(states PRIVATE niblick::shared)
